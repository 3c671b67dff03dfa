"""Plug-ins on real servers: found, left out, failing, and gone."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.processes import ROOT, Server, rollbook

OMENS = Path(__file__).with_name("omens.py")
LUCK = ROOT / "examples/plugin"


@pytest.fixture(scope="module")
def installed(scratch, store):
    """A gateway with the example package on its path, as pip installs it, and a broken one."""
    site = scratch()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", site, LUCK]
    subprocess.run(pip, check=True)
    (broken := site / "broken-1.0.dist-info").mkdir()
    (broken / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (broken / "entry_points.txt").write_text("[rollbook.plugins]\nbroken = no_such_module:it\n")
    program = ("env", f"PYTHONPATH={site}", sys.executable, "-m", "rollbook")
    flags = ("--redis", store.url, "--rate-limit", 0, "--plugin", OMENS)
    running = Server(scratch(), *flags, program=program)
    running.site = site
    yield running
    running.stop()


async def seen_by(wire):
    sheets, chronicle = await wire.query("sheets"), await wire.query("chronicle", limit=200)
    return wire.view, await wire.log(), chronicle, sheets


async def test_a_table_is_whole_without_its_plug_ins(installed, server, start_game, tmp_path):
    game = await start_game(installed, luck="on", omens="on")
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.mira.play("spend_luck", [4])
    for answers in (["yes"], []):
        await game.mira.play("pray")
        for option in answers:
            [prompt] = game.mira.view["prompts"]
            await game.mira.play("answer", prompt=prompt, option=option)
    await game.referee.play("end_session")
    await game.level()
    [(id, mira)] = game.tam.view["characters"].items()
    assert mira["plugins"] == {"luck": {"points": 2}, "omens": {"faith": 5}}

    # `server` is on the same store, and has no plug-in.
    for wire in game.everyone:
        before = await seen_by(wire)
        assert await seen_by(await game.join(wire.token, server)) == before
        assert ("wormwood" in json.dumps([before, wire.received])) == (wire is game.referee)
    player, referee = [await game.join(each.token, server) for each in (game.mira, game.referee)]
    assert "rollbook-luck" in (await player.command("spend_luck"))["message"]
    [prompt] = player.view["prompts"]
    assert len((await player.query("moves", move="answer"))["moves"]) == 2
    refusal = await player.command("answer", {"prompt": prompt, "option": "yes"})
    assert (refusal["code"], "omens.py" in refusal["message"]) == ("refused", True)
    path = f"/characters/{id}/plugins/luck/points"
    why = (await player.query("why", path=path))["changes"]
    assert [(each["what"], each["new"]) for each in why] == [("Mira's Luck", 3), ("Mira's Luck", 2)]
    assert (await player.query("rule", id="plugin.luck"))["title"] == "Luck points"

    await referee.play("dismiss", prompt=prompt)
    await referee.play("ruling", path=path, value=1, reason="A black cat")
    await referee.play("undo")
    await referee.play("create_character", name="Ash", playbook="bandit")
    await referee.play("set_option", name="omens", value="off")
    assert referee.view["characters"][id]["plugins"]["luck"] == {"points": 2}

    # Back with its plug-in, a character who came meanwhile gets their points.
    await game.referee.play("spend_luck", character="Ash")
    assert [each["plugins"]["luck"] for each in game.referee.view["characters"].values()] == [
        {"points": 2}
    ] * 2

    file, link = tmp_path / "log.jsonl", f"{server.url}/t/{game.table}#{referee.token}"
    assert rollbook("export", link, "-o", file).returncode == 0
    verify = ("verify", "--rules", "--json", file)
    absent = json.loads(rollbook(*verify).stdout)
    there = rollbook(*verify, "--plugin", OMENS, env={"PYTHONPATH": str(installed.site)})
    assert (absent["ok"], absent["unchecked"]) == (True, 6)
    assert [json.loads(there.stdout)[key] for key in ("differences", "unchecked")] == [[], 0]
    assert "Mira spends a luck point, rolls 4 and is lucky." in rollbook("replay", file).stdout
    copy = json.loads(rollbook("import", file, "--redis", installed.flags[1], "--json").stdout)
    table, token = copy["links"]["referee"].rpartition("/")[2].split("#")
    welcome = await (await game.wire(server)).ask("join", table=table, token=token, watch=True)
    assert welcome["view"]["characters"] == game.referee.view["characters"]


async def test_a_failing_plug_in_is_named_appends_nothing_and_harms_no_other_table(
    installed, start_game
):
    assert "The plug-in broken is left out. ModuleNotFoundError" in installed.log
    game, other = await start_game(installed, omens="on"), await start_game(installed)
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.mira.play("pray")
    seq, error = game.mira.seq, await game.mira.command("blaspheme")
    assert "Omens (omens.py) failed, and nothing was changed: KeyError at line" in error["message"]
    assert "wormwood" not in error["message"] + installed.log
    assert "plugin.omens" in installed.log
    offers = await game.mira.query("moves")
    assert (offers["seq"], "blaspheme" in {each["move"] for each in offers["moves"]}) == (seq, True)
    await other.mira.play("create_character", name="Mira", playbook="knight")
    assert "plugins" not in json.dumps(await other.referee.log())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def (", "SyntaxError"),
        ("x = 1", "It defines no rollbook.rules.Plugin"),
        ("p = Plugin('physical_dice', 'T', 'T')", "option physical_dice is defined by both"),
        (
            "p = Plugin('p', 'T', 'T')\n@p.move('A')\ndef attack(play): ...",
            "move attack is defined",
        ),
        ("p = Plugin('p', 'T', 'T')\n@p.move('A')\ndef a(play, n): ...", "n needs an annotation"),
    ],
)
def test_a_file_that_cannot_be_loaded_stops_the_server_with_its_cause(tmp_path, source, message):
    (file := tmp_path / "mine.py").write_text(f"from rollbook.rules import Plugin\n{source}\n")
    done = rollbook("serve", "--port", 0, "--data", tmp_path / "data", "--plugin", file)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "mine.py cannot be loaded" in done.stderr
    assert message in done.stderr
