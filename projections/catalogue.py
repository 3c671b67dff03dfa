"""The presets, their options and the rules, as clients and the manual show them."""

from typing import Any

from rollbook.domain.games import PRESETS, REGISTRY
from rollbook.domain.kernel.rulebook import Rule


def presets() -> list[dict[str, Any]]:
    return [
        {
            "name": preset.name,
            "title": preset.title,
            "summary": REGISTRY.rules[preset.rule].text,
            "options": [
                {
                    "name": option.name,
                    "title": option.title,
                    "rule": option.rule,
                    "default": default,
                    "values": [
                        {"value": value, "text": text} for value, text in option.values.items()
                    ],
                }
                for option, default in REGISTRY.extended(
                    preset.name, *REGISTRY.plugins
                ).options.items()
            ],
        }
        for preset in PRESETS.values()
    ]


def rules() -> list[Rule]:
    return [REGISTRY.rules[id] for id in sorted(REGISTRY.rules)]
