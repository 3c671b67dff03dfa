"""Keeping time without the hazard die: wandering checks, lights that burn down, and rest."""

from collections.abc import Callable, Iterator

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.content.entries import TurnEntry
from rollbook.domain.content.loading import content_of
from rollbook.domain.core.conditions import afflict, described, has, impose, lift_any
from rollbook.domain.core.items.weapon_effects import PlacedWeapon
from rollbook.domain.core.lookup import acting_group, for_each_group, members
from rollbook.domain.core.party.recovery import rest_for
from rollbook.domain.core.turns import MoveSpent, require_group_move, require_peace
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.mechanic import Mechanic
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.dungeon import dungeon_turn
from rollbook.domain.mechanics.hazard.haven import haven_turn
from rollbook.domain.mechanics.hazard.results import transients
from rollbook.domain.mechanics.hazard.upkeep import upkeep
from rollbook.domain.mechanics.hazard.wilderness import wilderness_turn
from rollbook.domain.mechanics.maps.hazards import encounter
from rollbook.domain.state import REFEREE_ONLY, Dice, Duration, Group, Ref, Seat, State, amid

RULEBOOK = Rulebook()
CLASSIC = RULEBOOK.rule(
    "bx.classic_turn",
    "The classic turn",
    "A dungeon turn is ten minutes, and no hazard die is rolled. A torch burns for 6 turns, and a "
    "flask of oil for 24.",
    "A candle lasts 6 turns, and so does any other passing condition, at most. Each day in the "
    "wilderness costs a ration. Nothing is rolled in a haven.",
)
WANDERING = RULEBOOK.rule(
    "bx.wandering",
    "Wandering monsters",
    "In every second dungeon turn, and on each day in the wilderness, a 1 on a d6 brings an "
    "encounter.",
    "The die is rolled in secret as the turn begins.",
)
RESTING = RULEBOOK.rule(
    "bx.resting",
    "Stopping to rest",
    "After five dungeon turns the party must spend one resting, and after six days of travel a "
    "day. Those who press on have -1 to hit and to damage until they do.",
    "The party is weary from the end of the turn in which it should have rested. Any longer "
    "rest, or a haven turn, counts too.",
)
TIME_KEEPING = TableOption(
    "time_keeping",
    "How time is kept outside fights",
    CLASSIC,
    {
        "hazard": "The hazard die",
        "classic": "Classic turns: wandering checks, torches that burn down, and rest",
    },
)
WEARY = "weary"
_PASSING = Duration(6, "dungeon")

Opening = Callable[[Play, Group], None]


class Halt(Command):
    """The whole party spends this turn resting."""

    group: Id | None = None


@changes_nothing
class WanderingChecked(Event, tag="wandering_checked", frozen=True):
    """The check for wandering monsters."""

    group: Ref
    face: int
    chance: int

    def sentence(self) -> str:
        result = "something comes" if self.face <= self.chance else "nothing comes"
        check = f"The wandering check for {amid(self.group)} shows {self.face}"
        return f"{check}, with a chance of {self.chance} in 6: {result}."


class ToilCounted(Event, tag="toil_counted", frozen=True):
    """How many turns have passed since a group's members rested."""

    group: Ref
    unrested: dict[str, int]

    def reduce(self, state: State) -> Changes:
        return update(state.dungeon.groups[self.group.id], unrested=self.unrested or UNSET)

    def sentence(self) -> str:
        counts = ", ".join(f"{kind} {turns}" for kind, turns in self.unrested.items())
        return f"Turns since a rest, for {amid(self.group)}: {counts or 'none'}."

    def is_detail(self) -> bool:
        return True


@changes_nothing
class RestFellDue(Event, tag="rest_fell_due", frozen=True):
    """A group must rest for a turn, or grow weary."""

    group: Ref

    def sentence(self) -> str:
        return f"It is time for {amid(self.group)} to rest for a turn, or else grow weary."


def is_classic_turn(state: State) -> bool:
    return TIME_KEEPING.of(state) == "classic"


def _entry(state: State, kind: str) -> TurnEntry:
    entries = content_of(state).turns.items()
    return next((entry for key, entry in entries if key == kind), TurnEntry(name=kind))


def _unrested(state: State, group: Group) -> dict[str, int]:
    return state.dungeon.groups[group.id].unrested or {}


def _rest_is_due(state: State, group: Group, kind: str) -> bool:
    """Whether the latest turn of a kind is one too many. A turn is counted as it begins."""
    limit = _entry(state, kind).rest_after
    return limit is not None and _unrested(state, group).get(kind, 0) > limit


def _count(play: Play, group: Group, **turns: int) -> None:
    before = _unrested(play.state, group)
    if (after := {kind: n for kind, n in (before | turns).items() if n}) != before:
        play.emit(ToilCounted(group.ref, after, rule=RESTING))


