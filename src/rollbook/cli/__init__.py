"""The `rollbook` command."""

import io
import sys

import typer

from rollbook.cli import archive, hosting, keeping, material, playing

app = typer.Typer(
    help="The table's memory and rules clerk for old-school role-playing games.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


for _commands in (hosting, keeping, playing, material, archive):
    _commands.register(app)


def main() -> None:
    # A name that the terminal's encoding lacks should not end a replay.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app()
