"""The state of a table: one immutable tree, which is sent to clients as their view.

Every viewer has a tree of this shape, folded from the events that they may read. A field that
those events never set is UNSET, and is left out of the view.
"""

from collections.abc import Mapping

from msgspec import UNSET, Struct, UnsetType, field

from rollbook.domain.state.basics import (
    CONTROLS,
    FIRST_GROUP,
    MOST,
    REFEREE_ONLY,
    Audience,
    Condition,
    Count,
    Damage,
    Dice,
    DiceRow,
    Duration,
    Entity,
    FieldMark,
    Fixed,
    Name,
    Named,
    Path,
    Ref,
    Role,
    Secret,
    Signed,
    TurnKind,
    Value,
    amid,
    names,
)
from rollbook.domain.state.characters import (
    Character,
    Follower,
    Injury,
    KnownSpell,
    Severity,
    Status,
    Wound,
)
from rollbook.domain.state.combat import Attitude, Combat, Departure, Fight, Foe
from rollbook.domain.state.docket import Docket
from rollbook.domain.state.dungeon import Area, Dungeon
from rollbook.domain.state.groups import Group, Turn
from rollbook.domain.state.items import (
    Armour,
    Enchantment,
    Grip,
    Item,
    Location,
    Pile,
    Remains,
    Weapon,
)
from rollbook.domain.state.notebook import Page
from rollbook.domain.state.table import Option, Prompt, Seat, SeatRequest, Table

__all__ = [
    "CONTROLS",
    "FIRST_GROUP",
    "MOST",
    "REFEREE_ONLY",
    "Area",
    "Armour",
    "Attitude",
    "Audience",
    "Body",
    "Character",
    "Combat",
    "Condition",
    "Count",
    "Damage",
    "Departure",
    "Dice",
    "DiceRow",
    "Docket",
    "Dungeon",
    "Duration",
    "Enchantment",
    "Entity",
    "FieldMark",
    "Fight",
    "Fixed",
    "Foe",
    "Follower",
    "Grip",
    "Group",
    "Injury",
    "Item",
    "KnownSpell",
    "Location",
    "Name",
    "Named",
    "Option",
    "Path",
    "Pile",
    "Prompt",
    "Ref",
    "Remains",
    "Role",
    "Seat",
    "SeatRequest",
    "Secret",
    "Severity",
    "Signed",
    "State",
    "Status",
    "Table",
    "Turn",
    "TurnKind",
    "Value",
    "Weapon",
    "Wound",
    "amid",
    "names",
]


class State(Struct, frozen=True):
    table: Table = field(default_factory=Table)
    seats: dict[str, Seat] = {}
    characters: dict[str, Character] = {}
    dungeon: Dungeon = field(default_factory=Dungeon)
    combat: Combat = field(default_factory=Combat)
    loot: dict[str, Pile] = {}
    prompts: dict[str, Prompt] = {}
    docket: Docket = field(default_factory=Docket)
    notebook: dict[str, Page] | UnsetType = UNSET

    @property
    def seats_ever(self) -> dict[str, Seat]:
        """All seats, with those that were removed. It is for reading history."""
        return self.table.former_seats | self.seats

    @property
    def living(self) -> Mapping[str, Character]:
        """The characters who are not dead. A long campaign has many more who are."""
        everyone, living = _LAST_LIVING[0]
        if everyone is not self.characters:
            living = {id: each for id, each in self.characters.items() if each.status != "dead"}
            _LAST_LIVING[0] = self.characters, living
        return living


_LAST_LIVING: list[tuple[object, Mapping[str, Character]]] = [(None, {})]
"""The last characters that were sifted, and the living among them. Rules ask again and again."""

Body = Character | Foe
