"""Plays the sample game that the home page offers, and stores its export in clients/web/replay.

    PYTHONPATH=tests .venv/bin/python tests/web/sample_game.py [--seed N]

The talk and the route are scripted. The dice are a real server's, seeded so that one seed gives
one game for as long as the rules stand. After a change of rules, read the tale that it prints, and
try another seed if it is a poor one.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from support.processes import ROOT, Server
from support.wire import Game

SAMPLE = ROOT / "clients/web/replay/sample.jsonl"
SEED = 1
MOST_TURNS = 15


def chance_to_avoid(offer):
    return sum(Fraction(each["chance"]) for each in offer["odds"] if "avoid" in each["outcome"])


class Evening(Game):
    async def start(self):
        wire = await self.wire()
        created = await wire.ask("create", name="The Drowned Mint", key=self.new_id())
        self.table, self.tokens = created["table"], created["tokens"]
        self.referee = await self.join("referee", name="Referee")
        self.players = [await self.join("player", name=name) for name in ("Mira", "Tam", "Wren")]
        self.everyone = [self.referee, *self.players]
        await self.level()

    @property
    def party(self):
        return self.referee.view["dungeon"]["groups"]["party"]

    @property
    def foes(self):
        foes = self.referee.view["combat"]["foes"].values()
        return [foe for foe in foes if not foe["dead"] and not foe["gone"]]

    async def do(self, who, move, faces=None, **args):
        """Make a move, and answer all that it asks. Returns its first row."""
        first = who.seq + 1
        await who.play(move, faces, **args)
        await self.level()
        for prompt in list(self.referee.view["prompts"].values())[:1]:
            asked = next((one for one in self.players if one.seat == prompt["seat"]), self.referee)
            offers = await self.offers(asked, "answer")
            best = max(
                (o for o in offers if o["args"]["prompt"] == prompt["id"]), key=chance_to_avoid
            )
            await self.do(asked, "answer", **best["args"])
        return first

    async def offers(self, who, move):
        return (await who.query("moves", move=move))["moves"]

    async def attempt(self, who, move):
        """Make the first offer of a move that needs nothing more said, if there is one."""
        for offer in await self.offers(who, move):
            if set(offer["schema"].get("required", ())) <= offer["args"].keys():
                return await self.do(who, move, **offer["args"])
        return None

    async def say(self, who, text, **more):
        await self.do(who, "say", text=text, **more)

    async def turn(self):
        await self.do(self.referee, "take_turn", kind="dungeon")
        await self.fight()

    async def walk_to(self, name):
        for _ in range(MOST_TURNS):
            areas = self.referee.view["dungeon"]["areas"]
            if areas[self.party["area"]]["name"] == name:
                return await self.fight()
            if not await self.offers(self.referee, "go"):
                await self.turn()
                await self.attempt(self.players[1], "light_torch")
            else:
                await self.do(self.referee, "go", area=name)
        raise SystemExit(f"With this seed the party never reaches the {name}")

    async def fight(self):
        for _ in range(MOST_TURNS):
            if not self.foes:
                return await self.attempt(self.referee, "end_fight")
            await self.do(self.referee, "take_turn", kind="combat")
            await self.strike()
            for number, foe in enumerate(self.foes):
                offers = await self.offers(self.referee, "foes_attack")
                if offers and foe in self.foes:
                    args = offers[number % len(offers)]["args"]
                    await self.do(self.referee, "foes_attack", **args, foes=[foe["id"]])
            await self.strike()
        raise SystemExit("With this seed a fight never ends")

    async def strike(self):
        for player in self.players:
            await self.attempt(player, "attack")


async def first_session(game):
    referee, (mira, tam, wren) = game.referee, game.players
    await game.do(referee, "load_starter")
    await game.do(mira, "create_character", name="Dame Isolde", playbook="knight")
    await game.do(tam, "create_character", name="Fenn", playbook="bandit")
    await game.do(wren, "create_character", name="Old Maud", playbook="pyromancer")
    await game.say(
        referee, "Dusk, and rain. The last king's silver lies somewhere under your feet."
    )
    await game.say(mira, "Isolde goes first, shield up. Fenn has the torch.")
    await game.walk_to("Weighing hall")
    await game.say(tam, "Something glints up there? Fenn is already on the chain.")
    await game.turn()
    await game.attempt(tam, "search")
    fall = await game.do(referee, "harm", target="Fenn", amount=2)
    await game.say(referee, "The pan comes down like a church bell, with Fenn in it.")
    await game.do(tam, "challenge", seq=fall, reason="He said that he was roped to Isolde")
    hp = next(f"/characters/{c['id']}/hp" for c in _characters(game) if c["name"] == "Fenn")
    changes = [{"path": hp, "add": 1}]
    await game.do(
        referee, "amend", amends=fall, changes=changes, reason="So he did. The rope takes half"
    )
    await game.do(referee, "roll", dice="1d6 do the kobolds hear", hidden=True)
    await game.walk_to("Long gallery")
    await game.say(wren, "A fresh candle, after sixty years? Maud does not care for that.")
    await game.say(referee, "You have seen that ring of keys before, in the fire.", to=[wren.seat])
    await game.say(
        referee, "Behind the north door, someone who heard that bell is taking up a pick."
    )
    await game.walk_to("Kobold camp")
    await game.attempt(mira, "share")
    await game.do(referee, "end_session")


async def second_session(game):
    referee, (mira, tam, wren) = game.referee, game.players
    await game.say(referee, "When we left off, you were standing in the kobolds' supper.")
    for each in _characters(game):
        if each["status"] == "dead":
            raise SystemExit(f"With this seed {each['name']} dies, and the script needs them")
        if each["status"] != "standing":
            values = {"hp": 1, "status": "standing"}
            changes = [
                {"path": f"/characters/{each['id']}/{k}", "value": v} for k, v in values.items()
            ]
            await game.do(referee, "amend", changes=changes, reason="An hour by the kobolds' fire")
    await game.do(wren, "roll", [5, 2], dice="2d6 Maud tastes the grey stew")
    await game.do(referee, "harm", target="Dame Isolde", amount=1)
    await game.do(referee, "undo", reason="It was Maud who ate it, and it is only nasty")
    await game.walk_to("Long gallery")
    await game.say(tam, "Down the stairs, then. Quietly, this time.")
    await game.walk_to("Stairhead")
    await game.say(mira, "Isolde looks down into the dark. That is enough for one night.")
    await game.do(referee, "end_session")


def _characters(game):
    return game.referee.view["characters"].values()


async def play(server, seed):
    game = Evening(server, random.Random(seed))
    await game.start()
    await first_session(game)
    await second_session(game)
    for row in await game.referee.log():
        if not row.get("detail"):
            print(f"{row['seq']:>4}  {row['text']}")
    pages = [await game.referee.query("export")]
    while pages[-1]["next"]:
        pages.append(await game.referee.query("export", **pages[-1]["next"]))
    await game.close()
    return "".join(page["text"] for page in pages)


def main():
    parser = argparse.ArgumentParser(description="Remake the sample game.")
    parser.add_argument("--seed", type=int, default=SEED)
    seed = parser.parse_args().seed
    with tempfile.TemporaryDirectory(prefix="rb-") as folder:
        program = (sys.executable, ROOT / "tests/support/seeded_rollbook.py")
        server = Server(
            Path(folder), "--data", "data", "--rate-limit", 0, program=program, seed=seed
        )
        try:
            SAMPLE.write_text(asyncio.run(play(server, seed)), encoding="utf-8")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
