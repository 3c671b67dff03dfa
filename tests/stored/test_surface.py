"""What a release offered stays on offer. If this fails, mend the code and never the file."""

import json
from pathlib import Path

import pytest

from support.surface import breaks, surface

RELEASES = sorted(Path(__file__).parent.glob("*/surface.json"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
def test_nothing_released_is_gone_or_newly_required(release):
    assert list(breaks(json.loads(release.read_text()), surface())) == []


def test_only_optional_additions_are_let_pass():
    released = {"move a": "x! y", "move b": "x", "move c": "x"}
    now = {"move a": "x z", "move b": "x! w!", "move d": "x!"}
    assert list(breaks(released, now)) == [
        "move a has lost y",
        "move b now needs x!",
        "move b now needs w!",
        "move c is gone",
    ]
