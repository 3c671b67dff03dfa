"""What the terminal client and the SDK do with a move that the game has overtaken."""

import asyncio
import os
import pty

import pytest

from rollbook import RollbookError, connect
from rollbook.clients.sdk.lines.fields import InputError
from rollbook.clients.terminal.play.outbox import Outbox
from rollbook.clients.terminal.play.state import TableState
from support.processes import ROLLBOOK, environment
from support.relay import CUT, relay
from support.wire import eventually

TURN = "take_turn dungeon faces=3"


async def moves_made(game):
    events = (row["event"] for row in await game.referee.log())
    return [each["move"] for each in events if each["type"] == "declared"]


async def test_a_program_is_late_only_if_it_says_what_it_saw(game):
    async with await connect(game.link(game.mira.token)) as table:
        seen = table.seq
        await asyncio.gather(*(table.play("take_turn", kind="dungeon", faces=[3]) for _ in "ab"))
        with pytest.raises(RollbookError, match="The turn has changed"):
            await table.play("take_turn", kind="dungeon", as_of=seen)


async def test_lines_typed_ahead_follow_ones_own_turn_but_not_anothers(game):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    async with await connect(game.link(game.mira.token)) as table:
        outbox = Outbox(TableState(table))
        outcomes = outbox.outcomes()
        for typed in (TURN, "pass"):
            outbox.post(typed, table.seq)
        assert [await anext(outcomes) for _ in "ab"] == [(TURN, []), ("pass", [])]
        outbox.post(TURN, table.seq)
        await game.referee.play("take_turn", [3], kind="dungeon")
        _, mistake = await anext(outcomes)
        assert isinstance(mistake, InputError)
        assert "The turn has changed" in str(mistake)


@pytest.mark.parametrize("flags", [[], ["--plain"]], ids=["screen", "plain"])
async def test_waiting_lines_are_listed_not_doubled_and_can_be_withdrawn(
    game, server, tmp_path, flags
):
    down, shown, (ours, theirs) = False, bytearray(), pty.openpty()
    home = environment(HOME=str(tmp_path), XDG_STATE_HOME=str(tmp_path), TERM="xterm-256color")

    async def shows(words):
        await eventually(lambda: words.encode() in shown, words)

    async with relay(server, lambda frame: CUT if down else frame) as site:
        command = [ROLLBOOK, "play", f"{site}/t/{game.table}#{game.mira.token}", *flags]
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        process = await asyncio.create_subprocess_exec(*command, **streams, env=home)
        loop = asyncio.get_running_loop()
        loop.add_reader(ours, lambda: shown.extend(os.read(ours, 65536)))
        try:
            await shows("» " if flags else "take_turn")
            down = True
            await game.tam.play("say", text="Hello?")
            await shows("Connection lost")
            os.write(ours, b"roll 1d4\rsay Here\rsay Here\r")
            await shows("Already waiting")
            await shows("2  say Here (not sent yet)")
            os.write(ours, b"unsend 1\r")
            await shows("Withdrawn: roll 1d4")
            down = False
            os.write(ours, b"quit\r")
            assert await asyncio.wait_for(process.wait(), 60) == 0
        finally:
            loop.remove_reader(ours)
            os.close(ours)
            os.close(theirs)
            if process.returncode is None:
                process.kill()
                await process.wait()
    assert await moves_made(game) == ["say", "say"]
