"""The referee turns a miss into a hit, or a hit into a miss.

It knows no game: each mechanic's events report their own misses and victims.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET
from pydantic import Field

from rollbook.domain.audit.challenges import settle_challenges
from rollbook.domain.audit.past_entries import RowNumber, check_row, past_of
from rollbook.domain.audit.rulings import Amend, Correction, Overturned, rulings_for
from rollbook.domain.audit.undoing import Restored
from rollbook.domain.core.combat.misses import MayMiss, Miss
from rollbook.domain.core.creatures.victims import HarmDone
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import pointer, value_at
from rollbook.domain.kernel.moves import Id, Text, decides
from rollbook.domain.kernel.past import AuditCommand, Past, PastEntry
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Asked
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.state import REFEREE_ONLY, Body, Path, Ref, State

Outcome = Literal["hit", "miss"]

_HARM = {"hp", "row", "hurt", "dead", "scores", "marked", "wounds", "injuries", "trauma"}
_AFTERMATH = {"status", "conditions", "felled_by"}
"""These count only once harm has been done: a defender's lost stamina is not the blow's doing."""


class Overturn(AuditCommand):
    """Make a miss a hit and roll its damage, or make a hit a miss. Play since stands."""

    seq: RowNumber = Field(title="Entry", description="The number of the entry")
    outcome: Outcome | None = Field(None, description="What it becomes, if there is a choice")
    target: Id | None = Field(None, description="Whom it was aimed at, if there is a choice")
    reason: Text | None = None


class Reversal(NamedTuple):
    outcome: Outcome
    target: Ref
    miss: Miss | None = None

    @property
    def label(self) -> str:
        if self.miss:
            return f"Make it a hit: roll damage from {self.miss.attackers} to {self.target.name}"
        return f"Make it a miss: {self.target.name} takes no harm"


def reversals(state: State, past: Past, seq: int) -> tuple[PastEntry | None, list[Reversal]]:
    """The entry that has this row, and what can still be overturned in it."""
    struck: dict[int, bool] = {}
    rulings: list[Overturned] = []
    for entry in past.backwards():
        if entry.seq <= seq:
            if seq > entry.declared.last or struck.get(entry.seq):
                break
            done = Counter(
                (each.outcome, each.target) for each in rulings if each.amends == entry.seq
            )
            return entry, list(_open(state, entry, done))
        for event in entry.events:
            if isinstance(event, Restored):
                now = dict.fromkeys(event.retracted, True) | dict.fromkeys(event.reinstated, False)
                struck = now | struck
            elif isinstance(event, Overturned) and not struck.get(entry.seq):
                rulings.append(event)
    return None, []


def _open(state: State, entry: PastEntry, done: Counter[Any]) -> Iterator[Reversal]:
    seen: Counter[Ref] = Counter()
    rolls = (event for event in entry.events if isinstance(event, MayMiss))
    for miss in (miss for roll in rolls for miss in roll.misses(state, entry)):
        # Of several blows at one target, the first that still stands as a miss.
        if seen[miss.target] == done["hit", miss.target]:
            yield Reversal("hit", miss.target, miss)
        seen[miss.target] += 1
    for victim in dict.fromkeys(each.victim for each in entry.events if isinstance(each, HarmDone)):
        body = _body(state, victim)
        if body and not done["miss", victim] and _harm(entry, body):
            yield Reversal("miss", victim)


def _body(state: State, ref: Ref) -> Body | None:
    return state.characters.get(ref.id) or state.combat.foes.get(ref.id)


def _harm(entry: PastEntry, body: Body) -> dict[Path, tuple[Any, Any]]:
    """Each value that the blow changed, as it was before and after."""
    depth, harm = len(body.path), dict[Path, tuple[Any, Any]]()
    for path, old, new in entry.changes(REFEREE_ONLY):
        field = path[depth] if path[:depth] == body.path and path[depth:] else None
        if field in _HARM or (harm and field in _AFTERMATH):
            sides = {path: (old, new)}
            if isinstance(old, dict):
                sides = {(*path, k): (old.get(k, UNSET), new.get(k, UNSET)) for k in old | new}
            for place, (was, now) in sides.items():
                harm[place] = (harm.get(place, (was,))[0], now)
    return {path: (old, new) for path, (old, new) in harm.items() if old != new}


def _mending(state: State, entry: PastEntry, body: Body) -> Iterator[Correction]:
    """The corrections that take a blow's harm back.

    Numbers get back what they lost, so that other blows since still count.
    """
    harm = _harm(entry, body)
    value: Any
    since = {path for path, (_, new) in harm.items() if value_at(state, path) != new}
    for path, (old, new) in harm.items():
        now, field = value_at(state, path), path[len(body.path)]
        if type(new) is int and type(now) is int and field != "felled_by":
            value = max(0, now + (old or 0) - new)
            if field == "hp" and body.max_hp:
                value = min(value, max(old, body.max_hp))
        elif field == "row" and sorted(now) != sorted(new):
            raise Refused(
                OVERRIDE, f"{body.name} lost more dice after that; change the dice, or rewind"
            )
        elif field == "hurt" and any(each[-1] == "hp" for each in since):
            continue
        elif field == "row" or path not in since:
            value = None if old is UNSET else msgspec.to_builtins(old)
        elif field in ("wounds", "injuries") and now[: len(new)] == new:
            value = msgspec.to_builtins((*old, *now[len(new) :]))
        else:
            continue
        yield Correction(path=pointer(path), value=value)


@decides("overturn", Overturn, OVERRIDE, rolls=True, referee_only=True)
def overturn(play: Play, command: Overturn) -> None:
    check_row(play, command.seq)
    entry, found = reversals(play.state, past_of(play), command.seq)
    wanted = (command.target or "").casefold()
    found = [
        each
        for each in found
        if command.outcome in (None, each.outcome)
        and wanted in ("", each.target.id, each.target.name.casefold())
    ]
    if not (entry and found):
        raise Refused(
            OVERRIDE, f"Entry {command.seq} has no such blow that can still be overturned"
        )
    if len(found) > 1:
        ways = " or ".join(f"a {each.outcome} on {each.target.name}" for each in found)
        raise Invalid(f"Say which it is to be: {ways}")
    [(outcome, target, miss)] = found
    reason = command.reason or ""
    play.emit(
        Overturned(
            by=play.seat.name,
            reason=reason,
            amends=entry.seq,
            outcome=outcome,
            target=target,
            rule=OVERRIDE,
        )
    )
    if miss:
        _withdraw_questions(play, entry)
        miss.land(play)
    elif body := _body(play.state, target):
        changes = list(_mending(play.state, entry, body))
        for ruled in rulings_for(play, Amend.model_construct(reason=""), changes):
            play.emit(ruled)
    settle_challenges(play, range(entry.seq, entry.declared.last + 1), "amended")


def _withdraw_questions(play: Play, entry: PastEntry) -> None:
    """Withdraw what a missed attack asked, such as whether to try again."""
    for event in entry.events if entry.declared.move == "attack" else ():
        if isinstance(event, Asked) and (prompt := play.state.prompts.get(event.prompt.id)):
            play.withdraw(prompt)
