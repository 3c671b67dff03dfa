"""Values of the view, and changes to them, in the words of the game.

A field that is not listed here is called by its own name, so a new one needs no code.
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import UNSET

from rollbook.domain.content.loading import summary_of
from rollbook.domain.core.table.track_places import track_title_at
from rollbook.domain.kernel.changes import child, value_at
from rollbook.domain.kernel.registry import REGISTRY
from rollbook.domain.plugins.storage import in_words, is_plugin_value, title_at
from rollbook.domain.state import Damage, Duration, Path, State

_KINDS: dict[Path, str] = {
    ("characters",): "character",
    ("combat", "foes"): "foe",
    ("dungeon", "groups"): "group",
    ("dungeon", "areas"): "area",
    ("dungeon", "passages"): "passage",
    ("dungeon", "zones"): "zone",
    ("dungeon", "tables"): "random table",
    ("dungeon", "outlines"): "outline",
    ("dungeon", "cutouts"): "picture on the map",
    ("dungeon", "pictures"): "picture",
    ("dungeon", "handouts"): "handout",
    ("loot",): "pile",
    ("notebook",): "page",
    ("seats",): "seat",
    ("combat", "fights"): "fight",
    ("dungeon", "encounters"): "next encounter",
    ("prompts",): "question",
    ("docket", "precedents"): "precedent",
    ("docket", "rulings"): "standing ruling",
    ("docket", "challenges"): "challenge",
}
_LABELS = {
    "hp": "HP",
    "max_hp": "maximum HP",
    "ac": "ascending AC",
    "attacks": "damage",
    "area": "place",
    "row": "row of dice",
    "pool": "attack pool",
    "owner": "player",
    "lent_to": "borrower",
    "gone": "departure",
    "after_foes": "list of those who act after the foes",
    "felled_by": "felling blow",
    "weak_to": "weakness",
    "resists": "resistance",
    "save_under": "save",
    "harm_model": "way of taking harm",
    "seen_from": "known side",
    "shown_at": "entry that showed it",
    "no_way_from": "dead end",
    "at": "square",
    "manifests": "list of plug-ins",
    "plugins": "plug-in values",
    "plugin_secrets": "secret plug-in values",
    "file": "image",
    "box": "extent",
    "points": "shape",
    "painted": "paint",
    "lasts": "duration",
    "identities": "secrets of items",
    "started_tracks": "list of tracks",
    "started_secret_tracks": "list of secret tracks",
    "house_rules": "house rules",
    "house_monsters": "secret house rules",
}
_KEYED = {
    "scores": "{upper}",
    "full_scores": "full {upper}",
    "skills": "skill in {key}",
    "borrowed_skills": "borrowed skill in {key}",
    "skill_dice": "dice to place ({key})",
    "marked": "marked boxes ({key})",
    "spent": "uses of {key}",
    "used_in_session": "last session with {key}",
    "turns": "count of {key} turns",
    "moved": "move for {key}",
    "recovered": "recovery for {key}",
    "waived": "waived hazard ({key})",
    "melee": "melee with {key}",
    "defended": "defence by {key}",
    "used": "options used by {key}",
    "initiative": "initiative for {key}",
    "exits": "way out",
    "identities": "secret of an item",
    "notebook": "page",
    "rulings": "standing ruling",
    "tracks": "{key}",
    "lore": "number for {key}",
}
"""What one member of each collection is called."""
_FLAGS = {
    "dead": ("alive", "dead"),
    "hurt": ("unhurt", "hurt"),
    "armed": ("unarmed", "armed"),
    "away": ("present", "away"),
    "fresh": ("adventuring", "yet to set out"),
    "known": ("unknown to players", "known to players"),
    "explored": ("unexplored", "explored"),
    "revealed": ("unrevealed", "revealed"),
    "secret": ("in plain sight", "secret"),
    "scavenged": ("untouched", "scavenged"),
    "fading": ("holding on", "fading"),
}
"""What a thing is while the field is false, and while it is true."""
_RECORDS = {"items": "{}", "conditions": "the condition {}", "spells": "the spell {}"}
_REFERENCES = {
    *("owner", "lent_to", "leader", "bound_to", "seat", "group", "area", "zone", "start", "end"),
    *("seen_from", "no_way_from", "encounters", "entrance", "after_foes", "author", "places"),
}
_KEYWORDS = {"held", "skill", "harm_model", "hazard", "quirks", "morale_triggers", "free_turn"}
_UNTOLD = {
    "file",
    "box",
    "points",
    "id",
    "pending",
    "audience",
    "data",
    "step",
    "rule",
    "mark",
    "revision",
}
_DRAWN = {"file", "box", "points", "painted"}
"""Hashes and pixels, which tell people nothing."""
_ID = re.compile(r"[0-9a-f]{16}")


def label_of(key: str) -> str:
    return _LABELS.get(key, key.replace("_", " "))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def flag_words(path: Path) -> tuple[str, str] | None:
    """The words for false and true, for a field such as `dead` that says what its owner is."""
    return _FLAGS.get(path[-1]) if len(owned(path)) == 1 else None


def owned(path: Path) -> Path:
    """The path from the character, foe or other thing that has the value."""
    return _split(path)[1]


def _split(path: Path) -> tuple[Path, Path]:
    """The path of the thing that owns a value, if one does, and the rest."""
    depth = next((n + 1 for n in (1, 2) if path[:n] in _KINDS and len(path) > n), 0)
    return path[:depth], path[depth:]


def _possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def _plain(value: Any) -> Any:
    return value if value is UNSET else msgspec.to_builtins(value)


class Wording:
    """Names things as the first of these states that has them does."""

    def __init__(self, *states: State) -> None:
        self._states = states

    def change(self, path: Path, old: Any, new: Any) -> str:
        """A change in words. Such as "Mira's HP: 12 → 3". A side with no value is UNSET."""
        old, new = _plain(old), _plain(new)
        thing, rest = _split(path)
        either = old if new is UNSET else new
        if UNSET in (old, new) and isinstance(either, dict):
            if path == ("docket", "rulings") and either:
                # The list comes and goes with its first ruling.
                each = (self.change((*path, id), child(old, id), child(new, id)) for id in either)
                return "; ".join(each)
            if thing and not rest:
                fate = "is removed" if new is UNSET else "is added"
                return capitalised(f"{self._whole(thing, either)} {fate}")
            if len(rest) == 2 and rest[0] in _RECORDS:
                record = _RECORDS[rest[0]].format(self.value(path, either))
                verb = "loses" if new is UNSET else "gains"
                return capitalised(f"{self._owner(thing)} {verb} {record}")
        subject = self._owner(thing) if flag_words(path) else self.subject(path, either)
        return f"{capitalised(subject)}: {self.difference(path, old, new)}"

    def difference(self, path: Path, old: Any, new: Any) -> str:
        """An old and a new value in words. Of two records, only the parts that differ are told."""
        if path[0] == "dungeon" and path[-1] in _DRAWN:
            return "changed"
        if isinstance(old, dict) and isinstance(new, dict) and "dice" not in new:
            was, now = dict(self._parts(path, old)), dict(self._parts(path, new))
            pairs = ((key, was.get(key, "none"), now.get(key, "none")) for key in was | now)
            return "; ".join(f"{key} {a} → {b}" for key, a, b in pairs if a != b) or "changed"
        now_words = self.value(path, new)
        return now_words if old is UNSET else f"{self.value(path, old)} → {now_words}"

    def subject(self, path: Path, value: Any = UNSET) -> str:
        """What a path's value is called.

        Such as "Mira's maximum HP". `value` may name a record that no state holds.
        """
        thing, rest = _split(path)
        titles = (title_at(each, path) or track_title_at(each, path) for each in self._states)
        if title := next(filter(None, titles), None):
            return title
        if not thing:
            if path[:2] == ("table", "options") and path[-1] in REGISTRY.options:
                return REGISTRY.options[path[-1]].title
            return f"the {self.label(path[1:] or path)}"
        if len(rest) > 1 and rest[0] in _RECORDS:
            name = self._at((*path[: len(thing) + 2], "name")) or child(value, "name")
            rest = (name or rest[1], *rest[2:])
        owner = self._owner(thing)
        return f"{_possessive(owner)} {self.label(rest)}" if rest else owner

    def label(self, keys: Path) -> str:
        """What a value is called within the thing that owns it."""
        if len(keys) > 1 and keys[0] in _KEYED:
            key = self._name(keys[1]) or ("someone" if _ID.search(keys[1]) else label_of(keys[1]))
            return _KEYED[keys[0]].format(key=key, upper=key.upper())
        return " ".join(self._reference(key) if _ID.search(key) else label_of(key) for key in keys)

    def value(self, path: Path, value: Any) -> str:
        value, field = _plain(value), path[-1]
        if value is UNSET or value is None or value in ("", [], (), {}):
            return "none"
        if is_plugin_value(path):
            return in_words(value)
        if isinstance(value, bool):
            spent = ("passed", "spent") if path[-2:-1] == ("moved",) else ("no", "yes")
            return (flag_words(path) or spent)[value]
        if isinstance(value, list | tuple):
            if field == "shape":
                return " and ".join(f"{width} by {height} squares" for *_, width, height in value)
            if field == "row":
                return ", ".join(f"health {health} attack {attack}" for health, attack in value)
            return ", ".join(self.value(path, each) for each in value)
        if isinstance(value, dict):
            return self._record(path, value)
        return self._text(path, value) if isinstance(value, str) else str(value)

    def _text(self, path: Path, text: str) -> str:
        field, within = path[-1], path[-2:-1]
        if field in ("house_rules", "house_monsters"):
            return summary_of(text)
        if field.endswith("commitment"):
            return "a seal on the dice"
        if within == ("options",) and field in REGISTRY.options:
            return REGISTRY.options[field].values.get(text, label_of(text))
        if field in _REFERENCES or within == ("melee",) or _ID.fullmatch(text):
            return self._reference(text)
        keyword = field in _KEYWORDS or within in (("defended",), ("used",))
        return text.replace("_", " ") if keyword else text

    def _record(self, path: Path, record: dict[str, Any]) -> str:
        match record:
            case {"dice": _, "notation": str()}:
                return str(msgspec.convert(record, Damage))
            case {"dice": {"count": count, "sides": sides}}:
                bonus = record.get("bonus", 0)
                return f"{count}d{sides}{f'{bonus:+}' if bonus else ''}" if count else str(bonus)
            case {"name": str(name)}:
                count = record.get("count", 1)
                return name if count == 1 else f"{name} ×{count}"
            case {"left": left, "kind": kind}:
                return str(Duration(left, kind))
            case {"monster": monster, "count": count}:
                return f"{monster} ×{count}"
            case {"kind": kind, "free": _}:
                return f"{kind} turn"
            case {"kind": kind, "location": location}:
                return f"{kind} ({location})"
            case {"text": str(text)} | {"severity": str(text)}:
                return text
        parts = self._parts(path, record)
        return ", ".join(f"{key} {words}" for key, words in parts if words not in ("none", "no"))

    def _parts(
        self, path: Path, record: dict[str, Any], keys: Path = ()
    ) -> Iterator[tuple[str, str]]:
        for key, part in record.items():
            # `why` gathers the parts that one row changed by their paths.
            inner = (*keys, *key.split("/"))
            if isinstance(part, dict) and "dice" not in part and "name" not in part:
                yield from self._parts(path, part, inner)
            elif inner[-1] not in _UNTOLD:
                keyed = (path[-1], *inner) if path[-1] in _KEYED else inner
                yield self.label(keyed), self.value((*path, *inner), part)

    def _at(self, path: Path) -> Any:
        return next(filter(None, (value_at(state, path) for state in self._states)), None)

    def _name(self, id: str) -> str | None:
        return next(filter(None, (self._at((*each, id, "name")) for each in _KINDS)), None)

    def _reference(self, id: str) -> str:
        return self._name(id) or ("one that is gone" if self._states else "someone")

    def _owner(self, thing: Path) -> str:
        kind = _KINDS[thing[:-1]]
        if name := self._at((*thing, "name")):
            return str(name)
        if question := self._at((*thing, "question")):
            return f"the question “{question}”"
        group = self._at(("dungeon", "groups", thing[-1], "name"))
        return f"{_possessive(group)} {kind}" if group and kind != "fight" else f"the {kind}"

    def _whole(self, thing: Path, record: dict[str, Any]) -> str:
        kind = _KINDS[thing[:-1]]
        if name := record.get("name"):
            return f"the {kind} {name}"
        said = next(filter(None, map(record.get, ("question", "label", "reason", "text"))), None)
        if said:
            return f"the {kind} “{said}”"
        return f"{_possessive(self._name(thing[-1]) or 'a group')} {kind}"
