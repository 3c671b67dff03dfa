"""Games and mechanics are values, and the registry refuses any two parts of one name."""

import importlib
import pkgutil
from dataclasses import replace

import pytest

from rollbook import domain
from rollbook.domain.core.prompts.narration import Narration
from rollbook.domain.games import ODD, REGISTRY
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.prompts import Step
from rollbook.domain.kernel.registry import Clash, Registry
from rollbook.domain.kernel.rulebook import Rule


@changes_nothing
class AlsoSaid(Event, tag="said", frozen=True):
    def sentence(self):
        return "Said."


class AlsoNarration(Step, frozen=True):
    name = Narration.name


class Unreduced(Event, tag="unreduced", frozen=True):
    def sentence(self):
        return "Something changes."


def odd_with(name="mine", **parts):
    return replace(ODD, mechanics=(*ODD.mechanics, Mechanic(name=name, **parts)))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"rules": (Rule("core.table", "T", "glue", "T", None),)}, "rule core.table"),
        (
            {"options": (TableOption("physical_dice", "T", "r", {"a": "A"}),)},
            "option physical_dice",
        ),
        ({"events": (AlsoSaid,)}, "event said"),
        ({"steps": (AlsoNarration,)}, "step core.narration"),
        ({"moves": (decides("say", Command, "r")(print),)}, "move say"),
    ],
)
def test_a_clash_names_both_mechanics_and_adds_nothing(parts, message):
    registry = Registry()
    with pytest.raises(Clash, match=f"The {message} is defined by both core and mine"):
        registry.add_presets(odd_with(**parts))
    assert (registry.presets, registry.rules, registry.events) == ({}, {}, {})


def test_two_games_or_two_mechanics_cannot_share_a_name():
    with pytest.raises(Clash, match="game odd"):
        Registry().add_presets(ODD, odd_with())
    with pytest.raises(Clash, match="mechanic core"):
        Registry().add_presets(odd_with("core"))


def test_an_event_needs_a_reducer_unless_it_says_that_it_changes_nothing():
    with pytest.raises(TypeError, match="Unreduced needs"):
        Registry().add_presets(odd_with(events=(Unreduced,)))


def test_every_rule_event_and_step_in_the_source_belongs_to_a_game():
    found = pkgutil.walk_packages(domain.__path__, f"{domain.__name__}.")
    defined = defined_in(*(importlib.import_module(each.name) for each in found))
    assert defined.pop("phrases") == REGISTRY.phrases
    for kind, parts in defined.items():
        assert set(parts) == set(getattr(REGISTRY, kind).values())
