"""The fault run: bots play on three gateways while things break around them.

The seed fixes the order of the faults, their victims and the bots' choices. Timing is real, so two
runs with one seed still play different games.
"""

import asyncio
import random
import signal
from collections import Counter
from contextlib import AsyncExitStack

from support.checker import exports_of
from support.crowd import Crowd
from support.processes import DURABLE, ROOT, Redis, Server, free_port
from support.tap import Tap
from support.wire import eventually

FAULTS = (
    "kill_gateway",
    "kill_store",
    "stop_gateway",
    "cut_append",
    "cut_ack",
    "drop_wake_ups",
    "cut_subscriptions",
    "flush_scripts",
    "stall_reader",
)
COMMANDS_BETWEEN = 10
PLUGINS = {
    "luck": ROOT / "examples/plugin/rollbook_luck.py",
    "omens": ROOT / "tests/plugins/omens.py",
}


class Storm:
    """Each fault returns only once it has struck."""

    def __init__(self, scratch, seed, store_options=DURABLE):
        self.scratch, self.rng, self.store_options = scratch, random.Random(seed), store_options
        self.struck = Counter()

    def schedule(self, count):
        """Every kind once, in a new order, and so on."""
        faults = []
        while len(faults) < count:
            faults += self.rng.sample(FAULTS, len(FAULTS))
        return faults[:count]

    async def run(self, faults, gateways=3, tables=20):
        async with AsyncExitStack() as stack:
            self.store = Redis(self.scratch(), *self.store_options)
            stack.callback(self.store.kill)
            self.tap = await stack.enter_async_context(Tap(self.store, self.scratch()).open())
            self.gateways, flags = [], ("--redis", self.tap.url, "--rate-limit", 0)
            for file in PLUGINS.values():
                flags += ("--plugin", file)
            for _ in range(gateways):
                gateway = await asyncio.to_thread(
                    Server, self.scratch(), *flags, port=free_port(), snapshot_every=50
                )
                stack.callback(gateway.stop, signal.SIGKILL)
                self.gateways.append(gateway)
            self.crowd = Crowd(self.gateways, self.rng.random(), PLUGINS)
            async with self.crowd.playing(tables):
                for fault in faults:
                    await self.crowd.plays_on(COMMANDS_BETWEEN)
                    await getattr(self, fault)()
                    self.struck[fault] += 1
                await self.crowd.every_table_plays_on()
            self.exports = await exports_of(self.crowd, self.scratch())

    async def kill_gateway(self, how=signal.SIGKILL):
        gateway = self.rng.choice(self.gateways)
        status = await asyncio.to_thread(gateway.stop, how)
        assert status == (0 if how == signal.SIGTERM else -how), gateway.log
        await asyncio.to_thread(gateway.start)

    async def stop_gateway(self):
        await self.kill_gateway(signal.SIGTERM)

    async def kill_store(self):
        self.store.kill()
        await asyncio.sleep(self.rng.uniform(0, 0.3))
        await asyncio.to_thread(self.store.start)

    async def cut_append(self):
        self.tap.appends_to_cut = self.rng.randint(1, 4)
        await eventually(lambda: not self.tap.appends_to_cut, "appends to cut")

    async def cut_ack(self):
        seated = [guest for guest in self.crowd.guests if guest.seat]
        victims = self.rng.sample(seated, 3)
        for guest in victims:
            guest.lose_next_ack = True
        await eventually(lambda: not all(g.lose_next_ack for g in victims), "an ack to lose")

    async def drop_wake_ups(self):
        self.tap.wake_ups_to_drop = self.rng.randint(5, 20)
        # Kills herd the guests onto one gateway, where they would need no waking.
        for guest in self.rng.sample(self.crowd.guests, len(self.crowd.guests) // 3):
            if guest.socket:
                guest.socket.transport.abort()
        await eventually(lambda: not self.tap.wake_ups_to_drop, "wake-ups to drop")

    async def cut_subscriptions(self):
        await eventually(lambda: self.store.client.client_kill_filter(_type="pubsub"), "a cut")

    async def flush_scripts(self):
        self.store.client.script_flush()

    async def stall_reader(self):
        guest = self.rng.choice(self.crowd.guests)
        transport = (await eventually(lambda: guest.socket, "a reader")).transport
        transport.pause_reading()
        await self.crowd.plays_on(2, guest.table)
        transport.resume_reading()
