"""Foes' attacks."""

from collections.abc import Iterator

from msgspec import UNSET

from rollbook.domain.core.combat.misses import (
    FoeAttackRoll,
    Miss,
)
from rollbook.domain.core.creatures.foes import (
    attacks_of,
    foe_number,
    learn,
    number_in,
    roll_damage,
)
from rollbook.domain.core.creatures.harm import foretell_if_unharmed, hurt
from rollbook.domain.core.lookup import members, now
from rollbook.domain.games.pool.attacks import ATTACK, CRITICAL, DAMAGE
from rollbook.domain.games.pool.dice import (
    CRITICAL_SIXES,
    Successes,
    roll_pool,
    successes_in_words,
    tally,
    wound_penalty,
)
from rollbook.domain.games.pool.gear import armour_class
from rollbook.domain.games.pool.wounds import (
    CRITICAL_WOUND,
    POOL_HP,
    ask_about_the_helpless,
    severity_beyond,
    wound,
)
from rollbook.domain.kernel.events import changes_nothing
from rollbook.domain.kernel.face_readers import branches
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.mechanics.checks.to_hit import Outcome
from rollbook.domain.state import (
    REFEREE_ONLY,
    Character,
    Damage,
    Dice,
    Foe,
    State,
    Wound,
)

_LIKELY_POOLS = (3, 5, 7, 9, 11)


@changes_nothing
class FoePoolRolled(FoeAttackRoll, tag="foe_pool_rolled", frozen=True):
    """The successes of a foe's attack on a character."""

    successes: int
    ac: int
    outcome: Outcome

    def sentence(self) -> str:
        working = f"{successes_in_words(self.successes)} against AC {self.ac}"
        return f"{self.struck(self.outcome)}: {working}."

    def misses(self, state: State, entry: PastEntry) -> Iterator[Miss]:
        if self.outcome == "miss":
            yield from self.as_miss(state, entry, armoured=False)


def foes_strike(play: Play, character: Character, foes: list[Foe], once: bool = False) -> None:
    if not character.standing:
        ask_about_the_helpless(play, character)
    elif unrated := next((foe for foe in foes if foe.pool is None and foe.row is UNSET), None):
        play.ask(
            None,
            f"How many attack dice for {unrated.kind}?",
            WhatPool(character.id, tuple(foe.id for foe in foes), unrated.kind, once),
            {str(dice): _chances(play.state, character.group, dice) for dice in _LIKELY_POOLS},
            rule=ATTACK,
            free_text=True,
            audience=REFEREE_ONLY,
        )
    else:
        for foe in foes:
            for damage in attacks_of(play, foe)[: 1 if once else None]:
                if now(play, character).standing:
                    _strike(play, now(play, character), foe, damage)
        foretell_if_unharmed(play, character)


def _chances(state: State, group: str, dice: int) -> str:
    def to_hit(character: Character) -> str:
        ac = armour_class(state, character)
        throws = branches(Dice(dice, 6), Successes(ac))
        chance = sum(share for faces, share in throws if tally(faces).successes >= ac)
        return f"{character.name} {float(chance):.0%}"

    return f"{dice} dice: hits {', '.join(map(to_hit, members(state, group)[:8]))}"


class WhatPool(Step, frozen=True):
    name = "pool.what_pool"
    character: str
    foes: tuple[str, ...]
    kind: str
    once: bool = False

    def _attackers(self, state: State) -> list[Foe]:
        foes = (state.combat.foes.get(id) for id in self.foes)
        return [foe for foe in foes if foe and foe.fighting]

    def resume(self, play: Play, reply: Reply) -> None:
        learn(play, self.kind, "pool", number_in(reply, 0, 100), ATTACK)
        foes_strike(
            play, play.state.characters[self.character], self._attackers(play.state), self.once
        )

    def moot(self, state: State) -> bool:
        return state.characters[self.character].dead or not self._attackers(state)


def _strike(play: Play, character: Character, foe: Foe, damage: Damage) -> None:
    dice, ac = foe_number(play, foe, foe.pool), armour_class(play.state, character)
    if dice is None:
        dice = damage.bonus + len(foe.row or ())
    dice = max(0, dice - wound_penalty(foe.wounds))
    pool = roll_pool(
        play, dice, f"{foe.name}'s attack", Successes(dice, CRITICAL_SIXES), hidden=not foe.revealed
    )
    successes, sixes = pool.tally
    hit, critical = successes >= ac, successes >= ac and sixes >= CRITICAL_SIXES
    if hit:
        play.befalls(f"{foe.name} hits")
    outcome: Outcome = "critical" if critical else "hit" if hit else "miss"
    play.emit(
        FoePoolRolled(
            foe.ref, character.ref, successes, ac, outcome, rule=CRITICAL if critical else ATTACK
        )
    )
    if hit:
        amount = roll_damage(play, foe, damage) * (2 if critical else 1)
        hurt(play, character.id, Blow(amount, DAMAGE, successes=successes))
    # With mettle, peril takes the place of a critical hit's wound.
    if critical and character.harm_model == POOL_HP and not now(play, character).dead:
        wound(play, character, (Wound(severity_beyond(successes - ac)),), CRITICAL_WOUND)
