"""The one context through which a plug-in's rule reads, rolls, records and asks."""

import traceback
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from msgspec import UNSET
from pydantic import ConfigDict, validate_call

from rollbook.domain.content.fields import read_damage
from rollbook.domain.content.loading import content_of
from rollbook.domain.core import conditions, lookup, turns
from rollbook.domain.core.creatures import checks, harm
from rollbook.domain.core.items import inventory
from rollbook.domain.errors import FacesNeeded, ImpossibleFace, PluginFault, Refused, Rejection
from rollbook.domain.kernel import play as kernel
from rollbook.domain.kernel.amounts import throw_amount
from rollbook.domain.kernel.changes import pointer, value_at
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.registry import plugin_for
from rollbook.domain.plugins import subjects
from rollbook.domain.plugins.events import PluginRecorded
from rollbook.domain.plugins.subjects import Character, Foe, Group, Item, Subject
from rollbook.domain.plugins.values import Effect, T, Value
from rollbook.domain.state import MOST, REFEREE_ONLY, Audience, Path, State
from rollbook.domain.state.plugins import Manifest, Scalar

S = TypeVar("S", bound=Subject)

_typed = validate_call(
    config=ConfigDict(strict=True, arbitrary_types_allowed=True, defer_build=True)
)
"""Names an author's slip, such as two arguments in the wrong order, where it is made."""


class Play:
    """What a rule may do. It must refuse first, and only then roll or read a secret."""

    def __init__(self, play: kernel.Play, manifest: Manifest) -> None:
        self._play = play
        self._manifest = manifest
        self._rule = manifest.rule
        self._may_refuse = True
        self._knows_a_secret = play.audience is not None

    @_typed
    def get(self, value: Value[T], of: Subject | None = None) -> T:
        """What a value is now, for `of` or for the table."""
        if value._spec.secret:
            self._may_refuse, self._knows_a_secret = False, True
            self._play.secret(value)
        found = value_at(self._play.state, value._path_for(of))
        return cast(T, value._spec.start if found is UNSET else found)

    def now(self, subject: S) -> S:
        """A character, foe, group or item as this rule's effects have left it."""
        return cast(S, subjects.subject_at(self._play.state, subject._path) or subject)

    def group(self, of: Character | Foe) -> Group:
        """The group that a character is in, or that a foe is fighting."""
        return subjects.group_of(lookup.group_of(self._play.state, self._real(of)))

    def characters(self, of: Group | None = None) -> list[Character]:
        """The living characters who are with a group, or with any."""
        state = self._play.state
        groups = [of.id] if of else state.dungeon.groups
        return [subjects.character_of(c) for each in groups for c in lookup.members(state, each)]

    def foes(self, of: Group) -> list[Foe]:
        """The foes that are still in a group's fight."""
        return list(map(subjects.foe_of, lookup.living_foes(self._play.state, of.id)))

    def require(self, condition: object, refusal: str) -> None:
        """Refuse the move unless the condition holds, or the referee overrides the rule."""
        self._check_may_refuse("require")
        self._play.require(condition, self._rule, refusal)

    def spend_move(self, character: Character) -> None:
        """Use up the character's move for this turn, or refuse if they have none."""
        self._check_may_refuse("spend_move")
        turns.spend_any_move(self._play, self._real(character))

    @_typed
    def pay(self, character: Character, coins: int) -> None:
        """Take coins from a character, or refuse if they have too few."""
        self._check_may_refuse("pay")
        payer = self._real(character)
        if coins < 0:
            raise Refused(self._rule, "A price cannot be less than nothing")
        if payer.coins < coins:
            raise Refused(
                self._rule, f"That costs {coins:,} gp, and {payer.name} has {payer.coins:,}"
            )
        inventory.count_coins(self._play, payer, -_amount(coins), self._rule)

    @_typed
    def roll(self, dice: str, purpose: str, *, hidden: bool = False) -> int:
        """Roll dice such as `2d6+1`, and give their total. Only the referee sees hidden ones."""
        self._begin_rolling()
        self._knows_a_secret |= hidden
        amount = read_damage(dice)
        return sum(throw_amount(self._play, amount, purpose, hidden=hidden)) + amount.bonus

    @_typed
    def check(self, character: Character, ability: str) -> bool:
        """Whether a character passes an ability check, made in this game's own way."""
        self._begin_rolling()
        if ability not in character.scores:
            raise ValueError(f"This game has no {ability}, only {', '.join(character.scores)}")
        return checks.passes(self._play, self._real(character), ability, "check")

    def outcome(self, name: str) -> None:
        """Name how the dice fell. The move's offer shows the exact chance of each name."""
        self._play.befalls(str(name))

    @_typed
    def record(
        self, text: str, *effects: Effect, secret: bool = False, to: Character | None = None
    ) -> None:
        """Write a sentence in the chronicle, and make its effects happen.

        Only the referee reads one that is `secret`, and the referee and that character's player one
        that is `to` someone. Whoever reads it, each effect is known as widely as its value is.
        """
        if not text.strip():
            raise ValueError("record needs a sentence")
        told = (self._real(to).player,) if to else REFEREE_ONLY if secret else None
        self._emit(text, [each for each in effects if _audience(each) == told], told)
        for each in effects:
            if _audience(each) != told:
                self._emit(each._sentence, [each], _audience(each))

    @_typed
    def ask(
        self,
        who: Character | None,
        question: str,
        options: Mapping[str, str],
        step: Callable[..., None],
        *kept: Subject | Scalar,
        secret: bool = False,
    ) -> None:
        """Ask a character's player, or with None the referee, to choose among labelled options.

        The answer calls `step(play, option, *kept)`. Until it comes, `who` makes no move.
        Only the one asked and the referee know of a `secret` question, which holds nobody up.
        """
        name = self._manifest.name
        if step.__name__ not in plugin_for(self._play.state, name).continuations or not options:
            raise ValueError("ask needs some options, and a function that is marked as a step")
        seat = self._real(who).player if who else None
        values = tuple(each._path if isinstance(each, Subject) else each for each in kept)
        for_referee = secret and not who
        if (
            self._knows_a_secret
            and not for_referee
            and not all(isinstance(e, Subject) for e in kept)
        ):
            raise ValueError(
                "Whoever knows of a question can read what it keeps; use a secret value"
            )
        self._play.ask(
            seat,
            question,
            PluginStep(name, step.__name__, values),
            options,
            rule=self._rule,
            about=who.id if who else None,
            holds=(who.id,) if who and not secret else (),
            audience=((seat,) if seat else REFEREE_ONLY) if secret else None,
        )

    @_typed
    def harm(self, target: Character | Foe, amount: int) -> None:
        """Deal damage by this game's own rules for harm. Armour does not count."""
        self._begin_rolling()
        harm.hurt(self._play, target.id, Blow(_amount(amount), self._rule))

    @_typed
    def heal(self, character: Character, amount: int) -> None:
        """Heal a living character by this game's own rules."""
        self._begin_rolling()
        if not (patient := self._real(character)).dead:
            harm.mend(self._play, patient, _amount(amount), self._rule)

    def add_condition(self, target: Character | Foe | Group, name: str) -> None:
        conditions.afflict(self._play, self._real(target), name, self._rule)

    def end_condition(self, target: Character | Foe | Group, name: str) -> None:
        conditions.lift_any(self._play, self._real(target), name, self._rule)

    @_typed
    def give(self, character: Character, item: str | None = None, *, coins: int = 0) -> None:
        """Give a character coins, or an item as one would type it: `3 torches`, `mace +1`.

        Negative coins take as many of them as the character has.
        """
        if item:
            thing = content_of(self._play.state).item(item)
            inventory.gain(self._play, self._real(character), thing, self._rule)
        if change := max(-self._real(character).coins, min(MOST, coins)):
            inventory.count_coins(self._play, self._real(character), change, self._rule)

    @_typed
    def take(self, item: Item, count: int = 1) -> None:
        """Take some of an item from whoever carries it, as when it breaks or is used up."""
        *owner, _, key = item._path
        if (held := self._real(item)) and count > 0:
            holder = value_at(self._play.state, tuple(owner))
            inventory.lose(self._play, holder, key, min(count, held.count), self._rule)

    def _check_may_refuse(self, method: str) -> None:
        if not self._may_refuse:
            raise RuntimeError(f"{method} must come before any roll or secret, and not in a hook")

    def _real(self, subject: Subject) -> Any:
        return value_at(self._play.state, subject._path)

    def _begin_rolling(self) -> None:
        self._may_refuse = False
        self._play.plugins.add(self._manifest.name)

    def _emit(self, text: str, effects: list[Effect], audience: Audience) -> None:
        self._play.emit(
            PluginRecorded(
                plugin=self._manifest.name,
                text=text,
                values=tuple((pointer(each._path), each._value) for each in effects),
                rule=self._rule,
                audience=audience,
            )
        )


