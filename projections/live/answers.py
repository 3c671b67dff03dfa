"""The answers to the `sheets`, `awaited` and `moves` queries, put together from a memo's parts."""

from collections.abc import Container, Iterator
from functools import partial
from typing import Any

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.state import State
from rollbook.projections import moves
from rollbook.projections.awaited import awaited
from rollbook.projections.live.memo import Memo
from rollbook.projections.sheets import Make, gather_sheets

Json = dict[str, Any]


def sheets_from(memo: Memo) -> Json:
    def part(make: Make, id: str) -> object:
        return memo.get((make, id), lambda state: make(state, id))

    return gather_sheets(memo.state, part)


def awaited_from(memo: Memo, seat: str | None) -> Json:
    answer: Json = memo.get((awaited, seat), lambda state: awaited(state, seat))
    return answer


def moves_from(
    memo: Memo, seat: str | None, seq: int, limits: DiceLimits, main: bool, also: Container[str]
) -> Json:
    if seat is None:
        return moves.listing(())

    def idle(state: State) -> object:
        return list(moves.idle_characters(state, seat, seq, limits))

    def tried(name: str, whole: bool, state: State) -> object:
        return list(filter(None, moves.trials_of(state, seat, seq, limits, name, whole)))

    def trials() -> Iterator[Json]:
        yield from memo.get((moves.idle_characters, seat), idle)
        for name, whole in moves.moves_to_try(memo.state, seat, main, also):
            yield from memo.get((seat, name, whole), partial(tried, name, whole))

    return moves.listing(trials())
