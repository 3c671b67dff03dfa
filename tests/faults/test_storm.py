"""The short fault run, and proof that its checker can fail."""

import json

from support.checker import findings, kinds
from support.storm import FAULTS, Storm


async def test_nothing_is_lost_or_doubled_and_the_checker_would_notice(scratch):
    storm = Storm(scratch, seed=1)
    await storm.run(storm.schedule(len(FAULTS)))
    crowd, exports = storm.crowd, storm.exports
    assert findings(crowd, exports) == []
    assert all(guest.compared for guest in crowd.guests)

    table, guests = next(iter(crowd.tables.items()))
    crowd.tables = {table: guests}
    referee, spectator = guests[0], guests[-1]
    assert kinds(findings(crowd, {**exports, spectator: None})) == {"no export"}
    spectator.views[spectator.seq] = json.dumps({**spectator.view, "seats": {}})
    assert kinds(findings(crowd, exports)) == {"view differs"}
    spectator.compare("awaited", {"seq": spectator.seq, "line": "Your move"})
    assert "stale" in kinds(findings(crowd, exports))
    referee.acknowledged.popitem()
    assert "unacknowledged" in kinds(findings(crowd, exports))
    rows = exports[referee].rows
    rows.append(next(row for row in rows if row.event["type"] == "declared"))
    assert {"doubled", "unverified"} <= kinds(findings(crowd, exports))


async def test_the_checker_fails_a_store_without_persistence(scratch):
    storm = Storm(scratch, seed=1, store_options=())
    await storm.run(["kill_store"], gateways=1, tables=2)
    found = findings(storm.crowd, storm.exports)
    assert sum(finding.startswith("lost") for finding in found) == storm.crowd.acks() > 0
