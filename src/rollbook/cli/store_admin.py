"""The commands that look after a store's tables, with or without a server running."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from rollbook.cli.hosting import Data, PublicUrl, Redis, configured
from rollbook.clients.sdk.text import inert
from rollbook.clients.terminal.output import STANDARD_STREAM, AsJson, fail, print_json
from rollbook.clients.terminal.progress_bar import progress_bar
from rollbook.projections.progress import Progress

if TYPE_CHECKING:
    from rollbook.server.hosting.table_list import Listing
    from rollbook.server.settings import Settings
    from rollbook.server.store.connection import Store


def tables(
    link: Annotated[
        str | None, typer.Option(help="Print a new referee link for this id.", metavar="TABLE")
    ] = None,
    data: Data = None,
    redis: Redis = None,
    public_url: PublicUrl = None,
    as_json: AsJson = False,
) -> None:
    """List the tables, or issue a referee link for one."""
    import asyncio

    from rollbook.domain.errors import Rejection
    from rollbook.server.hosting import table_list

    async def run(settings: "Settings") -> None:
        async with _store_in_use(settings) as store:
            if link is not None:
                token = await table_list.referee_invite(store, settings, link)
                made = f"{await table_list.site_of(store, settings)}/t/{link}#{token}"
                print_json({"link": made}) if as_json else print(made)
            else:
                found = await table_list.listings(store, settings)
                print_json({"tables": found}) if as_json else _print_listings(found)

    with configured(data=data, redis=redis, public_url=public_url) as settings:
        try:
            asyncio.run(run(settings))
        except Rejection as error:
            fail(error.message)


def _print_listings(found: "list[Listing]") -> None:
    if not found:
        print("There are no tables.")
        return
    print(f"{'TABLE':16}  {'LAST PLAYED':16}  {'EVENTS':>9}  SEATS  {'PRESET':9}  NAME")
    for each in found:
        if each.damaged_at:
            print(inert(f"{each.id:16}  damaged at row {each.damaged_at}"))
            continue
        played = (
            each.played_at and f"{datetime.fromtimestamp(each.played_at / 1000):%Y-%m-%d %H:%M}"
        )
        sizes = f"{each.events:9,}  {each.seats:5}"
        print(inert(f"{each.id:16}  {played or 'never':16}  {sizes}  {each.preset:9}  {each.name}"))


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write it, or - for standard output.")
    ],
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Copy every table to a file. Play can go on meanwhile."""
    import asyncio

    from redis.exceptions import ResponseError

    from rollbook.server.hosting import backups
    from rollbook.server.store import transfer

    async def run(settings: "Settings") -> list[str]:
        faults: list[str] = []
        copied = events = 0
        async with _store_in_use(settings) as store:
            # A wrong address, or a store that has lost everything, must not cost the last backup.
            if not (ids := await transfer.table_ids(store)):
                fail("The store has no tables, so nothing was written")
            with (
                _written_whole(file, faults) as output,
                backups.writing(output) as writer,
                progress_bar() as bar,
            ):
                for number, id in enumerate(ids, 1):
                    progress = _at_table(bar, number, len(ids))
                    try:
                        table = await transfer.take(store, id, progress)
                    except ResponseError as error:
                        if "WRONGTYPE" not in str(error):
                            raise
                        faults.append(f"Table {id} has a key of the wrong type, and was left out")
                        continue
                    if table:
                        writer.add(table, progress)
                        copied, events = copied + 1, events + len(table.rows)
                        if bad := backups.first_bad_row(table, progress):
                            faults.append(f"Table {id} is damaged at row {bad}; copied as it is")
        print(f"Copied {_tables(copied)}, with {events:,} events.", file=sys.stderr)
        return faults

    if file == STANDARD_STREAM and sys.stdout.isatty():
        raise typer.BadParameter("A backup is not text: send it to a file or a pipe")
    with configured(data=data, redis=redis) as settings:
        try:
            faults = asyncio.run(run(settings))
        except OSError as error:
            fail(f"Cannot write {file}: {error.strerror}")
    if faults:
        fail(". ".join(faults))


