"""What a monster's hit dice give it: its attack bonus, its saves and its worth in XP."""

from rollbook.domain.games.bx.content import SAVES, content_of
from rollbook.rules import game
from rollbook.rules.game import Monster, State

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


def _rank(hp: str, level: int) -> float:
    """Hit dice as the charts count them: 0 for less than one, and a half more for added points."""
    roll = game.read_damage(hp)
    if level <= 1 and roll.dice.count == 1 and roll.dice.sides + 2 * roll.bonus < _HIT_DIE:
        return 0
    return level + 0.5 * bool(roll.dice.count and roll.bonus > 0)


def fit(state: State, monster: Monster) -> Monster:
    content, hp = content_of(state), monster.hp or f"{monster.level}d{_HIT_DIE}"
    rank = _rank(hp, monster.level)
    beyond = _XP_BEYOND * max(0, monster.level - _TOP_RANK)
    for_each_special = content.chart("special ability xp", rank) + beyond
    by_charts = {
        "hp": hp,
        "attack_bonus": content.chart("monster attack", rank),
        "xp": content.chart("monster xp", rank) + beyond + monster.specials * for_each_special,
    }
    if monster.save is None:
        by_charts["saves"] = {each: content.chart(f"{each} save", rank) for each in SAVES}
    missing = {name: each for name, each in by_charts.items() if getattr(monster, name) is None}
    return monster.model_copy(update=missing)
