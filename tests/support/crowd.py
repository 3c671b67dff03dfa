"""Tables of bots that play through any of several gateways, and remember what they were told.

They use none of the product's client code, so a fault in it cannot hide one in the server.
"""

import asyncio
import json
import random
from contextlib import asynccontextmanager, suppress

import jsonpatch
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import connect

from support.asking import choose
from support.bot import Bot
from support.games import WHOLE_GAMES
from support.wire import Wire, eventually

LOST = (OSError, ConnectionClosed, InvalidHandshake, EOFError)
OFFERS = {"main": True, "also": ["say"]}
SUBSCRIBED = {"sheets": {}, "awaited": {}, "moves": OFFERS}
"""The queries that every bot subscribes to, with their arguments."""
PLUGIN_MOVES = ("spend_luck", "pray", "mark")
PASSING = ("unavailable", "rate_limited")


class TurnedAway(Exception):
    pass


class Guest:
    def __init__(self, gateways, table, token, rng):
        self.gateways, self.table, self.token, self.rng = gateways, table, token, rng
        self.key = self.new_id()
        self.socket = self.seat = self.view = self.seq = None
        self.acknowledged, self.refused = {}, set()
        """Acks' first and last rows by command id, and the ids that got a final error."""
        self.heads, self.views = {}, {}
        """By row: every head that was pushed, and the view whenever a connection ended."""
        self.projections, self.compared, self.plugin_moves = None, 0, 0
        """What was pushed, how often it was held to a query, and how many plug-in moves it made."""
        self.complaints = []
        self.lose_next_ack = False
        self._waiting = None

    def new_id(self):
        return self.rng.randbytes(16).hex()

    async def stay(self):
        """Keep a connection to some gateway, until cancelled or turned away."""
        try:
            while True:
                with suppress(*LOST):
                    await self._visit(self.rng.choice(self.gateways))
                await asyncio.sleep(0.1)
        except TurnedAway as why:
            self.complaints.append(f"turned away: {why}")
            if self._waiting:
                self._waiting[1].set_result(None)

    async def _visit(self, gateway):
        url = gateway.url.replace("http", "ws") + "/ws"
        socket = await connect(url, proxy=None, max_size=None, ping_interval=None)
        try:
            pin = {"after": self.seq, "head": self.heads[self.seq]} if self.seq else {}
            join = {"table": self.table, "token": self.token, "key": self.key, **pin}
            await socket.send(json.dumps({"type": "join", "id": "join", **join}))
            welcome = json.loads(await socket.recv())
            if welcome["type"] == "error":
                if welcome["code"] in PASSING:
                    return
                raise TurnedAway(welcome["message"])
            if welcome.get("resumed") is False:
                self.complaints.append(f"history changed: the log lacks row {self.seq} as seen")
            self.seat, self.view = welcome["seat"], welcome["view"]
            self.token = welcome["seat_token"] or self.token
            self.seq, self.socket = welcome["seq"], socket
            self.heads[self.seq] = welcome["head"]
            self.projections = None
            wanted = {"sheets": True, "awaited": True, "moves": OFFERS}
            await socket.send(json.dumps({"type": "subscribe", "id": "subscribe", **wanted}))
            if self._waiting:
                await socket.send(json.dumps(self._waiting[0]))
            while self._hear(json.loads(await socket.recv())):
                pass
        finally:
            if self.socket:
                self.views[self.seq] = json.dumps(self.view)
            self.socket = None
            socket.transport.abort()

    def _hear(self, frame):
        """False to cut the connection here."""
        if "projections" in frame:
            pushed = self.projections or {}
            self.projections = jsonpatch.apply_patch(pushed, frame["projections"], in_place=True)
        if frame.get("id") == "subscribe":
            return frame["type"] == "subscribed"
        if frame["type"] == "update":
            seqs = [row["seq"] for row in frame["events"]]
            if seqs != list(range(self.seq + 1, frame["seq"] + 1)):
                self.complaints.append(f"gap or repeat: rows {seqs} came after {self.seq}")
            jsonpatch.apply_patch(self.view, frame["patch"], in_place=True)
            self.seq = frame["seq"]
            self.heads[self.seq] = frame["head"]
        elif self._waiting and frame.get("id") == self._waiting[0]["id"]:
            if frame["type"] == "ack" and self.lose_next_ack:
                self.lose_next_ack = False
                return False
            (request, reply), self._waiting = self._waiting, None
            if frame["type"] == "result" and SUBSCRIBED.get(request["what"]) == request["args"]:
                self.compare(request["what"], dict(frame["data"]))
            reply.set_result(frame)
        return True

    def compare(self, what, fresh):
        if fresh.pop("seq") == self.seq and self.projections:
            self.compared += 1
            if fresh != self.projections[what]:
                self.complaints.append(f"stale: {what} at {self.table}, row {self.seq}")

    async def check(self, what):
        await self.ask(type="query", what=what, args=SUBSCRIBED[what])

    @property
    def turned_away(self):
        return any(each.startswith("turned away") for each in self.complaints)

    async def ask(self, **frame):
        """Resend until there is a final answer. None if the table has turned us away."""
        frame["id"] = self.new_id()
        while not self.turned_away:
            answer = asyncio.get_running_loop().create_future()
            self._waiting = frame, answer
            if self.socket:
                with suppress(*LOST):
                    await self.socket.send(json.dumps(frame))
            if (reply := await answer) and reply.get("code") not in PASSING:
                return reply
            await asyncio.sleep(0.1)
        return None

    async def move(self, bot):
        async def offers(name):
            if reply := await self.ask(type="query", what="moves", args={"move": name}):
                assert reply["type"] == "result", (name, self.view["table"], reply)
                return reply["data"]
            raise TurnedAway

        await self.check(self.rng.choice([*SUBSCRIBED]))
        pushed = self.projections["moves"]["moves"] if self.projections else []
        of_plugins = [each for each in pushed if each["move"] in PLUGIN_MOVES]
        if of_plugins and self.rng.random() < 0.2:
            offer, before = self.rng.choice(of_plugins), len(self.acknowledged)
            await self.command(
                move=offer["move"], args=bot.from_schema(offer["schema"]) | offer["args"]
            )
            self.plugin_moves += len(self.acknowledged) - before
            return
        with suppress(TurnedAway):
            offer, args, override = await choose(bot, offers, self.view, self.seat)
            await self.command(move=offer["move"], args=args, override=override)

    async def command(self, **fields):
        reply = await self.ask(type="command", **fields)
        if reply and reply["type"] == "ack":
            self.acknowledged[reply["id"]] = reply["first"], reply["seq"]
        elif reply:  # Someone else's move has come between the offer and this.
            self.refused.add(reply["id"])


