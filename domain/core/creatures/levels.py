"""Gaining a level. What it costs and what it gives is each game's own affair."""

from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.state import Ref, State


class LevelGained(Event, tag="level_gained", frozen=True):
    """A character reaches a level."""

    character: Ref
    level: int
    hit_dice: tuple[int, ...] | None = None
    ability: str | None = None
    """One that is newly learnt."""

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        yield from update(character, level=self.level, hit_dice=self.hit_dice or character.hit_dice)
        if self.ability:
            yield from update(character, abilities=(*character.abilities, self.ability))

    def sentence(self) -> str:
        learns = f", and learns {self.ability}" if self.ability else ""
        return f"{self.character.name} reaches level {self.level}{learns}."


class ScoreChanged(Event, tag="score_changed", frozen=True):
    """An ability score changes."""

    character: Ref
    ability: str
    was: int
    score: int

    def reduce(self, state: State) -> Changes:
        yield Change(
            (*state.characters[self.character.id].path, "scores", self.ability), self.score
        )

    def sentence(self) -> str:
        return (
            f"{self.character.name}'s {self.ability.upper()} goes from {self.was} to {self.score}."
        )
