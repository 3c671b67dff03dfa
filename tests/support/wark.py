"""The pool game's sample character, and a fight for him to be in."""

from rollbook.domain.games import POOL
from support.delve import Delve

SCORES = {"str": 15, "dex": 11, "con": 14, "int": 7, "wis": 9, "cha": 13}


def wark(*items, options=None, hp=None, **sheet):
    delve = Delve(POOL, **options or {})
    sheet = {**SCORES, "kin": "Human", "playbook": "Fighter", "skills": {"Swords": 4}, **sheet}
    delve.sheet("Wark", *(items or ["longsword"]), hp=hp, **sheet)
    return delve


def to_battle(delve, ac=4, **foe):
    """`ac` is in successes. Everyone wins initiative."""
    delve.foe(**{"hp": 99, "ac": 3 * ac - 2, **foe})
    dice = sum(each.scores["dex"] // 3 for each in delve.state.characters.values() if each.standing)
    delve.play("take_turn", [1, *[4] * dice], kind="combat")
    return delve


def severities(body):
    return [wound.severity for wound in body.wounds]
