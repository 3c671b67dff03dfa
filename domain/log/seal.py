"""Witnessed dice: the seal that fixes a roll beforehand, and the secret that its faces come from.

docs/log.md gives the definitions, and the reason for each part.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import Pin, digest, enc, u64

ANSWER_BYTES = 16

# A pledge is H("pledge", answer), spelled out for speed.
_PLEDGE = enc("pledge") + u64(ANSWER_BYTES)

SEALED_FIELDS = ("actor", "id", "move", "args", "override", "audience")
"""What a seal fixes of a declaration. Its other fields can depend on how the dice fall."""


def pledge_of(answer: bytes) -> bytes:
    """What a device gives ahead of its answer, so that no answer can be fitted to the others."""
    return sha256(_PLEDGE + answer).digest()


def command_digest(salt: bytes, declared: Mapping[str, Any]) -> bytes:
    """Stands for a declaration in its seal. Its row's salt keeps a hidden one from a guess."""
    fields = {name: declared[name] for name in SEALED_FIELDS if declared.get(name) is not None}
    return digest("command", salt, canonical(fields))


def seal_of(
    after: Pin,
    public: bool,
    first_open: bool,
    digests: Iterable[bytes],
    pledges: Iterable[tuple[str, bytes]],
) -> bytes:
    """Commit to a roll that follows the row `after`.

    `digests` are the command's and the two keys' commitments. Each pledge comes with its seat.
    """
    witnesses = (part for seat, pledge in pledges for part in (seat.encode(), pledge))
    flags = bytes([public, first_open])
    return digest("seal", u64(after.seq), after.head, flags, *digests, *witnesses)


def witnessed_secret(key: bytes, seal: bytes, answers: Sequence[bytes]) -> bytes:
    """Takes the place of a game session's secret, for one command's open or hidden dice."""
    return digest("witnessed", key, seal, b"".join(answers))
