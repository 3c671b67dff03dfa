"""What a whole game is written with. docs/games.md is the guide, and `__all__` the whole API."""

from rollbook.domain.content.content import Content
from rollbook.domain.content.entries import ConditionEntry, Hireling, Monster, Playbook, Spell
from rollbook.domain.content.fields import (
    ContentEntry,
    NamedEntry,
    Notation,
    Word,
    Words,
    read_damage,
)
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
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
from rollbook.domain.core.conditions import (
    Bearer,
    afflict,
    entries_on,
    has,
    impose,
    lift_any,
    place_of,
)
from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.checks import check as _check
from rollbook.domain.core.creatures.checks import physical_edge
from rollbook.domain.core.creatures.foes import AttitudeChanged, FoeLeft, foe_number
from rollbook.domain.core.creatures.harm import hurt, mend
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
    living_foes,
    members,
    now,
)
from rollbook.domain.core.party.creation import NewCharacter, blank, welcome
from rollbook.domain.core.party.recovery import rest as _rest
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.core.turns import (
    require_peace,
    require_ready,
    spend_any_move,
    spend_move,
    use_move,
)
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games.shared import FOE_ATTACKS, HARM_MODELS, HEALING, MECHANICS, d20_systems
from rollbook.domain.kernel.amounts import throw_amount
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.lacks import Lack, need
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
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
from rollbook.domain.mechanics.classic_turn import CLASSIC_TURN, TURNS, is_classic_turn
from rollbook.domain.mechanics.defence.against_ac import Strike, strike_against_ac
from rollbook.domain.mechanics.magic.outcomes import cast_at_risk
from rollbook.domain.mechanics.rows.cards import damage_line
from rollbook.domain.state import (
    REFEREE_ONLY,
    Attitude,
    Character,
    Condition,
    Dice,
    Duration,
    Foe,
    Group,
    Item,
    KnownSpell,
    Pile,
    Ref,
    Seat,
    State,
    names,
)
from rollbook.domain.state.characters import MOST_XP, Memorised

__all__ = [
    "CHECK_AND_REST",
    "CLASSIC_TURN",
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
    "Bearer",
    "Blow",
    "Change",
    "Changes",
    "Character",
    "Check",
    "Command",
    "Condition",
    "ConditionEntry",
    "Content",
    "ContentEntry",
    "Dice",
    "Duration",
    "Event",
    "Foe",
    "FoeLeft",
    "Grade",
    "Group",
    "Hireling",
    "Id",
    "Invalid",
    "Item",
    "KnownSpell",
    "Lack",
    "LevelGained",
    "Load",
    "Mechanic",
    "Memorised",
    "Monster",
    "NamedEntry",
    "NewCharacter",
    "Notation",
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
    "Spell",
    "State",
    "Step",
    "Strike",
    "TableOption",
    "Title",
    "Word",
    "Words",
    "acting_character",
    "acting_group",
    "afflict",
    "ask_referee",
    "at",
    "attack_offers",
    "blank",
    "cast_at_risk",
    "changes_nothing",
    "commit_to_attack",
    "content_of",
    "d20_systems",
    "damage_line",
    "decides",
    "defined_in",
    "entries_on",
    "find",
    "foe_number",
    "for_each_character",
    "for_each_group",
    "groups_to_join",
    "has",
    "heal_and_wake",
    "hostile_foes",
    "hurt",
    "impose",
    "is_classic_turn",
    "key_for",
    "land",
    "lift_any",
    "listed",
    "living_foes",
    "lose_hp",
    "members",
    "mend",
    "names",
    "need",
    "now",
    "outfitted",
    "physical_edge",
    "place_of",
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
    "spend_any_move",
    "spend_move",
    "strike_against_ac",
    "summed",
    "take_aim",
    "throw_amount",
    "update",
    "use_move",
    "weapon_damage",
    "welcome",
]

CHECK_AND_REST = (_check, _rest)
"""The moves `check` and `rest`, which call the preset's seams of those names."""
