"""The one loop that narrates steps, whether they are rows, thresholds, ranks or batches."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Generic, Protocol, TypeVar

from tracer.count.selection import NARRATED, Selection
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Step, Steps
from tracer.explain.section import Section, is_remark, shorter, staged
from tracer.explain.words import Sentence, Words, advised, door, is_are, joined, more, say
from tracer.options.settings import Options
from tracer.phrases import several


class _Indexed(Protocol):
    @property
    def at(self) -> int: ...


ALL_ROWS = "rows"  # the door to the table of every step
S = TypeVar("S", bound=_Indexed)


class Narrator(ABC, Generic[S]):
    """A kind says what differs: its steps, their words, their panels and their table."""

    unit, units = "row", ""
    selection: Selection
    options: Options

    @abstractmethod
    def steps(self) -> Iterable[S]:
        """Those that are shown, each checked against a recount."""

    @abstractmethod
    def gap(self, skipped: int, last: S | None, step: S) -> Words:
        """What happened over the steps that are not shown."""

    @abstractmethod
    def tell(self, step: S, after_a_gap: bool) -> Step:
        """The step as a document has it."""

    def aside(self, step: S) -> Words:
        """What is said only the first time that it applies."""
        return ""

    @abstractmethod
    def panels(self, step: S, told: Step) -> list[Panel]:
        """The step as the player has it."""

    @abstractmethod
    def table(self) -> Grid:
        """A line for each step."""

    def whole_table(self) -> Grid:
        """The table on a page, which has room for more lines than are narrated."""
        return self.table()

    def opening(self) -> Iterable[Block]:
        """What stands above the whole table."""
        return what_is_shown(self.selection, self.unit, self.units)

    def short_table(self) -> Grid:
        return self.table()

    def closing(self) -> Iterable[Block]:
        """What follows the steps. The player has its remarks with the last of them."""
        return ()

    def invariant(
        self, of: str = "the rows so far", ends: Words = "", what: str = "counts"
    ) -> Paragraph:
        where = "at every step shown, and at the end" if len(self.selection) else "at the end"
        meaning = f"The running {what} must always equal a fresh count of {of}."
        held = f"This rule is the prefix invariant. It was checked {where}, and it holds."
        return Paragraph(more(meaning, held, say("The counts end at {}.", ends) if ends else ""))

    def coverage(self) -> Sentence:
        """What the player's first step says of the others."""
        return coverage(self.selection, self.unit, self.units, played=self.options.shows("rows"))

    def section(self, name: str, phase: str, title: Words, lead: Words = "") -> Section:
        section = Section(
            name,
            phase,
            title,
            lead,
            blocks=self._blocks(),
            works=[ALL_ROWS],
            steps=self._player(),
            length=len(self.selection),
        )
        return shorter(section, self._short_blocks())

    def _told(self) -> Iterator[tuple[S, Step]]:
        last: S | None = None
        said: set[Words] = set()
        for moment, step in enumerate(self.steps(), 1):
            skipped = step.at - (last.at + 1 if last else 0)
            gap = self.gap(skipped, last, step) if skipped else ""
            told, aside = self.tell(step, bool(skipped)), self.aside(step)
            lead = joined([gap, told.lead, more("" if aside in said else aside)])
            yield step, replace(told, lead=lead, moment=moment)
            last = step
            said.add(aside)

    def _blocks(self) -> Iterator[Block]:
        tabled = is_tabled(self.selection, self.options)
        yield from self.opening()
        steps = () if tabled else (told for _, told in self._told())
        yield Steps(steps, self.whole_table)
        yield from self.closing()

    def _short_blocks(self) -> Iterator[Block]:
        yield from what_is_shown(self.selection, self.unit, self.units)
        yield Steps((), self.short_table)
        yield from self.closing()

    def _player(self) -> Iterator[Step]:
        for step, told in self._told():
            closing = self.closing() if told.moment == len(self.selection) else ()
            panels = [*self.panels(step, told), *staged(filter(is_remark, closing))]
            yield replace(told, body=panels)


def is_tabled(selection: Selection, options: Options) -> bool:
    """Whether text gives each step a line in a table, and does not narrate it."""
    is_long = selection.total > NARRATED or selection.matches is not None
    return options.steps is None and is_long


def coverage(
    selection: Selection, unit: str, units: str = "", steps: bool = True, played: bool = True
) -> Sentence:
    """Says so when not every step is shown. Without `steps`, it speaks of the table.

    The steps are not `played` if their section was left out.
    """
    shown, total = len(selection), several(selection.total, unit, units)
    parts: list[Words]
    if selection.matches is not None:
        matching, listed = len(selection.matches), len(selection.listed)
        parts = [f"You asked for {matching:,} of the {total}."]
        if selection.reason == "first matches" and steps:
            every = door(f"See all {listed:,}" if listed == matching else "See more", ALL_ROWS)
            parts += [f"The first {shown} have a step." if played else "", say("{}.", every)]
        elif listed < matching:
            count = f"{listed:,}" if listed else "None"
            parts.append(f"{count} of them {is_are(listed or 1)} shown.")
    elif shown < selection.total:
        parts = [f"Of {total}, {shown or 'none'} {is_are(shown or 1)} shown."]
    else:
        return ()
    kept = "No more were kept, to save memory." if selection.reason == "kept" else ""
    return joined([*parts, kept, "The results count every row."])


def _how_to_go_on(selection: Selection) -> Words:
    """Only commands that work in every format, so none goes past a page's limit."""
    if selection.reason == "key moments":
        return say("{} explains 20 steps in full.", advised("steps", "0:20"))
    if selection.matches is not None and len(selection.matches):
        first = selection.matches[:5]
        stretch = advised("steps", f"{first[0]}:{first[-1] + 1}")
        text = "{} explains the first of them in full, and {} writes them all."
        if selection.reason == "asked" and len(selection) < len(selection.matches):
            text = "{} explains the first of them in full, and {} writes those that are shown."
        return say(text, stretch, advised("output", "rows.csv"))
    return ""


def what_is_shown(selection: Selection, unit: str, units: str = "") -> Iterator[Paragraph]:
    if text := coverage(selection, unit, units, steps=False):
        yield Paragraph(text, "quiet")
    if advice := _how_to_go_on(selection):
        yield Paragraph(advice, "advice")
