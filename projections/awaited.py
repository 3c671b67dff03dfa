"""Whose move it is: what each group waits for, and from whom.

It reads only the viewer's own state, so it tells no secret, and it runs no rule, so it is cheap.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Literal

from msgspec import Struct

from rollbook.domain.core.lookup import (
    characters_of,
    fight_nearby,
    hostile_foes,
    is_deserted,
    living_foes,
    members,
)
from rollbook.domain.core.party.turn_moves import WHO_TAKES_TURNS
from rollbook.domain.core.prompts.answers import (
    asked_of,
    group_asked_about,
    is_for_referee,
    round_waits_on,
)
from rollbook.domain.core.unmoved import (
    characters_to_move,
    foes_to_move,
    in_brief,
    the_dying,
    yet_to_move,
)
from rollbook.domain.kernel.prompts import step_of
from rollbook.domain.state import Character, Group, Prompt, Seat, State, amid


class Wait(Struct, frozen=True):
    what: Literal["answer", "move", "foes", "turn", "character", "merge", "end_fight"]
    group: str | None
    seats: list[str]
    """Whose move it is. The referee can also act for any of them."""
    ids: list[str]
    """The prompt to be answered, or the characters or foes that are to move."""
    line: str
    """The wait in words, as this viewer should read it."""


class Awaited(Struct, frozen=True):
    line: str
    """The one thing that this viewer most needs to know."""
    yours: bool
    """Whether that line is about a move of the viewer's own."""
    waits: list[Wait]


def awaited(state: State, seat: str | None) -> Awaited:
    viewer = state.seats[seat] if seat else None
    waits = [_answer(state, prompt, viewer) for prompt in state.prompts.values()]
    for group in state.dungeon.groups.values():
        waits += _of_group(state, group, viewer)
    waits += _characters_to_make(state, viewer)
    return _headline(state, viewer, waits)


def _referees(state: State) -> list[str]:
    return [each.id for each in state.seats.values() if each.referee]


def _the_referee(state: State) -> str:
    return "the referee" if _referees(state) else "a referee to join"


def _answer(state: State, prompt: Prompt, viewer: Seat | None) -> Wait:
    seats = asked_of(state, prompt)
    if viewer and viewer.id in seats:
        line = "Your answer"
    elif step_of(prompt).for_party:
        line = "Waiting for the party"
    elif is_for_referee(state, prompt):
        line = f"Waiting for {_the_referee(state)}"
    else:
        about = state.characters.get(prompt.about or "")
        line = f"Waiting for {(about or state.seats[prompt.seat or '']).name}"
    return Wait("answer", group_asked_about(state, prompt), seats, [prompt.id], line)


def _of_group(state: State, group: Group, viewer: Seat | None) -> Iterator[Wait]:
    held = {id for prompt in state.prompts.values() for id in prompt.holds}
    if group.id in held:
        return
    blow_on_its_way = any(each.id in held for each in members(state, group.id))
    free = [each for each in characters_to_move(state, group) if each.id not in held]
    fight = state.combat.fights.get(group.id)
    if fight is None:
        if members(state, group.id) and fight_nearby(state, group) and not blow_on_its_way:
            step = f"bring {amid(group.ref)} into the fight"
            yield _for_referee(state, "merge", group, viewer, "Foes are here!", step)
        if free:
            yield _move(group, free, viewer)
        if not blow_on_its_way:
            yield _turn(state, group, viewer)
    elif is_deserted(state, group.id):
        yield _for_referee(state, "end_fight", group, viewer, "Nobody is left.", "end the fight")
    elif not yet_to_move(state, group):
        if not (blow_on_its_way or round_waits_on(state, group)):
            yield _turn(state, group, viewer)
    elif first := [each for each in free if each.id not in fight.after_foes]:
        yield _move(group, first, viewer)
    elif foes := foes_to_move(state, group):
        if not round_waits_on(state, group):
            line = "Your move: the foes act" if viewer and viewer.referee else "The foes act"
            line += "" if _referees(state) else " when a referee joins"
            yield Wait("foes", group.id, _referees(state), [foe.id for foe in foes], line)
    elif free and not blow_on_its_way:
        yield _move(group, free, viewer)


def _for_referee(
    state: State,
    what: Literal["merge", "end_fight"],
    group: Group,
    viewer: Seat | None,
    news: str,
    step: str,
) -> Wait:
    who = "Your move:" if viewer and viewer.referee else f"Waiting for {_the_referee(state)} to"
    return Wait(what, group.id, _referees(state), [], f"{news} {who} {step}")


def _move(group: Group, characters: Sequence[Character], viewer: Seat | None) -> Wait:
    seats = list(dict.fromkeys(each.player for each in characters))
    own = [each for each in characters if viewer and each.player == viewer.id]
    if not own:
        line = f"Waiting for {in_brief([each.name for each in characters])}"
    elif len(own) > 1 or own[0].follower or own[0].lent_to or (viewer and viewer.referee):
        line = f"Your move: {in_brief([each.name for each in own])}"
    else:
        line = "Your move"
    return Wait("move", group.id, seats, [each.id for each in characters], line)


