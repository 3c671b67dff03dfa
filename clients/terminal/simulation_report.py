"""Prints what came of simulated fights, one column for each variant."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.progress_bar import ProgressBar
from rich.table import Table

from rollbook.clients.sdk.text import inert
from rollbook.simulation.tally import Interval, Report

MOST_BARS = 12
BAR_WIDTH = 30
_ENDINGS = {
    "party_wins": "The party wins",
    "any_death": "Someone dies",
    "wipe": "Nobody is left standing",
    "undecided": "It never ends",
}


def show(titles: Sequence[str], reports: Sequence[Report]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    titles, first = [inert(title) for title in titles], reports[0]
    each = " of each" if len(reports) > 1 else ""
    console.print(f"{first.runs:,} run{'s' * (first.runs > 1)}{each}, with seed {first.seed}.")
    console.print("The true figure is within the brackets, 19 times in 20.\n")
    # Any more would not fit side by side.
    across = max(1, (console.width - 26) // 23)
    for start in range(0, len(reports), across):
        console.print(_figures(titles[start : start + across], reports[start : start + across]))
        console.print()
    if len(reports) > 1:
        console.print(
            _chart("Someone dies", zip(titles, (r.any_death for r in reports), strict=True), 1)
        )
        for alike in _alike(titles, reports):
            same = "The same in every figure, so what sets them apart made no difference"
            console.print(f"\n{same}: {'; '.join(alike)}", soft_wrap=True)
    else:
        shares = _lengths(first)
        console.print(_chart("Rounds", shares.items(), max(shares.values())))
    _list(console, "Tactics", titles, [each.tactics for each in reports])
    _list(console, "Left out, or assumed", titles, [each.left_out for each in reports])
    console.print("\nTo watch a run in the viewer, add --save FILE --run N.")


def _alike(titles: Sequence[str], reports: Sequence[Report]) -> list[list[str]]:
    """The titles of variants whose fights went the same way."""
    by_figures = defaultdict[str, list[str]](list)
    for title, each in zip(titles, reports, strict=True):
        by_figures[repr((each.intervals, each.characters, each.lengths, each.moves))].append(title)
    return [alike for alike in by_figures.values() if len(alike) > 1]


def _share(share: float, interval: Interval) -> str:
    return f"{share:6.1%} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"


def _figures(titles: Sequence[str], reports: Sequence[Report]) -> Table:
    table = Table(box=None, pad_edge=False, show_header=any(titles))
    for title in ("", *titles):
        table.add_column(title.replace(", ", "\n"), overflow="fold")
    endings = {
        k: v for k, v in _ENDINGS.items() if k != "undecided" or any(r.undecided for r in reports)
    }
    for name, label in endings.items():
        table.add_row(label, *(_share(getattr(r, name), r.intervals[name]) for r in reports))
    spans = ((each.rounds, *each.intervals["rounds"]) for each in reports)
    table.add_row("Rounds", *("{:5.1f}  ({:.1f} to {:.1f})".format(*span) for span in spans))
    table.add_row()
    for risks in zip(*(each.characters for each in reports), strict=True):
        name = inert(risks[0].name)
        table.add_row(f"{name} dies", *(_share(r.dies, r.intervals["dies"]) for r in risks))
        if any(each.falls > each.dies for each in risks):
            falls = (_share(each.falls, each.intervals["falls"]) for each in risks)
            table.add_row("  or is left down", *falls)
    table.add_row()
    for name, label in (("party_wins", "win"), ("any_death", "death"), ("wipe", "defeat")):
        runs = (f"run {r.examples[name]}" if name in r.examples else "none" for r in reports)
        table.add_row(f"The first {label}", *(f" {run}" for run in runs))
    return table


def _lengths(report: Report) -> dict[str, float]:
    """The share of runs of each length, with lengths put together if there are many."""
    least, most = min(report.lengths), max(report.lengths)
    step, shares = -(-(most - least + 1) // MOST_BARS), {}
    for low in range(least, most + 1, step):
        count = sum(report.lengths.get(rounds, 0) for rounds in range(low, low + step))
        shares[f"{low} to {low + step - 1}" if step > 1 else str(low)] = count / report.runs
    return shares


def _chart(title: str, shares: Iterable[tuple[str, float]], longest: float) -> Table:
    chart = Table(title, "", "", box=None, pad_edge=False)
    for label, share in shares:
        chart.add_row(label, f"{share:6.1%}", ProgressBar(longest, share, BAR_WIDTH))
    return chart


def _list(console: Console, heading: str, titles: Sequence[str], lists: list[list[str]]) -> None:
    console.print(f"\n{heading}", style="bold")
    for line in dict.fromkeys(line for each in lists for line in each):
        whose = [title for title, each in zip(titles, lists, strict=True) if line in each]
        only = f" ({'; '.join(whose)})" if len(whose) < len(titles) else ""
        console.print(f"- {inert(line)}{only}", soft_wrap=True)
