"""Parrying: giving up an attack to turn a foe's against it."""

from msgspec.structs import replace

from rollbook.domain.core.combat.attacks import Aim, Critical, land, require_weapon_arm
from rollbook.domain.core.combat.melee import opponents
from rollbook.domain.core.conditions import afflict, has, lift_any
from rollbook.domain.core.creatures.checks import physical_edge
from rollbook.domain.core.creatures.foes import attacks_of, foe_number, roll_damage
from rollbook.domain.core.creatures.harm import hurt
from rollbook.domain.core.items.equipment import melee_weapon
from rollbook.domain.core.lookup import acting_character, living_foes, once_per_character
from rollbook.domain.core.turns import spend_move
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Choices, Command, Id, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside, summed
from rollbook.domain.mechanics.defence.classic import roll_for_foe
from rollbook.domain.mechanics.defence.defending import Beset, Defend, gathered
from rollbook.domain.mechanics.magic.effects import respect_wards
from rollbook.domain.mechanics.weapons.hits import strike
from rollbook.domain.state import Character, Foe, Ref, State, amid

RULEBOOK = Rulebook()
PARRY = RULEBOOK.rule(
    "stonehell.parry",
    "Parrying",
    "A character can wait in place of attacking. When an armed foe strikes at them, both roll to "
    "hit, and if the character wins they land a critical hit.",
    "The character rolls first and wins ties; their 20 always wins and their 1 always loses. A "
    "loss lets the blow through, less armour. It is one parry, in melee, before they next act.",
    phrases={"cause": "the blow that got through"},
)


class Parry(Command):
    """Wait for an armed foe's attack, to answer it with a critical hit."""

    character: Id | None = None


@changes_nothing
class Parried(Event, tag="parried", frozen=True, kw_only=True):
    """A character tries to parry a foe's blow."""

    character: Ref
    foe: Ref
    natural: int
    bonus: int
    edge: str | None = None
    won: bool

    def sentence(self) -> str:
        working = summed((self.natural,), (("", self.bonus),)) + aside(self.edge)
        verb = "parries" if self.won else "fails to parry"
        return f"{self.character.name} {verb} {amid(self.foe)}: {working}."


class ArmsSeen(Event, tag="arms_seen", frozen=True):
    """Whether the blows of a kind of foe can be parried."""

    kind: str
    armed: bool

    def reduce(self, state: State) -> Changes:
        for foe in state.combat.foes.values():
            if foe.kind == self.kind and foe.armed is None:
                yield from update(foe, armed=self.armed)

    def sentence(self) -> str:
        return f"{self.kind} {'can' if self.armed else 'cannot'} be parried."


@decides("parry", Parry, PARRY, offers=once_per_character("Wait to parry"), section="fight")
def parry(play: Play, command: Parry) -> None:
    character = acting_character(play, command.character)
    foes = living_foes(play.state, character.group)
    if not melee_weapon(character):
        raise Refused(PARRY, f"{character.name} has no melee weapon in hand")
    if all(foe.armed is False for foe in foes):
        raise Refused(PARRY, "No foe here has a weapon to parry")
    require_weapon_arm(play, character)
    spend_move(play, character, "combat")
    afflict(play, character, "parrying", PARRY)
    for kind in dict.fromkeys(foe.kind for foe in foes if foe.armed is None):
        options = {"yes": "It has a weapon", "no": "It has none"}
        step = Armed(character.group, kind)
        play.ask(
            None,
            f"Is there a weapon to parry in the hands of {kind}?",
            step,
            options,
            rule=PARRY,
            holds=(character.group,),
        )


class Armed(Step, frozen=True):
    name = "stonehell.armed"
    group: str
    kind: str

    def resume(self, play: Play, reply: Reply) -> None:
        play.emit(ArmsSeen(self.kind, reply.option == "yes", rule=PARRY))

    def moot(self, state: State) -> bool:
        return not any(
            f.kind == self.kind and f.armed is None for f in living_foes(state, self.group)
        )


def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
    respect_wards(play, character, foes)
    defend = gathered(play, character, foes)
    choice = Riposte(defend.character, defend.foes, defend.parried)
    if defend.must_block or not character.standing or not choice.parries(play.state):
        defend.ask(play)
        return
    play.ask(
        character.player,
        f"Does {character.name} parry?",
        choice,
        {"defend": "Defend in the usual way"},
        rule=PARRY,
        about=character.id,
        holds=(character.id,),
    )


class Riposte(Beset, frozen=True):
    name = "stonehell.parry"

    def parries(self, state: State) -> dict[str, tuple[Foe, Critical]]:
        character = state.characters[self.character]
        if not (has(character, "parrying") and melee_weapon(character)):
            return {}
        armed = [
            foe for foe in self.attackers(state) if foe.armed and foe in opponents(state, character)
        ]
        kinds: tuple[Critical, ...] = ("double", "full")
        return {f"{kind}:{foe.id}": (foe, kind) for foe in armed for kind in kinds}

    def more_options(self, state: State) -> Choices:
        return {
            id: f"Parry {foe.name}, for {kind} damage"
            for id, (foe, kind) in self.parries(state).items()
        }

    def resume(self, play: Play, reply: Reply) -> None:
        rest = Defend(self.character, self.foes, self.parried)
        if chosen := self.parries(play.state).get(reply.option or ""):
            foe = chosen[0]
            if _cross_blades(play, play.state.characters[self.character], *chosen):
                rest = replace(rest, parried=(*rest.parried, foe.id))
            else:
                rest = replace(rest, foes=tuple(id for id in rest.foes if id != foe.id))
        if rest.attackers(play.state) and not play.state.characters[self.character].dead:
            rest.ask(play)


def _cross_blades(play: Play, character: Character, foe: Foe, critical: Critical) -> bool:
    """Play out a parry against one foe. Returns whether the foe has further attacks."""
    item = melee_weapon(character)
    assert item and item.weapon
    aim = Aim(character, foe, "", item, item.weapon)
    plus = sum(amount for _, amount in play.preset.attack_bonuses(play.state, character, item))
    edge = physical_edge(play, character, disadvantage=play.preset.unwieldy(character, item))
    lift_any(play, character, "parrying", PARRY)
    natural = play.roll(edge.dice, f"{character.name}'s parry", edge.natural)
    to_beat = natural + plus - foe_number(play, foe, foe.attack_bonus)
    beaten, doubled = roll_for_foe(
        play, foe, lambda faces: (faces[0] > to_beat, faces[0] == 20), PARRY
    )
    won = natural == 20 or (natural != 1 and not beaten)
    play.foretell("parry", "wins the parry" if won else None)
    play.emit(
        Parried(
            character=character.ref,
            foe=foe.ref,
            natural=natural,
            bonus=plus,
            edge=edge.note,
            won=won,
            rule=PARRY,
        )
    )
    attacks = attacks_of(play, foe)
    if won:
        land(play, aim, strike(play, character, item, "damage", critical), PARRY)
    elif attacks:
        amount = roll_damage(play, foe, attacks[0], doubled=doubled)
        hurt(play, character.id, Blow(amount, PARRY, armoured=True))
    return len(attacks) > 1
