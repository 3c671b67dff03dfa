"""What the referee's web page costs in the browser, as the log grows to 100,000 rows.

    python tests/benchmarks/bench_chronicle.py [ROWS]

The figures are medians of CPU time on the page's main thread, with the tables visited in turn.
"""

import asyncio
import json
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench_replay import campaign

from rollbook import connect
from support.browser import stage
from support.clicks import caught_up
from support.processes import rollbook

ROUNDS, UPDATES = 5, 10


def imported(server, rows):
    (file := server.folder / "log.jsonl").write_bytes(campaign(rows))
    store = server.flags[:2]
    done = rollbook("import", file, *store, "--public-url", server.url, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["links"]["referee"]


async def measure(visit, table):
    page = await visit(None)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def spent():
        metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    await page.goto(table.link)
    await caught_up(page)
    opening = await spent()
    for _ in range(UPDATES):
        await table.play("say", text="We listen again.")
        await page.locator(f".panel-layout[data-seq='{table.seq}']").wait_for()
    updating = (await spent() - opening) / UPDATES
    elements = await page.locator("*").count()
    await page.close()
    return opening, updating, elements


async def main(most):
    async with stage() as (server, visit):
        links = {rows: imported(server, rows) for rows in (100, 1000, most)}
        tables = {rows: await connect(link) for rows, link in links.items()}
        runs = {rows: [] for rows in tables}
        for _ in range(ROUNDS):
            for rows, table in tables.items():
                runs[rows].append(await measure(visit, table))
        for table in tables.values():
            await table.close()
    for rows, figures in runs.items():
        opening, updating, elements = map(statistics.median, zip(*figures, strict=True))
        print(
            f"{rows:>7,} rows: {opening:.0f} ms to open, {updating:.1f} ms for a new entry, "
            f"{elements:.0f} elements"
        )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100_000))
