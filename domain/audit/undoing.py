"""Undo and rewind. They append events that put earlier values back, and erase nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.audit import path_types
from rollbook.domain.audit.challenges import settle_challenges
from rollbook.domain.audit.past_entries import RowNumber, check_row, past_of, widest
from rollbook.domain.audit.reversal import dependants, differences, game_changes, without
from rollbook.domain.core.table.choosing import obstacle
from rollbook.domain.core.table.departures import take_over_from_removed
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import Changes, pointer
from rollbook.domain.kernel.events import Event, changes_nothing, reduce
from rollbook.domain.kernel.moves import Offer, Text, decides
from rollbook.domain.kernel.past import AuditCommand, Past, PastEntry
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.registry import REGISTRY
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.titles import move_title
from rollbook.domain.kernel.wording import aside, because
from rollbook.domain.log.canonical import canonical
from rollbook.domain.state import REFEREE_ONLY, Audience, Seat, State

RULEBOOK = Rulebook()
UNDO = RULEBOOK.glue(
    "core.undo",
    "Undo",
    "The referee may retract an entry on which no later one depends, or rewind to before it. "
    "It stays in the chronicle with its dice. Seats, talk and game sessions are never rolled back.",
)
_FOR_GOOD = {"say", "new_link", "new_invite", "end_session", "disclose", "challenge", "uphold"}
_FOR_GOOD |= {"remove_seat", "let_in"}
MOST_NAMED = 8


class Undo(AuditCommand):
    """Retract an entry. It stays in the chronicle, struck through."""

    seq: RowNumber | None = Field(None, description="By default, the latest change to the game")
    reason: Text | None = None
    rewind: bool = Field(False, description="Retract all play since then as well")


@changes_nothing
class Undone(Event, tag="undone", frozen=True, kw_only=True):
    """The entry at row `of` is undone. `restored` events say what that changes."""

    by: str
    of: int
    move: str | None = None
    """Left out unless everyone who reads this could read the declaration."""
    rewind: bool = False
    reason: str | None = None

    def sentence(self) -> str:
        verb = "rewinds to before" if self.rewind else "undoes"
        move = aside(self.move and move_title(self.move).lower())
        return f"{self.by} {verb} entry {self.of}{move}.{because(self.reason)}"


class Restored(Event, tag="restored", frozen=True, kw_only=True):
    """One audience's share of an undo."""

    values: tuple[tuple[str, str | None], ...] = ()
    """Paths, each with its value as JSON text, or None to remove what is there."""
    retracted: tuple[int, ...] = ()
    reinstated: tuple[int, ...] = ()

    def reduce(self, state: State) -> Changes:
        for path, text in self.values:
            yield from path_types.written(state, path, text)

    def sentence(self) -> str:
        count, kind = len(self.values), "value" if self.public else "hidden value"
        return f"1 {kind} is put back." if count == 1 else f"{count or 'No'} {kind}s are put back."

    def is_detail(self) -> bool:
        return True


class HasDependants(Refused):
    def __init__(self, entry: PastEntry, others: Sequence[PastEntry]) -> None:
        named = [f"{each.seq} ({_called(each)})" for each in others[:MOST_NAMED]]
        more = f" and {len(others) - MOST_NAMED} more" if len(others) > MOST_NAMED else ""
        super().__init__(
            UNDO,
            f"Later play depends on entry {entry.seq}: {', '.join(named)}{more}. Undo that first, "
            f"amend the entry instead, or rewind to before it",
        )
        self.dependants = [each.seq for each in others]
        self.details |= {"dependants": self.dependants, "rewind": entry.seq}


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    turns = any(group.turns for group in state.dungeon.groups.values())
    if turns or state.characters or state.dungeon.areas or state.combat.foes or state.prompts:
        yield Offer()


@decides("undo", Undo, UNDO, referee_only=True, offers=_offers)
def undo(play: Play, command: Undo) -> None:
    if command.seq:
        check_row(play, command.seq)
    elif command.rewind:
        raise Invalid("Give the seq of the entry to rewind to before")
    past = past_of(play)
    entry, *later = since = _since(past, command)
    retracted = {row for (_, row), struck in _strikes(later).items() if struck}
    if command.rewind:
        undone = since
    else:
        _check_alone(entry, later, retracted, past)
        _check_options(play.state, entry)
        undone = [entry]

    strikes = {
        key: not struck for key, struck in _net_strikes(undone).items() if key[1] < entry.seq
    }
    for each in undone:
        if each.seq not in retracted and each.declared.move not in _FOR_GOOD:
            for row, event in enumerate(each.events, each.seq):
                strikes |= {(fold, row): True for fold in _folds_of(event)}
    if not strikes:
        raise Refused(UNDO, f"No play stands since entry {entry.seq}, so there is none to rewind")

    shares = list(_restore(past, undone, strikes))
    audience = widest(share.audience for share in shares)
    play.emit(
        Undone(
            by=play.seat.name,
            of=entry.seq,
            move=entry.declared.move if entry.declared.audience in (None, audience) else None,
            rewind=command.rewind,
            reason=command.reason,
            rule=UNDO,
            audience=audience,
        )
    )
    for share in shares:
        play.emit(share)
    take_over_from_removed(play)
    settle_challenges(play, {row for (_, row), struck in strikes.items() if struck}, "retracted")


