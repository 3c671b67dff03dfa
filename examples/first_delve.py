"""A first delve, played through the SDK. Start a server with `make run`, and then:

    .venv/bin/python examples/first_delve.py [SERVER] [--out FOLDER]

The dice are the server's, so every run tells a different story.
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from fractions import Fraction
from pathlib import Path

from rollbook import MoveOffer, RollbookError, Table, connect, create_table

REFEREE_ANSWERS = {
    "hazard.encounter": "Something drags its feet, deeper in.",
    "hazard.locality": "Far off, a door grinds shut.",
    "hazard.combat": "Dust pours from the ceiling.",
}


async def catch_up(tables: list[Table]) -> None:
    """A move's sender sees it first. Wait until everyone else has it too."""
    latest = max(table.seq for table in tables)
    for table in tables:
        await table.reach(latest)


def chance_to_avoid(offer: MoveOffer) -> Fraction:
    chances = {each["outcome"]: Fraction(each["chance"]) for each in offer["odds"]}
    return chances.get("avoids the blow", Fraction(0))


async def answer_prompts(referee: Table, players: list[Table]) -> None:
    await catch_up([referee, *players])
    while referee.view["prompts"]:
        prompt = next(iter(referee.view["prompts"].values()))
        asked = next((each for each in players if each.seat == prompt["seat"]), referee)
        # Nobody needs the rules: the server lists the options, with their odds.
        offers = [o for o in await asked.moves() if o["args"].get("prompt") == prompt["id"]]
        best = max(offers, key=chance_to_avoid)
        await asked.play("answer", {**best["args"], "text": REFEREE_ANSWERS.get(prompt["rule"])})
        await catch_up([referee, *players])


async def make_if_offered(table: Table, move: str) -> bool:
    offer = next((each for each in await table.moves() if each["move"] == move), None)
    if offer:
        await table.play(move, offer["args"])
    return offer is not None


async def explore(referee: Table, players: list[Table], way: str) -> None:
    """Take dungeon turns until one leaves the party free to go on."""
    while True:
        await players[0].play("take_turn", kind="dungeon")
        await answer_prompts(referee, players)
        await make_if_offered(players[1], "light_torch")
        if any(offer["move"] == "explore" for offer in await players[0].moves()):
            await players[0].play("explore", way=way)
            await answer_prompts(referee, players)
            return


def living_foes(table: Table) -> list[str]:
    return [foe["id"] for foe in table.view["combat"]["foes"].values() if not foe["dead"]]


def anyone_stands(table: Table) -> bool:
    return any(each["status"] == "standing" for each in table.view["characters"].values())


async def fight(referee: Table, players: list[Table]) -> None:
    while living_foes(referee) and anyone_stands(referee):
        await referee.play("take_turn", kind="combat")
        await answer_prompts(referee, players)
        # Each side is offered its moves only when its time has come.
        for player in players:
            await make_if_offered(player, "attack")
        await catch_up([referee, *players])
        for number, foe in enumerate(living_foes(referee)):
            offers = [each for each in await referee.moves() if each["move"] == "foes_attack"]
            if offers:
                await referee.play("foes_attack", offers[number % len(offers)]["args"], foes=[foe])
        await answer_prompts(referee, players)
        for player in players:
            await make_if_offered(player, "attack")
        await catch_up([referee, *players])
    await referee.play("end_fight")


async def narrate(spectator: Table) -> None:
    async for update in spectator.updates():
        for row in update.rows:
            if "text" in row and row["event"]["type"] not in (
                "declared",
                "dice_rolled",
                "move_spent",
            ):
                print(row["text"])


async def delve(server: str, out: Path) -> dict[str, Table]:
    invites = await create_table(server, "The Salt Stair", preset="stonehell")
    async with AsyncExitStack() as stack:
        spectator = await stack.enter_async_context(connect(invites.spectator))
        narrator = asyncio.create_task(narrate(spectator))
        referee = await stack.enter_async_context(connect(invites.referee, "Referee"))
        mira = await stack.enter_async_context(connect(invites.player, "Mira"))
        tam = await stack.enter_async_context(connect(invites.player, "Tam"))
        tables = {"referee": referee, "mira": mira, "tam": tam, "spectator": spectator}

        await mira.play("create_character", name="Mira", playbook="knight")
        await tam.play("create_character", name="Tam", playbook="bandit")
        await referee.play("add_area", name="The Salt Stair", description="White steps lead down.")
        await referee.play(
            "add_area",
            name="The Brine Crypt",
            description="Two stone coffins stand open in a shallow pool.",
            notes="The coffins' owners lie under the water.",
        )
        await referee.play("go", area="The Salt Stair")
        await mira.play("say", text="Mira goes first, shield up.")
        await explore(referee, [mira, tam], "down the stair")
        await referee.play("spawn", monster="Zombie (2)", count=2)
        await fight(referee, [mira, tam])
        await referee.play("end_session")

        await catch_up(list(tables.values()))
        out.mkdir(parents=True, exist_ok=True)
        for name, table in tables.items():
            await table.export(out / f"{name}.jsonl")
    await narrator
    print(f"\nCheck the dice: rollbook verify {out / 'mira.jsonl'} --pin {mira.pin}")
    print(f"Read it again:  rollbook replay {out / 'referee.jsonl'}")
    print(f"See the table:  {referee.link}")
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a short delve on a Rollbook server.")
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8765")
    parser.add_argument("--out", type=Path, default=Path("first-delve"), help="for the exports")
    args = parser.parse_args()
    try:
        asyncio.run(delve(args.server, args.out))
    except RollbookError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
