"""What stands round a picture's area: its title, its legend and its axes, set so that none meet."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from tracer.explain.blocks import Mark, Plot
from tracer.explain.lettering import TYPE, WIDTH, shortened, text_width, wrapped
from tracer.explain.words import Words, plain

LINE = 18  # from one line of text to the next
EDGE = 8
KEY = 28  # the room for a legend's sample
_NAME = 130  # the most room that a name takes beside the area
_SLANT = 0.71  # the height, and the width, of a unit of text at 45 degrees


class Text(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str = ""
    turn: int = 0


class Key(NamedTuple):
    tone: str
    x: float
    y: float
    lines: list[Text]


class Frame(NamedTuple):
    """The title and the keys are placed in the picture, and other text from the area's corner."""

    left: float
    top: float
    width: float
    height: float
    whole_height: float
    title: list[Text]
    keys: list[Key]
    rules: list[float]
    ticks: list[Text]
    names: list[Text]


def _lines(lines: Sequence[str], x: float, y: float, anchor: str = "") -> list[Text]:
    return [Text(line, x, y + LINE * at, anchor) for at, line in enumerate(lines)]


def _keys(legend: Sequence[tuple[str, Words]], left: float, y: float) -> Iterator[Key]:
    """The keys run on like words."""
    x, below = left, y
    for tone, words in legend:
        sample = KEY if tone else 0
        lines = wrapped(words, WIDTH - EDGE - left - sample, most=3)
        wide = sample + max(map(text_width, lines), default=0)
        if x > left and x + wide > WIDTH - EDGE:
            x, y = left, below
        yield Key(tone, x, y - 5, _lines(lines, x + sample, y, "start"))
        x, below = x + wide + 16, max(below, y + LINE * len(lines) + 2)


def _foot(keys: Sequence[Key]) -> float:
    return max((text.y + 8 for key in keys for text in key.lines), default=0)


def _apart(ticks: Sequence[Text], starts: Sequence[float], room: Sequence[float]) -> list[Text]:
    """Without any tick that would run into the one before it."""
    kept, reached = [], -float("inf")
    for tick, start, needed in zip(ticks, starts, room):
        if start >= reached:
            kept.append(tick)
            reached = start + needed
    return kept


def _ticks_across(plot: Plot, left: float, width: float, y: float) -> tuple[list[Text], float]:
    """The ticks, and their depth. Crowded numbers thin out, and crowded names wrap or slant."""
    ticks = [Text(plain(words), share * width, y) for share, words in plot.x.ticks]
    ticks = sorted((tick for tick in ticks if tick.text), key=lambda tick: tick.x)
    if not ticks:
        return [], 0
    places = [tick.x for tick in ticks]
    needed = [text_width(tick.text) + 6 for tick in ticks]
    inside = [2 * min(left + x, WIDTH - left - x) for x in places]
    kept = _apart(ticks, [x - wide / 2 for x, wide in zip(places, needed)], needed)
    fits = kept == ticks and all(wide - 6 <= room for wide, room in zip(needed, inside))
    if fits or not any(letter.isalpha() and letter != "e" for t in ticks for letter in t.text):
        return kept, LINE
    gaps = [WIDTH, *(b - a for a, b in pairwise(places)), WIDTH]
    rooms = [min(*beside, edge) - 6 for beside, edge in zip(pairwise(gaps), inside)]
    if all(room >= min(wide - 6, 75) for room, wide in zip(rooms, needed)):
        names = [wrapped(tick.text, room) for tick, room in zip(ticks, rooms)]
        set_lines = [text for name, x in zip(names, places) for text in _lines(name, x, y)]
        return set_lines, LINE * max(map(len, names))
    slanted = [
        Text(shortened(text, min(_NAME, (left + x - 4) / _SLANT)), x + 4, y - 4, "end", -45)
        for text, x, *_ in _apart(ticks, places, [LINE / _SLANT] * len(ticks))
    ]
    return slanted, 10 + _SLANT * max(text_width(tick.text) for tick in slanted)


