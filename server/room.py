"""The clients of one table on this gateway, and what is pushed to them."""

from collections.abc import Sequence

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


class Room:
    def __init__(self) -> None:
        self.guests: dict[Client, Guest] = {}

    @property
    def online(self) -> list[str]:
        return sorted({guest.grant.seat for guest in self.guests.values() if guest.grant.seat})

    @property
    def watching(self) -> int:
        return sum(guest.grant.seat is None for guest in self.guests.values())

    def enter(self, client: Client, guest: Guest) -> None:
        others = list(self.guests)
        news = guest.grant.seat and guest.grant.seat not in self.online
        self.guests[client] = guest
        if news:
            self._announce(others)

    def leave(self, client: Client) -> None:
        guest = self.guests.pop(client, None)
        if guest and guest.grant.seat and guest.grant.seat not in self.online:
            self._announce(list(self.guests))

    def empty(self, error: Rejection) -> None:
        for client in self.guests:
            client.close(CloseCode.SERVICE_RESTART, error)
        self.guests.clear()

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

    def _announce(self, clients: Sequence[Client]) -> None:
        frame = encode({"type": "presence", "online": self.online})
        for client in clients:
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
