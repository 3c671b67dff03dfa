"""Damage that runs on from hit points into STR, and getting over it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rollbook.domain.core.conditions import has, impose, lift_any
from rollbook.domain.core.creatures.amounts import AMOUNT, Typed, settle
from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.checks import ability_of, passes
from rollbook.domain.core.creatures.harm import mend
from rollbook.domain.core.creatures.hit_points import gain_hp, is_hurt, lose_hp
from rollbook.domain.core.creatures.levels import ScoreChanged
from rollbook.domain.core.lookup import find, members, now
from rollbook.domain.core.party.recovery import FirstAid, aid_offers, out_of_time, reach_patient
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.moves import Command, Id, Offer, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow, Recovery, Span
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, Character, Condition, Group, Seat, State

HP_THEN_STR = "hp_then_str"

RULEBOOK = Rulebook()
DAMAGE = RULEBOOK.rule(
    "odd.damage",
    "Damage in Odd",
    "Damage takes hit points first, and then STR. Whoever loses STR must save with what is left "
    "of it, or take critical damage. At STR 0 they are dead.",
    "Being brought to exactly 0 hit points calls for no save.",
    phrases={
        "dead": "dies, with no STR left",
        "unconscious": "collapses, with a score drained to 0",
    },
)
CRITICAL = RULEBOOK.rule(
    "odd.critical",
    "Critical damage",
    "It takes a character out of the fight, and kills them within the hour unless someone tends "
    "them. Losing all DEX or WIL puts them out as well.",
    "The hour is a whole turn outside a fight. Once they are tended, a rest gets them up.",
    phrases={
        "dead": "dies of critical damage that nobody tended in time",
        "unconscious": "takes critical damage, and falls unconscious",
        "untended ends": "{name} is given first aid, and will live.",
    },
)
REST = RULEBOOK.rule(
    "odd.rest",
    "Resting in Odd",
    "A short rest brings back every hit point, and a safe week every lost point of a score.",
)
UNTENDED = Condition("untended")


class Drain(Command):
    """Take points from a score, until a week's rest."""

    target: Id
    ability: Id
    amount: Annotated[int, Field(ge=1, le=100)] | Typed = AMOUNT


def _lower(play: Play, character: Character, ability: str, amount: int) -> int:
    was = character.score(ability)
    left = max(0, was - amount)
    play.emit(ScoreChanged(character.ref, ability, was, left, rule=DAMAGE))
    if not left:
        set_status(play, character, "dead" if ability == "str" else "unconscious", DAMAGE)
    return left


def suffer(play: Play, character: Character, blow: Blow) -> None:
    excess = lose_hp(play, character, blow) - (character.hp or 0)
    if excess <= 0 or not _lower(play, character, "str", excess) or not character.standing:
        return
    if not passes(play, now(play, character), "str", "save against critical damage"):
        set_status(play, character, "unconscious", CRITICAL)
        impose(play, character, UNTENDED, CRITICAL)


def heal(play: Play, character: Character, amount: int, rule: str) -> None:
    lift_any(play, character, UNTENDED.name, rule)
    gain_hp(play, character, amount, rule)
    if all(character.scores.values()):
        set_status(play, character, "standing", rule)


def waking(state: State, character: Character) -> str:
    urgent = (
        "They die after a whole turn outside a fight, unless a companion gives first aid. "
        if is_untended(character)
        else ""
    )
    if not all(character.scores.values()):
        return f"{urgent}With a score at 0, only a week's rest or recovering in safety wakes them."
    return f"{urgent}Healing gets them up, and so does a short rest, which the referee marks."


def the_untended_die(play: Play, group: Group, kind: str) -> None:
    for character in filter(is_untended, out_of_time(play.state, group)):
        set_status(play, character, "dead", CRITICAL)


def rest(play: Play, character: Character, span: Span, healer: bool) -> None:
    for ability, full in character.full_scores.items() if span == "week" else ():
        if character.score(ability) < full:
            play.emit(
                ScoreChanged(character.ref, ability, character.score(ability), full, rule=REST)
            )
    # A comrade with time to rest has time to tend them.
    tended = any(each.standing for each in members(play.state, character.group))
    if (tended or span == "week" or not is_untended(character)) and (
        is_hurt(character) or not character.standing
    ):
        mend(play, character, MOST, REST)


def recover(play: Play, character: Character, recovery: Recovery) -> None:
    rest(play, character, "week", recovery.healer)


def is_untended(character: Character) -> bool:
    return has(character, UNTENDED.name) and not character.standing


@decides(
    "first_aid", FirstAid, CRITICAL, offers=aid_offers(is_untended), section="fight", main=True
)
def first_aid(play: Play, command: FirstAid) -> None:
    lift_any(play, reach_patient(play, command, is_untended, CRITICAL), UNTENDED.name, CRITICAL)


def _drain_offers(state: State, seat: Seat) -> Iterator[Offer]:
    living = choices(each for each in state.characters.values() if not each.dead)
    abilities = {"str": "STR", "dex": "DEX", "wil": "WIL"}
    yield Offer("Drain a score", choices={"target": living, "ability": abilities})


@decides("drain", Drain, CRITICAL, rolls=True, referee_only=True, offers=_drain_offers)
def drain(play: Play, command: Drain) -> None:
    character = find(play.state.characters, "character", command.target)
    if character.dead:
        raise Refused(CRITICAL, f"{character.name} is dead")
    ability = ability_of(character, command.ability)
    if amount := settle(play, command.amount, "drain", 1, 100):
        _lower(play, character, ability, amount)
