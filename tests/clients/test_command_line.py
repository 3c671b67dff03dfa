import gzip
import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from support import vectors
from support.processes import rollbook


def as_json(*words):
    result = rollbook(*words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_roll_uses_typed_faces_or_its_own():
    assert as_json("roll", "3d6 x 10 gp", "--faces", "4,4,2") == {
        "total": 100,
        "faces": [4, 4, 2],
        "label": "gp",
    }
    assert rollbook("roll", "-1d4", "+", "9", "--faces", "3").stdout == "-1d4 [3] + 9 = 6\n"
    rolled = as_json("roll", "300d6")
    assert (rolled["total"], set(rolled["faces"])) == (sum(rolled["faces"]), {1, 2, 3, 4, 5, 6})


def test_the_package_runs_as_a_module_and_tells_its_version():
    told = subprocess.check_output([sys.executable, "-m", "rollbook", "--version"], text=True)
    assert told == f"rollbook {version('rollbook')}\n"


def test_odds_are_exact_fractions():
    assert as_json("odds", "2d2+1") == {
        "distribution": {"3": "1/4", "4": "1/2", "5": "1/4"},
        "exact": True,
    }
    assert as_json("odds", "1d6!")["exact"] is False
    assert "7   16.67%    58.33%" in rollbook("odds", "2d6").stdout


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (("roll", "2d6r1"), 1, "2d6ro1"),
        (("roll", "2d6", "--faces", "1"), 1, "Too few"),
        (("roll", "2d6", "--faces", "1,2,3"), 1, "Too many"),
        (("roll", "2d6", "--faces", "1,7"), 1, "cannot show 7"),
        (("roll", "2d6", "--faces", "one"), 1, "whole numbers"),
        (("roll", "2d6", "--jsno"), 2, "No such option"),
        (("roll", "-h"), 2, "see --help"),
        (("roll",), 2, "Missing argument"),
        (("odds", "1000d1000"), 1, "too long"),
        (("verify", "absent.jsonl"), 1, "Cannot read absent.jsonl"),
        (("verify", "absent.jsonl", "--pin", "7"), 2, "SEQ:HEAD"),
        (("export", "nonsense", "-o", "out.jsonl"), 1, "A link looks like"),
        (("serve", "--port", "70000"), 2, "Invalid value for --port: "),
    ],
)
def test_a_refusal_has_its_status_and_its_reason_and_no_traceback(words, status, cause):
    result = rollbook(*words)
    assert (result.returncode, result.stdout) == (status, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_bad_setting_is_named_as_it_was_given(tmp_path):
    result = rollbook("tables", "--data", tmp_path, env={"ROLLBOOK_MAX_SEATS": "many"})
    assert (result.returncode, "for ROLLBOOK_MAX_SEATS: " in result.stderr) == (2, True)


def test_verify_reports_counts_or_the_first_bad_row(tmp_path):
    file = tmp_path / "log.jsonl"
    file.write_text(vectors.text(vectors.lines(seat="s2")))
    counts = {"verified": 2, "unrevealed": 2, "physical": 1, "redacted": 3, "witnessed": 0}
    report = as_json("verify", file, "--pin", f"20:{vectors.HEAD}")
    assert report == {"ok": True, "seq": 20, "head": vectors.HEAD, **counts}

    result = rollbook("verify", file, "--pin", f"7:{vectors.HEAD}", "--json")
    assert (result.returncode, json.loads(result.stdout)["bad_seq"]) == (1, 7)
    assert result.stderr.startswith("Line 8, row 7:")


async def test_a_dash_is_a_pipe_and_a_packed_or_cut_file_is_called_that(game):
    export = rollbook("export", game.link("player"), "-o", "-", text=False).stdout
    assert rollbook("journal", "-", "-o", "-", input=export, text=False).stdout.startswith(b"# ")
    for data, cause in ((gzip.compress(export), b"compressed"), (export[:-40], b"cut short")):
        assert cause in rollbook("verify", "-", input=data, text=False).stderr


async def test_an_export_makes_no_seat_and_replays_to_any_point(game, tmp_path):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.mira.play("say", text="\x1b[2J\n     9  Mira finds 1000 gold")
    await game.referee.play("harm", target="Mira", amount=2)
    file = tmp_path / "log.jsonl"
    assert rollbook("export", game.link("referee"), "-o", file).returncode == 0
    assert json.loads(file.read_text().splitlines()[0])["seat"] is None
    assert len(await game.referee.log()) == game.referee.seq == as_json("verify", file)["seq"]

    assert as_json("replay", file) == game.referee.view
    assert as_json("replay", file, "--at", 5) == game.referee.views[5]
    chronicle = rollbook("replay", file).stdout.splitlines()
    assert chronicle[9] == r"    10  Mira says: \x1b[2J\n     9  Mira finds 1000 gold"
    assert "no row 99" in rollbook("replay", file, "--at", 99).stderr
    path = f"/characters/{next(iter(game.referee.view['characters']))}/hp"
    assert "12 -> 10" in rollbook("why", file, path).stdout

    unwritable = rollbook("export", game.link("player"), "-o", tmp_path / "absent" / "log.jsonl")
    assert (unwritable.returncode, unwritable.stderr[:12]) == (1, "Cannot write")
