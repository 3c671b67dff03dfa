"""The jobs that `uploads` runs in the sandbox."""

import msgspec

from rollbook.server.importers.documents import check_house_rules
from rollbook.server.importers.formats import read
from rollbook.server.importers.uploads import Upload

_MOST_WARNINGS = 50


def try_house_rules(upload: Upload) -> None:
    check_house_rules(upload.text or "", upload.preset)


def read_upload(upload: Upload) -> object:
    """Read the upload, check any house rules in it, and return its `Reading` as plain values."""
    content = upload.data if upload.text is None else upload.text
    reading = read(content, upload.name, upload.kind, upload.encoding, upload.pages)
    if reading.toml:
        check_house_rules(reading.toml, upload.preset)
    if (more := len(reading.warnings) - _MOST_WARNINGS) > 1:
        reading.warnings[_MOST_WARNINGS:] = [f"And {more:,} more warnings"]
    return msgspec.to_builtins(
        reading, enc_hook=lambda model: model.model_dump(mode="json", exclude_defaults=True)
    )
