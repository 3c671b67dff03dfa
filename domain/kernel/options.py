"""Table options. Each mechanic defines its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rollbook.domain.kernel.registry import REGISTRY
from rollbook.domain.kernel.rulebook import DICE
from rollbook.domain.state import State
from rollbook.domain.state.plugins import Manifest


@dataclass(frozen=True)
class Label:
    """How the home page offers a value that is a system."""

    title: str
    about: str


@dataclass(frozen=True, eq=False)
class TableOption:
    name: str
    title: str
    rule: str
    values: Mapping[str, str]
    """What each value means. The first is the default."""
    labels: Mapping[str, Label] = field(default_factory=dict)
    logged_at_default: bool = True
    """If not, a table that leaves it alone is written as if there were no such option."""

    @property
    def default(self) -> str:
        return next(iter(self.values))

    def of(self, state: State) -> str:
        """The option's value at this table.

        A table that lacks the option, or was made before it existed, plays by its game's default.
        """
        if chosen := state.table.options.get(self.name):
            return chosen
        game = REGISTRY.presets.get(state.table.preset)
        return game.all_options.get(self, self.default) if game else self.default


def switch_for(plugin: Manifest) -> TableOption:
    """The option by which a table turns a plug-in on."""
    return TableOption(plugin.name, plugin.title, plugin.rule, {"off": "Off", "on": "On"})


PHYSICAL_DICE = TableOption(
    "physical_dice",
    "Who may type in real dice",
    DICE,
    {"everyone": "Everyone", "referee": "Only the referee", "nobody": "Nobody"},
)
