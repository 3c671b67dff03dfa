"""`rollbook export`, `verify`, `replay` and `why`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from rollbook.clients.terminal.output import AsJson, fail, inert, print_json
from rollbook.domain.errors import Rejection
from rollbook.domain.log.chain import Pin
from rollbook.projections import verification
from rollbook.projections.exports import BadLog, Export, read_export

File = Annotated[Path, typer.Argument(metavar="FILE", help="An export.")]


def export(
    link: Annotated[str, typer.Argument(metavar="LINK", help="Any link to the table.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
) -> None:
    """Save a table's log, as far as the link's role may read it."""
    import asyncio

    from rollbook.clients.sdk.errors import RollbookError
    from rollbook.clients.sdk.opening import connect

    async def save() -> str:
        async with connect(link, watch=True, timeout=3) as table:
            saved = f"Saved {table.seq} rows, as a {table.role} sees them. Pin: {table.pin}"
            await table.export(output, timeout=15)
            return saved

    try:
        typer.echo(asyncio.run(save()), err=True)
    except RollbookError as error:
        fail(error.message)
    except OSError as error:
        fail(f"Cannot write {output}: {error.strerror}")


def verify(
    file: File,
    pin: Annotated[
        list[str] | None, typer.Option(metavar="SEQ:HEAD", help="A point that the log must reach.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check an export's hash chain and dice, with no server."""
    try:
        pins = [Pin.parse(each) for each in pin or ()]
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--pin") from None
    try:
        report = verification.verify(_read(file), pins)
    except BadLog as error:
        if as_json:
            print_json({"ok": False, "bad_seq": error.seq, "error": str(error)})
        fail(str(error))
    if as_json:
        print_json(report)
        return
    print(f"The log is sound. Pin: {report.seq}:{report.head}")
    print(f"{report.verified:>6} rolls verified")
    print(f"{report.unrevealed:>6} rolls whose secret is not revealed in this export")
    print(f"{report.physical:>6} rolls typed in from real dice")
    print(f"{report.redacted:>6} events that this export's reader may not see")


def replay(
    file: File,
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="Stop after this row.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print an export's chronicle, or with --json its view."""
    from rollbook.projections import replay as replaying

    with _refusals():
        played = replaying.replay(_read(file), at)
    if as_json:
        print_json(played.view)
        return
    for seq, text in played.chronicle:
        print(f"{seq:>6}  {inert(text)}")


def why(
    file: File,
    path: Annotated[str, typer.Argument(metavar="PATH", help="Such as /characters/ID/hp.")],
    as_json: AsJson = False,
) -> None:
    """Show the events that made a value what it is."""
    from rollbook.projections import replay as replaying
    from rollbook.projections.why import Why

    with _refusals():
        asking = Why(path)
        asking.follow(replaying.replay(_read(file)).events)
        reasons = asking.reasons()
    if as_json:
        print_json({"path": path, "changes": reasons})
        return
    for reason in reasons:
        print(inert(f"{_shown(reason.old)} -> {_shown(reason.new)}"))
        for line in reason.lines:
            print(inert(f"{line.seq:>6}  {line.text} [{line.rule}]"))


def _shown(value: object) -> str:
    return "nothing" if value is msgspec.UNSET else msgspec.json.encode(value).decode()


def _read(file: Path) -> Export:
    try:
        return read_export(file.read_bytes())
    except OSError as error:
        raise BadLog(f"Cannot read {file}: {error.strerror}") from None


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (BadLog, Rejection) as error:
        fail(str(error))
