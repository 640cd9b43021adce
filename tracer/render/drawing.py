"""A plot's marks as SVG elements, with plain attributes that any program reads."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tracer.explain.blocks import Mark, Plot, Point
from tracer.explain.figures import box
from tracer.explain.lettering import TYPE, WIDTH, shortened, text_width
from tracer.explain.words import plain
from tracer.render.margins import Frame, Key, anchor_of, frame, reach
from tracer.render.tones import COLOURS, Paint, colour_of, paint

_ORDER = ("area", "line", "dot", "label")
_HATCH = 8  # between the strokes of a hatching


class Element(NamedTuple):
    tag: str
    paint: Paint  # neighbours that are painted alike share a group
    own: Paint
    text: str = ""


class Drawing(NamedTuple):
    frame: Frame
    keys: list[tuple[Key, list[Element]]]  # each with its sample
    groups: list[tuple[Paint, list[Element]]]


def short(length: float) -> str:
    return f"{round(length, 2) + 0:g}"


def _hatching(corners: Sequence[Point]) -> str:
    """Strokes cut to a polygon. A pattern would need an id, which a page's copies would share."""
    edges = [*pairwise([*corners, corners[0]])]
    sums = [x + y for x, y in corners]
    path = ""
    for total in range(_HATCH * math.ceil(min(sums) / _HATCH), math.ceil(max(sums)), _HATCH):
        crossings = sorted(
            x + (to_x - x) * (total - x - y) / (to_x + to_y - x - y)
            for (x, y), (to_x, to_y) in edges
            if (x + y < total) != (to_x + to_y < total)
        )
        for start, end in zip(crossings[::2], crossings[1::2]):
            path += f"M{start:.1f} {total - start:.1f}l{end - start:.1f}-{end - start:.1f}"
    return path


def _outlined(mark: Mark, spots: Sequence[Point]) -> Iterator[Element]:
    painted = paint(mark.shape, mark.tone)
    if mark.shade is not None:
        painted["fill-opacity"] = round(mark.shade, 3)
    if mark.size:
        painted["stroke-width"] = mark.size
    points = " ".join(f"{short(x)},{short(y)}" for x, y in spots)
    tag = "polygon" if mark.shape == "area" else "polyline"
    yield Element(tag, painted, {"class": mark.tone, "points": points})
    if mark.shape == "area" and "hatched" in mark.tone.split():
        strokes: Paint = {"stroke": colour_of("area", mark.tone).light, "stroke-opacity": 0.6}
        yield Element("path", strokes, {"d": _hatching(spots)})


def _dots(mark: Mark, spots: Sequence[Point]) -> Iterator[Element]:
    text, words = plain(mark.text), mark.tone.split()
    radius = mark.size or (11 if text else 5)
    painted = paint("dot", mark.tone)
    if radius < 4:  # its edge would hide it
        painted["stroke-width"] = short(float(painted["stroke-width"]) * radius / 4)
    for x, y in spots:
        place: Paint = {"cx": short(x), "cy": short(y), "r": short(radius)}
        yield Element("circle", painted, {"class": mark.tone, **place})
        if text:
            size = min(1.2 * radius, 1.7 * radius / text_width(text, 1, bold=True))
            is_open = "hollow" in words or "outline" in words
            ink = colour_of("dot", mark.tone) if is_open else COLOURS["card"]
            place = {"x": short(x), "y": short(y + 0.36 * size), "font-size": short(size)}
            yield Element("text", {"fill": ink.light, "font-weight": "bold"}, place, text)


def _label(mark: Mark, spot: Point, area: Frame) -> Element:
    """It keeps off the ticks. Type that would leave the picture shrinks, and is then shortened."""
    (x, y), words, size = spot, mark.tone.split(), mark.size or TYPE
    if area.rules:
        x = max(x, min(reach(mark)[0] - 4, area.width if "end" in words else area.width / 2))
    own: Paint = {"class": f"label {mark.tone}".strip(), "x": short(x), "y": short(y)}
    before, after = x + (4 if area.rules else area.left), WIDTH - area.left - x
    room = {"start": after, "end": before, "": 2 * min(before, after)}[anchor_of(mark)]
    text, bold = plain(mark.text), "quiet" not in words
    if "upright" in words:
        own["transform"] = f"rotate(-90 {short(x)} {short(y)})"
    elif (wide := text_width(text, size, bold)) > room + 0.01:
        size *= max(0.8, 0.99 * room / wide)
        text = shortened(text, room, size, bold)
    painted = paint("label", mark.tone)
    if size != TYPE:
        painted["font-size"] = short(size)
    return Element("text", painted, own, text)


def _elements(mark: Mark, area: Frame, staged: bool) -> Iterator[Element]:
    spots = [(x * area.width, (1 - y) * area.height) for x, y in mark.points]
    if mark.shape == "label":
        parts = [_label(mark, spots[0], area)]
    else:
        parts = [*(_dots if mark.shape == "dot" else _outlined)(mark, spots)]
    for at, part in enumerate(parts):
        if mark.term:
            part.own["data-term"] = mark.term
        if staged and mark.since:
            part.own["data-since"] = mark.since
        if staged and mark.until is not None:
            part.own["data-until"] = mark.until
        if staged and mark.glide:
            part.own["data-glide"] = f"{mark.glide}{at or ''}"
        yield part


def _sample(key: Key, marks: Sequence[Mark]) -> Iterator[Element]:
    """A small copy of a mark that has this tone, or else its words. A line shows the most."""
    drawn = [mark for shape in ("line", "area", "dot") for mark in marks if mark.shape == shape]
    alike = [mark for mark in drawn if mark.tone == key.tone]
    alike += [mark for mark in drawn if {*key.tone.split()} <= {*mark.tone.split()}]
    like = alike[0] if alike else Mark("line", (), key.tone)
    mark, x, y = Mark(like.shape, (), key.tone, shade=like.shade), key.x, key.y
    if mark.shape == "dot":
        parts = _dots(mark, [(x + 14, y)])
    elif mark.shape == "area":
        parts = _outlined(mark, box(x + 6, x + 21, y - 7, y + 7))
    else:
        parts = _outlined(mark, [(x + 1, y), (x + 21, y)])
    for part in parts:
        part.own.pop("class", None)
        yield part


def drawing(plot: Plot, staged: bool, titled: bool) -> Drawing:
    """Outside a player, only the marks that last to the end are drawn."""
    area = frame(plot, titled)
    marks = [mark for mark in plot.marks if mark.points and (staged or mark.until is None)]
    marks.sort(key=lambda mark: _ORDER.index(mark.shape))
    elements = (element for mark in marks for element in _elements(mark, area, staged))
    groups = [(painted, [*run]) for painted, run in groupby(elements, lambda each: each.paint)]
    keys = [(key, [*_sample(key, plot.marks)] if key.tone else []) for key in area.keys]
    return Drawing(area, keys, groups)
