"""Laying out a picture that has no axes, in its own units, across and down from the top left."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tracer.explain.blocks import Block, Mark, Plot, Point
from tracer.explain.lettering import BARE_AREA, TYPE, text_width
from tracer.explain.words import Words


class Sheet(NamedTuple):
    height: float

    def at(self, x: float, y: float) -> Point:
        return x / BARE_AREA, 1 - y / self.height

    def box(
        self, left: float, top: float, width: float, height: float, radius: float = 0
    ) -> list[Point]:
        """A rectangle, whose corners are round if it has a radius."""
        xs, ys = (left + radius, left + width - radius), (top + radius, top + height - radius)
        centres = (xs[1], ys[1]), (xs[0], ys[1]), (xs[0], ys[0]), (xs[1], ys[0])
        return [
            self.at(x + radius * math.cos(angle), y + radius * math.sin(angle))
            for quarter, (x, y) in enumerate(centres)
            for angle in ((quarter + n / 3) * math.pi / 2 for n in range(4 if radius else 1))
        ]

    def label(
        self,
        spot: Point,
        text: Words,
        tone: str = "",
        size: float = TYPE,
        room: float = BARE_AREA,
        term: str = "",
    ) -> Mark:
        """With its middle at the height of the spot, and in smaller type if it needs more room."""
        size = min(size, round(room / (text_width(text, 1, "quiet" not in tone) or 1), 1))
        x, y = spot
        return Mark("label", [self.at(x, y + 0.35 * size)], tone, text=text, term=term, size=size)

    def plot(
        self, name: str, title: Words, marks: Sequence[Mark], alt: Words, *in_text: Block
    ) -> Plot:
        aspect = BARE_AREA / self.height
        return Plot(name, title, "", (), "", (), marks, alt=alt, aspect=aspect, in_text=in_text)
