"""The clients of one table on this gateway, and what is pushed to them."""

from collections.abc import Callable

from msgspec import Struct
from websockets import CloseCode

from rollbook.domain.core.seats import InviteIssued, LinkIssued
from rollbook.domain.errors import Rejection, Unauthorized
from rollbook.projections.patches import patch_of
from rollbook.projections.visibility import PUBLIC, REFEREE, Viewer
from rollbook.server.client import Client, encode
from rollbook.server.ledger import Batch
from rollbook.server.tokens import Grant

REVOKED = "This link has been revoked; ask the referee for a new one"


class Guest(Struct):
    device_hash: str
    grant: Grant


class Company(Struct, frozen=True):
    """Who is at a table."""

    seats: frozenset[str] = frozenset()
    watching: int = 0


class Room:
    def __init__(self, elsewhere: Company, tell_peers: Callable[[Company], None]) -> None:
        self.guests: dict[Client, Guest] = {}
        self.here = Company()
        self._elsewhere = elsewhere
        self._tell_peers = tell_peers

    @property
    def online(self) -> list[str]:
        return sorted(self.here.seats | self._elsewhere.seats)

    @property
    def watching(self) -> int:
        return self.here.watching + self._elsewhere.watching

    def enter(self, client: Client, guest: Guest) -> None:
        self.guests[client] = guest
        self._count(newcomer=client)

    def leave(self, client: Client) -> None:
        if self.guests.pop(client, None):
            self._count()

    def hear_of(self, elsewhere: Company) -> None:
        before, self._elsewhere = self.online, elsewhere
        self._announce(before)

    def empty(self, error: Rejection) -> None:
        for client in self.guests:
            client.close(CloseCode.SERVICE_RESTART, error)
        self.guests.clear()
        self._count()

    def publish(self, batch: Batch) -> None:
        if any(isinstance(entry.event, LinkIssued | InviteIssued) for entry in batch.entries):
            self._cut_off_revoked(batch)
        # One frame serves everyone who sees the same thing.
        in_the_know = {seat for entry in batch.entries for seat in entry.event.audience or ()}
        in_the_know.update(batch.folds.seats)
        frames: dict[Viewer, bytes] = {}
        for client, guest in self.guests.items():
            if guest.grant.role == "referee":
                viewer = REFEREE
            else:
                viewer = guest.grant.viewer if guest.grant.seat in in_the_know else PUBLIC
            if viewer not in frames:
                frames[viewer] = _update(batch, viewer)
            client.send(frames[viewer])

    def _cut_off_revoked(self, batch: Batch) -> None:
        for client, guest in list(self.guests.items()):
            guest.grant = batch.grants.get(guest.device_hash, guest.grant)
            if not guest.grant.holds(batch.folds.referee):
                client.close(CloseCode.POLICY_VIOLATION, Unauthorized(REVOKED))
                self.leave(client)

    def _count(self, newcomer: Client | None = None) -> None:
        seats = [guest.grant.seat for guest in self.guests.values()]
        before, self.here = self.online, Company(frozenset(filter(None, seats)), seats.count(None))
        self._tell_peers(self.here)
        self._announce(before, newcomer)

    def _announce(self, before: list[str], newcomer: Client | None = None) -> None:
        if (online := self.online) != before:
            frame = encode({"type": "presence", "online": online})
            for client in self.guests:
                if client is not newcomer:
                    client.send(frame)


def _update(batch: Batch, viewer: Viewer) -> bytes:
    pin = batch.entries[-1].pin
    return encode(
        {
            "type": "update",
            "seq": pin.seq,
            "head": pin.head.hex(),
            "events": [entry.row(viewer) for entry in batch.entries],
            "patch": patch_of(change for effects in batch.effects for change in effects.on(viewer)),
        }
    )
