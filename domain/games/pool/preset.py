"""The d6 pool game."""

import sys
from importlib.resources import files

from rollbook.domain.core.creatures.scores import SIX_ABILITIES
from rollbook.domain.core.party import recovery
from rollbook.domain.games import shared
from rollbook.domain.games.pool import (
    abilities,
    attacks,
    checks,
    creation,
    dice,
    fighter,
    foe_attacks,
    gear,
    kin,
    opportunity,
    resting,
    rounds,
    sheet,
    training,
    wounds,
)
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.combat import COMBAT_ORDER, or_hazard_die

RULEBOOK = Rulebook()
RULE = RULEBOOK.glue(
    "preset.pool",
    "The d6 pool game",
    "Roll a fistful of d6s, counting each 4 or more. Seven kin, the Fighter, skills, and wounds "
    "that fill your pack. Fights have initiative and morale, and the hazard die runs the rest.",
)
RULEBOOK.glue(
    "preset.pool.rows",
    "Rows in the pool game",
    "A row has AC 4 unless given, and takes no wounds. With no pool of its own it rolls its front "
    "die's number plus the dice that it has left, and a hit deals that number.",
)
RULEBOOK.glue(
    "preset.pool.hazard",
    "The hazard die in the pool game",
    "Minor harm is 1 hit point. Recovering counts as a week: all hit points and Might come back, "
    "and wounds mend, though dire ones need a healer.",
)

OWN_RULES = Mechanic(
    name="pool",
    **defined_in(
        sys.modules[__name__],
        abilities,
        attacks,
        checks,
        creation,
        dice,
        fighter,
        foe_attacks,
        gear,
        kin,
        opportunity,
        resting,
        rounds,
        training,
        wounds,
    ),
    options=(
        creation.SCORE_DICE,
        dice.SKILLS_OR_DOMAINS,
        COMBAT_ORDER,
        rounds.HOW_OFTEN,
        gear.ARMOUR_FIGURES,
        abilities.LOW_LEVEL,
    ),
    moves=(
        attacks.attack,
        fighter.skirmish,
        fighter.second_wind,
        wounds.first_aid,
        opportunity.break_away,
        opportunity.foe_leaves,
        checks.check,
        training.train,
        training.level_up,
        kin.stonecunning,
        kin.versatile,
        recovery.rest,
        creation.create_character,
        creation.swap_scores,
    ),
    sheet=sheet.sections,
    on_turn_end=wounds.the_unaided_die,
)
MORALE_CHECKS = Mechanic(name="pool morale", on_round_end=rounds.check_morale)
"""Apart, so that they come after the rows have shifted."""

POOL = Preset(
    name="pool",
    title="The d6 pool game",
    rule=RULE,
    mechanics=(OWN_RULES, *shared.MECHANICS, MORALE_CHECKS),
    defaults={COMBAT_ORDER: "initiative"},
    content=files(__package__) / "content.toml",
    turns={**shared.TURNS, "combat": or_hazard_die(rounds.initiative)},
    abilities=SIX_ABILITIES,
    hit_points="derived",
    check=checks.check_for_another_rule,
    adopt=creation.adopt,
    irregularities=creation.irregularities,
    load=gear.load,
    most_followers=creation.most_followers,
    harm_models={**shared.HARM_MODELS, wounds.POOL_HP: wounds.suffer},
    healing={**shared.HEALING, wounds.POOL_HP: wounds.heal},
    waking=wounds.waking,
    armour_class=gear.armour_class,
    protection=lambda state, character: 0,
    foe_attacks=shared.FOE_ATTACKS,
    foes_strike=foe_attacks.foes_strike,
    recover=resting.recover,
    rest=resting.rest,
    weapon_note=sheet.weapon_note,
    foe_lines=sheet.foe_lines,
)
