"""Stands between a client and a test's own server, to lose or alter what the server says."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

CUT = object()


@asynccontextmanager
async def relay(server, meddle):
    """`meddle` gets each frame from the server, and returns a frame, None to drop it, or CUT."""

    async def upstream(client, gateway):
        with suppress(ConnectionClosed):
            async for message in client:
                await gateway.send(message)
        await gateway.close()

    async def handle(client):
        async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as gateway:
            sending = asyncio.create_task(upstream(client, gateway))
            with suppress(ConnectionClosed):
                async for message in gateway:
                    frame = meddle(json.loads(message))
                    if frame is CUT:
                        break
                    if frame:
                        await client.send(json.dumps(frame))
            sending.cancel()

    async with serve(handle, "127.0.0.1", 0) as listening:
        yield f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}"


def cut_at_first(*types):
    """Cut the connection in place of the first frame of each of these types."""
    left = list(types)

    def meddle(frame):
        if frame["type"] in left:
            left.remove(frame["type"])
            return CUT
        return frame

    return meddle
