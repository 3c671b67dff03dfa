"""Plays the start of a seeded game and pictures it: `make screenshots [ARGS=FOLDER]`.

The page takes its typeface from the device. These were made with TeX Gyre Pagella installed.
"""

import asyncio
import random
import sys
from pathlib import Path

from playwright.async_api import expect

from support.browser import DESK, PHONE, stage, turn_to
from support.clicks import button, caught_up
from support.processes import ROOT
from support.wire import Game

SEED = 1
SEEDED = (sys.executable, ROOT / "tests/support/seeded_rollbook.py")
SCREEN = {"width": 1600, "height": 900}


async def into_the_mint(server):
    """Three characters, a few rooms, and a fight in which Mira is asked how she defends."""
    game = await Game(server, random.Random(SEED)).start()
    referee, mira, tam = game.referee, game.mira, game.tam
    wren = await game.join("player", name="Wren")
    game.everyone.append(wren)
    await referee.play("load_starter")
    await mira.play("create_character", [11], name="Dame Orla", playbook="knight")
    await tam.play("create_character", [6], name="Cinder", playbook="pyromancer")
    await wren.play("create_character", [8], name="Quick Jory", playbook="bandit")
    await tam.play("light_torch")
    for area in ("Weighing hall", "Clerks' room", "Weighing hall"):
        await referee.play("place_party", area=area)
    await wren.play("say", text="Those scales are swinging, and there is no draught.")
    await referee.play("spawn", monster="Salt Zombie (3)", count=2)
    await mira.play("take_turn", [2], kind="combat")
    # The dice may kill this one, so it is the other that strikes back.
    await wren.play("attack", [17, 1], target="Salt Zombie #2")
    await referee.play("harm", target="Quick Jory", amount=4)
    await referee.play("foes_attack", target="Dame Orla", foes=["Salt Zombie"])
    return game


async def main(folder):
    folder.mkdir(exist_ok=True)
    async with stage(program=SEEDED, seed=SEED) as (server, visit):

        async def save(page, name):
            await page.mouse.move(0, 0)
            await page.screenshot(path=folder / f"{name}.png")
            print(folder / f"{name}.png")

        home = await visit(server.url)
        await expect(button(home, "Start the table")).to_be_visible()
        await save(home, "home")

        game = await into_the_mint(server)
        sharp = {"device_scale_factor": 2}
        pages = {
            "referee": await visit(game.link(game.referee.token), DESK),
            "phone-prompt": await visit(game.link(game.mira.token), PHONE, **sharp),
            "phone-sheet": await visit(game.link(game.tam.token), PHONE, **sharp),
            "phone-fight": await visit(
                game.link(game.tam.token), PHONE, color_scheme="dark", **sharp
            ),
            "spectator": await visit(game.link("spectator"), SCREEN, color_scheme="dark"),
        }
        await caught_up(*pages.values())
        await turn_to(pages["phone-sheet"], "Sheet")
        for name, page in pages.items():
            await save(page, name)

        referee = pages["referee"]
        await expect((await turn_to(referee, "Map")).locator(".map-ink").first).to_be_visible()
        await save(referee, "map")
        await expect((await turn_to(referee, "Replay")).locator(".scene")).to_be_visible()
        await save(referee, "replay")
        await game.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/screenshots"))
