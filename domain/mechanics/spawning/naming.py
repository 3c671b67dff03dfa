"""What monster some words mean: a bestiary entry, `Zombie (2)`, a stat line, or any name."""

import re
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from rollbook.domain.content.entries import Monster
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.moves import Title
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.material.stat_lines import Entry, read_entry
from rollbook.domain.mechanics.spawning.bestiary import as_monster, beasts_of, by_name
from rollbook.domain.state import State

MOST_HIT_DICE = 100

_MOST_SUGGESTED = 200

_NOTATIONS = [
    re.compile(rf"(.*?)[\s,:]*{hit_dice}", re.IGNORECASE)
    for hit_dice in (
        r"[(（\[{]\s*(?:HD:?\s*)?(\d+)\s*(?:HD\s*)?[)）\]}]",
        r"(?<=[\s,:])(\d+)\s*HD",
        r"\bHD:?\s*(\d+)",
    )
]
# A number left in the name would be shown to the players, and not be used.
_STATISTIC = re.compile(
    r"[(（\[{][^)）\]}]*\d|\b(?:HD|AC|HP)\W*\d|\d\s*(?:HD|AC|HP)\b", re.IGNORECASE
)
_TITLE: TypeAdapter[str] = TypeAdapter(Title)
_NAMELESS = Monster.model_construct(name="")


class Meant(NamedTuple):
    monster: Monster
    sized: bool = True
    """Whether the words said how many hit dice it has."""
    hp: tuple[int, ...] = ()
    """For each monster in turn, in place of a roll."""
    appearing: str | None = None
    unlisted: bool = False
    """Whether it is only a name, from neither the bestiary nor a stat line."""


def read_monster(state: State, words: str) -> Meant:
    if listed := _in_bestiary(state, words):
        return listed
    if entry := read_entry(words):
        return Meant(_from_entry(state, entry), True, entry.stats.hp, entry.stats.appearing)
    words = _as_name(words)
    found = next(filter(None, (form.fullmatch(words) for form in _NOTATIONS)), None)
    name = found[1] if found else words
    if not name or _STATISTIC.search(name):
        raise Invalid("Write the monster as a name and then its whole hit dice, as in Zombie (2)")
    level = int(found[2]) if found else 1
    if not 1 <= level <= MOST_HIT_DICE:
        raise Invalid(f"A monster has from 1 to {MOST_HIT_DICE} hit dice")
    listed = _in_bestiary(state, name)
    kind = listed.monster if listed else _NAMELESS.model_copy(update={"name": name})
    monster = kind.model_copy(update={"level": level, "hp": None})
    return Meant(monster, found is not None, unlisted=not listed)


def _as_name(words: str) -> str:
    try:
        return _TITLE.validate_python(words)
    except ValidationError:
        raise Invalid(
            "The monster must be a stat line, or one line of up to 80 characters"
        ) from None


def _in_bestiary(state: State, name: str) -> Meant | None:
    """A monster by its name or its plural. Those that the referee loaded come before the game's."""
    loaded, monsters, word = beasts_of(state), content_of(state).monsters, plain(name[:100])
    singulars = (
        word,
        word.removesuffix("s"),
        word.removesuffix("ies") + "y",
        word.removesuffix("ves") + "f",
    )
    for each in singulars:
        if beast := loaded.get(key_for(each)):
            return Meant(as_monster(state, beast), appearing=beast.appearing)
    return next((Meant(monsters[each]) for each in singulars if each in monsters), None)


def monster_names(state: State) -> list[str]:
    """Names to suggest, with the latest that the referee loaded first."""
    loaded = [beast.name for beast in reversed(beasts_of(state).values())][:_MOST_SUGGESTED]
    own = [monster.name for monster in content_of(state).monsters.values()][:_MOST_SUGGESTED]
    return list(dict.fromkeys([*loaded, *own]))


def _from_entry(state: State, entry: Entry) -> Monster:
    line = entry.stats
    attacks = [str(each.damage) for each in line.attacks if each.damage for _ in range(each.count)]
    return Monster.model_construct(
        name=_as_name(line.name),
        level=min(line.hit_dice, MOST_HIT_DICE),
        hp=str(line.hp_dice),
        attacks=attacks if line.attacks else ["1d6"],
        ac=line.ac,
        protection=0 if preset_of(state).uses_ac else line.protection or 0,
        attack_bonus=line.attack_bonus,
        save=line.save,
        save_under=line.save_under or None,
        morale=line.morale,
        stat_line=entry.printed,
        description=entry.description or None,
        powers=by_name(entry.powers),
    )
