"""Coming back to a seat by an invite, for someone who has no link to it.

An invite alone never opens a player's seat: it takes the referee's word, or the link that the seat
had at the table from which this one was forked. A referee's invite opens any referee's seat,
because its holder could sit down, read every secret and make that link anyway.
"""

import secrets
from collections.abc import Mapping

import msgspec

from rollbook.domain.core.lookup import find
from rollbook.domain.core.table.seat_requests import SeatResumed, request_seat
from rollbook.domain.errors import Forbidden, Unauthorized
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.state import Seat, State
from rollbook.server.frames import Join
from rollbook.server.tables.subscribers import REVOKED, Subscriber
from rollbook.server.tables.table import LiveTable, attempts
from rollbook.server.tables.tokens import Grant, TokenFactory, device_hash, token_hash

_FORMER = "former:"
_HEIR = "heir:"
"""Prefixes among a table's token hashes. No token hashes to one, so they open nothing alone."""


class Waiting(Exception):
    """Raised while the referee has yet to answer a request for a seat."""

    def __init__(self, number: str) -> None:
        self.number = number


def former_links(stored: Mapping[bytes, bytes], original: State, copy: State) -> dict[str, Grant]:
    """Make a fork's proofs of whose seat was whose, from the links that work at the original."""
    proofs = {}
    for field, data in stored.items():
        hashed, grant = field.decode(), msgspec.json.decode(data, type=Grant)
        if grant.seat in copy.seats and grant.holds(original) and not hashed.startswith(_HEIR):
            proofs[_FORMER + hashed.removeprefix(_FORMER)] = Grant.now(copy, grant.role, grant.seat)
    return proofs


def referee_seat_grant(invite: str, state: State, seat: str | None = None) -> dict[str, Grant]:
    """Make the grant that leads a referee's invite, once, to this seat or the first referee's."""
    referees = [each.id for each in state.seats.values() if each.referee]
    if not referees:
        return {}
    kept = seat if seat in referees else referees[0]
    return {_HEIR + token_hash(invite): Grant.now(state, "referee", kept)}


async def come_back(
    table: LiveTable, invite: Grant, request: Join
) -> tuple[Subscriber, str] | None:
    """The seat that a join returns to, and its token. None if the join is for a new seat."""
    if request.seat is None and invite.role != "referee":
        return None
    factory = TokenFactory(request.key, "return", table.id, request.token, request.seat or "")
    token, ledger = factory.token(), table.ledger
    hashed, tries = token_hash(token), attempts()
    while True:
        next(tries)
        if grant := await _stored(table, hashed):
            # The log is read second, so that it is never older than the grant.
            await table.refresh()
            if grant.holds(ledger.state):
                return Subscriber(device_hash(token, request.key), grant), token
            if waiting := ledger.state.table.seat_requests.get(hashed):
                raise Waiting(waiting.number)
            if await _stored(table, hashed) != grant:
                continue
        if not invite.holds(ledger.state):
            raise Unauthorized(REVOKED)
        if grant:
            raise Forbidden("The referee has not let you into that seat")
        if not (step := await _first_ask(table, invite, request, hashed)):
            return None
        event, grants = step
        if (await ledger.append(ledger.prepare([event], grants))).kind != "appended":
            await table.refresh()


async def _first_ask(
    table: LiveTable, invite: Grant, request: Join, hashed: str
) -> tuple[Event, dict[str, Grant]] | None:
    """What to log and to store for a join that has not been seen before."""
    state, spent = table.ledger.state, {}
    if request.seat is None:
        field = _HEIR + token_hash(request.token)
        kept = await _stored(table, field)
        if not (kept and kept.seat and kept.holds(state)):
            return None
        seat = state.seats[kept.seat]
        if request.name is not None and not seat.called(request.name):
            return None
        spent = {field: _void(seat)}
    else:
        seat = find(state.seats, "seat", request.seat)
    if seat.role != invite.role:
        raise Forbidden(f"{seat.name}'s seat is a {seat.role}'s, and this invite is not")
    grant = Grant.now(state, seat.role, seat.id)
    proof = request.former_token and await _stored(
        table, _FORMER + token_hash(request.former_token)
    )
    if seat.referee or proof == grant:
        return SeatResumed(seat.ref, rule=TABLE), {hashed: grant, **spent}
    # The request goes by its token's hash, under which `let_in` stores the real grant.
    # Its number is drawn here and is no other's, so that nobody can pass for someone who waits.
    taken = {each.number for each in state.table.seat_requests.values()}
    number = secrets.choice([each for each in map(str, range(1000, 10_000)) if each not in taken])
    return request_seat(state, seat, hashed, number), {hashed: _void(seat)}


def _void(seat: Seat) -> Grant:
    """A grant that never holds."""
    return Grant(seat.role, seat.id, revocations=-1)


async def _stored(table: LiveTable, field: str) -> Grant | None:
    stored = await table.store.grant(field)
    return msgspec.json.decode(stored, type=Grant) if stored else None
