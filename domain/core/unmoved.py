"""Who has yet to move in a group's turn."""

from rollbook.domain.core.conditions import helpless_from
from rollbook.domain.core.lookup import fight_is_won, group_of, hostile_foes, members
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.stand_ins import shared
from rollbook.domain.state import Body, Character, Foe, Group, State


@shared
def characters_to_move(state: State, group: Group) -> list[Character]:
    """The standing characters who have neither had this turn's move nor passed."""
    if group.turn is None or group.id in group.moved:
        return []
    party = (each for each in members(state, group.id) if not helpless_from(state, each))
    return [each for each in party if each.standing and each.id not in group.moved]


@shared
def foes_to_move(state: State, group: Group) -> list[Foe]:
    if group.turn is None or group.turn.free:
        return []
    able = (foe for foe in hostile_foes(state, group.id) if not helpless_from(state, foe))
    return [foe for foe in able if foe.id not in group.moved]


@shared
def yet_to_move(state: State, group: Group) -> list[Body]:
    """Those who would lose their move if this round of a fight ended now.

    Once the fight is won a move is worth nothing, unless it could still save the dying.
    """
    if group.id not in state.combat.fights:
        return []
    # First aid can follow the fight, but a mortal wound kills as it ends.
    mortal = any(each.status == "dying" for each in members(state, group.id))
    if fight_is_won(state, group.id) and not mortal:
        return []
    return [*characters_to_move(state, group), *foes_to_move(state, group)]


@shared
def need_not_wait(state: State, character: Character) -> bool:
    """False for one who has had this turn's move, or must let the foes act first."""
    group = group_of(state, character)
    if group.turn and character.id in group.moved:
        return False
    fight = state.combat.fights.get(group.id)
    return not (fight and character.id in fight.after_foes and foes_to_move(state, group))


@shared
def the_dying(state: State, group: Group) -> list[Character]:
    return [*filter(preset_of(state).dying, members(state, group.id))]


def in_brief(names: list[str]) -> str:
    """Names for a label or a line, which has no room for a crowd."""
    if len(names) > 3:
        names = [*names[:2], f"{len(names) - 2} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
