"""What the example games share: a referee, two players and a spectator, who know no rules.

They do only what the server offers, so the same few functions play every preset.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from rollbook import MoveOffer, RollbookError, Table, connect, create_table

MOST_ROUNDS = 12
BOOKKEEPING = ("declared", "dice_rolled", "move_spent", "hazard_pending", "engaged")


@dataclass
class Company:
    referee: Table
    mira: Table
    tam: Table
    spectator: Table

    async def catch_up(self) -> None:
        """A move's sender sees it first. Wait until everyone else has it too."""
        tables: list[Table] = list(vars(self).values())
        latest = max(table.seq for table in tables)
        for table in tables:
            await table.reach(latest)

    async def answer_prompts(self) -> None:
        await self.catch_up()
        while prompt := next(iter(self.referee.view["prompts"].values()), None):
            players = (each for each in (self.mira, self.tam) if each.seat == prompt["seat"])
            asked = next(players, self.referee)
            answers = [offer for offer in await asked.moves() if offer["move"] == "answer"]
            offers = [offer for offer in answers if offer["args"]["prompt"] == prompt["id"]]
            await asked.play("answer", max(offers, key=_appeal)["args"])
            await self.catch_up()

    async def make(self, table: Table, *moves: str) -> bool:
        """Make the first of these moves that is on offer and needs no form."""
        await self.catch_up()
        offers = await table.moves()
        for offer in (each for move in moves for each in offers if each["move"] == move):
            if set(offer["schema"].get("required", ())) <= offer["args"].keys():
                await table.play(offer["move"], offer["args"])
                await self.answer_prompts()
                return True
        return False

    async def take_turn(self, kind: str) -> None:
        await self.referee.play("take_turn", kind=kind)
        await self.answer_prompts()

    async def fight(self, *moves: str) -> None:
        """Each side is offered its moves only when its time has come."""
        for _ in range(MOST_ROUNDS):
            view = self.referee.view
            foes = [
                each
                for each in view["combat"]["foes"].values()
                if not each["dead"] and not each["gone"]
            ]
            if not foes or not any(
                each["status"] == "standing" for each in view["characters"].values()
            ):
                break
            await self.take_turn("combat")
            for table in (self.mira, self.tam, self.referee, self.mira, self.tam):
                await self.make(table, *(["foes_attack"] if table is self.referee else moves))
            await self.pass_if_awaited()
        await self.make(self.referee, "end_fight")

    async def pass_if_awaited(self) -> None:
        """Whoever has found nothing to do says so, or the referee would pass over them."""
        await self.catch_up()
        for table in (self.mira, self.tam):
            waits = (await table.query("awaited"))["waits"]
            if any(each["what"] == "move" and table.seat in each["seats"] for each in waits):
                await self.make(table, "pass")


def _appeal(offer: MoveOffer) -> Fraction:
    """Players take the likeliest way to avoid a blow, and the referee tells things aloud."""
    chances = {each["outcome"]: Fraction(each["chance"]) for each in offer["odds"]}
    return chances.get("avoids the blow", Fraction(offer["args"]["option"] == "told"))


async def _narrate(spectator: Table) -> None:
    async for update in spectator.updates():
        for row in update.rows:
            if "text" in row and row["event"]["type"] not in BOOKKEEPING:
                print(row["text"])


@asynccontextmanager
async def gather(server: str, name: str, preset: str, out: Path) -> AsyncIterator[Company]:
    """Seats everyone at a new table. Afterwards it ends the session and saves their exports."""
    invites = await create_table(server, name, preset=preset)
    async with AsyncExitStack() as stack:
        spectator = await stack.enter_async_context(connect(invites.spectator))
        narrator = asyncio.create_task(_narrate(spectator))
        company = Company(
            await stack.enter_async_context(connect(invites.referee, "Referee")),
            await stack.enter_async_context(connect(invites.player, "Mira")),
            await stack.enter_async_context(connect(invites.player, "Tam")),
            spectator,
        )
        yield company
        await company.referee.play("end_session")
        await company.catch_up()
        out.mkdir(parents=True, exist_ok=True)
        for seat, table in vars(company).items():
            await table.export(out / f"{seat}.jsonl")
    await narrator
    print(f"\nCheck the dice: rollbook verify {out / 'mira.jsonl'} --pin {company.mira.pin}")
    print(f"Read it again:  rollbook replay {out / 'referee.jsonl'}")
    print(f"See the table:  {company.referee.link}")


def run(game: Callable[[str, Path], Awaitable[Company]], folder: str) -> None:
    parser = argparse.ArgumentParser(description="Play a short game on a Rollbook server.")
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8765")
    parser.add_argument("--out", type=Path, default=Path(folder), help="for the exports")
    args = parser.parse_args()

    async def play() -> None:
        await game(args.server, args.out)

    try:
        asyncio.run(play())
    except RollbookError as error:
        raise SystemExit(str(error)) from None
