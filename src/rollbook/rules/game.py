"""What a whole game is written with. docs/games.md is the guide, and `__all__` the whole API."""

from rollbook.domain.content.content import Content
from rollbook.domain.content.entries import Hireling, Monster, Playbook
from rollbook.domain.content.fields import ContentEntry, NamedEntry, read_damage
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.combat.attacks import (
    AttackCommand,
    attack_offers,
    commit_to_attack,
    land,
    take_aim,
    weapon_damage,
)
from rollbook.domain.core.combat.fights import OrderSet
from rollbook.domain.core.combat.morale_hints import MORALE_HINTS
from rollbook.domain.core.conditions import afflict, has, lift_any
from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.checks import check as _check
from rollbook.domain.core.creatures.checks import physical_edge
from rollbook.domain.core.creatures.foes import AttitudeChanged, foe_number
from rollbook.domain.core.creatures.harm import mend
from rollbook.domain.core.creatures.hit_points import heal_and_wake, lose_hp, set_hp
from rollbook.domain.core.creatures.levels import LevelGained
from rollbook.domain.core.items.equipment import outfitted
from rollbook.domain.core.items.inventory import DROPPED
from rollbook.domain.core.lookup import (
    acting_character,
    acting_group,
    find,
    for_each_character,
    for_each_group,
    groups_to_join,
    hostile_foes,
    members,
    now,
)
from rollbook.domain.core.party.creation import NewCharacter, blank, welcome
from rollbook.domain.core.party.recovery import rest as _rest
from rollbook.domain.core.turns import require_peace, require_ready, spend_move, use_move
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games.shared import FOE_ATTACKS, HARM_MODELS, HEALING, MECHANICS, TURNS
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow, Check, Grade, Load, Preset, Recovery
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.sheets import SCORES, VITALS, Section, SheetLine, at, listed
from rollbook.domain.kernel.wording import summed
from rollbook.domain.mechanics.checks.roll_off import roll_off
from rollbook.domain.mechanics.checks.roll_under import roll_under
from rollbook.domain.mechanics.checks.to_hit import roll_to_hit
from rollbook.domain.mechanics.defence.against_ac import strike_against_ac
from rollbook.domain.mechanics.rows.cards import damage_line
from rollbook.domain.state import (
    REFEREE_ONLY,
    Attitude,
    Character,
    Dice,
    Foe,
    Group,
    Item,
    Pile,
    Ref,
    Seat,
    State,
)
from rollbook.domain.state.characters import MOST_XP

__all__ = [
    "CHECK_AND_REST",
    "DROPPED",
    "FOE_ATTACKS",
    "HARM_MODELS",
    "HEALING",
    "MECHANICS",
    "MORALE_HINTS",
    "MOST_XP",
    "REFEREE_ONLY",
    "SCORES",
    "TURNS",
    "VITALS",
    "AttackCommand",
    "Attitude",
    "AttitudeChanged",
    "Blow",
    "Change",
    "Changes",
    "Character",
    "Check",
    "Command",
    "Content",
    "ContentEntry",
    "Dice",
    "Event",
    "Foe",
    "Grade",
    "Group",
    "Hireling",
    "Id",
    "Invalid",
    "Item",
    "LevelGained",
    "Load",
    "Mechanic",
    "Monster",
    "NamedEntry",
    "NewCharacter",
    "Offer",
    "OrderSet",
    "Pile",
    "Play",
    "Playbook",
    "Preset",
    "Recovery",
    "Ref",
    "Refused",
    "Reply",
    "Rulebook",
    "Seat",
    "Section",
    "SheetLine",
    "State",
    "Step",
    "TableOption",
    "acting_character",
    "acting_group",
    "afflict",
    "at",
    "attack_offers",
    "blank",
    "changes_nothing",
    "commit_to_attack",
    "content_of",
    "damage_line",
    "decides",
    "defined_in",
    "find",
    "foe_number",
    "for_each_character",
    "for_each_group",
    "groups_to_join",
    "has",
    "heal_and_wake",
    "hostile_foes",
    "land",
    "lift_any",
    "listed",
    "lose_hp",
    "members",
    "mend",
    "now",
    "outfitted",
    "physical_edge",
    "plain",
    "preset_of",
    "read_damage",
    "require_peace",
    "require_ready",
    "roll_off",
    "roll_to_hit",
    "roll_under",
    "set_hp",
    "set_status",
    "spend_move",
    "strike_against_ac",
    "summed",
    "take_aim",
    "update",
    "use_move",
    "weapon_damage",
    "welcome",
]

CHECK_AND_REST = (_check, _rest)
"""The moves `check` and `rest`, which call the preset's seams of those names."""
