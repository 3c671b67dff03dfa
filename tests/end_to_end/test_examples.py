import json
import re
import runpy
import subprocess
import sys

import msgspec
import pytest

from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from support.processes import ROOT, rollbook

EXAMPLES = {
    "first_delve": ("stonehell", "Enter Zombie #2"),
    "sorcerers_road": ("hexagram", "Haven turn 1"),
    "toll_bridge": ("pool", "Persuasion check"),
    "dead_in_the_cellar": ("odd", "save for initiative"),
    "the_kings_silver": ("bx", "Initiative: "),
}


@pytest.mark.parametrize("example", EXAMPLES)
async def test_an_example_plays_a_game_whose_exports_verify_and_replay(
    example, server, tmp_path, capsys, monkeypatch
):
    monkeypatch.syspath_prepend(ROOT / "examples")
    company = await runpy.run_path(ROOT / f"examples/{example}.py")["play"](server.url, tmp_path)

    preset, told = EXAMPLES[example]
    assert company.referee.view["table"]["preset"] == preset
    assert told in capsys.readouterr().out
    for name, table in vars(company).items():
        archive = Archive(read_export((tmp_path / f"{name}.jsonl").read_bytes()))
        view = archive.folds_after(table.seq).referee
        assert json.loads(msgspec.json.encode(view)) == table.view
        assert table.warnings == ()
    checked = rollbook(
        "verify", tmp_path / "referee.jsonl", "--pin", company.mira.pin, "--rules", "--json"
    )
    report = json.loads(checked.stdout)
    assert (report["ok"], report["unrevealed"], report["redacted"]) == (True, 0, 0)
    assert report["verified"] >= 4


def test_the_manuals_program_runs(server):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.DOTALL)[1]
    program = program.replace("http://127.0.0.1:8765", server.url)
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60
    )
    assert "the Knight joins the party" in run.stdout, run.stderr
