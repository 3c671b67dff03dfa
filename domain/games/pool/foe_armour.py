"""A foe's AC in successes: setting it, and telling the referee what a miss fell short of."""

from collections.abc import Iterator

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.content.successes import MOST_SUCCESSES, ascending_for, converted
from rollbook.domain.core.combat.misses import foe_named_in
from rollbook.domain.core.creatures.foes import readers
from rollbook.domain.core.lookup import find
from rollbook.domain.games.pool.attacks import ATTACK
from rollbook.domain.games.pool.checks import PoolRolled
from rollbook.domain.games.pool.dice import successes_in_words
from rollbook.domain.games.pool.gear import AC
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.mechanic import Mechanic
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import OVERRIDE
from rollbook.domain.state import REFEREE_ONLY, Audience, Ref, Seat, State, amid


class SetFoeAc(Command):
    """Say how many successes it takes to hit a foe."""

    foe: Id
    successes: int = Field(ge=1, le=MOST_SUCCESSES, title="Successes to hit")

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY


class FoeAcSet(Event, tag="foe_ac_set", frozen=True):
    """How many successes it takes to hit a foe from here on."""

    foe: Ref
    ac: int
    successes: int

    def reduce(self, state: State) -> Changes:
        return update(state.combat.foes[self.foe.id], ac=self.ac)

    def sentence(self) -> str:
        return f"From now on it takes {successes_in_words(self.successes)} to hit {amid(self.foe)}."


@changes_nothing
class FellShort(Event, tag="fell_short", frozen=True):
    """How many successes it would have taken to hit a foe."""

    foe: Ref
    needed: int

    def sentence(self) -> str:
        return f"It takes {successes_in_words(self.needed)} to hit {amid(self.foe)}."


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    for foe in state.combat.foes.values():
        if foe.fighting:
            label = f"Set the successes to hit {foe.name}"
            yield Offer(label, {"foe": foe.id}, about=(*foe.path, "ac"))


@decides(
    "set_foe_ac",
    SetFoeAc,
    AC,
    title="Set a foe's AC",
    referee_only=True,
    offers=_offers,
    section="fight",
)
def set_foe_ac(play: Play, command: SetFoeAc) -> None:
    foe, successes = find(play.state.combat.foes, "foe", command.foe), command.successes
    ac = ascending_for(successes)
    play.emit(FoeAcSet(foe.ref, ac, successes, rule=OVERRIDE, audience=readers(foe)))


def _explain_misses(play: Play, before: State) -> None:
    for roll in [each for each in play.events if isinstance(each, PoolRolled)]:
        if roll.outcome == "miss" and roll.target is None:
            foe = play.state.combat.foes.get(foe_named_in(play.state, roll.purpose))
            if foe and foe.ac is not UNSET:
                needed = converted(foe.ac)
                play.emit(FellShort(foe.ref, needed, rule=ATTACK, audience=REFEREE_ONLY))


FOE_ARMOUR = Mechanic(
    name="foes' armour",
    events=(FoeAcSet, FellShort),
    moves=(set_foe_ac,),
    on_move_end=_explain_misses,
)
