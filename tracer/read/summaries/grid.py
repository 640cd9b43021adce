"""A block of counts becomes its numbers, and the names beside and above them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile, zip_longest

from tracer.errors import InputError, Note
from tracer.numbers import Amount, whole_if_possible
from tracer.options.typed import typed_number, without_thousands
from tracer.phrases import quoted, several
from tracer.read import looks
from tracer.read.summaries.extras import without_extras
from tracer.read.summaries.lines import Line, check_size, is_count
from tracer.read.values.names import plain, spelling

SIDE = re.compile(
    r"(actual(ly)?|true|truth|observed|predicted|pred|prediction)[ _:.=]+(?=\S)", re.I
)
_TITLE = re.compile(r"confusion|matrix|result|model|epoch|\b(set|fold|data)\b|:$", re.I)
_POINTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@dataclass
class Block:
    """Lines of counts that follow one another."""

    above: list[Line]
    separator: str
    first: int
    after_a_gap: bool
    last: int = 0
    rows: list[list[str]] = field(default_factory=list)
    top: Line | None = None  # its own first line, which may be a header of numbers

    def add(self, line: Line) -> None:
        cells = line.split(self.separator)
        self.rows.append(_with_one_name(line, cells) if self.separator == " " else cells)
        self.last, self.top = line.number, self.top or line
        check_size(max(len(self.rows), sum(map(is_count, cells))) - 3)

    @property
    def is_a_report(self) -> bool:
        header = [line.split(self.separator) for line in self.above[-1:]]
        return bool(looks.of_summary([*header, *self.rows]))

    def place(self, unit: str, first: int = 0) -> str:
        first = first or self.first
        return f"{unit} {first}" if first == self.last else f"{unit}s {first} to {self.last}"


@dataclass
class Printout:
    cells: list[list[Amount]]
    down: list[str]
    across: list[str]
    headings: list[str]  # other text, which may say what the rows are
    first: int  # its first line, with the header
    notes: list[Note] = field(default_factory=list)


def bare(name: str) -> str:
    """A name as the other side of the matrix may have it."""
    return plain(SIDE.sub("", name, count=1) if SIDE.match(name) else name) or name


def _with_one_name(line: Line, words: list[str]) -> list[str]:
    """Where spaces part the cells, a name may have some too."""
    name, *rest = re.split(r"  +", line.text.strip())
    if (
        " " in name
        and not any(map(is_count, name.split()[:1]))
        and sum(map(is_count, name.split())) < 2 < len(rest) + 1
    ):
        return [name.strip('"'), *" ".join(rest).split()]
    lead = [*takewhile(lambda word: not is_count(word), words)]
    return [" ".join(lead), *words[len(lead) :]] if lead else words


def read_block(block: Block, classes: Sequence[str]) -> Printout:
    above, body = [*block.above], block.rows
    if block.top and len(body) > 2 and _is_header(body[0], body[1:]):
        above, body = [*above, block.top], body[1:]
    line, top = _header(above, body, block, classes)
    top, body = _with_names_first(*_cropped(top, body))
    lead = _columns_of_names(body, top)
    rows = [row[lead:] for row in body]
    width = max(map(len, rows))
    down = [spelling(row[lead - 1]) for row in body] if lead else []
    across = [*map(spelling, top[-width:])] if len(top) >= width else []
    rows, down, across, notes = without_extras(rows, down, across, bare)
    beside = [cell for row in body for cell in row[: max(lead - 1, 0)]]
    under = [
        cell
        for each in above
        if line and each.number > line.number
        for cell in each.split(block.separator)
    ]
    headings = [*filter(None, [*beside, *(under or top[:-width])])]
    cells = _counts(rows)
    return Printout(
        cells, down, across, headings, line.number if line else block.first, notes + _pointed(rows)
    )


def _header(
    above: Sequence[Line], body: list[list[str]], block: Block, classes: Sequence[str]
) -> tuple[Line | None, list[str]]:
    """The nearest line above that has several cells, unless it is a title."""
    names = [next(filter(None, row)) for row in body]
    counts = sum(map(is_count, body[0]))
    for line in reversed(above):
        cells = _header_cells(line, block.separator, names, counts)
        if sum(map(bool, cells)) < 2:
            continue
        named = {*map(bare, cells)}
        if 2 * sum(bare(name) in named for name in names) > len(names) or named & {
            *map(bare, classes)
        }:
            return line, cells
        fits = counts - is_count(names[0]) <= len(cells) <= max(map(len, body))
        spaced = block.separator == " " and line.cells is None
        is_a_title = spaced and (
            _TITLE.search(line.text) or block.after_a_gap or (classes and is_count(names[0]))
        )
        return (line, cells) if fits and not is_a_title else (None, [])
    return None, []


def _header_cells(line: Line, separator: str, names: Sequence[str], counts: int) -> list[str]:
    """Where spaces part the cells, the split that finds the most of the rows' names wins."""
    ways = [line.split(separator)]
    if separator == " " and line.cells is None:
        known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        ways += [
            re.findall(rf"(?:{known})(?!\S)|\S+", line.text),
            re.split(r"  +", line.text.strip()),
        ]
    wanted = {*map(bare, names)}
    return max(
        ways,
        key=lambda cells: (
            len(wanted & {*map(bare, cells)}),
            len(cells) - counts in (0, 1),
            -len(cells),
        ),
    )


