"""The commands that audit a log, and that move one."""

import typer

from rollbook.cli.hosting import Data, PublicUrl, Redis, configured
from rollbook.clients.terminal import keeping, logs
from rollbook.clients.terminal.output import AsJson, fail
from rollbook.projections.exports import BadLog


def restore(
    file: logs.File,
    data: Data = None,
    redis: Redis = None,
    public_url: PublicUrl = None,
    as_json: AsJson = False,
) -> None:
    """Restore a referee's export as a new table, and print its links."""
    import asyncio

    from rollbook.clients.sdk.links import Invites, invites_of
    from rollbook.projections.annals.archive import Archive
    from rollbook.server import copies, directory
    from rollbook.server.logs import configure_logs
    from rollbook.server.store.opening import open_store

    with configured(data=data, redis=redis, public_url=public_url) as settings:
        try:
            export = logs.read_file(file)
            archive = Archive(export)
            with export.naming_lines():
                copies.check_whole(archive)
        except BadLog as error:
            fail(str(error))

        async def run() -> Invites:
            async with open_store(settings, visiting=True) as store:
                copy = await copies.restore(store, settings, archive)
                return invites_of(copy._asdict(), await directory.site_of(store, settings))

        configure_logs()
        invites = asyncio.run(run())
    keeping.print_invites(invites, as_json)


def register(app: typer.Typer) -> None:
    app.command()(keeping.export)
    app.command("import")(restore)
    readers = (logs.replay, logs.chapters, logs.why, logs.docket, logs.dice, logs.journal)
    for command in (logs.verify, *readers, keeping.fork, keeping.delete):
        app.command()(command)
