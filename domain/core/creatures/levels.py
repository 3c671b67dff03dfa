"""Gaining a level. What it costs and what it gives is each game's own affair."""

from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.state import Ref, State


class LevelGained(Event, tag="level_gained", frozen=True):
    character: Ref
    level: int
    hit_dice: tuple[int, ...] | None = None
    ability: str | None = None
    """One that is newly learnt."""


class ScoreChanged(Event, tag="score_changed", frozen=True):
    character: Ref
    ability: str
    was: int
    score: int


@reduces(LevelGained)
def _level_gained(event: LevelGained, state: State) -> Changes:
    character = state.characters[event.character.id]
    yield from update(character, level=event.level, hit_dice=event.hit_dice or character.hit_dice)
    if event.ability:
        yield from update(character, abilities=(*character.abilities, event.ability))


@reduces(ScoreChanged)
def _score_changed(event: ScoreChanged, state: State) -> Changes:
    yield Change((*state.characters[event.character.id].path, "scores", event.ability), event.score)
