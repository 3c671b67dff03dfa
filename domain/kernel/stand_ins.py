"""What the rules need to know of the stand-ins through which projections note what is read."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from rollbook.domain.state import State

P = ParamSpec("P")
T = TypeVar("T")


class StandIn:
    """Passes for a state. `projections/live/` makes them."""

    __slots__ = ()

    def after(self, changes: Iterable[Any]) -> State:
        raise NotImplementedError

    def look_up(self, lookup: Callable[..., T], args: tuple[object, ...]) -> T:
        raise NotImplementedError


def require_real(state: State) -> None:
    """Stop work on a stand-in whose result would depend on more than the values that it read."""
    if isinstance(state, StandIn):
        raise TypeError("This cannot be worked out from a stand-in")


def shared(lookup: Callable[Concatenate[State, P], T]) -> Callable[Concatenate[State, P], T]:
    """Mark a lookup that many offers use. It is only for speed, and changes no result.

    Subscriptions run it once for them all, and try an offer again only if its answer changes.
    Its arguments are ids or entities, and its answer is a list of entities or a plain value.
    """

    @wraps(lookup)
    def look_up(state: State, /, *args: Any, **named: Any) -> T:
        if type(state) is State or named:
            return lookup(state, *args, **named)
        return cast(StandIn, state).look_up(lookup, args)

    return look_up
