"""Stamina, which blocking and dodging put at risk."""

from rollbook.domain.core.conditions import has, impose, lift_any
from rollbook.domain.core.creatures.checks import passes
from rollbook.domain.core.lookup import acting_character, members, once_per_character
from rollbook.domain.core.turns import spend_any_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.lacks import Lack, need
from rollbook.domain.kernel.moves import Command, Id, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.sheets import VITALS, Section, SheetLine
from rollbook.domain.state import Character, Condition, Group, State

RULEBOOK = Rulebook()
STAMINA = RULEBOOK.rule(
    "defence.stamina",
    "Stamina",
    "Every block or dodge is followed by a CON check. Whoever fails it is out of stamina: they "
    "can neither block nor dodge, and make physical rolls with disadvantage.",
    "The defence just made is not affected, and fighting off is still allowed.",
)
RECOVER = RULEBOOK.rule(
    "defence.recover",
    "Getting stamina back",
    "Stamina returns for the price of a combat move, or by itself when the fight is over.",
)
OUT_OF_STAMINA = Condition("out of stamina")
WINDED = Lack(
    "Spend a move to recover stamina, or wait for the fight to end.", ("recover_stamina",)
)


class RecoverStamina(Command):
    """Spend this turn's move on getting your breath back."""

    character: Id | None = None


def winded(character: Character) -> str | None:
    return OUT_OF_STAMINA.name if has(character, OUT_OF_STAMINA.name) else None


def require_stamina(play: Play, character: Character) -> None:
    need(play, not winded(character), STAMINA, f"{character.name} is out of stamina", WINDED)


def risk_stamina(play: Play, character: Character) -> None:
    kept = passes(play, character, "con", "check for stamina")
    play.foretell("stamina", None if kept else OUT_OF_STAMINA.name)
    if not kept:
        impose(play, character, OUT_OF_STAMINA, STAMINA)


def rest_after_fight(play: Play, group: Group) -> None:
    for character in members(play.state, group.id):
        lift_any(play, character, OUT_OF_STAMINA.name, RECOVER)


_offers = once_per_character("Recover stamina")


@decides("recover_stamina", RecoverStamina, RECOVER, offers=_offers, section="fight", main=True)
def recover_stamina(play: Play, command: RecoverStamina) -> None:
    character = acting_character(play, command.character)
    if not winded(character):
        raise Refused(RECOVER, f"{character.name} is not out of stamina")
    spend_any_move(play, character)
    lift_any(play, character, OUT_OF_STAMINA.name, RECOVER)


def sections(state: State, character: Character) -> list[Section]:
    line = SheetLine("Stamina", "out" if winded(character) else "yes", rule=STAMINA)
    return [Section(VITALS, "stats", [line])]
