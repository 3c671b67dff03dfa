"""What every preset has, and what the two Necropraxis ones have in common."""

from collections.abc import Callable, Mapping
from typing import Any

from rollbook.domain import audit
from rollbook.domain.core.combat import foe_turns, melee, morale, weapon_moves
from rollbook.domain.core.creatures import afflictions, characters, checks, foes, harm, hit_points
from rollbook.domain.core.items import equipment, handling, loot, shopping, supplies
from rollbook.domain.core.party import creation, followers, groups, pacing, passing, recovery
from rollbook.domain.core.prompts import answers
from rollbook.domain.core.table import (
    departures,
    free_rolls,
    seat_requests,
    seats,
    sessions,
    settings,
    talk,
)
from rollbook.domain.kernel.moves import Move
from rollbook.domain.kernel.options import PHYSICAL_DICE, TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.mechanics import maps, scavenging, spawning
from rollbook.domain.mechanics.checks import graded, roll_under, tiers
from rollbook.domain.mechanics.defence import interceding, stamina
from rollbook.domain.mechanics.hazard import die, results
from rollbook.domain.mechanics.hazard.dungeon import dungeon_turn
from rollbook.domain.mechanics.hazard.haven import haven_turn
from rollbook.domain.mechanics.hazard.wilderness import wilderness_turn
from rollbook.domain.mechanics.magic import casting, focus, minions, outcomes, spellbook, summoning
from rollbook.domain.mechanics.rows import fighting as rows
from rollbook.domain.overturning.moves import overturn

Moves = tuple[Move[Any], ...]

MOVES: Moves = (
    answers.answer,
    answers.dismiss,
    pacing.take_turn,
    die.waive_hazard,
    foe_turns.foes_attack,
    foe_turns.foes_wait,
    weapon_moves.reload,
    weapon_moves.bare_hands,
    melee.close_in,
    melee.withdraw,
    *maps.MOVES,
    supplies.light_torch,
    pacing.full_move,
    passing.pass_move,
    recovery.recover,
    equipment.equip,
    equipment.stow,
    supplies.use,
    loot.share,
    handling.take,
    handling.give,
    handling.drop,
    shopping.buy,
    shopping.sell,
    talk.say,
    free_rolls.roll,
    spawning.spawn,
    harm.harm,
    harm.heal,
    morale.morale,
    foes.reveal_foe,
    foes.remove_foe,
    pacing.end_turn,
    pacing.end_round,
    pacing.end_fight,
    afflictions.add_condition,
    afflictions.end_condition,
    loot.treasure,
    handling.grant,
    followers.hire,
    followers.release,
    followers.promote,
    groups.split_party,
    groups.merge_party,
    *audit.MOVES,
    overturn,
    creation.enter_character,
    characters.step_away,
    characters.rejoin,
    characters.hand_over,
    departures.retire,
    settings.set_option,
    settings.house_rules,
    seats.new_link,
    seats.new_invite,
    seat_requests.let_in,
    departures.remove_seat,
    sessions.end_session,
)
OPTIONS = (
    results.FREE_TURNS,
    die.CONFIRMING,
    rows.ROW_DAMAGE,
    rows.ROW_TURN,
    PHYSICAL_DICE,
    pacing.WHO_TAKES_TURNS,
)
TURNS = {"haven": haven_turn, "wilderness": wilderness_turn, "dungeon": dungeon_turn}
HARM_MODELS: Mapping[str, Callable[[Play, Any, Blow], None]] = {
    foes.HIT_POINTS: foes.lose_hit_points,
    rows.ROW: rows.lose_dice,
    followers.FOLLOWER_HP: followers.lose_follower_hp,
}
HEALING = {followers.FOLLOWER_HP: hit_points.heal_and_wake}
FOE_ATTACKS = {foes.HIT_POINTS: foes.listed_attacks, rows.ROW: rows.front_attack}

NECROPRAXIS_MOVES: Moves = (
    casting.cast,
    focus.conjure_flame,
    focus.dismiss_flame,
    minions.compel,
    summoning.specialise,
    spellbook.learn_spell,
    stamina.recover_stamina,
    interceding.intercede,
    scavenging.scavenge,
    checks.check,
    checks.save,
    checks.reaction,
    tiers.gamble,
)
NECROPRAXIS_OPTIONS = (
    graded.CHECK_STYLE,
    roll_under.CRIT_FAIL,
    outcomes.CAST_METHOD,
    scavenging.METHOD,
)


def defaults(*options: TableOption, **changed: str) -> dict[TableOption, str]:
    return {option: changed.get(option.name, option.default) for option in (*options, *OPTIONS)}
