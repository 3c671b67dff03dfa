"""Rulings: the referee sets values in the view, and the old ones and the reason stay on record."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import UNSET
from pydantic import Field, model_validator

from rollbook.domain.audit import path_types
from rollbook.domain.audit.challenges import settle_challenges
from rollbook.domain.audit.past_entries import (
    RowNumber,
    check_row,
    entry_around,
    narrowest,
    past_of,
    row_at,
)
from rollbook.domain.audit.standing_rulings import rule_in_words
from rollbook.domain.audit.value_errors import misfit
from rollbook.domain.audit.wording import Wording, capitalised, flag_words, owned
from rollbook.domain.core.prompts.precedents import keep
from rollbook.domain.core.table.track_places import place_at
from rollbook.domain.errors import Invalid, NotFound, Refused, excerpt
from rollbook.domain.kernel.changes import Changes, by_ids, id_hint, path_of, value_at
from rollbook.domain.kernel.changes import pointer as to_pointer
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Id, Strict, Text, decides
from rollbook.domain.kernel.past import AuditCommand
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply
from rollbook.domain.kernel.registry import rules_of
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.kernel.wording import because
from rollbook.domain.log.canonical import canonical
from rollbook.domain.plugins.storage import is_plugin_value, spec_at, type_of
from rollbook.domain.state import REFEREE_ONLY, Audience, Entity, FieldMark, Path, Ref, State

_BEYOND_RULINGS = ("table", "seats", "prompts", "docket", "notebook")


class Correction(Strict):
    path: str = Field(max_length=300, examples=["/characters/ID/hp"])
    value: Any = None
    add: int | None = Field(None, description="Change a number by this much instead")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.add is not None and self.value is not None:
            raise ValueError("give value or add, not both")
        if not self.model_fields_set & {"value", "add"}:
            raise ValueError("give value or add")
        return self


class _Reasoned(AuditCommand):
    reason: Text
    amends: RowNumber | None = Field(None, description="The number of the entry that this corrects")
    precedent: Id | None = Field(None, description="Offer the reason when this rule next asks")

    def declared_to(self, events: Sequence[Event]) -> Audience:
        return narrowest(each.audience for each in events if isinstance(each, Ruled | Overturned))


class Ruling(_Reasoned):
    """Set a value, with a reason. A reason alone is a ruling in plain words, which all can read."""

    path: str | None = Field(None, max_length=300, examples=["/characters/ID/hp"])
    value: Any = None

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if self.path is None and self.value is not None:
            raise ValueError("give the path of what is to have this value")
        if self.path is not None and "value" not in self.model_fields_set:
            raise ValueError("give the new value too")
        return self


class Amend(_Reasoned):
    """Correct several values at once, or with none the outcome of an entry. Play since stands."""

    changes: list[Correction] = Field([], max_length=100)


class Ruled(Event, tag="ruled", frozen=True, kw_only=True):
    """The referee sets a value. `old` and `new` are JSON text."""

    by: str
    path: str
    what: str
    old: str | None
    new: str | None
    """Both are JSON text, or None where there is no value."""
    reason: str
    amends: int | None = None

    def reduce(self, state: State) -> Changes:
        return path_types.written(state, self.path, self.new)

    def sentence(self) -> str:
        amends = f", amending entry {self.amends}" if self.amends else ""
        return f"{self.by} rules that {_change(self)}{amends}.{because(self.reason)}"


@changes_nothing
class Overturned(Event, tag="overturned", frozen=True, kw_only=True):
    """A ruling on an outcome, such as a failed check or a miss."""

    by: str
    reason: str
    amends: int
    outcome: Literal["hit", "miss"] | None = None
    target: Ref | None = None
    """These two say what a blow has become."""

    def sentence(self) -> str:
        if self.target:
            blow = f"the blow at {self.target.name} in entry {self.amends}"
            return f"{self.by} rules that {blow} is a {self.outcome}.{because(self.reason)}"
        return f"{self.by} rules on the outcome of entry {self.amends}: {self.reason}"


@decides("ruling", Ruling, OVERRIDE, referee_only=True)
def ruling(play: Play, command: Ruling) -> None:
    if command.path is not None:
        _rule(play, command, [Correction(path=command.path, value=command.value)])
    else:
        _rule(play, command, [])


@decides("amend", Amend, OVERRIDE, referee_only=True)
def amend(play: Play, command: Amend) -> None:
    if not command.changes and command.amends is None:
        raise Invalid("Give changes, or with amends the entry whose outcome is overturned")
    _rule(play, command, command.changes)


def _rule(play: Play, command: _Reasoned, corrections: Sequence[Correction]) -> None:
    amends, reason = command.amends, command.reason
    if amends:
        check_row(play, amends)
    if command.precedent and command.precedent not in rules_of(play.state):
        raise NotFound(f"precedent must name a rule, and there is no {excerpt(command.precedent)}")
    for ruled in rulings_for(play, command, corrections):
        play.emit(ruled)
    if not corrections and amends is None:
        rule_in_words(play, reason)
    elif not corrections and amends:
        audience = row_at(play, amends).event.audience
        by = play.seat.name
        play.emit(Overturned(by=by, reason=reason, amends=amends, rule=OVERRIDE, audience=audience))
    if command.precedent:
        keep(play, command.precedent, Reply(None, reason), reason, command.declared_to(play.events))
    if amends and play.state.docket.challenges:
        settle_challenges(play, entry_around(play, amends), "amended")


def rulings_for(
    play: Play, command: _Reasoned, corrections: Sequence[Correction]
) -> Iterator[Ruled]:
    paths = [by_ids(play.state, path_of(each.path)) for each in corrections]
    _check_apart(play.state, paths)
    for correction, path in zip(corrections, paths, strict=True):
        yield _ruled(play, command, correction.model_copy(update={"path": to_pointer(path)}))


def _subject(state: State, path: Path) -> str:
    return capitalised(Wording(state).subject(path)[:120])


def _check_apart(state: State, paths: list[Path]) -> None:
    """Refuse a ruling whose changes overlap.

    Who sees a change is judged by the state before the ruling, so none may build on another.
    """
    for first, second in pairwise(sorted(paths)):
        if second[: len(first)] == first:
            raise Invalid(f"{_subject(state, first)} is changed twice")


def _ruled(play: Play, command: _Reasoned, correction: Correction) -> Ruled:
    state, path = play.state, path_of(correction.path)
    old, hints = value_at(state, path), open_place(state, correction.path)
    new = _new_value(state, correction, hints[-1])
    secret = any(map(path_types.is_always_secret, hints))
    return Ruled(
        by=play.seat.name,
        path=correction.path,
        what=path_types.in_words(state, path, new),
        old=None if old is UNSET else canonical(old).decode(),
        new=None if new is UNSET else canonical(new).decode(),
        reason=command.reason,
        amends=command.amends,
        rule=OVERRIDE,
        audience=REFEREE_ONLY if secret else _who_sees(play, path),
    )


def in_records(state: State, path: Path) -> bool:
    """Whether a path is that of a record which a ruling may add or remove.

    Rules look a record such as a condition up before they use it, so it may come and go.
    """
    in_dict = isinstance(value_at(state, path[:-1]), dict)
    return in_dict and path_types.is_record(path_types.hints_along(path)[-1])


def _new_tally(state: State, path: Path) -> bool:
    """Whether a ruling may add this key to a table of numbers.

    Numbers such as skills are listed only once they count. A near miss is a slip, though.
    """
    tallies = value_at(state, path[:-1])
    if not isinstance(tallies, dict) or not path_types.is_number(path_types.hints_along(path)[-1]):
        return False
    return not get_close_matches(path[-1].casefold(), map(str.casefold, tallies), cutoff=0.8)


def open_place(state: State, pointer: str) -> list[Any]:
    """The types along a path that a ruling may set."""
    path = path_of(pointer)
    old = value_at(state, path)
    if old is UNSET and not (in_records(state, path) or _new_tally(state, path)):
        hint = id_hint(state, path)
        raise NotFound(f"The view has no single value at {excerpt(pointer, 80)}{hint}")
    if spec := spec_at(state, path):
        return [type_of(spec)]
    if place := place_at(state, path):
        return [Annotated[int, msgspec.Meta(ge=0, le=place.track.max)]]
    if path[0] in _BEYOND_RULINGS:
        raise Refused(OVERRIDE, f"{_subject(state, path)} can be changed only by its own moves")
    if old is UNSET and not re.fullmatch(r"\w[\w -]{0,39}", path[-1], re.ASCII):
        raise Invalid("A new key is up to 40 plain letters, digits, spaces and hyphens")
    hints = path_types.hints_along(path)
    owned = any(isinstance(value_at(state, path[:n]), Entity) for n in range(len(path)))
    if not owned or isinstance(old, dict | Entity):
        raise Refused(
            OVERRIDE, f"{_subject(state, path)} holds several values; rule on one of them"
        )
    if any(FieldMark.FIXED in path_types.marks_of(hint) for hint in hints):
        raise Refused(
            OVERRIDE, f"A ruling cannot set {Wording(state).subject(path)}: {FieldMark.FIXED.value}"
        )
    return hints


def _new_value(state: State, correction: Correction, hint: Any) -> Any:
    value, path = correction.value, path_of(correction.path)
    old, subject = value_at(state, path), _subject(state, path)
    if correction.add is not None:
        old = 0 if old is UNSET and path_types.is_number(hint) else old
        if type(old) is not int:
            raise Invalid(f"{subject} is not a number, so nothing can be added to it")
        value = old + correction.add
    if value is None and in_records(state, path):
        if old is UNSET:
            raise NotFound(f"{subject} is not there, so there is nothing to remove")
        return UNSET
    try:
        return msgspec.convert(value, hint)
    except msgspec.ValidationError:
        sum_ = "" if correction.add is None else f", and {old} {correction.add:+} = {value}"
        raise Invalid(f"{subject} {misfit(hint, value)}{sum_}") from None


def _who_sees(play: Play, path: Path) -> Audience:
    """Those whose own view holds what the referee's does, whatever kept it from the others."""
    folds = past_of(play).folds()
    truth = value_at(folds[REFEREE_ONLY], path)
    knowing = [
        fold
        for fold, state in folds.items()
        if value_at(state, path[:-1]) is not UNSET and value_at(state, path) == truth
    ]
    return None if None in knowing else tuple(sorted(fold[0] for fold in knowing if fold))


def _change(event: Ruled) -> str:
    path, words, what = path_of(event.path), Wording(), event.what
    old, new = (text and json.loads(text) for text in (event.old, event.new))
    # The event has the owner's name only as the start of `what`, which ends in the field's own.
    owner = what.removesuffix(f"'s {path[-1].replace('_', ' ')}")
    if owner != what and not (isinstance(new or old, dict) or is_plugin_value(path)):
        if flag_words(path) and new is not None:
            return f"{owner} is {words.value(path, new)}"
        what = f"{owner}'s {words.label(owned(path))}"
    if event.new is None:
        return f"{what} is removed"
    if event.old is None:
        return (
            f"{what} is added" if isinstance(new, dict) else f"{what} is {words.value(path, new)}"
        )
    if isinstance(old, dict) and isinstance(new, dict):
        return f"{what} is changed ({words.difference(path, old, new)})"
    return f"{what} is {words.value(path, new)}, not {words.value(path, old)}"
