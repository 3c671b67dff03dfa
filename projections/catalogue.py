"""The presets, their options and the rules, as clients and the manual show them."""

from typing import Any

from rollbook.domain.games import PRESETS, REGISTRY
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.preset import Preset
from rollbook.domain.kernel.rulebook import Rule


def presets() -> list[dict[str, Any]]:
    return [
        {
            "name": preset.name,
            "title": preset.title,
            "summary": REGISTRY.rules[preset.rule].text,
            "options": _options(REGISTRY.extended(preset.name, *REGISTRY.plugins)),
            "ruled_out": [
                {"name": system.option.name, "value": value, "label": label.title, "reason": reason}
                for system in preset.systems
                for value, reason in system.refusals.items()
                if (label := system.option.labels.get(value))
            ],
        }
        for preset in PRESETS.values()
    ]


def _options(game: Preset) -> list[dict[str, Any]]:
    return [
        {
            "name": option.name,
            "title": option.title,
            "rule": option.rule,
            "default": default,
            "values": [_value(game, option, value) for value in game.values_of(option)],
            **_only_with(game, option),
        }
        for option, default in game.all_options.items()
        if len(game.values_of(option)) > 1
    ]


def _value(game: Preset, option: TableOption, value: str) -> dict[str, Any]:
    told: dict[str, Any] = {"value": value, "text": option.values[value]}
    if label := option.labels.get(value):
        told |= {"label": label.title, "about": label.about}
    system = game.system_for(option)
    if system and (needed := system.requirements.get(value)):
        told["needs"] = {"name": needed.option.name, "value": needed.value, "reason": needed.reason}
    return told


def _only_with(game: Preset, option: TableOption) -> dict[str, Any]:
    """For an option that comes with a system, the choice that brings it."""
    if option in game.options or game.system_for(option):
        return {}
    brought = (
        {"only_with": {"name": system.option.name, "value": value}}
        for system in game.systems
        for value, fit in system.fittings.items()
        if option in fit(game).options
    )
    return next(brought)


def rules() -> list[Rule]:
    return [REGISTRY.rules[id] for id in sorted(REGISTRY.rules)]
