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
from rollbook.domain.kernel.systems import System, unchanged
from rollbook.domain.mechanics.checks.graded import CHECK_STYLE
from rollbook.domain.mechanics.defence.classic import DEFENCE_MODE
from rollbook.domain.mechanics.hazard.combat import (
    COMBAT_ORDER,
    OR_HAZARD_ORDER,
    or_hazard_die,
)
from rollbook.domain.mechanics.magic.system import OR_MAGIC
from rollbook.domain.mechanics.mettle.system import OR_METTLE
from rollbook.domain.mechanics.scavenging import OR_SCAVENGING
from rollbook.domain.mechanics.weapons.system import (
    no_weapon_options,
)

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

_FOES_ROLL = "Armour, shields and critical hits in this game all rest on the foes' pools of dice"
_OWN_CHECKS = "Checks in this game are pools of d6s, and have no d20"

POOL = Preset(
    name="pool",
    title="The d6 pool game",
    rule=glue.RULE,
    mechanics=(OWN_RULES, *shared.MECHANICS, MORALE_CHECKS, foe_armour.FOE_ARMOUR),
    defaults={COMBAT_ORDER: "initiative"},
    systems=(
        OR_METTLE,
        System(
            option=DEFENCE_MODE,
            fittings={"rolls": unchanged},
            refusals={"active": _FOES_ROLL, "classic": _FOES_ROLL},
        ),
        OR_MAGIC,
        System(
            option=CHECK_STYLE,
            fittings={"pool": unchanged},
            refusals={"graded": _OWN_CHECKS, "roll_under": _OWN_CHECKS},
        ),
        no_weapon_options("The weapon options need a d20 to hit, and this game rolls pools of d6s"),
        OR_SCAVENGING,
        OR_HAZARD_ORDER,
    ),
    content=files(__package__) / "content.toml",
    turns={**shared.TURNS, "combat": or_hazard_die(rounds.initiative)},
    abilities=SIX_ABILITIES,
    hit_points="derived",
    ac_in_successes=True,
    shown_foe_ac=lambda state, ascending: converted(ascending),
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
