"""Links: http://HOST:PORT/t/TABLE#TOKEN."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rollbook.clients.sdk.errors import RollbookError

_SITE = r"(https?://[^/\s#?]+)"


@dataclass(frozen=True, kw_only=True)
class Invites:
    """A new table's invite links. Each use of the referee's or the player's makes a seat."""

    table: str
    referee: str = field(repr=False)
    player: str = field(repr=False)
    spectator: str = field(repr=False)


class Link(NamedTuple):
    site: str
    table: str
    token: str

    @classmethod
    def parse(cls, link: str) -> "Link":
        if found := re.fullmatch(rf"{_SITE}/t/([\w-]+)/?(?:\?[^#]*)?#([\w-]+)", link.strip()):
            return cls(*found.groups())
        raise RollbookError("invalid", "A link looks like http://HOST:PORT/t/TABLE#TOKEN")

    def __str__(self) -> str:
        return f"{self.site}/t/{self.table}#{self.token}"


def invites_of(created: Mapping[str, Any], site: str) -> Invites:
    site, table = created.get("public_url") or site, created["table"]
    roles = ("referee", "player", "spectator")
    return Invites(table=table, **{r: str(Link(site, table, created["tokens"][r])) for r in roles})


def site_of(server: str) -> str:
    if found := re.fullmatch(rf"{_SITE}/?", server.strip()):
        return found[1]
    raise RollbookError("invalid", "A server's address looks like http://HOST:PORT")
