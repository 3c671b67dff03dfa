"""`rollbook play`: asking for a seat, and letting someone in."""

import asyncio
from asyncio.subprocess import PIPE

from support.processes import ROLLBOOK, environment


async def test_a_player_asks_for_their_seat_and_the_referee_lets_them_in(game, tmp_path):
    async def play(link, *flags):
        home = environment(HOME=str(tmp_path), XDG_STATE_HOME=str(tmp_path))
        return await asyncio.create_subprocess_exec(
            ROLLBOOK, "play", link, *flags, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=home
        )

    async with asyncio.timeout(120):
        player = await play(game.link("player"), "--seat", "Mira")
        try:
            assert b"Waiting for the referee" in await player.stderr.readline()
            referee = await play(game.link(game.referee.token))
            said = await referee.communicate(b"let_in Mira\n")
            assert referee.returncode == 0, said
            await player.communicate(b"say Back again\n")
        finally:
            if player.returncode is None:
                player.kill()
    *_, last = await game.referee.log()
    assert (last["event"]["seat"]["id"], last["event"]["text"]) == (game.mira.seat, "Back again")
