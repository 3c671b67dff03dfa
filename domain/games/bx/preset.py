"""The preset of B/X: its mechanics, and its answer at each seam."""

from importlib.resources import files

from rollbook.domain.games.bx import (
    attacks,
    checks,
    creation,
    enchantments,
    encounters,
    equipment,
    experience,
    glue,
    hit_points,
    monsters,
    retainers,
    saves,
    sheet,
)
from rollbook.domain.games.bx.content import Content
from rollbook.domain.games.bx.magic.mechanic import SLOTS
from rollbook.domain.games.bx.thieves import THIEVERY
from rollbook.domain.games.bx.turning import TURN_UNDEAD
from rollbook.rules import game
from rollbook.rules.game import Group, Play


def _begin_turn(play: Play, group: Group, kind: str) -> None:
    if kind == "haven":
        experience.award_for_treasure(play, group)
    elif kind == "combat":
        encounters.hold_back_the_surprised(play, group)


OWN_RULES = game.Mechanic(
    name="bx",
    **game.defined_in(
        glue,
        attacks,
        checks,
        creation,
        enchantments,
        encounters,
        equipment,
        experience,
        hit_points,
        monsters,
        retainers,
        saves,
        sheet,
    ),
    options=(equipment.AC_SHOWN,),
    moves=(
        attacks.attack,
        encounters.surprise,
        encounters.reaction,
        experience.level_up,
        saves.save,
        saves.foe_save,
        experience.award_xp,
        *game.CHECK_AND_REST,
        creation.create_character,
    ),
    sheet=sheet.sections,
    on_turn_start=_begin_turn,
    on_round_end=encounters.end_round,
    on_fight_end=experience.award_for_foes,
    on_treasure=experience.note_treasure,
)

BX = game.Preset(
    name="bx",
    title="B/X",
    rule=glue.RULE,
    mechanics=(
        OWN_RULES,
        SLOTS,
        TURN_UNDEAD,
        THIEVERY,
        game.CLASSIC_TURN,
        game.MORALE_HINTS,
        *game.MECHANICS,
    ),
    systems=game.d20_systems(attacks.has_own_rule),
    content=files(__package__),
    content_model=Content,
    turns={**game.TURNS, "combat": encounters.initiative},
    counts_time=game.is_classic_turn,
    abilities=("str", "dex", "con", "int", "wis", "cha"),
    ability_bonus=sheet.ability_bonus,
    hit_points="derived",
    check=checks.check,
    tasks=checks.TASKS,
    save=saves.saves_against_danger,
    adopt=creation.adopt,
    irregularities=creation.irregularities,
    paper_sheet=creation.paper_sheet,
    load=equipment.load,
    barred=equipment.barred,
    loyalty=retainers.loyalty,
    harm_models={**game.HARM_MODELS, hit_points.HARM_MODEL: hit_points.suffer},
    healing={**game.HEALING, hit_points.HARM_MODEL: game.heal_and_wake},
    armour_class=equipment.armour_class,
    shown_ac=equipment.shown_ac,
    shown_foe_ac=equipment.shown_ac,
    protection=lambda state, character: 0,
    fit_monster=monsters.fit,
    foe_attacks=game.FOE_ATTACKS,
    foes_strike=attacks.foes_strike,
    foiled=attacks.foiled,
    criticals=False,
    attack_bonuses=attacks.attack_bonuses,
    damage_bonuses=attacks.damage_bonuses,
    hit_damage={attacks.ATTACK: attacks.damage},
    recover=hit_points.recover,
    rest=hit_points.rest,
    weapon_note=sheet.weapon_note,
    foe_lines=sheet.foe_lines,
    starter_riches=8,
)
