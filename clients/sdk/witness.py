"""Follows the hash chain as rows arrive, so that the server cannot change its story unnoticed."""

import logging
from collections.abc import Iterable

import msgspec

from rollbook.clients.sdk.shapes import Row
from rollbook.domain.log.chain import Pin
from rollbook.projections import exports

log = logging.getLogger("rollbook")


class Witness:
    def __init__(self, pin: Pin | None) -> None:
        self.pin = pin
        self.warnings: list[str] = []
        self.sent: set[str] = set()

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)
        log.warning("%s", warning)

    def follow(self, rows: Iterable[Row], claimed: Pin) -> None:
        """Check that the rows lead from the pin to the head that the server claims."""
        pin = self.pin
        try:
            for row in rows:
                pin = pin and msgspec.convert(row, exports.Row).after(pin)
        except (exports.BadLog, msgspec.ValidationError) as error:
            self.warn(f"The server sent a bad row after the pin {self.pin}. {error}")
        else:
            if pin and pin != claimed:
                self.warn(f"The server's history does not follow from the pin {self.pin}")
        self.pin = claimed

    def check_rolls(self, rows: Iterable[Row], seat: str | None) -> None:
        for row in rows:
            event = row.get("event", {})
            ours = event.get("type") == "dice_rolled" and event["actor"] == seat
            if ours and event["id"] not in self.sent:
                self.warn(
                    f"Row {row['seq']} is a roll in this seat's name that this client did not "
                    "send. That is expected only if the seat is in use on another device."
                )
