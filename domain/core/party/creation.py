"""Making characters: from a playbook, or from a sheet that is finished already."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.content import pick
from rollbook.domain.content.entries import Playbook
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.creatures.characters import CharacterCreated
from rollbook.domain.core.creatures.scores import roll_score
from rollbook.domain.core.items.equipment import outfitted
from rollbook.domain.core.items.inventory import weigh
from rollbook.domain.core.lookup import acting_group, for_each_group, groups_to_join
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.rulebook import TABLE, Rulebook
from rollbook.domain.state import MOST, Character, Group, KnownSpell, Ref, Seat, State
from rollbook.domain.state.characters import MOST_XP

RULEBOOK = Rulebook()
SHEET = RULEBOOK.glue(
    "core.sheet",
    "A character from paper",
    "A finished character can be typed in as they stand. Whatever goes beyond the rules of "
    "creation is noted in the log, and allowed.",
)
MOST_CHARACTERS = 1_000

_Score = Annotated[int, Field(ge=0, le=100)]


class NewCharacter(Command):
    name: Title
    group: Id | None = None


class EnterCharacter(NewCharacter):
    """Type in a character from paper, as they stand."""

    scores: dict[Id, _Score] = Field(max_length=10)
    level: int = Field(1, ge=1, le=100)
    xp: int | None = Field(
        None, ge=0, le=MOST_XP, title="XP", description="The least for their level, if not given"
    )
    hp: int | None = Field(None, ge=0, le=MOST, title="HP", description="At present")
    max_hp: int | None = Field(None, ge=1, le=MOST, title="Maximum HP")
    playbook: Title | None = Field(None, title="Playbook or class")
    coins: int = Field(0, ge=0, le=MOST)
    items: list[Title] = Field([], max_length=100, examples=[["longsword", "shield", "3 torches"]])
    spells: list[Title] = Field([], max_length=50)
    kin: Title | None = None
    abilities: list[Title] = Field([], max_length=20)
    skills: dict[Id, _Score] = Field({}, max_length=100)


@changes_nothing
class SheetQueried(Event, tag="sheet_queried", frozen=True):
    """A character is taken as written, with a warning."""

    character: Ref
    warning: str

    def sentence(self) -> str:
        return f"{self.character.name} is taken as written, although {self.warning}."


def require_room_for_character(play: Play) -> None:
    if sum(not each.dead for each in play.state.characters.values()) >= MOST_CHARACTERS:
        raise Refused(TABLE, f"A table has at most {MOST_CHARACTERS:,} living characters")


def blank(play: Play, command: NewCharacter) -> Character:
    require_room_for_character(play)
    group = acting_group(play, command.group)
    id = play.new_id("character")
    return Character(
        id=id, name=command.name, owner=play.seat.id, group=group.id, harm_model="", scores={}
    )


def known_spells(state: State, names: Iterable[str]) -> dict[str, KnownSpell]:
    spells = content_of(state).spells
    titles = (spells[plain(name)].name if plain(name) in spells else name for name in names)
    return {key_for(title): KnownSpell(title) for title in titles}


def from_playbook(
    play: Play, character: Character, playbook: Playbook, kit: Iterable[str] | None = None
) -> Character:
    """Make a character from a playbook, rolling whichever scores it leaves out."""
    given = {str(ability): score for ability, score in playbook.scores.items()}
    scores = {
        ability: given[ability] if ability in given else roll_score(play, character.name, ability)
        for ability in play.preset.abilities
    }
    spells, content = known_spells(play.state, playbook.spells), content_of(play.state)
    character = replace(
        character, scores=scores, playbook=playbook.name, spells=spells, coins=playbook.coins
    )
    return outfitted(
        play.preset, character, map(content.item, playbook.kit if kit is None else kit)
    )


def playbook_or_first(state: State, wanted: str | None) -> Playbook:
    playbooks = content_of(state).playbooks
    return pick("playbook", playbooks, wanted or next(iter(playbooks), ""))


def playbook_offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    for key, playbook in content_of(state).playbooks.items():
        yield Offer(playbook.name, {"playbook": key}, text=playbook.text)


def welcome(play: Play, character: Character, rule: str) -> None:
    play.emit(CharacterCreated(character, rule=rule))
    weigh(play, character)


def scores_from(play: Play, given: dict[str, int]) -> dict[str, int]:
    scores = {plain(ability)[:3]: score for ability, score in given.items()}
    if len(scores) != len(given) or scores.keys() != set(play.preset.abilities):
        raise Invalid(
            f"Give a score for each of {', '.join(play.preset.abilities).upper()}, and no other",
            arguments=["scores"],
        )
    return {ability: scores[ability] for ability in play.preset.abilities}


def _sheet_offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    content, preset = content_of(state), preset_of(state)
    abilities = list(preset.abilities)
    unused: dict[str, object] = {} if content.spells else {"spells": []}
    unused["xp"] = None
    if not content.kin:
        unused |= {"kin": None, "abilities": [], "skills": {}}
    if preset.hit_points == "none":
        unused |= {"hp": None, "max_hp": None}
    hints: dict[str, dict[str, object]] = {
        "scores": {"propertyNames": {"enum": abilities}, "required": abilities},
        "skills": {"propertyNames": {"enum": [name for name, _ in content.skills.values()]}},
    }
    needs = ("max_hp",) if preset.hit_points == "rolled" else ()
    offer = Offer("Type in a character from paper", unused, {}, hints, needs)
    yield preset.paper_sheet(state, offer)


_offers = for_each_group(_sheet_offers, groups_to_join)


@decides(
    "enter_character",
    EnterCharacter,
    SHEET,
    title="Type in a character",
    offers=_offers,
    section="character",
)
def enter_character(play: Play, command: EnterCharacter) -> None:
    content = content_of(play.state)
    most = command.max_hp or command.hp
    if most is None and play.preset.hit_points == "rolled":
        raise Invalid("Give the character's maximum HP", arguments=["max_hp"])
    if most is not None and play.preset.hit_points == "none":
        raise Invalid("Characters have no hit points here, but mettle", arguments=["hp"])
    character = replace(
        blank(play, command),
        scores=scores_from(play, command.scores),
        level=command.level,
        xp=UNSET if command.xp is None else command.xp,
        hp=UNSET if most is None else most if command.hp is None else command.hp,
        max_hp=UNSET if most is None else most,
        playbook=command.playbook,
        coins=command.coins,
        spells=known_spells(play.state, command.spells),
        kin=command.kin,
        abilities=tuple(command.abilities),
        skills={key_for(skill): dice for skill, dice in command.skills.items()},
    )
    character = play.preset.adopt(play.state, character)
    character = outfitted(play.preset, character, map(content.item, command.items))
    welcome(play, character, SHEET)
    unusual = [name.upper() for name, score in character.scores.items() if not 3 <= score <= 18]
    warnings = [f"{name} is outside 3 to 18" for name in unusual]
    for item in character.items.values():
        if meant := content.nearly(item):
            warnings.append(f"{item.name} is only plain gear here, unlike {meant}")
    if (character.hp or 0) > (character.max_hp or 0):
        warnings.append("their hit points are above their maximum")
    for warning in (*warnings, *play.preset.irregularities(play.state, character)):
        play.emit(SheetQueried(character.ref, warning, rule=SHEET))
