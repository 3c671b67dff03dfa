import pytest


class Line:
    """The network between a page and its gateway."""

    def __init__(self):
        self.edit = lambda frame: frame
        self._heard = set()

    async def tap(self, page):
        def route(socket):
            self._heard.add(socket)
            gateway = socket.connect_to_server()
            gateway.on_message(lambda f: socket in self._heard and socket.send(self.edit(f)))

        await page.route_web_socket("**/ws", route)

    def go_deaf(self):
        """As after a phone's sleep: the open sockets look well, but nothing more arrives."""
        self._heard.clear()


@pytest.fixture
def line():
    return Line()
