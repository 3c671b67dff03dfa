"""Fuzzes frames at a gateway in this process, with real sockets and a real store."""

import asyncio
import json
import random
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from structlog.testing import capture_logs
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import serve

from rollbook.domain.games import PRESETS
from rollbook.server.gateway.listener import Gateway
from rollbook.server.settings import Settings
from rollbook.server.store.connection import Store
from rollbook.server.tables.manager import TableManager
from rollbook.server.transport.sockets import Socket
from support.bot import Bot
from support.processes import Redis
from support.wire import Wire

CHANGES_PER_TABLE = 15
QUERIES = {
    "events": {"after": 2, "limit": 5},
    "view": {"at": 9},
    "moves": {"move": "attack"},
    "odds": {"move": "roll", "args": {"dice": "2d6"}},
    "sheets": {"at": 20},
    "why": {"path": "/characters", "before": 30},
    "chronicle": {"text": "hero"},
    "chapters": {},
    "docket": {},
    "dice": {},
    "journal": {},
    "rule": {"id": "core.session"},
    "qr": {"text": "http://localhost/t/table#token"},
}
OTHERS = [
    {"type": "create", "name": "T", "preset": "stonehell", "options": {"physical_dice": "nobody"}},
    {"type": "join", "table": "t", "token": "t", "name": "M", "after": 1, "head": "0" * 64},
    {"type": "fork", "at": 7, "name": "What if"},
    {"type": "command", "move": "roll", "args": {"dice": "2d6"}, "faces": [1], "roll_rest": True},
    *({"type": "query", "what": what, "args": args} for what, args in QUERIES.items()),
]


class Bench:
    """A frame's `at_table` and `as` choose the game and the sender, and are taken out of it."""

    def __init__(self, redis):
        self.redis, self.ids = redis, count()
        self.originals, self.copies, self.seeds = {}, {}, []

    async def open(self):
        self.store = Store(self.redis.url)
        gateway = Gateway(TableManager(self.store, Settings(rate_limit=0, snapshot_every=20)))
        self.server = await serve(
            gateway.handle_connection, "127.0.0.1", 0, create_connection=Socket
        )
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        for preset in PRESETS:
            await self._record_game(preset)
        self.seeds += [{**frame, "id": "x"} for frame in OTHERS]

    async def close(self):
        self.server.close()
        await self.server.wait_closed()
        await self.store.close()

    async def _wire(self, table=None, token=None):
        wire = await Wire.open(self, lambda: f"bench{next(self.ids)}", ping_interval=None)
        if table:
            await wire.ask("join", table=table, token=token)
        return wire

    async def _record_game(self, preset):
        stranger, bot = await self._wire(), Bot(random.Random(0))
        created = await stranger.ask(
            "create", name="Fuzzed", preset=preset, key=preset.encode().hex()[:32].ljust(32, "0")
        )
        await stranger.close()
        wires = {
            role: await self._wire(created["table"], created["tokens"][role])
            for role in ("referee", "player")
        }
        for step in range(40):
            role = "player" if step % 3 == 0 else "referee"
            wire = wires[role]
            offers = await wire.query("moves")
            where = {"type": "command", "id": "x", "at_table": preset, "as": role}
            if step < 38:
                offer, args, override = bot.choose(offers, wire.view, wire.seat)
                frame = {"move": offer["move"], "args": args, "override": override}
                self.seeds.append({**where, **frame})
                await wire.ask("command", **frame)
                continue
            # One offer of each move, from those that still stand when the fuzzing begins.
            for move, offer in {each["move"]: each for each in offers["moves"]}.items():
                args = {**bot.from_schema(offer["schema"]), **offer["args"]}
                self.seeds.append({**where, "move": move, "args": args})
        self.originals[preset] = wires

    async def _copy(self, preset):
        """The recorded game afresh, with the same ids in it."""
        original = self.originals[preset]
        forked = await original["referee"].ask("fork")
        referee = await self._wire(forked["table"], forked["tokens"]["referee"])
        link = await referee.command("new_link", {"seat": original["player"].seat})
        wires = {"referee": referee, "player": await self._wire(forked["table"], link["token"])}
        wires["stranger"] = await self._wire()
        return forked["table"], wires, count()

    def _addressed(self, data):
        text = data.decode(errors="replace")
        try:
            frame = json.loads(text)
            preset, role = frame.pop("at_table", None), frame.pop("as", None)
            if frame.get("id") == "x":
                frame["id"] = f"fuzz{next(self.ids)}"
            return json.dumps(frame), str(preset), str(role)
        except (ValueError, RecursionError, AttributeError, TypeError):
            return text, None, None

    async def check(self, data):
        text, preset, role = self._addressed(data)
        preset = preset if preset in PRESETS else next(iter(PRESETS))
        if preset not in self.copies:
            self.copies[preset] = await self._copy(preset)
        table, wires, changes = self.copies[preset]
        wire, events = wires.get(role, wires["referee"]), f"rollbook:{{{table}}}:events"
        before = self.redis.client.xlen(events)
        try:
            await wire.socket.send(text)
            while (reply := await wire.next())["type"] in ("update", "presence"):
                pass
            assert reply.get("code") != "unavailable", reply
            after = self.redis.client.xlen(events)
            if reply["type"] == "ack" and reply["first"] > before:
                [declared] = [row for row in wire.rows if row["seq"] == before + 1]
                assert (reply["first"], reply["seq"]) == (before + 1, declared["event"]["last"])
                assert after == wire.seq >= reply["seq"]
                fresh = await self._wire(table, wire.welcome["seat_token"])
                await fresh.close()
                assert fresh.view in (None, wire.view)
                if next(changes) < CHANGES_PER_TABLE and fresh.view:
                    return
            elif reply["type"] not in ("deleted", "welcome"):
                assert after == before, reply
                if reply.get("code") not in ("too_large", "unauthorized"):
                    return
        except ConnectionClosed as closed:
            assert not closed.rcvd or closed.rcvd.code != CloseCode.INTERNAL_ERROR
            assert self.redis.client.xlen(events) == before
        for each in self.copies.pop(preset)[1].values():
            await each.close()


@contextmanager
def frames():
    with tempfile.TemporaryDirectory(prefix="rb-") as folder, asyncio.Runner() as runner:
        bench = Bench(Redis(Path(folder)))

        def check(data):
            with capture_logs() as logged:
                try:
                    runner.run(bench.check(data))
                finally:
                    assert not [line for line in logged if line["log_level"] == "error"]

        try:
            with capture_logs():
                runner.run(bench.open())
            yield [json.dumps(seed).encode() for seed in bench.seeds], check
            runner.run(bench.close())
        finally:
            bench.redis.kill()
