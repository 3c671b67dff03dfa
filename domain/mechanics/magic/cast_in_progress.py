"""One casting of a spell, and the saves that foes make against it."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rollbook.domain.content.entries import Spell
from rollbook.domain.core.creatures.foes import MONSTER, foe_number
from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.core.lookup import by_id, living_foes, members
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Body, Character, Dice, Foe, Ref, State, amid

RULEBOOK = Rulebook()
CASTING = RULEBOOK.glue(
    "magic.casting",
    "Casting",
    "A spell takes the caster's move, and does what its entry says. A foe may save against one "
    "that would put a condition on it. An option of the table says what is rolled.",
)
RULEBOOK.rule(
    "magic.bonus",
    "The caster's bonus",
    "INT's bonus strengthens spells, and WIS's bonus miracles.",
    "It is added once to the damage that a casting deals. Any other use is the referee's.",
)

Manner = Literal["careful", "reckless", "named"]


class Working(Struct, frozen=True):
    """What the caster declared."""

    character: str
    spell: str
    targets: tuple[str, ...] = ()
    manner: Manner = "careful"
    creature: str | None = None
    """A true name, or the specialty that a summoning is limited to."""
    weapon: str | UnsetType = UNSET
    """The key of the target's weapon, for a spell that goes on one."""

    def caster(self, state: State) -> Character:
        return state.characters[self.character]

    def still_there(self, state: State) -> list[Body]:
        present = by_id(combatants(state, self.caster(state).group))
        return [present[id] for id in self.targets if id in present]


def combatants(state: State, group: str) -> list[Body]:
    return [*members(state, group), *living_foes(state, group)]


def casting_ability(spell: Spell) -> str:
    return "int" if spell.colour == "black" else "wis"


def casting_bonus(caster: Character, spell: Spell) -> int:
    return bonus(caster.score(casting_ability(spell)))


@changes_nothing
class FoeSaved(Event, tag="foe_saved", frozen=True):
    """Whether a foe saved against a spell."""

    foe: Ref
    spell: str
    saved: bool

    def sentence(self) -> str:
        outcome = "succeeds" if self.saved else "fails"
        return f"The save against {self.spell} {outcome} for {amid(self.foe)}."


class FoeSave(Step, frozen=True):
    """A foe's save against a spell. If it has no number for that, the referee says."""

    foe: str
    spell: str

    def conclude(self, play: Play, foe: Foe, saved: bool) -> None:
        raise NotImplementedError

    def make(self, play: Play) -> None:
        foe = play.state.combat.foes[self.foe]
        over, under = foe_number(play, foe, foe.save), foe_number(play, foe, foe.save_under)
        if over is None and under is None:
            question = f"Does the save against {self.spell} succeed for {foe.name}?"
            options = {"saves": "It saves", "fails": "It fails"}
            play.ask(None, question, self, options, rule=MONSTER, holds=(foe.group,))
            return
        saved = play.roll(
            Dice(1, 20),
            f"{foe.name}'s save",
            lambda faces: faces[0] >= (over or 0) if under is None else faces[0] <= under,
            hidden=not foe.revealed,
        )
        self._record(play, foe, saved)

    def resume(self, play: Play, reply: Reply) -> None:
        self._record(play, play.state.combat.foes[self.foe], reply.option == "saves")

    def _record(self, play: Play, foe: Foe, saved: bool) -> None:
        play.emit(FoeSaved(foe.ref, self.spell, saved, rule=MONSTER))
        self.conclude(play, foe, saved)

    def moot(self, state: State) -> bool:
        foe = state.combat.foes.get(self.foe)
        return not (foe and foe.fighting)
