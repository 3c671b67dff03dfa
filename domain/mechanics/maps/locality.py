"""The locality result in a dungeon: something about the place changes."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.log.chain import digest, u64
from rollbook.domain.mechanics.maps import lookup
from rollbook.domain.mechanics.maps.doors import set_passage
from rollbook.domain.mechanics.maps.fog import show_exits, unseen_exits
from rollbook.domain.mechanics.maps.stocking import turn, turned
from rollbook.domain.state import Area, Group, State, amid
from rollbook.domain.state.dungeon import Feature, Passage

RULEBOOK = Rulebook()
LOCALITY = RULEBOOK.rule(
    "hazard.locality",
    "The dungeon changes",
    "A d6 picks the change: on 1 a way is blocked, on 2 or 3 a door shuts or opens, on 4 or 5 "
    "water takes a new course, and on 6 something hidden shows. An area may also have a countdown "
    "or a switch for this result to move.",
    "The die is a suggestion, and the referee decides. The question lapses if the party moves on.",
)
AREAS_IN_REACH = 40
MOST_OF_A_KIND = 4
_CHANGES = {
    "obstruction": "A way is blocked",
    "door": "A door shuts or opens",
    "water": "Water takes a new course",
    "secret": "Something hidden shows",
}


def dungeon_locality(play: Play, group: Group) -> None:
    changes = content_of(play.state).hazard.changes
    suggested = changes[play.roll_die(len(changes), "what changes") - 1]
    options = {key_for(each): _CHANGES.get(each, each) for each in (suggested, *changes)}
    words = _CHANGES[suggested].lower() if suggested in _CHANGES else suggested
    play.ask(
        None,
        f"What changes in the dungeon? The die suggests: {words}.",
        WhatChanges(group.id, suggested, play.state.dungeon.groups[group.id].area),
        options,
        rule=LOCALITY,
        free_text=True,
    )


class _Deed(NamedTuple):
    label: str
    do: Callable[[Play], None]


class WhatChanges(Step, frozen=True, omit_defaults=True):
    """Asks the referee what a locality result changes.

    Besides the kinds of change, which are only told, the map offers changes that it can make.
    """

    name = "hazard.locality"
    group: str
    suggested: str
    area: str | None = None
    """Where the group was when it was asked."""

    def moot(self, state: State) -> bool:
        group = state.dungeon.groups.get(self.group)
        return bool(self.area and group and group.area != self.area)

    def _deeds(self, state: State) -> dict[str, _Deed]:
        group = state.dungeon.groups.get(self.group)
        if not (here := group and lookup.area_of(state, group)):
            return {}
        kinds = (_features(state, here), _passages(state, here, self.suggested))
        return {id: deed for kind in kinds for id, deed in islice(kind, MOST_OF_A_KIND)}

    def more_options(self, state: State) -> Choices:
        return {id: deed.label for id, deed in self._deeds(state).items()}

    def on_record(self, option: str, label: str) -> str:
        return "Something shifts" if ":" in option else label

    def resume(self, play: Play, reply: Reply) -> None:
        if deed := self._deeds(play.state).get(reply.option or ""):
            deed.do(play)


def _features(state: State, here: Area) -> Iterator[tuple[str, _Deed]]:
    for area in islice(lookup.outward(state, [here]), AREAS_IN_REACH):
        for index, feature in enumerate(area.features or ()):
            if feature.countdown != 0:
                # The chosen option's id is public, so it is made from the id of no unknown area.
                id = f"feature:{digest('feature', area.id.encode(), u64(index)).hex()[:12]}"
                label = _turning(here, area, feature)
                yield id, _Deed(label, partial(turn, area=area, index=index, rule=LOCALITY))


def _turning(here: Area, area: Area, feature: Feature) -> str:
    """Where a switch or a countdown is, and what choosing it will do."""
    unvisited = "" if area.explored else " (not yet visited)"
    where = "Here" if area.id == here.id else f"In {amid(area.ref)}{unvisited}"
    after, then = turned(feature), feature.then or "its time has come."
    if after.countdown is None:
        return f"{where}, switch “{feature.name}” to: {after.states[0]}"
    if after.countdown:
        return f"{where}, count “{feature.name}” down to {after.countdown}. At 0: {then}"
    return f"{where}, set off “{feature.name}”: {then}"


def _passages(state: State, here: Area, suggested: str) -> Iterator[tuple[str, _Deed]]:
    if suggested == "secret":
        for passage in unseen_exits(state, here):
            show = partial(show_exits, area=here, passages=[passage], rule=LOCALITY)
            label = f"The {here.exits[passage.id]} shows"
            yield f"show:{passage.id}", _Deed(label, partial(show, were_secret=True))
    for passage, label in lookup.labelled_exits(state, here):
        change = partial(set_passage, passage=passage, label=label, rule=LOCALITY)
        if suggested == "obstruction" and passage.state != "blocked":
            block = partial(change, state="blocked")
            yield f"block:{passage.id}", _Deed(f"The {label} is blocked", block)
        elif suggested == "door" and passage.state in ("closed", "stuck", "locked"):
            swing = partial(change, state="open")
            yield f"open:{passage.id}", _Deed(f"The {label} opens", swing)
        elif suggested == "door" and passage.state == "open" and _is_door(passage):
            seal = partial(change, state="stuck")
            yield f"seal:{passage.id}", _Deed(f"The {label} slams and sticks", seal)


def _is_door(passage: Passage) -> bool:
    return any(word in passage.name.casefold() for word in ("door", "gate", "portcullis", "hatch"))
