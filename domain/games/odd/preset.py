"""Odd."""

import sys
from importlib.resources import files

from rollbook.domain.core.creatures import checks
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.core.party import recovery
from rollbook.domain.games import shared
from rollbook.domain.games.odd import characters, damage, fighting, sheet
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.combat import COMBAT_ORDER, or_hazard_die

RULEBOOK = Rulebook()
RULE = RULEBOOK.glue(
    "preset.odd",
    "Odd",
    "The quickest game, after Into the Odd: three scores, attacks that always hit, and monsters "
    "read off rows of dice. The hazard die runs everything but fights.",
)
RULEBOOK.glue(
    "preset.odd.rows",
    "Rows in Odd",
    "A weapon's die goes straight into the row. Its front die, less armour, is its damage.",
)
RULEBOOK.glue(
    "preset.odd.hazard",
    "The hazard die in Odd",
    "Minor harm is 1 hit point, or with none left 1 STR and a save. Recovering counts as a week.",
)

OWN_RULES = Mechanic(
    name="odd",
    **defined_in(sys.modules[__name__], characters, damage, fighting),
    options=(COMBAT_ORDER,),
    moves=(
        fighting.attack,
        damage.first_aid,
        checks.check,
        damage.drain,
        recovery.rest,
        characters.create_character,
    ),
    sheet=sheet.sections,
    on_turn_end=damage.the_untended_die,
)

ODD = Preset(
    name="odd",
    title="Odd",
    rule=RULE,
    mechanics=(OWN_RULES, *shared.MECHANICS),
    defaults={COMBAT_ORDER: "initiative"},
    content=files(__package__) / "content.toml",
    turns={**shared.TURNS, "combat": or_hazard_die(fighting.initiative)},
    abilities=characters.ABILITIES,
    hit_points="rolled",
    check=characters.save,
    adopt=characters.adopt,
    load=lambda character: None,
    harm_models={**shared.HARM_MODELS, damage.HP_THEN_STR: damage.suffer},
    score_after_hp={damage.HP_THEN_STR: "str"},
    healing={**shared.HEALING, damage.HP_THEN_STR: damage.heal},
    waking=damage.waking,
    protection=best_protection,
    foe_attacks=shared.FOE_ATTACKS,
    foes_strike=fighting.foes_strike,
    recover=damage.recover,
    rest=damage.rest,
    foe_lines=sheet.foe_lines,
)
