"""Creating a table, and joining one."""

import hmac
import re
from typing import Any, get_args

import msgspec
import structlog

from rollbook.domain.core.table.seats import take_seat
from rollbook.domain.errors import Invalid, NotFound, Refused, Unauthorized
from rollbook.domain.games import create_table
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.log.chain import genesis
from rollbook.domain.state import Role
from rollbook.projections.visibility import Folds
from rollbook.server.frames import PROTOCOL, Create, Join
from rollbook.server.requests.seat_recovery import come_back
from rollbook.server.store.table_store import TableKeys
from rollbook.server.tables.history import History
from rollbook.server.tables.ledger import Ledger
from rollbook.server.tables.loaded import Hall
from rollbook.server.tables.snapshots import Snapshot
from rollbook.server.tables.subscribers import REMOVED, REVOKED, Guest
from rollbook.server.tables.table import Table, attempts, new_session
from rollbook.server.tables.tokens import Grant, Mint, device_hash, token_hash
from rollbook.server.transport.client import Client
from rollbook.server.transport.sockets import encode

log = structlog.get_logger()


async def create(hall: Hall, client: Client, request: Create) -> dict[str, Any]:
    allow_new_table(hall, client, request.host_key)
    mint = Mint(request.key, "table")
    keys = TableKeys(hall.store, mint.id())
    created = create_table(keys.id, request.name, request.preset, request.options)
    tokens: dict[Role, str] = {role: mint.token(role) for role in get_args(Role)}
    opened, secrets = new_session()

    history = History(keys, hall.settings.snapshot_every)
    ledger = Ledger(keys, history, Snapshot(genesis(keys.id), Folds()), lambda batch: None)
    grants = {token_hash(token): Grant(role) for role, token in tokens.items()}
    # A conflict can only be this same request, sent before, and then the tokens are the same too.
    outcome = await ledger.append(ledger.prepare([created, opened], grants), secrets=secrets)
    if outcome.kind == "appended":
        log.info("table created", table=keys.id, preset=request.preset)
    reply = {"type": "created", "id": request.id, "table": keys.id, "tokens": tokens}
    return {**reply, "public_url": hall.settings.public_url}


def allow_new_table(hall: Hall, client: Client, host_key: str | None) -> None:
    """Check the host key, and count the table against the client's address."""
    if wanted := hall.settings.host_key:
        # Before the comparison, because a key that someone chose may be one that can be guessed.
        hall.addresses.wrong_keys.check(client.address)
        if not hmac.compare_digest(wanted.encode(), (host_key or "").encode()):
            hall.addresses.wrong_keys.charge(client.address, bool(host_key))
            fault = (
                "That host key is wrong" if host_key else "Creating a table here needs a host key"
            )
            raise Unauthorized(f"{fault}; whoever runs the server has it", arguments=["host_key"])
    hall.addresses.creations.spend(client.address)


async def join(hall: Hall, client: Client, request: Join) -> Table:
    """Seat the client and send its welcome, with no update able to slip in between."""
    if request.seat and (request.watch or not request.key):
        raise Invalid("To ask for a seat, give a key to ask again with, and do not watch")
    keys = TableKeys(hall.store, request.table)
    try:
        guest = await _admit(keys, request)
    except (NotFound, Unauthorized):
        # Good links still work from this address, which a whole convention may be sharing.
        hall.addresses.wrong_links.spend(client.address)
        raise
    table = hall.table(keys)
    async with table.held():
        await table.refresh()
        resumed = await _resumed(table, request)
        seat_token = request.token if guest.grant.seat else None
        if not (seat_token or request.watch or guest.grant.role == "spectator"):
            back = await come_back(table, guest.grant, request)
            guest, seat_token = back or await _sit_down(table, guest.grant, request)
        if guest.grant.seat in table.ledger.state.table.former_seats:
            raise Unauthorized(REMOVED)
        if not guest.grant.holds(table.ledger.state):
            raise Unauthorized(REVOKED)
        most = hall.settings.max_spectators
        onlooker = guest.grant.seat is None and guest.grant.role != "referee"
        if onlooker and table.room.watching >= most:
            raise Refused(TABLE, f"This table has reached its limit of {most:,} spectators")
        if guest.grant.seat and resumed is False:
            await table.hear_of_loss()

        table.room.enter(client, guest)
        ledger, grant = table.ledger, guest.grant
        welcome = {
            "type": "welcome",
            "id": request.id,
            "protocol": PROTOCOL,
            "seat": grant.seat,
            "role": grant.role,
            "seat_token": seat_token,
            "origin": ledger.state.table.origin,
            "seq": ledger.pin.seq,
            "head": ledger.pin.head.hex(),
            "view": ledger.folds.of(grant.viewer),
            "online": table.room.online,
            "public_url": hall.settings.public_url,
        }
        client.send(encode(welcome if resumed is None else {**welcome, "resumed": resumed}))
    log.info("joined", table=keys.id, role=grant.role, seat=grant.seat)
    return table


async def _admit(keys: TableKeys, request: Join) -> Guest:
    """Look the token up before the table is loaded, so that a stranger costs almost nothing."""
    if re.fullmatch(r"[\w-]{1,64}", keys.id, re.ASCII):
        device = device_hash(request.token, request.key)
        if stored := await keys.grant(device, token_hash(request.token)):
            return Guest(device, msgspec.json.decode(stored, type=Grant))
        if await keys.exists():
            raise Unauthorized("That token is not one of this table's; check the whole link")
    raise NotFound("There is no such table on this server")


async def _resumed(table: Table, request: Join) -> bool | None:
    if request.after is None:
        return None
    pin = await table.history.pin(request.after) if request.after <= table.ledger.pin.seq else None
    return pin is not None and request.head in (None, pin.head.hex())


async def _sit_down(table: Table, invite: Grant, request: Join) -> tuple[Guest, str]:
    mint = Mint(request.key, "seat", table.keys.id, request.token)
    seat, token = mint.id(), mint.token()
    guest = Guest(device_hash(token, request.key), Grant(invite.role, seat))
    ledger, most = table.ledger, table.settings.max_seats
    for _ in attempts():
        if seat in ledger.state.seats_ever:
            break
        if not invite.holds(ledger.state):
            raise Unauthorized(REVOKED)
        if len(ledger.state.seats) >= most and invite.role != "referee":
            full = f"This table has reached its limit of {most:,} seats"
            raise Refused(TABLE, f"{full}; the referee can remove one")
        taken = take_seat(ledger.state, seat, request.name, invite.role)
        outcome = await ledger.append(ledger.prepare([taken], {token_hash(token): guest.grant}))
        if outcome.kind != "appended":
            await table.refresh()
    return guest, token
