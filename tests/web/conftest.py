"""One browser serves all these tests, so they and their fixtures all run in its event loop."""

import json

import pytest
import pytest_asyncio

from support.processes import Server
from support.wire import Game


class Line:
    """The network between a page and its gateway."""

    def __init__(self):
        self.edit = lambda frame: frame
        self.sent = []
        self.subscription = None
        self._heard = set()

    async def tap(self, page):
        def route(socket):
            self._heard.add(socket)
            gateway = socket.connect_to_server()
            parts = []

            def from_gateway(message):
                if message and isinstance(message, bytes):
                    parts.append(message)
                    return
                frame = message or b"".join(parts).decode()
                parts.clear()
                if socket in self._heard:
                    socket.send(self.edit(frame))

            def from_page(message):
                self.sent.append(
                    json.loads(message.splitlines()[0] if type(message) is bytes else message)
                )
                if (frame := self.sent[-1])["type"] == "subscribe":
                    self.subscription = {k: v for k, v in frame.items() if k not in ("type", "id")}
                gateway.send(message)

            gateway.on_message(from_gateway)
            socket.on_message(from_page)

        await page.route_web_socket("**/ws", route)

    def queries(self):
        """Those sent since this was last called."""
        sent, self.sent = self.sent, []
        return [(each["what"], each["args"]) for each in sent if each["type"] == "query"]

    def go_deaf(self):
        """As after a phone's sleep: the open sockets look well, but nothing more arrives."""
        self._heard.clear()


@pytest.fixture
def line():
    return Line()


@pytest_asyncio.fixture(loop_scope="session")
async def game(server):
    game = Game(server, None)
    yield await game.start()
    await game.close()


@pytest.fixture(scope="session")
def _mortal(scratch, store):
    running = Server(scratch(), "--redis", store.url)
    yield running
    running.stop()


@pytest.fixture
def mortal_server(_mortal):
    """A gateway that a test may kill."""
    if _mortal.process.poll() is not None:
        _mortal.start()
    return _mortal
