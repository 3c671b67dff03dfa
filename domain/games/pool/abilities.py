"""Special abilities, and keeping count of their uses."""

from rollbook.domain.content.names import key_for, plain
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.dice import SUCCESS, Pool
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.lacks import Lack, Lacking
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Ref, State

RULEBOOK = Rulebook()
MIGHT = RULEBOOK.rule(
    "pool.might",
    "Mighty Deeds",
    "A Fighter has one Might die, and another for every three levels, to add to STR checks, "
    "attacks or damage. One is spent when it shows a success or adds damage. An hour over a large "
    "meal brings them back.",
    "They are d6s. Their sixes count towards a critical hit. The referee judges superhuman feats.",
)
SECOND_WIND = RULEBOOK.rule(
    "pool.second_wind",
    "Second Wind",
    "The Fighter takes a minor wound, and regains a roll of their hit die. They can do so once a "
    "day for every three levels, and a night's sleep and a breakfast mend those wounds.",
    "It takes no move. Below level 3 there is still one use, unless the table counts strictly.",
)
LOW_LEVEL = TableOption(
    "pool_low_level",
    "Abilities counted per three levels, at levels 1 and 2",
    SECOND_WIND,
    {"min_one": "Count as one", "strict": "Count as none"},
)
MIGHTY_DEEDS = "Mighty Deeds"


class AbilityCounted(Event, tag="ability_counted", frozen=True):
    """A character uses a limited ability, or gets it back."""

    character: Ref
    ability: str
    spent: int
    """Uses so far. At 0 the ability is renewed."""

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        yield Change((*character.path, "spent", key_for(self.ability)), self.spent)

    def sentence(self) -> str:
        return f"{self.character.name} {'uses' if self.spent else 'gets back'} {self.ability}."


class GiftUsed(Event, tag="gift_used", frozen=True):
    """A character uses an ability that comes once a game session."""

    character: Ref
    ability: str
    session: int

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        yield Change((*character.path, "used_in_session", key_for(self.ability)), self.session)

    def sentence(self) -> str:
        return f"{self.character.name} uses {self.ability} for this session."


def can(character: Character, ability: str) -> bool:
    return any(plain(each) == plain(ability) for each in character.abilities)


def require_ability(character: Character, ability: str, rule: str) -> None:
    if not can(character, ability):
        raise Refused(rule, f"{character.name} does not have {ability}")


def per_three_levels(state: State, character: Character) -> int:
    return max(character.level // 3, int(LOW_LEVEL.of(state) == "min_one"))


def spent(character: Character, ability: str) -> int:
    return character.spent.get(key_for(ability), 0)


def spend(play: Play, character: Character, ability: str, uses: int, rule: str) -> None:
    if uses:
        total = spent(play.state.characters[character.id], ability) + uses
        play.emit(AbilityCounted(character.ref, ability, total, rule=rule))


def renew(play: Play, character: Character, ability: str, rule: str) -> None:
    if spent(character, ability):
        play.emit(AbilityCounted(character.ref, ability, 0, rule=rule))


def ready_this_session(state: State, character: Character, ability: str) -> bool:
    return (
        can(character, ability)
        and character.used_in_session.get(key_for(ability)) != state.table.session
    )


def spend_for_session(play: Play, character: Character, ability: str, rule: str) -> None:
    play.emit(GiftUsed(character.ref, ability, play.state.table.session, rule=rule))


def might_dice(character: Character) -> int:
    return 1 + character.level // 3 if can(character, MIGHTY_DEEDS) else 0


def might_left(character: Character) -> int:
    return max(0, might_dice(character) - spent(character, MIGHTY_DEEDS))


def require_might(character: Character, dice: int) -> None:
    if dice > might_left(character):
        refusal = f"{character.name} has {might_left(character) or 'no'} Might dice left"
        raise Lacking(MIGHT, refusal, Lack("An hour over a large meal brings them back."))


def spend_successful_might(play: Play, character: Character, pool: Pool) -> None:
    spend(play, character, MIGHTY_DEEDS, sum(face >= SUCCESS for face in pool.might), MIGHT)
