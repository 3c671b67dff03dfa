"""The preset of Odd: its mechanics, and its answer at each seam."""

from importlib.resources import files

from rollbook.domain.core.combat.morale_hints import MORALE_HINTS
from rollbook.domain.core.creatures import checks
from rollbook.domain.core.items.equipment import best_protection
from rollbook.domain.core.party import recovery
from rollbook.domain.games import shared
from rollbook.domain.games.odd import characters, damage, fighting, glue, sheet
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.systems import Requirement, System, built_in, unchanged
from rollbook.domain.mechanics.checks.graded import CHECK_STYLE
from rollbook.domain.mechanics.defence.classic import DEFENCE_MODE
from rollbook.domain.mechanics.defence.system import (
    while_fighting,
    with_active_defence,
)
from rollbook.domain.mechanics.hazard.combat import (
    COMBAT_ORDER,
    OR_HAZARD_ORDER,
    or_hazard_die,
)
from rollbook.domain.mechanics.magic.system import OR_MAGIC
from rollbook.domain.mechanics.mettle.system import HARM_MODEL, OR_METTLE
from rollbook.domain.mechanics.scavenging import OR_SCAVENGING
from rollbook.domain.mechanics.weapons.system import (
    no_weapon_options,
)

OWN_RULES = Mechanic(
    name="odd",
    **defined_in(glue, characters, damage, fighting),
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

_NO_AC = "Odd has no armour class for foes to roll against"
OR_ACTIVE_DEFENCE = System(
    option=DEFENCE_MODE,
    fittings={"automatic": unchanged, "active": with_active_defence},
    refusals={"classic": _NO_AC, "rolls": _NO_AC},
    requirements={
        "active": Requirement(
            HARM_MODEL,
            "mettle",
            "Odd's hit points already stand for dodging and blocking, so active defence needs "
            "mettle in their place",
        )
    },
    obstacle=while_fighting,
)

ODD = Preset(
    name="odd",
    title="Odd",
    rule=glue.RULE,
    mechanics=(OWN_RULES, *shared.MECHANICS, MORALE_HINTS),
    defaults={COMBAT_ORDER: "initiative"},
    systems=(
        OR_METTLE,
        OR_ACTIVE_DEFENCE,
        OR_MAGIC,
        built_in(CHECK_STYLE, "roll_under", "graded"),
        no_weapon_options("The weapon options need a roll to hit, and in Odd every attack hits"),
        OR_SCAVENGING,
        OR_HAZARD_ORDER,
    ),
    content=files(__package__) / "content.toml",
    turns={**shared.TURNS, "combat": or_hazard_die(fighting.initiative)},
    abilities=characters.ABILITIES,
    hit_points="rolled",
    uses_ac=False,
    check=characters.save,
    adopt=characters.adopt,
    load=lambda character: None,
    harm_models={**shared.HARM_MODELS, damage.HP_THEN_STR: damage.suffer},
    score_after_hp={damage.HP_THEN_STR: "str"},
    healing={**shared.HEALING, damage.HP_THEN_STR: damage.heal},
    waking=damage.waking,
    dying=damage.is_untended,
    protection=best_protection,
    foe_attacks=shared.FOE_ATTACKS,
    foes_strike=fighting.foes_strike,
    recover=damage.recover,
    rest=damage.rest,
    foe_lines=sheet.foe_lines,
)
