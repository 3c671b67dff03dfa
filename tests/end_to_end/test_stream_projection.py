import re
import subprocess
import sys

from support.processes import ROOT


async def test_the_example_counts_open_dice_as_the_manuals_reader(game, store):
    events = await game.mira.play("roll", dice="60d20+d6")
    await game.referee.play("roll", dice="d20", hidden=True)
    [faces] = [event["faces"][:60] for event in events if event["type"] == "dice_rolled"]
    [grant] = re.findall(r"`(ACL SETUSER .*?)`", (ROOT / "docs/stream.md").read_text())
    store.client.execute_command(*grant.split())
    url = store.url.replace("unix://", "unix://reader:PASSWORD@")
    try:
        said = subprocess.check_output(
            [sys.executable, ROOT / "examples/stream_projection.py", url, game.table], text=True
        )
    finally:
        store.client.acl_deluser("reader")
    assert said == f"Mira: d20s 60, twenties {faces.count(20)}, ones {faces.count(1)}\n"
