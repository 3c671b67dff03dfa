"""A public event can change one viewer's state and not another's. Each must get their own patch."""

from rollbook.domain.core.turns import TurnEnded
from rollbook.domain.kernel.changes import Changed
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import genesis
from rollbook.domain.state import Ref
from rollbook.projections.event_records import EventRecord
from rollbook.projections.visibility import Effects, Folds
from rollbook.server.tables.ledger import Batch
from rollbook.server.tables.subscribers import _in_the_know

CHANGE = [Changed(("table", "name"), "Old", "New")]


def in_the_know(effects):
    event = TurnEnded(Ref("party", "The party"), "dungeon", rule="hazard.time")
    entry = EventRecord.after(genesis("table"), bytes(16), canonical(event))
    return _in_the_know(Batch([entry], {TurnEnded}, [effects], Folds()))


def test_one_frame_serves_everyone_only_if_all_saw_the_same_change():
    assert in_the_know(Effects(CHANGE, CHANGE, {"p1": CHANGE})) is None
    assert in_the_know(Effects(CHANGE, [], {})) == set()
    assert in_the_know(Effects([], [], {"p1": CHANGE, "p2": []})) == {"p1"}
