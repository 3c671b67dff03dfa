"""Initiative, and the morale checks at a round's end."""

from rollbook.domain.core.combat.fights import OrderSet
from rollbook.domain.core.combat.morale import (
    NerveShaken,
    is_being_decided,
    new_losses,
    try_foes_nerve,
)
from rollbook.domain.core.lookup import members
from rollbook.domain.games.pool.checks import Attempt, roll_against
from rollbook.domain.games.pool.dice import attribute_parts, successes_in_words
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Group, Ref, State

RULEBOOK = Rulebook()
INITIATIVE = RULEBOOK.rule(
    "pool.initiative",
    "Initiative in the pool game",
    "The referee rolls a d6 for all of the foes, and that is the target for each character's DEX "
    "check. It can be rolled once, or every round.",
    "No skill adds to it.",
)
ROUND = RULEBOOK.rule(
    "pool.round",
    "A round in the pool game",
    "Those who passed initiative go first, then the foes, then everyone else, and last come morale "
    "and whatever else waits for the round to end. Each gets to move and do one thing.",
    "Within each of those, anyone may go first.",
)
MORALE = RULEBOOK.rule(
    "pool.morale",
    "When foes check morale",
    "Foes check at their first casualty, and again when half of them are out of the fight.",
    "Each check is made once, at the end of the round. Player characters never check.",
)
HOW_OFTEN = TableOption(
    "pool_initiative",
    "How often initiative is rolled",
    INITIATIVE,
    {"once": "Once a fight", "each_round": "Every round"},
)


class InitiativeOpened(Event, tag="initiative_opened", frozen=True):
    """How many successes it takes to act before the foes."""

    group: str
    target: int

    def reduce(self, state: State) -> Changes:
        return update(state.combat.fights[self.group], initiative_target=self.target, initiative={})

    def sentence(self) -> str:
        return f"It takes {successes_in_words(self.target)} to act before the foes."


class InitiativeTaken(Event, tag="initiative_taken", frozen=True):
    """Whether a character acts before the foes."""

    group: str
    character: Ref
    first: bool

    def reduce(self, state: State) -> Changes:
        yield Change(
            (*state.combat.fights[self.group].path, "initiative", self.character.id), self.first
        )

    def sentence(self) -> str:
        return f"{self.character.name} acts {'before' if self.first else 'after'} the foes."

    def is_detail(self) -> bool:
        return True


def initiative(play: Play, group: Group) -> None:
    play.meanwhile(lambda: _roll_initiative(play, group.id))


def _roll_initiative(play: Play, group: str) -> None:
    if (
        play.state.combat.fights[group].initiative_target is None
        or HOW_OFTEN.of(play.state) != "once"
    ):
        play.emit(
            InitiativeOpened(group, play.roll_die(6, "the foes' initiative"), rule=INITIATIVE)
        )
    for character in members(play.state, group):
        if character.standing and character.id not in play.state.combat.fights[group].initiative:
            Dash(character.id).make(play, first=True)
    _set_order(play, group)


def _set_order(play: Play, group: str) -> None:
    won = play.state.combat.fights[group].initiative
    slow = tuple(each.ref for each in members(play.state, group) if not won.get(each.id))
    play.emit(OrderSet(group, slow, rule=ROUND))


class Dash(Attempt, frozen=True):
    name = "pool.initiative"

    def make(self, play: Play, *, first: bool) -> None:
        character = play.state.characters[self.character]
        target = play.state.combat.fights[character.group].initiative_target or 1
        pool = roll_against(
            play, character, attribute_parts(character, "dex"), target, "initiative", INITIATIVE
        )
        won = pool.tally.successes >= target
        play.emit(InitiativeTaken(character.group, character.ref, won, rule=INITIATIVE))
        if first:
            self.offer_second_chance(play, pool)
        else:
            _set_order(play, character.group)

    def moot(self, state: State) -> bool:
        return (
            Attempt.moot(self, state)
            or state.characters[self.character].group not in state.combat.fights
        )


def check_morale(play: Play, group: Group) -> None:
    for cause in new_losses(play.state, group.id):
        if not is_being_decided(play.state, group.id):
            play.emit(NerveShaken(group.id, cause, rule=MORALE))
            try_foes_nerve(play, group.id)
