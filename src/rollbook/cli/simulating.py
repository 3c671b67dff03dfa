"""The command that plays a fight many times over."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rollbook.cli.plugins import PluginFiles, load_plugins
from rollbook.clients.terminal.output import STANDARD_STREAM, AsJson, fail, print_json
from rollbook.clients.terminal.progress_bar import progress_bar
from rollbook.domain.errors import Invalid, Rejection, TooLarge

if TYPE_CHECKING:
    from rollbook.simulation.files import Variant
    from rollbook.simulation.tally import Report

MOST_BYTES = 1_000_000
MOST_RUNS = 10_000_000


def simulate(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The fight, in TOML, or - for standard input.")
    ],
    runs: Annotated[
        int, typer.Option(min=1, max=MOST_RUNS, metavar="N", help="How many times to play it.")
    ] = 1000,
    seed: Annotated[
        int, typer.Option(min=0, max=2**53, metavar="S", help="The same seed gives the same dice.")
    ] = 1,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B",
            help="Compare values of an option, a tactic, count or house_rules. It can be repeated.",
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one run as an export.")
    ] = None,
    run: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_RUNS, metavar="N", help="Which run to save. [default: 1]"),
    ] = None,
    cores: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Use fewer than all of them.")
    ] = None,
    plugin: PluginFiles = None,
    as_json: AsJson = False,
) -> None:
    """Play a fight many times by the real rules, and say how deadly it is."""
    from rollbook.simulation.cores import tally_all
    from rollbook.simulation.files import read_variants

    if run and not save:
        fail("--run says which run to save, so give --save FILE too")
    load_plugins(plugin)
    try:
        variants = read_variants(_text_of(file), vary or (), partial(_rules_beside, file))
        _try_each(variants, seed)
        if save:
            _save(variants, seed, run or 1, save)
        with progress_bar() as progress:
            tallies = tally_all(
                [each.scenario for each in variants],
                seed,
                runs,
                cores=cores or _usable_cores(),
                prepare=partial(load_plugins, plugin),
                progress=progress,
            )
    except Rejection as error:
        fail(error.message)
    pairs = zip(variants, tallies, strict=True)
    _print(variants, [each.scenario.report(seed, tally) for each, tally in pairs], as_json)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _text_of(file: Path) -> str:
    from rollbook.server.importers.text.decoding import decode

    try:
        with sys.stdin.buffer if file == STANDARD_STREAM else file.open("rb") as source:
            data = source.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Invalid(f"Cannot read {file}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MOST_BYTES:
        raise TooLarge(f"{file} is over {MOST_BYTES:,} bytes long")
    return decode(data)[0] if data else ""


def _rules_beside(file: Path, name: str) -> str:
    """A rules file beside the fight's own, or failing that in the working folder."""
    beside = file.parent / name
    return _text_of(beside if os.path.exists(beside) else Path(name).absolute())


def _try_each(variants: list["Variant"], seed: int) -> None:
    """Find a mistake in any variant at once, and say whose it is."""
    for variant in variants:
        try:
            variant.scenario.tally(seed, range(1, 2))
        except Rejection as error:
            whose = f"With {variant.title}: " if variant.varied else ""
            raise Invalid(whose + error.message) from None


def _save(variants: list["Variant"], seed: int, run: int, to: Path) -> None:
    from rollbook.simulation.recording import export_of

    if len(variants) > 1:
        raise Invalid("--save writes one run, so give --vary only the value that you want to see")
    export = b"".join(export_of(variants[0].scenario, seed, run))
    try:
        # A slip of the hand must not cost anyone their fight, or a real table's export.
        with to.open("xb") as output:
            output.write(export)
    except OSError as error:
        raise Invalid(f"Cannot write {to}: {error.strerror}") from None
    print(f"Run {run} is saved. Open it in the viewer, or with rollbook replay.", file=sys.stderr)


def _print(variants: list["Variant"], reports: list["Report"], as_json: bool) -> None:
    from msgspec.structs import asdict

    from rollbook.clients.terminal import simulation_report

    if not as_json:
        simulation_report.show([each.title for each in variants], reports)
    elif variants[0].varied:
        pairs = zip(variants, reports, strict=True)
        print_json({"variants": [{"varied": v.varied, **asdict(report)} for v, report in pairs]})
    else:
        print_json(reports[0])


def register(app: typer.Typer) -> None:
    app.command()(simulate)
