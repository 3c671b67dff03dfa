"""A character's hit points. What happens at 0 is each game's own affair."""

from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.state import Character, Ref, State


class HpLost(Event, tag="hp_lost", frozen=True, kw_only=True):
    character: Ref
    amount: int
    stopped: int = 0
    """By armour."""
    was: int
    hp: int


class HpGained(Event, tag="hp_gained", frozen=True):
    character: Ref
    was: int
    hp: int
    max_hp: int


def lose_hp(play: Play, character: Character, blow: Blow) -> int:
    """Returns the damage that got past their armour, which may be more than they had to lose."""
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


@reduces(HpLost)
def _hp_lost(event: HpLost, state: State) -> Changes:
    return update(state.characters[event.character.id], hp=event.hp)


@reduces(HpGained)
def _hp_gained(event: HpGained, state: State) -> Changes:
    return update(state.characters[event.character.id], hp=event.hp, max_hp=event.max_hp)
