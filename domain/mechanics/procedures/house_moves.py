"""Makes moves of those that a table's house rules describe."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.content.procedures import COINS, HouseMove, title_of
from rollbook.domain.core import turns
from rollbook.domain.core.items.inventory import TOO_POOR, count_coins
from rollbook.domain.core.lookup import (
    acting_character,
    acting_group,
    for_each_character,
    for_each_group,
    group_of,
    now,
)
from rollbook.domain.core.table.track_places import place_for, tracks_of
from rollbook.domain.kernel.lacks import Lack, need
from rollbook.domain.kernel.moves import Command, Id, Move, Offer, Section
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.procedures.effects import Scope, befall
from rollbook.domain.mechanics.procedures.outcomes import roll_outcome
from rollbook.domain.mechanics.procedures.tracks import set_track
from rollbook.domain.state import Character, State

RULEBOOK = Rulebook()
HOUSE_MOVE = RULEBOOK.glue(
    "house.move",
    "A move in the house rules",
    "The referee's house rules give its cost, its dice and its outcomes. The cost is paid first, "
    "and then the total picks an outcome. An ability in the roll counts as this game's bonus for "
    "it. A move that names a kind of turn is the character's move in that turn, and any other is "
    "free.",
)
_LONGEST_IN_ODDS = 60


class OwnMove(Command):
    """A move of this table's house rules."""

    character: Id | None = None


class GroupMove(Command):
    """A move of this table's house rules, which befalls a whole group."""

    group: Id | None = None


def house_moves(house_rules: str) -> tuple[Move[Any], ...]:
    """The moves of a public layer. Each looks up its entry when made, so as to have its secrets."""
    entries = json.loads(house_rules).get("moves", {}).items()
    return tuple(_move(plain(name), fields) for name, fields in entries if fields)


def _move(key: str, fields: dict[str, Any]) -> Move[Any]:
    referee_only, offers = bool(fields.get("referee_only")), partial(_offers, key)
    section: Section = "fight" if fields.get("turn") == "combat" else "character"
    return Move(
        name=key_for(key),
        command=GroupMove if referee_only else OwnMove,
        decide=partial(_for_a_group if referee_only else _for_a_character, key),
        rule=HOUSE_MOVE,
        referee_only=referee_only,
        rolls=True,
        offers=for_each_group(offers) if referee_only else for_each_character(offers),
        section="referee" if referee_only else section,
        main=True,
    )


def _offers(key: str, state: State, *_: object) -> Iterator[Offer]:
    content = content_of(state)
    move = content.moves[key]
    costs = [
        f"{amount:,} {'gp' if name == COINS else title_of(content.tracks[name])}"
        for name, amount in move.cost.items()
    ]
    notes = (move.text, costs and f"Costs {' and '.join(costs)}.")
    yield Offer(title_of(move), text=" ".join(each for each in notes if each) or None)


def _for_a_character(key: str, play: Play, command: OwnMove) -> None:
    move, character = content_of(play.state).moves[key], acting_character(play, command.character)
    if move.turn:
        turns.spend_move(play, character, move.turn)
    else:
        turns.require_ready(play, character)
    _pay(play, move, character)
    _play_out(play, move, character.group, now(play, character))


def _for_a_group(key: str, play: Play, command: GroupMove) -> None:
    move, group = content_of(play.state).moves[key], acting_group(play, command.group)
    if move.turn:
        turns.require_turn(play, group, move.turn)
    _play_out(play, move, group.id, None)


def _pay(play: Play, move: HouseMove, character: Character) -> None:
    """When the referee overrides a lack, the character pays what they have."""
    for name, amount in move.cost.items():
        if name == COINS:
            has = character.coins
            short = f"That takes {amount:,} gp, and {character.name} has {has:,}"
            need(play, has >= amount, HOUSE_MOVE, short, TOO_POOR)
            count_coins(play, character, -min(has, amount), HOUSE_MOVE)
            continue
        track = tracks_of(play.state)[key_for(name)]
        place = place_for(track, group_of(play.state, character), character)
        has = place.value(play.state)
        short = f"That takes {amount:,}, and {place.title} is {has:,}"
        need(play, has >= amount, HOUSE_MOVE, short, Lack(f"Gain more {title_of(track)} first."))
        set_track(play, place, has - amount, HOUSE_MOVE)


def _play_out(play: Play, move: HouseMove, group: str, character: Character | None) -> None:
    title = title_of(move)
    outcome = roll_outcome(play, move, title, group, character, HOUSE_MOVE)
    told = " ".join(outcome.text.split()).rstrip(".")
    brief = told if len(told) <= _LONGEST_IN_ODDS else f"{told[:_LONGEST_IN_ODDS].rstrip()}…"
    play.foretell("outcome", brief)
    scope = Scope(HOUSE_MOVE, f"what comes of {title}", group, character.id if character else None)
    play.meanwhile(lambda: befall(play, outcome, scope))
