"""How an author describes a plug-in. `compiling` makes a mechanic of the description."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args

import msgspec

from rollbook.domain.plugins.storage import type_of
from rollbook.domain.plugins.values import T, Value
from rollbook.domain.state import MOST
from rollbook.domain.state.plugins import HolderKind, ValueSpec

Rule = TypeVar("Rule", bound=Callable[..., None])
Moment = Literal[
    "turn", "fight_start", "fight_end", "fall", "death", "recovery", "kill", "session_end"
]


@dataclass(frozen=True)
class MoveRule:
    label: str
    rule: Callable[..., None]
    referee_only: bool
    while_down: bool
    secret: bool


@dataclass
class Description:
    name: str
    title: str
    text: str
    values: dict[str, ValueSpec] = field(default_factory=dict)
    moves: dict[str, MoveRule] = field(default_factory=dict)
    steps: dict[str, Callable[..., None]] = field(default_factory=dict)
    hooks: list[tuple[Moment, Callable[..., None]]] = field(default_factory=list)


class Plugin:
    """A mechanic that any table can turn on, with the option `NAME=on`.

    `title` and `text` are its rule, as players read it. Its name and the names of its values, moves
    and steps go into logs, so keep them from one version to the next.
    """

    def __init__(self, name: str, title: str, text: str) -> None:
        self._description = Description(_checked(name), title, text)

    def keeps(
        self,
        name: str,
        title: str,
        *,
        start: T,
        on: HolderKind = "character",
        least: int = 0,
        most: int = MOST,
        choices: Iterable[str] = (),
        secret: bool = False,
    ) -> Value[T]:
        """Declare a value. It is on the sheet, or with `secret` only on the referee's."""
        if on not in get_args(HolderKind) or (secret and on == "item"):
            kinds = ", ".join(get_args(HolderKind))
            raise ValueError(f"{name}: `on` must be one of {kinds}, and an item has no secrets")
        if not -MOST <= least <= most <= MOST:
            raise ValueError(f"{name}: least and most must be in order, and within {MOST:,}")
        spec = ValueSpec(
            name=name,
            title=title,
            holder=on,
            start=start,
            least=least,
            most=most,
            choices=tuple(choices),
            secret=secret,
        )
        try:
            msgspec.convert(start, type_of(spec))
        except msgspec.ValidationError as error:
            raise ValueError(f"{name}: it cannot start as {start!r}. {error}") from None
        _add(self._description.values, "value", name, spec)
        return Value(self._description.name, spec)

    def move(
        self,
        label: str,
        *,
        referee_only: bool = False,
        while_down: bool = False,
        secret: bool = False,
    ) -> Callable[[Rule], Rule]:
        """Make a move of a function. Its name is the move's, and its docstring the help.

        It takes a `Play` and then the move's arguments, whose annotations make its form. One called
        `character` is who acts: they must be standing, unless `while_down`. Everyone can read
        its arguments and dice, unless it is `secret` or `referee_only`: then only its sender can.
        """
        if not isinstance(label, str):
            raise TypeError('A move needs a label, as in @plugin.move("Spend luck")')

        def declare(rule: Rule) -> Rule:
            move = MoveRule(label, rule, referee_only, while_down, secret or referee_only)
            _add(self._description.moves, "move", rule.__name__, move)
            return rule

        return declare

    def step(self, rule: Rule) -> Rule:
        """Let `Play.ask` go on at a function. It gets a `Play`, the answer, and what was kept."""
        _check_takes(rule, "play", "the answer", more=True)
        _add(self._description.steps, "step", rule.__name__, rule)
        return rule

    def on(self, moment: Moment) -> Callable[[Rule], Rule]:
        """Run a function after each move that brings a moment about. It may not refuse."""
        if moment not in get_args(Moment):
            raise ValueError(f"There is no moment {moment!r}; use {', '.join(get_args(Moment))}")

        def declare(rule: Rule) -> Rule:
            _check_takes(rule, *(("play",) if moment == "session_end" else ("play", "its subject")))
            self._description.hooks.append((moment, rule))
            return rule

        return declare


def _checked(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise ValueError(f"{name!r} must be up to 40 small letters, digits and underscores")
    return name


def _check_takes(rule: Callable[..., None], *arguments: str, more: bool = False) -> None:
    signature = inspect.signature(rule)
    try:
        (signature.bind_partial if more else signature.bind)(*arguments)
    except TypeError:
        raise TypeError(f"{rule.__name__} must take {' and '.join(arguments)}") from None


def _add(parts: dict[str, Any], kind: str, name: str, part: object) -> None:
    if _checked(name) in parts:
        raise ValueError(f"The {kind} {name} is defined twice")
    parts[name] = part
