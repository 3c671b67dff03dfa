"""Says what is wrong with a request's arguments: in words for people, by name for programs."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from rollbook.domain.errors import Invalid, excerpt, reason_of
from rollbook.domain.kernel.titles import argument_title

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

_MOST_FAULTS = 5


def bad_arguments(model: type[BaseModel], error: ValidationError) -> Invalid:
    # A value that may take several forms fails once for each, and the first is enough.
    faults: dict[tuple[str | int, ...], ErrorDetails] = {}
    for fault in error.errors():
        faults.setdefault(_place(fault), fault)
    worst = list(faults.items())[:_MOST_FAULTS]
    message = ". ".join(_told(model, place, fault) for place, fault in worst)
    names = dict.fromkeys(str(place[0])[:40] for place, _ in worst if place)
    return Invalid(message, arguments=list(names))


def _place(fault: "ErrorDetails") -> tuple[str | int, ...]:
    """The names and indexes that lead to a value, without pydantic's names for its forms."""
    first, inner = fault["loc"][:1], fault["loc"][1:]
    return first + tuple(part for part in inner if isinstance(part, int) or _is_a_name(part))


def _is_a_name(part: str) -> bool:
    return "[" not in part and part not in ("str", "int", "constrained-str", "constrained-int")


def _told(model: type[BaseModel], place: tuple[str | int, ...], fault: "ErrorDetails") -> str:
    reason = reason_of(fault)
    if not place:
        return reason[0].upper() + reason[1:]
    if fault["type"] == "extra_forbidden":  # No form has such a field, so a program sent it.
        known = f"; expected {', '.join(model.model_fields) or 'none'}" if len(place) == 1 else ""
        return f"There is no argument {excerpt(str(place[-1]))}{known}"
    field = model.model_fields.get(str(place[0]))
    title = (field and field.title) or argument_title(str(place[0])[:40])
    inner = (
        f"number {part + 1}" if isinstance(part, int) else argument_title(part[:40]).lower()
        for part in place[1:]
    )
    joint = " " if reason.startswith(("must ", "may ", "is ")) else ": "
    return f"“{', '.join((title, *inner))}”{joint}{reason}"
