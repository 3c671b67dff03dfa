"""The table itself, its seats and its open questions."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.state.basics import Audience, Condition, Entity, Named, Role, Secret, Value
from rollbook.domain.state.characters import Experience
from rollbook.domain.state.items import Identity
from rollbook.domain.state.plugins import Manifest, PluginValues
from rollbook.domain.state.tracks import StartedTrack, Tracks


class Seat(Named, frozen=True, kw_only=True):
    collection = ("seats",)
    role: Role
    revocations: int = 0
    """A token works only while this is what it was when the token was issued."""

    @property
    def referee(self) -> bool:
        return self.role == "referee"


class SeatRequest(Entity, frozen=True, kw_only=True):
    """Someone with an invite waits to be let into a seat. Only the referee sees it."""

    collection = ("table", "seat_requests")
    seat: str
    number: str
    """Shown to the asker too, so that the referee can tell them from an impostor."""


class Option(Value, frozen=True):
    id: str
    label: str


class Prompt(Entity, frozen=True, kw_only=True):
    collection = ("prompts",)
    seat: str | None
    """Who is asked. None while the question is for a referee who has not sat down yet."""
    rule: str
    question: str
    options: tuple[Option, ...]
    free_text: bool = False
    about: str | None = None
    """The character whose choice it is. The prompt follows them to another seat."""
    holds: tuple[str, ...] = ()
    """The characters and groups whose moves wait for the answer."""
    audience: Audience = None
    step: str
    data: dict[str, Any] = {}


class Table(Struct, frozen=True):
    id: str = ""
    origin: str = ""
    name: str = ""
    preset: str = ""
    options: dict[str, str] = {}
    house_rules: str = ""
    """JSON text, because its keys are the referee's own words."""
    house_monsters: Secret[str] = UNSET
    """All that only the referee may read of them: monsters, and secret tracks and tables."""
    session: int = 0
    session_open: bool = False
    commitment: str | None = None
    hidden_commitment: str | None = None
    invite_revocations: dict[str, int] = {}
    seat_requests: dict[str, SeatRequest] = {}
    former_seats: dict[str, Seat] = {}
    """Those that were removed, which history still names."""
    haul: Experience | UnsetType = UNSET
    """The worth of treasure that has been found, and has yet to earn XP."""
    manifests: dict[str, Manifest] | UnsetType = UNSET
    """The plug-ins that the table has played with."""
    plugins: PluginValues | UnsetType = UNSET
    plugin_secrets: Secret[dict[str, PluginValues]] = UNSET
    """By the id of their holder, or `table`."""
    secret_conditions: Secret[dict[str, dict[str, Condition]]] = UNSET
    """By the id of their bearer. They lie apart, as public events copy bearers whole."""
    tracks: Tracks | UnsetType = UNSET
    secret_tracks: Secret[dict[str, Tracks]] = UNSET
    """By the id of their holder, or `table`."""
    started_tracks: dict[str, StartedTrack] | UnsetType = UNSET
    started_secret_tracks: Secret[dict[str, StartedTrack]] = UNSET
    identities: Secret[dict[str, Identity]] = UNSET
    """By the marks of their items."""
