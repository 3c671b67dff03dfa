"""The spells that a character knows, loses and gets back."""

from collections.abc import Iterator

from rollbook.domain.content.entries import Spell
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.lookup import find
from rollbook.domain.core.party.creation import known_spells
from rollbook.domain.errors import NotFound, Refused, excerpt
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, KnownSpell, Ref, Seat, State

RULEBOOK = Rulebook()
KNOWN = RULEBOOK.rule(
    "magic.known",
    "Spells known",
    "A Stonehell character can know one spell for each point of INT over 10. Catastrophe magic "
    "asks only that a caster have some list of spells.",
    "The referee says when a spell is learnt. One that the table's content lacks is cast like any "
    "other, and the referee tells its effect.",
)
REFRESH = RULEBOOK.rule(
    "magic.refresh",
    "Getting spells back",
    "Resting in safety brings back every lost spell.",
    "It is part of recovering, in a haven or wherever else the referee calls safe.",
)
MOST_SPELLS = 100


class LearnSpell(Command):
    """Teach a character a spell."""

    student: Id
    spell: Title


class SpellLearnt(Event, tag="spell_learnt", frozen=True):
    """A character learns a spell."""

    character: Ref
    key: str
    spell: str

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        yield Change((*character.path, "spells", self.key), KnownSpell(self.spell))

    def sentence(self) -> str:
        return f"{self.character.name} learns {self.spell}."


class SpellLost(Event, tag="spell_lost", frozen=True):
    """A character cannot cast a spell until they rest in safety."""

    character: Ref
    key: str
    spell: str

    def reduce(self, state: State) -> Changes:
        yield Change((*state.characters[self.character.id].path, "spells", self.key, "lost"), True)

    def sentence(self) -> str:
        return f"{self.character.name} loses {self.spell}, until a rest in safety."


class SpellsReturned(Event, tag="spells_returned", frozen=True):
    """A character's lost spells come back."""

    character: Ref
    keys: tuple[str, ...]

    def reduce(self, state: State) -> Changes:
        for key in self.keys:
            yield Change((*state.characters[self.character.id].path, "spells", key, "lost"), False)

    def sentence(self) -> str:
        return f"{self.character.name}'s lost spells come back."


def find_spell(character: Character, wanted: str) -> str:
    for key, spell in character.spells.items():
        if wanted == key or plain(wanted) == plain(spell.name):
            return key
    raise NotFound(f"{character.name} knows no spell {excerpt(wanted)}")


def entry_for(state: State, name: str) -> Spell:
    return content_of(state).spells.get(plain(name)) or Spell.model_construct(name=name)


def refresh_spells(play: Play, character: Character) -> None:
    if lost := tuple(key for key, spell in character.spells.items() if spell.lost):
        play.emit(SpellsReturned(character.ref, lost, rule=REFRESH))


def _has_room(state: State, character: Character) -> bool:
    most = preset_of(state).most_spells(character)
    return most is None or len(character.spells) < most


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    living = [each for each in state.characters.values() if not (each.dead or each.follower)]
    names = [spell.name for spell in content_of(state).spells.values()]
    students = choices(each for each in living if _has_room(state, each))
    yield Offer("Teach a spell", {}, {"student": students}, {"spell": {"examples": names}})


@decides("learn_spell", LearnSpell, KNOWN, title="Teach a spell", referee_only=True, offers=_offers)
def learn_spell(play: Play, command: LearnSpell) -> None:
    character = find(play.state.characters, "character", command.student)
    [(key, spell)] = known_spells(play.state, [command.spell]).items()
    if key not in character.spells:
        if len(character.spells) >= MOST_SPELLS:
            raise Refused(KNOWN, f"Nobody can know more than {MOST_SPELLS} spells")
        full = f"{character.name}'s INT allows no more spells"
        play.require(_has_room(play.state, character), KNOWN, full)
    play.emit(SpellLearnt(character.ref, key, spell.name, rule=KNOWN))
