"""How far a destination has been told a table's story, kept across restarts."""

from hashlib import sha256

import msgspec
from platformdirs import user_state_path

from rollbook.clients.sdk.errors import RollbookError
from rollbook.clients.sdk.files import write_whole


class Bookmark(msgspec.Struct, frozen=True):
    seq: int
    """The last row that has been dealt with."""
    salt: str = ""
    """That row's, if it was readable. Another salt there means another history."""
    whose_move: tuple[str, ...] = ()
    """As it was last posted."""


class BookmarkFile:
    def __init__(self, table: str, url: str) -> None:
        # The address of a webhook is its password, so only a digest is stored.
        name = sha256(f"{table} {url}".encode(errors="replace")).hexdigest()[:32]
        self._path = user_state_path("rollbook") / "relays" / f"{name}.json"

    def read(self) -> Bookmark | None:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Bookmark)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError:
            advice = "Delete it, and the relay will begin afresh"
            raise RollbookError("invalid", f"{self._path} is damaged. {advice}") from None

    def write(self, bookmark: Bookmark) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self._path, msgspec.json.encode(bookmark), private=True)
