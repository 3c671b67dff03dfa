"""Making a character from a playbook, or fitting one from paper."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.domain.content.content import Content, pick
from rollbook.domain.content.entries import Playbook, WeaponEntry
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.core.lookup import for_each_group, groups_to_join
from rollbook.domain.core.party.creation import (
    NewCharacter,
    blank,
    from_playbook,
    playbook_offers,
    welcome,
)
from rollbook.domain.games.stonehell.abilities import WEAPON_LIMIT, most_spells
from rollbook.domain.games.stonehell.advancement import TOP_LEVEL
from rollbook.domain.games.stonehell.hit_points import HP_POOL, roll_pool
from rollbook.domain.kernel.moves import Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.weapons.styles import largest_die
from rollbook.domain.state import Character, Group, Seat, State

RULEBOOK = Rulebook()
PLAYBOOK = RULEBOOK.rule(
    "stonehell.playbook",
    "Playbooks",
    "A character begins at level 1 as a Bandit, Deprived, Knight, Pyromancer or Summoner. The "
    "playbook fixes their scores, their spells and the die for their hit points.",
    "Any melee weapon that their STR allows may be chosen. The starting kits are ours.",
)


class CreateCharacter(NewCharacter):
    """Make a character. The playbook fills in whatever you leave out."""

    playbook: Id
    weapon: Id | None = None
    armour: Id | None = None
    shield: bool | None = None


def _melee_weapons(content: Content) -> dict[str, WeaponEntry]:
    """The melee weapons that anyone may start with.

    One with no price is a find, unless a playbook has it.
    """
    in_kits = {line for playbook in content.playbooks.values() for line in playbook.kit}
    common = {
        key: each
        for key, each in content.weapons.items()
        if each.price is not None or key in in_kits
    }
    return {key: each for key, each in common.items() if "missile" not in each.traits}


def _die(weapon: WeaponEntry) -> int:
    stats = weapon.item().weapon
    return stats.die if stats else 0


def _limit(playbook: Playbook) -> int:
    return largest_die(playbook.scores.get("str", 18))


def _offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    content = content_of(state)
    suits = {key: each.name for key, each in content.armour.items() if "shield" not in each.traits}
    for offer in playbook_offers(state, seat, group):
        limit = _limit(content.playbooks[offer.args["playbook"]])
        weapons = _melee_weapons(content).items()
        fitting = {
            key: f"{each.name} (d{_die(each)})" for key, each in weapons if _die(each) <= limit
        }
        yield replace(offer, choices={"weapon": fitting, "armour": {"none": "none", **suits}})


def _kit(play: Play, playbook: Playbook, command: CreateCharacter) -> list[str]:
    content, kit = content_of(play.state), list(playbook.kit)
    if command.weapon is not None:
        weapon, limit = pick("weapon", _melee_weapons(content), command.weapon), _limit(playbook)
        too_big = f"A {weapon.name} is a d{_die(weapon)} weapon, and their STR allows a d{limit}"
        play.require(_die(weapon) <= limit, WEAPON_LIMIT, too_big)
        kit = [weapon.name, *(line for line in kit if line not in _melee_weapons(content))]
    shields = [key for key, each in content.armour.items() if "shield" in each.traits]
    if command.armour is not None:
        kit = [line for line in kit if line not in content.armour or line in shields]
        if plain(command.armour) != "none":
            kit.append(pick("armour", content.armour, command.armour).name)
    if command.shield is not None:
        kit = [line for line in kit if line not in shields] + shields[: command.shield]
    return kit


@decides(
    "create_character",
    CreateCharacter,
    PLAYBOOK,
    title="Make a character",
    rolls=True,
    offers=for_each_group(_offers, groups_to_join),
    section="character",
)
def create_character(play: Play, command: CreateCharacter) -> None:
    playbook = pick("playbook", content_of(play.state).playbooks, command.playbook)
    kit, character = _kit(play, playbook, command), blank(play, command)
    character = from_playbook(play, character, playbook, kit)
    character = play.preset.adopt(play.state, character)
    if character.hit_dice:
        hp = roll_pool(play, character)
        character = replace(character, hp=hp, max_hp=hp)
    welcome(play, character, PLAYBOOK)


def adopt(state: State, character: Character) -> Character:
    playbook = content_of(state).playbooks.get(plain(character.playbook or ""))
    hit_dice = (playbook.hit_die if playbook else 6, *[6] * (character.level - 1))
    return replace(character, harm_model=HP_POOL, hit_dice=hit_dice)


def irregularities(state: State, character: Character) -> Iterator[str]:
    if character.level > TOP_LEVEL:
        yield f"levels stop at {TOP_LEVEL}"
    if len(character.spells) > most_spells(character):
        yield f"their INT limits their spells to {most_spells(character)}"
    best = sum(character.hit_dice) + bonus(character.score("con"))
    if (character.max_hp or 0) > best:
        yield f"their pool cannot give more than {best} hit points"
