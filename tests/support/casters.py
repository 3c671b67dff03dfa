"""B/X tables for the tests of spells, turning and thieves."""

from rollbook.domain.games import REGISTRY
from support.delve import Delve

_QUIET = '[hazard]\ndungeon = ["nothing"]\nhaven = ["nothing"]\nwilderness = ["nothing"]\n'


def bx_table(rules="", **options):
    """Its hazard die does nothing, and its party can see."""
    delve = Delve(REGISTRY.presets["bx"], **options)
    delve.play("house_rules", toml=_QUIET + rules)
    delve.play("add_condition", target="party", name="lit")
    return delve


def caster(playbook, level, *spells, items=(), rules=""):
    """A table where Ash has these spells memorised, beside the fighter Bo."""
    delve = bx_table(rules)
    delve.sheet("Ash", *items, playbook=playbook, level=level, spells=list(spells), hp=40)
    delve.sheet("Bo", "sword", by="p2", playbook="fighter", hp=40)
    return delve


def bring(delve, name, level=1, hp=30, **more):
    line = f"{name}: HD {level}, AC 9 [10], Att 1 x claw (1d6)"
    delve.play("spawn", monster=line, hp=hp, **more)


def next_round(delve):
    """The party wins the initiative."""
    delve.play("take_turn", [6, 1], kind="combat")


def lasting(bearer):
    return {each.name: str(each.lasts or "") for each in bearer.conditions.values()}


def told(events):
    return [each.sentence() for each in events[1:] if not each.is_detail()]
