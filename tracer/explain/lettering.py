"""The room that text takes in a picture, in the picture's own units.

The reader's font is unknown, so widths are those of a wide one, DejaVu Sans.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from tracer.explain.blocks import Mark, Point
from tracer.explain.words import Words, plain

WIDTH = 440
TYPE = 15
AREA = 360  # the width of the area between axes, if the ticks are short
BARE_AREA = 424  # and with no axes

_EMS = {
    **dict.fromkeys("ijl'", 0.28),
    **dict.fromkeys(" .,:;|/-IJf", 0.34),
    **dict.fromkeys("()[]!rt", 0.41),
    **dict.fromkeys("cszkvxy", 0.57),
    **dict.fromkeys("w+=<>#", 0.84),
    **dict.fromkeys("mMW%@…", 1.0),
}
_BOLD = 1.14
_TRIED = (-1.6, 0.4, -0.6, *sorted((step / 2 for step in range(-16, 15)), key=abs))  # in lines


def _ems(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return _EMS.get(letter, 0.74 if letter.isupper() else 0.64)


def text_width(words: Words, size: float = TYPE, bold: bool = False) -> float:
    return sum(map(_ems, plain(words))) * size * (_BOLD if bold else 1)


def shortened(words: Words, room: float, size: float = TYPE, bold: bool = False) -> str:
    """With its middle left out if it is too wide, since names often differ only at one end."""
    text = whole = plain(words)
    kept = min(len(whole), int(4 * room / size))
    while text_width(text, size, bold) > room and kept > 0:
        kept -= 1
        tail = kept // 3
        text = f"{whole[: kept - tail].rstrip()}…{whole[len(whole) - tail :].lstrip()}"
    return text


def wrapped(
    words: Words, room: float, size: float = TYPE, bold: bool = False, most: int = 2
) -> list[str]:
    """At most so many lines, broken between words. What still does not fit is shortened."""
    lines: list[str] = []
    for word in plain(words).split():
        if lines and (len(lines) == most or text_width(f"{lines[-1]} {word}", size, bold) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, room, size, bold) for line in lines]


class _Box(NamedTuple):
    left: float
    low: float
    right: float
    high: float

    def shared(self, other: "_Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        up = min(self.high, other.high) - max(self.low, other.low)
        return max(across, 0) * max(up, 0)


def _all_along(line: Sequence[Point]) -> list[Point]:
    corners = np.array(line)
    travelled = np.concatenate([[0], np.abs(np.diff(corners, axis=0)).sum(axis=1).cumsum()])
    even = np.linspace(0, travelled[-1], 80)
    return [*zip(*(np.interp(even, travelled, axis).tolist() for axis in corners.T))]


def placed(labels: Iterable[Mark], *lines: Sequence[Point]) -> list[Mark]:
    """Each label of a square plot, moved from the point that it names to the nearest clear place.

    A clear place is inside the area, and off the lines and the earlier labels.
    """
    labels = list(labels)
    inside = _Box(0, 0, AREA, AREA)
    spots = [spot for line in lines for spot in _all_along(line)]
    spots += [label.points[0] for label in labels]
    dots = [_Box(x * AREA - 5, y * AREA - 5, x * AREA + 5, y * AREA + 5) for x, y in spots]
    taken: list[_Box] = []

    def cost(box: _Box) -> float:
        outside = box.shared(box) - box.shared(inside)
        covered = sum(map(box.shared, taken))
        return round(100 * (outside + covered) + sum(map(box.shared, dots)), 3)

    def moved(label: Mark) -> Mark:
        size = label.size or TYPE
        wide = text_width(label.text, size, "quiet" not in label.tone)
        x, y = label.points[0][0] * AREA, label.points[0][1] * AREA
        lefts = {"start": x + 9, "end": x - 9 - wide, "": max(0, min(x - wide / 2, AREA - wide))}
        lows = [y + lines * size for lines in _TRIED]
        boxes = {
            _Box(left, low, left + wide, low + 1.2 * size): side
            for low, (side, left) in product(lows, lefts.items())
        }
        best = min(boxes, key=cost)
        taken.append(best)
        side = boxes[best]
        anchor = {"start": best.left, "end": best.right, "": best.left + wide / 2}[side]
        spot = (anchor / AREA, (best.low + 0.25 * size) / AREA)
        return label._replace(points=[spot], tone=f"{label.tone} {side}".strip())

    return [*map(moved, labels)]
