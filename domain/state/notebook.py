"""The pages that a table keeps about its campaign."""

from typing import Literal

from rollbook.domain.state.basics import REFEREE_ONLY, Audience, Named

Topic = Literal["person", "faction", "rumour", "plan", "other"]
Sharing = Literal["shared", "own", "secret"]


class Page(Named, frozen=True, kw_only=True):
    collection = ("notebook",)
    text: str
    topic: Topic
    sharing: Sharing
    """Everyone reads it, or its author and the referee, or only the referee."""
    author: str
    places: tuple[str, ...] = ()
    revision: int = 1

    @property
    def audience(self) -> Audience:
        if self.sharing == "shared":
            return None
        return (self.author,) if self.sharing == "own" else REFEREE_ONLY
