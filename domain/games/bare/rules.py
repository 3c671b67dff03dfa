"""The little that a bare table decides by itself."""

from msgspec.structs import replace

from rollbook.domain.core.lookup import for_each_group, groups_to_join
from rollbook.domain.core.party.creation import NewCharacter, blank, welcome
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.core.table.track_places import tracks_of
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow, Check, Grade, Recovery
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.procedures.effects import Scope, move_track, places_in
from rollbook.domain.state import MOST, Character, Dice, Foe, Ref, State, names

RULEBOOK = Rulebook()
BARE = RULEBOOK.glue(
    "preset.bare",
    "A bare table",
    "For any other game: the hazard die, maps, free rolls, and a sheet made of tracks. You bring "
    "the rules, or write them as house rules.",
)
HARM = RULEBOOK.glue(
    "bare.harm",
    "Harm at a bare table",
    "Harm adds to the track called Harm, healing takes from it, and a full recovery clears it. "
    "Where house rules have taken that track away, the referee says what harm does.",
)
CHANCE = RULEBOOK.glue(
    "bare.chance",
    "An even chance",
    "A bare table has no scores. Where the map calls for a check, as a stuck door does, 4 or more "
    "on a d6 passes.",
)
ON_A_TRACK = "track"


class CreateCharacter(NewCharacter):
    """Make a character, who has a name and this table's tracks."""


@changes_nothing
class ChanceTaken(Event, tag="chance_taken", frozen=True):
    """A character's roll against a chance, and whether it passes."""

    character: Ref
    purpose: str
    face: int
    passed: bool

    def sentence(self) -> str:
        how = "passes" if self.passed else "fails"
        return f"{self.character.name} rolls {self.face}, and {how} the {self.purpose}."


@decides(
    "create_character",
    CreateCharacter,
    BARE,
    title="Make a character",
    offers=for_each_group(lambda state, seat, group: [Offer()], groups_to_join),
    section="character",
)
def create_character(play: Play, command: CreateCharacter) -> None:
    welcome(play, adopt(play.state, blank(play, command)), BARE)


def adopt(state: State, character: Character) -> Character:
    return replace(character, harm_model=ON_A_TRACK)


def even_chance(play: Play, character: Character, check: Check) -> Grade:
    passed = play.roll(Dice(1, 6), f"{character.name}'s {check.purpose}", lambda f: f[0] >= 4)
    play.foretell("check", "success" if passed else None)
    play.emit(ChanceTaken(character.ref, check.purpose, play.shown[0], passed, rule=CHANCE))
    return Grade.C if passed else Grade.D


def suffer(play: Play, character: Character, blow: Blow) -> None:
    if blow.amount and not _mark(play, character, blow.amount):
        ask_referee(play, f"{character.name} takes {blow.amount} harm. What does it do?", HARM)


def heal(play: Play, character: Character, amount: int, rule: str) -> None:
    _mark(play, character, -amount)


def recover(play: Play, character: Character, recovery: Recovery) -> None:
    _mark(play, character, -MOST)


def foes_strike(play: Play, character: Character, foes: list[Foe]) -> None:
    attackers = names(each.ref for each in foes)
    ask_referee(play, f"What does {character.name} suffer from {attackers}?", HARM)


def _mark(play: Play, character: Character, by: int) -> bool:
    """Move the track for harm. Returns whether the table has one."""
    scope = Scope(HARM, "harm", character.group, character.id)
    places = places_in(play.state, tracks_of(play.state).get("harm"), scope)
    for place in places:
        if by > 0 or place.value(play.state):
            move_track(play, place, by, scope)
    return bool(places)
