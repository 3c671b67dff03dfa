"""Takes whole tables out of the store and puts them back, while gateways go on serving."""

from contextlib import suppress
from secrets import token_hex

from msgspec import Struct
from redis.exceptions import RedisError

from rollbook.domain.log.chain import Pin
from rollbook.projections.progress import Progress, unwatched
from rollbook.server.store.connection import Script, Store
from rollbook.server.store.pages import StoredRow
from rollbook.server.store.stored_pictures import StoredPictures, stage
from rollbook.server.store.table_store import CACHES, PICTURES, PRIMARY, RESTORED, TableStore

PAGE = 500
TRIES = 3
ARRIVING_SECONDS = 3600
"""How long the store keeps the rows of a restore that was cut short."""

_ARRIVE = Script("arrive")
_CAPTURE = Script("capture")
_RESTORE = Script("restore")


class WholeTable(Struct):
    """Everything of a table that is not a cache, exactly as stored."""

    id: str
    rows: list[StoredRow]
    secrets: dict[str, bytes]
    tokens: dict[str, bytes]
    pictures: dict[str, bytes] = {}


async def table_ids(store: Store) -> list[str]:
    found = set()
    # Twice, because a cluster can move a table to a server that has been scanned already.
    for _ in range(2):
        for key in await store.scan("rollbook:{*}:events"):
            found.add(key.removeprefix("rollbook:{").removesuffix("}:events"))
    return sorted(found)


async def take(store: Store, id: str, progress: Progress = unwatched) -> WholeTable | None:
    """Read a whole table from the store. None if there is no such table."""
    table_store = TableStore(store, id)
    for _ in range(TRIES):
        if not (captured := await store.run(_CAPTURE, [*map(table_store.key, PRIMARY)])):
            return None
        last_id, head, secrets, tokens = captured
        last = int(last_id.partition(b"-")[0])
        rows: list[StoredRow] = []
        while (after := rows[-1].pin.seq if rows else 0) < last:
            read = await table_store.read(after + 1, PAGE)
            if not (page := [row for row in read.rows() if row.pin.seq <= last]):
                break
            rows += page
            progress("Reading the log", len(rows), last)
        # If not, a failover or a restore has changed the log under us, or its last row is damaged.
        if rows and rows[-1].pin == Pin(last, head):
            break
    if not rows:
        return None
    # After the rows, because a picture is stored before the row that names it.
    pictures = await StoredPictures(table_store).kept()
    return WholeTable(id, rows, _fields(secrets), _fields(tokens), pictures)


async def put(
    store: Store, table: WholeTable, *, replace: bool, progress: Progress = unwatched
) -> bool:
    """Store a table, whole or not at all. False if the store has one with this id already."""
    table_store = TableStore(store, table.id)
    if not replace and await table_store.exists():
        return False
    # A key of its own, so that two copies which arrive at once cannot be spliced together.
    arriving = table_store.key(f"arriving:{token_hex(8)}")
    try:
        await _write_rows(store, arriving, table.rows, progress)
        await stage(store, arriving, f"{arriving}:{PICTURES}", table.pictures, ARRIVING_SECONDS)
        return await _move_in(table_store, table, arriving, replace)
    except RedisError:
        # If it is this that filled the store, every other table would wait for it to expire.
        with suppress(RedisError):
            await store.redis.execute_command("UNLINK", arriving, f"{arriving}:{PICTURES}")
        raise


async def _write_rows(store: Store, key: str, rows: list[StoredRow], progress: Progress) -> None:
    for start in range(0, len(rows), PAGE):
        page = rows[start : start + PAGE]
        fields = (each for row in page for each in (row.pin.seq, row.data, row.salt, row.pin.head))
        await store.run(_ARRIVE, (key,), (ARRIVING_SECONDS, *fields))
        progress("Storing the log", start + len(page), len(rows))


async def _move_in(
    table_store: TableStore, table: WholeTable, arriving: str, replace: bool
) -> bool:
    secrets = {**table.secrets, "": RESTORED}
    pairs = [each for pair in (*secrets.items(), *table.tokens.items()) for each in pair]
    args = (len(table.rows), len(table.pictures), "replace" if replace else "", len(secrets))
    own = map(table_store.key, (*PRIMARY, PICTURES, *CACHES))
    keys = [arriving, f"{arriving}:{PICTURES}", *own]
    if done := await table_store.store.run(_RESTORE, keys, (*args, *pairs)):
        await table_store.confirm(table.rows[-1].pin)
    return bool(done)


def _fields(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True) if name}
