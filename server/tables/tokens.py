"""Tokens, and what each one grants. The store holds only their hashes."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256
from secrets import token_hex

from msgspec import Struct

from rollbook.domain.log.chain import enc
from rollbook.domain.state import Role, State
from rollbook.projections.visibility import Viewer


class Grant(Struct, frozen=True):
    """What a token allows: a role, and perhaps a seat."""

    role: Role
    seat: str | None = None
    """The seat that it opens, or None for an invite."""
    revocations: int = 0
    issuer: str | None = None
    """The seat that asked for it. What a removed seat has made for itself must end with it."""

    @classmethod
    def now(cls, state: State, role: Role, seat: str | None = None) -> "Grant":
        if seat is None:
            return cls(role, None, state.table.invite_revocations.get(role, 0))
        return cls(role, seat, state.seats[seat].revocations)

    def holds(self, state: State) -> bool:
        """Whether the grant is still valid. Revocations are in the log, so all gateways agree."""
        known = self.seat is None or self.seat in state.seats
        if not known or self.issuer in state.table.former_seats:
            return False
        return self.revocations == Grant.now(state, self.role, self.seat).revocations

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.role, self.seat)


def token_hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def device_hash(token: str, key: str | None) -> str:
    """A hash that stands for one holder of a token: the one who joined with this key."""
    return sha256(enc("device", token.encode(), bytes.fromhex(key or token_hex(16)))).hexdigest()


class TokenFactory:
    """Makes ids and tokens from 128 random bits.

    With a client's `key` for those bits, a request that is sent again gets the same answer
    although no token was kept.
    """

    def __init__(self, key: str | None, *purpose: str) -> None:
        self._key = bytes.fromhex(key or token_hex(16))
        self._purpose = purpose

    def id(self) -> str:
        return self._derive("id").hex()[:16]

    def token(self, name: str = "") -> str:
        return urlsafe_b64encode(self._derive("token", name)[:18]).decode()

    def _derive(self, *parts: str) -> bytes:
        message = enc("mint", *(part.encode() for part in (*self._purpose, *parts)))
        return hmac.digest(self._key, message, "sha256")
