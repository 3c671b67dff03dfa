"""The preset of Hexagram: its mechanics, and its answer at each seam."""

from importlib.resources import files

from rollbook.domain.core.combat.morale_hints import MORALE_HINTS
from rollbook.domain.core.creatures.scores import SIX_ABILITIES
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.core.party import recovery
from rollbook.domain.games import shared
from rollbook.domain.games.hexagram import attacks, characters, glue, sheet
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.systems import built_in
from rollbook.domain.mechanics.checks import CHECKS
from rollbook.domain.mechanics.checks.graded import CHECK_STYLE, check_in_table_style
from rollbook.domain.mechanics.defence import DEFENCE, stamina
from rollbook.domain.mechanics.defence.system import (
    or_foes_roll,
)
from rollbook.domain.mechanics.hazard.combat import ONLY_HAZARD_ORDER, combat_turn
from rollbook.domain.mechanics.magic import MAGIC
from rollbook.domain.mechanics.magic.outcomes import CAST_METHOD
from rollbook.domain.mechanics.mettle import METTLE, boxes, mending, peril
from rollbook.domain.mechanics.mettle.system import ONLY_METTLE
from rollbook.domain.mechanics.scavenging import OR_NO_SCAVENGING, SCAVENGING
from rollbook.domain.mechanics.weapons.system import (
    or_weapon_options,
)

OWN_RULES = Mechanic(
    name="hexagram",
    **defined_in(glue, attacks, characters),
    options=(attacks.GRADED_ATTACK,),
    moves=(
        attacks.attack,
        recovery.rest,
        characters.create_character,
    ),
    sheet=sheet.sections,
)

HEXAGRAM = Preset(
    name="hexagram",
    title="Hexagram",
    rule=characters.HEXAGRAM,
    mechanics=(
        OWN_RULES,
        MAGIC,
        DEFENCE,
        METTLE,
        SCAVENGING,
        CHECKS,
        *shared.MECHANICS,
        MORALE_HINTS,
    ),
    defaults={CHECK_STYLE: "graded", CAST_METHOD: "target"},
    systems=(
        ONLY_METTLE,
        or_foes_roll(characters.armour_class),
        built_in(CAST_METHOD, "target", "retention", "check"),
        built_in(CHECK_STYLE, "graded", "roll_under"),
        or_weapon_options(attacks.roll),
        OR_NO_SCAVENGING,
        ONLY_HAZARD_ORDER,
    ),
    content=files(__package__) / "content.toml",
    turns={**shared.TURNS, "combat": combat_turn},
    abilities=SIX_ABILITIES,
    hit_points="none",
    check=check_in_table_style,
    burdens=(boxes.heavy_piece, stamina.winded),
    adopt=characters.adopt,
    load=characters.load,
    harm_models={**shared.HARM_MODELS, boxes.METTLE: boxes.mark_boxes},
    healing={**shared.HEALING, boxes.METTLE: mending.heal_boxes},
    waking=peril.waking,
    protection=best_protection,
    foe_attacks=shared.FOE_ATTACKS,
    foes_strike=attacks.foes_strike,
    attack_bonuses=attacks.attack_bonuses,
    melee_damage=attacks.melee_damage,
    recover=characters.recover,
    rest=mending.rest_sprains,
    foe_lines=sheet.foe_lines,
)
