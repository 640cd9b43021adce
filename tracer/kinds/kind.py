"""What a kind of walkthrough offers. The doors ask for these, and never which kind they hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from tracer.analysis import Analysis, TwoSided
from tracer.count.selection import Selection
from tracer.errors import InputError, InputQuestion, Note
from tracer.explain.blocks import Block, Document, Panel, WhatIf
from tracer.explain.intervals import level_fact
from tracer.explain.length import Length
from tracer.explain.narrator import is_tabled
from tracer.explain.section import Section, as_panel, title_of
from tracer.explain.words import Words
from tracer.measure.lazy import no_such_key
from tracer.measure.results import Result
from tracer.numbers import Amount, Data
from tracer.options.choices import helpful
from tracer.options.declaration import Option
from tracer.options.groups import Groups
from tracer.options.table import parse
from tracer.phrases import option
from tracer.read.origin import Origin
from tracer.render.spreadsheet import Lines

A = TypeVar("A", bound=Analysis)
Values = dict[str, Result | str]
_NEEDS = {"groups": "by", "top": "top", "intervals": "interval"}  # the option that fills a section
_ONLY_ON_A_PAGE = Section(
    "what-if", "", "What if", "This What if has controls, so only a page can show it."
)
Form = dict[str, str]  # the playground's fields


class Asked(NamedTuple):
    """A value, its working, and the other values that are often given in its place."""

    key: str
    name: str
    result: Result
    working: Sequence[Block]
    rivals: Mapping[str, Result] = {}  # by the symbol that a mistake has for each
    average: str = ""


@dataclass(frozen=True)
class Command:
    """All that is known of a kind before it is loaded, so that starting stays fast."""

    name: str
    help: str
    example: str
    groups: Groups
    maker: str  # "module:function", which takes the options and returns the kind
    label: str = ""  # of its view in the playground
    files: tuple[str, ...] = ("file",)  # the keys of its arguments

    @cached_property
    def options(self) -> dict[str, Option]:
        return {each.key: each for group in self.groups.values() for each in group}

    def run(self, **given: Any) -> "Kind[Any]":
        try:
            return self._made(given).with_a_word_on_empty_sections()
        except InputQuestion as question:
            raise helpful(question, given, self.options, self._made) from None

    def _made(self, given: Mapping[str, Any]) -> "Kind[Any]":
        module, _, name = self.maker.partition(":")
        made: Kind[Any] = getattr(import_module(module), name)(parse(given, self.options.values()))
        return made


@dataclass(frozen=True)
class Kind(Generic[A]):
    """An analysis, and each form that it can take. A kind overrides those that it has."""

    analysis: A
    has_values: ClassVar[bool] = True  # whether a lesson's `tracer:` values come from it

    @property
    def origin(self) -> Origin:
        return self.analysis.origin

    def verify(self) -> None:
        """Raises InvariantError unless every count equals a fresh count of the input."""
        self.analysis.verify()

    # The walkthrough

    def title(self) -> Words:
        return ""

    def facts(self) -> Sequence[Words]:
        """Empty ones are left out."""
        return ()

    def sections(self) -> Iterable[Section]:
        return ()

    def summary(self) -> Words:
        """The results in a sentence."""
        return ""

    def headline(self) -> Words:
        """The same, for a reader who has seen nothing else."""
        return self.summary()

    def what_if(self) -> WhatIf | None:
        return None

    def answer(self) -> Sequence[Block]:
        """The counts, and the values that were asked for."""
        return ()

    def behind(self, door: str) -> Panel:
        """What a pressed number shows where no step works it."""
        return as_panel(self.sections(), door)

    @property
    def selection(self) -> Selection | None:
        """The steps that it shows, if it has any."""
        return None

    @property
    def is_long(self) -> bool:
        """Whether text and Markdown give its short form."""
        return self.selection is not None and is_tabled(self.selection, self.analysis.options)

    def document(self, format: str = "html") -> Document:
        """The sections that were chosen. It is fresh each time, since rendering uses it up."""
        options, origin = self.analysis.options, self.origin
        self.verify()
        length = Length(options, is_cut=format != "html" and self.is_long and not options.sections)
        chosen = length.chosen(self.sections())
        if format != "html" and not options.in_lesson and self._has_only_a_live_what_if(chosen):
            chosen.append(_ONLY_ON_A_PAGE)
        # A terminal ends with its results, since the end is what stays in view.
        opens = options.asks_for("answer") if format == "text" else options.shows("answer")
        answer = self.answer() if opens else ()
        return Document(
            title_of(options, origin, self.title()),
            [fact for fact in (*self.facts(), level_fact(self.analysis, answer)) if fact],
            length.blocks(chosen),
            origin.story,
            length.steps(chosen, self.summary()),
            sum(section.length for section in chosen),
            answer,
            "" if options.in_lesson or (opens and format != "html") else self.headline(),
            origin.notes,
            self.what_if if options.shows("what-if") else lambda: None,
            self.behind,
            options.math,
            options.in_lesson and not options.asks_for("what-if"),
        )

    def _has_only_a_live_what_if(self, sections: Iterable[Section]) -> bool:
        """Whether What if was asked for, and has controls but no table that text could show."""
        is_asked = self.analysis.options.asks_for("what-if")
        has_a_table = any(section.name == "what-if" for section in sections)
        return is_asked and not has_a_table and self.what_if() is not None

    def with_a_word_on_empty_sections(self) -> Self:
        options = self.analysis.options
        if options.sections is None:
            return self
        sections = [*self.sections()]
        present = {"answer", *(section.name for section in sections)}
        present |= {"what-if"} if self._has_only_a_live_what_if(sections) else set()
        absent = sorted(options.sections - present)
        if options.in_lesson and options.sections & present:
            return self  # a lesson shows its notes to the student
        texts = (
            f"The section {name} is empty: "
            + (f"it needs {option(_NEEDS[name])}." if name in _NEEDS else "this input has none.")
            for name in absent
        )
        origin = self.origin.noting(*(Note(text, True) for text in texts))
        return replace(self, analysis=replace(self.analysis, origin=origin)) if absent else self

    def widget(self, depth: int) -> str:
        """HTML that a lesson's page shows in place of the walkthrough."""
        return ""

    # Its data

    def data(self) -> Data:
        raise InputError("This has no JSON form. Use text, markdown or html.")

    def rows(self) -> Lines:
        raise InputError("This has no rows to write as CSV. Use another format.")

    def values(self) -> Values:
        """What a lesson can quote, by name."""
        return {}

    def to_mark(self, key: str, average: str) -> Sequence[Asked]:
        """What `check` may mark an answer against. An unnamed average gives several."""
        return ()

    @property
    def view(self) -> str:
        """The command that shows it in the playground, if any does."""
        return ""

    @property
    def positive(self) -> str:
        """The positive class, if it has just one."""
        return self.analysis.positive if isinstance(self.analysis, TwoSided) else ""

    def form(self) -> Form | None:
        """Its input as the playground's fields, if they can hold it."""
        return None

    # The result in Python

    def results(self) -> Mapping[str, Result]:
        raise InputError("This has no table of metrics. Its results are in to_dict().")

    def missing(self, key: str) -> Exception:
        """What to raise for a key that is not among the results."""
        return no_such_key(key, self.results())

    def averages(self) -> Mapping[str, Mapping[str, Result]]:
        raise InputError("Averages need rows of labels and predictions. Pass them to trace().")

    def counts(self, first: object = None) -> Mapping[str, Amount]:
        """The four cells, over every row or only so many."""
        raise InputError("The four counts belong to trace(). Here the steps are in to_dict().")
