"""Hexagram."""

from rollbook.domain.core.creatures.scores import SIX_ABILITIES
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.core.party import recovery
from rollbook.domain.games import shared
from rollbook.domain.games.hexagram import attacks, characters
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.rulebook import glue
from rollbook.domain.mechanics import scavenging
from rollbook.domain.mechanics.checks.graded import check_in_table_style
from rollbook.domain.mechanics.defence import stamina
from rollbook.domain.mechanics.hazard.combat import combat_turn
from rollbook.domain.mechanics.mettle import boxes, mending, peril
from rollbook.domain.mechanics.rows.fighting import shift_rows

glue(
    "preset.hexagram.rows",
    "Rows in Hexagram",
    "A row takes a C to hit unless it has an AC. Its front die is its damage.",
)
glue(
    "preset.hexagram.hazard",
    "The hazard die in Hexagram",
    "Minor harm marks one box at a rolled place, whatever the armour, and can bring peril. "
    "Recovering clears boxes and injuries, offers grit, and brings spells back.",
)

HEXAGRAM = Preset(
    name="hexagram",
    title="Hexagram",
    rule=characters.HEXAGRAM,
    options=shared.defaults(
        attacks.GRADED_ATTACK,
        boxes.PERIL_TRIGGER,
        peril.MESSY_DEATH,
        *shared.NECROPRAXIS_OPTIONS,
        check_style="graded",
        cast_method="target",
    ),
    moves=(
        attacks.attack,
        *shared.NECROPRAXIS_MOVES,
        recovery.rest,
        characters.create_character,
        *shared.MOVES,
    ),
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
    melee_damage=attacks.melee_damage,
    recover=characters.recover,
    rest=mending.rest_sprains,
    on_turn_end=(scavenging.corpses_rot,),
    on_round_end=(shift_rows,),
    on_fight_end=(stamina.rest_after_fight, peril.the_dying_die, scavenging.leave_corpses),
)
