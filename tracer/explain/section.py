"""A section holds one idea. A list of them makes both a document and its player."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tracer.explain.blocks import Block, Document, Heading, Panel, Paragraph, Step, WhatIf
from tracer.explain.words import Words, styled
from tracer.measure.options import Options
from tracer.read.origin import Origin

Stage = Callable[[Sequence[Block]], Sequence[Panel]]


def _alone(blocks: Sequence[Block]) -> list[Panel]:
    return [Panel("", blocks, 12)] if blocks else []


@dataclass(frozen=True)
class Section:
    """In the player it is one step that sets its blocks on a stage, unless it has its own steps."""

    name: str  # for --sections
    phase: str
    title: Words
    lead: Words = ""
    blocks: Iterable[Block] = ()
    stage: Stage = _alone
    moment: int | None = None
    steps: Iterable[Step] | None = None
    parts: Sequence[Section] = ()


def _is_advice(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.tone == "advice"


def as_blocks(sections: Iterable[Section], advice: bool, level: int = 1) -> Iterator[Block]:
    for section in sections:
        yield Heading(section.title, level, "results" if section.name == "results" else "")
        if section.lead:
            yield Paragraph(section.lead)
        yield from (block for block in section.blocks if advice or not _is_advice(block))
        yield from as_blocks(section.parts, advice, level + 1)


def as_steps(sections: Iterable[Section]) -> Iterator[Step]:
    for section in sections:
        if section.parts:
            yield from as_steps(section.parts)
        elif section.steps is not None:
            yield from section.steps
        else:
            panels = section.stage([block for block in section.blocks if not _is_advice(block)])
            yield Step(section.phase, section.title, section.lead, panels, moment=section.moment)


def title_of(options: Options, origin: Origin, otherwise: Words) -> Words:
    given = options.title or origin.title
    return styled(given, "data") if given else otherwise


def walkthrough(
    options: Options,
    origin: Origin,
    title: Words,
    facts: Sequence[Words],
    sections: Iterable[Section],
    headline: Words,
    length: int = 0,
    recap: Iterable[Block] = (),
    what_if: Callable[[], WhatIf] | None = None,
) -> Document:
    """The sections that were chosen, to read from top to bottom and to step through."""
    chosen = [section for section in sections if options.shows(section.name)]
    return Document(
        title_of(options, origin, title),
        [fact for fact in facts if fact],
        as_blocks(chosen, advice=not options.in_lesson),
        origin.story,
        as_steps(chosen),
        length,
        recap,
        "" if options.in_lesson else headline,
        origin.notes,
        what_if if options.shows("what-if") else None,
        options.math,
    )
