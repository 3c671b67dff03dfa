"""The command that reads a referee's files."""

import typer


def register(app: typer.Typer) -> None:
    pass
