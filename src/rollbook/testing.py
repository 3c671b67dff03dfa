"""A table with no server, on which to test plug-ins. `__all__` is the whole API."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import count
from typing import Any, cast

import msgspec

from rollbook.domain.core.items.inventory import find_item
from rollbook.domain.core.lookup import find
from rollbook.domain.core.table.seats import take_seat
from rollbook.domain.core.table.sessions import open_session
from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.errors import PluginFault, Rejection
from rollbook.domain.games import REGISTRY, create_table
from rollbook.domain.kernel.changes import value_at
from rollbook.domain.kernel.command_events import DiceEntered
from rollbook.domain.kernel.decide import Moment, decide
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import genesis
from rollbook.domain.log.draw import Secrets
from rollbook.domain.plugins.compiling import mechanic_of
from rollbook.domain.plugins.plugin import Plugin
from rollbook.domain.plugins.storage import TABLE, path_to
from rollbook.domain.plugins.values import T, Value
from rollbook.domain.state import Named, Path, State
from rollbook.projections.event_records import EventRecord
from rollbook.projections.moves import moves_for, odds_for
from rollbook.projections.recent_past import RecentPast
from rollbook.projections.sheets import sheet_of
from rollbook.projections.visibility import Folds, Viewer

__all__ = ["Delve", "Refused"]

_SECRETS = Secrets(b"open".ljust(32), b"hidden".ljust(32))


class Refused(Exception):
    """The table turned a move down, with this message. Nothing has changed."""


class Delve:
    """A table with these plug-ins on, and the seats `referee`, `player` and `other`.

    Dice that a test does not script fall the same way in every run.
    """

    def __init__(self, *plugins: Plugin, preset: str = "stonehell", **options: str) -> None:
        self._plugins = [mechanic_of(each, "the test", "") for each in plugins]
        self._memory, self._ids = RecentPast(Folds()), count()
        self._entries: list[EventRecord] = []
        with self._installed():
            on = {each.name: "on" for each in self._plugins}
            self._append(create_table("table", "A delve", preset, {**on, **options}))
        self._append(open_session(_SECRETS))
        self._append(take_seat(self._state(), "referee", "Referee", "referee"))
        for seat in ("player", "other"):
            self._append(take_seat(self._state(), seat, seat.capitalize(), "player"))

    def character(self, name: str, *items: str, by: str = "player", **sheet: Any) -> None:
        """Seat a character as from paper: with 10 in each score that is not given, and 10 HP."""
        preset = preset_of(self._state())
        scores = {ability: sheet.pop(ability, 10) for ability in preset.abilities}
        hit_points = {} if preset.hit_points == "none" else {"max_hp": 10}
        more = {**hit_points, **sheet}
        self.play("enter_character", by=by, name=name, scores=scores, items=list(items), **more)

    def play(
        self,
        move: str,
        /,
        *,
        by: str = "referee",
        faces: Sequence[int] | None = None,
        roll_rest: bool = False,
        **args: Any,
    ) -> list[str]:
        """Make any move, and give the sentences that `by` reads of it.

        `faces` are exactly the dice that it rolls, in order, unless `roll_rest` draws the rest.
        Only the referee's can stand for hidden dice. An error in a plug-in is raised as it is.
        """
        declaration = Declaration(
            actor=by,
            id=f"command {next(self._ids)}",
            move=move,
            args=args,
            faces=None if faces is None else tuple(faces),
            roll_rest=roll_rest,
        )
        state, start = self._state(), len(self._entries)
        with self._installed():
            moment = Moment(start, 0, _SECRETS, DiceLimits(), self._memory)
            events = decide(state, preset_of(state), declaration, moment)
        for event in events:
            self._append(event)
        if not self._state().table.session_open:
            self._append(open_session(_SECRETS))
        return self._told(self._entries[start : start + len(events)], by)

    def questions(self, seat: str = "referee") -> list[str]:
        """The open questions that a seat knows of, oldest first."""
        return [prompt.question for prompt in self._state(seat).prompts.values()]

    def answer(
        self, option: str, *, by: str = "referee", faces: Sequence[int] | None = None
    ) -> list[str]:
        """Answer the latest open question."""
        if not (prompts := list(self._state().prompts)):
            raise Refused("No question is open")
        return self.play("answer", by=by, faces=faces, prompt=prompts[-1], option=option)

    def get(self, value: Value[T], of: str | None = None, item: str | None = None) -> T:
        """A value of the named character, foe or group, of a character's item, or of the table."""
        state = self._state()
        if (of is None) != (value._spec.holder == "table"):
            raise TypeError(f"{value._spec.name} is kept on a {value._spec.holder}")
        things: Mapping[str, Named] = {
            **state.dungeon.groups,
            **state.combat.foes,
            **state.characters,
        }
        holder: Path = find(things, "character, foe or group", of).path if of else TABLE
        if item:
            key, _ = find_item(value_at(state, holder), item)
            holder = (*holder, "items", key)
        found = value_at(state, path_to(value._plugin, value._spec, holder))
        return cast(T, value._spec.start if found is msgspec.UNSET else found)

    def offers(self, seat: str = "player") -> list[str]:
        """The names of the moves that a seat is offered now."""
        with self._installed():
            offered = moves_for(self._state(seat), seat, DiceLimits())
        return list(dict.fromkeys(offer["move"] for offer in offered["moves"]))

    def odds(self, move: str, /, *, by: str = "player", **args: Any) -> dict[str, Fraction]:
        """The chance of each outcome of a move, as far as `by` can know it."""
        with self._installed():
            told = odds_for(self._state(by), by, len(self._entries), DiceLimits(), move, args)
        if told["refusal"]:
            raise Refused(told["refusal"])
        return {each["outcome"]: Fraction(each["chance"]) for each in told["odds"]}

    def sheet(self, name: str, seat: str = "player") -> dict[str, str]:
        """The values on a character's sheet as a seat sees it, by their labels."""
        state = self._state(seat)
        with self._installed():
            sheet = sheet_of(state, find(state.characters, "character", name))
        return {line.label: line.value for section in sheet.sections for line in section.lines}

    def chronicle(self, seat: str = "player") -> list[str]:
        """The sentences that a seat has read so far, without the bookkeeping."""
        return self._told(self._entries, seat)

    def view(self, seat: str = "player") -> dict[str, Any]:
        """The table's state as a seat's client gets it."""
        view: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._state(seat)))
        return view

    def received(self, seat: str = "player") -> str:
        """Every event that a seat's client has been sent, as JSON: the place to look for a leak."""
        readable = (each for each in self._entries if _viewer(seat).may_read(each.event))
        return "\n".join(each.data.decode() for each in readable)

    @contextmanager
    def _installed(self) -> Iterator[None]:
        try:
            with REGISTRY.only_plugins(*self._plugins):
                yield
        except PluginFault as fault:
            raise (fault.__cause__ or Refused(fault.message)) from None
        except Rejection as rejection:
            raise Refused(rejection.message) from None

    def _state(self, seat: str = "referee") -> State:
        return self._memory.present.of(_viewer(seat))

    def _append(self, event: Event) -> None:
        after = self._entries[-1].pin if self._entries else genesis("table")
        self._entries.append(EventRecord.after(after, bytes(16), canonical(event)))
        self._memory.add(self._entries[-1])

    def _told(self, entries: Sequence[EventRecord], seat: str) -> list[str]:
        events = (entry.event for entry in entries if _viewer(seat).may_read(entry.event))
        return [e.sentence() for e in events if not (e.is_detail() or isinstance(e, DiceEntered))]


def _viewer(seat: str) -> Viewer:
    if seat not in ("referee", "player", "other"):
        raise ValueError(f"The seats are referee, player and other, and not {seat!r}")
    return Viewer("referee" if seat == "referee" else "player", seat)
