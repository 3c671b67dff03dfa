"""A table of 100,000 events beside short ones: a command, a join, a cold load and a full replay."""

import asyncio
import gc
import json
import time
from functools import partial
from statistics import median

from bench_replay import campaign
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from load import Table
from rig import Case, cpu, in_turns, run

from rollbook.projections.visibility import Folds
from rollbook.server.history import History
from rollbook.server.store.connection import Store
from rollbook.server.store.keys import TableKeys
from support.processes import rollbook

LONG, SHORT, NEW = 100_000, 1_000, 0
COLD_LOADS, REPLAYS = 8, 5


def imported(rig, store, events):
    (file := rig.folder() / "log.jsonl").write_bytes(campaign(events))
    done = rollbook("import", file, "--redis", store.url, "--json")
    assert done.returncode == 0, done.stderr
    links = json.loads(done.stdout)["links"]
    id = links["referee"].rpartition("/")[2].partition("#")[0]
    return Table(id, {role: link.partition("#")[2] for role, link in links.items()})


async def visit(table, gateway):
    (await table.join(gateway, "spectator")).transport.close()


async def live(rig, store, tables):
    servers = (gateway := rig.server(store)), store
    pair = [await tables[size].filled(gateway) for size in (NEW, LONG)]
    names = ("at a new table", f"at {LONG:,} events")
    for what, step in (("a roll", Table.roll), ("a join", partial(visit, gateway=gateway))):
        new, long = (
            Case(f"{what} {name}", [partial(step, table)], servers)
            for name, table in zip(names, pair, strict=True)
        )
        await in_turns([new, long], seconds=0.1)
        new.report()
        long.report(new)
    for table in pair:
        table.close()


async def cold(rig, store, tables):
    """A load replays the rows since a snapshot, so both logs are brought to the same distance."""
    gateway, warm_up = rig.server(store), imported(rig, store, SHORT)
    for size in (SHORT, LONG):
        table = tables[size]
        seat = await table.join(gateway, "referee")
        while seat.seq < size + 500 or seat.seq % 500 not in range(250, 253):
            await seat.must("command", move="roll", args={"dice": "1d20+3"})
        seat.transport.close()
    cases = {size: Case(f"a cold load of {size:,} events", [], ()) for size in (SHORT, LONG)}
    for round in range(COLD_LOADS):
        gateway.stop()
        gateway.start()
        await visit(warm_up, gateway)  # So that neither pays for the gateway's first load.
        for size in sorted(cases, reverse=round % 2):
            await asyncio.sleep(0.05)  # For the last visitor's leaving to be dealt with.
            before = cpu(gateway, store)
            await visit(tables[size], gateway)
            cases[size].costs.append(cpu(gateway, store) - before)
    cases[SHORT].report()
    cases[LONG].report(cases[SHORT])


class Tally(Aggregate):
    """The library gets the same events, as plain data. It only counts them."""

    def __init__(self):
        self.count = 0

    @event("Heard")
    def hear(self, fields):
        self.count += 1


async def replay(rig, store, table):
    """From the first row, with no snapshot. The store's time is counted too."""
    connection = Store(store.url)
    history = History(TableKeys(connection, table.id), snapshot_every=500)
    start = await history.pin(0)
    file = str(rig.folder() / "events.db")
    library = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    tally = Tally()
    async for page in history.pages(start, LONG):
        for entry in page:
            tally.hear(json.loads(entry.data))
    library.save(tally)
    id, tally = tally.id, None

    async def counting():
        assert sum([len(page) async for page in history.pages(start, LONG)]) == LONG

    async def folding():
        folds = Folds()
        async for page in history.pages(start, LONG):
            for entry in page:
                folds.apply(entry.event)
        assert entry.pin.seq == LONG

    async def theirs():
        assert library.repository.get(id).count == LONG

    base = Case("eventsourcing, counting", [], ())
    cases = {
        theirs: base,
        counting: Case("Rollbook, checking the chain and counting", [], ()),
        folding: Case("Rollbook, checking the chain and folding every view", [], ()),
    }
    for _ in range(REPLAYS):
        for work, case in cases.items():
            gc.collect()
            before = time.process_time() + cpu(store)
            await work()
            case.costs.append(time.process_time() + cpu(store) - before)
    await connection.close()
    for case in cases.values():
        faster = "" if case is base else f"; the library takes {base.against(case, 'as long')}"
        print(f"{case.name}: {LONG / median(case.costs):,.0f} events a CPU second{faster}")


async def main(rig):
    store = rig.store()
    tables = {size: imported(rig, store, size) for size in (NEW, SHORT, LONG)}
    await cold(rig, store, tables)
    await replay(rig, store, tables[LONG])
    await live(rig, store, tables)


if __name__ == "__main__":
    run(main)
