"""Finding the pictures that a walkthrough holds, so that each can be taken away alone."""

from collections import deque
from collections.abc import Iterable, Iterator

from tracer.explain.blocks import Block, Fold, Matrix, Panel, Plot
from tracer.explain.section import Section

Picture = Plot | Matrix


def in_blocks(blocks: Iterable[Block]) -> Iterator[Picture]:
    for block in blocks:
        if isinstance(block, Picture):
            yield block
        elif isinstance(block, Panel):
            yield from in_blocks(block.blocks)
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


def by_name(pictures: Iterable[Picture]) -> dict[str, Picture]:
    """The first picture of each name."""
    found: dict[str, Picture] = {}
    for picture in pictures:
        found.setdefault("matrix" if isinstance(picture, Matrix) else picture.name, picture)
    return found
