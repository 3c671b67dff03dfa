"""A gateway's child runs this to try a fight at a table that has plug-ins."""

from collections.abc import Iterator

from rollbook.cli.plugins import inherited_files, load_plugins
from rollbook.simulation import trials
from rollbook.simulation.tally import Report


def estimates(trial: trials.Trial) -> Iterator[Report]:
    load_plugins(inherited_files())
    return trials.estimates(trial)
