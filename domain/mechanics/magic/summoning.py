"""Calling up monsters."""

from collections.abc import Iterator

from rollbook.domain.content.entries import Monster, Spell
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.conditions import afflict
from rollbook.domain.core.creatures.foes import AttitudeChanged
from rollbook.domain.core.lookup import acting_character, for_each_character, group_of
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.magic.cast_in_progress import Working
from rollbook.domain.mechanics.magic.spellbook import entry_for
from rollbook.domain.mechanics.spawning.bringing_on import check_monster, muster
from rollbook.domain.mechanics.spawning.naming import read_monster
from rollbook.domain.state import REFEREE_ONLY, Attitude, Character, Ref, State

RULEBOOK = Rulebook()
SUMMON = RULEBOOK.rule(
    "magic.summon",
    "Summon",
    "Some monster answers the call. A careful summoning gets none above the caster's level, a "
    "reckless one anything at all, and a true name the creature that bears it.",
    "One die picks among the bestiary's summonable monsters. It comes unbound, and the referee "
    "says how it feels about that.",
)
SPECIALTY = RULEBOOK.rule(
    "magic.specialty",
    "A summoner's specialty",
    "A summoner can devote themselves to one type of creature, for good, and may then call on "
    "that type alone. Play can bring more specialties.",
    "The player picks the first, and the referee grants any others.",
)
_ATTITUDES: dict[str, Attitude] = {
    "hostile": "hostile",
    "neutral": "neutral",
    "friendly": "friendly",
}


class Specialise(Command):
    """Take a type of creature as a specialty. It cannot be changed."""

    character: Id | None = None
    type: Title


class Specialised(Event, tag="specialised", frozen=True):
    """A summoner takes a specialty."""

    character: Ref
    specialty: str

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        return update(character, specialties=(*character.specialties, self.specialty))

    def sentence(self) -> str:
        return f"{self.character.name} takes a specialty: {self.specialty}."


def summon(play: Play, working: Working, spell: Spell) -> None:
    caster = working.caster(play.state)
    monsters = play.secret(content_of(play.state).monsters).values()
    eligible = [
        monster
        for monster in (monsters if working.manner != "named" else ())
        if monster.summonable
        and working.creature in (None, monster.type)
        and (working.manner == "reckless" or monster.level <= caster.level)
    ]
    if eligible:
        _appear(
            play, caster, eligible[play.roll_die(len(eligible), "what answers", hidden=True) - 1]
        )
        return
    call = f"calls on {working.creature}" if working.creature else f"makes a {working.manner} call"
    play.ask(
        None,
        f"{caster.name} {call}. What monster answers?",
        WhatAnswers(caster.id),
        {"nothing": "Nothing does"},
        rule=SUMMON,
        free_text=True,
        audience=REFEREE_ONLY,  # The answer may give its hit dice.
    )


class WhatAnswers(Step, frozen=True):
    name = "magic.what_answers"
    character: str

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option is None and reply.text:
            check_monster(play, reply.text, 1)
            _appear(
                play,
                play.state.characters[self.character],
                read_monster(play.state, reply.text).monster,
            )


def _appear(play: Play, caster: Character, monster: Monster) -> None:
    foe = muster(play, group_of(play.state, caster), monster, "neutral")
    afflict(play, foe, "summoned", SUMMON)
    options = {each: each.capitalize() for each in _ATTITUDES}
    play.ask(
        None,
        f"What is the attitude of {foe.name} to {caster.name}?",
        Temper(foe.id),
        options,
        rule=SUMMON,
        holds=(foe.group,),
    )


class Temper(Step, frozen=True):
    name = "magic.temper"
    foe: str

    def resume(self, play: Play, reply: Reply) -> None:
        foe = play.state.combat.foes[self.foe]
        play.emit(AttitudeChanged(foe.ref, _ATTITUDES[reply.option or "neutral"], rule=SUMMON))

    def moot(self, state: State) -> bool:
        foe = state.combat.foes.get(self.foe)
        return not (foe and foe.fighting)


def _summons(state: State, character: Character) -> bool:
    return any(entry_for(state, each.name).effect == "summon" for each in character.spells.values())


def _offers(state: State, character: Character) -> Iterator[Offer]:
    if _summons(state, character) and not character.specialties:
        types = {
            each.type
            for each in content_of(state).monsters.values()
            if each.summonable and each.type
        }
        yield Offer("Take a specialty", hints={"type": {"examples": sorted(types) or ["beast"]}})


@decides("specialise", Specialise, SPECIALTY, offers=for_each_character(_offers), section="magic")
def specialise(play: Play, command: Specialise) -> None:
    character, specialty = (
        acting_character(play, command.character),
        plain(command.type) or command.type,
    )
    if not _summons(play.state, character):
        raise Refused(SPECIALTY, f"{character.name} is no summoner")
    if specialty in character.specialties or (character.specialties and not play.seat.referee):
        raise Refused(SPECIALTY, f"{character.name} has a specialty; the referee can grant another")
    play.emit(Specialised(character.ref, specialty[:100], rule=SPECIALTY))
