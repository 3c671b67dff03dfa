"""What the table has put on record about its own play."""

from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.state.basics import Audience, Entity


class Challenge(Entity, frozen=True, kw_only=True):
    """A player's dispute of an entry. It is in the state only while it is open."""

    collection = ("docket", "challenges")
    entry: int
    seat: str
    by: str
    reason: str
    audience: Audience = None
    cites: str | UnsetType = UNSET
    """The words of a standing ruling, as they were when it was cited."""


class Precedent(Entity, frozen=True, kw_only=True):
    """An answer that the referee wants offered again when the same rule asks."""

    collection = ("docket", "precedents")
    rule: str
    option: str | None = None
    text: str | None = None
    label: str
    audience: Audience = None


class StandingRuling(Entity, frozen=True, kw_only=True):
    """A ruling in plain words. It is public, and in the state until it is withdrawn."""

    collection = ("docket", "rulings")
    text: str
    by: str
    entry: int


class Docket(Struct, frozen=True):
    challenges: dict[str, Challenge] = {}
    precedents: dict[str, Precedent] = {}
    rulings: dict[str, StandingRuling] | UnsetType = UNSET
