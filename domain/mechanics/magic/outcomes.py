"""How a casting turns out, by whichever of the three methods the table uses."""

from collections.abc import Callable
from dataclasses import dataclass

from rollbook.domain.content.entries import Spell, Twist
from rollbook.domain.content.loading import content_of
from rollbook.domain.core.creatures.checks import passes
from rollbook.domain.core.prompts.narration import TOLD, ask_referee
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.face_readers import FaceReader
from rollbook.domain.kernel.options import Label, TableOption
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside
from rollbook.domain.mechanics.checks.graded import RollGraded
from rollbook.domain.mechanics.magic import effects
from rollbook.domain.mechanics.magic.cast_in_progress import Working, casting_ability
from rollbook.domain.mechanics.magic.minions import charm
from rollbook.domain.mechanics.magic.spellbook import SpellLost
from rollbook.domain.mechanics.magic.summoning import summon
from rollbook.domain.mechanics.procedures.effects import Scope, befall
from rollbook.domain.state import Character, Dice, Ref, State

RULEBOOK = Rulebook()
RETAIN = RULEBOOK.rule(
    "magic.retain",
    "Keeping a spell",
    "A spell always works. Afterwards the caster makes an INT check, and loses it on a failure.",
)
OUTCOME = RULEBOOK.rule(
    "magic.outcome",
    "Catastrophe magic",
    "A casting is graded. A: the spell works, and better than usual. B: it works. C: it works, "
    "with a side effect. D: there is only the side effect, and the spell declines. F: it misfires "
    "badly, and declines.",
    "A spell's own tables come first. Where it has none, the referee is asked, and for a "
    "catastrophe can roll on a general table, which is ours.",
    phrases={"cause": "the wayward spell"},
)
TARGET = RULEBOOK.rule(
    "magic.cast.target",
    "Casting against a target",
    "Roll a d20 and add half the caster's level, rounded up. Reaching 10 plus the spell's level is "
    "a C, beating it by 4 a B, and falling short a D. A natural 20 is an A and a natural 1 an F.",
    "The naturals count whatever the total.",
)
RULEBOOK.rule(
    "magic.cast.check",
    "Casting by a check",
    "Black magic takes an INT check, and white magic a WIS check.",
    "The check's grade is the casting's.",
)
DECLINE = RULEBOOK.rule(
    "magic.decline",
    "Decline",
    "A bad casting weakens the caster's magic. At its simplest, they forget the spell.",
    "It is lost until they rest in safety.",
)
CAST_METHOD = TableOption(
    "cast_method",
    "How spells are cast",
    OUTCOME,
    {
        "retention": "It works, and an INT check keeps it",
        "target": "Catastrophe magic: a d20 against 10 + the spell's level",
        "check": "Catastrophe magic: an INT or WIS check",
        "slots": "A memorised spell always works, once",
        "none": "Nobody casts spells",
    },
    {
        "target": Label(
            "Catastrophe magic",
            "Every casting is a roll. The spell may work better than ever, have a side effect"
            " or misfire, and it is lost only when it fails.",
        )
    },
)
OUTCOMES = {
    Grade.A: "works better than ever",
    Grade.B: "works",
    Grade.C: "works with a side effect",
    Grade.D: "only a side effect, and lost",
    Grade.F: "a catastrophe, and lost",
}
_TWISTS = {
    Grade.A: "intensified",
    Grade.C: "corollary",
    Grade.D: "corollary",
    Grade.F: "catastrophe",
}
_QUESTIONS = {
    "intensified": "How is {} stronger than usual?",
    "corollary": "What is the side effect of {}?",
    "catastrophe": "How does {} misfire?",
}
_EFFECTS: dict[str, Callable[[Play, Working, Spell], None]] = {
    "told": effects.told,
    "blast": effects.blast,
    "missiles": effects.missiles,
    "heal": effects.heal,
    "condition": effects.bestow,
    "charm": charm,
    "summon": summon,
}


_TURNS_OUT = {
    "A": "works better than ever",
    "B": "works",
    "C": "works, with a side effect",
    "D": "fails, and has only its side effect",
    "F": "misfires badly",
}


@changes_nothing
class SpellTurnedOut(Event, tag="spell_turned_out", frozen=True):
    """How well a casting went."""

    character: Ref
    spell: str
    grade: Grade
    twist: str | None = None

    def sentence(self) -> str:
        turns_out = _TURNS_OUT[self.grade.value]
        return f"{self.character.name}'s {self.spell} {turns_out}{aside(self.twist)}."


@changes_nothing
class CatastropheRolled(Event, tag="catastrophe_rolled", frozen=True):
    """A spell misfires, and what comes of it."""

    character: Ref
    spell: str
    text: str

    def sentence(self) -> str:
        return f"{self.character.name}'s {self.spell} misfires. {self.text.removesuffix('.')}."


@dataclass(frozen=True)
class _Against(FaceReader):
    better = "high"
    least: int

    def __call__(self, faces: Faces) -> Grade:
        if faces[0] in (1, 20):
            return Grade.F if faces[0] == 1 else Grade.A
        margin = faces[0] - self.least
        return Grade.B if margin >= 4 else Grade.C if margin >= 0 else Grade.D


