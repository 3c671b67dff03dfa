"""Refusals that a player should see before trying: the character lacks something."""

from collections.abc import Callable

from msgspec import Struct

from rollbook.domain.errors import Refused
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Item


class Lack(Struct, frozen=True):
    """What can be done about a refusal. One that is only a matter of waiting has no Lack."""

    remedy: str
    moves: tuple[str, ...] = ()
    """Those that would supply what is lacking. Their offers are shown beside the refusal."""
    suits: Callable[[Item], object] = lambda item: True
    """Which items those moves must be about, if they are about one."""
    label: str | None = None
    """What cannot be done, where it would be the same for every target."""


class Lacking(Refused):
    def __init__(self, rule: str, message: str, lack: Lack) -> None:
        super().__init__(rule, message)
        self.lack = lack


def need(play: Play, condition: object, rule: str, refusal: str, lack: Lack | None) -> None:
    """As `Play.require`, so the referee can override it, but the refusal names its remedy."""
    try:
        play.require(condition, rule, refusal)
    except Refused:
        if lack:
            raise Lacking(rule, refusal, lack) from None
        raise
