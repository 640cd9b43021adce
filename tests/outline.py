"""A page as text: its answer, its steps, the rest of its working, and what is behind each door.

A part is spelt out once, where it first appears. What is long is cut, and a checksum stands for
the part that was cut. A door is [text>key], and a cell's states follow it in braces.
"""

import re
import zlib
from itertools import groupby

import lxml.html

_BLOCKS = {"div", "section", "article", "details", "header", "main", "dl", "ul", "ol", "li"}
_BLOCKS |= {"p", "table", "figure", "pre", "summary", "dt", "dd", "template", "fieldset"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_PLACE = ("points", "cx", "cy", "x", "y", "y1", "d")


def _cut(items, head, tail):
    if len(items) <= head + tail + 1:
        return items
    middle = items[head:-tail]
    checksum = zlib.crc32("\n".join(middle).encode()) % 0x10000
    return [*items[:head], f"({len(middle)} more #{checksum:04x})", *items[-tail:]]


def _classes(element):
    return element.get("class", "").split()


def _inline(element):
    inside = (element.text or "") + "".join(_inline(each) + (each.tail or "") for each in element)
    if "door" in _classes(element):
        return f"[{inside}>{element.get('href').removeprefix('#at-')}]"
    if element.get("role") == "math":
        doors = "".join(" " + _inline(each) for each in element.find_class("door"))
        return f"{element.get('aria-label')}{doors} "
    if re.search(r"\d%", element.get("style", "")):
        return f" {inside}<{element.get('style')}> "
    if element.tag == "mark" or "new" in _classes(element):
        return f"*{inside}*"
    if "bar" in _classes(element):
        return f" <{' '.join([*_classes(element)[1:], inside])}> "
    return f" {inside} " if element.tag in {*_BLOCKS, "small"} else inside


def _words(element):
    return " ".join(_inline(element).split())


def _table(table):
    def cell(element):
        states = [each for each in _classes(element) if each not in ("r", "corner")]
        return _words(element) + (f" {{{' '.join(states)}}}" if states else "")

    rows = [
        ("> " if row.get("aria-current") else "| ") + " | ".join(_cut([*map(cell, row)], 7, 2))
        for row in table.iter("tr")
    ]
    return _cut(rows, 5, 1)


def _mark(mark):
    place = " ".join(filter(None, map(mark.get, _PLACE))).split()
    since, until = mark.get("data-since", ""), mark.get("data-until", "")
    when = f"@{since}-{until}" if since or until else ""
    return " ".join(filter(None, [mark.text and repr(mark.text), *_cut(place, 6, 2), when]))


def _figure(figure):
    """Marks are in the picture's units, from the top left corner of its area."""
    yield f"figure {' '.join(_classes(figure))}: " + figure.find(".//svg").get("aria-label", "")
    if keys := figure.xpath(".//*[@data-key]"):
        yield "  legend: " + "; ".join(f"{_words(key)} {key.get('data-key')}" for key in keys)
    if stops := figure.get("data-stops"):
        rounded = re.sub(r"\d\.\d{5,}", lambda found: f"{float(found[0]):.4f}", stops)
        yield "  stops: " + " ".join(_cut(re.findall(r"\[[^][]*\]", rounded), 3, 1))
    marks = {}
    for mark in figure.iter("text", "polygon", "polyline", "circle", "path", "rect"):
        if mark.getparent().get("data-key") is not None:
            continue
        marks.setdefault(" ".join([mark.tag, *_classes(mark)]), []).append(_mark(mark))
    for sort, found in marks.items():
        yield f"  {sort}: " + "; ".join(_cut(found, 6 if "tick" in sort else 3, 2))


def _parts(element):
    """Each table, figure or paragraph, as its lines."""
    if not isinstance(element.tag, str) or element.tag in ("script", "style"):
        return
    if element.tag == "table":
        yield _table(element)
    elif element.tag == "figure":
        yield [*_figure(element)]
    elif element.tag == "pre":
        lit = [each.text_content().strip() for each in element.iter("mark")]
        yield ["code: " + " / ".join(lit or _cut(element.text_content().splitlines(), 1, 1))]
    elif "spanned" in _classes(element):
        yield [" ".join(_cut([*map(_words, element)], 7, 1))]
    elif any(each.tag in _BLOCKS for each in element):
        for each in element:
            yield from _parts(each)
    elif text := _words(element):
        anchors = [f"#{key.removeprefix('at-')}" for key in element.xpath("span/@id")]
        yield [" ".join([text, *anchors])]


class _Once:
    def __init__(self):
        self.seen = set()

    def lines(self, *elements):
        """A part that came before is given by the start of its first line."""
        for element in elements:
            for part in _parts(element):
                whole = "\n".join(part)
                if whole not in self.seen:
                    yield from (f"  {line}" for line in part)
                elif whole.startswith(("|", "figure")):
                    yield f"  again #{zlib.crc32(whole.encode()) % 0x10000:04x}: {part[0][:40]}"
                self.seen.add(whole)


def _steps(page, once):
    panels = page.xpath("//template[@data-panel]")
    before = []

    def step(frame, reader):
        nonlocal before
        places = frame.get("data-panels").split()
        new = [panels[int(at)] for at in places if at not in before]
        gone = len({*before} - {*places})
        before = places
        marks = [
            f"{key}={frame.get(f'data-{key}')}".rstrip("=")
            for key in ("works", "moment", "error")
            if f"data-{key}" in frame.attrib
        ]
        title, lead = (_words(frame.find_class(part)[0]) for part in ("title", "lead"))
        head = f"step: {title} ({', '.join([*marks, f'panels +{len(new)} -{gone}'])})"
        return "\n".join([head, f"  {lead}", *reader.lines(*new)])

    frames = page.xpath("//template[@data-panels]")
    for _, phase in groupby(frames, lambda frame: frame.get("data-phase")):
        phase = [*phase]
        is_a_walk = len(phase) > 8
        yield from _cut(
            [
                step(frame, _Once() if is_a_walk and 3 <= at < len(phase) - 1 else once)
                for at, frame in enumerate(phase)
            ],
            3 if is_a_walk else len(phase),
            1,
        )


def outline(html):
    page, once = lxml.html.fromstring(html), _Once()
    lines = [*once.lines(*page.xpath("//main/header"))]
    lines += ["answer:", *once.lines(*page.xpath("//*[@aria-label='Answer']"))]
    lines += _steps(page, once)
    lines += ["the whole working:", *once.lines(*page.xpath("//article"))]
    doors = [
        (each.get("id").removeprefix("at-"), each) for each in page.xpath("//*[@class='behind']")
    ]
    cells = [pair for pair in doors if re.search(r"\d", pair[0])]
    lines += [
        "\n".join([f"door {key}:", *once.lines(each)])
        for key, each in doors
        if (key, each) not in cells
    ]
    listed = ["\n".join([f"door {key}:", *_Once().lines(each)]) for key, each in cells]
    return "\n".join([*lines, *_cut(listed, 3, 1)]) + "\n"