def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or - for standard input.")
    ],
    table: Annotated[
        list[str] | None, typer.Option(help="Restore only this table.", metavar="TABLE")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the store has of each --table.")
    ] = False,
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Put back the tables of a backup that the store lacks."""
    import asyncio

    from rollbook.server.hosting import backups
    from rollbook.server.store import transfer
    from rollbook.server.store.opening import open_store

    async def run(settings: "Settings", source: IO[bytes]) -> None:
        with progress_bar() as progress:
            found = backups.tables_in(source, progress)
            damage = {each.id: backups.first_bad_row(each, progress) for each in found}
        for id in table or ():
            if id not in damage:
                fail(f"This backup has no table {id}")
            if replace and damage[id]:
                fail(f"This backup's copy of {id} is damaged at row {damage[id]}")
        restored = 0
        async with open_store(settings, visiting=True) as store:
            for number, each in enumerate(backups.tables_in(source), 1):
                if table and each.id not in table:
                    continue
                with progress_bar() as bar:
                    progress = _at_table(bar, number, len(damage))
                    stored = await transfer.put(store, each, replace=replace, progress=progress)
                if not stored:
                    print(f"Skipped {each.id}: the store has it. See --replace")
                    continue
                restored += 1
                if damage[each.id]:
                    print(f"Table {each.id} was backed up with damage at row {damage[each.id]}")
        print(f"Restored {_tables(restored)}.")

    if replace and not table:
        raise typer.BadParameter("--replace discards play, so name each table with --table")
    with configured(data=data, redis=redis) as settings:
        try:
            with _rereadable(file) as source:
                asyncio.run(run(settings, source))
        except backups.BadBackup as error:
            fail(f"{error}. Nothing was restored")
        except OSError as error:
            fail(f"Cannot read {file}: {error.strerror}")


def _at_table(bar: Progress, number: int, tables: int) -> Progress:
    return lambda doing, done, total: bar(f"Table {number} of {tables}. {doing}", done, total)


def _tables(count: int) -> str:
    return f"{count:,} table{'s' * (count != 1)}"


@asynccontextmanager
async def _store_in_use(settings: "Settings") -> AsyncIterator["Store"]:
    """Open a store that already exists, so that a mistyped folder cannot give an empty backup."""
    from rollbook.server.store.opening import open_store

    if settings.redis is None and not any(settings.data.expanduser().glob("appendonly*")):
        fail(f"No tables are kept in {settings.data}. Give --data or --redis")
    async with open_store(settings, visiting=True) as store:
        yield store


@contextmanager
def _written_whole(target: Path, faults: list[str]) -> Iterator[IO[bytes]]:
    """Open a private file that replaces the last backup only once it is faultless and on disk."""
    if target == STANDARD_STREAM:
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            with suppress(OSError, AttributeError):  # Another user's file, or Windows.
                os.fchmod(sys.stdout.fileno(), 0o600)
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif target.exists() and not target.is_file():
        with target.open("wb") as device:
            yield device
    else:
        target = target.resolve()
        handle, scratch = tempfile.mkstemp(prefix=f".{target.name}.", dir=target.parent)
        try:
            with os.fdopen(handle, "wb") as output:
                yield output
                output.flush()
                os.fsync(handle)
            if faults and target.exists():
                target = target.with_name(f"{target.name}.damaged")
                faults.append(f"The last backup was kept, and this one is {target}")
            os.replace(scratch, target)
        finally:
            Path(scratch).unlink(missing_ok=True)


@contextmanager
def _rereadable(file: Path) -> Iterator[IO[bytes]]:
    with sys.stdin.buffer if file == STANDARD_STREAM else file.open("rb") as source:
        if source.seekable():
            yield source
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(source, copy)
                yield copy


def register(app: typer.Typer) -> None:
    for command in (tables, backup, restore):
        app.command()(command)
