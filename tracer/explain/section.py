"""A section holds one idea, said once. A list of them makes both a document and its player."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from tracer.explain.blocks import Block, Heading, Panel, Paragraph, Plot, Step, keep
from tracer.explain.words import Words, advised, say, styled
from tracer.options.settings import Options
from tracer.read.origin import Origin

# Slots, and panels that only the player has. A function spares text the cost of drawing them.
Scenery = Sequence[Panel] | Callable[[], Sequence[Panel]]


@dataclass(frozen=True)
class Section:
    """In the player it is one step, which shows all its blocks, unless it has its own steps."""

    name: str  # for --sections
    phase: str
    title: Words
    lead: Words = ""
    _: KW_ONLY
    blocks: Iterable[Block] = ()
    scenery: Scenery = ()
    moment: int | None = None
    works: Sequence[str] = ()  # the keys of the values that it works
    steps: Iterable[Step] | None = None
    length: int = 0  # how many of those are rows, thresholds or batches
    parts: Sequence[Section] = ()
    early: bool = False  # whether the player shows it straight after the input
    # What stands in its place with --brief, and in text or Markdown of a long input.
    short: Callable[[Section], Iterable[Section]] = lambda section: [section]
    simple_steps: Iterable[Step] | None = None  # in place of its steps, with --simple

    def __post_init__(self) -> None:
        keep(self, "blocks")


def as_results(blocks: Iterable[Block], scenery: Scenery = (), phase: str = "Results") -> Section:
    """The section that "Skip to the results" leads to."""
    return Section("results", phase, "Results", blocks=blocks, scenery=scenery, works=["results"])


def only_in_full(section: Section) -> Section:
    """The section, which the short form leaves out."""
    return replace(section, short=lambda _: ())


def shorter(section: Section, blocks: Iterable[Block]) -> Section:
    """The section, which has these blocks in its short form."""
    return replace(section, short=lambda full: [replace(full, blocks=blocks)])


def summed_up(sections: Iterable[Section], short: Callable[[], Section]) -> Iterator[Section]:
    """The sections, which the short form replaces with a single one."""
    for at, section in enumerate(sections):
        yield replace(section, short=lambda _: [short()]) if at == 0 else only_in_full(section)


def _any(_: Block) -> bool:
    return True


def slot(caption: Words, width: int, takes: Callable[[Block], bool] = _any) -> Panel:
    """A panel that the player fills with the section's blocks. One that takes any comes last."""
    return Panel(caption, (), width, takes=takes)


def beside(caption: Words, picture: Plot | None = None) -> list[Panel]:
    """The main picture, and next to it the other blocks. By default the picture is a block too."""
    main = Panel("", [picture], 7) if picture else slot("", 7, lambda b: isinstance(b, Plot))
    return [replace(main, main=True), slot(caption, 5)]


def featured(plot: Plot, width: int = 6) -> Panel:
    """The picture that a step's sentence is about."""
    return Panel(plot.title, [plot], width, main=True)


def is_remark(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.tone == "remark"


def advice(text: str, key: str, value: object = None) -> Paragraph:
    """A sentence about an option, which a lesson and the player leave out."""
    return Paragraph(say(text, advised(key, value)), "advice")


def _is_advice(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.tone == "advice"


def as_blocks(sections: Iterable[Section], advises: bool, level: int = 1) -> Iterator[Block]:
    for section in sections:
        yield Heading(section.title, level, section.works)
        if section.lead:
            yield Paragraph(section.lead)
        yield from (block for block in section.blocks if advises or not _is_advice(block))
        yield from as_blocks(section.parts, advises, level + 1)


def staged(blocks: Iterable[Block], scenery: Sequence[Panel] = ()) -> list[Panel]:
    """A step's panels: those among the blocks, and then the scenery with its slots filled.

    A panel that is left empty is not shown.
    """
    own: list[Panel] = []
    stage = [*scenery]
    if not any(panel.takes is _any for panel in stage):
        stage.insert(0, slot("", 12))
    for block in blocks:
        if isinstance(block, Panel):
            own.append(block)
        elif not _is_advice(block):
            at = _slot_for(block, stage)
            stage[at] = replace(stage[at], blocks=[*stage[at].blocks, block])
    return [panel for panel in (*own, *stage) if panel.blocks]


def _slot_for(block: Block, stage: Sequence[Panel]) -> int:
    """The place of a slot that asks for such a block, or else of the one that takes any."""
    willing = [at for at, panel in enumerate(stage) if panel.takes and panel.takes(block)]
    particular = [at for at in willing if stage[at].takes is not _any]
    return (particular or willing)[0]


def _leaves(sections: Iterable[Section]) -> Iterator[Section]:
    for section in sections:
        if section.parts:
            yield from _leaves(section.parts)
        else:
            yield section


def _as_played(sections: Iterable[Section]) -> list[Section]:
    """The input, then whatever is early, and then the rest in their order."""
    rest = [*_leaves(sections)]
    opening = [rest.pop(0)] if rest and rest[0].name == "input" else []
    return [*opening, *sorted(rest, key=lambda section: not section.early)]


def as_steps(sections: Iterable[Section], closing: Words = "") -> Iterator[Step]:
    """The player says `closing` in a section that has no lead."""
    for section in _as_played(sections):
        if section.steps is not None:
            yield from (replace(step, phase=step.phase or section.phase) for step in section.steps)
        else:
            yield _as_one_step(section, closing)


def _as_one_step(section: Section, closing: Words) -> Step:
    scenery = section.scenery() if callable(section.scenery) else section.scenery
    return Step(
        section.title,
        section.lead or closing,
        staged(section.blocks, scenery),
        moment=section.moment,
        phase=section.phase,
        works=section.works,
    )


def as_panel(sections: Iterable[Section], door: str) -> Panel:
    """The first section that works a value, to show by itself."""
    every = (each for section in sections for each in (section, *section.parts))
    return panel_of(next(each for each in every if door in each.works))


def panel_of(section: Section) -> Panel:
    return Panel(section.title, [Paragraph(section.lead), *section.blocks], 12)


def title_of(options: Options, origin: Origin, otherwise: Words) -> Words:
    is_a_lessons_file = options.in_lesson and origin.paths  # whose name tells a student nothing
    given = options.title or ("" if is_a_lessons_file else origin.title)
    return styled(given, "data") if given else otherwise
