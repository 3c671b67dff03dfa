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
        self._heard = set()

    async def tap(self, page):
        def route(socket):
            self._heard.add(socket)
            gateway = socket.connect_to_server()
            gateway.on_message(lambda f: socket in self._heard and socket.send(self.edit(f)))
            socket.on_message(lambda f: (self.sent.append(json.loads(f)), gateway.send(f)))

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
