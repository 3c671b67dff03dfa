"""The commands for players."""

import typer

from rollbook.clients.relay.command import relay
from rollbook.clients.terminal import dice
from rollbook.clients.terminal.play.command import play


def register(app: typer.Typer) -> None:
    app.command()(play)
    app.command()(relay)
    for command in (dice.roll, dice.odds):
        app.command(context_settings={"ignore_unknown_options": True})(command)
