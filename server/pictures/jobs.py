"""Runs the work on pictures in the sandbox."""

from asyncio import wrap_future
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from rollbook.domain.errors import TooLarge
from rollbook.domain.state.pictures import Stencil
from rollbook.server.limits.sandbox import Job, Limits, run

MOST_BYTES = 30 * 2**20
LIMITS = Limits(cpu_seconds=60, clock_seconds=120, memory_bytes=2560 * 2**20)

_DECODE = Job("rollbook.server.pictures.decoding:decode", "Reading that picture", "Save it smaller")
_CUT = Job("rollbook.server.pictures.cutting:cut", "Cutting out that picture", "Use a smaller one")
# Apart, so that no party waits for its map while another table's referee uploads.
_DECODERS = ThreadPoolExecutor(1, "picture decoder")
_CUTTERS = ThreadPoolExecutor(2, "picture cutter")


class Upload(Struct):
    data: bytes
    page: int
    longest_side: int


class Decoded(Struct):
    webp: bytes
    width: int
    height: int
    pages: int


class Cutting(Struct):
    source: bytes
    stencils: list[Stencil]


async def decode(upload: Upload) -> Decoded:
    if len(upload.data) > MOST_BYTES:
        raise TooLarge(f"A picture's file may be at most {MOST_BYTES // 2**20} MiB")
    decoded: Decoded = await wrap_future(_DECODERS.submit(run, _DECODE, upload, LIMITS, Decoded))
    return decoded


async def cut(cutting: Cutting) -> list[bytes]:
    cuts: list[bytes] = await wrap_future(_CUTTERS.submit(run, _CUT, cutting, LIMITS, list[bytes]))
    return cuts