class Crowd:
    """A referee, two players and a spectator at each table. The seats all play at once."""

    def __init__(self, gateways, seed, plugins=()):
        self.options = dict.fromkeys(plugins, "on")
        self.gateways, self.rng = gateways, random.Random(seed)
        self.tables = {}
        self._playing = True

    @property
    def guests(self):
        return [guest for guests in self.tables.values() for guest in guests]

    def acks(self, table=None):
        return sum(len(g.acknowledged) for g in (self.tables[table] if table else self.guests))

    async def plays_on(self, commands, table=None):
        goal = self.acks(table) + commands
        await eventually(
            lambda: self.acks(table) >= goal or all(g.turned_away for g in self.guests),
            "play to go on",
        )

    async def every_table_plays_on(self):
        await asyncio.gather(*(self.plays_on(1, table) for table in self.tables))

    @asynccontextmanager
    async def playing(self, tables):
        for number in range(tables):
            await self._open_table([*WHOLE_GAMES][number % len(WHOLE_GAMES)])
        async with asyncio.TaskGroup() as group:
            stays = [group.create_task(guest.stay()) for guest in self.guests]
            await eventually(lambda: all(guest.view for guest in self.guests), "everyone to join")
            games = [
                group.create_task(self._play(guest, Bot(random.Random(self.rng.random()))))
                for guests in self.tables.values()
                for guest in guests[:3]
            ]
            yield self
            self._playing = False
            await eventually(lambda: all(game.done() for game in games), "the last moves")
            await asyncio.gather(*map(_finish, self.tables.values()))
            for stay in stays:
                stay.cancel()

    async def _open_table(self, preset):
        wire = await Wire.open(self.gateways[0], lambda: "create")
        created = await wire.ask("create", name="A storm", preset=preset, options=self.options)
        await wire.close()
        self.tables[created["table"]] = [
            Guest(
                self.gateways,
                created["table"],
                created["tokens"][role],
                random.Random(self.rng.random()),
            )
            for role in ("referee", "player", "player", "spectator")
        ]

    async def _play(self, guest, bot):
        while self._playing and not guest.turned_away:
            await guest.move(bot)
            # Longer at a crowded server, so that a fault does not wait behind a queue of moves.
            await asyncio.sleep(guest.rng.uniform(0, 0.05 * len(self.tables)))


async def _finish(guests):
    """Reveal the dice secrets, so that every roll can be verified, and let everyone catch up."""
    referee = guests[0]
    await referee.command(move="end_session", args={})
    await eventually(
        lambda: all(guest.turned_away or guest.seq == referee.seq for guest in guests),
        "everyone to hear the end",
    )
    for guest in guests:
        for what in SUBSCRIBED:
            await guest.check(what)
