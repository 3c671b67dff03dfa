"""Shows how far a long command has got."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.clients.sdk.text import inert
from rollbook.projections.progress import Progress, unwatched


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal. It is wiped away at the end."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,  # It may be carrying an export or a backup.
    )
    task = bar.add_task("")

    def show(doing: str, done: int, total: int) -> None:
        bar.update(task, description=inert(doing), completed=done, total=total)
        bar.start()  # Not before, or it would cover what is being typed on standard input.

    try:
        yield show
    finally:
        bar.stop()
