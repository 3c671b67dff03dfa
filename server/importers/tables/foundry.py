"""Reads Foundry VTT's RollTable exports, from version 0.4 on."""

import re
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rollbook.domain.errors import Invalid, excerpt
from rollbook.server.importers.result import Reading, validated
from rollbook.server.importers.tables.assembly import Draft, DraftRow, read_tables
from rollbook.server.importers.tables.rolls import RollRange
from rollbook.server.importers.text.markup import plain, title

_BRACKETED = r"((?:[^\[\]]|\[[^\[\]]{0,60}\]){1,300})"
_LABEL = r"(?:\{([^{}]{0,300})\})?"
_LINK = re.compile(rf"(?:@|&(?=[Rr]eference))(\w{{1,30}})\[{_BRACKETED}\]{_LABEL}")
_INLINE_ROLL = re.compile(rf"\[\[(?:/(\w{{1,12}}) ?)?{_BRACKETED}\]\]{_LABEL}")
_ROLL_COMMAND = re.compile(r"(?:gm|b|blind|s|self|p|public)?r(?:oll)?", re.IGNORECASE)
_TABLES = re.compile(r"(?<![a-z])(?:roll)?table|tables", re.IGNORECASE)
_ID = re.compile(r"[A-Za-z\d]{16}")


class _Result(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    type: int | str | None = None
    range: list[int | None] | None = Field(None, max_length=2)
    weight: int | None = None
    drawn: bool | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = Field(None, alias="documentCollection")
    result_id: str | None = Field(None, alias="resultId")
    document_id: str | None = Field(None, alias="documentId")
    document_uuid: str | None = Field(None, alias="documentUuid")


class _Table(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = Field(None, alias="_id")
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = None
    results: list[_Result] = Field(min_length=1)


def read_foundry(documents: list[dict[str, Any]], name: str) -> Reading:
    for document in documents:
        if isinstance(results := document["results"], list) and str in map(type, results):
            raise Invalid("This table keeps its results in other files. Use Export Data in Foundry")
    tables = [validated(_Table, document, "the Foundry table") for document in documents]
    names = [title(plain(table.name or "")) for table in tables]
    known = {name.casefold(): name for name in names}
    known |= {table.id: name for table, name in zip(tables, names, strict=True) if table.id}
    warnings: list[str] = []
    drafts = [_draft(table, known, len(tables) > 1, warnings) for table in tables]
    return read_tables(drafts, name, "Foundry RollTable", warnings)


def _draft(table: _Table, known: dict[str, str], several: bool, warnings: list[str]) -> Draft:
    name = plain(table.name or "")
    place = f"{title(name)}, " if several else ""
    draft = Draft(name=name, dice=plain(table.formula or ""), dice_where=f"{place}Formula")
    reach = 0
    for number, result in enumerate(table.results, 1):
        where = f"{place}Result {number}"
        low, high, *_ = (result.range or []) + [None, None]
        if low is None:
            low, high = reach + 1, reach + max(result.weight or 1, 1)
        reach = low if high is None else high
        links: list[str] = []
        draft.entries.append(DraftRow(where, RollRange(low, reach), _text(result, known, links)))
        warnings += (
            f"{where}: rolls on the table {excerpt(link)}, which is not in this file; load it too"
            for link in links
            if link.casefold() not in known
        )
    if table.replacement is False or any(result.drawn for result in table.results):
        warnings.append(f"{place}Foundry strikes out drawn results, but here all can come up again")
    return draft


def _text(result: _Result, known: dict[str, str], links: list[str]) -> str:
    """Return a result as plain text, and add the tables that it rolls on to `links`.

    `known` has the names of the file's tables, by id and by name.
    """

    def link_text(label: str, target: str) -> str:
        """Return the words for a link, in brackets if it leads to a table.

        A target is such as `Compendium.game.spells.Item.ID`, and may end in a name instead.
        """
        *kinds, last = target.removeprefix("Compendium.").split(".")
        kind = next((each for each in kinds[::-1] if each[:1].isupper()), None)
        label = label or ("" if _ID.fullmatch(last) and not last.istitle() else last)
        # An old export names a compendium, and not the kind of thing in it.
        likely = _TABLES.search(".".join(kinds)) or last in known or label.casefold() in known
        if (kind == "RollTable" if kind else likely) and (label := known.get(last, label)):
            links.append(label)
            return f"[{label}]"
        return label or f"(an unnamed {kind or 'link'})"

    def replace_link(link: re.Match[str]) -> str:
        kind, within, label = link[1], link[2], link[3] or ""
        if kind in ("Check", "Damage", "Template") or link[0].startswith("&"):
            return label or _in_words(within)
        target = re.split(r"#| \w+=", within)[0]
        return link_text(label, target if kind in ("UUID", "Embed") else f"{kind}.{target}")

    def as_text(text: str | None) -> str:
        return _LINK.sub(replace_link, _INLINE_ROLL.sub(_inline_roll_text, plain(text or "")))

    head, body = as_text(result.name or result.text), as_text(result.description)
    collection = result.document_collection or result.collection
    id = result.document_id or result.result_id or ""
    target = result.document_uuid or (collection and f"{collection}.{id}")
    # A result that was once a link keeps its collection.
    if target and result.type not in ("text", 0) and (head or not body):
        head = link_text(head, target)
    return body if body.startswith(head) else f"{head}: {body}" if body else head


def _inline_roll_text(roll: re.Match[str]) -> str:
    """Rewrite an inline roll as `[[dice]]`, or a command such as `/save dex 15` as words."""
    command, within, label = roll.groups()
    if command and not _ROLL_COMMAND.fullmatch(command):
        return label or f"{_in_words(within)} {command}"
    dice = re.sub(r"\[.*?\]|#.*", "", within).strip()
    return f"[[{dice}]]"


def _in_words(within: str) -> str:
    """Rewrite a command's arguments as words: `reflex dc 20` for `type:reflex|dc:20`."""
    within = re.sub(r"\b(?:type|ability|formula)[:=]|\b\w+[:=](?:true|false)\b", "", within)
    return " ".join(re.split(r"[\[\]|:= ]+", within)).strip()
