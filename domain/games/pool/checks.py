"""Checks, and the second chances that halflings and gnomes get."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rollbook.domain.core.combat.misses import (
    MayMiss,
    Miss,
    foe_named_in,
    missed_by_character,
)
from rollbook.domain.core.creatures.checks import abilities, ability_of, checker
from rollbook.domain.core.lookup import for_each_character
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.abilities import (
    MIGHT,
    might_left,
    ready_this_session,
    require_might,
    spend_for_session,
    spend_successful_might,
)
from rollbook.domain.games.pool.dice import (
    CHECK,
    Parts,
    Pool,
    Successes,
    attribute_parts,
    rating,
    roll_pool,
    size,
    skill_label,
    skill_named,
    successes_in_words,
    trainable,
)
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.past import PastEntry
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside, reworded
from rollbook.domain.state import Character, Ref, State

RULEBOOK = Rulebook()
LUCKY = RULEBOOK.rule(
    "pool.kin.halfling",
    "Halflings",
    "A halfling has 2 dice for Social skills. Once a session they can be Lucky, and roll again "
    "when a roll has no success at all.",
    "The whole pool is rolled again, and that result stands. It is offered after a check, an "
    "attack or initiative.",
)
TRICKERY = RULEBOOK.rule(
    "pool.kin.gnome",
    "Gnomes",
    "A gnome has 2 dice for Thievery skills. Once a session, Trickery turns a failed Thievery or "
    "Social check into a success.",
    "It counts as just reaching the target.",
)
_PASSES = (Grade.C, Grade.B, Grade.A)
USUAL_TARGET = 2
_TRICKY_DOMAINS = ("thievery", "social")


class MakeCheck(Command):
    """Roll an attribute's dice, and a skill's, against the referee's target number."""

    character: Id | None = None
    ability: Id
    skill: Id | None = None
    needed: int = Field(USUAL_TARGET, ge=1, le=20, title="Target number")
    modifier: int = Field(0, ge=-20, le=20, description="Dice added or taken away")
    might: int = Field(0, ge=0, le=50, title="Might dice", description="For STR only")


_OUTCOMES = {
    "pass": "passes",
    "fail": "fails",
    "miss": "misses",
    "hit": "hits",
    "critical": "is a critical hit",
}


@changes_nothing
class PoolRolled(MayMiss, tag="pool_rolled", frozen=True, kw_only=True):
    """A character's pool of dice, and its successes."""

    character: Ref
    purpose: str
    parts: Parts
    faces: tuple[int, ...]
    might: tuple[int, ...] = ()
    free: int = 0
    """Successes that an enchanted weapon gives."""
    successes: int
    target: int | None = None
    outcome: Literal["pass", "fail", "miss", "hit", "critical"]

    def sentence(self) -> str:
        pool = ", ".join(f"{name} {dice}" for name, dice in self.parts)
        faces = " ".join(map(str, self.faces)) or "no dice"
        might = f", Might {' '.join(map(str, self.might))}" if self.might else ""
        free = f" and {self.free} for the weapon" if self.free else ""
        needed = f" of {self.target} needed" if self.target else ""
        if self.outcome == "miss" and not self.target:
            needed = ", short of an AC that only the referee knows"
        working = (
            f"{successes_in_words(self.successes)}{needed}, from {faces}{might}{free}{aside(pool)}"
        )
        purpose = reworded(self.purpose)
        return f"{self.character.name}'s {purpose} {_OUTCOMES[self.outcome]}: {working}."

    def misses(self, state: State, entry: PastEntry) -> Iterator[Miss]:
        if self.outcome == "miss":
            foe = foe_named_in(state, self.purpose)
            yield from missed_by_character(state, self.character, foe, self.purpose, self.rule)


@changes_nothing
class Tricked(Event, tag="tricked", frozen=True):
    """A character's failed check succeeds after all."""

    character: Ref

    def sentence(self) -> str:
        return f"{self.character.name}'s check succeeds after all."


def roll_against(
    play: Play,
    character: Character,
    parts: Parts,
    target: int,
    purpose: str,
    rule: str,
    might: int = 0,
    beyond: int = 0,
) -> Pool:
    """Roll a pool. `beyond` is how many successes past the target the rule can tell apart."""
    read = Successes(target + beyond)
    pool = roll_pool(play, size(parts), f"{character.name}'s {purpose}", read, might)
    play.emit(
        PoolRolled(
            character=character.ref,
            purpose=purpose,
            parts=tuple(part for part in parts if part[1]),
            faces=pool.faces,
            might=pool.might,
            successes=pool.tally.successes,
            target=target,
            outcome="pass" if pool.tally.successes >= target else "fail",
            rule=rule,
        )
    )
    spend_successful_might(play, character, pool)
    return pool


