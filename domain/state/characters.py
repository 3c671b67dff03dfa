"""Characters. Each game uses some of the fields, and leaves the rest at their defaults."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from rollbook.domain.state.basics import Condition, Count, Fixed, Name, Named, Value
from rollbook.domain.state.items import Item, Location
from rollbook.domain.state.plugins import PluginValues
from rollbook.domain.state.tracks import Tracks

Status = Literal["standing", "unconscious", "comatose", "dying", "dead"]
Severity = Literal["minor", "major", "dire"]
ProjectKind = Literal["craft", "scribe", "research"]
LONGEST_NOTES = 4_000
MOST_XP = 100_000_000
Experience = Annotated[int, Meta(ge=0, le=MOST_XP)]
Level = Annotated[int, Meta(ge=0, le=100)]
Score = Annotated[int, Meta(ge=0, le=100)]
Morale = Annotated[int, Meta(ge=2, le=12)]

_USUAL_ORDER = ("str", "dex", "con", "int", "wis", "cha", "wil")


class Follower(Value, frozen=True):
    leader: str
    morale: Morale | None = None
    charmed: bool = False


class KnownSpell(Value, frozen=True):
    name: Name
    lost: bool = False


class Memorised(Value, frozen=True):
    name: Name
    level: Level
    cast: bool = False


class Injury(Value, frozen=True):
    kind: Literal["bleeding", "fracture", "sprain"]
    location: Location
    arm: Literal["weapon", "shield"] | None = None


class Wound(Value, frozen=True):
    severity: Severity


class Project(Value, frozen=True):
    """Work that takes so many haven turns."""

    kind: ProjectKind
    what: Name
    turns: Count
    done: Count = 0


class Character(Named, frozen=True, kw_only=True):
    collection = ("characters",)
    owner: Fixed[str]
    lent_to: Fixed[str | None] = None
    group: Fixed[str]
    away: Fixed[bool] = False
    follower: Fixed[Follower | None] = None
    harm_model: Fixed[str]
    playbook: Name | None = None
    level: Level = 1
    xp: Experience | UnsetType = UNSET
    scores: dict[str, Score]
    hp: Count | UnsetType = UNSET
    max_hp: Count | UnsetType = UNSET
    status: Status = "standing"
    fading: Fixed[bool] = False
    """Whether they were down already when this turn, outside a fight, began."""
    conditions: dict[str, Condition] = {}
    coins: Count = 0
    items: dict[str, Item] = {}
    fresh: bool = True
    """Until their first turn, a character can still shop and be rearranged."""

    hit_dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(max_length=100)] = ()
    spells: dict[str, KnownSpell] = {}
    memorised: Fixed[dict[str, Memorised] | UnsetType] = UNSET
    """What is in each spell slot that has been filled."""
    specialties: tuple[Name, ...] = ()

    marked: dict[str, Count] = {}
    """Boxes of mettle, by location, and `floating` and `grit`."""
    injuries: tuple[Injury, ...] = ()
    trauma: Count = 0
    grit: tuple[str, ...] = ()
    """The lasting mark that each box of grit stands for."""

    kin: Name | None = None
    abilities: tuple[Name, ...] = ()
    skills: dict[str, Score] = {}
    skill_dice: dict[str, Score] = {}
    """Those not yet placed, by domain, and `free`."""
    borrowed_skills: dict[str, Score] = {}
    favoured_weapon: Name | None = None
    spent: dict[str, Count] = {}
    """Uses of each ability that a rest renews."""
    used_in_session: dict[str, Count] = {}
    """The game session in which each once-a-session ability was last used."""
    wounds: tuple[Wound, ...] = ()
    felled_by: Count | None = None
    """The successes of the attack that took the last hit point."""

    full_scores: dict[str, Score] = {}
    """What scores return to, where damage can lower them."""
    projects: tuple[Project, ...] | UnsetType = UNSET
    tracks: Tracks | UnsetType = UNSET
    plugins: PluginValues | UnsetType = UNSET
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] | UnsetType = UNSET

    @property
    def player(self) -> str:
        """The seat that is asked when the character has a choice to make."""
        return self.lent_to or self.owner

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def score_names(self) -> list[str]:
        """The names of the character's scores.

        In the order that players know. A stored event lists them alphabetically.
        """
        return sorted(self.scores, key=lambda name: (*_USUAL_ORDER, name).index(name))

    def score(self, ability: str) -> int:
        """One score. It is 0 if a ruling has taken it off the sheet."""
        return self.scores.get(ability, 0)
