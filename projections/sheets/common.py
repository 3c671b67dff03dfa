"""The parts of a sheet that every game has."""

from collections.abc import Callable

from msgspec import UNSET

from rollbook.domain.core.conditions import CONDITION, condition_path, secrets_of
from rollbook.domain.core.items.identities import charges_left, identity_of
from rollbook.domain.core.items.inventory import ITEMS, SLOTS, counted
from rollbook.domain.kernel.changes import pointer
from rollbook.domain.kernel.preset import Load, Preset
from rollbook.domain.kernel.sheets import SheetLine, at, listed
from rollbook.domain.state import Body, Character, Item, State

_GRIPS = {"hand": "in hand", "both_hands": "in both hands", "worn": "worn", None: ""}


def title(state: State, character: Character) -> str:
    calling = " ".join(filter(None, (character.kin, character.playbook)))
    leader = character.follower and state.characters.get(character.follower.leader)
    bond = (
        leader and character.follower and ("minion of" if character.follower.charmed else "follows")
    )
    text = listed(
        calling,
        f"level {character.level}",
        leader and f"{bond} {leader.name}",
        character.away and "away",
    )
    return text[0].upper() + text[1:]


def hit_points(character: Character) -> list[SheetLine]:
    if character.hp is UNSET:
        return []
    return [SheetLine("HP", str(character.hp), f"of {character.max_hp}", at(character, "hp"))]


def _load_line(load: Load) -> SheetLine:
    return SheetLine(load.label, f"{load.used:,}", f"of {load.slots:,}", None, load.rule or SLOTS)


def means(preset: Preset, character: Character) -> list[SheetLine]:
    load, morale = preset.load(character), character.follower and character.follower.morale
    return [
        *([_load_line(load)] if load else []),
        SheetLine("Coins", f"{character.coins:,}", "gp", at(character, "coins"), ITEMS),
        *([SheetLine("Morale", str(morale), rule="bx.morale")] if morale else []),
    ]


def secret_conditions(state: State, body: Body) -> list[SheetLine]:
    return [
        SheetLine(
            each.name,
            "",
            listed("secret", each.lasts and f"{each.lasts} left"),
            pointer(condition_path(body, key, secret=True)),
            CONDITION,
        )
        for key, each in secrets_of(state, body).items()
    ]


def conditions(preset: Preset, character: Character) -> list[SheetLine]:
    status = (
        [] if character.standing else [SheetLine(character.status, path=at(character, "status"))]
    )
    lasting = [
        SheetLine(
            each.name,
            "",
            f"{each.lasts} left" if each.lasts else "passing" if each.transient else "",
            at(character, "conditions", key),
            CONDITION,
        )
        for key, each in character.conditions.items()
    ]
    burdens = filter(None, (burden(character) for burden in preset.burdens))
    return [
        *status,
        *lasting,
        *(
            SheetLine("disadvantage on physical rolls", "", why, None, "core.physical")
            for why in burdens
        ),
    ]


def gear(state: State, character: Character, weapon_note: Callable[[Item], str]) -> list[SheetLine]:
    items = sorted(character.items.items(), key=lambda pair: pair[1].held is None)
    return [
        SheetLine(
            counted(item.name, item.count),
            _GRIPS[item.held],
            _described(state, item, _note(item, weapon_note)),
            at(character, "items", key),
        )
        for key, item in items
    ]


def _described(state: State, item: Item, figures: str) -> str:
    identity = identity_of(state, item)
    secret = identity and listed(f"secretly {identity.name}", identity.description)
    return " · ".join(part for part in (figures, item.description, secret) if part)


def _note(item: Item, weapon_note: Callable[[Item], str]) -> str:
    weapon, armour = item.weapon, item.armour
    magic = weapon and weapon.enchantment
    return listed(
        weapon and weapon_note(item),
        magic and listed(f"+{magic.plus}", magic.element, magic.damage and f"{magic.damage} more"),
        *(each.name for each in (weapon and weapon.effects) or ()),
        weapon and not weapon.loaded and "unloaded",
        armour and armour.location and f"stops {armour.protection} to the {armour.location}",
        item.charges is not UNSET and charges_left(item.charges),
        item.value and f"worth {item.value:,} gp",
        *(trait for trait in item.traits if weapon and trait != "innate"),
    )
