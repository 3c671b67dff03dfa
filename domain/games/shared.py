"""What every game has."""

from collections.abc import Callable, Mapping
from typing import Any

from rollbook.domain.audit import AUDIT
from rollbook.domain.core.combat.leaving_melee import LEAVING_MELEE
from rollbook.domain.core.creatures import foes, hit_points
from rollbook.domain.core.mechanic import CORE
from rollbook.domain.core.party import followers
from rollbook.domain.core.party.darkness import LIGHT
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.mechanics.checks import ROLLS
from rollbook.domain.mechanics.hazard import HAZARD
from rollbook.domain.mechanics.hazard.dungeon import dungeon_turn
from rollbook.domain.mechanics.hazard.haven import haven_turn
from rollbook.domain.mechanics.hazard.wilderness import wilderness_turn
from rollbook.domain.mechanics.magic import LOOSE_MINIONS, SPELL_LIST
from rollbook.domain.mechanics.maps import MAPS
from rollbook.domain.mechanics.rows import ROWS
from rollbook.domain.mechanics.rows import fighting as rows
from rollbook.domain.mechanics.spawning import SPAWNING
from rollbook.domain.plugins import PLUGINS

MECHANICS = (
    HAZARD,
    MAPS,
    CORE,
    LEAVING_MELEE,
    LIGHT,
    SPAWNING,
    ROWS,
    ROLLS,
    SPELL_LIST,
    LOOSE_MINIONS,
    AUDIT,
    PLUGINS,
)
TURNS = {"haven": haven_turn, "wilderness": wilderness_turn, "dungeon": dungeon_turn}
HARM_MODELS: Mapping[str, Callable[[Play, Any, Blow], None]] = {
    foes.HIT_POINTS: foes.lose_hit_points,
    rows.ROW: rows.lose_dice,
    followers.FOLLOWER_HP: followers.lose_follower_hp,
}
HEALING = {followers.FOLLOWER_HP: hit_points.heal_and_wake}
FOE_ATTACKS = {foes.HIT_POINTS: foes.listed_attacks, rows.ROW: rows.front_attack}
