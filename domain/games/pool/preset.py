"""The preset of the pool game: its mechanics, and its answer at each seam."""

from importlib.resources import files

from rollbook.domain.content.successes import converted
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
    foe_armour,
    foe_attacks,
    gear,
    glue,
    kin,
    opportunity,
    resting,
    restrictions,
    rounds,
    sheet,
    training,
    wounds,
)
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.mechanics.hazard.combat import COMBAT_ORDER, or_hazard_die

OWN_RULES = Mechanic(
    name="pool",
    **defined_in(
        glue,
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
    rule=glue.RULE,
    mechanics=(OWN_RULES, *shared.MECHANICS, MORALE_CHECKS, foe_armour.FOE_ARMOUR),
    defaults={COMBAT_ORDER: "initiative"},
    content=files(__package__) / "content.toml",
    turns={**shared.TURNS, "combat": or_hazard_die(rounds.initiative)},
    abilities=SIX_ABILITIES,
    hit_points="derived",
    ac_in_successes=True,
    shown_ac=lambda state, ascending: converted(ascending),
    barred=restrictions.barred,
    check=checks.check_for_another_rule,
    adopt=creation.adopt,
    irregularities=creation.irregularities,
    load=gear.load,
    most_followers=creation.most_followers,
    harm_models={**shared.HARM_MODELS, wounds.POOL_HP: wounds.suffer},
    healing={**shared.HEALING, wounds.POOL_HP: wounds.heal},
    waking=wounds.waking,
    dying=wounds.is_down,
    armour_class=gear.armour_class,
    protection=lambda state, character: 0,
    foe_attacks=shared.FOE_ATTACKS,
    foes_strike=foe_attacks.foes_strike,
    recover=resting.recover,
    rest=resting.rest,
    weapon_note=sheet.weapon_note,
    foe_lines=sheet.foe_lines,
    wound_rule=dice.WOUND,
)
