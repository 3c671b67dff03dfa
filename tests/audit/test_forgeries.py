"""A real game's export, tampered with."""

import json
from unicodedata import normalize

import pytest

from rollbook.domain.audit.undoing import Restored
from rollbook.domain.core.table.sessions import reveal_secrets
from rollbook.domain.log.chain import Pin
from rollbook.projections.exports import BadLog, read_export
from rollbook.projections.history.archive import Archive
from rollbook.projections.recheck import recheck
from rollbook.projections.verification import verify
from rollbook.server.requests.table_admin import check_whole
from support.auditing import VIEWERS, archive_of, ask, export_of, file_of, rechained, values_of
from support.delve import SECRETS, Delve


@pytest.fixture(scope="module")
def played():
    delve = Delve()
    delve.knight()
    delve.play("spawn", monster="Ogre", hp=731)
    delve.combat_turn()
    delve.play("attack", [18], by="p1", roll_rest=True)
    delve.play("roll", by="p2", dice="d20")
    delve.play("end_session")
    table = delve.state.table
    kept = {table.commitment: SECRETS.open, table.hidden_commitment: SECRETS.hidden}
    for event in reveal_secrets(table, kept):
        delve.append(event)
    return delve


@pytest.fixture
def values(played):
    return values_of(export_of(played))


def last(values, kind):
    return [row for row in values[1:] if row["event"]["type"] == kind][-1]


def refusal(data, *pins):
    with pytest.raises(BadLog) as refused:
        Archive(read_export(data), pins)
    return refused.value


def differences(data):
    return recheck(Archive(read_export(data))).differences


def test_a_changed_face_is_caught_at_its_line_even_with_the_chain_recomputed(values):
    row = last(values, "dice_rolled")
    row["event"]["faces"] = [row["event"]["faces"][0] % 20 + 1]
    assert refusal(file_of(values)).line == row["seq"] + 1
    forged = refusal(rechained(values))
    assert (forged.seq, "not those of the secret" in forged.reason) == (row["seq"], True)


def test_an_edit_that_breaks_only_the_chain_is_found_at_its_line(values):
    values[4]["event"]["seat"]["name"] = "Someone else"
    bad = refusal(b"\n\n" + file_of(values))
    assert str(bad) == "Line 7, row 4: it has been changed since it was exported"


def test_an_edit_to_the_header_or_one_that_cannot_be_seen_is_named(delve):
    delve.play("say", text="Café")
    text = export_of(delve).decode()
    assert "accents" in refusal(normalize("NFD", text).encode()).reason
    assert refusal(text.replace('"origin":"table"', '"origin":"other"').encode()).line == 1


def test_a_forged_undo_cannot_take_a_part_of_the_view_away(values):
    event = {"type": "restored", "rule": "core.undo", "values": [["/seats", None]]}
    assert "does not fit" in refusal(rechained([*values, {**values[1], "event": event}])).reason


@pytest.mark.parametrize(("longer", "reason"), [(-99, "ends before"), (1, "begins before")])
def test_a_command_with_a_false_last_row_is_refused(values, longer, reason):
    [spawn] = [row["event"] for row in values[1:] if row["event"].get("move") == "spawn"]
    spawn["last"] += longer
    assert reason in refusal(rechained(values)).reason


TAMPERINGS = {
    "dropped": lambda values: values[:4] + values[5:],
    "reordered": lambda values: [*values[:4], values[5], values[4], *values[6:]],
    "inserted": lambda values: [*values[:4], dict(values[3]), *values[4:]],
    "cut short": lambda values: values[:4],
}


@pytest.mark.parametrize("how", TAMPERINGS)
def test_moved_rows_are_caught_at_the_first_and_by_a_pin_if_the_chain_is_recomputed(values, how):
    pin = Pin.parse(f"{values[0]['seq']}:{values[0]['head']}")
    tampered = TAMPERINGS[how](values)
    bad = refusal(file_of(tampered))
    assert (bad.line, bad.seq) == (5, 4)
    refusal(rechained(tampered), pin)


