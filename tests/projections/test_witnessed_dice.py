"""The verifier on witnessed dice, and the vectors that docs/log.md gives for them."""

import re

import pytest

from rollbook.projections.exports import BadLog, read_export
from rollbook.projections.verification import verify
from support.processes import ROOT
from support.vectors import SALTS, lines, text
from support.witnessed_log import ANSWERS, FORGERIES, KEYS, LOG, OPEN_SEAL, SOUND, secret_of
from support.witnessing import hashed


def check(values):
    return verify(read_export(text(values).encode()))


@pytest.mark.parametrize("whose", SOUND)
def test_witnessed_dice_verify_while_their_session_is_open(whose):
    values, count = SOUND[whose]
    report = check(values)
    assert (report.verified, report.witnessed, report.unrevealed) == (count, count, 0)


@pytest.mark.parametrize(("reason", "seq", "values"), FORGERIES)
def test_a_forgery_is_refused_at_its_row(reason, seq, values):
    with pytest.raises(BadLog, match=reason) as refusal:
        check(values)
    assert refusal.value.seq == seq


def test_the_manuals_vectors_are_those_of_a_log_that_verifies():
    section = (ROOT / "docs/log.md").read_text().partition("### Vectors")[2].partition("\n#")[0]
    assert dict(re.findall(r"^(\w[\w ]*?)  +([0-9a-f, ]+)$", section, re.M)) == {
        "head 1": lines(LOG[:1])[0]["head"],
        "salt": SALTS[1],
        **{name: OPEN_SEAL[name] for name in ("command", "open", "hidden", "seal")},
        **{f"pledge {seat}": hashed("pledge", answer).hex() for seat, answer in ANSWERS},
        "open secret": secret_of(KEYS[0], OPEN_SEAL).hex(),
        "faces": ", ".join(map(str, LOG[3]["faces"])),
    }