def improvised(state: State, spell: Spell) -> bool:
    return CAST_METHOD.of(state) != "retention" and not (spell.corollary and spell.catastrophe)


def work(play: Play, working: Working, spell: Spell) -> None:
    if CAST_METHOD.of(play.state) == "retention":
        _work_and_retain(play, working, spell)
        return
    grade = _grade(play, working.caster(play.state), spell)
    play.meanwhile(lambda: _turn_out(play, working, spell, grade))


def cast_at_risk(
    play: Play,
    caster: Character,
    spell: Spell,
    works: Callable[[], None],
    declines: Callable[[], None],
) -> None:
    """Catastrophe magic, for a game with its own ways for a spell to work and to be lost."""

    def turn_out() -> None:
        twist = _announce(play, caster, spell, grade)
        if grade.passed:
            works()
        _take_twist(play, caster, spell, grade, twist)
        if not grade.passed:
            declines()

    grade = _grade(play, caster, spell)
    play.meanwhile(turn_out)


def _grade(play: Play, caster: Character, spell: Spell) -> Grade:
    if CAST_METHOD.of(play.state) == "target":
        grade = _roll_against_target(play, caster, spell)
    else:
        check = Check(casting_ability(spell), f"check to cast {spell.name}", graded=True)
        grade = play.preset.check(play, caster, check)
    play.foretell("casting", OUTCOMES[grade])
    return grade


def _work_and_retain(play: Play, working: Working, spell: Spell) -> None:
    if working.character in working.targets and spell.effect == "blast":
        effects.blast(play, working, spell)
    else:
        play.meanwhile(lambda: _EFFECTS[spell.effect](play, working, spell))
    caster = working.caster(play.state)
    kept = caster.dead or passes(play, caster, "int", f"check to keep {spell.name}")
    play.foretell("retention", None if kept else "spell lost")
    if not kept:
        play.emit(SpellLost(caster.ref, working.spell, spell.name, rule=RETAIN))


def _roll_against_target(play: Play, caster: Character, spell: Spell) -> Grade:
    plus, target, purpose = (caster.level + 1) // 2, 10 + spell.level, f"casting of {spell.name}"
    grade = play.roll(Dice(1, 20), f"{caster.name}'s {purpose}", _Against(target - plus))
    play.emit(
        RollGraded(
            character=caster.ref,
            purpose=purpose,
            natural=play.shown[0],
            bonus=plus,
            target=target,
            grade=grade,
            rule=TARGET,
        )
    )
    return grade


def _announce(play: Play, caster: Character, spell: Spell, grade: Grade) -> Twist | None:
    kind = _TWISTS.get(grade)
    twist = _roll_twist(play, getattr(spell, kind), kind) if kind else None
    play.emit(
        SpellTurnedOut(caster.ref, spell.name, grade, twist.text if twist else None, rule=OUTCOME)
    )
    return twist


def _take_twist(
    play: Play, caster: Character, spell: Spell, grade: Grade, twist: Twist | None
) -> None:
    kind = _TWISTS.get(grade)
    if kind and twist:
        _suffer(play, caster, twist, kind)
    elif kind:
        _ask_for_twist(play, caster, spell, kind)


def _turn_out(play: Play, working: Working, spell: Spell, grade: Grade) -> None:
    caster = working.caster(play.state)
    twist = _announce(play, caster, spell, grade)
    special = twist and twist.effect
    if special == "wild_missiles":
        effects.missiles(play, working, spell, wild=True)
    elif grade.passed and special == "extra_missile":
        effects.missiles(play, working, spell, extra=1)
    elif grade.passed:
        _EFFECTS[spell.effect](play, working, spell)

    if special == "stray_missile":
        ask_referee(play, "What object does the stray missile strike?", effects.MISSILE)
    _take_twist(play, caster, spell, grade, twist)
    if not grade.passed:
        play.emit(SpellLost(caster.ref, working.spell, spell.name, rule=DECLINE))


def _roll_twist(play: Play, table: list[Twist], kind: str) -> Twist | None:
    if len(table) > 1:
        return table[play.roll_die(len(table), f"the {kind}") - 1]
    return next(iter(table), None)


def _suffer(play: Play, caster: Character, twist: Twist, kind: str) -> None:
    befall(play, twist, Scope(OUTCOME, f"the {kind}", caster.group, caster.id))


def _ask_for_twist(play: Play, caster: Character, spell: Spell, kind: str) -> None:
    question = _QUESTIONS[kind].format(f"{caster.name}'s {spell.name}")
    if kind == "catastrophe" and content_of(play.state).magic.catastrophes:
        options = {"roll": "Roll on the general table", **TOLD}
        step = Misfire(caster.id, spell.name)
        play.ask(None, question, step, options, rule=OUTCOME, free_text=True)
    else:
        ask_referee(play, question, OUTCOME)


class Misfire(Step, frozen=True):
    name = "magic.misfire"
    character: str
    spell: str

    def resume(self, play: Play, reply: Reply) -> None:
        table = content_of(play.state).magic.catastrophes if reply.option == "roll" else []
        if twist := _roll_twist(play, table, "catastrophe"):
            caster = play.state.characters[self.character]
            play.emit(CatastropheRolled(caster.ref, self.spell, twist.text, rule=OUTCOME))
            _suffer(play, caster, twist, "catastrophe")
