"""What a monster's hit dice give it: its attack bonus, its saves and its worth in XP."""

import re

from rollbook.domain.games.bx.content import SAVES, Content, content_of, look_up
from rollbook.rules import game
from rollbook.rules.game import Foe, Monster, State

RULEBOOK = game.Rulebook()
MONSTERS = RULEBOOK.rule(
    "bx.monster",
    "Monsters in B/X",
    "A monster rolls a d8 for each hit die. Its hit dice set its attack bonus, its saves and its "
    "XP, and each special ability adds to the XP.",
    "Whatever its entry or stat line gives is used in place of the charts.",
)
_HIT_DIE = 8
_TOP_RANK, _XP_BEYOND = 21, 250
"""Each hit die beyond the charts adds so much, for the monster and for each special ability."""
_MOST_XP = 1_000_000

_SAVE = r"\b(?:sv|saves?(?: as)?|saving throws?|st)\W{0,6}"
_FIVE_SAVES = re.compile(r"\W{0,3}".join(rf"{each} ?(\d\d?)" for each in "DWPBS"), re.I)
_AS_NORMAL_HUMAN = re.compile(_SAVE + r"(?:nm|nh|normal|f0|0)", re.I)
_AS_CLASS = re.compile(_SAVE + r"([a-z])[a-z -]{0,13}:? ?(\d\d?)\b", re.I)
_STARS = re.compile(r"\b(?:hd|hit dic?e)\W{0,6}[\d½/+ -]{1,8}(\*{1,10})", re.I)
_ADDED_POINTS = re.compile(r"\b(?:hd|hit dic?e)\W{0,6}(\d{1,3}) ?\+ ?(\d{1,3})\b", re.I)
_WORTH = re.compile(r"(?<![/a-z])xp\W{0,6}(\d{1,3}(?:,\d{3})+|\d{1,7})", re.I)


def _rank(hp: str, level: int) -> float:
    """Hit dice as the charts count them: 0 for less than one, and a half more for added points."""
    roll = game.read_damage(hp)
    if level <= 1 and roll.dice.count == 1 and roll.dice.sides + 2 * roll.bonus < _HIT_DIE:
        return 0
    return level + 0.5 * bool(roll.dice.count and roll.bonus > 0)


def _added_points(state: State, foe: Foe) -> int:
    """The 3 of 6+3, from the foe's stat line or its bestiary entry, while its figures fit them."""
    if foe.notes and foe.notes.stat_line:
        found = _ADDED_POINTS.search(foe.notes.stat_line)
        return int(found[2]) if found and int(found[1]) == foe.level else 0
    entry = content_of(state).monsters.get(game.plain(foe.kind))
    if not (entry and entry.hp):
        return 0
    fitted = fit(state, entry)
    as_listed = (fitted.level, fitted.xp) == (foe.level, foe.xp)
    roll = game.read_damage(entry.hp)
    return max(0, roll.bonus) if as_listed and roll.dice.count else 0


def hit_dice_of(state: State, foe: Foe) -> str:
    """As a stat line writes them, such as `6+3*`."""
    points = _added_points(state, foe) if foe.level else 0
    plus = f"+{points}" if points else ""
    return f"{foe.level or 'under 1'}{plus}{'*' * (foe.specials or 0)}"


def _written_saves(content: Content, line: str) -> list[int] | None:
    """The five saves that a stat line lists, or gives by a class and a level, as in `Save F2`."""
    if found := _FIVE_SAVES.search(line):
        return [int(each) for each in found.groups()]
    if _AS_NORMAL_HUMAN.search(line):
        return content.saves_by_hit_dice(0)
    if found := _AS_CLASS.search(line):
        initial = found[1].lower()
        if calling := next((c for key, c in content.playbooks.items() if key[0] == initial), None):
            return look_up(calling.saves, int(found[2]))
    return None


def fit(state: State, monster: Monster) -> Monster:
    content, hp = content_of(state), monster.hp or f"{monster.level}d{_HIT_DIE}"
    rank, line = _rank(hp, monster.level), monster.stat_line or ""
    stars, worth = _STARS.search(line), _WORTH.search(line)
    specials = monster.specials or (len(stars[1]) if stars else 0)
    beyond = _XP_BEYOND * max(0, monster.level - _TOP_RANK)
    xp = content.chart("monster xp", rank) + beyond
    xp += specials * (content.chart("special ability xp", rank) + beyond)
    saves = _written_saves(content, line)
    if not saves and monster.save is None:
        saves = content.saves_by_hit_dice(rank)
    worked_out = {
        "hp": hp,
        "attack_bonus": content.chart("monster attack", rank),
        "saves": saves and dict(zip(SAVES, saves, strict=True)),
        "xp": min(_MOST_XP, int(worth[1].replace(",", "")) if worth else xp),
    }
    missing = {name: each for name, each in worked_out.items() if getattr(monster, name) is None}
    return monster.model_copy(update={**missing, "specials": specials, "level": int(rank)})
