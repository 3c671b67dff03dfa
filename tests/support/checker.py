"""Compares what a crowd's bots were told with the logs that the store holds afterwards."""

import json
from collections import Counter

import msgspec

from rollbook import RollbookError, connect
from rollbook.domain.log.chain import Pin
from rollbook.projections.exports import BadLog, read_export
from rollbook.projections.history.archive import Archive

VIEWS_EACH = 4


async def exports_of(crowd, folder):
    """Each guest's own export, or None if it cannot be had."""
    exports, site = {}, crowd.gateways[0].url
    for guest in crowd.guests:
        try:
            async with connect(f"{site}/t/{guest.table}#{guest.token}", timeout=60) as table:
                await table.export(folder / "log.jsonl")
            exports[guest] = read_export((folder / "log.jsonl").read_bytes())
        except RollbookError:
            exports[guest] = None
    return exports


def findings(crowd, exports):
    """Each begins with its kind and a colon. A sound run has none."""
    found = []
    for guests in crowd.tables.values():
        found += _check_commands(guests, exports[guests[0]])
        for guest in guests:
            found += guest.complaints
            if exports[guest]:
                found += _check_log(guest, exports[guest], referee=guest is guests[0])
            else:
                found.append(f"no export: {guest.table} for {guest.seat or 'its spectator'}")
    found += [
        f"internal fault: see {g.folder}" for g in crowd.gateways if "internal fault" in g.log
    ]
    return found


def _check_commands(guests, export):
    rows = [row for row in (export.rows if export else ()) if row.event["type"] == "declared"]
    times = Counter((row.event["actor"], row.event["id"]) for row in rows)
    places = {(row.event["actor"], row.event["id"]): (row.seq, row.event["last"]) for row in rows}
    acked = {(g.seat, id): place for g in guests for id, place in g.acknowledged.items()}
    yield from (f"doubled: {command}" for command, count in times.items() if count > 1)
    yield from (f"lost: {each} at {at}" for each, at in acked.items() if places.get(each) != at)
    # Every command was resent until it got an answer, so the log holds no others.
    yield from (f"unacknowledged: {command}" for command in places.keys() - acked.keys())


def _check_log(guest, export, referee):
    try:
        archive = Archive(
            export, [Pin(seq, bytes.fromhex(head)) for seq, head in guest.heads.items()][-500:]
        )
    except BadLog as error:
        yield f"unverified: {guest.table}: {error}"
        return
    # Its last session was ended, so a roll that cannot be checked means that a secret was lost.
    if referee and archive.report.unrevealed:
        yield f"unrevealed: {guest.table}: {archive.report.unrevealed} rolls"
    if guest.seq != export.header.seq:
        yield f"behind: {guest.table} at {guest.seq} of {export.header.seq}"
    earlier = sorted(guest.views.keys() - {guest.seq})
    for seq in (guest.seq, *guest.rng.sample(earlier, min(len(earlier), VIEWS_EACH - 1))):
        replayed = json.loads(msgspec.json.encode(archive.folds_after(seq).referee))
        if replayed != json.loads(guest.views[seq]):
            yield f"view differs: {guest.table} at {seq}"


def kinds(found):
    return {finding.partition(":")[0] for finding in found}
