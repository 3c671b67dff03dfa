"""The export format: JSON Lines, a header, one row for each event, and then any pictures."""

import codecs
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from rollbook.domain.log.canonical import LARGEST_INTEGER, canonical, unloggable
from rollbook.domain.log.chain import Pin, leaf_of
from rollbook.projections.progress import STEP, Progress, unwatched

FORMAT = "rollbook-log"
VERSION = 1
LATEST_VERSION = 2
"""For an export with pictures or witnessed dice, which the first release would misread."""
CHECK_DIGITS = 8

Hex32 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Salt = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Seq = Annotated[int, Meta(ge=0, le=LARGEST_INTEGER)]


class BadLog(Exception):
    def __init__(self, reason: str, *, seq: int | None = None, line: int | None = None) -> None:
        places = [f"{name} {at}" for name, at in (("line", line), ("row", seq)) if at is not None]
        super().__init__(f"{', '.join(places).capitalize()}: {reason}" if places else reason)
        self.reason, self.seq, self.line = reason, seq, line


class Header(Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    table: str
    origin: str
    role: str
    seat: str | None
    seq: Seq
    head: Hex32
    pictures: Seq | UnsetType = UNSET
    """How many follow the rows."""

    def with_pictures(self, count: int) -> "Header":
        """An export with none keeps the first format, which every release reads."""
        if not count:
            return self
        return msgspec.structs.replace(self, version=LATEST_VERSION, pictures=count)

    def with_options(self, options: Mapping[str, str]) -> "Header":
        """A table has `dice_witness` among its options only if that has been turned on."""
        if "dice_witness" not in options:
            return self
        return msgspec.structs.replace(self, version=LATEST_VERSION)


class ExportPicture(Struct):
    picture: Hex32
    """The name by which the log knows the file."""
    sha256: Hex32
    base64: bytes


class ExportRow(Struct, omit_defaults=True):
    """One row of an export. Its `text` is dropped, as it is not hashed and cannot be trusted."""

    seq: Seq
    public: bool
    salt: Salt | None = None
    event: dict[str, Any] | None = None
    leaf: Hex32 | None = None
    check: str | None = None
    """The start of a readable row's leaf. It proves nothing, but shows which row was edited."""

    def hashed(self) -> bytes:
        """The row's leaf, worked out afresh wherever the event can be read."""
        if self.event is None:
            if self.public:
                raise BadLog("a public event has been redacted", seq=self.seq)
            if self.leaf is None:
                raise BadLog("it has neither an event nor a leaf", seq=self.seq)
            return bytes.fromhex(self.leaf)
        if self.salt is None:
            raise BadLog("the event has no salt", seq=self.seq)
        if fault := unloggable(self.event):
            raise BadLog(f"the event holds {fault}", seq=self.seq)
        if self.public == ("audience" in self.event):
            raise BadLog("an event has an audience if, and only if, it is restricted", seq=self.seq)
        return leaf_of(bytes.fromhex(self.salt), canonical(self.event))

    def after(self, pin: Pin) -> Pin:
        if self.seq != pin.seq + 1:
            raise BadLog(f"it is missing, and row {self.seq} is in its place", seq=pin.seq + 1)
        return pin.then(self.public, self.hashed())


class Export(Struct):
    header: Header
    rows: list[ExportRow]
    lines: list[int]
    """The line on which the header, and then each row, begins."""
    pictures: dict[str, bytes] = {}

    @contextmanager
    def naming_lines(self) -> Iterator[None]:
        """Add its line to a fault that names a row. A missing row's is where it belongs."""
        try:
            yield
        except BadLog as bad:
            if bad.seq is None or bad.line:
                raise
            line = self.lines[bad.seq] if bad.seq < len(self.lines) else self.lines[-1] + 1
            raise BadLog(bad.reason, seq=bad.seq, line=line) from None


def export_line(value: Header | Mapping[str, Any]) -> bytes:
    line = msgspec.json.encode(value if isinstance(value, Header) else _checked(value))
    # Editors and str.splitlines take these for line ends. The escapes mean the same.
    for character in "\x85\u2028\u2029":
        line = line.replace(character.encode(), rb"\u%04x" % ord(character))
    return line + b"\n"


def picture_line(file: str, data: bytes) -> bytes:
    return msgspec.json.encode(ExportPicture(file, sha256(data).hexdigest(), data)) + b"\n"


def _checked(fields: Mapping[str, Any]) -> ExportRow:
    row = msgspec.json.decode(msgspec.json.encode(fields), type=ExportRow)
    if row.event is not None:
        row.check = row.hashed().hex()[:CHECK_DIGITS]
    return row


def read_export(data: bytes, progress: Progress = unwatched) -> Export:
    """Read an export, however an editor, a shell or `jq` has saved it since."""
    values = _json_values(_text(data))
    line, first = next(values, (1, None))
    if first is None:
        raise BadLog("The file is empty")
    if not isinstance(first, dict) or first.get("format") != FORMAT:
        raise BadLog(f'this is not an export, which begins {{"format":"{FORMAT}", …', line=line)
    if type(version := first.get("version")) is not int or version < 1:
        raise BadLog("the header's version must be a whole number from 1", line=line)
    if version > LATEST_VERSION:
        raise BadLog(f"This export needs a newer Rollbook, one that reads log format {version}")
    export = Export(_convert(first, Header, line), [], [line])
    for line, value in values:
        if isinstance(value, dict) and "picture" in value:
            picture = _convert(value, ExportPicture, line)
            if sha256(picture.base64).hexdigest() != picture.sha256:
                raise BadLog("this picture has been changed since it was exported", line=line)
            export.pictures[picture.picture] = picture.base64
            continue
        export.rows.append(_convert(value, ExportRow, line))
        export.lines.append(line)
        if len(export.rows) % STEP == 0:
            progress("Reading the file", len(export.rows), export.header.seq)
    if (missing := (export.header.pictures or 0) - len(export.pictures)) > 0:
        raise BadLog(f"This export is cut short: it lacks {missing} of its pictures")
    return export


def _convert(value: object, kind: type[Header | ExportRow | ExportPicture], line: int) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        name = {Header: "header", ExportRow: "row", ExportPicture: "picture"}[kind]
        raise BadLog(f"not a valid {name}. {error}", line=line) from None


def _text(data: bytes) -> str:
    if data.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise BadLog("This file is compressed. Unpack an export; a backup is for rollbook restore")
    encoding = json.detect_encoding(data)
    try:
        text = codecs.decode(data, encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        name = encoding.removesuffix("-sig").upper()
        raise BadLog(f"this is not {name} text; save the file as UTF-8", line=line) from None
    # JSON strings hold no bare line end, so this cannot alter an event.
    return re.sub(r"\r\n?", "\n", text)


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Yield each JSON value with its line. One may span lines, and all may be in an array."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_float=_whole, parse_constant=_whole)
    at, line = 0, 1
    while start := _VALUE.search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
            msgspec.json.encode(value)  # Raises on half of a surrogate pair.
        except json.JSONDecodeError as error:
            unended = "\n" not in text[error.pos :].rstrip() and not text.rstrip().endswith("}")
            cut = unended and start[0] in "{["
            cause = ": it is cut short" if cut else f" ({error.msg})"
            raise BadLog(f"this is not JSON{cause}", line=error.lineno) from None
        except (ValueError, RecursionError) as error:
            reason = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
            raise BadLog(reason, line=line) from None
        for item in value if isinstance(value, list) else [value]:
            yield line, item
        line += text.count("\n", start.start(), at)


_VALUE = re.compile(r"[^\s\ufeff\x1a]")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # With a key given twice, a person reading the file might see one value and the hash another.
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found


def _whole(digits: str) -> int:
    if not float(digits).is_integer():
        raise ValueError(f"{digits[:20]} is not a whole number")
    return int(float(digits))
