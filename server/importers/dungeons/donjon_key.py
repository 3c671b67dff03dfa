"""Reads what donjon puts in a room: features, monsters, traps and treasure."""

import re
from collections.abc import Iterator
from math import ceil

from pydantic import BaseModel

from rollbook.domain.material.plans import MOST_IN_AN_AREA
from rollbook.domain.state import MOST
from rollbook.server.importers.dungeons.common import Plan, paragraphs
from rollbook.server.importers.text.markup import plain, title

_COPPERS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1_000}
_RATING = re.compile(r"\(cr (\d{1,2})(/\d)?", re.IGNORECASE)
_MONSTERS = re.compile(r"(?:^| and |, )(?:(\d{1,3}) x )?([^();,]{1,70} \(\d{1,2}\)) \(cr ", re.I)
_UNRATED = re.compile(
    r"(?:^| and |, (?=\d))(?:(\d{1,3}) x )?([A-Z][^\d();,:]{0,69}?)(?= and |, \d| \(|;|$)"
)


class Contents(BaseModel):
    summary: str | None = None
    inhabited: str | None = None
    detail: dict[str, str | list[str] | None] | None = None


def area_contents(contents: Contents | None) -> Plan:
    """Turn a room's contents into an area's fields. The notes keep all of donjon's words."""
    if contents is None:
        return {}
    detail = {
        part: [
            text for each in ([it] if isinstance(it, str) else it) if (text := plain(each)) != "--"
        ]
        for part, it in sorted((contents.detail or {}).items())
        if it
    }
    notes = [
        f"{plain(k).replace('_', ' ').capitalize()}: {'. '.join(v)}" for k, v in detail.items()
    ]
    monsters, hoard = detail.get("monster", []), detail.get("hidden_treasure", [])
    carried = [line.removeprefix("Treasure:") for line in monsters if line.startswith("Treasure:")]
    treasure = [_treasure("Treasure", line, hidden=False) for line in carried]
    if hoard:
        treasure.append(_treasure("A chest", hoard[-1], hidden=hoard[0].startswith("Hidden")))
    return {
        "description": paragraphs(*detail.get("room_features", [])),
        "notes": paragraphs(*notes) or plain(contents.summary or ""),
        "trap": paragraphs(*detail.get("trap", [])),
        "foes": [foes for line in monsters for foes in _foes(line)][:MOST_IN_AN_AREA],
        "treasure": treasure[:MOST_IN_AN_AREA],
    }


def with_hit_dice(line: str) -> str:
    """Add hit dice to a line such as `Troll (5) (cr 5)`: its challenge rating, rounded up."""
    return _RATING.sub(lambda cr: f"({1 if cr[2] else int(cr[1]) or 1}) {cr[0]}", line)


def _foes(line: str) -> Iterator[Plan]:
    rated = _RATING.search(line) or line.startswith("Treasure:")
    for count, monster in (_MONSTERS if rated else _UNRATED).findall(with_hit_dice(line)):
        yield {"monster": monster, "count": count or "1"}


def _treasure(name: str, line: str, *, hidden: bool) -> Plan:
    coppers, items = 0, []
    for part in re.findall(r"(?:\([^()]{0,200}\)|[^,;])+", line):
        if coins := re.fullmatch(r"(\d{1,9}) ([csegp]p)", part.strip()):
            coppers += int(coins[1]) * _COPPERS[coins[2]]
        elif (item := title(part)) and not item.startswith("hoard total"):
            items.append(item)
    gold = min(ceil(coppers / _COPPERS["gp"]), MOST)
    return {"name": name, "coins": gold, "items": items[:50], "hidden": hidden}
