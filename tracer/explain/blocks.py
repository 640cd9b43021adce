"""The kinds of block. Each format has a macro named after each kind.

A field typed Iterable may be a generator: a format that never reads it never pays for it, and
the terminal can stream any number of steps. So a document is rendered once, then built again.
A page sets a table or a fold in more than one place, so those keep what their generators give.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from itertools import tee
from typing import Any, Generic, NamedTuple, TypeVar

from tracer.errors import Note
from tracer.explain.words import Words
from tracer.measure.formula import Expr

T = TypeVar("T")


class _Kept(Generic[T]):
    """A generator's items, made when they are first read, and there to be read again."""

    def __init__(self, items: Iterator[T]) -> None:
        [self._start] = tee(items, 1)

    def __iter__(self) -> Iterator[T]:
        return copy(self._start)


def keep(holder: object, field: str) -> None:
    """Lets a field of a frozen dataclass be read any number of times."""
    items = getattr(holder, field)
    if isinstance(items, Iterator):
        object.__setattr__(holder, field, _Kept(items))


@dataclass(frozen=True)
class Heading:
    text: Words
    level: int = 1
    works: Sequence[str] = ()  # the doors that lead here


@dataclass(frozen=True)
class Paragraph:
    text: Words
    tone: str = ""  # remark, guard, quiet, or advice on options, which a lesson leaves out


@dataclass(frozen=True)
class Facts:
    """Short labels, each with a sentence or a working."""

    items: Sequence[tuple[Words, Words | Working]]


@dataclass(frozen=True)
class Grid:
    """A table. The first cell of each row names the row."""

    caption: Words
    head: Sequence[Words]
    rows: Iterable[Sequence[Words]]
    align: str = "l"  # l or r for the first columns. Any others hold numbers, and are set right.
    current: int | None = None  # a row to point at
    prose: bool = False  # the last column is a sentence, which a narrow page puts below its row
    cards: bool = False  # a narrow page gives each row a card, so that no value is out of view
    wide: bool = False  # a terminal keeps each row on one line, even past 80 columns
    aside: int = 0  # how many leading columns only say which row it is: a phone puts them last

    def __post_init__(self) -> None:
        keep(self, "rows")
        object.__setattr__(self, "align", self.align.ljust(len(self.head), "r"))


@dataclass(frozen=True)
class Working:
    """name = symbols = numbers = result."""

    name: Words
    forms: Sequence[Expr]
    result: str = ""
    note: Words = ""  # for a guard, what stands in place of a result
    guarded: bool = False


@dataclass(frozen=True)
class Code:
    lines: Sequence[str]
    lit: int | None = None


class Cell(NamedTuple):
    amount: Words
    tag: str = ""  # TP, FP, FN or TN, where the cell has that role
    note: str = ""
    tokens: Sequence[int] | None = None  # the indices of its rows
    share: float | None = None  # in place of tokens, the length of its bar
    door: str = ""  # the key of the list of its rows
    state: str = ""  # lit (just changed), inside or outside (the denominator), right (a diagonal)


@dataclass(frozen=True)
class Matrix:
    """A confusion matrix."""

    rows: Sequence[Words]
    columns: Sequence[Words]
    cells: Sequence[Sequence[Cell]]
    newest: int | None = None  # the token that has just landed
    compact: bool = False  # a class per row and column, so the axes carry the names
    truth_in_rows: bool = True
    title: Words = ""  # of its picture, if the usual one says too little


class Tile(NamedTuple):
    name: Words
    value: Words
    fraction: Words = ""
    ends: Words = ""  # of its confidence interval


@dataclass(frozen=True)
class Tiles:
    """The values that answer the reader's question."""

    tiles: Sequence[Tile]


class Stretch(NamedTuple):
    """Some words, and the label and cell of the actual and the predicted span that they are in."""

    words: Words
    above: Cell | None = None  # with no amount, the span began in an earlier stretch
    below: Cell | None = None


@dataclass(frozen=True)
class Spans:
    stretches: Sequence[Stretch]


Point = tuple[float, float]


