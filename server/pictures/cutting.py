"""The sandbox's job that cuts out what players may have of a picture."""

from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageStat

from rollbook.domain.state.pictures import Polygon, Stencil
from rollbook.server.pictures.encoding import webp
from rollbook.server.pictures.jobs import Cutting

RIM = 6
"""Paint takes its colour from this many pixels round it."""


def cut(cutting: Cutting) -> list[bytes]:
    source = Image.open(BytesIO(cutting.source), formats=("WEBP",)).convert("RGB")
    return [webp(_cut_out(source, stencil)) for stencil in cutting.stencils]


def _cut_out(source: Image.Image, stencil: Stencil) -> Image.Image:
    xs, ys = zip(*stencil.outline, strict=True)
    left, top = min(xs), min(ys)
    piece = source.crop((left, top, max(xs), max(ys)))

    def mask(*polygons: Polygon, rim: int = 0) -> Image.Image:
        drawn = Image.new("L", piece.size)
        pen = ImageDraw.Draw(drawn)
        for polygon in polygons:
            points = [(x - left, y - top) for x, y in polygon]
            pen.polygon(points, fill=255)
            if rim:
                pen.line([*points, points[0]], fill=255, width=2 * rim)
        return drawn

    inside = mask(stencil.outline)
    shown = ImageChops.subtract(inside, mask(*stencil.painted))
    # A hole would show players where to look, so paint matches what they may see around it.
    for polygon in stencil.painted:
        around = ImageChops.darker(mask(polygon, rim=RIM), shown)
        colour = ImageStat.Stat(piece, around).median if around.getbbox() else [255] * 3
        piece.paste(tuple(colour), mask=mask(polygon))
    # Pasted on a blank, because a pixel that is merely made transparent keeps its colour.
    cutout = Image.new("RGBA", piece.size)
    cutout.paste(piece, mask=inside)
    return cutout
