"""The notebook: pages on people, factions, rumours and plans."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.core.lookup import by_id, find
from rollbook.domain.errors import Forbidden, Refused
from rollbook.domain.kernel.changes import Change, Changes, put, remove
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import LONG, Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import REFEREE_ONLY, Area, Audience, Ref, Seat, State, amid
from rollbook.domain.state.notebook import Page, Sharing, Topic

RULEBOOK = Rulebook()
NOTEBOOK = RULEBOOK.glue(
    "core.notebook",
    "The notebook",
    "A page is shared with the table, a player's own, or the referee's secret. Whoever reads a "
    "page may edit it. Only its author or the referee may remove it, or change who reads it. The "
    "referee reads every page.",
)
MOST_PAGES = 500
"""For each author, so that the limit tells nobody of pages that they cannot read."""
LONGEST_PAGE = 10_000
MOST_PLACES = 50

_PAGES = {"shared": "the page", "own": "the private page", "secret": "the secret page"}


class WritePage(Command):
    """Write a page in the notebook."""

    title: Title
    text: str = Field("", max_length=LONGEST_PAGE, json_schema_extra=LONG)
    topic: Topic = "other"
    shared: bool = Field(False, description="Everyone reads it, and not only you and the referee")
    places: list[Id] = Field([], max_length=MOST_PLACES)

    def audience(self, state: State, seat: Seat) -> Audience:
        if self.shared:
            return None
        return REFEREE_ONLY if seat.referee else (seat.id,)


class EditPage(Command):
    """Change a page of the notebook. What you leave out stays as it is."""

    page: Id
    title: Title | None = None
    text: str | None = Field(None, max_length=LONGEST_PAGE, json_schema_extra=LONG)
    topic: Topic | None = None
    shared: bool | None = Field(None, description="Whether everyone reads it")
    places: list[Id] | None = Field(None, max_length=MOST_PLACES)
    revision: int | None = Field(None, description="Refuse if the page is no longer at this one")

    def audience(self, state: State, seat: Seat) -> Audience:
        return _reshared(state, _find_page(state, seat, self.page), self.shared).audience


class RemovePage(Command):
    """Remove a page from the notebook. The log keeps what it said."""

    page: Id

    def audience(self, state: State, seat: Seat) -> Audience:
        return _find_page(state, seat, self.page).audience


class PageWritten(Event, tag="page_written", frozen=True):
    """A page of the notebook is added or changed."""

    by: Ref
    page: Page
    verb: str = "writes"

    def reduce(self, state: State) -> Changes:
        if state.notebook is UNSET:
            yield Change(Page.collection, {self.page.id: self.page})
        else:
            yield put(self.page)

    def sentence(self) -> str:
        page = f"{_PAGES[self.page.sharing]} “{self.page.name}”"
        return f"{self.by.name} {self.verb} {page} in the notebook."


class PageRemoved(Event, tag="page_removed", frozen=True):
    """A page is taken out of the notebook."""

    by: Ref
    page: Ref

    def reduce(self, state: State) -> Changes:
        yield remove((state.notebook or {})[self.page.id])

    def sentence(self) -> str:
        pages = "the shared notebook" if self.public else "the notebook"
        return f"{self.by.name} takes the page “{self.page.name}” out of {pages}."


def _readable(state: State, seat: Seat) -> list[Page]:
    pages = (state.notebook or {}).values()
    return [each for each in pages if each.audience is None or _is_theirs(seat, each)]


def _is_theirs(seat: Seat, page: Page) -> bool:
    return seat.referee or seat.id == page.author


def _find_page(state: State, seat: Seat, wanted: str) -> Page:
    return find(by_id(_readable(state, seat)), "page", wanted)


def _sharing(author: Seat, shared: bool) -> Sharing:
    return "shared" if shared else "secret" if author.referee else "own"


def _reshared(state: State, page: Page, shared: bool | None) -> Page:
    if shared is None:
        return page
    return replace(page, sharing=_sharing(state.seats_ever[page.author], shared))


def _known_areas(state: State) -> dict[str, Area]:
    return by_id(area for area in state.dungeon.areas.values() if area.known)


def _linked(play: Play, page: Page, wanted: Sequence[str]) -> Page:
    areas = play.state.dungeon.areas if play.seat.referee else _known_areas(play.state)
    places = by_id(find(areas, "place", each) for each in wanted)
    for place in places.values():
        if not place.known and page.sharing != "secret":
            raise Refused(
                NOTEBOOK,
                f"Players have not found {amid(place)}, so only a secret page can link to it",
            )
    return replace(page, places=tuple(places))


def _write_offers(state: State, seat: Seat) -> Iterator[Offer]:
    known = choices(_known_areas(state).values())
    yield Offer("Write a shared page", {"shared": True}, {"places": known})
    if seat.referee:
        every = choices(state.dungeon.areas.values())
        yield Offer("Write a secret page", {"shared": False}, {"places": every})
    else:
        yield Offer("Write a page of your own", {"shared": False}, {"places": known})


def _edit_offers(state: State, seat: Seat) -> Iterator[Offer]:
    known = choices(_known_areas(state).values())
    options = {"page": choices(_readable(state, seat)), "places": known}
    yield Offer(args={"shared": None, "revision": None}, choices=options)
    unchanged = dict.fromkeys(("title", "text", "topic", "places", "revision"))
    own = [each for each in _readable(state, seat) if _is_theirs(seat, each)]
    ready = (each for each in own if each.audience is not None and known.keys() >= {*each.places})
    yield Offer("Share a page", {**unchanged, "shared": True}, {"page": choices(ready)})


def _remove_offers(state: State, seat: Seat) -> Iterator[Offer]:
    own = (each for each in _readable(state, seat) if _is_theirs(seat, each))
    yield Offer(choices={"page": choices(own)})


@decides(
    "write_page", WritePage, NOTEBOOK, title="Write a page", offers=_write_offers, section="talk"
)
def write_page(play: Play, command: WritePage) -> None:
    seat = play.seat
    if sum(each.author == seat.id for each in _readable(play.state, seat)) >= MOST_PAGES:
        raise Refused(NOTEBOOK, f"You have {MOST_PAGES} pages, the most there can be; remove one")
    page = Page(
        id=play.new_id("page", play.audience),
        name=command.title,
        text=command.text,
        topic=command.topic,
        sharing=_sharing(seat, command.shared),
        author=seat.id,
    )
    page = _linked(play, page, command.places)
    play.emit(PageWritten(seat.ref, page, rule=NOTEBOOK, audience=page.audience))


@decides("edit_page", EditPage, NOTEBOOK, title="Edit a page", offers=_edit_offers, section="talk")
def edit_page(play: Play, command: EditPage) -> None:
    seat, old = play.seat, _find_page(play.state, play.seat, command.page)
    if command.revision not in (None, old.revision):
        raise Refused(NOTEBOOK, f"Someone changed “{old.name}” while you were writing")
    page = replace(
        _reshared(play.state, old, command.shared),
        name=command.title or old.name,
        text=old.text if command.text is None else command.text,
        topic=command.topic or old.topic,
        revision=old.revision + 1,
    )
    if page.sharing != old.sharing and not _is_theirs(seat, old):
        raise Forbidden("Only its author or the referee may change who reads a page")
    # A place may have left its readers' map since it was linked.
    on_map = play.state.dungeon.areas if old.sharing == "secret" else _known_areas(play.state)
    kept = [id for id in old.places if id in on_map]
    page = _linked(play, page, kept if command.places is None else command.places)
    if old.audience is None and page.audience is not None:
        play.emit(PageRemoved(seat.ref, old.ref, rule=NOTEBOOK))
    verb = "shares" if old.audience is not None and page.audience is None else "revises"
    play.emit(PageWritten(seat.ref, page, verb, rule=NOTEBOOK, audience=page.audience))


@decides(
    "remove_page",
    RemovePage,
    NOTEBOOK,
    title="Remove a page",
    offers=_remove_offers,
    section="talk",
)
def remove_page(play: Play, command: RemovePage) -> None:
    page = _find_page(play.state, play.seat, command.page)
    if not _is_theirs(play.seat, page):
        raise Forbidden("Only its author or the referee may remove a page")
    play.emit(PageRemoved(play.seat.ref, page.ref, rule=NOTEBOOK, audience=page.audience))