class PluginStep(Step, frozen=True):
    """Goes on at one of a plug-in's steps."""

    name = "plugin"
    plugin: str
    step: str
    kept: tuple[Path | Scalar, ...]

    def resume(self, play: kernel.Play, reply: Reply) -> None:
        plugin = plugin_for(play.state, self.plugin)
        if self.step not in plugin.continuations:
            gone = f"This version of {plugin.manifest.package} no longer asks that"
            raise Refused(plugin.manifest.rule, f"{gone}; the referee can dismiss the question")
        kept = [_again(play.state, each) for each in self.kept]
        run(play, plugin.manifest, plugin.continuations[self.step], reply.option, *kept)

    def moot(self, state: State) -> bool:
        off = state.table.options.get(self.plugin) != "on"
        return off or any(_again(state, each) is None for each in self.kept)


def run(
    play: kernel.Play,
    manifest: Manifest,
    rule: Callable[..., None],
    /,
    *args: object,
    hook: bool = False,
    **arguments: object,
) -> None:
    """Call one of a plug-in's functions. Whatever goes wrong in it becomes a `PluginFault`."""
    context, before = Play(play, manifest), len(play.events)
    context._may_refuse = not hook
    try:
        rule(context, *args, **arguments)
    except kernel.Interruption:
        raise
    except (Exception, SystemExit) as error:
        about_faces = isinstance(error, FacesNeeded | ImpossibleFace)
        if about_faces or (isinstance(error, Rejection) and context._may_refuse):
            raise
        # The error's own words may hold a secret, so they go only to an author's tests.
        frames = traceback.extract_tb(error.__traceback__)
        line = next((each.lineno for each in frames if each.name == rule.__name__), None)
        raise PluginFault(
            manifest.rule,
            f"The plug-in {manifest.title} ({manifest.package}) failed, and nothing was changed: "
            f"{type(error).__name__} at line {line}. The referee can turn it off",
        ) from error
    if not hook or len(play.events) > before:
        play.plugins.add(manifest.name)


def _again(state: State, kept: Path | Scalar) -> Subject | Scalar | None:
    return subjects.subject_at(state, kept) if isinstance(kept, tuple) else kept


def _audience(effect: Effect) -> Audience:
    return REFEREE_ONLY if effect._secret else None


def _amount(number: int) -> int:
    return max(0, min(MOST, int(number)))
