"""Pictures as people really save them."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from rollbook.domain.errors import Invalid, TooLarge
from rollbook.server.pictures.decoding import decode
from rollbook.server.pictures.jobs import Upload
from support.pdfs import pdf
from support.pictures import map_image, saved

PLAN = map_image().convert("L")


def decoded(data, page=1, longest_side=8000):
    return Image.open(BytesIO(decode(Upload(data, page, longest_side)).webp))


def photographed_sideways():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    return saved(PLAN.rotate(90, expand=True), "JPEG", exif=exif)


def ink_on_nothing():
    image = Image.new("RGBA", PLAN.size)
    image.putalpha(PLAN.point(lambda grey: 255 - grey))
    return saved(image)


@pytest.mark.parametrize(
    "data",
    [
        saved(PLAN),
        saved(PLAN.convert("P")),
        saved(PLAN.convert("I").point(lambda grey: grey * 257).convert("I;16")),
        ink_on_nothing(),
        saved(PLAN.convert("CMYK"), "JPEG", progressive=True),
        photographed_sideways(),
        saved(PLAN, "WEBP"),
    ],
    ids=["grey", "palette", "16 bits", "transparent", "print", "sideways", "webp"],
)
def test_each_way_of_saving_gives_the_same_picture_and_nothing_else(data):
    image = decoded(data)
    assert (image.size, dict(image.getexif())) == (PLAN.size, {})
    for point in ((5, 5), (100, 100), (450, 150), (400, 450)):
        assert image.convert("L").getpixel(point) == pytest.approx(PLAN.getpixel(point), abs=4)


def test_a_large_picture_is_scaled_down():
    assert decoded(saved(PLAN), longest_side=300).size == (300, 200)


def test_a_page_of_a_pdf_is_chosen():
    book = saved(Image.new("L", (60, 90)), "PDF", save_all=True, append_images=[PLAN])
    assert decode(Upload(book, 1, 900)).pages == 2
    page = decoded(book, 2, 901).convert("L")
    assert page.getpixel((450, 150)) == pytest.approx(PLAN.getpixel((450, 150)), abs=4)
    with pytest.raises(Invalid, match="no page 3: that PDF ends at page 2"):
        decoded(book, 3)


def test_too_many_pixels_are_refused_from_the_header_alone():
    header = b"IHDR" + struct.pack(">IIBBBBB", 10_001, 10_000, 8, 0, 0, 0, 0)
    small = saved(PLAN)
    claimed = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    with pytest.raises(TooLarge, match=r"10,001 by 10,000 pixels.*100 megapixels"):
        decoded(claimed)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(PLAN)[:400], "picture is damaged or cut short"),
        (saved(PLAN, "PDF")[:400], "PDF is damaged or cut short"),
        (pdf("", locked=True), "locked with a password"),
        (saved(PLAN, "TIFF"), "not a PNG, JPEG, WebP or PDF"),
    ],
    ids=["png", "pdf", "locked", "tiff"],
)
def test_what_cannot_be_read_is_refused_by_name(data, cause):
    with pytest.raises(Invalid, match=cause):
        decoded(data)
