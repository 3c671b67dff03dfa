"""The referee's own pictures, as maps, handouts and portraits."""

from rollbook.domain.kernel.mechanic import Mechanic, defined_in
from rollbook.domain.mechanics.pictures import album, handouts, outlines, stencils

PICTURES = Mechanic(
    name="pictures",
    **defined_in(album, handouts, outlines, stencils),
    moves=(
        album.add_picture,
        outlines.outline_area,
        outlines.erase_outline,
        album.paint_out,
        album.remove_paint,
        handouts.show_picture,
        handouts.put_away,
        album.remove_picture,
    ),
    on_move_end=outlines.keep_cutouts_true,
)
