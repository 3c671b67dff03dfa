"""The commands for whoever hosts a server."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from rollbook import clients


def _option(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


def serve(
    host: Annotated[str | None, _option("The address to listen on [127.0.0.1].", "H")] = None,
    port: Annotated[int | None, _option("The port, or 0 for any free one [8765].", "N")] = None,
    data: Annotated[Path | None, _option("The embedded store's folder.", "DIR")] = None,
    redis: Annotated[str | None, _option("Use this server as the store instead.", "URL")] = None,
    rate_limit: Annotated[
        float | None, _option("Commands a second for each seat, or 0 for no limit [20].", "N")
    ] = None,
    host_key: Annotated[str | None, _option("A key that creating a table needs.", "K")] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in other devices on the network.")
    ] = False,
    public_url: Annotated[str | None, _option("The address of a proxy or tunnel.", "URL")] = None,
) -> None:
    """Run a server."""
    from pydantic import ValidationError

    from rollbook.domain.errors import explain
    from rollbook.server import serving
    from rollbook.server.settings import Settings
    from rollbook.server.startup import CannotStart

    if data and redis:
        raise typer.BadParameter("Give --data or --redis, not both")
    flags: dict[str, Any] = {
        "host": host,
        "port": port,
        "data": data,
        "redis": redis,
        "rate_limit": rate_limit,
        "host_key": host_key,
        "lan": lan or None,
        "public_url": public_url,
    }
    given = {name: value for name, value in flags.items() if value is not None}
    # A flag also beats the environment variable of its alternative.
    for flag, alternative in (("data", "redis"), ("lan", "host")):
        if flag in given:
            given.setdefault(alternative, None)
    try:
        settings = Settings(**given)
    except ValidationError as error:
        raise typer.BadParameter(explain(error, [])) from None
    try:
        serving.serve(settings, Path(clients.__file__).parent / "web")
    except CannotStart as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None


def register(app: typer.Typer) -> None:
    app.command()(serve)
