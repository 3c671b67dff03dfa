"""Splitting the party, and joining it up again."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.core.conditions import impose, secrets_of
from rollbook.domain.core.lookup import (
    by_id,
    fight_nearby,
    find,
    followers_of,
    is_deserted,
    members,
    unused_name,
)
from rollbook.domain.core.turns import PARTY, wait_for_group
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, put, remove, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Character, Group, Ref, Seat, State, amid, names

MOST_GROUPS = 20


class SplitParty(Command):
    """Send characters and their followers off, with their own place, light, turns and fights."""

    characters: list[Id] = Field(min_length=1, max_length=200)
    name: Title = "The scouts"


class MergeParty(Command):
    """Have one group join another, wherever that one is."""

    group: Id
    into: Id


class PartySplit(Event, tag="party_split", frozen=True):
    """Some characters form a group of their own."""

    group: Ref
    left: str
    characters: tuple[Ref, ...]
    followers: tuple[Ref, ...] = ()
    """Those who were not named, and go with their leaders."""

    def reduce(self, state: State) -> Changes:
        left = state.dungeon.groups[self.left]
        new = Group(id=self.group.id, name=self.group.name, area=left.area, turns=left.turns)
        yield put(replace(new, unrested=left.unrested))
        for character in (*self.characters, *self.followers):
            yield from update(state.characters[character.id], group=self.group.id)

    def sentence(self) -> str:
        return f"A new group forms, {self.group.name}: {names(self.characters + self.followers)}."


class PartyMerged(Event, tag="party_merged", frozen=True):
    """One group joins another."""

    group: Ref
    into: Ref
    name: str | None = None
    """What the joined group is called from now on, if that changes."""

    def reduce(self, state: State) -> Changes:
        for character in state.characters.values():
            if character.group == self.group.id:
                yield from update(character, group=self.into.id)
        yield remove(state.dungeon.groups[self.group.id])
        if self.name:
            yield from update(state.dungeon.groups[self.into.id], name=self.name)

    def sentence(self) -> str:
        return f"Two groups become one: {amid(self.group)} and {amid(self.into)}."


def _require_free(play: Play, group: Group) -> None:
    if group.id in play.state.combat.fights:
        raise Refused(PARTY, f"The fight must end first for {group.name}")
    wait_for_group(play, group)


def _split_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for group in state.dungeon.groups.values():
        party = members(state, group.id)
        if len(party) > 1:
            hints = {"characters": {"maxItems": len(party) - 1}}
            yield Offer(f"Split {group.name}", {}, {"characters": choices(party)}, hints)


def _merge_offers(state: State, seat: Seat) -> Iterator[Offer]:
    groups = state.dungeon.groups.values()
    for place, group in enumerate(groups):
        for other, into in enumerate(groups):
            if into is group:
                continue
            args = {"group": group.id, "into": into.id}
            if fight_nearby(state, group) is into and members(state, group.id):
                yield Offer(f"Bring {amid(group.ref)} into the fight", args)
            else:
                together = other < place and group.area == into.area
                yield Offer(f"Join {group.name} to {into.name}", args, main=together)


def _name_kept(state: State, group: Group, into: Group) -> str | None:
    """The older group keeps its name when it comes to the rescue of a newer one."""
    order = list(state.dungeon.groups)
    rescue = into.id in state.combat.fights or is_deserted(state, into.id)
    return group.name if rescue and order.index(group.id) < order.index(into.id) else None


def _following(state: State, leaving: dict[str, Character], group: Group) -> tuple[Ref, ...]:
    """Who goes with their leader. If only followers are left behind, they are meant to be."""
    going = by_id(
        follower
        for leader in leaving.values()
        for follower in followers_of(state, leader)
        if follower.group == group.id and follower.id not in leaving
    )
    stays = any(each.id not in leaving | going for each in members(state, group.id))
    return tuple(each.ref for each in going.values()) if stays else ()


@decides(
    "split_party",
    SplitParty,
    PARTY,
    title="Split the party",
    referee_only=True,
    offers=_split_offers,
)
def split_party(play: Play, command: SplitParty) -> None:
    state = play.state
    leaving = by_id(find(state.characters, "character", each) for each in command.characters)
    group = state.dungeon.groups[next(iter(leaving.values())).group]
    party = by_id(members(state, group.id))
    if not leaving.keys() < party.keys():
        raise Refused(PARTY, "Name some of one group's members, and leave at least one behind")
    if len(state.dungeon.groups) >= MOST_GROUPS:
        raise Refused(PARTY, f"A table has at most {MOST_GROUPS} groups")
    _require_free(play, group)
    name = unused_name({each.name for each in state.dungeon.groups.values()}, command.name)
    new, refs = Ref(play.new_id("group"), name), tuple(each.ref for each in leaving.values())
    play.emit(PartySplit(new, group.id, refs, _following(state, leaving, group), rule=PARTY))
    for condition in group.conditions.values():
        if not condition.transient:  # The light stays behind; being lost does not.
            impose(play, play.state.dungeon.groups[new.id], condition, PARTY)
    for condition in secrets_of(state, group).values():
        impose(play, play.state.dungeon.groups[new.id], condition, PARTY, secret=True)


@decides(
    "merge_party",
    MergeParty,
    PARTY,
    title="Join two groups",
    referee_only=True,
    offers=_merge_offers,
    main=True,
)
def merge_party(play: Play, command: MergeParty) -> None:
    group, into = (
        find(play.state.dungeon.groups, "group", each) for each in (command.group, command.into)
    )
    if group is into:
        raise Refused(PARTY, "A group cannot join itself")
    _require_free(play, group)
    play.withdraw_prompts_naming(group.id)
    play.emit(PartyMerged(group.ref, into.ref, _name_kept(play.state, group, into), rule=PARTY))
    for key, condition in group.conditions.items():
        if condition.transient and key not in into.conditions:
            impose(play, into, condition, PARTY)
    for key, condition in secrets_of(play.state, group).items():
        if key not in secrets_of(play.state, into):
            impose(play, into, condition, PARTY, secret=True)
