"""Logs that 0.1.0 wrote, with each fault that has been corrected since. They are not made again."""

from pathlib import Path

import pytest

from rollbook.domain.games import HEXAGRAM
from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from rollbook.projections.recheck import recheck
from support.auditing import rechained, values_of
from support.delve import Delve

LOGS = Path(__file__).parent / "corrected"


def rechecked(export):
    return recheck(Archive(read_export(export)))


@pytest.mark.parametrize(
    "name", ["stonehell", "hexagram", "time", "pool", "stat_lines", "encounters"]
)
def test_an_honest_log_of_the_old_rules_has_no_differences(name):
    assert rechecked((LOGS / f"{name}.jsonl").read_bytes()).differences == []


def test_a_forgery_that_comes_before_the_correction_is_still_found():
    values = values_of((LOGS / "hexagram.jsonl").read_bytes())
    [healing] = [v["event"] for v in values[1:] if v["event"]["type"] == "spell_rolled"]
    healing["total"] += 5
    assert [each.move for each in rechecked(rechained(values)).differences] == ["cast"]


def test_a_spear_may_have_cost_four_coins_but_not_two():
    values = values_of((LOGS / "pool.jsonl").read_bytes())
    assert rechecked(rechained(values)).unchecked == 1
    [payment] = [v["event"] for v in values[1:] if v["event"]["type"] == "coins_counted"]
    payment.update(change=-4, coins=26)
    assert [each.move for each in rechecked(rechained(values)).differences] == ["buy"]


def test_only_the_stat_lines_that_were_misread_go_unchecked():
    values = values_of((LOGS / "stat_lines.jsonl").read_bytes())
    assert rechecked(rechained(values)).unchecked == 5
    *_, zombie = (v["event"] for v in values[1:] if v["event"]["type"] == "foe_statted")
    zombie["stats"]["ac"] = 19
    assert [each.move for each in rechecked(rechained(values)).differences] == ["spawn"]


def test_a_catastrophe_that_was_left_open_can_be_answered():
    delve = Delve(HEXAGRAM)
    records = Archive(read_export((LOGS / "hexagram.jsonl").read_bytes())).records
    for record in records[len(delve.log) :]:
        delve.append(record.event)
    assert delve.prompt.question == "How does Ash's Ward misfire?"
    delve.answer("told", [])
    assert delve.state.prompts == {}
