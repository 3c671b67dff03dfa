"""The SDK and the command line."""

import json

import pytest

from rollbook import RollbookError, connect, create_table
from rollbook.clients.sdk.chain_checker import ChainChecker
from rollbook.domain.log.chain import genesis
from support.auditing import VIEWERS, export_of, file_of, rechained, values_of
from support.processes import rollbook


async def test_the_sdk_looks_back_forks_and_deletes(server):
    invites = await create_table(server.url, "The Salt Stair")
    async with connect(invites.referee, "Ref") as table, connect(invites.player, "Mo") as player:
        made = await player.play("create_character", name="Mira", playbook="knight", faces=[11])
        await table.play("harm", target="Mira", amount=2)
        hidden = await table.play("roll", dice="d6", hidden=True)
        await player.reach((await table.play("disclose", seq=hidden.seq)).seq)
        assert (player.warnings, player.connected) == ((), True)

        assert [change["new"] for change in await player.why("/characters/Mira/hp")] == [12, 10]
        assert await table.view_at(made.seq, seat="Mo") == await player.view_at(made.seq)
        moves = [entry["move"] async for entry in player.chronicle(actor="Ref", limit=1)]
        assert moves == ["disclose", "harm"]
        [sheet] = (await player.sheets(at=made.seq)).values()
        assert sheet["sections"][0]["lines"][0]["value"].startswith("12")
        assert (await player.odds("check", ability="str"))["first_roll"]["sides"] == 20
        assert (await player.journal()).startswith("# The Salt Stair: session 1")

        async with connect((await table.fork(made.seq, name="Unharmed")).referee) as copy:
            assert [each["hp"] for each in copy.view["characters"].values()] == [12]
            await copy.delete(confirm="Unharmed")
        with pytest.raises(RollbookError, match="no such table"):
            await connect(copy.link)


def test_a_client_warns_of_a_disclosure_that_is_not_the_hidden_event(delve):
    delve.play("roll", [1], dice="d20", hidden=True)
    delve.play("disclose", seq=len(delve.log) - 1)
    rows = values_of(export_of(delve, VIEWERS["p1"]))[1:]
    rows[-1]["event"]["event"]["faces"] = [20]
    checker = ChainChecker(genesis("table"))
    checker.follow(rows, delve.records[-1].pin)
    assert checker.warnings[0] == "Row 10 discloses something other than row 7"


@pytest.fixture
def file(delve, tmp_path):
    delve.knight()
    delve.play("harm", target="Mira", amount=2)
    delve.play("undo", reason="A \x1b[2J slip")
    (tmp_path / "log.jsonl").write_bytes(export_of(delve))
    return tmp_path / "log.jsonl"


def test_an_export_is_read_at_the_command_line(file, tmp_path):
    assert "[retracted] Mira" in rollbook("replay", file, "--kind", "harm", "--seat", "P2").stdout
    assert r"Reason: A \x1b[2J slip" in rollbook("docket", file, "--kind", "undo").stdout
    assert "Session 1" in rollbook("chapters", file).stdout
    assert "d12 typed" in rollbook("dice", file).stdout
    assert rollbook("journal", file, "-o", tmp_path / "game.html").returncode == 0
    assert (tmp_path / "game.html").read_text().startswith("<!doctype html>")


def test_verify_rules_reports_a_forged_outcome_and_fails(file):
    values = values_of(file.read_bytes())
    [row] = [row for row in values[1:] if row["event"]["type"] == "hp_lost"]
    row["event"]["hp"] = 11
    file.write_bytes(rechained(values))
    result = rollbook("verify", file, "--rules", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"], report["commands"]) == (1, False, 3)
    assert [each["seq"] for each in report["differences"]] == [row["seq"]]
    assert result.stderr.startswith(f"Row {row['seq']}: today's rules")


def test_a_damaged_export_imports_nothing(file, scratch):
    values, data = values_of(file.read_bytes()), scratch() / "data"
    values[3]["event"]["role"] = "player"
    file.write_bytes(file_of(values))
    result = rollbook("import", file, "--data", data)
    assert (result.returncode, result.stdout, data.exists()) == (1, "", False)
    assert result.stderr == "Line 4, row 3: it has been changed since it was exported\n"


async def test_a_table_is_forked_and_deleted_at_the_command_line(game):
    link = json.loads(rollbook("fork", game.link("referee"), "--json").stdout)["links"]["referee"]
    unconfirmed = rollbook("delete", link, "--confirm", "")
    assert (unconfirmed.returncode, "confirm with its name" in unconfirmed.stderr) == (1, True)
    assert rollbook("delete", link, "--confirm", "The Salt Stair").returncode == 0
    assert len(await game.referee.log()) == game.referee.seq