def check_for_another_rule(play: Play, character: Character, check: Check) -> Grade:
    parts = (*attribute_parts(character, check.ability), ("modifier", check.modifier))
    purpose = f"{check.ability.upper()} {check.purpose}"
    beyond = len(_PASSES) - 1 if check.graded else 0
    pool = roll_against(play, character, parts, USUAL_TARGET, purpose, CHECK, beyond=beyond)
    spare = pool.tally.successes - USUAL_TARGET
    if spare < 0:
        return Grade.F if check.graded and not pool.tally.successes else Grade.D
    return _PASSES[min(spare, beyond)]


class Attempt(Step, frozen=True):
    """A roll that a kin's gift may give a second chance."""

    character: str

    def make(self, play: Play, *, first: bool) -> None:
        raise NotImplementedError

    def offer_second_chance(self, play: Play, pool: Pool, *, tricky: bool = False) -> None:
        character, options = play.state.characters[self.character], {}
        rolled_nothing = (pool.faces or pool.might) and not pool.tally.successes
        if rolled_nothing and ready_this_session(play.state, character, "Lucky"):
            options["lucky"] = "Be Lucky, and roll again"
        if tricky and ready_this_session(play.state, character, "Trickery"):
            options["trickery"] = "Use Trickery, and succeed"
        if options:
            play.ask(
                character.player,
                f"Does {character.name} let that stand?",
                self,
                {**options, "stand": "Let it stand"},
                rule=LUCKY if "lucky" in options else TRICKERY,
                about=character.id,
                holds=(character.id,),
            )

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        if reply.option == "lucky":
            self._use(play, character, "Lucky", LUCKY)
            self.make(play, first=False)
        elif reply.option == "trickery":
            self._use(play, character, "Trickery", TRICKERY)
            play.emit(Tricked(character.ref, rule=TRICKERY))

    def _use(self, play: Play, character: Character, gift: str, rule: str) -> None:
        if not ready_this_session(play.state, character, gift):
            raise Refused(rule, f"{character.name} has used {gift} this session")
        spend_for_session(play, character, gift, rule)

    def moot(self, state: State) -> bool:
        return not state.characters[self.character].standing


class CheckAttempt(Attempt, frozen=True):
    name = "pool.check"
    parts: Parts
    target: int
    purpose: str
    might: int
    tricky: bool

    def make(self, play: Play, *, first: bool) -> None:
        character = play.state.characters[self.character]
        pool = roll_against(
            play, character, self.parts, self.target, self.purpose, CHECK, self.might
        )
        passed = pool.tally.successes >= self.target
        play.foretell("check", "passes" if passed else None)
        if first and not passed:
            self.offer_second_chance(play, pool, tricky=self.tricky)


def _offers(state: State, character: Character) -> Iterator[Offer]:
    rated = {
        key: (name, rating(state, character, key)) for key, (name, _) in trainable(state).items()
    }
    best_first = sorted(rated.items(), key=lambda pair: -pair[1][1])
    skills = {key: f"{name} {dice}" if dice else name for key, (name, dice) in best_first}
    yield Offer("Make a check", {"might": 0}, {"ability": abilities(character), "skill": skills})
    if left := might_left(character):
        hints = {"might": {"minimum": 1, "maximum": left, "default": left}}
        yield Offer(
            "Make a STR check with Might",
            {"ability": "str"},
            {"skill": skills},
            hints,
            ("might",),
            main=False,
        )


@decides(
    "check",
    MakeCheck,
    CHECK,
    title="Make a check",
    rolls=True,
    offers=for_each_character(_offers),
    section="character",
    main=True,
)
def check(play: Play, command: MakeCheck) -> None:
    state, character = play.state, checker(play, command.character)
    ability = ability_of(character, command.ability)
    if command.might and ability != "str":
        raise Refused(MIGHT, "Might adds only to STR checks, attacks and damage")
    require_might(character, command.might)
    parts, purpose, tricky = attribute_parts(character, ability), f"{ability.upper()} check", False
    if command.skill is not None:
        key = skill_named(state, command.skill)
        parts += ((skill_label(state, key), rating(state, character, key)),)
        purpose, tricky = (
            f"{skill_label(state, key)} check",
            trainable(state)[key][1] in _TRICKY_DOMAINS,
        )
    parts += (("modifier", command.modifier),)
    CheckAttempt(character.id, parts, command.needed, purpose, command.might, tricky).make(
        play, first=True
    )
