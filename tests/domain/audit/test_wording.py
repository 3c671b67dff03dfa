"""Changes and rulings are told in words."""

import re

import pytest

from rollbook.domain.audit.reversal import differences
from rollbook.domain.audit.rulings import Ruled
from rollbook.domain.audit.wording import Wording
from rollbook.domain.games import PRESETS
from support.auditing import meddle
from support.delve import Delve, the

RAW = re.compile(r"[0-9a-f]{16}|[{}\[\]]|[a-z]_[a-z]|/\w+/|: (True|False|None|null|UNSET)\b")


@pytest.mark.parametrize("preset", PRESETS)
def test_no_change_of_a_random_game_shows_an_id_a_key_or_json(preset):
    delve = Delve(PRESETS[preset])
    before, told = delve.state, set()
    for _ in meddle(delve, seed=5, moves=200):
        words = Wording(before, delve.state)
        for one, other in ((before, delve.state), (delve.state, before)):
            told |= {words.change(*change) for change in differences(one, other)}
        before = delve.state
    assert len(told) > 100
    assert [text for text in told if RAW.search(text)] == []


@pytest.mark.parametrize(
    ("name", "field", "value", "words"),
    [
        ("Mira", "max_hp", 9, "Mira's maximum HP is 9, not 12"),
        ("Mira", "scores/str", 9, "Mira's STR is 9, not 14"),
        ("Mira", "status", "dead", "Mira's status is dead, not standing"),
        ("Mira", "conditions/lost", {"name": "Lost"}, "Mira's Lost is added"),
        ("Ogre", "dead", True, "Ogre is dead"),
        ("Ogre", "weak_to", ["fire", "iron"], "Ogre's weakness is fire, iron, not none"),
        (
            "Ogre",
            "attacks",
            [{"dice": {"count": 2, "sides": 4}, "bonus": 1}],
            "Ogre's damage is 2d4+1, not 1d6",
        ),
    ],
)
def test_a_ruling_reads_as_a_sentence(delve, name, field, value, words):
    delve.knight()
    delve.foe()
    ruled = the(Ruled, delve.rule(name, field, value))
    assert ruled.sentence() == f"REF rules that {words}. Reason: For the test"
