"""The frames that the server sends, which it writes as plain dicts.

tests/server/test_schema.py holds these declarations to what a real server sends.
"""

from typing import Any, Literal, Union

from msgspec import UNSET, Struct, UnsetType

from rollbook.clients.sdk.shapes import Role
from rollbook.domain.errors import Rejection
from rollbook.domain.games import REGISTRY
from rollbook.domain.state import State
from rollbook.projections.verification import Report
from rollbook.server.frames import Pledged, WitnessCall

AnyEvent = Union[tuple(REGISTRY.events.values())]  # noqa: UP007
ErrorCode = Literal[tuple(kind.code for kind in Rejection.__subclasses__())]


class Row(Struct):
    """One event of the log. A row that its reader may not see has only a `leaf`."""

    seq: int
    public: bool
    salt: str | UnsetType = UNSET
    event: AnyEvent | UnsetType = UNSET
    text: str | UnsetType = UNSET
    detail: bool = False
    leaf: str | UnsetType = UNSET


class PatchStep(Struct, rename={"source": "from"}):
    """An operation of RFC 6902."""

    op: Literal["add", "remove", "replace", "copy"]
    path: str
    value: Any = UNSET
    source: str | UnsetType = UNSET


class Tokens(Struct):
    referee: str
    player: str
    spectator: str


class _Sent(Struct, tag_field="type"):
    pass


class Created(_Sent, tag="created"):
    """The reply to `create` and `fork`."""

    id: str
    table: str
    tokens: Tokens
    public_url: str | None


class Welcome(_Sent, tag="welcome"):
    """The reply to `join`, and with `read_only` and `report` to `open`."""

    id: str
    protocol: int
    seat: str | None
    role: Role
    origin: str
    seq: int
    head: str
    view: State
    seat_token: str | UnsetType | None = UNSET
    online: list[str] | UnsetType = UNSET
    public_url: str | UnsetType | None = UNSET
    resumed: bool | UnsetType = UNSET
    read_only: bool = False
    report: Report | UnsetType = UNSET


class Waiting(_Sent, tag="waiting"):
    """The reply to a `join` that asks for a seat, until the referee answers."""

    id: str
    number: str


class Ack(_Sent, tag="ack"):
    """The reply to a `command`, whose rows are those from `first` to `seq`."""

    id: str
    first: int
    seq: int
    token: str | UnsetType = UNSET


class Result(_Sent, tag="result"):
    """The reply to a `query`."""

    id: str
    data: dict[str, Any]


class Subscribed(_Sent, tag="subscribed"):
    """The reply to `subscribe`."""

    id: str
    seq: int
    projections: list[PatchStep]


class Uploaded(_Sent, tag="uploaded"):
    """The reply to a `part` that is not the last."""

    id: str
    offset: int


class Received(_Sent, tag="received"):
    """The reply to an `open` with `more`."""

    id: str


class Deleted(_Sent, tag="deleted"):
    """The reply to `delete`."""

    id: str


class Error(_Sent, tag="error"):
    """The reply to a request that is turned down, or the reason for closing a connection."""

    id: str | None
    code: ErrorCode
    message: str
    arguments: list[str] | UnsetType = UNSET
    rule: str | UnsetType = UNSET
    dependants: list[int] | UnsetType = UNSET
    rewind: Any = UNSET
    sides: int | UnsetType = UNSET
    purpose: str | UnsetType = UNSET
    retry_after_ms: int | UnsetType = UNSET
    line: int | UnsetType = UNSET
    seq: int | UnsetType = UNSET


class Update(_Sent, tag="update"):
    """Whole commands, and what they changed in the view and in any subscription."""

    seq: int
    head: str
    events: list[Row]
    patch: list[PatchStep]
    projections: list[PatchStep] | UnsetType = UNSET


class Presence(_Sent, tag="presence"):
    """The seats that are connected."""

    online: list[str]


class Progress(_Sent, tag="progress"):
    """How far this connection's long request has come."""

    id: None
    doing: str
    done: int
    total: int


REPLIES = (*_Sent.__subclasses__(), Pledged, WitnessCall)