def _refresh(play: Play, group: Group, span: str) -> None:
    """A rest makes up for the dungeon. Only a whole day's makes up for the road."""
    _count(play, group, dungeon=0, **({"wilderness": 0} if span in ("day", "week") else {}))
    if not _rest_is_due(play.state, group, "wilderness"):
        lift_any(play, group, WEARY, RESTING)


def _on_rest(play: Play, group: Group, span: str) -> None:
    if is_classic_turn(play.state) or has(group, WEARY):
        _refresh(play, group, span)


def _on_turn_end(play: Play, group: Group, kind: str) -> None:
    if (
        is_classic_turn(play.state)
        and _rest_is_due(play.state, group, kind)
        and not has(group, WEARY)
    ):
        afflict(play, group, WEARY, RESTING)


def _toil(play: Play, group: Group, kind: str) -> None:
    if _entry(play.state, kind).rest_after is not None:
        _count(play, group, **{kind: _unrested(play.state, group).get(kind, 0) + 1})
        if _rest_is_due(play.state, group, kind) and not has(group, WEARY):
            play.emit(RestFellDue(group.ref, rule=RESTING))


def _check_for_wanderers(play: Play, group: Group, kind: str) -> None:
    entry = _entry(play.state, kind)
    if not entry.chance or group.turns[kind] % entry.check_every:
        return
    met = play.roll(
        Dice(1, 6), "wandering check", lambda faces: faces[0] <= entry.chance, hidden=True
    )
    checked = (group.ref, play.shown[0], entry.chance)
    play.emit(WanderingChecked(*checked, rule=WANDERING, audience=REFEREE_ONLY))
    play.foretell("wandering", "an encounter" if met else None)
    if met:
        play.meanwhile(lambda: encounter(play, group))


def _time_passing_conditions(play: Play, group: Group, kind: str) -> None:
    """Give a duration to those that have none, since no hazard die will end them."""
    for bearer, key in transients(play.state, group.id):
        if isinstance(bearer, PlacedWeapon):
            # It passes from hand to hand, and so has no count of its own.
            if kind != "dungeon" or group.turns[kind] % _PASSING.left == 0:
                bearer.lift(play, key, CLASSIC)
        elif not (condition := bearer.conditions[key]).lasts:
            lasts = described(play, condition.name).lasts or _PASSING
            impose(play, bearer, replace(condition, lasts=lasts), CLASSIC)


def _opening(kind: str, by_hazard_die: Opening) -> Opening:
    def open_turn(play: Play, group: Group) -> None:
        if not is_classic_turn(play.state):
            # A table that has gone back to the hazard die has no other way to shake it off.
            if group.unrested:
                _refresh(play, group, "week")
            by_hazard_die(play, group)
            return
        _time_passing_conditions(play, group, kind)
        if kind == "haven":
            _refresh(play, group, "week")
        elif kind == "wilderness":
            _count(play, group, dungeon=0)
            upkeep(play, group)
        _toil(play, group, kind)
        _check_for_wanderers(play, group, kind)

    return open_turn


def _halt_offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    if is_classic_turn(state) and group.turn:
        label = "Rest for the day" if group.turn.kind == "wilderness" else "Rest for this turn"
        due = _rest_is_due(state, group, group.turn.kind)
        yield Offer(label, main=due or has(group, WEARY))


@decides(
    "halt",
    Halt,
    RESTING,
    title="Stop to rest",
    rolls=True,
    offers=for_each_group(_halt_offers),
    section="turn",
    main=True,
)
def halt(play: Play, command: Halt) -> None:
    group = acting_group(play, command.group)
    if not is_classic_turn(play.state):
        raise Refused(RESTING, "At this table the hazard die says when the party rests")
    if group.turn is None or group.turn.kind not in ("dungeon", "wilderness"):
        raise Refused(RESTING, "Begin a dungeon or wilderness turn to rest in")
    if not members(play.state, group.id):
        raise Refused(RESTING, "Nobody is here to rest")
    require_peace(play, group.id, RESTING)
    require_group_move(play, group, group.turn.kind)
    play.emit(MoveSpent(group.id, group.ref, rule=RESTING))
    rest_for(play, group, "turn" if group.turn.kind == "dungeon" else "day", RESTING)


TURNS = {
    "haven": _opening("haven", haven_turn),
    "wilderness": _opening("wilderness", wilderness_turn),
    "dungeon": _opening("dungeon", dungeon_turn),
}
"""How turns outside a fight open. A game that lacks this mechanic always has the hazard die."""

CLASSIC_TURN = Mechanic(
    name="classic turn",
    rules=tuple(RULEBOOK),
    events=(WanderingChecked, ToilCounted, RestFellDue),
    options=(TIME_KEEPING,),
    moves=(halt,),
    on_turn_end=_on_turn_end,
    on_rest=_on_rest,
)
