"""Exports that releases have written. If one fails here, mend the code and never the file."""

import json
from pathlib import Path

import pytest

from rollbook.domain.presets import PRESETS
from rollbook.projections.annals.archive import Archive
from rollbook.projections.exports import read_export
from rollbook.server.copies import check_whole
from support.auditing import ask

EXPORTS = sorted(Path(__file__).parent.glob("*/*.jsonl"))


def as_far_as(view, expected):
    """A later release may add fields to a view, but no member to one of its collections."""
    if not (isinstance(view, dict) and isinstance(expected, dict)):
        return view
    members = {
        key for key, each in view.items() if isinstance(each, dict) and each.get("id") == key
    }
    return {
        key: as_far_as(each, expected.get(key))
        for key, each in view.items()
        if key in expected or key in members
    }


def test_every_preset_has_a_stored_export():
    assert {export.stem for export in EXPORTS} == set(PRESETS)


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_a_stored_export_verifies_and_replays_to_its_final_views(export):
    archive = Archive(read_export(export.read_bytes()))
    check_whole(archive)
    assert archive.report.verified
    views = json.loads(export.with_suffix(".views.json").read_text())
    for role, seat in (("referee", None), ("spectator", "spectator")):
        view = (await ask(archive, "view", seat=seat))["view"]
        assert as_far_as(view, views[role]) == views[role]
