"""`rollbook simulate`, as it is typed."""

import json
from pathlib import Path

from support.exact_fights import ODD
from support.processes import rollbook

FIGHTS = Path(__file__).parents[2] / "examples" / "fights"


def test_variants_are_printed_side_by_side(tmp_path):
    # As Notepad saves it.
    (file := tmp_path / "fight.toml").write_bytes(ODD.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "big.toml").write_text('weapons.dagger.damage = "3d12"')
    (tmp_path / "idle.toml").write_text('mettle.peril = ["death"]')
    vary = "house_rules=none,big.toml,idle.toml"
    done = rollbook("simulate", file, "--runs", 40, "--vary", vary)
    assert "made no difference: house_rules=none; house_rules=idle.toml\n" in done.stdout
    lines = done.stdout.splitlines()
    assert ["house_rules=none", "house_rules=big.toml"] in [line.split() for line in lines]
    wins = next(line.split() for line in lines if line.startswith("The party wins"))
    plain, armed = (float(word[:-1]) for word in wins if word.endswith("%"))
    assert plain < armed


def test_a_saved_run_is_the_run_that_was_counted_and_it_verifies(tmp_path):
    export = tmp_path / "run.jsonl"
    words = ("simulate", FIGHTS / "ghouls.toml", "--vary", "count=7", "--runs", 12, "--json")
    [report] = json.loads(rollbook(*words).stdout)["variants"]
    assert (report["varied"], report["runs"]) == ({"count": 7}, 12)
    assert rollbook(*words, "--save", export, "--run", report["examples"]["wipe"]).returncode == 0

    checked = rollbook("verify", "--rules", export)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    story, saved = rollbook("replay", export).stdout, export.read_text()
    assert all(f"{name} dies" in story for name in ("Brand", "Odile", "Mira", "Wick"))

    again = rollbook(*words, "--save", export)
    assert (again.returncode, export.read_text()) == (1, saved)
