"""The backup file: every table's log, secrets, token hashes and pictures. See docs/hosting.md."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from rollbook.domain.core.table.settings import TableCreated
from rollbook.domain.games import REGISTRY
from rollbook.domain.log.chain import Pin, genesis
from rollbook.projections.event_records import EventRecord
from rollbook.projections.progress import Progress, counted, unwatched
from rollbook.server.store.pages import StoredRow
from rollbook.server.store.transfer import WholeTable

FORMAT = "rollbook-backup"
VERSION = 1


class BadBackup(Exception):
    pass


class _HeaderLine(Struct):
    format: str
    version: int


class _TableLine(Struct, tag="table", omit_defaults=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{1,64}\Z")]
    rows: Annotated[int, Meta(ge=1, le=2**53)]
    secrets: dict[str, bytes]
    tokens: dict[str, bytes]
    pictures: dict[str, bytes] = {}


class _RowLine(Struct, tag="row"):
    seq: Annotated[int, Meta(ge=1, le=2**53)]
    head: bytes
    salt: bytes
    event: bytes


class _EndLine(Struct, tag="end"):
    pass


class BackupWriter:
    def __init__(self, packed: gzip.GzipFile) -> None:
        self._packed = packed

    def add(self, table: WholeTable, progress: Progress = unwatched) -> None:
        self.write(
            _TableLine(table.id, len(table.rows), table.secrets, table.tokens, table.pictures)
        )
        for row in counted(table.rows, "Writing the log", progress):
            self.write(_RowLine(row.pin.seq, row.pin.head, row.salt, row.data))

    def write(self, line: Struct) -> None:
        self._packed.write(msgspec.json.encode(line) + b"\n")


@contextmanager
def writing(file: IO[bytes]) -> Iterator[BackupWriter]:
    """Write a backup. One that fails on the way lacks its last line, so cannot pass as whole."""
    with gzip.GzipFile("", "wb", 6, file) as packed:
        writer = BackupWriter(packed)
        writer.write(_HeaderLine(FORMAT, VERSION))
        yield writer
        writer.write(_EndLine())


def tables_in(file: IO[bytes], progress: Progress = unwatched) -> Iterator[WholeTable]:
    """Yield a backup's tables. Only its end shows that it is sound, so read it through first."""
    file.seek(0)
    lines = iter(gzip.GzipFile(fileobj=file, mode="rb"))
    try:
        header = msgspec.json.decode(next(lines, b""), type=_HeaderLine)
    except (OSError, EOFError, zlib.error, ValueError, RecursionError):
        header = None
    if header is None or header.format != FORMAT:
        raise BadBackup("This is not a backup. For one table's export, use rollbook import")
    if header.version > VERSION:
        raise BadBackup(f"This backup is of version {header.version}, and needs a newer Rollbook")
    try:
        while isinstance(table := _PART.decode(next(lines, b"")), _TableLine):
            numbers = counted(range(table.rows), "Reading the file", progress)
            rows = [_ROW.decode(next(lines, b"")) for _ in numbers]
            stored = [StoredRow(Pin(row.seq, row.head), row.salt, row.event) for row in rows]
            yield WholeTable(table.id, stored, table.secrets, table.tokens, table.pictures)
        if next(lines, None):  # Reading on also checks gzip's checksum.
            raise BadBackup("This backup has more after its end")
    except (OSError, EOFError, zlib.error, ValueError, RecursionError):
        raise BadBackup("This backup is damaged or cut short") from None


_PART: msgspec.json.Decoder[_TableLine | _EndLine] = msgspec.json.Decoder(_TableLine | _EndLine)
_ROW = msgspec.json.Decoder(_RowLine)


def first_bad_row(table: WholeTable, progress: Progress = unwatched) -> int | None:
    pin = None
    try:
        if isinstance(first := REGISTRY.decode_event(table.rows[0].data), TableCreated):
            pin = genesis(first.table)
            for row in counted(table.rows, "Checking the chain", progress):
                if EventRecord.after(pin, row.salt, row.data).pin != row.pin:
                    break
                pin = row.pin
            else:
                return None
    except (msgspec.DecodeError, UnicodeDecodeError):
        pass
    return pin.seq + 1 if pin else 1
