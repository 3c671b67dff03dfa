"""Making a table, and changing its options and house rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.entries import Ware
from rollbook.domain.content.loading import content_of, read_house_rules, summary_of
from rollbook.domain.content.names import plain
from rollbook.domain.content.procedure_faults import effects_in
from rollbook.domain.core.items.inventory import Holder, alter
from rollbook.domain.core.table.choosing import check_value, conflict, obstacle, with_switches
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.changes import Change, Changes, put
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import LONG, Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.registry import REGISTRY, known_manifests, plugin_for, preset_of
from rollbook.domain.kernel.rulebook import TABLE, Rulebook
from rollbook.domain.state import (
    FIRST_GROUP,
    REFEREE_ONLY,
    Audience,
    Group,
    Item,
    Seat,
    State,
    Table,
)
from rollbook.domain.state.plugins import Manifest

RULEBOOK = Rulebook()
HOUSE_RULES = RULEBOOK.glue(
    "core.house_rules",
    "House rules and options",
    "The referee can change the table's options, and lay a file of house rules over its preset, "
    "at any time. Both go into the log, and neither changes what has happened already.",
)


class SetOption(Command):
    """Change one of the table's options."""

    name: Id
    value: Id


class HouseRules(Command):
    """Replace the table's house rules with this file. An empty one clears them."""

    toml: str = Field(
        title="House rules (TOML)",
        json_schema_extra=LONG,
        examples=['weapons.dagger.damage = "d6"'],
    )

    def audience(self, state: State, seat: Seat) -> Audience:
        return REFEREE_ONLY  # It may hold monsters.


class TableCreated(Event, tag="table_created", frozen=True):
    """The first event of a log."""

    table: str
    name: str
    preset: str
    options: dict[str, str]
    manifests: tuple[Manifest, ...] = ()

    def reduce(self, state: State) -> Changes:
        table = Table(self.table, self.table, self.name, self.preset, self.options)
        if self.manifests:
            manifests = {each.name: each for each in self.manifests}
            table = replace(table, manifests=manifests, plugin_secrets={})
        yield Change(("table",), table)
        yield put(Group(id=FIRST_GROUP, name="The party"))

    def sentence(self) -> str:
        if not (game := REGISTRY.presets.get(self.preset)):
            return f"The table {self.name} opens, playing {self.preset}."
        systems = [
            option.labels[chosen].title
            for option, usual in game.all_options.items()
            if (chosen := self.options.get(option.name, usual)) != usual and chosen in option.labels
        ]
        mixed_in = f" Mixed in: {', '.join(systems)}." if systems else ""
        return f"The table {self.name} opens, playing {game.title}.{mixed_in}"


class OptionSet(Event, tag="option_set", frozen=True):
    """A table option changes."""

    name: str
    was: str
    value: str
    title: str | None = None
    """A plug-in's, so that the sentence is the same without it."""

    def reduce(self, state: State) -> Changes:
        yield Change(("table", "options", self.name), self.value)

    def sentence(self) -> str:
        if self.title:
            return f"The option “{self.title}” is turned {self.value}."
        if not (option := REGISTRY.options.get(self.name)):
            return "The referee changes an option that this release does not have."
        was, now = (option.values.get(each, each) for each in (self.was, self.value))
        return f"The option “{option.title}” goes from “{was}” to “{now}”."


class HouseRulesSet(Event, tag="house_rules_set", frozen=True):
    """A file of house rules is laid over the content.

    There are two for each file: a public one, and a restricted one with its secrets.
    """

    content: str
    summary: str

    def reduce(self, state: State) -> Changes:
        if self.public:
            yield Change(("table", "house_rules"), self.content)
        else:
            yield Change(("table", "house_monsters"), self.content or UNSET)

    def sentence(self) -> str:
        summary = self.summary.replace("_", " ")
        if not self.public:
            return f"The house rules have {summary or 'no monsters'}."
        return (
            f"The house rules now cover {summary}." if summary else "No house rules are in force."
        )


