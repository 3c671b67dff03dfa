"""The referee adds, changes and removes passages, at any point of the game."""

from collections.abc import Iterator
from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.core.lookup import find
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.changes import Change, Changes, remove
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Choices, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import TABLE
from rollbook.domain.material import PassagePlan
from rollbook.domain.material.plans import PassageKind, Square
from rollbook.domain.mechanics.maps import drafting, fog, lookup
from rollbook.domain.mechanics.maps.commands import LONG_TEXT, Preparation, settled
from rollbook.domain.mechanics.maps.doors import set_passage
from rollbook.domain.state import REFEREE_ONLY, Area, Ref, Seat, State
from rollbook.domain.state.dungeon import Passage

_SECRET = "Found only by a search. It may be stuck or locked as well."


class AddPassage(Preparation):
    """Join two areas, or give one a way off the map."""

    start: Id
    end: Id | None = None
    kind: PassageKind = "open"
    secret: bool = Field(False, description=_SECRET)
    name: Title | None = Field(None, examples=["iron gate"])
    back: Title | None = Field(None, description="Its name from the other side, if that differs")
    one_way: bool = False
    trap: str = ""
    notes: str = Field("", **LONG_TEXT)
    at: Square | None = Field(None, description="The square [x, y] that it lies on")
    share_zone: bool = Field(False, description="An area with no zone takes the other's")


class OfPassage(Preparation):
    passage: Id


class EditPassage(OfPassage):
    """Change a passage. Players learn that a door is stuck or locked when they try it."""

    kind: PassageKind | None = None
    secret: bool | None = Field(None, description=_SECRET)
    name: Title | None = None
    back: Title | None = Field(None, description="Its name from the other side, if that differs")
    one_way: bool | None = None
    trap: str | None = Field(None, description="Springs on going through; empty for none")
    notes: str | None = Field(None, **LONG_TEXT)
    at: Square | None = Field(None, description="The square [x, y] that it lies on")


class RemovePassage(OfPassage):
    """Take a passage off the map."""


class PassageRemoved(Event, tag="passage_removed", frozen=True):
    """The referee removes a passage."""

    passage: Ref

    def reduce(self, state: State) -> Changes:
        passage = state.dungeon.passages[self.passage.id]
        for area in lookup.ends(state, passage):
            yield Change((*area.path, "exits", passage.id), UNSET)
        yield remove(passage)

    def sentence(self) -> str:
        return f"The referee removes the {self.passage.name}."


def passages_at_hand(state: State) -> list[Passage]:
    near = [
        each for area in lookup.areas_at_hand(state) for each in lookup.passages_of(state, area)
    ]
    newest = islice(reversed(state.dungeon.passages.values()), 1)
    return list({each.id: each for each in (*near[: 3 * lookup.LATEST], *newest)}.values())


def passage_choices(state: State, passages: list[Passage]) -> Choices:
    return {
        each.id: f"{each.name}: {' to '.join(area.name for area in lookup.ends(state, each))}"
        for each in passages
    }


def _add_passage_offers(state: State, seat: Seat) -> Iterator[Offer]:
    if areas := lookup.areas_at_hand(state):
        start, *others = areas
        label = f"Add a passage from {start.name}"
        yield Offer(label, {"start": start.id}, {"end": choices(others)})


def _passage_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"passage": passage_choices(state, passages_at_hand(state))})


@decides(
    "add_passage",
    AddPassage,
    TABLE,
    title="Add a passage",
    referee_only=True,
    offers=_add_passage_offers,
)
def add_passage(play: Play, command: AddPassage) -> None:
    start = lookup.find_area(play.state, command.start)
    end = lookup.find_area(play.state, command.end) if command.end else None
    if start is end:
        raise Invalid("A passage must lead to another area; give it no end for a way off the map")
    settled(play)
    join(play, PassagePlan.model_construct(**dict(command)), start, end)
    if command.share_zone and end and bool(start.zone) != bool(end.zone):
        bare = end if start.zone else start
        play.emit(drafting.keying(replace(bare, zone=start.zone or end.zone)))


def join(play: Play, plan: PassagePlan, start: Area, end: Area | None) -> None:
    _show_if_plain(play, drafting.draw_passage(play, plan, start, end))


def _show_if_plain(play: Play, passage: Passage) -> None:
    for area in lookup.ends(play.state, passage):
        if area.explored:
            plain = [each for each in fog.plain_exits(play.state, area) if each.id == passage.id]
            fog.show_exits(play, area, plain, TABLE)


@decides(
    "edit_passage",
    EditPassage,
    TABLE,
    title="Edit a passage",
    referee_only=True,
    offers=_passage_offers,
)
def edit_passage(play: Play, command: EditPassage) -> None:
    old = find(play.state.dungeon.passages, "passage", command.passage)
    secret = command.secret or command.kind == "secret"
    if secret and old.known:
        play.emit(fog.PassageHidden(old.ref, rule=TABLE))
        old = play.state.dungeon.passages[old.id]
    given = command.model_dump(exclude={"passage", "kind", "back"}, exclude_none=True)
    if command.at:
        given["at"] = drafting.square_of(command.at)
    # What the party has found out about a door stands, unless the door really changes.
    if command.kind and command.kind != (old.fastening or old.state):
        given["state"], given["fastening"] = drafting.looks(command.kind)
    if command.kind:
        given["secret"] = secret
    new, sides = replace(old, **given), lookup.ends(play.state, old)
    renamed = command.back or (new.name, new.at) != (old.name, old.at)
    back = command.back or drafting.back_name(old, sides)
    labels = drafting.labels_of(new, sides, back) if renamed else ()
    before = {area.id: fog.exit_of(area, old) for area in sides if area.id in old.seen_from}
    if new.state != old.state and old.known:
        set_passage(play, old, old.name, new.state, TABLE)
    drafting.redraw_passage(play, new, labels)
    for id, seen in before.items():
        area = play.state.dungeon.areas[id]
        if fog.exit_of(area, new) != replace(seen, state=new.state):
            fog.show_exits(play, area, [new], TABLE)
    _show_if_plain(play, new)


@decides(
    "remove_passage",
    RemovePassage,
    TABLE,
    title="Remove a passage",
    referee_only=True,
    offers=_passage_offers,
)
def remove_passage(play: Play, command: RemovePassage) -> None:
    passage = find(play.state.dungeon.passages, "passage", command.passage)
    settled(play)
    take_out(play, passage)


def take_out(play: Play, passage: Passage) -> None:
    if passage.known:
        play.emit(fog.PassageHidden(passage.ref, rule=TABLE))
    play.emit(PassageRemoved(passage.ref, rule=TABLE, audience=REFEREE_ONLY))
