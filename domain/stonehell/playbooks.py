"""The five playbooks, and making a character from one."""

from typing import Annotated, Any

from msgspec import Struct
from pydantic import BeforeValidator

from rollbook.domain.core.characters import CharacterCreated
from rollbook.domain.core.lookup import acting_group, for_each_group
from rollbook.domain.core.supplies import RATIONS, TORCHES
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import rule
from rollbook.domain.state import Armour, Character, Item, Weapon
from rollbook.domain.stonehell.abilities import WEAPON_LIMIT, bonus, largest_die
from rollbook.domain.stonehell.hit_points import HP_POOL

PLAYBOOK = rule(
    "stonehell.playbook",
    "Playbooks",
    "A character begins at level 1 as a Bandit, Deprived, Knight, Pyromancer or Summoner. The "
    "playbook fixes their scores and the die for their hit points, to which CON adds its bonus.",
    "Any melee weapon that their STR allows may be chosen. The starting kits are ours.",
)

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_WEAPONS_BY_DIE = {
    4: ("caestus", "dagger", "broken straight sword"),
    6: ("club", "hand axe", "short sword"),
    8: ("broadsword", "mace", "scimitar"),
    10: ("battle axe", "longsword", "spear"),
    12: ("bastard sword", "greataxe", "halberd"),
}
WEAPONS = {name: Weapon(name, die) for die, names in _WEAPONS_BY_DIE.items() for name in names}
ARMOURS = {
    "none": None,
    "leather": Armour("leather", 12),
    "chain": Armour("chain", 14),
    "plate": Armour("plate", 16),
}
_SUPPLIES = {RATIONS: Item("rations", 3), TORCHES: Item("torches", 3)}


class Playbook(Struct, frozen=True):
    hit_die: int
    scores: tuple[int, int, int, int, int, int]
    weapon: str
    armour: str = "none"
    shield: bool = False
    spells: tuple[str, ...] = ()
    items: dict[str, Item] = {}


PLAYBOOKS = {
    "bandit": Playbook(10, (16, 12, 12, 9, 9, 9), "greataxe", "leather"),
    "deprived": Playbook(4, (9, 9, 9, 9, 9, 9), "broken straight sword"),
    "knight": Playbook(12, (14, 10, 14, 9, 10, 11), "longsword", "chain", shield=True),
    "pyromancer": Playbook(
        6, (10, 10, 10, 12, 10, 9), "hand axe", spells=("Fireball", "Flaming Weapon")
    ),
    "summoner": Playbook(
        6,
        (9, 12, 10, 13, 10, 12),
        "dagger",
        spells=("Charm", "Summon", "Ward"),
        items={"catalyst": Item("catalyst", 1)},
    ),
}


def _plain(word: Any) -> Any:
    return word.strip().lower().replace("_", " ") if isinstance(word, str) else word


_Word = Annotated[Id, BeforeValidator(_plain)]


class CreateCharacter(Command):
    """Make a character. The playbook fills in whatever you leave out."""

    name: Title
    playbook: _Word
    weapon: _Word | None = None
    armour: _Word | None = None
    shield: bool | None = None
    group: Id | None = None


def _offer(playbook: str) -> Offer:
    limit = largest_die(PLAYBOOKS[playbook].scores[0])
    weapons = {name: f"{name} (d{each.die})" for name, each in WEAPONS.items() if each.die <= limit}
    return Offer(
        f"Make a {playbook.capitalize()}",
        {"playbook": playbook},
        {"weapon": weapons, "armour": {name: name for name in ARMOURS}},
    )


def _pick(argument: str, table: dict[str, Any], wanted: str) -> Any:
    if wanted not in table:
        raise Invalid(f"{argument} must be one of {', '.join(table)}")
    return table[wanted]


@decides(
    "create_character",
    CreateCharacter,
    PLAYBOOK,
    rolls=True,
    offers=for_each_group(lambda *_: map(_offer, PLAYBOOKS)),
)
def create_character(play: Play, command: CreateCharacter) -> None:
    group = acting_group(play, command.group)
    playbook: Playbook = _pick("playbook", PLAYBOOKS, command.playbook)
    weapon: Weapon = _pick("weapon", WEAPONS, command.weapon or playbook.weapon)
    armour = _pick("armour", ARMOURS, command.armour or playbook.armour)
    scores = dict(zip(_ABILITIES, playbook.scores, strict=True))
    limit = largest_die(scores["str"])
    play.require(
        weapon.die <= limit,
        WEAPON_LIMIT,
        f"A {weapon.name} is a d{weapon.die} weapon, and STR {scores['str']} allows a d{limit}",
    )

    hp = play.roll_die(playbook.hit_die, f"{command.name}'s hit points") + bonus(scores["con"])
    character = Character(
        id=play.new_id("character"),
        name=command.name,
        owner=play.seat.id,
        group=group.id,
        harm_model=HP_POOL,
        playbook=command.playbook,
        scores=scores,
        hp=hp,
        max_hp=hp,
        weapon=weapon,
        armour=armour,
        shield=playbook.shield if command.shield is None else command.shield,
        spells=playbook.spells,
        items={**_SUPPLIES, **playbook.items},
    )
    play.emit(CharacterCreated(character, rule=PLAYBOOK))