def _turn(state: State, group: Group, viewer: Seat | None) -> Wait:
    party = members(state, group.id)
    standing = [each for each in party if each.standing]
    news = "Nobody is standing. " if party and not standing else ""
    if group.id not in state.combat.fights:
        step = "begin the next turn" if group.turns else "begin the first turn"
    elif hostile_foes(state, group.id):
        fight = state.combat.fights[group.id]
        step = f"begin round {fight.round + bool(group.turn)}"
        news = news or ("Foes! " if fight.round == 1 and not group.turn else "")
    elif living_foes(state, group.id):
        news, step = news or "Nobody here is hostile. ", "move on"
    elif any(foe.group == group.id for foe in state.combat.foes.values()):
        news, step = news or "The fight is won. ", "move on"
    else:
        step = "begin the next turn"

    seats = _referees(state)
    if standing and WHO_TAKES_TURNS.of(state) == "everyone":
        seats = list(dict.fromkeys([*(each.player for each in party), *seats]))
        line = f"Anyone may {step}"
    elif viewer and viewer.referee:
        line = f"Your move: {step}"
    else:
        line = f"Waiting for {_the_referee(state)}" + (f" to {step}" if seats else "")
    return Wait("turn", group.id, seats, [], news + line)


def _characters_to_make(state: State, viewer: Seat | None) -> Iterator[Wait]:
    playing = {id for each in state.living.values() for id in (each.owner, each.lent_to)}
    for seat in state.seats.values():
        if seat.role == "player" and seat.id not in playing:
            if seat is not viewer:
                line = f"Waiting for {seat.name} to make a character"
            elif any(each.owner == seat.id for each in state.characters.values()):
                line = "Make a new character"
            else:
                line = "Make your character"
            yield Wait("character", None, [seat.id], [], line)


class _Urgency(IntEnum):
    """Ranks the things that are awaited. A viewer is told the first in this order."""

    OWN_ANSWER = auto()
    OWN_CHARACTER = auto()
    MERGE = auto()
    OWN_MOVE = auto()
    OWN_MERGE = auto()
    OWN_ANSWER_THAT_CAN_WAIT = auto()
    OWN_TURN = auto()
    ANSWER = auto()
    MOVE = auto()
    TURN = auto()
    CHARACTER = auto()
    TURN_OF_AN_EMPTY_GROUP = auto()
    ANSWER_THAT_CAN_WAIT = auto()


def _urgency(state: State, wait: Wait, own: bool, waits: list[Wait]) -> _Urgency:
    group = state.dungeon.groups.get(wait.group or "")
    match wait.what:
        case "answer":
            if state.prompts[wait.ids[0]].holds or (group and round_waits_on(state, group)):
                return _Urgency.OWN_ANSWER if own else _Urgency.ANSWER
            return _Urgency.OWN_ANSWER_THAT_CAN_WAIT if own else _Urgency.ANSWER_THAT_CAN_WAIT
        case "character":
            return _Urgency.OWN_CHARACTER if own else _Urgency.CHARACTER
        case "merge":
            return _Urgency.OWN_MERGE if own else _Urgency.MERGE
        case "end_fight":
            # While others play on, the foes may as well stay for them to find.
            others = any(members(state, id) for id in state.dungeon.groups)
            return _Urgency.TURN_OF_AN_EMPTY_GROUP if others else _Urgency.MOVE
        case "move" | "foes":
            return _Urgency.OWN_MOVE if own else _Urgency.MOVE
    if group and not (members(state, group.id) or group.id in state.combat.fights):
        return _Urgency.TURN_OF_AN_EMPTY_GROUP
    # Outside a fight the next turn may begin at any time, but unspent moves come first.
    moving = any(each.what == "move" and each.group == wait.group for each in waits)
    return _Urgency.OWN_TURN if own and not moving else _Urgency.TURN


def _headline(state: State, viewer: Seat | None, waits: list[Wait]) -> Awaited:
    seat = viewer and viewer.id
    played = characters_of(state, viewer) if viewer and not viewer.referee else []
    homes = {each.group for each in played if not each.away}
    near = [
        each for each in waits if seat in each.seats or not homes or each.group in (*homes, None)
    ]
    wait = min(near, key=lambda each: _urgency(state, each, seat in each.seats, waits))
    if wait.what == "turn" and wait.group not in state.combat.fights:
        # The next turn may begin, but nobody should be urged on past an open question.
        asked = (each for each in near if each.what == "answer")
        wait = next((each for each in asked if each.group in (wait.group, None)), wait)
    line, yours = wait.line, seat in wait.seats
    peopled = [id for id in state.dungeon.groups if members(state, id)]
    if played and not homes and not yours:
        away = in_brief([each.name for each in played])
        line = f"Waiting for {_the_referee(state)} to bring {away} back"
    elif wait.what == "turn" and not (state.characters or state.combat.fights):
        line, yours = "Waiting for players to join", False
    elif wait.group and wait.what != "merge" and len(homes or peopled) > 1:
        line = f"{line} ({state.dungeon.groups[wait.group].name})"
    return Awaited(_alarm(state, wait) + line, yours, waits)


def _alarm(state: State, wait: Wait) -> str:
    """Once no foe threatens a group, the dying are what it must not overlook."""
    group = state.dungeon.groups.get(wait.group or "")
    if group is None or hostile_foes(state, group.id):
        return ""
    dying = [each.name for each in the_dying(state, group)]
    return f"{in_brief(dying)} {'is' if len(dying) == 1 else 'are'} dying! " if dying else ""
