"""What the web page costs in the browser at a table with 100 entries, and at one with 100,000.

    PYTHONPATH=tests python tests/benchmarks/bench_chronicle.py [ENTRIES]

The figures are CPU time on the page's main thread, with the tables visited in turn.
"""

import asyncio
import statistics
import sys

from playwright.async_api import expect

from support.browser import stage
from support.clicks import button, chronicle
from support.wire import Game

ROUNDS, UPDATES = 5, 30


async def table_with(server, entries):
    game = await Game(server).start()
    for wire in (game.referee, game.tam, game.spectator):
        await wire.close()
    for number in range(entries):
        await game.mira.play("say", text=f"Line {number}.")
        for kept in (game.mira.rows, game.mira.received, game.mira.views):
            kept.clear()
    return game


async def measure(visit, game):
    page = await visit(None)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def metric(name):
        metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
        return next(each["value"] for each in metrics if each["name"] == name)

    await page.goto(game.link(game.tam.token))
    await expect(button(chronicle(page), "Entry").last).to_be_visible()
    opened = await metric("TaskDuration")
    for number in range(UPDATES):
        await game.mira.play("say", text=f"News {number} after {game.mira.seq}.")
        await page.locator(f'.entry[data-key^="{game.mira.seq - 1} "]').wait_for()
    updating = (await metric("TaskDuration") - opened) / UPDATES
    elements = await page.locator("*").count()
    await page.close()
    return 1000 * opened, 1000 * updating, elements


async def main(entries):
    async with stage() as (server, visit):
        games = {size: await table_with(server, size) for size in (100, entries)}
        runs = {size: [] for size in games}
        for _ in range(ROUNDS):
            for size, game in games.items():
                runs[size].append(await measure(visit, game))
    for size, figures in runs.items():
        opening, updating, elements = map(statistics.median, zip(*figures, strict=True))
        print(
            f"{size:>7,} entries: {opening:.0f} ms to open, {updating:.1f} ms for a new entry, "
            f"{elements:.0f} elements"
        )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100_000))
