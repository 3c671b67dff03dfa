"""Decides a command at a table whose dice are witnessed. docs/log.md has the protocol."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from rollbook.domain.audit.witnesses import (
    DICE_WITNESS,
    WITNESSES,
    Witness,
    Witnessed,
    WitnessMissed,
    attested,
)
from rollbook.domain.errors import Forbidden
from rollbook.domain.kernel.command_events import Declared
from rollbook.domain.kernel.events import Event
from rollbook.domain.log.chain import SALT_BYTES
from rollbook.domain.log.draw import SECRET_BYTES, Secrets, Source, commitment
from rollbook.domain.log.seal import SEALED_FIELDS, command_digest, seal_of, witnessed_secret
from rollbook.server import frames
from rollbook.server.store.table_store import command_field
from rollbook.server.tables.ledger import Batch
from rollbook.server.tables.subscribers import Subscriber
from rollbook.server.tables.table import LiveTable
from rollbook.server.tables.witness_relay import RELAY_SECONDS
from rollbook.server.tables.witnesses import Answer, Pledge
from rollbook.server.transport.client import Client

Decide = Callable[[Source], Awaitable[list[Event]]]
Roster = dict[str, list[Pledge]]
"""The devices to call, by the channel of their gateway."""

HERE = ""
MOST_CALLS = 2
"""For one command. The second goes to the devices that answered the first."""


class NotNext(Exception):
    """The log has grown, or already holds the command, so there is nothing to witness yet."""


def wanted(table: LiveTable) -> bool:
    return table.ledger.state.table.options.get(DICE_WITNESS.name) == "on"


def take_pledge(
    table: LiveTable, client: Client, subscriber: Subscriber, request: frames.Witness
) -> dict[str, Any]:
    """A device's first pledge, or the one that comes with an answer that was too late."""
    if subscriber.grant.role != "player" or subscriber.grant.seat is None:
        raise Forbidden("Only a player's device can witness the dice")
    table.subscribers.witnesses.add(client, subscriber.grant.seat, request.pledge)
    reply: dict[str, Any] = msgspec.to_builtins(frames.Pledged(id=request.id))
    return reply


class _Rehearsal:
    """The game session's dice, with a note of whether the first to be drawn was open."""

    def __init__(self, secrets: Secrets) -> None:
        self.first_open: bool | None = None
        self._secrets = secrets

    def draw(self, hidden: bool, actor: str, command_id: str, index: int, sides: int) -> int:
        if self.first_open is None:
            self.first_open = not hidden
        return self._secrets.draw(hidden, actor, command_id, index, sides)


async def prepare(table: LiveTable, decide: Decide) -> tuple[list[Event], Batch]:
    """A command's events and their batch, with its dice witnessed if any device answers.

    It is first decided with the session's secrets. That stands if it draws no die or nobody
    answers, and it shows that the command will not be refused, before any device is troubled.
    """
    rehearsal = _Rehearsal(table.secrets)
    events = await decide(rehearsal)
    if rehearsal.first_open is None:
        return events, table.ledger.prepare(events)
    if not (table.subscribers.witnesses.present or table.peers.witnessing(table.id)):
        events = attested(events, (), {})
        return events, table.ledger.prepare(events)
    assert isinstance(events[0], Declared)
    roll, keys = WitnessedRoll(table, events[0], rehearsal.first_open), {}
    if secrets := await roll.witness():
        events = await decide(secrets)
        keys = {True: roll.keys.open.hex(), False: roll.keys.hidden.hex()}
    events = attested(events, roll.attestation, keys)
    return events, table.ledger.prepare(events, first_salt=roll.salt)


