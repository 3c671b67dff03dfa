"""The process that `apart.preview` starts: an upload comes in, and JSON goes out."""

import sys
from contextlib import suppress

import msgspec

from rollbook.domain.errors import Rejection
from rollbook.server.importers.documents import check_house_rules
from rollbook.server.importers.formats import read
from rollbook.server.importers.sandbox import MOST_MEMORY, MOST_SECONDS, Upload

_MOST_WARNINGS = 50


def _answer(upload: Upload) -> object:
    try:
        reading = read(
            upload.data if upload.text is None else upload.text, upload.name, upload.kind
        )
        if reading.toml:
            check_house_rules(reading.toml, upload.preset)
    except Rejection as error:
        return {"error": error.message, "code": error.code}
    if (more := len(reading.warnings) - _MOST_WARNINGS) > 1:
        reading.warnings[_MOST_WARNINGS:] = [f"And {more:,} more warnings"]
    return reading


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        # The limit on time also ends a reader whose gateway was killed.
        for limit, most in ((resource.RLIMIT_AS, MOST_MEMORY), (resource.RLIMIT_CPU, MOST_SECONDS)):
            with suppress(ValueError):  # It is already lower, or macOS does not keep it.
                resource.setrlimit(limit, (most, most))
    sys.stdout.buffer.write(
        msgspec.json.encode(
            _answer(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Upload)),
            enc_hook=lambda material: material.model_dump(mode="json", exclude_defaults=True),
        )
    )
