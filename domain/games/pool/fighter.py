"""The Fighter's abilities that are moves of their own."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.combat.fights import fight_of, has_used, use_for_round
from rollbook.domain.core.combat.melee import opponents
from rollbook.domain.core.creatures.harm import hurt, mend
from rollbook.domain.core.lookup import (
    acting_character,
    by_id,
    find,
    for_each_character,
    group_of,
    once_per_character,
    only,
)
from rollbook.domain.core.turns import require_ready, require_their_time, require_turn
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.abilities import (
    MIGHT,
    MIGHTY_DEEDS,
    SECOND_WIND,
    per_three_levels,
    require_ability,
    require_might,
    spend,
    spent,
)
from rollbook.domain.games.pool.dice import attribute_dice
from rollbook.domain.games.pool.wounds import wound
from rollbook.domain.kernel.lacks import Lack, need
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, State, Wound

RULEBOOK = Rulebook()
SKIRMISHER = RULEBOOK.rule(
    "pool.skirmisher",
    "Skirmisher",
    "Once a round the Fighter deals damage equal to their STR dice to one foe that they are in "
    "melee with, or to every such foe for a Might die.",
    "It is done on their own turn, with no roll and no move, and wounds do not lessen it.",
    phrases={"cause": "skirmishing"},
)


class Skirmish(Command):
    """Deal your STR dice as damage to a foe in melee, with no roll and no move."""

    character: Id | None = None
    target: Id | None = None
    might: bool = Field(False, description="Spend a Might die to hit every foe in melee")


class SecondWind(Command):
    """Take a minor wound, and regain a roll of your hit die."""

    character: Id | None = None


def _skirmish_offers(state: State, character: Character) -> Iterator[Offer]:
    foes = opponents(state, character)
    for foe in foes:
        yield Offer(f"Skirmish with {foe.name}", {"target": foe.id, "might": False}, about=foe.path)
    if len(foes) > 1:
        yield Offer("Skirmish with them all, for a Might die", {"target": None, "might": True})


@decides(
    "skirmish",
    Skirmish,
    SKIRMISHER,
    rolls=True,
    offers=for_each_character(_skirmish_offers),
    section="fight",
    main=True,
)
def skirmish(play: Play, command: Skirmish) -> None:
    character = acting_character(play, command.character)
    group, foes = group_of(play.state, character), opponents(play.state, character)
    require_ability(character, "Skirmisher", SKIRMISHER)
    fight_of(play, group)
    if not foes:
        raise Refused(SKIRMISHER, f"{character.name} is not in melee")
    if not command.might:
        foes = [
            find(by_id(foes), "foe in melee", command.target)
            if command.target
            else only(foes, "target", "")
        ]
    require_might(character, command.might)
    require_ready(play, character)
    require_turn(play, group, "combat")
    require_their_time(play, character)
    again = has_used(play.state, character, "skirmish")
    play.require(not again, SKIRMISHER, f"{character.name} has skirmished this round")
    use_for_round(play, character, "skirmish", SKIRMISHER)
    spend(play, character, MIGHTY_DEEDS, command.might, MIGHT)
    for foe in foes:
        hurt(play, foe.id, Blow(attribute_dice(character, "str"), SKIRMISHER))


def hit_die_of(state: State, character: Character) -> int:
    calling = content_of(state).classes.get(plain(character.playbook or ""))
    return calling.hit_die if calling else 6


_wind_offers = once_per_character("Second Wind")


@decides(
    "second_wind",
    SecondWind,
    SECOND_WIND,
    rolls=True,
    offers=_wind_offers,
    section="fight",
    main=True,
)
def second_wind(play: Play, command: SecondWind) -> None:
    character = acting_character(play, command.character)
    require_ability(character, "Second Wind", SECOND_WIND)
    uses_left = spent(character, "Second Wind") < per_three_levels(play.state, character)
    ever = per_three_levels(play.state, character)
    lack = Lack(
        "A night's rest brings it back." if ever else "It comes at level 3.",
        ("recover",) if ever else (),
    )
    need(play, uses_left, SECOND_WIND, f"{character.name} has no Second Wind left today", lack)
    if (character.hp or 0) >= (character.max_hp or 0) and not any(character.marked.values()):
        raise Refused(SECOND_WIND, f"{character.name} is not hurt")
    require_ready(play, character)
    spend(play, character, "Second Wind", 1, SECOND_WIND)
    regained = play.roll_die(hit_die_of(play.state, character), f"{character.name}'s Second Wind")
    mend(play, character, regained, SECOND_WIND)
    wound(play, character, (Wound("minor"),), SECOND_WIND)
