"""The pool of hit points, and what happens at zero."""

from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.checks import passes
from rollbook.domain.core.creatures.hit_points import lose_hp, set_hp
from rollbook.domain.core.creatures.scores import bonus
from rollbook.domain.core.items.equipment import wielded
from rollbook.domain.core.lookup import now
from rollbook.domain.games.stonehell.soul_links import sever_links, share_wound
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow, Recovery
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.magic.spellbook import refresh_spells
from rollbook.domain.mechanics.mettle.boxes import take_blow
from rollbook.domain.state import Character

HP_POOL = "hp_pool"

RULEBOOK = Rulebook()
HIT_POINTS = RULEBOOK.rule(
    "stonehell.hp",
    "The pool of hit points",
    "It is the playbook's die, a d6 for every later level, and the CON bonus. The way to heal is "
    "to roll it again while resting in safety.",
    "The bonus counts once. The new roll stands even if it is lower, so a player may decline it.",
)
ZERO_HP = RULEBOOK.glue(
    "stonehell.zero_hp",
    "At 0 hit points",
    "A CON check decides between unconsciousness and death, and is made again after any further "
    "damage. Healing or recovery wakes them. Outside a fight, the referee is asked every turn "
    "whether they come round, with 1 hit point. An option of the table makes it death, with no "
    "check.",
    phrases={"dead": "dies, with no hit points left"},
)
AT_ZERO = TableOption(
    "zero_hp",
    "What happens at 0 hit points",
    ZERO_HP,
    {"save": "A CON check: unconscious or dead", "dead": "Death"},
)


def roll_pool(play: Play, character: Character) -> int:
    rolled = sum(
        play.roll_die(sides, f"{character.name}'s hit points") for sides in character.hit_dice
    )
    return rolled + bonus(character.score("con"))


def _best_pool(character: Character) -> int:
    """A paper sheet or a ruling can give more than the dice could, and none of that is lost."""
    rolled = sum(character.hit_dice) + bonus(character.score("con"))
    return max(rolled, character.max_hp or 0, character.hp or 0)


def recover(play: Play, character: Character, recovery: Recovery) -> None:
    refresh_spells(play, character)
    if character.hit_dice and (recovery.best or recovery.reroll):
        hp = _best_pool(character) if recovery.best else roll_pool(play, character)
        play.foretell("pool", "more hit points than now" if hp > (character.hp or 0) else None)
        set_hp(play, character, hp, hp, HIT_POINTS)
        set_status(play, character, "standing", HIT_POINTS)


def suffer(play: Play, character: Character, blow: Blow) -> None:
    lost = _lose(play, character, blow)
    share_wound(play, character, wielded(character).values(), lost, blow.rule)


def suffer_with_mettle(play: Play, character: Character, blow: Blow) -> None:
    lost = take_blow(play, character, blow)
    if now(play, character).dead:
        sever_links(play, character)
    share_wound(play, character, wielded(character).values(), lost, blow.rule)


def _lose(play: Play, character: Character, blow: Blow) -> int:
    lost = lose_hp(play, character, blow)
    if lost and not now(play, character).hp:
        may_save = AT_ZERO.of(play.state) == "save" and not character.follower
        saved = may_save and passes(play, character, "con", "check to live")
        set_status(play, character, "unconscious" if saved else "dead", ZERO_HP)
        if not saved:
            sever_links(play, character)
    return lost
