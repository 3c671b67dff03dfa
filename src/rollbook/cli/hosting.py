"""The commands for whoever hosts a server."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rollbook import clients
from rollbook.cli.plugins import PluginFiles, load_plugins

if TYPE_CHECKING:
    from rollbook.server.settings import Settings


def _option(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


Data = Annotated[Path | None, _option("The embedded store's folder.", "DIR")]
Redis = Annotated[str | None, _option("Use this Redis or Valkey as the store instead.", "URL")]
PublicUrl = Annotated[str | None, _option("The address of a proxy or tunnel.", "URL")]


@contextmanager
def configured(**flags: Any) -> Iterator["Settings"]:
    """The settings from the flags that were given. A store that fails inside ends the command."""
    from pydantic import ValidationError

    from rollbook.domain.errors import reason_of
    from rollbook.server.settings import Settings
    from rollbook.server.startup import CannotStart

    given = {name: value for name, value in flags.items() if value is not None}
    if "data" in given and "redis" in given:
        raise typer.BadParameter("Give --data or --redis, not both")
    # A flag also beats the environment variable of its alternative.
    for flag, alternative in (("data", "redis"), ("lan", "host")):
        if flag in given:
            given.setdefault(alternative, None)
    try:
        settings = Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"ROLLBOOK_{name.upper()}"
        raise typer.BadParameter(reason_of(fault), param_hint=source) from None
    try:
        yield settings
    except CannotStart as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None


def serve(
    host: Annotated[str | None, _option("The address to listen on [127.0.0.1].", "H")] = None,
    port: Annotated[int | None, _option("The port, or 0 for any free one [8765].", "N")] = None,
    data: Data = None,
    redis: Redis = None,
    replicas: Annotated[
        int | None, _option("Acknowledge a command once this many replicas have it [0].", "N")
    ] = None,
    rate_limit: Annotated[
        float | None, _option("Commands a second for each seat, or 0 for no limits [20].", "N")
    ] = None,
    host_key: Annotated[str | None, _option("A key that creating a table needs.", "K")] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in other devices on the network.")
    ] = False,
    public_url: PublicUrl = None,
    plugin: PluginFiles = None,
) -> None:
    """Run a server."""
    from rollbook.server.hosting import serving

    with configured(
        host=host,
        port=port,
        data=data,
        redis=redis,
        replicas=replicas,
        rate_limit=rate_limit,
        host_key=host_key,
        lan=lan or None,
        public_url=public_url,
    ) as settings:
        load_plugins(plugin)
        serving.serve(settings, Path(clients.__file__).parent / "web")


def register(app: typer.Typer) -> None:
    app.command()(serve)
