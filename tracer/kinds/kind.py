"""What a kind of walkthrough offers. An interface asks for these, never which kind it holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, Self, TypeVar

from tracer.analysis import Analysis, Model, TwoSided
from tracer.count.selection import Selection
from tracer.errors import InputError, InputQuestion, Note
from tracer.explain import stills
from tracer.explain.blocks import Block, Document, Panel, Paragraph, Plot, WhatIf
from tracer.explain.figures import place_of
from tracer.explain.group_values import about_the_groups, on_the_pool
from tracer.explain.intervals import level_fact
from tracer.explain.length import Length
from tracer.explain.narrator import is_tabled
from tracer.explain.section import Section, as_panel, title_of
from tracer.explain.stills import Picture
from tracer.explain.values import Values, in_words, tiles
from tracer.explain.words import Words, capital, joined, say, styled
from tracer.numbers import Amount, Data
from tracer.options.choices import helpful
from tracer.options.declaration import Option
from tracer.options.groups import Groups
from tracer.options.table import parse
from tracer.phrases import option
from tracer.read.origin import Origin
from tracer.render.spreadsheet import Lines

A = TypeVar("A", bound=Analysis)
_NEEDS = {"groups": "by", "top": "top", "intervals": "interval"}  # the option that fills a section
_ONLY_ON_A_PAGE = Section(
    "what-if", "", "What if", "This What if has controls, so only a page can show it."
)
Form = dict[str, str]  # the playground's fields


@dataclass(frozen=True)
class Command:
    """All that is known of a kind before it is loaded, so that starting stays fast."""

    name: str
    help: str
    _: KW_ONLY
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
            made = self._made(given).with_a_word_on_empty_sections()
        except InputQuestion as question:
            raise helpful(question, given, self.options, self._made) from None
        if made.is_a_figure:
            made.figure()  # so that a wrong name is refused where it was given
        return made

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

    # Its values

    def values(self) -> Values:
        """Every value that it has. To offer a new one, a kind adds it here."""
        return Values()

    def averaged(self) -> Values:
        """The table that has its averages over the classes, which is usually its own."""
        return self.values()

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
        leading = self.values().answer
        return capital(say("{}.", in_words(leading))) if leading else ""

    def headline(self) -> Words:
        """The same, for a reader who has seen nothing else."""
        return self.summary()

    def what_if(self) -> WhatIf | None:
        return None

    def answer(self) -> Sequence[Block]:
        """The counts, and the values that were asked for."""
        leading = self.values().answer
        return tiles(leading) if leading else ()

    def behind(self, door: str) -> Panel:
        """What opens where a door is not a value's, and no step that is shown has it."""
        place = place_of(door)
        return self.cell(place) if place else as_panel(self.sections(), door)

    def cell(self, place: tuple[int, int]) -> Panel:
        """What opens at this row and column of the answer's matrix, if it has one."""
        raise KeyError(place)

    def _opener(self) -> Callable[[str], Panel]:
        values = self.values()

        def opened(door: str) -> Panel:
            value = values.by_door.get(door)
            return value.working() if value else self.behind(door)

        return opened

    @property
    def _pool(self) -> Model | None:
        """The analysis, if its rows are split into groups."""
        return self.analysis if isinstance(self.analysis, Model) and self.analysis.groups else None

    def _on_groups(self) -> Words:
        return about_the_groups(self._pool, self.values()) if self._pool else ""

    def _as_pooled(self, results: Words) -> Words:
        return joined([results, on_the_pool(self.values())]) if self._pool else results

    def _whole_answer(self) -> list[Block]:
        blocks = [*self.answer()]
        if on_groups := self._on_groups():
            blocks.append(Paragraph(on_groups))
        return blocks

    def _closing(self, format: str, has_an_answer: bool) -> Words:
        """A page keeps it for a notebook. Text ends with it, in place of the answer."""
        if format == "html":
            return self._as_pooled(self.headline())
        return "" if has_an_answer else joined([self.headline(), self._on_groups()])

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
        if self.is_a_figure:
            return stills.alone(self.figure(), origin.notes, format)
        self.verify()
        length = Length(options, is_cut=format != "html" and self.is_long and not options.sections)
        chosen = length.chosen(self.sections())
        if format != "html" and not options.in_lesson and self._has_only_a_live_what_if(chosen):
            chosen.append(_ONLY_ON_A_PAGE)
        # A terminal ends with its results, since the end is what stays in view.
        opens = options.asks_for("answer") if format == "text" else options.shows("answer")
        answer = self._whole_answer() if opens else []
        return Document(
            title=title_of(options, origin, self.title()),
            facts=[fact for fact in (*self.facts(), level_fact(self.analysis, answer)) if fact],
            blocks=length.blocks(chosen),
            story=origin.story,
            player=length.steps(chosen, self._as_pooled(self.summary())),
            length=sum(section.length for section in chosen),
            answer=answer,
            headline="" if options.in_lesson else self._closing(format, opens),
            notes=origin.notes,
            what_if=self.what_if if options.shows("what-if") else lambda: None,
            behind=self._opener(),
            math=options.math,
            folded=options.in_lesson and not options.asks_for("what-if"),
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

    def after(self, shown_of: Callable[[Analysis], str]) -> Self:
        """Itself, further down a lesson. The function gives what was shown above of some data."""
        return self

    # Its pictures

    def own_figures(self) -> Iterable[Picture]:
        """Pictures that no section holds, and the one to take where several share a name."""
        return ()

    def figures(self) -> dict[str, Picture]:
        """Every picture by name, for --figure. It shows the marks that stay to the end."""
        return stills.by_name(self._pictures())

    def _pictures(self) -> Iterator[Picture]:
        yield from self.own_figures()
        yield from stills.in_blocks(self.answer())
        yield from stills.in_sections(self.sections())

    @property
    def is_a_figure(self) -> bool:
        """Whether one picture was asked for, in place of the walkthrough."""
        return self.analysis.options.figure is not None

    def figure(self) -> Plot:
        """The picture that --figure names."""
        return self._figure

    @cached_property
    def _figure(self) -> Plot:
        self.verify()
        options = self.analysis.options
        wanted = (each for each in self._pictures() if stills.name_of(each) == options.figure)
        if (picture := next(wanted, None)) is None:
            raise InputError(stills.why_not(options.figure, [*self.figures()]), "figure")
        plot = stills.as_plot(picture)
        return replace(plot, title=styled(options.title, "data")) if options.title else plot

    # Its data

    def data(self) -> Data:
        raise InputError("This has no JSON form. Use text, markdown or html.")

    def rows(self) -> Lines:
        raise InputError("This has no rows to write as CSV. Use another format.")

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

    def counts(self, first: object = None) -> Mapping[str, Amount]:
        """The four cells, over every row or only so many."""
        raise InputError("The four counts belong to trace(). Here the steps are in to_dict().")
