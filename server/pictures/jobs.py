"""Runs the work on pictures in the sandbox."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from rollbook.domain.errors import TooLarge
from rollbook.domain.state.pictures import Stencil
from rollbook.server.limits import sandbox

MOST_BYTES = 30 * 2**20
LIMITS = sandbox.Limits(cpu_seconds=60, clock_seconds=120, memory_bytes=2560 * 2**20)

_DECODE = sandbox.Job(
    "rollbook.server.pictures.decoding:decode", "Reading that picture", "Save it smaller"
)
_CUT = sandbox.Job(
    "rollbook.server.pictures.cutting:cut", "Cutting out that picture", "Use a smaller one"
)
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
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_DECODERS, sandbox.run, _DECODE, upload, LIMITS, Decoded)


async def cut(cutting: Cutting) -> list[bytes]:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_CUTTERS, sandbox.run, _CUT, cutting, LIMITS, list[bytes])
