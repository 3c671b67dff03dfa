"""Reads Foundry VTT's RollTable exports, from version 0.4 on."""

import re
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rollbook.domain.errors import Invalid, excerpt
from rollbook.server.readers.reading import Reading, checked
from rollbook.server.readers.rolls import Span
from rollbook.server.readers.tables import Draft, Entry, read_tables
from rollbook.server.readers.text import plain, title

_LINK = re.compile(r"@(\w{1,30})\[([^\[\]]{1,300})\](?:\{([^{}]{0,300})\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w{1,12} )?([^\[\]#]{1,100})(?:#[^\[\]]{0,100})?\]\](?:\{[^{}]{0,100}\})?"
)


class _Result(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    range: list[int | None] | None = Field(None, max_length=2)
    weight: int | None = None
    drawn: bool | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = Field(None, alias="documentCollection")
    document_uuid: str | None = Field(None, alias="documentUuid")


class _Table(BaseModel):
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = None
    results: list[_Result] = Field(min_length=1)


def read_foundry(documents: list[dict[str, Any]], name: str) -> Reading:
    for document in documents:
        if isinstance(results := document["results"], list) and str in map(type, results):
            raise Invalid("This table keeps its results in other files. Use Export Data in Foundry")
    tables = [checked(_Table, document, "the Foundry table") for document in documents]
    known = {title(plain(table.name or "")).casefold() for table in tables}
    warnings: list[str] = []
    drafts = [_draft(table, known, len(tables) > 1, warnings) for table in tables]
    return read_tables(drafts, name, "Foundry RollTable", warnings)


def _draft(table: _Table, known: set[str], several: bool, warnings: list[str]) -> Draft:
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
        draft.entries.append(Entry(where, Span(low, reach), _text(result, known, links)))
        warnings += (
            f"{where}: rolls on the table {excerpt(link)}, which is not in this file; load it too"
            for link in links
            if link.casefold() not in known
        )
    if table.replacement is False or any(result.drawn for result in table.results):
        warnings.append(f"{place}Foundry strikes out drawn results, but here all can come up again")
    return draft


def _text(result: _Result, known: set[str], links: list[str]) -> str:
    def named(label: str, target: str) -> str:
        # An old export names a compendium, and not the kind of thing in it.
        is_table = "table" in target.lower() or (target and label.casefold() in known)
        if not (label and is_table):
            return label
        links.append(label)
        return f"[{label}]"

    def spelt(text: str | None) -> str:
        text = _INLINE_ROLL.sub(lambda roll: f"[[{roll[1].strip()}]]", plain(text or ""))
        return _LINK.sub(lambda link: named(link[3] or link[2], link[1] + link[2]), text)

    target = result.document_uuid or result.document_collection or result.collection or ""
    head = named(spelt(result.name or result.text), target)
    body = spelt(result.description)
    return f"{head}: {body}" if head and body and body != head else head or body
