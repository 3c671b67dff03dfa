"""The seats that this user has taken by invite, kept so that an invite makes only one."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from rollbook.clients.sdk.files import write_whole
from rollbook.clients.sdk.links import Link


class SavedSeat(msgspec.Struct):
    name: str
    token: str
    pin: str


class SavedSeats:
    """The seats taken with one invite. Each has a file, so two clients cannot lose each other's."""

    def __init__(self, invite: Link) -> None:
        # Not the server's address: a host's laptop has another on every network.
        key = _digest(f"{invite.table}#{invite.token}")
        self.folder = user_state_path("rollbook") / "seats" / key

    def find(self, name: str | None) -> SavedSeat | None:
        """The seat of that name, or with none the one last used."""
        files = [self._file(name)] if name else list(self.folder.glob("*.json"))
        seats = []
        for file in files:
            with suppress(OSError, msgspec.DecodeError):
                kept = msgspec.json.decode(file.read_bytes(), type=SavedSeat)
                seats.append((file.stat().st_mtime_ns, kept))
        return max(seats, key=lambda each: each[0])[1] if seats else None

    def keep(self, seat: SavedSeat) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self._file(seat.name), msgspec.json.encode(seat), private=True)

    def forget(self, seat: SavedSeat) -> None:
        with suppress(OSError):
            self._file(seat.name).unlink()

    def _file(self, name: str) -> Path:
        return self.folder / f"{_digest(name.strip().casefold())}.json"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:32]
