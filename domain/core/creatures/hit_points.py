"""A character's hit points. What happens at 0 is each game's own affair."""

from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.victims import HarmDone
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.wording import aside, from_cause, phrase
from rollbook.domain.state import Character, Ref, State


class HpLost(HarmDone, tag="hp_lost", frozen=True, kw_only=True):
    """A character takes damage."""

    character: Ref
    amount: int
    stopped: int = 0
    """By armour."""
    was: int
    hp: int

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], hp=self.hp)

    def sentence(self) -> str:
        armour = f"{self.amount}, less {self.stopped} for armour" if self.stopped else None
        damage = (
            f"{self.amount - self.stopped or 'no'} damage{from_cause(self.rule)}{aside(armour)}"
        )
        if self.was == self.hp:
            return f"{self.character.name} takes {damage} and stays at {self.hp} HP."
        return f"{self.character.name} takes {damage} and goes from {self.was} HP to {self.hp}."

    @property
    def victim(self) -> Ref:
        return self.character


_NEW_MAXIMUM = {"pool.multiclass": "the new level", "pool.scores": "the new scores"}


class HpGained(Event, tag="hp_gained", frozen=True):
    """A character's hit points are restored or set afresh."""

    character: Ref
    was: int
    hp: int
    max_hp: int

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], hp=self.hp, max_hp=self.max_hp)

    def sentence(self) -> str:
        name, change = self.character.name, f"from {self.was} HP to {self.hp}, of {self.max_hp}"
        if self.rule == "stonehell.hp":
            return (
                f"Rest sets {name}'s hit points afresh, maximum and all: "
                f"{self.hp} HP, where there were {self.was}."
            )
        if cause := _NEW_MAXIMUM.get(self.rule):
            return f"With {cause}, {name} has {self.hp} HP, of {self.max_hp}."
        if self.was == self.hp == self.max_hp:
            return f"{name} is at full health, with {self.hp} HP."
        if self.was == self.hp:
            return f"{name} stays at {self.hp} HP, of {self.max_hp}."
        return phrase(self.rule, self.tag(), "{name} goes {change}.").format(
            name=name, change=change
        )


def is_hurt(character: Character) -> bool:
    """Whether healing has hit points to give back, or boxes of mettle to clear."""
    return character.hp != character.max_hp or any(character.marked.values())


def lose_hp(play: Play, character: Character, blow: Blow) -> int:
    """Take a blow off a character's hit points.

    Returns the damage that got past their armour, which may be more than they had to lose.
    """
    protection = play.preset.protection(play.state, character) if blow.armoured else 0
    was, stopped = character.hp or 0, min(blow.amount, protection)
    lost = blow.amount - stopped

    play.emit(
        HpLost(
            character=character.ref,
            amount=blow.amount,
            stopped=stopped,
            was=was,
            hp=max(0, was - lost),
            rule=blow.rule,
        )
    )
    return lost


def set_hp(play: Play, character: Character, hp: int, max_hp: int, rule: str) -> None:
    play.emit(HpGained(character.ref, character.hp or 0, hp, max_hp, rule=rule))


def gain_hp(play: Play, character: Character, amount: int, rule: str) -> None:
    was, most = character.hp or 0, character.max_hp or 0
    set_hp(play, character, max(was, min(most, was + amount)), most, rule)


def heal_and_wake(play: Play, character: Character, amount: int, rule: str) -> None:
    gain_hp(play, character, amount, rule)
    set_status(play, character, "standing", rule)
