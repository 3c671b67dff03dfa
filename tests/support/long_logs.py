"""Makes a live table's log long, far sooner than play could."""

from msgspec.structs import replace

from rollbook.server.store.connection import Store
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables.history import History
from rollbook.server.tables.ledger import Ledger

AT_ONCE = 2_000


async def chatter(game, store, rows):
    """Tam says `Line 1`, `Line 2` and so on, in two rows each. Returns the log's last row."""
    await game.tam.play("say", text="Line 0")
    connection = Store(store.url)
    history = History(table_store := TableStore(connection, game.table), 500)
    ledger = Ledger(table_store, history, await history.folds_at(None), lambda batch: None)
    [[declared, said]] = await history.spans([(game.tam.seq - 1, game.tam.seq)])
    events = []
    for number in range(1, rows // 2 + 1):
        text, last = f"Line {number}", ledger.pin.seq + 2 * number
        events.append(replace(declared.event, id=game.new_id(), args={"text": text}, last=last))
        events.append(replace(said.event, text=text))
    # Its clients are sent away, or each would be pushed every line.
    await game.close()
    for start in range(0, len(events), AT_ONCE):
        outcome = await ledger.append(ledger.prepare(events[start : start + AT_ONCE]))
        assert outcome.kind == "appended"
    await ledger.indexer.reach(ledger.pin.seq)
    await connection.close()
    return ledger.pin.seq
