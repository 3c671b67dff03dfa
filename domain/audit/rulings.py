"""Rulings: the referee sets a value in the view, and the old one and the reason stay on record."""

from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec import UNSET, Struct
from pydantic import Field

from rollbook.domain.errors import Invalid, NotFound, Refused, excerpt
from rollbook.domain.kernel.changes import Change, Changes, child, id_hint, path_of
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.moves import Command, Text, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.log.canonical import canonical
from rollbook.domain.state import (
    REFEREE_ONLY,
    Area,
    Audience,
    Entity,
    Mark,
    Named,
    Seat,
    State,
)

_OPEN_TO_RULINGS = ("characters", "dungeon", "combat")


class Ruling(Command):
    """Set a value, with a reason."""

    path: str = Field(max_length=300, examples=["/characters/ID/hp"])
    value: Any
    reason: Text
    amends: int | None = Field(None, ge=1, description="The number of the entry that this corrects")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY if Place.at(state, self.path).secret else None


class Ruled(Event, tag="ruled", frozen=True, kw_only=True):
    by: str
    path: str
    what: str
    old: str
    new: str
    """Both values are JSON text."""
    reason: str
    amends: int | None = None


class Place(Struct):
    """What the state's own types say about a path, so that a new field needs no code here."""

    value: Any
    hint: Any = State
    marks: set[object] = set()
    owner: Entity | None = None
    words: list[str] = []
    """What the value is called, within its owner."""

    @classmethod
    def at(cls, state: State, pointer: str) -> "Place":
        place = cls(state)
        for key in path_of(pointer):
            node = place.value
            place.value = child(node, key)
            if place.value is UNSET:
                hint = id_hint(state, path_of(pointer))
                raise NotFound(f"The view has no single value at {excerpt(pointer, 80)}{hint}")
            if isinstance(place.value, Entity):
                place.words = []
            elif not isinstance(place.value, dict):
                place.words.append(key.replace("_", " "))
            if isinstance(node, dict):
                place.hint = get_args(_bare(place.hint))[1]
            else:
                place.hint = get_type_hints(type(node), include_extras=True)[key]
            place.marks.update(getattr(place.hint, "__metadata__", ()))
            if isinstance(node, Entity):
                place.owner = node
        return place

    @property
    def secret(self) -> bool:
        unexplored = isinstance(self.owner, Area) and not self.owner.explored
        return unexplored or Mark.SECRET in self.marks


def _misfit(error: msgspec.ValidationError, hint: Any) -> str:
    if get_origin(hint) is Literal:
        return f"it must be one of {', '.join(get_args(hint))}"
    if "regex" in str(error):
        return "a name is one line, and not blank"
    return str(error)


def _bare(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


@decides("ruling", Ruling, OVERRIDE, referee_only=True)
def ruling(play: Play, command: Ruling) -> None:
    path, place = path_of(command.path), Place.at(play.state, command.path)
    if path[0] not in _OPEN_TO_RULINGS:
        raise Refused(OVERRIDE, f"A ruling can set values under /{', /'.join(_OPEN_TO_RULINGS)}")
    if place.owner is None or isinstance(place.value, dict):
        raise Refused(OVERRIDE, f"{command.path} holds several values; rule on one of them")
    if Mark.FIXED in place.marks:
        raise Refused(OVERRIDE, f"A ruling cannot set {command.path}: {Mark.FIXED.value}")
    if command.amends is not None and command.amends > play.seq:
        raise NotFound(f"amends names entry {command.amends}, but the log ends at {play.seq}")
    try:
        value = msgspec.convert(command.value, place.hint)
    except msgspec.ValidationError as error:
        why = _misfit(error, place.hint)
        raise Invalid(f"That value does not fit {command.path}: {why}") from None
    owner = place.owner.name if isinstance(place.owner, Named) else "the fight"
    play.emit(
        Ruled(
            by=play.seat.name,
            path=command.path,
            what=f"{owner}'s {' '.join(place.words)}",
            old=canonical(place.value).decode(),
            new=canonical(value).decode(),
            reason=command.reason,
            amends=command.amends,
            rule=OVERRIDE,
            audience=play.audience,
        )
    )


@reduces(Ruled)
def _ruled(event: Ruled, state: State) -> Changes:
    hint = Place.at(state, event.path).hint
    yield Change(path_of(event.path), msgspec.json.decode(event.new, type=hint))
