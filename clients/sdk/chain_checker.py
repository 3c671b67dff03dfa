"""Follows the hash chain as rows arrive, so that the server cannot change its story unnoticed."""

import logging
from collections.abc import Iterable

import msgspec

from rollbook.clients.sdk.shapes import Row
from rollbook.domain.log.chain import Pin
from rollbook.projections import exports

log = logging.getLogger("rollbook")


class ChainChecker:
    def __init__(self, pin: Pin | None) -> None:
        self.pin = pin
        self.warnings: list[str] = []
        self.sent: set[str] = set()
        self._hidden: dict[int, str] = {}
        """The leaves of the rows that came redacted, against which a disclosure is checked."""

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)
        log.warning("%s", warning)

    def follow(self, rows: Iterable[Row], claimed: Pin) -> None:
        """Check that the rows lead from the pin to the head that the server claims."""
        pin = self.pin
        try:
            for row in rows:
                pin = pin and msgspec.convert(row, exports.ExportRow).after(pin)
                self._check_disclosure(row)
        except (exports.BadLog, msgspec.ValidationError) as error:
            self.warn(f"The server sent a bad row after the pin {self.pin}. {error}")
        else:
            if pin and pin != claimed:
                self.warn(f"The server's history does not follow from the pin {self.pin}")
        self.pin = claimed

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
