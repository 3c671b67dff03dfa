"""Tables that play with tracks and moves from house rules."""

from rollbook.domain.games import PRESETS
from support.delve import Delve

CAROUSING = """
[tracks.stress]
start = 0
max = 6

[moves.carouse]
label = "Carouse"
turn = "haven"
cost = { coins = 100 }
roll = "2d6 + cha"
outcomes = [
  { upto = 6, text = "You wake in a ditch", harm = "1d4", add = { stress = 1 } },
  { upto = 9, text = "A fine night" },
  { text = "The toast of the town", add = { stress = -2, coins = "2d6" } },
]
"""


def table_with(rules, preset="stonehell", *items, **sheet):
    """With one character, Ash."""
    delve = Delve(PRESETS[preset])
    delve.play("house_rules", toml=rules)
    delve.sheet("Ash", *items, **sheet)
    return delve


def dismiss_questions(delve):
    for prompt in delve.state.prompts:
        if prompt in delve.state.prompts:
            delve.play("dismiss", prompt=prompt)


def a_haven_turn(delve, *faces):
    """By default one whose hazard die changes nothing."""
    delve.play("take_turn", [*faces, 3], kind="haven", roll_rest=True)
    dismiss_questions(delve)


def offer_of(delve, move, seat="p1"):
    [offer] = delve.offers(seat, move)["moves"]
    return offer


def told(events):
    return " ".join(event.sentence() for event in events)
