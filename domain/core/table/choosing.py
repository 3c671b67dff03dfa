"""Which options a table may choose, alone and together."""

from collections.abc import Iterable, Mapping

from rollbook.domain.content.loading import house_rules_fit
from rollbook.domain.errors import Invalid, excerpt
from rollbook.domain.kernel.options import TableOption, switch_for
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.registry import REGISTRY, preset_of
from rollbook.domain.state import State
from rollbook.domain.state.plugins import Manifest


def with_switches(
    options: Iterable[TableOption], manifests: Iterable[Manifest]
) -> dict[str, TableOption]:
    """Some options, and those that turn these plug-ins on, by name."""
    return {option.name: option for option in (*options, *map(switch_for, manifests))}


def check_value(game: Preset, options: Mapping[str, TableOption], name: str, value: object) -> None:
    if name not in options:
        known = ", ".join(options)
        raise Invalid(f"Bad table options. {excerpt(name)}: unknown; {game.name} has {known}")
    system = game.system_for(options[name])
    if system and isinstance(value, str) and value in system.refusals:
        raise Invalid(system.refusals[value])
    allowed = game.values_of(options[name])
    if not isinstance(value, str) or value not in allowed:
        raise Invalid(f"Bad table options. {name}: must be one of {', '.join(allowed)}")


def conflict(game: Preset, chosen: Mapping[str, str]) -> str | None:
    """Why these values cannot work together, if they cannot."""
    values = {option.name: usual for option, usual in game.all_options.items()} | dict(chosen)
    for system in game.systems:
        needed = system.requirements.get(values[system.option.name])
        if needed and values[needed.option.name] != needed.value:
            return needed.reason
    return None


def obstacle(state: State, option: TableOption, value: str) -> str | None:
    """Why a table that is under way cannot give an option this value, if it cannot."""
    game = REGISTRY.presets[state.table.preset]
    system = game.system_for(option)
    if not system or value == option.of(state):
        return None
    chosen = {**state.table.options, option.name: value}
    more = game.fitted(chosen).more_content
    if more != preset_of(state).more_content and not house_rules_fit(state, more):
        return "The house rules build on what that would take away. Change them first"
    return conflict(game, chosen) or system.obstacle(state, value)
