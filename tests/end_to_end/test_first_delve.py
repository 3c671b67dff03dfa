import json
import re
import runpy
import subprocess
import sys

from support.processes import ROOT, rollbook

EXAMPLE = ROOT / "examples/first_delve.py"


async def test_the_example_plays_a_delve_whose_exports_verify_and_replay(
    scratch, start_server, tmp_path, capsys
):
    server = start_server("--data", scratch())
    tables = await runpy.run_path(EXAMPLE)["delve"](server.url, tmp_path)

    story = capsys.readouterr().out
    for told in ("the Knight", "the Bandit", "Brine Crypt", "Zombie #2 appears", "session ends"):
        assert told in story
    assert [table.role for table in tables.values()] == ["referee", "player", "player", "spectator"]
    for name, table in tables.items():
        file = tmp_path / f"{name}.jsonl"
        report = json.loads(rollbook("verify", file, "--pin", tables["mira"].pin, "--json").stdout)
        assert (report["ok"], report["unrevealed"]) == (True, 0)
        assert report["verified"] >= 4
        assert (report["redacted"] == 0) == (name == "referee")
        assert json.loads(rollbook("replay", file, "--json").stdout) == table.view
        assert table.warnings == ()


def test_the_manuals_program_runs(server):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.DOTALL)[1]
    program = program.replace("http://127.0.0.1:8765", server.url)
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60
    )
    assert "the Knight joins the party" in run.stdout, run.stderr
