"""Plays a game of each preset on a real server, and stores its export with its final views.

It also lists every name that the release offers, in surface.json.

    python tests/stored/make.py [--replace]

Every release must open the exports of every earlier one, so a released file is never replaced.
Without --replace this adds only the files that this version lacks.
"""

import asyncio
import json
import random
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from rollbook import RollbookError, connect, create_table
from rollbook.domain.games import PRESETS
from support.auditing import Meddler
from support.processes import Server
from support.surface import surface

FOLDER = Path(__file__).parent / version("rollbook")
MOVES = 200


async def play(url, preset):
    invites, rng = await create_table(url, "The Salt Stair", preset=preset), random.Random(preset)
    async with (
        connect(invites.referee, "Referee") as referee,
        connect(invites.player, "Mira") as mira,
        connect(invites.player, "Tam") as tam,
    ):
        bot, seats = Meddler(rng), [referee, referee, mira, tam]
        for _ in range(MOVES):
            table = rng.choice(seats)
            await table.reach(max(each.seq for each in seats))
            offers = await table.query("moves")
            move, args, override = bot.next_move(offers, table.view, table.seat, table.seq)
            with suppress(RollbookError):
                await table.play(move, args, override=override)
        await mira.reach(max(each.seq for each in seats))
        await mira.play("roll", dice="2d6", faces=[3, 4])
        hidden = await referee.play("roll", dice="d20", hidden=True)
        await referee.play("disclose", seq=hidden.seq)
        await referee.play("end_session")
        fork = await referee.fork()
    async with connect(fork.referee, watch=True) as copy:
        await copy.export(FOLDER / f"{preset}.jsonl")
        views = {"referee": copy.view, "spectator": await copy.view_at(copy.seq, seat="spectator")}
        (FOLDER / f"{preset}.views.json").write_text(json.dumps(views, sort_keys=True) + "\n")
        print(f"{preset}: {copy.seq} rows")


def main():
    FOLDER.mkdir(exist_ok=True)
    if "--replace" in sys.argv or not (FOLDER / "surface.json").exists():
        (FOLDER / "surface.json").write_text(json.dumps(surface(), indent=0) + "\n")
    with tempfile.TemporaryDirectory(prefix="rb-") as scratch:
        server = Server(Path(scratch), "--data", f"{scratch}/data", "--rate-limit", 0)
        try:
            for preset in PRESETS:
                if "--replace" in sys.argv or not (FOLDER / f"{preset}.jsonl").exists():
                    asyncio.run(play(server.url, preset))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
