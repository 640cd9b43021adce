"""Laying out a picture that has no axes, in its own units, across and down from the top left.

It is `BARE_AREA` units wide. Its marks keep those units until `plot` is given them.
"""

import math
from collections.abc import Iterable
from typing import Any

from tracer.explain.blocks import Mark, Plot, Point
from tracer.explain.lettering import BARE_AREA, TYPE, text_width
from tracer.explain.words import Words


def box(left: float, top: float, width: float, height: float, radius: float = 0) -> list[Point]:
    """A rectangle, whose corners are round if it has a radius."""
    xs, ys = (left + radius, left + width - radius), (top + radius, top + height - radius)
    centres = (xs[1], ys[1]), (xs[0], ys[1]), (xs[0], ys[0]), (xs[1], ys[0])
    return [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + n / 3) * math.pi / 2 for n in range(4 if radius else 1))
    ]


def label(
    spot: Point,
    text: Words,
    tone: str = "",
    size: float = TYPE,
    *,
    room: float = BARE_AREA,
    term: str = "",
) -> Mark:
    """With its middle at the height of the spot, and in smaller type if it needs more room."""
    size = min(size, round(room / (text_width(text, 1, "quiet" not in tone) or 1), 1))
    x, y = spot
    return Mark("label", [(x, y + 0.35 * size)], tone, text=text, term=term, size=size)


def plot(name: str, title: Words, marks: Iterable[Mark], height: float, **fields: Any) -> Plot:
    scaled = [
        mark._replace(points=[(x / BARE_AREA, 1 - y / height) for x, y in mark.points])
        for mark in marks
    ]
    return Plot(name, title, scaled, aspect=BARE_AREA / height, **fields)
