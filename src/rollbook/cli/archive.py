"""The commands that work on exports."""

import typer

from rollbook.clients.terminal import logs


def register(app: typer.Typer) -> None:
    for command in (logs.export, logs.verify, logs.replay, logs.why):
        app.command()(command)
