"""The one loop that narrates steps, whether they are rows, thresholds, ranks or batches."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Generic, Protocol, TypeVar

from tracer import limits
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Step, Steps
from tracer.explain.section import Section, is_remark, staged
from tracer.explain.words import Words, advised, is_are, joined, say
from tracer.phrases import several


class _Indexed(Protocol):
    @property
    def at(self) -> int: ...


S = TypeVar("S", bound=_Indexed)


class Narrator(ABC, Generic[S]):
    """A kind says what differs: its steps, their words, their panels and their table."""

    unit, units = "row", ""
    selection: Selection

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
    def table(self) -> Grid: ...

    def closing(self) -> Iterable[Block]:
        """What follows the steps. The player has its remarks with the last of them."""
        return ()

    def recounted(self, what: str = "") -> str:
        where = "at every step shown, and " if len(self.selection) else ""
        return f"{where}after the last row, a separate recount{what} gave the same counts."

    def section(self, name: str, phase: str, title: Words, lead: Words = "") -> Section:
        steps, length = self._player(), len(self.selection)
        return Section(name, phase, title, lead, self._blocks(), steps=steps, length=length)

    def _told(self) -> Iterator[tuple[S, Step]]:
        last: S | None = None
        said: set[Words] = set()
        for moment, step in enumerate(self.steps(), 1):
            skipped = step.at - (last.at + 1 if last else 0)
            gap = self.gap(skipped, last, step) if skipped else ""
            told, aside = self.tell(step, bool(skipped)), self.aside(step)
            lead = joined([gap, told.lead, "" if aside in said else aside])
            yield step, replace(told, lead=lead, moment=moment)
            last = step
            said.add(aside)

    def _blocks(self) -> Iterator[Block]:
        yield from what_is_shown(self.selection, self.unit, self.units)
        yield Steps((told for _, told in self._told()), self.table())
        yield from self.closing()

    def _player(self) -> Iterator[Step]:
        for step, told in self._told():
            closing = self.closing() if told.moment == len(self.selection) else ()
            panels = [*self.panels(step, told), *staged(filter(is_remark, closing))]
            yield replace(told, body=panels)


def coverage(selection: Selection, unit: str, units: str = "") -> str:
    """Says so when not every step is narrated."""
    shown, total = len(selection), several(selection.total, unit, units)
    if selection.matches is not None:
        matching = len(selection.matches)
        text = f"Of {total}, {matching:,} {is_are(matching)} in the cells asked for."
        if selection.reason == "first matches":
            text += f" The first {shown} are narrated."
        elif shown < matching:
            text += f" The indices chosen hold {shown or 'none'} of them."
    elif selection.reason == "key moments":
        rest = selection.total - shown
        text = f"Of {total}, {shown} key moments are shown and {rest:,} are skipped."
    elif shown < selection.total:
        text = f"Of {total}, {shown or 'none'} {is_are(shown or 1)} shown."
    else:
        return ""
    if selection.reason == "kept":
        text += " No more were kept, to bound memory."
    return f"{text} The results cover every row."


def _how_to_go_on(selection: Selection) -> Words:
    """Only commands that work in every format, so none goes past a page's limit."""
    if selection.reason == "key moments":
        start = 3 if selection.total > limits.PAGE_STEPS else 0
        stretch = say("{} shows one stretch in full", advised("steps", f"{start}:{start + 20}"))
        return say("{}." if start else "{}, and {} every step.", stretch, advised("steps", "all"))
    if selection.reason == "first matches" and selection.matches is not None:
        following = selection.matches[len(selection) : 2 * len(selection)]
        stretch = advised("steps", f"{following[0]}:{following[-1] + 1}")
        text = "{} narrates the next {}, and {} writes every one."
        return say(text, stretch, len(following), advised("output", "rows.csv"))
    return ""


def what_is_shown(selection: Selection, unit: str, units: str = "") -> Iterator[Paragraph]:
    if text := coverage(selection, unit, units):
        yield Paragraph(text, "quiet")
    if advice := _how_to_go_on(selection):
        yield Paragraph(advice, "advice")


def tabled(selection: Selection) -> list[int]:
    """The rows of the trace's table, which lists more matches than are narrated."""
    more = selection.matches if selection.reason == "first matches" else None
    return [*selection] if more is None else more[: limits.TABLE_ROWS].tolist()


def table_caption(selection: Selection, otherwise: str) -> str:
    matching = 0 if selection.matches is None else len(selection.matches)
    if selection.reason == "first matches" and matching > limits.TABLE_ROWS:
        return f"The first {limits.TABLE_ROWS:,} of the rows asked for"
    return otherwise
