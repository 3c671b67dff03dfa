"""Follows the hash chain as rows arrive, so that the server cannot change its story unnoticed."""

import logging
from collections.abc import AsyncIterator, Iterable

import msgspec

from rollbook.clients.sdk.gaps import Gap
from rollbook.clients.sdk.shapes import Row
from rollbook.domain.log.chain import Pin
from rollbook.projections import exports
from rollbook.projections.witnessed_dice import WitnessedDice

log = logging.getLogger("rollbook")


class ChainChecker:
    def __init__(self, pin: Pin | None) -> None:
        self.pin = pin
        self.warnings: list[str] = []
        self.sent: set[str] = set()
        self.unchecked: list[Gap] = []
        """The gaps that were passed over and have yet to be checked, oldest first."""
        self._hidden: dict[int, str] = {}
        """The leaves of the rows that came redacted, against which a disclosure is checked."""
        self.witnessed = WitnessedDice()

    @property
    def checked_pin(self) -> Pin | None:
        """The latest pin that no unchecked gap comes before."""
        return self.unchecked[0].after if self.unchecked else self.pin

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)
        log.warning("%s", warning)

    def follow(self, rows: Iterable[Row], claimed: Pin) -> None:
        """Check that the rows lead from the pin to the head that the server claims."""
        self._compare(self.pin, self._reached(self.pin, rows, self.witnessed), claimed)
        self.pin = claimed

    def pass_over(self, gap: Gap) -> None:
        """Go on from the end of a gap, on the server's word until its rows are checked."""
        self.unchecked.append(gap)
        self.pin = gap.until

    async def checking(self, gap: Gap, pages: AsyncIterator[list[Row]]) -> AsyncIterator[list[Row]]:
        """Pass on a gap's pages, and check that they lead from one end of it to the other."""
        reached: Pin | None = gap.after
        witnessed = WitnessedDice()
        async for rows in pages:
            reached = self._reached(reached, rows, witnessed)
            yield rows
        self._compare(gap.after, reached, gap.until)

    def _reached(
        self, start: Pin | None, rows: Iterable[Row], witnessed: WitnessedDice
    ) -> Pin | None:
        """Where the rows lead. None, with a warning, if one of them is bad."""
        pin = start
        try:
            for row in rows:
                if before := pin:
                    read = msgspec.convert(row, exports.ExportRow)
                    pin = read.after(before)
                    witnessed.read(read, before)
                self._check_disclosure(row)
        except (exports.BadLog, msgspec.ValidationError) as error:
            self.warn(f"The server sent a bad row after the pin {start}. {error}")
            return None
        return pin

    def _compare(self, start: Pin | None, reached: Pin | None, claimed: Pin) -> None:
        if reached and reached != claimed:
            self.warn(f"The server's history does not follow from the pin {start}")

    def _check_disclosure(self, row: Row) -> None:
        event = row.get("event", {})
        if "event" not in row and "leaf" in row:
            self._hidden[row["seq"]] = row["leaf"]
        elif event.get("type") == "disclosed" and (leaf := self._hidden.get(event["of"])):
            claim = {"seq": event["of"], "public": False, **event}
            if msgspec.convert(claim, exports.ExportRow).hashed().hex() != leaf:
                self.warn(f"Row {row['seq']} discloses something other than row {event['of']}")

    def check_rolls(self, rows: Iterable[Row], seat: str | None) -> None:
        for row in rows:
            event = row.get("event", {})
            ours = event.get("type") == "dice_rolled" and event["actor"] == seat
            if ours and event["id"] not in self.sent:
                self.warn(
                    f"Row {row['seq']} is a roll in this seat's name that this client did not "
                    "send. That is expected only if the seat is in use on another device."
                )
