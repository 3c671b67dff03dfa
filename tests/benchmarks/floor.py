"""A bare dice server on Rollbook's libraries. Benchmarks call it the floor, and compare with it.

It rolls, appends one row if the log has not moved, sends one frame to the table and acknowledges.
It has no rules, chain, audiences, limits or memory of ids. It starts as `rollbook serve` does.
"""

import argparse
import asyncio
import gc
import random
from collections import defaultdict
from contextlib import suppress
from secrets import token_hex

import uvloop
from msgspec.json import decode, encode
from redis.asyncio import Redis
from websockets import ConnectionClosed
from websockets.asyncio.server import broadcast, serve

APPEND = """
if redis.call("XLEN", KEYS[1]) + 1 ~= tonumber(ARGV[1]) then return redis.error_reply("moved") end
return redis.call("XADD", KEYS[1], ARGV[1], "event", ARGV[2])
"""


class Table:
    def __init__(self):
        self.seq, self.sockets, self.lock = 0, set(), asyncio.Lock()


class Floor:
    def __init__(self, redis, script):
        self.redis, self.script = redis, script
        self.tables, self.appends = defaultdict(Table), asyncio.Queue()

    async def keep_appending(self):
        """One pipeline for all that queued while the last was under way."""
        while True:
            queued = [await self.appends.get()]
            queued += [self.appends.get_nowait() for _ in range(self.appends.qsize())]
            pipeline = self.redis.pipeline(transaction=False)
            for args, _ in queued:
                pipeline.evalsha(self.script, 1, *args)
            await pipeline.execute()
            for _, stored in queued:
                stored.set_result(None)

    async def roll(self, key, name, frame):
        table, stored = self.tables[key], asyncio.get_running_loop().create_future()
        event = {"by": name, "id": frame["id"], **frame["args"], "total": random.randint(4, 23)}
        async with table.lock:
            self.appends.put_nowait(((key, table.seq + 1, encode(event)), stored))
            await stored
            table.seq += 1
            update = {"type": "update", "seq": table.seq, "events": [event], "patch": []}
            broadcast(table.sockets, encode(update), text=True)
        return {"type": "ack", "seq": table.seq}

    async def converse(self, socket):
        key = name = None
        with suppress(ConnectionClosed):
            while frame := decode(await socket.recv(decode=False)):
                if frame["type"] == "command":
                    reply = await self.roll(key, name, frame)
                elif frame["type"] == "join":
                    key, name = frame["table"], frame["name"]
                    self.tables[key].sockets.add(socket)
                    reply = {"type": "welcome", "seq": self.tables[key].seq}
                else:
                    tokens = dict.fromkeys(("referee", "player", "spectator"), "")
                    reply = {"type": "created", "table": token_hex(8), "tokens": tokens}
                await socket.send(encode({**reply, "id": frame["id"]}), text=True)
        self.tables[key].sockets.discard(socket)


async def main(url):
    redis = Redis.from_url(url, protocol=2)
    floor = Floor(redis, await redis.script_load(APPEND))
    async with serve(floor.converse, "127.0.0.1", 0, compression=None) as server:
        gc.freeze()  # As Rollbook does.
        gc.set_threshold(10_000, 2, 2)
        print(f"ready at http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await floor.keep_appending()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", required=True)
    uvloop.run(main(parser.parse_known_args()[0].redis))
