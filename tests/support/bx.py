"""Short ways to set up a table of B/X."""

from rollbook.domain.games import BX
from rollbook.projections.sheets.foes import foe_lines
from support import citations
from support.delve import Delve


def table(playbook="fighter", *items, options=None, **sheet):
    """A table with one character from paper, Ash."""
    delve = Delve(BX, **(options or {}))
    delve.sheet("Ash", *items, playbook=playbook, **sheet)
    return delve


def next_round(delve):
    """Begin a round with the party going first, and return its events."""
    return delve.play("take_turn", [6, 1], kind="combat")


def told(events):
    return " ".join(event.sentence() for event in events)


def card(delve, name):
    lines = foe_lines(delve.state, delve[name])
    citations.cited.update(line.rule for line in lines)
    return {line.label: line.value for line in lines}
