"""Measuring outlines."""

from rollbook.domain.state.pictures import Box, Point, Polygon


def box_of(polygon: Polygon) -> Box:
    xs, ys = zip(*polygon, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def corners(box: Box) -> Polygon:
    x, y, width, height = box
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def touch(one: Box, other: Box) -> bool:
    x, y, width, height = one
    left, top, across, down = other
    return x <= left + across and left <= x + width and y <= top + down and top <= y + height


def encloses(outer: Polygon, inner: Polygon) -> bool:
    return all(_holds(outer, point) for point in inner)


def _holds(polygon: Polygon, point: Point) -> bool:
    """A point is inside if a ray that runs east from it crosses an odd number of sides."""
    x, y = point
    inside = False
    for (x1, y1), (x2, y2) in zip(polygon, (*polygon[1:], polygon[0]), strict=True):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
    return inside
