"""What a seat can do now. It is worked out from the seat's own view, and so tells no secret."""

from typing import Any

from msgspec.structs import asdict, replace

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.errors import Invalid, Refused, Rejection
from rollbook.domain.kernel.moves import Move, Offer
from rollbook.domain.kernel.play import Hand
from rollbook.domain.presets import PRESETS
from rollbook.domain.state import State
from rollbook.projections.foresight import foresee

Json = dict[str, Any]

_UNFORESEEN: Json = {"odds": [], "first_roll": None}


def moves_for(
    state: State, seat: str | None, seq: int, limits: DiceLimits
) -> dict[str, list[Json]]:
    """`moves` would be accepted; `overridable` ones only with the referee's `override`."""
    listed: dict[str, list[Json]] = {"moves": [], "overridable": []}
    if seat is None:
        return listed
    hand = Hand(state.seats[seat], "", seq, limits)
    for move in PRESETS[state.table.preset].moves:
        if hand.seat.referee or not move.referee_only:
            for offer in move.offers(state, hand.seat):
                if (verdict := _try(state, hand, move, offer)) is not None:
                    kind = "overridable" if "refusal" in verdict else "moves"
                    listed[kind].append({**_describe(move, offer), **verdict})
    return listed


def _try(state: State, hand: Hand, move: Move[Any], offer: Offer) -> Json | None:
    """Ask the rule itself, so that there is no second copy of when a move is allowed."""
    fields = move.command.model_fields
    wanted = {name: each for name, each in offer.choices.items() if fields[name].is_required()}
    if not all(wanted.values()):
        return None
    samples = {name: next(iter(choices)) for name, choices in wanted.items()}
    try:
        command = move.read({**samples, **offer.args})
    except Invalid:
        return _UNFORESEEN  # It needs words or numbers that only its sender can give.

    preset = PRESETS[state.table.preset]
    try:
        chances, first = foresee(state, preset, hand, move, command)
    except Refused as refusal:
        if not hand.seat.referee or hand.override is not None:
            return None
        forced = _try(state, replace(hand, override=""), move, offer)
        return forced and {**forced, "refusal": refusal.message}
    except Rejection:
        return None
    if samples:
        return _UNFORESEEN  # The dice of one of the choices would not be the offer's dice.
    return {
        "odds": [{"outcome": name, "chance": str(chance)} for name, chance in chances.items()],
        "first_roll": first and {**asdict(first.dice), "purpose": first.purpose},
    }


def _describe(move: Move[Any], offer: Offer) -> Json:
    schema = move.schema
    properties = dict(schema["properties"])
    for name, choices in offer.choices.items():
        properties[name] = _narrowed(properties[name], dict(choices))
    for name, value in offer.args.items():
        properties[name] = {"title": properties[name]["title"], "const": value}
    return {
        "move": move.name,
        "label": offer.label or move.name.replace("_", " ").capitalize(),
        "rule": move.rule,
        "rolls": move.rolls,
        "args": dict(offer.args),
        "schema": {**schema, "properties": properties},
    }


def _narrowed(field: Json, choices: dict[str, str]) -> Json:
    notes: Json = {key: field[key] for key in ("title", "description") if key in field}
    if not choices:
        return {**notes, "const": None}
    one = {"oneOf": [{"const": value, "title": label} for value, label in choices.items()]}
    if any(form.get("type") == "array" for form in field.get("anyOf", [field])):
        return {**notes, "type": "array", "items": one, "minItems": 1}
    return {**notes, **one}