def test_a_forged_damage_total_passes_the_chain_and_the_dice_but_not_the_rules(values):
    assert differences(file_of(values)) == []
    row = last(values, "foe_harmed")
    row["event"]["amount"] += 40
    forged = rechained(values)
    assert verify(read_export(forged)).ok
    [difference] = differences(forged)
    assert (difference.seq, difference.move) == (row["seq"], "attack")
    assert str(row["event"]["amount"]) in difference.recorded
    assert str(row["event"]["amount"] - 40) in difference.expected


def test_the_rules_catch_an_outcome_that_no_command_made(values):
    stray = {**last(values, "foe_harmed")}
    [difference] = differences(rechained([*values, stray]))
    assert (difference.seq, difference.move) == (len(values), None)


def test_the_rules_catch_a_move_that_they_would_have_refused(values):
    for row in values[1:]:
        if row["event"].get("move") == "end_session":
            row["event"]["actor"] = "p1"
    [difference] = differences(rechained(values))
    assert difference.expected == "A refusal: Only the referee may make the move “End session”"


def test_the_rules_catch_a_die_that_was_swapped_for_a_bigger_one(values):
    last(values, "dice_rolled")["event"]["sides"] = [100]
    [difference] = differences(rechained(values[:-2]))
    assert difference.expected == "A d20 that the log does not have."


def test_a_field_that_a_record_has_gained_since_is_no_difference(delve):
    delve.knight()
    delve.rule("Mira", "conditions/wet", {"name": "Wet"})
    delve.rule("Mira", "conditions/wet", None)
    delve.play("undo")
    today = export_of(delve).decode()
    older = today.replace(r",\"transient\":false", "")
    assert today.count("transient") - older.count("transient") == 3
    assert differences(rechained(values_of(older))) == []
    forged = values_of(older)
    forged[-2]["event"]["values"][0][1] = json.dumps({"name": "Wet", "transient": True})
    assert [each.move for each in differences(rechained(forged))] == ["undo"]


def test_only_a_whole_log_is_checked_by_the_rules_or_imported(played, values):
    own = archive_of(played, VIEWERS["p1"])
    own.header.role = "referee"
    for use in (recheck, check_whole):
        with pytest.raises(BadLog, match="referee's export"):
            use(own)
    with pytest.raises(BadLog, match="middle of this command"):
        check_whole(Archive(read_export(rechained(values[:8]))))


async def test_why_does_not_repeat_a_huge_entry_for_each_of_its_changes(delve, monkeypatch):
    delve.knight()
    delve.play("say", text="Long " * 1000)
    *values, declared, _ = values_of(export_of(delve))
    path = f"/characters/{delve['Mira'].id}/hp"
    event = {"type": "restored", "rule": "core.undo", "values": [[path, "1"], [path, "2"]] * 50}
    declared["event"]["last"] += 199
    rows = [{**declared, "event": event} for _ in range(200)]
    archive, told = Archive(read_export(rechained([*values, declared, *rows]))), []
    monkeypatch.setattr(Restored, "sentence", lambda event: told.append(event) or "")
    found = await ask(archive, "why", path=path, limit=200)
    assert (bool(found["next"]), found["changes"][-1]["new"]) == (True, 2)
    assert len({each["seq"] for each in found["changes"]}) * 20 == len(found["changes"])
    assert len(told) < 400


PROMPT = {"id": "q", "seat": "ref", "rule": "", "question": "?", "options": [], "step": "unheard"}


@pytest.mark.parametrize(
    "event",
    [
        {"type": "house_rules_set", "content": '{"weapons": 7}', "summary": ""},
        {"type": "asked", "prompt": PROMPT},
    ],
)
def test_a_log_from_which_no_move_could_be_made_is_not_imported(values, event):
    check_whole(Archive(read_export(file_of(values))))
    forged = rechained([*values, {**values[1], "event": {**event, "rule": "core.table"}}])
    with pytest.raises(BadLog, match="cannot play on"):
        check_whole(Archive(read_export(forged)))
