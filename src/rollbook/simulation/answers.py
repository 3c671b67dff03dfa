"""How the questions of a fight are answered, for the players and for the referee."""

from collections.abc import Container
from typing import NamedTuple

from rollbook.domain.core.items.equipment import melee_weapon
from rollbook.domain.core.lookup import hostile_foes
from rollbook.domain.kernel.prompts import options_of
from rollbook.domain.kernel.registry import rules_of
from rollbook.domain.state import Foe, Prompt, State
from rollbook.simulation.table import SimulatedTable
from rollbook.simulation.tactics import Tactics, average

_NO_MORALE = "Foes that have no morale score fight to the death."
_EVEN_SAVES = "Foes that have no saving throw save half of the time."
_SIZES_OF_A_BLOW = (0.5, 1, 1.5)
_WORTH_OF_STAMINA = 2
"""In points of damage."""


class Answer(NamedTuple):
    option: str | None
    """None lets the question pass."""
    assumed: str | None = None
    """What the report must own up to."""


_ALWAYS = {
    "hazard.confirm": Answer("apply"),
    "hazard.combat_setback": Answer("foes_first", "A setback never brings more foes."),
    "hazard.percept": Answer(None),
    "core.bare_hands": Answer("1d2", "Bare hands deal 1d2."),
    "magic.misfire": Answer("roll"),
    "magic.masterless": Answer("leaves", "The minions of a dead caster leave."),
    "morale.what": Answer(None, _NO_MORALE),
    "pool.helpless": Answer("nothing", "Harm to someone who is down does nothing more."),
    "pool.what_pool": Answer("5", "Foes that have no attack dice roll 5. Give them their own."),
    "stonehell.come_round": Answer(None),
    "stonehell.critical": Answer("double"),
    "stonehell.legacy": Answer("fades"),
}
_WHIMS = {
    "magic.blast_save": _EVEN_SAVES,
    "magic.charm_save": _EVEN_SAVES,
    "magic.condition_save": _EVEN_SAVES,
    "mettle.which_arm": None,
    "rows.turn": None,
}
"""The referee's questions that are answered at random, with what is assumed by that."""


def answer_to(table: SimulatedTable, prompt: Prompt, tactics: Tactics) -> Answer:
    if prompt.step in _ALWAYS:
        return _ALWAYS[prompt.step]
    state, logged = table.state, [option.id for option in prompt.options]
    if prompt.step in _WHIMS:
        return Answer(logged[table.pick(len(logged))], _WHIMS[prompt.step])
    if prompt.step == "defence.choose":
        return Answer(_defence(table, prompt, logged, tactics))
    if prompt.step.startswith("morale."):
        return _morale(state, prompt, tactics)
    # A player takes what is offered, such as a second chance or a free attack.
    if (prompt.about or prompt.step == "bx.choose_class") and (
        options := options_of(prompt, state)
    ):
        return Answer(next(iter(options)))
    rule = rules_of(state).get(prompt.rule)
    title = rule.title if rule else "House rules"
    return Answer(None, f"What the referee is asked to judge under “{title}” comes to nothing.")


def _morale(state: State, prompt: Prompt, tactics: Tactics) -> Answer:
    if tactics.morale == "ignore":
        return Answer(None)
    if prompt.step == "morale.broken":
        return Answer("fled")
    if any(foe.morale for foe in hostile_foes(state, prompt.data["group"])):
        return Answer("test")
    return Answer("fight_on", _NO_MORALE)


def _defence(
    table: SimulatedTable, prompt: Prompt, options: Container[str], tactics: Tactics
) -> str:
    """The defence that the tactics name or, where that cannot be made, the best of the rest."""
    if tactics.defence in options:
        return tactics.defence
    state = table.state
    character = state.characters[prompt.data["character"]]
    blow = sum(_usual_blow(state.combat.foes[id]) for id in prompt.data["foes"])
    armour, weapon = table.preset.protection(state, character), melee_weapon(character)

    def through(amount: float, stopped: float = 0) -> float:
        sizes = _SIZES_OF_A_BLOW
        return sum(max(0, amount * size - armour - stopped) for size in sizes) / len(sizes)

    def fails(ability: str) -> float:
        return max(0, 1 - character.score(ability) / 20)

    tiring = fails("con") * _WORTH_OF_STAMINA
    losses = {
        "fight_off": through(
            blow, average(weapon.weapon.damage) if weapon and weapon.weapon else 0
        ),
        "none": through(blow),
        "block": fails("str") * through(blow / 2) + tiring,
        "dodge": fails("dex") * through(blow) + tiring,
    }
    allowed = [name for name in losses if name in options]
    # Someone who is told to block must not be found dodging, or the two could not be compared.
    untiring = [name for name in allowed if name in ("fight_off", "none")]
    choices = allowed if tactics.defence == "best" else untiring or allowed
    return min(choices, key=losses.__getitem__)


def _usual_blow(foe: Foe) -> float:
    if foe.row:
        return foe.row[0][1]
    return sum(map(average, foe.attacks or ()))
