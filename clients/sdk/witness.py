"""A player's device as a witness of the dice: it answers calls, and sees what becomes of them."""

import asyncio
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from rollbook.clients.sdk.chain_checker import ChainChecker
from rollbook.clients.sdk.shapes import Row
from rollbook.domain.log.seal import ANSWER_BYTES, pledge_of
from rollbook.server import frames

OVERDUE_SECONDS = 10.0
"""How long a roll that was answered may take to reach the log."""
GRACE_SECONDS = 2.0
"""How long every gateway may take to learn of a pledge. Until then a roll may pass it by."""
RECENT_ROLLS, TOO_MANY_MISSED = 10, 3

LOST = (
    "The roll that this device witnessed for entry {seq} has not reached the log. "
    "Either the server was interrupted, or it threw the roll away."
)
LEFT_OUT = (
    "Entry {seq} was rolled without this device's answer. "
    "Either the line was slow, or the server left the answer out."
)
NOT_ASKED = "Entry {seq} was rolled without asking this device to witness it."
MADE_UP = (
    "Entry {seq} has an answer in this seat's name that this device did not give. "
    "That is expected only if the seat is in use on another device."
)
UNPROVED = (
    "Entry {seq} shows hidden dice that this device cannot confirm. "
    "Either only part of their entry is shown, or they were rolled without its witness."
)
OFTEN_MISSED = (
    "By entry {seq}, several rolls have been cast again for want of an answer. "
    "Either someone's line is poor, or the server is fishing for better dice."
)


class _Answered(NamedTuple):
    seq: int
    seal: str
    answer: str
    overdue: asyncio.TimerHandle


def wants_witnesses(view: Any) -> bool:
    return bool(view["table"]["options"].get("dice_witness") == "on")


class Witness:
    """Makes pledges and answers, and warns of any roll that did not go as it was sealed."""

    def __init__(self, checker: ChainChecker, wake: Callable[[], None]) -> None:
        """`wake` follows a warning that comes with no update."""
        self._warn = checker.warn
        self._proved_hidden = checker.witnessed.proved_hidden
        self._wake = wake
        self._answer: bytes | None = None
        """The one that is pledged on this socket."""
        self._answered: list[_Answered] = []
        self._expected_from: float | None = None
        """When every roll should begin to ask this device."""
        self._expected_after: int | None = None
        """The row since which that has been so."""
        self._missed: deque[int] = deque(maxlen=RECENT_ROLLS)
        self._knows_of_other_device = False

    @property
    def pledged(self) -> bool:
        return self._answer is not None

    def pledge(self) -> frames.Witness:
        self._expected_from = time.monotonic() + GRACE_SECONDS
        return frames.Witness(id="witness", pledge=self._renew())

    def answer(self, seq: int, seal: str) -> frames.Witness | None:
        """Give up the pledged answer, for this one seal and no other."""
        if self._answer is None:
            return None
        answer, lost = self._answer.hex(), LOST.format(seq=seq)
        timer = asyncio.get_running_loop().call_later(OVERDUE_SECONDS, self._warn_unprompted, lost)
        self._answered.append(_Answered(seq, seal, answer, timer))
        return frames.Witness(id="witness", pledge=self._renew(), answer=answer)

    def hang_up(self) -> None:
        """A pledge ends with its socket. What was answered is looked for after the next join."""
        self._answer = self._expected_from = self._expected_after = None
        for each in self._answered:
            each.overdue.cancel()

    def refused(self, reason: str) -> None:
        """The server has refused the pledge, so no call is to be expected."""
        self._expected_from = None
        self._warn_unprompted(f"This device may not witness the dice. {reason}.")

    def check(self, rows: Sequence[Row], seq: int, seat: dict[str, Any], wanted: bool) -> None:
        """Hold whole commands, which end at `seq`, against what this device has answered.

        The chain's checker has seen to it that their seals and faces are sound.
        """
        warnings: dict[str, int] = {}
        for first, events in _commands(rows):
            for warning in self._faults(events, seat, wanted):
                warnings.setdefault(warning, first)
            if any(map(self._is_unproved, events)):
                warnings.setdefault(UNPROVED, first)
        if wanted and self._expected_from and time.monotonic() >= self._expected_from:
            self._expected_after = self._expected_after or seq
        else:
            self._expected_after = None
        for each in self._take(lambda each: each.seq <= seq):
            warnings.setdefault(LOST, each.seq)
        for warning, first in warnings.items():
            self._warn(warning.format(seq=first))

    def _is_unproved(self, event: dict[str, Any]) -> bool:
        """Whether it discloses dice that this device should have witnessed, and proves nothing."""
        return (
            event["type"] == "disclosed"
            and event["event"].get("type") == "dice_rolled"
            and self._expected_after is not None
            and event["of"] > self._expected_after
            and event["of"] not in self._proved_hidden
        )

    def _faults(
        self, events: list[dict[str, Any]], seat: dict[str, Any], wanted: bool
    ) -> Iterator[str]:
        seals = [each for each in events if each["type"] in ("witnessed", "witness_missed")]
        if not (seals or any(each["type"] == "dice_rolled" for each in events)):
            return
        witnessed = next((each for each in seals if each["type"] == "witnessed"), {})
        answered = self._take(lambda each: any(each.seal == event["seal"] for event in seals))
        given = {each.answer for each in answered if each.seal == witnessed.get("seal")}
        witnesses = witnessed.get("witnesses", [])
        included = any(each["answer"] in given for each in witnesses)
        now = time.monotonic()
        if included:
            self._expected_from = self._expected_from and now
        elif answered:
            # The rolls that follow do not wait for this device until its answer has arrived.
            self._expected_from = self._expected_from and now + GRACE_SECONDS
            yield LEFT_OUT
        elif wanted and self._expected_from and now >= self._expected_from:
            yield NOT_ASKED

        ours = (w for w in witnesses if w["seat"] == seat["id"] or w.get("name") == seat["name"])
        # Beside this device's own answer, another can steer nothing, so once is enough.
        if any(w["answer"] not in given for w in ours) and not (
            included and self._knows_of_other_device
        ):
            self._knows_of_other_device = True
            yield MADE_UP

        self._missed.append(len(seals) - bool(witnessed))
        if sum(self._missed) >= TOO_MANY_MISSED:
            self._missed.clear()
            yield OFTEN_MISSED

    def _renew(self) -> str:
        self._answer = os.urandom(ANSWER_BYTES)
        return pledge_of(self._answer).hex()

    def _take(self, settled: Callable[[_Answered], bool]) -> list[_Answered]:
        taken = [each for each in self._answered if settled(each)]
        for each in taken:
            each.overdue.cancel()
            self._answered.remove(each)
        return taken

    def _warn_unprompted(self, warning: str) -> None:
        self._warn(warning)
        self._wake()


def _commands(rows: Sequence[Row]) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """The readable events of each command, with its first row. A seal may follow a hidden one."""
    first, events = 0, list[dict[str, Any]]()
    for row in rows:
        if not (event := row.get("event")):
            continue
        begins = row["seq"] - (event["type"] == "witnessed")
        if not events or (event["type"] in ("declared", "witnessed") and begins != first):
            yield first, events
            first, events = begins, []
        events.append(event)
    yield first, events
