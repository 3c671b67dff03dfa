"""What meals, nights, days and weeks give back."""

from rollbook.domain.core.creatures.harm import mend
from rollbook.domain.core.creatures.hit_points import is_hurt
from rollbook.domain.core.lookup import now
from rollbook.domain.games.pool.abilities import MIGHT, MIGHTY_DEEDS, SECOND_WIND, renew
from rollbook.domain.games.pool.kin import forget_borrowed_skills
from rollbook.domain.games.pool.wounds import WoundsHealed, heal, reckon_wounds
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Recovery, Span
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, Character, Dice

RULEBOOK = Rulebook()
HEAL = RULEBOOK.rule(
    "pool.heal",
    "Healing wounds",
    "A minor wound mends overnight and a major one in a week. So does a dire one, but only with a "
    "healer and nothing else to do.",
    "All of them mend at the same time. Each whole day of rest gives back 1d3 hit points.",
)


def _mend(play: Play, character: Character, span: Span, healer: bool) -> None:
    if span in ("meal", "week"):
        renew(play, character, MIGHTY_DEEDS, MIGHT)
    if span in ("turn", "meal"):
        return
    renew(play, character, "Second Wind", SECOND_WIND)
    forget_borrowed_skills(play, character)
    mending = ("minor", "major", "dire")[: 1 if span != "week" else 3 if healer else 2]
    if healed := tuple(each for each in character.wounds if each.severity in mending):
        left = tuple(each for each in character.wounds if each not in healed)
        play.emit(WoundsHealed(character.ref, healed, left, rule=HEAL))
        reckon_wounds(play, character)


def rest(play: Play, character: Character, span: Span, healer: bool) -> None:
    days = {"day": 1, "week": 7}.get(span, 0)
    if days and is_hurt(character):
        mend(play, character, play.roll(Dice(days, 3), f"{character.name}'s rest", sum), HEAL)
    if not now(play, character).dead:
        _mend(play, now(play, character), span, healer)


def recover(play: Play, character: Character, recovery: Recovery) -> None:
    if character.hp != character.max_hp:
        heal(play, character, MOST, HEAL)
    if not now(play, character).dead:
        _mend(play, now(play, character), "week", recovery.healer)