def anchor_of(label: Mark) -> str:
    """Which end of a label stands on its point. With neither, its middle does."""
    return next((word for word in label.tone.split() if word in ("start", "end")), "")


def reach(label: Mark) -> tuple[float, float, float, float]:
    """How far a label reaches from its point: left, right, up and down."""
    words, size = label.tone.split(), label.size or TYPE
    long = text_width(label.text, size, "quiet" not in words)
    before = {"start": 0, "end": long, "": long / 2}[anchor_of(label)]
    if "upright" in words:
        return size, size / 4, long - before, before
    return before, long - before, size, size / 4


def _overhang(plot: Plot, width: float) -> list[float]:
    """How far the labels and the dots reach beyond an area this wide: left, right, up and down."""
    height, most = width / plot.aspect, [0.0] * 4
    for mark in plot.marks:
        if mark.shape in ("dot", "label"):
            reaches = reach(mark) if mark.shape == "label" else [mark.size or 5] * 4
            for x, y in mark.points:
                spare = (x * width, (1 - x) * width, (1 - y) * height, y * height)
                most = [max(old, far - room) for old, far, room in zip(most, reaches, spare)]
    return most


def frame(plot: Plot, titled: bool) -> Frame:
    side_ticks = [
        (y, shortened(words, _NAME)) for y, words in sorted(plot.y.ticks, key=itemgetter(0))
    ]
    tick_room = max((text_width(text) + 8 for _, text in side_ticks), default=0)
    side_name = wrapped(plot.y.name, (WIDTH - 100 - tick_room) / plot.aspect + 16, most=3)
    ends = {share: min(text_width(words) / 2, 50) for share, words in plot.x.ticks}
    name_room = LINE * len(side_name) + 4 if side_name else 0
    left = max(EDGE, 2 + name_room + tick_room, 2 + ends.get(0, 0))
    right = max(2 * EDGE if plot.x.ticks else EDGE, 2 + ends.get(1, 0))
    over_left, over_right, _, _ = _overhang(plot, WIDTH - left - right)
    left = round(left if side_ticks else max(left, name_room + min(over_left + 4, _NAME)))
    width = round(WIDTH - left - max(right, min(over_right + 4, _NAME)))
    height = round(width / plot.aspect)
    _, _, over_top, over_bottom = _overhang(plot, width)

    title = wrapped(plot.title, WIDTH - 2 * EDGE, bold=True, most=3) if titled else []
    under_title = LINE * len(title) + 12 if title else 0
    keys = min(([*_keys(plot.legend, x, under_title + 16)] for x in (left, EDGE)), key=_foot)
    under_keys = max(_foot(keys), under_title)
    top = round(under_keys + max(10, over_top + 2))

    floor = height + max(over_bottom, 3)
    across, depth = _ticks_across(plot, left, width, floor + LINE - 2)
    middle = left + width / 2
    foot_name = wrapped(plot.x.name, 2 * min(middle, WIDTH - middle) - 4, most=3)
    names = _lines(foot_name, width / 2, floor + depth + LINE + 2)
    for at, line in enumerate(wrapped(plot.y.name, height + 16, most=len(side_name))):
        names.append(Text(line, TYPE + LINE * at - left, height / 2, turn=-90))
    up = [Text(text, -8, (1 - y) * height + 5, "end") for y, text in side_ticks]
    up = _apart(up, [-tick.y for tick in up], [TYPE] * len(up))
    return Frame(
        left=left,
        top=top,
        width=width,
        height=height,
        whole_height=round(top + floor + depth + LINE * len(foot_name) + 10),
        title=_lines(title, WIDTH / 2, 22),
        keys=keys,
        rules=[(1 - y) * height for y, _ in side_ticks],
        ticks=[*up, *across],
        names=names,
    )
