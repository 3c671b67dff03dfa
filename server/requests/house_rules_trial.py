"""Tries long house rules in the sandbox, so that the gateway parses only those that are sound."""

import asyncio

from rollbook.server.frames import Command
from rollbook.server.importers.uploads import READERS, Upload, try_house_rules
from rollbook.server.tables.table import LiveTable

SHORT = 2_000
"""So few characters are quicker to parse than to send to the sandbox, whatever they are."""


async def try_if_long(table: LiveTable, request: Command) -> None:
    toml = request.args.get("toml")
    if isinstance(toml, str) and len(toml) > SHORT:
        upload = Upload("", toml, preset=table.ledger.state.table.preset)
        await asyncio.get_running_loop().run_in_executor(READERS, try_house_rules, upload)
