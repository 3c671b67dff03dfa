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
from rig import Case, cpu, run

from rollbook.projections.visibility import Folds
from rollbook.server.hosting.serving import collect_less
from rollbook.server.store.connection import Store
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables.history import History
from support.processes import rollbook

LONG, SHORT = 100_000, 1_000
TURNS, COLD_LOADS, REPLAYS = 30, 8, 7


def imported(rig, store, events):
    (file := rig.folder() / "log.jsonl").write_bytes(campaign(events))
    done = rollbook("import", file, "--redis", store.url, "--json")
    assert done.returncode == 0, done.stderr
    links = json.loads(done.stdout)["links"]
    id = links["referee"].rpartition("/")[2].partition("#")[0]
    return Table(id, {role: link.partition("#")[2] for role, link in links.items()})


async def visit(table, gateway):
    (await table.join(gateway, "spectator")).transport.close()


async def live(rig, store, long):
    """Each turn has a table of its own for the new one, which so stays new."""
    servers = (gateway := rig.server(store)), store
    await long.filled(gateway)
    for what, step in (("a join", partial(visit, gateway=gateway)), ("a roll", Table.roll)):
        at_new = Case(f"{what} at a new table", [], servers)
        at_long = Case(f"{what} at {LONG:,} events", [partial(step, long)], servers)
        for round in range(TURNS):
            new = await Table.new(gateway)
            for seat, name in zip(new.seats[1:], ("Mira", "Tam"), strict=False):
                await new.play(seat, "create_character", {"name": name, "playbook": "knight"})
            at_new.steps = [partial(step, new)]
            for case in (at_new, at_long)[:: 1 if round % 2 else -1]:
                case.costs.append(await case.turn(0.05))
            new.close()
        at_new.report()
        at_long.report(at_new)
    long.close()


async def cold(rig, store, tables):
    """A load replays the rows since a snapshot, so both logs get rolls to halfway to the next."""
    gateway, warm_up = rig.server(store), imported(rig, store, SHORT)
    cases = {}
    for size in (SHORT, LONG):
        table = tables[size]
        seat = await table.join(gateway, "referee")
        while seat.seq < size + 250:
            await seat.must("command", move="roll", args={"dice": "1d20+3"})
        seat.transport.close()
        cases[size] = Case(f"a cold load of {seat.seq:,} events", [], ())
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
    history = History(TableStore(connection, table.id), snapshot_every=500)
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
            folds.replay([entry.event for entry in page])
        assert page[-1].pin.seq == LONG

    async def theirs():
        assert library.repository.get(id).count == LONG

    collect_less()  # As a gateway does, and for the library as well.
    base = Case("eventsourcing, counting", [], ())
    cases = {
        theirs: base,
        counting: Case("Rollbook, checking the chain and counting", [], ()),
        folding: Case("Rollbook, checking the chain and folding every view", [], ()),
    }
    for round in range(REPLAYS):
        for work, case in list(cases.items())[:: -1 if round % 2 else 1]:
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
    tables = {size: imported(rig, store, size) for size in (SHORT, LONG)}
    await cold(rig, store, tables)
    await replay(rig, store, tables[LONG])
    await live(rig, store, tables[LONG])


if __name__ == "__main__":
    run(main)