def create_table(table: str, name: str, preset: Preset, options: Mapping[str, Any]) -> TableCreated:
    manifests = [each.manifest for each in REGISTRY.plugins.values()]
    for option, value in options.items():
        check_value(preset, with_switches(preset.all_options, manifests), option, value)
    if reason := conflict(preset, options):
        raise Invalid(reason)
    defaults = {
        option.name: value for option, value in preset.options.items() if option.logged_at_default
    }
    on = tuple(each for each in manifests if options.get(each.name) == "on")
    # A table that leaves a system or a plug-in alone is written as if there were no such thing.
    usual = {option.name: value for option, value in preset.all_options.items()}
    chosen = {name: value for name, value in options.items() if value != usual.get(name, "off")}
    return TableCreated(table, name, preset.name, {**defaults, **chosen}, on, rule=TABLE)


def _option_offers(state: State, seat: Seat) -> Iterator[Offer]:
    game = REGISTRY.presets[state.table.preset]
    in_force = (*preset_of(state).options, *(each.option for each in game.systems))
    for option in with_switches(in_force, known_manifests(state).values()).values():
        others = {
            value: text
            for value, text in game.values_of(option).items()
            if value != option.of(state) and not obstacle(state, option, value)
        }
        if not others:
            continue
        now = f"Set to “{option.values.get(option.of(state))}”"
        path = ("table", "options", option.name)
        yield Offer(
            f"Option: {option.title}",
            {"name": option.name},
            {"value": others},
            about=path,
            text=now,
        )


@decides(
    "set_option",
    SetOption,
    HOUSE_RULES,
    title="Change an option",
    referee_only=True,
    offers=_option_offers,
    section="table",
)
def set_option(play: Play, command: SetOption) -> None:
    name, manifests = command.name, known_manifests(play.state)
    game = REGISTRY.presets[play.state.table.preset]
    options = with_switches(game.all_options, manifests.values())
    check_value(game, options, name, command.value)
    if reason := obstacle(play.state, options[name], command.value):
        raise Refused(HOUSE_RULES, reason)
    if name in REGISTRY.plugins:
        play.plugins.add(name)
    elif name in manifests and command.value == "on":
        plugin_for(play.state, name)
    was, title = options[name].of(play.state), manifests[name].title if name in manifests else None
    play.emit(OptionSet(name, was, command.value, title, rule=HOUSE_RULES))


@decides("house_rules", HouseRules, HOUSE_RULES, referee_only=True, section="table")
def house_rules(play: Play, command: HouseRules) -> None:
    before = content_of(play.state).wares
    public, secret = read_house_rules(play.preset.name, command.toml, play.preset.more_content)
    play.emit(HouseRulesSet(public, summary_of(public), rule=HOUSE_RULES))
    play.emit(HouseRulesSet(secret, summary_of(secret), rule=HOUSE_RULES, audience=REFEREE_ONLY))
    _check_tables(play.state)
    after = content_of(play.state).wares
    holders: list[Holder] = [*play.state.characters.values(), *play.state.loot.values()]
    for holder in holders:
        for key, item in holder.items.items():
            old, new = before.get(plain(item.name)), after.get(plain(item.name))
            if new and old != new and (revised := _revised(item, old, new)) != item:
                alter(play, holder, key, revised, "revised", HOUSE_RULES)


def _check_tables(state: State) -> None:
    """An effect can roll on the referee's own tables too, so only a table can check its name."""
    content = content_of(state)
    known = {*content.tables, *(plain(each.name) for each in state.dungeon.tables.values())}
    for where, effects in effects_in(content):
        if effects.table and effects.table not in known:
            raise Invalid(
                f"Bad house rules. {where}.table: there is no table {effects.table!r} in this "
                "file, nor among those that you have imported"
            )


def _revised(item: Item, old: Ware | None, new: Ware) -> Item:
    """A carried item with a new entry's numbers, unless a ruling has made it its own."""
    usual, fresh = (old.item() if old else Item(item.name)), new.item()
    bare = item.weapon and replace(item.weapon, loaded=True, enchantment=None, effects=UNSET)
    if replace(item, count=1, held=None, value=0, weapon=bare, name=usual.name) != usual:
        return item
    weapon = fresh.weapon
    if weapon and item.weapon:
        weapon = replace(item.weapon, damage=weapon.damage, skill=weapon.skill)
    held = item.held if bool(fresh.armour) == bool(item.armour) else None
    return replace(fresh, count=item.count, held=held, value=item.value, weapon=weapon)