def _since(past: Past, command: Undo) -> list[PastEntry]:
    """The command to be undone, and then every later one."""
    entries: list[PastEntry] = []
    struck: dict[tuple[Audience, int], bool] = {}
    for entry in past.backwards():
        if command.seq and entry.declared.last < command.seq:
            break
        entries.append(entry)
        if command.seq is None and entry.declared.move not in (*_FOR_GOOD, "undo"):
            fold = _folds_of(entry.declared)[0]
            if not struck.get((fold, entry.seq)) and game_changes(entry, REFEREE_ONLY):
                return entries[::-1]
        for key, value in _strikes([entry]).items():
            struck.setdefault(key, value)
    if command.seq is None:
        raise Refused(UNDO, "There is nothing to undo")
    if not entries or (entries[-1].seq > command.seq and not command.rewind):
        raise Refused(UNDO, f"Entry {command.seq} is not a move, and is never rolled back")
    return entries[::-1]


def _check_alone(
    entry: PastEntry, later: Sequence[PastEntry], retracted: set[int], past: Past
) -> None:
    if entry.declared.move in _FOR_GOOD:
        raise Refused(UNDO, f"Entry {entry.seq} ({_called(entry)}) is never rolled back")
    if entry.seq in retracted:
        last = next(each for each in reversed(later) if entry.seq in _rows(_strikes([each])))
        raise Refused(UNDO, f"Entry {entry.seq} is retracted; undo {last.seq} to bring it back")
    standing = [
        each
        for each in later
        if each.seq not in retracted and each.declared.move not in (*_FOR_GOOD, "undo")
    ]
    if found := set(dependants(entry, standing, later, past.folds())):
        raise HasDependants(entry, [each for each in later if each.seq in found])


def _check_options(state: State, entry: PastEntry) -> None:
    """An option goes back only if it could be set back."""
    for path, old, _ in game_changes(entry, REFEREE_ONLY):
        if path[:-1] == ("table", "options") and (option := REGISTRY.options.get(path[-1])):
            was = old or REGISTRY.presets[state.table.preset].all_options.get(option, "")
            if reason := obstacle(state, option, was):
                raise Refused(UNDO, reason)


Strikes = dict[tuple[Audience, int], bool]
"""For rows, each with a fold that reads it: whether it is retracted, or else reinstated."""


def _each_strike(entries: Iterable[PastEntry]) -> Iterator[tuple[tuple[Audience, int], bool]]:
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, Restored):
            yield from (((event.audience, row), True) for row in event.retracted)
            yield from (((event.audience, row), False) for row in event.reinstated)


def _strikes(entries: Iterable[PastEntry]) -> Strikes:
    return dict(_each_strike(entries))


def _net_strikes(entries: Sequence[PastEntry]) -> Strikes:
    """The rows that these commands retracted or reinstated, less those that ended as they began."""
    first = dict(reversed(list(_each_strike(entries))))
    return {key: struck for key, struck in _strikes(entries).items() if first[key] == struck}


def _rows(strikes: Strikes) -> set[int]:
    return {row for _, row in strikes}


def _folds_of(event: Event) -> list[Audience]:
    if event.audience is None:
        return [None]
    return [REFEREE_ONLY, *((seat,) for seat in event.audience)]


def _restore(past: Past, entries: Sequence[PastEntry], strikes: Strikes) -> Iterator[Restored]:
    """An event for each fold, from the widest audience to the narrowest.

    A fold reads the wider events too, so its own holds only what they leave wrong. The referee's is
    always there, or its absence would show that a command had no secret side.
    """
    rows: defaultdict[tuple[Audience, bool], list[int]] = defaultdict(list)
    for (fold, row), struck in strikes.items():
        rows[fold, struck].append(row)
    folds = past.folds()
    seats = sorted({fold for fold in (*folds, *(fold for fold, _ in rows)) if fold})
    made: list[Restored] = []
    for fold in (None, *seats, REFEREE_ONLY):
        state = folds.get(fold, folds[None])
        wanted = without(state, entries, fold)
        for wider in made:
            if wider.public or fold == REFEREE_ONLY:
                state, _ = reduce(state, wider)
        share = Restored(
            values=tuple(
                (pointer(path), None if new is UNSET else canonical(new).decode())
                for path, _, new in differences(state, wanted)
            ),
            retracted=tuple(sorted(rows[fold, True])),
            reinstated=tuple(sorted(rows[fold, False])),
            rule=UNDO,
            audience=fold,
        )
        if share.values or share.retracted or share.reinstated or fold == REFEREE_ONLY:
            made.append(share)
            yield share


def _called(entry: PastEntry) -> str:
    return f"{move_title(entry.declared.move).lower()}, by {entry.declared.by}"
