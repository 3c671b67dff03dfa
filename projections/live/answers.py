"""The answers to the `sheets`, `awaited` and `moves` queries, put together from a memo's parts."""

from collections.abc import Container
from typing import Any

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.state import State
from rollbook.projections import moves
from rollbook.projections.awaited import awaited
from rollbook.projections.live.memo import Memo
from rollbook.projections.sheets import gather_sheets

Json = dict[str, Any]


def sheets_from(memo: Memo) -> Json:
    return gather_sheets(memo.state, lambda make, id: memo.get((make, id), make, id))


def awaited_from(memo: Memo, seat: str | None) -> Json:
    answer: Json = memo.get((awaited, seat), awaited, seat)
    return answer


def moves_from(
    memo: Memo, seat: str | None, seq: int, limits: DiceLimits, main: bool, also: Container[str]
) -> Json:
    if seat is None:
        return moves.listing(())
    # No key has `seq`, because a rule that reads it is tried again after every row.
    tried = [*memo.get((_idle, seat), _idle, seat, seq, limits)]
    for name, whole in moves.moves_to_try(memo.state, seat, main, also):
        tried += memo.get((seat, name, whole), _tried, seat, seq, limits, name, whole)
    return moves.listing(tried)


def _idle(state: State, *args: Any) -> list[Json]:
    return list(moves.idle_characters(state, *args))


def _tried(state: State, *args: Any) -> list[Json]:
    return list(filter(None, moves.trials_of(state, *args)))
