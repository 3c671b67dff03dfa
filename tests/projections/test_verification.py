import json

import pytest
from msgspec.structs import asdict

from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import Pin, leaf_of
from rollbook.projections.exports import BadLog, export_line, read_export
from rollbook.projections.history.archive import Archive
from rollbook.projections.verification import verify
from support.tampered import BAD_FILES, DISCLOSURE, RESAVED, SHORT, UNREADABLE
from support.vectors import EVENTS, HEAD, declared, lines, text


def check(values, *pins):
    return verify(read_export(text(values).encode()), pins)


def pin_at(seq):
    return Pin.parse(f"{seq}:{lines(EVENTS[:seq])[0]['head']}")


@pytest.mark.parametrize(
    ("seat", "counts"),
    [
        (None, {"verified": 4, "unrevealed": 1, "physical": 1, "redacted": 0}),
        ("s2", {"verified": 2, "unrevealed": 2, "physical": 1, "redacted": 3}),
    ],
)
def test_every_role_reaches_the_same_head_and_counts_what_it_can_see(seat, counts):
    report = check(lines(seat=seat), pin_at(0), pin_at(7), pin_at(20))
    assert asdict(report) == {"ok": True, "seq": 20, "head": HEAD, "witnessed": 0, **counts}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_bad_log_is_refused_at_its_first_bad_row(reason):
    seq, values = BAD_FILES[reason]
    with pytest.raises(BadLog, match=reason) as refusal:
        check(values)
    assert refusal.value.seq == seq


def test_a_true_disclosure_checks_against_the_leaf_that_a_player_holds():
    assert check(lines([*EVENTS[:5], DISCLOSURE], seat="s2")).redacted == 2


def test_only_a_pin_catches_a_log_that_was_wholly_rewritten_or_cut():
    rewritten = lines([EVENTS[0], declared("s2", "a1", "1d4", 1, 2)])
    assert check(rewritten).ok
    with pytest.raises(BadLog, match="not the one that was pinned"):
        check(rewritten, pin_at(2))
    with pytest.raises(BadLog, match="went further"):
        check(SHORT, pin_at(4))


@pytest.mark.parametrize("how", RESAVED)
def test_an_export_that_was_only_saved_again_still_verifies(how):
    assert verify(read_export(RESAVED[how])).head == HEAD


@pytest.mark.parametrize(
    ("data", "reason"),
    UNREADABLE,
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_the_line_and_the_cause(data, reason):
    with pytest.raises(BadLog, match=reason):
        read_export(data)


def test_a_written_row_is_one_line_to_any_reader_and_has_no_sentence():
    row = lines()[2]
    [line] = export_line({**row, "text": "A sentence"}).decode().splitlines()
    leaf = leaf_of(bytes.fromhex(row["salt"]), canonical(row["event"]))
    assert json.loads(line) == {**row, "check": leaf.hex()[:8]}


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        ({"type": "teleported"}, "needs a newer Rollbook"),
        ({"type": "said"}, "malformed said"),
        ({"type": "round_ended", "group": "party", "round": 1}, "does not fit the game"),
    ],
)
def test_a_sound_chain_of_nonsense_is_not_replayed(event, reason):
    with pytest.raises(BadLog, match=f"row 1: .*{reason}"):
        Archive(read_export(text(lines([{"rule": "core.table", **event}])).encode()))
