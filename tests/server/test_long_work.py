"""Work on a whole log, such as an early undo or a fork, does not keep the table waiting."""

import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from rollbook.domain.errors import Refused
from rollbook.server.frames import Command, Fork
from rollbook.server.limits.cpu import LongWork, Meter
from rollbook.server.requests import commands, deciding, table_admin
from rollbook.server.settings import Settings
from rollbook.server.store.connection import Store
from rollbook.server.store.table_store import TableStore
from rollbook.server.tables.history import History
from rollbook.server.tables.manager import TableManager
from rollbook.server.tables.subscribers import Subscriber
from rollbook.server.tables.tokens import Grant
from rollbook.server.transport import progress


class Listener:
    """Stands where a client's socket would."""

    address = "127.0.0.1"

    def __init__(self):
        self.frames = []
        self.socket = SimpleNamespace(put=lambda data: None)

    def send(self, frame):
        self.frames.append(json.loads(frame))


@pytest.fixture
async def gateway(game, store, monkeypatch):
    """A gateway in this process, which stops for `go` before it reads the start of the log."""
    monkeypatch.setattr(deciding, "FIRST_LOOK", 5)
    monkeypatch.setattr(deciding, "NEAR", 5)
    monkeypatch.setattr(progress, "EVERY_SECONDS", 0)
    await game.referee.play("create_character", name="Mira", playbook="knight")
    early = game.referee.seq
    for _ in range(4):
        await game.referee.play("roll", dice="1d20")

    connection = Store(store.url)
    manager = TableManager(connection, Settings())
    table = manager.table(TableStore(connection, game.table))
    await table.refresh()
    referee, player = Listener(), Listener()
    table.subscribers.add(referee, Subscriber("", Grant("referee", game.referee.seat)))
    table.subscribers.add(player, Subscriber("", Grant("player", game.mira.seat)))
    reading, go = asyncio.Event(), asyncio.Event()

    def between(after, until):
        async def pages():
            if after == 0:
                reading.set()
                await go.wait()
            async for page in History.between(table.history, after, until):
                yield page

        return pages()

    def play(client, move, id=None, **args):
        command = Command(id=id or game.new_id(), move=move, args=args)
        return asyncio.create_task(asyncio.wait_for(commands.play(table, client, command), 20))

    monkeypatch.setattr(table.history, "between", between)
    yield SimpleNamespace(
        manager=manager,
        table=table,
        referee=referee,
        player=player,
        early=early,
        reading=reading,
        go=go,
        play=play,
    )
    await connection.close()


async def test_play_goes_on_while_an_early_undo_is_refused(gateway):
    await gateway.play(gateway.referee, "harm", target="Mira", amount=1)
    undo = gateway.play(gateway.referee, "undo", seq=gateway.early)
    await gateway.reading.wait()
    ack = await gateway.play(gateway.player, "roll", dice="1d6")
    gateway.go.set()
    with pytest.raises(Refused, match="Later play depends"):
        await undo
    assert gateway.table.ledger.pin.seq == ack["seq"]


async def test_an_early_undo_is_refused_for_a_move_made_while_the_log_was_read(gateway):
    undo = gateway.play(gateway.referee, "undo", seq=gateway.early)
    await gateway.reading.wait()
    ack = await gateway.play(gateway.referee, "harm", target="Mira", amount=1)
    gateway.go.set()
    with pytest.raises(Refused) as refusal:
        await undo
    assert refusal.value.details["dependants"] == [ack["first"]]


async def test_an_early_undo_sent_twice_follows_the_play_meanwhile_and_is_made_once(gateway):
    undos = [gateway.play(gateway.referee, "undo", id="same", seq=gateway.early) for _ in range(2)]
    await gateway.reading.wait()
    roll = await gateway.play(gateway.player, "roll", dice="1d6")
    gateway.go.set()
    first, second = await asyncio.gather(*undos)
    assert first == second and first["first"] == roll["seq"] + 1
    assert gateway.table.ledger.pin.seq == first["seq"]
    assert not gateway.table.ledger.state.characters


async def test_a_fork_says_how_far_it_has_got(gateway):
    gateway.go.set()
    await table_admin.fork(gateway.manager, gateway.table, gateway.referee, Fork(id="fork"))
    frames = gateway.referee.frames
    assert [frame["doing"].split()[0] for frame in frames] == ["Reading", "Storing", "Indexing"]
    assert all(frame["done"] == frame["total"] and frame["id"] is None for frame in frames)


async def test_long_work_is_no_debt_of_its_sender_and_holds_back_only_more_of_its_own():
    long_work, meter = LongWork(Settings(cpu_share=0.0001)), Meter()

    async def work(spender, seconds):
        async with long_work.turn(spender):
            end = time.thread_time() + seconds
            while time.thread_time() < end:
                pass
            await asyncio.sleep(0)

    await meter.run(work("player", 0.05))
    assert meter.seconds < 0.01
    await asyncio.wait_for(work("referee", 0), 20)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(work("player", 0), 0.1)
