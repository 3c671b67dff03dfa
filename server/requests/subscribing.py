"""Subscribes a client to projections, whose changes then come with each update."""

from rollbook.projections.moves import Selection, check_names
from rollbook.server.frames import Subscribe
from rollbook.server.requests.commands import subscriber_at
from rollbook.server.tables.subscriptions import Subscription
from rollbook.server.tables.table import LiveTable
from rollbook.server.transport.client import Client
from rollbook.server.transport.sockets import encode


async def subscribe(table: LiveTable, client: Client, request: Subscribe) -> None:
    """Sends its own reply, under the lock, so that no update can come between."""
    async with table.held():
        await table.refresh()
        viewer, ledger = subscriber_at(table, client).grant.viewer, table.ledger
        offers, seq = request.moves, ledger.pin.seq
        moves = None
        if offers:
            moves = Selection(offers.main, frozenset(offers.also), frozenset(offers.no_odds))
            check_names(ledger.state, moves)
        limits = table.settings.dice_limits
        wanted = Subscription(viewer, request.sheets, request.awaited, moves, limits)
        patch = await table.subscribers.subscriptions.add(client, wanted, ledger.folds)
        client.send(
            encode({"type": "subscribed", "id": request.id, "seq": seq, "projections": patch})
        )
