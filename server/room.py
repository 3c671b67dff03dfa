"""The clients of one table on this gateway, and what is pushed to them."""

from collections.abc import Callable

from msgspec import Struct
from websockets import CloseCode

from rollbook.domain.core.seats import InviteIssued, LinkIssued
from rollbook.domain.errors import Rejection, Unauthorized
from rollbook.projections.patches import patch_of
from rollbook.projections.visibility import NO_EFFECTS, PUBLIC, REFEREE, Viewer
from rollbook.server.client import Client, encode, framed
from rollbook.server.ledger import Batch
from rollbook.server.tokens import Grant

REVOKED = "This link has been revoked; ask the referee for a new one"
CROWD = 16
_REVOKING = (LinkIssued, InviteIssued)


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
        self._tell(batch)
        if len(self.guests) > CROWD:
            # Now, so that the writing counts against the sender's share of the gateway's time.
            for client in self.guests:
                client.flush()

    def _tell(self, batch: Batch) -> None:
        """One frame serves everyone who sees the same thing."""
        in_the_know: set[str] = set()
        referee_knows_more = False
        for entry, effects in zip(batch.entries, batch.effects, strict=True):
            event = entry.event
            if type(event) in _REVOKING:
                self._cut_off_revoked(batch)
            if event.audience is not None:
                referee_knows_more = True
                in_the_know.update(event.audience)
            elif effects is not NO_EFFECTS:
                referee_knows_more |= effects.referee != effects.public
                in_the_know.update(s for s, own in effects.seats.items() if own != effects.public)
        if self.guests and not (referee_knows_more or in_the_know):
            frame = framed(_update(batch, PUBLIC))
            for client in self.guests:
                client.write(frame)
            return
        frames: dict[Viewer, bytes] = {}
        for client, guest in self.guests.items():
            if guest.grant.role == "referee":
                viewer = REFEREE
            else:
                viewer = guest.grant.viewer if guest.grant.seat in in_the_know else PUBLIC
            if viewer not in frames:
                frames[viewer] = framed(_update(batch, viewer))
            client.write(frames[viewer])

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
            frame = framed(encode({"type": "presence", "online": online}))
            for client in self.guests:
                if client is not newcomer:
                    client.write(frame)


def _update(batch: Batch, viewer: Viewer) -> bytes:
    pin, changes = batch.entries[-1].pin, []
    for effects in batch.effects:
        if effects is not NO_EFFECTS:
            changes += effects.on(viewer)
    return encode(
        {
            "type": "update",
            "seq": pin.seq,
            "head": pin.head.hex(),
            "events": [entry.row(viewer) for entry in batch.entries],
            "patch": patch_of(changes) if changes else (),
        }
    )
