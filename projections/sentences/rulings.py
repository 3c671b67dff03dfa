"""Sentences about rulings."""

from rollbook.domain.audit.rulings import Ruled
from rollbook.projections.sentences.registry import tells


@tells(Ruled)
def _ruled(event: Ruled) -> str:
    amends = f", amending entry {event.amends}" if event.amends else ""
    change = f"{event.what} is {event.new}, not {event.old}"
    return f"{event.by} rules that {change}{amends}. Reason: {event.reason}"
