"""Plug-ins' values on sheets and foe cards. They are drawn from the log's manifests alone."""

from collections.abc import Iterator

from msgspec import UNSET

from rollbook.domain.kernel.changes import pointer, value_at
from rollbook.domain.kernel.registry import manifests_on
from rollbook.domain.kernel.sheets import Section, SheetLine, listed
from rollbook.domain.plugins.storage import TABLE, in_words, path_to
from rollbook.domain.state import MOST, Character, Foe, Path, State
from rollbook.domain.state.plugins import Manifest


def sheet(state: State, character: Character) -> list[Section]:
    """A section for each plug-in, with the values of the character, their gear, group and table."""
    group, sections = state.dungeon.groups[character.group], []
    for manifest in manifests_on(state):
        lines = [*_lines(state, manifest, "character", character.path)]
        for key, item in character.items.items():
            lines += _lines(state, manifest, "item", (*character.path, "items", key), item.name)
        lines += _lines(state, manifest, "group", group.path, group.name)
        lines += _lines(state, manifest, "table", TABLE)
        sections.append(Section(manifest.title, "list", lines))
    return sections


def foe_lines(state: State, foe: Foe) -> list[SheetLine]:
    return [line for each in manifests_on(state) for line in _lines(state, each, "foe", foe.path)]


def _lines(
    state: State, manifest: Manifest, kind: str, holder: Path, whose: str = ""
) -> Iterator[SheetLine]:
    for spec in manifest.values:
        path = path_to(manifest.name, spec, holder)
        # A secret is in the referee's state alone, and so only on the referee's sheet.
        if spec.holder == kind and (value := value_at(state, path)) is not UNSET:
            shown = in_words(value) + (f" of {spec.most}" if spec.most < MOST else "")
            note = listed(whose, spec.secret and "secret")
            yield SheetLine(spec.title, shown, note, pointer(path), manifest.rule)