class Mark(NamedTuple):
    """Part of a plot, placed from 0 to 1 on each axis, and the moments at which it shows.

    A tone is a colour, a manner, or both, such as "fp hatched". `render/tones.py` lists them.
      Colours: tp, fp, fn, tn, ink, soft, and first to fourth, whose lines differ in their dashes.
      Areas are a pale wash, or else solid, bar (a wash with an edge), hatched or outline.
      Lines may be thin, bold, dashed, dotted, chance or rule. Dots may be hollow.
      Labels stand on their point, centred unless start or end. They may be quiet or upright.
    """

    shape: str  # area, line, dot or label, which is the order that they are painted in
    points: Sequence[Point]  # a dot is drawn at each
    tone: str
    since: int = 0
    until: int | None = None  # None is to the end, and so also where there is no player
    text: Words = ""  # a label's words, or a number inside a dot
    term: str = ""  # it lights up with the words that have this term: see `words.term`
    shade: float | None = None  # how strongly an area is filled, from 0 to 1
    size: float | None = None  # a dot's radius (5), a label's type (15) or a line's width (2.5)
    glide: str = ""  # it glides from the mark that had this name at the moment before


class Axis(NamedTuple):
    name: Words = ""
    ticks: Sequence[tuple[float, Words]] = ()


NO_AXIS = Axis()


@dataclass(frozen=True, eq=False)
class Plot:
    """A picture 440 units wide. `lettering.py` measures text and places labels in it."""

    name: str  # its public name, and its file's
    title: Words
    marks: Sequence[Mark]
    _: KW_ONLY
    x: Axis = NO_AXIS
    y: Axis = NO_AXIS
    legend: Sequence[tuple[str, Words]] = ()  # each key looks like a mark of its tone
    stops: Sequence[tuple[float, int]] = ()  # dragging to this x opens the step of this moment
    sketch: bool = False  # whether the terminal draws it too
    alt: Words = ""  # what it shows of this data, for a reader who cannot see it
    aspect: float = 1.8  # its area's width over its height
    in_text: Sequence[Block] = ()  # the same facts, which the terminal and Markdown print


@dataclass(frozen=True)
class Panel:
    """A part of the player's stage, some twelfths wide."""

    caption: Words
    blocks: Sequence[Block]
    width: int = 4
    titled: bool = False  # whether text and Markdown need the caption too
    takes: Callable[[Block], bool] | None = None  # which of its section's blocks go into it
    extra: bool = False  # whether the simple walkthrough leaves it out
    main: bool = False  # the picture that its step is about, which has most of the room


@dataclass(frozen=True)
class Step:
    title: Words
    lead: Words
    body: Sequence[Block] = ()
    error: bool = False
    moment: int | None = None  # which marks its plots show; None is after every row
    phase: str = ""
    works: Sequence[str] = ()  # the doors that lead here


@dataclass(frozen=True)
class Steps:
    """Text and Markdown narrate the steps. A page has the player for that, and shows the table."""

    steps: Iterable[Step]
    table: Callable[[], Grid]


@dataclass(frozen=True)
class Fold:
    """Blocks that a page keeps folded until they are asked for."""

    summary: Words
    blocks: Iterable[Block]
    in_text: bool = True  # whether a terminal, which cannot fold, prints them
    instead: Sequence[Block] = ()  # a shorter form, shown above the fold and never printed on paper

    def __post_init__(self) -> None:
        keep(self, "blocks")


@dataclass(frozen=True)
class Space:
    """Room to write on a printed sheet."""


Block = (
    Heading | Paragraph | Facts | Grid | Working | Code | Matrix | Tiles
    | Spans | Plot | Panel | Steps | Fold | Space
)  # fmt: skip


class Live(NamedTuple):
    """A metric that the page's script works again after each change."""

    name: str
    formula: Expr
    parts: Sequence[Live]
    guards: Sequence[Sequence[Words]]  # for each population, as it reads for each positive class


@dataclass(frozen=True)
class WhatIf:
    """`data` is all that the script needs: counts, formulas and sentences."""

    kind: str  # counts, threshold, classes or probability
    lead: Words
    _: KW_ONLY
    matrices: Sequence[Matrix] = ()  # as it stands, and then with the positive class swapped
    metrics: Sequence[Live] = ()
    data: Mapping[str, Any]
    plots: Sequence[Plot] = ()


@dataclass(frozen=True)
class Document:
    title: Words
    facts: Sequence[Words]
    blocks: Iterable[Block]
    story: Words = ""
    player: Iterable[Step] = ()  # each step's body is its panels
    length: int = 0  # how many row, threshold or batch steps the player has
    answer: Sequence[Block] = ()  # what it opens with
    headline: Words = ""
    notes: Sequence[Note] = ()  # a terminal has these on standard error
    what_if: Callable[[], WhatIf | None] = lambda: None  # only a page pays for it
    behind: Callable[[str], Panel] = lambda _: Panel("", ())  # what a door with no step shows
    math: bool = False  # whether Markdown sets the workings as TeX
    folded: bool = False  # whether What if waits behind a button
