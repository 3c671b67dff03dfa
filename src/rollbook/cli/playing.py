"""The commands for players."""

import typer

from rollbook.clients.terminal import dice


def register(app: typer.Typer) -> None:
    for command in (dice.roll, dice.odds):
        app.command(context_settings={"ignore_unknown_options": True})(command)
