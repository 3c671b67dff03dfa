"""The games that a table can play. Importing this registers every event, step and rule."""

from typing import Any, Literal

from rollbook.domain import audit, maps, spawning
from rollbook.domain.checks.roll_under import roll_under
from rollbook.domain.core import (
    answers,
    characters,
    checks,
    conditions,
    foes,
    free_rolls,
    harm,
    pacing,
    seats,
    sessions,
    supplies,
    tables,
    talk,
)
from rollbook.domain.defence import matching, stamina
from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.hazard.combat import combat_turn
from rollbook.domain.hazard.dungeon import dungeon_turn
from rollbook.domain.kernel.moves import Move
from rollbook.domain.kernel.preset import Options, Preset
from rollbook.domain.rows import fighting as rows
from rollbook.domain.stonehell import abilities, attacks, hit_points, playbooks

SHARED_MOVES: tuple[Move[Any], ...] = (
    answers.answer,
    answers.dismiss,
    pacing.take_turn,
    *maps.MOVES,
    checks.check,
    supplies.light_torch,
    talk.say,
    free_rolls.roll,
    spawning.spawn,
    harm.harm,
    pacing.end_round,
    pacing.end_fight,
    conditions.add_condition,
    conditions.end_condition,
    *audit.MOVES,
    characters.hand_over,
    seats.new_link,
    seats.new_invite,
    sessions.end_session,
)


class StonehellOptions(Options):
    zero_hp: Literal["save", "dead"] = "save"


STONEHELL = Preset(
    name="stonehell",
    options=StonehellOptions,
    moves=(
        attacks.attack,
        stamina.recover_stamina,
        matching.foes_attack,
        matching.foes_wait,
        *SHARED_MOVES,
        playbooks.create_character,
    ),
    turns={"dungeon": dungeon_turn, "combat": combat_turn},
    check=roll_under,
    burdens=(abilities.heavy_armour, stamina.winded),
    harm_models={
        hit_points.HP_POOL: hit_points.lose_hp,
        foes.HIT_POINTS: foes.lose_hit_points,
        rows.ROW: rows.lose_dice,
    },
    foe_damage={foes.HIT_POINTS: foes.roll_damage, rows.ROW: rows.front_attack},
    melee_damage=attacks.melee_damage,
    on_round_end=(rows.shift_rows,),
    on_fight_end=(stamina.rest_after_fight,),
)

PRESETS = {preset.name: preset for preset in (STONEHELL,)}


def create_table(
    table: str, name: str, preset: str, options: dict[str, Any]
) -> tables.TableCreated:
    if preset not in PRESETS:
        raise Invalid(f"There is no preset {excerpt(preset)}; choose {', '.join(PRESETS)}")
    return tables.create_table(table, name, PRESETS[preset], options)
