"""A client that has missed much comes back first, and reads what it missed afterwards."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from rollbook import connect
from rollbook.clients.sdk import connection
from rollbook.clients.terminal.play import state as terminal
from support.relay import CUT, relay
from support.wire import eventually


@pytest.fixture(autouse=True)
def soon_long(monkeypatch):
    monkeypatch.setattr(connection, "MOST_MISSED", 6)


@asynccontextmanager
async def line_to(game):
    """Mira's link, by a line that can be down, and whose pages of rows can be lost or edited."""
    line = SimpleNamespace(down=False, page=lambda frame: frame)

    def meddle(frame):
        if line.down:
            return CUT
        return line.page(frame) if "events" in frame.get("data", {}) else frame

    async with relay(game.server, meddle) as site:
        line.link = f"{site}/t/{game.table}#{game.mira.token}"
        yield line


async def talk(game):
    for number in range(5):
        await game.tam.play("say", text=f"Line {number}")


async def test_a_client_plays_before_it_has_any_missed_row_and_keeps_its_old_pin(game):
    pin = f"{game.mira.seq}:{game.mira.head}"
    await talk(game)
    async with line_to(game) as line:
        line.page = lambda frame: None
        async with connect(line.link, pin=pin) as table:
            assert table.seq == game.tam.seq
            assert (await table.play("say", text="Back")).first == game.tam.seq + 1
            assert table._checked_pin == pin

    async with connect(game.link(game.mira.token), pin=pin) as table:
        await eventually(lambda: table._checked_pin == table.pin, "the check")
        assert not table.warnings


async def test_a_missed_row_that_was_changed_is_still_found(game):
    pin = f"{game.mira.seq}:{game.mira.head}"
    await talk(game)

    def forged(frame):
        frame["data"]["events"][1]["event"]["text"] = "Forged"
        return frame

    async with line_to(game) as line:
        line.page = forged
        async with connect(line.link, pin=pin) as table:
            [warning] = await eventually(lambda: table.warnings, "the warning")
    assert warning == f"The server's history does not follow from the pin {pin}"


async def test_updates_and_an_outcome_still_have_every_row(game):
    start = game.mira.seq
    async with line_to(game) as line, connect(line.link) as table:
        updates, line.down = table.updates(), True
        playing = asyncio.create_task(table.play("say", text="Never acked"))
        await game.tam.reach(start + 2)
        await talk(game)
        line.down = False

        log = await game.mira.log()
        assert (await playing).rows == log[start : start + 2]
        assert (await anext(updates)).rows == log[start:]
        assert not table.warnings


async def test_the_terminal_shows_only_the_end_of_what_it_missed(game, monkeypatch):
    monkeypatch.setattr(terminal, "_SHOWN_OF_A_GAP", 2)
    async with line_to(game) as line, connect(line.link) as table:
        news = asyncio.ensure_future(anext(terminal.TableState(table).news(table.seq)))
        line.down = True
        await talk(game)
        line.down = False
        seq, rows = await news
    assert (seq, len(rows), rows[-1]["text"]) == (game.tam.seq, 2, "Tam says: Line 4")
