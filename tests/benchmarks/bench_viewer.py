"""How long the viewer takes to open a 100,000-event export in Chromium, and what that costs."""

import re
import shutil
import time
from pathlib import Path

from bench_replay import campaign
from rig import cpu, run

from support.browser import PROGRAMS, launched

EVENTS = 100_000
PATIENCE_MS = 600_000


async def main(rig):
    gateway = rig.server(rig.store(), rate_limit=20)
    (file := rig.folder() / "log.jsonl").write_bytes(campaign(EVENTS))
    async with launched(next(filter(None, map(shutil.which, PROGRAMS)), None)) as browser:
        page = await browser.new_page()
        await page.goto(f"{gateway.url}/web/replay/")
        began, spent = time.monotonic(), cpu(gateway)
        await page.get_by_label("Choose a file").set_input_files(file)
        await page.get_by_text("The table The Salt Stair opens").first.wait_for(timeout=PATIENCE_MS)
        took, spent = time.monotonic() - began, cpu(gateway) - spent
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{gateway.process.pid}/status").read_text())
    print(
        f"{file.stat().st_size / 2**20:.0f} MiB open in {took:.0f} s. Apart from the sandbox, the"
        f" gateway spends {spent:.1f} s of CPU, and its memory peaks at {int(peak[1]) >> 10} MiB."
    )


if __name__ == "__main__":
    run(main)
