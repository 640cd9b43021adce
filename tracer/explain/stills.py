"""Finding the pictures that a walkthrough holds, so that each can be taken away alone."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tracer.errors import Note
from tracer.explain.blocks import Block, Document, Fold, Matrix, Panel, Paragraph, Plot
from tracer.explain.section import Section
from tracer.explain.words import Words
from tracer.phrases import option, quoted

Picture = Plot | Matrix

_OF_ONE_CLASS = "trace, with one positive class ({positive})"
# Where a picture comes from, for a reader whose input lacks it.
_COMES_FROM = {
    "matrix": "trace, on rows that have one class each",
    **dict.fromkeys(("precision", "recall"), _OF_ONE_CLASS),
    **dict.fromkeys(("dots", "tree"), f"{_OF_ONE_CLASS} and all four counts"),
    "harmonic": f"{_OF_ONE_CLASS}, where precision and recall are both defined",
    "averages": "trace, on rows or a matrix",
    **dict.fromkeys(("scores", "roc", "pr", "pairs", "gains"), "sweep, on the scores of one class"),
    "reliability": "calibration, on probabilities",
}


def in_blocks(blocks: Iterable[Block], caption: Words = "") -> Iterator[Picture]:
    """A matrix takes its panel's caption, which may name its threshold or its model."""
    for block in blocks:
        if isinstance(block, Matrix):
            yield replace(block, title=block.title or caption)
        elif isinstance(block, Plot):
            yield block
        elif isinstance(block, Panel):
            yield from in_blocks(block.blocks, block.caption)
        elif isinstance(block, Fold):
            yield from in_blocks([*block.instead, *block.blocks])


def in_sections(sections: Iterable[Section]) -> Iterator[Picture]:
    """Those that are printed, then those that only the player has, then each last step's."""
    every = [each for section in sections for each in (section, *section.parts)]
    for section in every:
        yield from in_blocks(section.blocks)
    for section in every:
        yield from in_blocks(section.scenery() if callable(section.scenery) else section.scenery)
    for section in every:
        for last in deque(section.steps or (), maxlen=1):
            yield from in_blocks(last.body)


def name_of(picture: Picture) -> str:
    return "matrix" if isinstance(picture, Matrix) else picture.name.split()[0]


def by_name(pictures: Iterable[Picture]) -> dict[str, Picture]:
    """The first picture of each name."""
    found: dict[str, Picture] = {}
    for picture in pictures:
        found.setdefault(name_of(picture), picture)
    return found


def as_plot(picture: Picture) -> Plot:
    if isinstance(picture, Plot):
        return picture
    from tracer.explain.matrix_plot import matrix_plot

    return matrix_plot(picture)


def why_not(name: str | None, names: Sequence[str]) -> str:
    has = f"This input's pictures are: {', '.join(names)}." if names else "This input has none."
    if name is None and not names:
        return "An SVG file holds a picture, and this has none. Use another format."
    if name is None:
        example = option("figure", names[0])
        return f"An SVG file holds one picture. Name it, as in {example}. {has}"
    source = f" The picture {name} comes from {_COMES_FROM[name]}." if name in _COMES_FROM else ""
    source = source.format(positive=option("positive"))
    return f"There is no picture named {quoted(name)} here. {has}{source}"


def alone(plot: Plot, notes: Sequence[Note], format: str) -> Document:
    """A document of one picture. Text has the picture's text alternative in its place."""
    block = Paragraph(plot.alt or plot.title) if format == "text" else plot
    return Document(plot.title, (), [block], notes=notes)
