"""The sandbox's job that turns a referee's file into the picture that is stored."""

from io import BytesIO
from math import sqrt

import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from rollbook.domain.errors import Invalid, TooLarge
from rollbook.server.pictures.encoding import webp
from rollbook.server.pictures.jobs import Decoded, Upload

MOST_PIXELS = 100_000_000
KEPT_PIXELS = 16_000_000
"""A larger picture is scaled down, as phones cannot draw it."""
PAGE_PIXELS = 8_000_000
"""About 300 to the inch, on a page of a book."""

Image.MAX_IMAGE_PIXELS = None  # `_opened` has a limit of its own, and words for it.


def decode(upload: Upload) -> Decoded:
    is_pdf = b"%PDF-" in upload.data[:1024]
    image, pages = _page(upload) if is_pdf else (_opened(upload), 1)
    # Paper lies under what is transparent, or black lines would be lost on a dark page.
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    return Decoded(webp(flat), flat.width, flat.height, pages)


def _scale(size: tuple[float, float], pixels: int, longest_side: int) -> float:
    return min(sqrt(pixels / (size[0] * size[1])), longest_side / max(size))


def _opened(upload: Upload) -> Image.Image:
    if upload.page > 1:
        raise Invalid("Only a PDF has pages to choose from")
    try:
        image: Image.Image = Image.open(BytesIO(upload.data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MOST_PIXELS:
            raise TooLarge(
                f"That picture is {image.width:,} by {image.height:,} pixels, and one may have "
                f"at most {MOST_PIXELS // 10**6} megapixels"
            )
        scale = _scale(image.size, KEPT_PIXELS, upload.longest_side)
        size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
        image = _in_colour(image)
        image.thumbnail(size)
        return ImageOps.exif_transpose(image)
    except UnidentifiedImageError:
        raise Invalid("That is not a PNG, JPEG, WebP or PDF file; save it as one") from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid("That picture is damaged or cut short") from None


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16 bits of grey would clip all but the darkest to white.
        image = image.point(lambda grey: grey / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _page(upload: Upload) -> tuple[Image.Image, int]:
    try:
        book = pypdfium2.PdfDocument(upload.data)
        if upload.page > len(book):
            raise Invalid(f"There is no page {upload.page}: that PDF ends at page {len(book)}")
        page = book[upload.page - 1]
        # A pixel short, because the renderer rounds up.
        scale = _scale(page.get_size(), PAGE_PIXELS, upload.longest_side - 1)
        return page.render(scale=scale).to_pil(), len(book)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Invalid("That PDF is locked with a password; save a copy without one") from None
        raise Invalid("That PDF is damaged or cut short") from None
