"""Stands between gateways and a test's own store, to lose or hold what the store says."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

_WAKE_UP = re.compile(
    rb"\*3\r\n\$7\r\nmessage\r\n\$\d+\r\nrollbook:gateway:\w+\r\n\$\d+\r\n\w+\r\n"
)


class Tap:
    def __init__(self, store, folder):
        self.store, self.path = store, folder / "tap.sock"
        self.url = f"unix://{self.path}"
        self.appends_to_cut = 0
        """This many appends are made, and then their connection is cut in place of the reply."""
        self.wake_ups_to_drop = 0
        self.holding = False
        """While true, the reply to an append waits."""
        self._pipes, self._joins = set(), set()

    @asynccontextmanager
    async def open(self):
        server = await asyncio.start_unix_server(self._join, self.path)
        try:
            yield self
        finally:
            server.close()
            for writer in self._pipes:
                writer.transport.abort()
            self.holding = False
            await asyncio.gather(*self._joins)

    async def _join(self, from_gateway, to_gateway):
        self._joins.add(asyncio.current_task())
        with suppress(OSError):
            from_store, to_store = await asyncio.open_unix_connection(self.store.folder / "r.sock")
            await asyncio.gather(
                self._pipe(from_gateway, to_store), self._pipe(from_store, to_gateway)
            )
        to_gateway.close()
        self._joins.discard(asyncio.current_task())

    async def _pipe(self, reader, writer):
        self._pipes.add(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                # Replies come in batches, so a cut also loses those that came with it.
                if b"\r\n$8\r\nappended\r\n" in data:
                    while self.holding:
                        await asyncio.sleep(0.01)
                    if self.appends_to_cut:
                        self.appends_to_cut -= 1
                        break
                if self.wake_ups_to_drop:
                    data, dropped = _WAKE_UP.subn(b"", data, self.wake_ups_to_drop)
                    self.wake_ups_to_drop -= dropped
                writer.write(data)
        self._pipes.discard(writer)
        writer.close()