class WitnessedRoll:
    """The calls for one command's dice."""

    keys: Secrets

    def __init__(self, table: LiveTable, declared: Declared, first_open: bool) -> None:
        self.salt = os.urandom(SALT_BYTES)
        """For the declaration's row."""
        self.attestation: list[Event] = []
        """The events that tell how the calls went."""
        self._table = table
        self._declared = declared
        self._first_open = first_open

    async def witness(self) -> Secrets | None:
        """The secrets to draw from, or None if no call was answered in full."""
        await self._claim_place()
        roster = await self._roster()
        for _ in range(MOST_CALLS):
            pledges = [each for there in roster.values() for each in there]
            if not pledges:
                break
            seal, digests = self._seal(pledges)
            answers = await self._call(seal, roster)
            if all(each.pledge in answers for each in pledges):
                return self._secrets(seal, digests, pledges, answers)
            # To go on with the answers in hand would let a host choose which of its own to lose.
            self._give_up(seal, [each for each in pledges if each.pledge not in answers])
            roster = {
                gateway: [
                    Pledge(e.seat, answers[e.pledge].next) for e in there if e.pledge in answers
                ]
                for gateway, there in roster.items()
            }
        return None

    async def _claim_place(self) -> None:
        """See that the command will be the next in the log, or its witnesses would warn of it."""
        table, command = self._table, command_field(self._declared.actor, self._declared.id)
        if table.store.shared:
            # One wait for the other gateways' pledges, and one for each call.
            longest = (1 + MOST_CALLS) * (table.settings.witness_seconds + RELAY_SECONDS)
            is_next = await table.store.reserve(table.ledger.pin, command, longest)
        else:
            outcome = await table.ledger.append(table.ledger.prepare([]), command)
            is_next = outcome.kind == "appended"
        if not is_next:
            raise NotNext

    async def _roster(self) -> Roster:
        table = self._table
        roster = {HERE: table.subscribers.witnesses.pledges()}
        if gateways := table.peers.witnessing(table.id):
            seconds = table.settings.witness_seconds
            asked = (table.peers.relay.pledges(gateway, table.id, seconds) for gateway in gateways)
            for gateway, pledges in zip(gateways, await asyncio.gather(*asked), strict=True):
                # That gateway may have yet to read that a seat was removed.
                roster[gateway] = [e for e in pledges if e.seat in table.ledger.state.seats]
        return roster

    def _seal(self, pledges: list[Pledge]) -> tuple[bytes, list[str]]:
        """Make fresh keys. Returns the seal, and the digests of the command and the keys in it."""
        declared = self._declared
        self.keys = Secrets(os.urandom(SECRET_BYTES), os.urandom(SECRET_BYTES))
        fields = {name: getattr(declared, name) for name in SEALED_FIELDS}
        command = command_digest(self.salt, fields).hex()
        digests = [command, commitment(self.keys.open), commitment(self.keys.hidden)]
        seal = seal_of(
            self._table.ledger.pin,
            declared.public,
            self._first_open,
            map(bytes.fromhex, digests),
            [(each.seat, each.pledge) for each in pledges],
        )
        return seal, digests

    async def _call(self, seal: bytes, roster: Roster) -> dict[bytes, Answer]:
        """The answers that come in time, by the pledges that they keep."""
        table, seconds = self._table, self._table.settings.witness_seconds
        call = frames.WitnessCall(seq=table.ledger.pin.seq + 1, seal=seal.hex())
        here = table.subscribers.witnesses.call(call, set(roster[HERE]), seconds)
        elsewhere = [
            table.peers.relay.call(gateway, table.id, call, pledges, seconds)
            for gateway, pledges in roster.items()
            if gateway != HERE and pledges
        ]
        answers = await asyncio.gather(here, *elsewhere) if elsewhere else [await here]
        return {each.pledge: each for some in answers for each in some}

    def _give_up(self, seal: bytes, silent: list[Pledge]) -> None:
        seats = self._table.ledger.state.seats
        refs = tuple(dict.fromkeys(seats[each.seat].ref for each in silent))
        self.attestation.append(WitnessMissed(seal.hex(), refs, rule=WITNESSES))

    def _secrets(
        self, seal: bytes, digests: list[str], pledges: list[Pledge], answers: dict[bytes, Answer]
    ) -> Secrets:
        seats, given = self._table.ledger.state.seats, [answers[e.pledge].answer for e in pledges]
        witnesses = tuple(
            Witness(each.seat, seats[each.seat].name, answer.hex())
            for each, answer in zip(pledges, given, strict=True)
        )
        command, open, hidden = digests
        self.attestation.insert(
            0,
            Witnessed(
                seal.hex(), command, open, hidden, self._first_open, witnesses, rule=WITNESSES
            ),
        )
        return Secrets(
            witnessed_secret(self.keys.open, seal, given),
            witnessed_secret(self.keys.hidden, seal, given),
        )
