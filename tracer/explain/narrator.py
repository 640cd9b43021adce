"""The one loop that narrates steps, whether they are rows, thresholds, ranks or batches."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Generic, Protocol, TypeVar

from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Grid, Panel, Step, Steps
from tracer.explain.coverage import what_is_shown
from tracer.explain.section import Section, is_remark, staged
from tracer.explain.words import Words, joined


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
