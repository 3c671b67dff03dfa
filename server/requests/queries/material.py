"""Queries about a referee's files."""

import asyncio
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

from pydantic import Field

from rollbook.domain.errors import Forbidden, Invalid
from rollbook.server.importers.uploads import Kind, Upload, preview
from rollbook.server.requests.queries.table_query import QueryContext, TableQuery

# Each thread only waits for a reader's process, so this is how many of those run at once.
_READERS = ThreadPoolExecutor(2, "reader")


class _Preview(TableQuery):
    name: str = Field("", max_length=300)
    text: str | None = None
    base64: str | None = None
    kind: Kind | None = None
    encoding: str | None = Field(None, max_length=40)

    async def answer(self, context: QueryContext) -> object:
        if context.viewer.role != "referee":
            raise Forbidden("Only the referee may preview a file")
        if (self.text is None) == (self.base64 is None):
            raise Invalid("Give the file as either text or base64")
        if self.encoding and self.text is not None:
            raise Invalid("An encoding is for a file given as base64, not as text")
        return await asyncio.get_running_loop().run_in_executor(_READERS, self._read, context)

    def _read(self, context: QueryContext) -> object:
        try:
            data = b64decode("".join((self.base64 or "").split()), validate=True)
        except ValueError:
            raise Invalid("base64 holds something that is not base64") from None
        upload = Upload(
            self.name, self.text, data, self.kind, context.view.table.preset, self.encoding
        )
        return preview(upload, context.table.settings.max_import_bytes)


QUERIES: dict[str, type[TableQuery]] = {"preview": _Preview}
