"""Asks the referee whether the unconscious come round, which the rules leave unsaid."""

from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.harm import mend
from rollbook.domain.core.lookup import members
from rollbook.domain.games.stonehell.hit_points import HP_POOL, ZERO_HP
from rollbook.domain.games.stonehell.soul_links import sever_links
from rollbook.domain.kernel.mechanic import Mechanic
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.state import Character, State


def _lies_senseless(character: Character) -> bool:
    return character.harm_model == HP_POOL and character.status == "unconscious"


class ComeRound(Step, frozen=True):
    name = "stonehell.come_round"
    character: str

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        if reply.option == "wakes" and not character.hp:
            mend(play, character, 1, ZERO_HP)
        elif reply.option == "wakes":
            set_status(play, character, "standing", ZERO_HP)
        elif reply.option == "dies":
            set_status(play, character, "dead", ZERO_HP)
            sever_links(play, character)

    def moot(self, state: State) -> bool:
        character = state.characters.get(self.character)
        return character is None or not _lies_senseless(character)


def _ask_as_time_passes(play: Play, before: State) -> None:
    """Ask when a fight ends, and when a turn begins outside one."""
    state = play.state
    asked = [
        each.data["character"] for each in state.prompts.values() if each.step == ComeRound.name
    ]
    for id, group in state.dungeon.groups.items():
        earlier = before.dungeon.groups.get(id, group)
        if id in state.combat.fights or (
            id not in before.combat.fights and earlier.turns == group.turns
        ):
            continue
        for character in filter(_lies_senseless, members(state, id)):
            if character.id not in asked:
                play.ask(
                    None,
                    f"{character.name} lies unconscious. Do they come round?",
                    ComeRound(character.id),
                    {
                        "wakes": "They wake, with 1 HP",
                        "not_yet": "Not this turn",
                        "dies": "They die",
                    },
                    rule=ZERO_HP,
                )


WAKING = Mechanic(name="waking", steps=(ComeRound,), on_move_end=_ask_as_time_passes)
