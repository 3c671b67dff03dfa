"""Mettle in a game that has hit points of its own."""

from dataclasses import replace

from rollbook.domain.core.lookup import now
from rollbook.domain.kernel.mechanic import Mechanic
from rollbook.domain.kernel.options import Label, TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Preset, Recovery, Span
from rollbook.domain.kernel.systems import System, unchanged
from rollbook.domain.mechanics.mettle import METTLE, boxes, mending, peril
from rollbook.domain.state import Character, State, names

HARM_MODEL = TableOption(
    "harm_model",
    "How characters are hurt",
    boxes.DROPPED_IN,
    {
        "hit_points": "They lose hit points",
        "mettle": "Blows mark boxes of mettle, by the part of the body",
    },
    {
        "mettle": Label(
            "Mettle",
            "No hit points. A blow marks boxes on the part of the body that it hits, and one "
            "that finds no box brings bleeding, a broken bone or death.",
        )
    },
)


# Apart, so that a table which plays with hit points has none of mettle's options.
_AT_WORK = replace(METTLE, name="mettle at work", options=())
_OPTIONS = Mechanic(name="mettle's options", options=METTLE.options)


def _caring_for_boxes(game: Preset) -> Preset:
    """Even a table that has gone back to hit points needs this, as a ruling can raise the dead."""

    def recover(play: Play, character: Character, recovery: Recovery) -> None:
        if character.harm_model == boxes.METTLE:
            mending.recover_mettle(play, character, mending.RECOVER)
        game.recover(play, now(play, character), recovery)

    def rest(play: Play, character: Character, span: Span, healer: bool) -> None:
        if character.harm_model == boxes.METTLE:
            mending.rest_sprains(play, character, span, healer)
        game.rest(play, now(play, character), span, healer)

    def waking(state: State, character: Character) -> str:
        mortal = character.harm_model == boxes.METTLE and character.status == "dying"
        return (peril.waking if mortal else game.waking)(state, character)

    return replace(
        game.adding(_AT_WORK),
        harm_models={boxes.METTLE: boxes.mark_boxes, **game.harm_models},
        healing={**game.healing, boxes.METTLE: mending.heal_boxes},
        recover=recover,
        rest=rest,
        waking=waking,
    )


def _with_mettle(game: Preset) -> Preset:
    return replace(
        _caring_for_boxes(game).adding(_OPTIONS),
        hit_points="none",
        adopt=lambda state, character: boxes.with_boxes(game.adopt(state, character)),
        dying=lambda character: character.status == "dying" or game.dying(character),
    )


def _obstacle(state: State, value: str) -> str | None:
    living = (each for each in state.characters.values() if not (each.dead or each.follower))
    others = [
        each.ref for each in living if (each.harm_model == boxes.METTLE) != (value == "mettle")
    ]
    if not others:
        return None
    has, other = ("hit points", "mettle") if value == "mettle" else ("mettle", "hit points")
    return (
        f"There is no fair way to turn the {has} of {names(others)} into {other}. "
        "Choose this before characters are made"
    )


OR_METTLE = System(
    option=HARM_MODEL,
    fittings={"hit_points": _caring_for_boxes, "mettle": _with_mettle},
    obstacle=_obstacle,
)
ONLY_METTLE = System(
    option=HARM_MODEL,
    fittings={"mettle": unchanged},
    refusals={"hit_points": "This game has no hit dice, so its characters always have mettle"},
)
