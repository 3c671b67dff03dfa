"""A message is the same however it is framed, and however its bytes are spread over reads."""

import asyncio
import random
from struct import pack

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from rollbook.domain.errors import TooLarge
from rollbook.server.transport import sockets
from rollbook.server.transport.sockets import Binary, Socket

MORE, TEXT, BINARY, PING = 0, 1, 2, 9
HELLO = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def frame(kind, data, *, last=True, mask=b"\0\0\0\0", wide=False):
    size = len(data)
    if wide or size >= 2**16:
        length = pack(">BQ", 255, size)
    else:
        length = pack(">B", 128 + size) if size < 126 else pack(">BH", 254, size)
    masked = bytes(byte ^ mask[at % 4] for at, byte in enumerate(data))
    return bytes([128 * last + kind]) + length + mask + masked


@pytest.fixture
async def socket():
    """The server's end of a real connection, so that a test can say where each read ends."""
    accepted = asyncio.get_running_loop().create_future()

    async def keep(socket):
        accepted.set_result(socket)
        await socket.wait_closed()

    async with (
        serve(keep, "127.0.0.1", 0, create_connection=Socket, compression=None) as server,
        connect(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", proxy=None),
    ):
        yield (socket := await accepted)
        socket.transport.abort()


@pytest.fixture
async def bare():
    """The server's end of a connection that has said nothing yet, and all that it will be sent."""
    made = asyncio.get_running_loop().create_future()

    class Noted(Socket):
        def connection_made(self, transport):
            super().connection_made(transport)
            made.set_result(self)

    async with serve(
        Socket.wait_closed, "127.0.0.1", 0, create_connection=Noted, compression=None
    ) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        yield (socket := await made), reader
        socket.transport.abort()
        writer.close()


async def heard(socket, reads, count):
    for read in reads:
        socket.data_received(read)
    async with asyncio.timeout(30):
        return [await socket.next_message() for _ in range(count)]


@pytest.mark.parametrize("seed", range(10))
async def test_any_framing_gives_the_same_messages(socket, seed):
    rng, sent, reads = random.Random(seed), [], []
    for _ in range(40):
        text = rng.randbytes(rng.choice([0, 19, 20, 60, 125, 126, 127, 400, 9000])).hex().encode()
        text, kind = text[: len(text) // 2], rng.choice([TEXT, TEXT, TEXT, BINARY])
        sent.append((text, kind == BINARY))
        how = {"mask": rng.randbytes(4), "wide": rng.random() < 0.01}
        if rng.random() < 0.2:
            frames = [frame(kind, text[:30], last=False), frame(PING, b"?"), frame(MORE, text[30:])]
        else:
            frames = [frame(kind, text, **how)]
        for data in frames:
            cut = rng.choice([0, 0, 0, 1, 6, len(data) // 2])
            if reads and rng.random() < 0.2:
                reads[-1] += data
            else:
                reads += filter(None, (data[:cut], data[cut:]))
    messages = await heard(socket, reads, len(sent))
    assert [(message, type(message) is Binary) for message in messages] == sent


async def test_the_rest_of_a_frame_is_not_taken_for_a_frame_of_its_own(socket):
    inner = frame(TEXT, b"a message inside a message")
    outer, after = frame(BINARY, inner), b"and the message after it"
    assert await heard(socket, [outer[:6], inner, frame(TEXT, after)], 2) == [inner, after]


@pytest.mark.parametrize(
    "reads",
    [
        [frame(TEXT, b"begun", last=False), frame(TEXT, b"x" * 40)],
        [b"\x81\x28" + b"x" * 40],
        [frame(TEXT, b"x" * 101)],
    ],
    ids=["a message within another", "no mask", "too large"],
)
async def test_a_frame_that_breaks_the_rules_ends_the_connection_unheard(socket, reads):
    socket.limit_messages(100, TooLarge("Too large"))
    assert await heard(socket, [*reads, frame(TEXT, b"y" * 40)], 1) == [None]


@pytest.mark.parametrize(
    ("pieces", "whole"), [(4_000, b"x" * 4_000), (5_000, None)], ids=["few", "many"]
)
async def test_a_message_may_come_in_only_so_many_pieces(socket, monkeypatch, pieces, whole):
    monkeypatch.setattr(sockets, "MOST_SCRAPS", 10**6)  # As if they came slowly.
    middle = frame(MORE, b"x", last=False) * pieces
    reads = [frame(TEXT, b"", last=False), middle, frame(MORE, b"")]
    assert await heard(socket, reads, 1) == [whole]


async def test_a_socket_is_not_read_while_its_messages_wait(socket):
    request = frame(TEXT, b"x" * 40)
    socket.data_received(request * sockets.MOST_UNREAD)
    assert socket.transport.is_reading()
    socket.data_received(request)
    assert not socket.transport.is_reading()
    await heard(socket, [], sockets.MOST_UNREAD + 1)
    assert socket.transport.is_reading()


async def test_nothing_follows_a_close_frame(bare):
    socket, reader = bare
    socket.data_received(HELLO)
    await reader.readuntil(b"\r\n\r\n")
    closing = asyncio.create_task(socket.close(1001))
    assert await reader.readexactly(4) == b"\x88\x02\x03\xe9"
    socket.limit_messages(100, TooLarge("Too large"))
    socket.data_received(frame(TEXT, b"x" * 101))
    assert await reader.read() == b""
    socket.transport.abort()
    await closing


@pytest.mark.parametrize("cut", [0, 20, len(HELLO) - 1])
async def test_a_frame_that_begins_in_the_read_of_the_handshake_is_kept_whole(bare, cut):
    socket, _ = bare
    inner, after = frame(TEXT, b"a message inside a message"), b"and the message after it"
    reads = [HELLO[:cut], HELLO[cut:] + frame(BINARY, inner)[:6], inner, frame(TEXT, after)]
    assert await heard(socket, filter(None, reads), 1) == [inner]
    assert await heard(socket, [], 1) == [after]