def _cropped(top: list[str], body: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """On a sheet, it may stand to the right of empty columns, and have results beyond another."""
    filled = [any(column) for column in zip_longest(*body)]
    start = filled.index(True)
    end = next((at for at in range(start + 2, len(filled)) if not filled[at]), None)
    header = top[start:end] if start or end else top
    rows = [row[start:end] for row in body]
    return header, rows


def _with_names_first(top: list[str], body: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """The column that names the rows may stand anywhere, under a header that names the columns."""
    names = {*map(bare, top)}
    for at in (
        range(1, len(top)) if {*map(len, body)} == {len(top)} and is_count(body[0][0]) else ()
    ):
        if all(not is_count(row[at]) and bare(row[at]) in names for row in body):
            top, *body = ([row[at], *row[:at], *row[at + 1 :]] for row in (top, *body))
            break
    return top, body


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Whether a first row of numbers names the classes, as pandas writes 0, 1, 2."""
    starts = [row[0] for row in rest]
    named = (
        not is_count(first[0]) and all(map(is_count, starts[:2])) and bool(first[0] or rest[0][0])
    )
    numbered = first == [*map(str, range(len(first)))] and len(rest) == len(first) == len(rest[0])
    heads = [*filter(None, first)]
    shorter = len(heads) + 1 == sum(map(bool, rest[0])) and heads[:2] == [
        next(filter(None, row)) for row in rest[:2]
    ]
    return named or numbered or shorter


def _columns_of_names(body: list[list[str]], top: list[str]) -> int:
    leads = [
        max((at + 1 for at, cell in enumerate(row[:2]) if not is_count(cell)), default=0)
        if row[2:]
        else 0
        for row in body
    ]
    if 1 in leads and all(leads) and all(row[0] for row in body):
        return 1  # so a word in the second column is a bad cell
    has_a_corner = top and not is_count(top[0]) and (not top[0] or any(map(is_count, top)))
    return max(leads) or int(bool(has_a_corner or 0 < len(top) < len(body[0])))


def _counts(rows: list[list[str]]) -> list[list[Amount]]:
    check_size(max(len(rows), len(rows[0])) - 1)
    known: dict[str, Amount] = {}
    for a, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The matrix is ragged: row 1 has {several(len(rows[0]), 'count')} but row {a} "
                f"has {len(row)}. Give every row one count for each class."
            )
        for cell in sorted({*row} - known.keys(), key=row.index):
            where = f"The count in row {a} and column {row.index(cell) + 1} of the matrix"
            known[cell] = whole_if_possible(
                typed_number(without_thousands(spelling(cell)), where, 0)
            )
    return [[*map(known.__getitem__, row)] for row in rows]


def _pointed(rows: list[list[str]]) -> list[Note]:
    """Many countries write 9405 as 9.405."""
    pointed = sorted(cell for cell in {*chain(*rows)} if "." in cell)
    if not pointed or not all(map(_POINTED.fullmatch, pointed)):
        return []
    text = (
        f"Read {quoted(pointed[0])} as a number with a decimal point. If the point marks "
        f"thousands, write it as {pointed[0].replace('.', '')}."
    )
    return [Note(text, True)]


def count_as_typed(count: Amount) -> str:
    return spelling(float(count) if count % 1 else int(count))
