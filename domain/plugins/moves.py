"""Makes a move of a plug-in's function. Its signature gives the arguments, form and offers."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any, get_type_hints

from pydantic import create_model

from rollbook.domain import state as tree
from rollbook.domain.core import lookup, turns
from rollbook.domain.core.items.inventory import find_item, item_choices
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.moves import Choices, Command, Id, Move, Offer, choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.plugins.play import run
from rollbook.domain.plugins.plugin import MoveRule
from rollbook.domain.plugins.subjects import Character, Foe, Group, Item, subject_at
from rollbook.domain.state import REFEREE_ONLY, Audience, Named, Path, Seat, State
from rollbook.domain.state.plugins import Manifest

_ACTOR = "character"
_RESERVED = {*Declaration.__struct_fields__, "type", "by", "hook"}
"""Clients take these for themselves, beside a move's arguments."""
_SUBJECTS = {Character: "character", Foe: "foe", Group: "group", Item: "item"}
_FORM_TYPES = {"integer", "boolean", "string", "null"}


class _SecretCommand(Command):
    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY if seat.referee else (seat.id,)


def move_of(manifest: Manifest, name: str, move: MoveRule) -> Move[Any]:
    declared = list(inspect.signature(move.rule).parameters.values())
    parameters = declared[1:]
    hints = get_type_hints(move.rule, include_extras=True)
    if not declared or hints.get(declared[0].name) in _SUBJECTS:
        raise TypeError(f"{name} must take play as its first argument")
    for each in parameters:
        if each.name not in hints or each.name in _RESERVED:
            raise ValueError(
                f"{name}: the argument {each.name} needs an annotation, or another name"
            )
    acted = hints.get(_ACTOR) is Character
    subjects = {each.name: hints[each.name] for each in parameters if hints[each.name] in _SUBJECTS}
    if Item in subjects.values() and not acted:
        raise ValueError(f"{name}: an item is one of its character's, so it needs a character")
    fields: dict[str, Any] = {
        each.name: (
            Id if each.name in subjects else hints[each.name],
            ... if each.default is each.empty else each.default,
        )
        for each in parameters
    }
    if acted:
        fields[_ACTOR] = (Id | None, None)
        del subjects[_ACTOR]
    base = _SecretCommand if move.secret else Command
    command = create_model(name, __base__=base, __doc__=inspect.getdoc(move.rule), **fields)
    for key, form in command.model_json_schema()["properties"].items():
        if not {each.get("type") for each in form.get("anyOf", [form])} <= _FORM_TYPES:
            raise TypeError(f"{name}: {key} must be an int, bool, str or Literal, or one subject")

    def decide(play: Play, given: Command) -> None:
        arguments = dict(given)
        actor = lookup.acting_character(play, arguments[_ACTOR]) if acted else None
        if actor:
            _require_able(play, actor, move)
            arguments[_ACTOR] = subject_at(play.state, actor.path)
        for key, kind in subjects.items():
            arguments[key] = subject_at(play.state, _found(play.state, actor, kind, arguments[key]))
        run(play, manifest, move.rule, **arguments)

    def offer(state: State, actor: tree.Character | None) -> Iterator[Offer]:
        yield Offer(
            move.label, {}, {k: _choices(state, actor, kind) for k, kind in subjects.items()}
        )

    def offer_once(state: State, seat: Seat) -> Iterator[Offer]:
        return offer(state, None)

    return Move(
        name=name,
        command=command,
        decide=decide,
        rule=manifest.rule,
        referee_only=move.referee_only,
        rolls=True,
        offers=lookup.for_each_character(offer) if acted else offer_once,
        section="referee" if move.referee_only else "character",
        main=True,
    )


def _require_able(play: Play, actor: tree.Character, move: MoveRule) -> None:
    if actor.dead:
        raise Refused(turns.PARTY, f"{actor.name} is dead")
    if actor.away or not move.while_down:
        turns.require_standing(play, actor)


def _candidates(state: State, actor: tree.Character | None, kind: type) -> Mapping[str, Named]:
    """What an argument may name: those with the acting character, or without one, any."""
    groups = [actor.group] if actor else list(state.dungeon.groups)
    if kind is Group:
        return state.dungeon.groups
    if kind is Foe:
        return lookup.by_id(foe for each in groups for foe in lookup.living_foes(state, each))
    return lookup.by_id(member for each in groups for member in lookup.members(state, each))


def _choices(state: State, actor: tree.Character | None, kind: type) -> Choices:
    if actor and kind is Item:
        return item_choices(actor.items)
    return choices(_candidates(state, actor, kind).values())


def _found(state: State, actor: tree.Character | None, kind: type, wanted: str) -> Path:
    if actor and kind is Item:
        return (*actor.path, "items", find_item(actor, wanted)[0])
    return lookup.find(_candidates(state, actor, kind), _SUBJECTS[kind], wanted).path
