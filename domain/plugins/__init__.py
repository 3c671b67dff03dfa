"""Plug-ins: mechanics from other packages, which a log never needs in order to be read."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.plugins import events, play, sheets

PLUGINS = Mechanic(name="plug-ins", **defined_in(events, play), sheet=sheets.sheet)
"""What every game needs in order to hold any plug-in's play."""
