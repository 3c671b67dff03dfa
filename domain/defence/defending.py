"""The defender's choice: fight off, dodge or block."""

from collections.abc import Callable

from msgspec import Struct

from rollbook.domain.core.checks import passes
from rollbook.domain.core.harm import hurt
from rollbook.domain.defence.stamina import STAMINA, risk_stamina, winded
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event, changes_nothing, reduces
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import glue, rule
from rollbook.domain.state import Character, Foe, Ref, State, names

PROCEDURE = rule(
    "defence.procedure",
    "Defending",
    "The referee sends groups of foes at characters. The foes roll nothing to hit: each "
    "defender picks a way to defend, and rolls for that.",
    "One defence a turn answers all of a character's attackers, and costs no move.",
)
DAMAGE = rule(
    "defence.damage",
    "Damage from foes",
    "The attackers' damage is added up, and armour is taken off the sum once.",
    "A failed block halves the sum first, then fighting off is subtracted, and armour last.",
)
FIGHT_OFF = rule(
    "defence.fight_off",
    "Fighting off",
    "The defender makes one melee damage roll, and this turn it counts as extra armour.",
    "The roll has its usual bonus. It harms no foe and cannot cost stamina.",
)
BLOCK = rule(
    "defence.block",
    "Blocking",
    "With a shield, a STR check stops all of the damage. Failing it still stops half, and what "
    "gets through is rounded up.",
)
DODGE = rule(
    "defence.dodge",
    "Dodging",
    "A DEX check avoids all of the damage, and failing it avoids none.",
)
NO_DEFENCE = glue(
    "defence.none",
    "No defence",
    "A character who makes no defence has only their armour.",
)


class Defended(Event, tag="defended", frozen=True):
    character: Ref
    defence: str
    avoided: bool


@changes_nothing
class BlowsLanded(Event, tag="blows_landed", frozen=True, kw_only=True):
    character: Ref
    total: int
    halved: int | None = None
    fought_off: int = 0
    amount: int


class Guard(Struct, frozen=True):
    """What a defence achieved."""

    avoided: bool = False
    halves: bool = False
    fought_off: int = 0


class Defence(Struct, frozen=True):
    label: str
    rule: str
    attempt: Callable[[Play, Character], Guard]
    lacks: Callable[[Character], str | None] = lambda character: None
    tiring: bool = False


DEFENCES = {
    "fight_off": Defence(
        "Fight off",
        FIGHT_OFF,
        lambda play, who: Guard(
            fought_off=play.preset.melee_damage(play, who, "roll to fight off")
        ),
        lacks=lambda who: None if who.weapon else "weapon",
    ),
    "dodge": Defence(
        "Dodge",
        DODGE,
        lambda play, who: Guard(avoided=passes(play, who, "dex", "check to dodge")),
        tiring=True,
    ),
    "block": Defence(
        "Block",
        BLOCK,
        lambda play, who: Guard(avoided=passes(play, who, "str", "check to block"), halves=True),
        lacks=lambda who: None if who.shield else "shield",
        tiring=True,
    ),
    "none": Defence("Take the blow", NO_DEFENCE, lambda play, who: Guard()),
}


def ask_to_defend(play: Play, character: Character, foes: list[Foe]) -> None:
    if not character.standing:
        _defend(play, character, foes, "none")
        return
    options = {
        name: defence.label
        for name, defence in DEFENCES.items()
        if not defence.lacks(character) and not (defence.tiring and winded(character))
    }
    play.ask(
        character.player,
        f"How does {character.name} defend against {names(foe.ref for foe in foes)}?",
        Defend(character.id, tuple(foe.id for foe in foes)),
        options,
        rule=PROCEDURE,
        about=character.id,
        holds=(character.id,),
    )


class Defend(Step, frozen=True):
    name = "defence.choose"
    character: str
    foes: tuple[str, ...]

    def attackers(self, state: State) -> list[Foe]:
        """A foe that was slain while the defender was thinking deals no damage."""
        foes = (state.combat.foes.get(foe) for foe in self.foes)
        return [foe for foe in foes if foe and not foe.dead]

    def more_options(self, state: State) -> dict[str, str]:
        return {name: defence.label for name, defence in DEFENCES.items()}

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        _defend(play, character, self.attackers(play.state), reply.option or "none")

    def moot(self, state: State) -> bool:
        return not (state.characters[self.character].standing and self.attackers(state))


def _defend(play: Play, character: Character, foes: list[Foe], name: str) -> None:
    defence = DEFENCES[name]
    if missing := defence.lacks(character):
        raise Refused(defence.rule, f"{character.name} has no {missing}")
    if defence.tiring:
        play.require(not winded(character), STAMINA, f"{character.name} is out of stamina")

    guard = defence.attempt(play, character)
    play.emit(Defended(character.ref, name, guard.avoided, rule=defence.rule))
    if defence.tiring:
        risk_stamina(play, character)
    if guard.avoided:
        return

    total = sum(play.preset.foe_damage[play.secret(foe.harm_model)](play, foe) for foe in foes)
    through = (total + 1) // 2 if guard.halves else total
    amount = max(0, through - guard.fought_off)
    play.emit(
        BlowsLanded(
            character=character.ref,
            total=total,
            halved=through if guard.halves else None,
            fought_off=guard.fought_off,
            amount=amount,
            rule=DAMAGE,
        )
    )
    hurt(play, character.id, Blow(amount, DAMAGE, armoured=True))


@reduces(Defended)
def _defended(event: Defended, state: State) -> Changes:
    fight = state.combat.fights[state.characters[event.character.id].group]
    yield Change((*fight.path, "defended", event.character.id), True)
