"""A slow network between a client and a test's own server, on loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress

STEP = 4096


class SlowLine:
    """It takes all that is sent at once, as a proxy's buffers do, and passes it on slowly."""

    def __init__(self, port, up, down):
        self.port, self.rates = port, {"up": up, "down": down}
        self.carried = {"up": 0, "down": 0}
        self.sockets = 0
        self.writers = []

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()

    async def handle(self, reader, writer):
        with suppress(OSError, EOFError):
            start = await reader.readexactly(8)
            far_reader, far_writer = await asyncio.open_connection(
                "127.0.0.1", self.port, limit=2**26
            )
            self.writers += [writer, far_writer]
            far_writer.write(start)
            slow = start == b"GET /ws "
            self.sockets += slow
            await asyncio.gather(
                self._carry(reader, far_writer, "up", slow),
                self._carry(far_reader, writer, "down", slow),
            )
        writer.close()

    async def _carry(self, reader, writer, way, slow):
        with suppress(OSError):
            while not writer.is_closing() and (data := await reader.read(STEP)):
                if slow and self.rates[way]:
                    await asyncio.sleep(len(data) / self.rates[way])
                self.carried[way] += len(data) * slow
                writer.write(data)
        writer.close()


@asynccontextmanager
async def slow_line(server, up=None, down=None):
    """`up` and `down` are the websockets' bytes a second. The page's files come at full speed."""
    line = SlowLine(server.port, up, down)
    listening = await asyncio.start_server(line.handle, "127.0.0.1", 0, limit=2**26)
    line.url = f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}"
    try:
        yield line
    finally:
        listening.close()
        line.cut()


def room_key(size):
    """A room key of about that many bytes."""
    prose = "Dust lies on the flagstones, and nothing has stirred it. " * 35
    return "\n\n".join(f"{n}. Hall {n}\n{prose}" for n in range(1, size // 2020 + 1)).encode()
