import asyncio

import pytest

from rollbook import ParsedLine, RollbookError, connect


async def test_a_message_delivered_again_rolls_once(game):
    message = "$" + "a long id from a chat " * 5
    async with connect(game.link("player"), "Wren") as bot:
        first, at_once = await asyncio.gather(
            *(bot.play("roll", dice="d1000", command_id=message) for _ in range(2))
        )
    async with connect(bot.link) as restarted:
        later = await restarted.play("roll", dice="d1000", command_id=message)
        with pytest.raises(RollbookError, match="already used"):
            await restarted.play("roll", dice="d6", command_id=message)
        with pytest.raises(RollbookError, match="must not be empty"):
            await restarted.play("roll", dice="d6", command_id="")
        kinds = [row["event"]["type"] async for row in restarted.rows() if "event" in row]
        other = await restarted.play("roll", dice="d1000", command_id="join")
    assert first == at_once == later
    assert first.rows[-1]["text"].startswith("Wren rolls")
    assert kinds.count("rolled") == 1
    assert other.first > first.seq


async def test_a_typed_line_becomes_a_move(game):
    async with connect(game.link("player"), "Wren") as bot:
        line = await bot.parse("  roll 2d6 faces=3,4")
        assert line == ParsedLine(move="roll", args={"dice": "2d6"}, options={"faces": [3, 4]})
        rolled = await bot.play(line.move, line.args, **line.options)
        assert rolled.rows[-1]["event"]["total"] == 7
        for typed, advice in [("rol d6", "Did you mean roll"), (" ", "Type a move")]:
            with pytest.raises(RollbookError, match=advice) as refusal:
                await bot.parse(typed)
            assert refusal.value.code == "invalid"
