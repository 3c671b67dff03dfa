"""Every picture is stored and sent as WebP, with nothing in it but its pixels."""

from io import BytesIO
from typing import Any

from PIL import Image

MOST_BYTES = 4 * 2**20
"""So that a phone on a poor line does not wait long for one."""
FEW_COLOURS = 4096


def webp(image: Image.Image) -> bytes:
    """Line art is kept exactly, and a painting or a scan as well as its size allows."""
    tries: list[dict[str, Any]] = [{"quality": quality} for quality in (88, 60, 25, 0)]
    if image.getcolors(FEW_COLOURS):
        tries.insert(0, {"lossless": True, "quality": 25})
    for options in tries:
        file = BytesIO()
        image.save(file, "WEBP", method=1, **options)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()
