"""YAML in a note: front matter, and the blocks of Obsidian's Fantasy Statblocks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml

_LONGEST = 20_000
_KEY = re.compile(r"[\w-]{1,40}:(?: |$)")
_FENCE = re.compile(r"```\w* *")
_LABELS = {
    "AC": ("ac", "armor_class", "armour_class"),
    "Armor": ("armor", "armour"),
    "HD": ("hit_dice", "hd"),
    "LV": ("lv", "level"),
    "HP": ("hp",),
    "Attacks": ("attack", "attacks", "atk"),
    "Damage": ("damage",),
    "THAC0": ("thac0", "thaco"),
    "Move": ("speed", "mv", "movement"),
    "Save": ("saves", "save", "jds"),
    "Morale": ("morale", "moral", "ml"),
    "NA": ("nbr", "appearing", "na"),
    "XP": ("xp",),
    "STR": ("str",),
    "DEX": ("dex",),
    "WIL": ("wil",),
}
_POWERS = ("traits", "abilities")


class Note(NamedTuple):
    start: int
    end: int
    name: str
    fields: list[str]
    """Its figures, as the lines of a stat block."""
    prose: list[str]


def without_yaml(texts: Sequence[str]) -> tuple[list[str], list[Note]]:
    """The lines with their YAML made blank, and the monsters that it held."""
    kept, notes = list(texts), []
    for start, end in _runs(texts):
        front = start > 0 and texts[start - 1].endswith("---") and texts[end : end + 1] == ["---"]
        named = any(line.startswith("name:") for line in texts[start:end])
        document = _parsed("\n".join(texts[start:end])) if front or named else {}
        note = _note(document, start, end)
        if note or (front and document and texts[start][0].islower()):
            kept[start:end] = [""] * (end - start)
        if note:
            notes.append(note)
    return ["" if _FENCE.fullmatch(line) else line for line in kept], notes


def _runs(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The runs of lines that begin with a key, and go on with keys or indented lines."""
    start = None
    for at, line in enumerate([*texts, ""]):
        if start is None:
            start = at if _KEY.match(line) else None
        elif not (_KEY.match(line) or line.startswith(("  ", "- "))):
            yield start, at
            start = None


def _parsed(text: str) -> dict[str, Any]:
    try:
        # This loader makes only strings, lists and dicts, so `1-1` and `010` stay as written.
        document = yaml.load(text[:_LONGEST], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    return {key.lower(): each for key, each in document.items()} if type(document) is dict else {}


def _note(document: dict[str, Any], start: int, end: int) -> Note | None:
    values = {
        label: next(filter(None, (_words(document.get(key)) for key in keys)), "")
        for label, keys in _LABELS.items()
    }
    name = _words(document.get("name"))
    if not name or not (values["HD"] or values["HP"]):
        return None
    prose = [_words(document.get("description")), ""]
    for powers in map(document.get, _POWERS):
        for each in powers if isinstance(powers, list) else ():
            if isinstance(each, dict):
                prose.append(f"**{_words(each.get('name'))}:** {_words(each.get('desc'))}")
    fields = [f"{label}: {value}" for label, value in values.items() if value]
    return Note(start, end, name, fields, prose)


def _words(value: object) -> str:
    if isinstance(value, list):
        return "/".join(each for each in value[:10] if isinstance(each, str))
    return " ".join(value.split()) if isinstance(value, str) else ""
