"""A block of counts becomes its numbers, and the names beside and above them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, filterfalse, takewhile, zip_longest

from tracer.errors import InputError, Note
from tracer.numbers import Amount, whole_if_possible
from tracer.options.typed import typed_number, without_thousands
from tracer.phrases import several
from tracer.read import looks
from tracer.read.files.words import usual_role
from tracer.read.summaries.extras import TOTAL, Rows, is_a_result, without_extras
from tracer.read.summaries.headings import SIDE, bare, side_of
from tracer.read.summaries.lines import MODEL, Line, check_size, is_count
from tracer.read.values.names import spelling

_TITLE = re.compile(r"confusion|matrix|result|model|epoch|\b(set|fold|data)\b|:$", re.I)
_NO_HEADING = re.compile(r"confusion|matrix|epoch|unnamed|\b(set|fold|data)\b|^[\W\d]*$", re.I)
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@dataclass
class Block:
    """Lines of counts that follow one another."""

    above: list[Line]
    separator: str
    first: int
    after_a_gap: bool
    last: int = 0
    rows: Rows = field(default_factory=list)
    top: Line | None = None  # its own first line, which may be a header of numbers
    indent: int = 0  # of its last row

    def add(self, line: Line) -> None:
        cells = line.split(self.separator)
        self.rows.append(self._with_one_name(line, cells) if self.separator == " " else cells)
        self.last, self.top, self.indent = line.number, self.top or line, line.indent
        check_size(max(len(self.rows), sum(map(is_count, cells))) - 3)

    def _with_one_name(self, line: Line, words: list[str]) -> list[str]:
        """A name may have spaces, and a number too: Class 1, but not `yes 10` under `yes`."""
        name, *rest = re.split(r"  +", line.text.replace("|", " ").strip())
        lead = [*takewhile(lambda word: not is_count(word), words)]
        stem, above = " ".join(lead), f" {' '.join(each.words for each in self.above)} "
        ends_in_a_count = f" {stem} " in above and f" {name} " not in above and not SIDE.match(name)
        has_one_number = sum(map(is_count, name.split())) == 1
        if rest and lead and has_one_number and not ends_in_a_count:
            return [name.strip('"'), *" ".join(rest).split()]
        return [stem, *words[len(lead) :]] if lead else words

    @property
    def is_a_report(self) -> bool:
        header = [line.split(self.separator) for line in self.above[-1:]]
        return bool(looks.of_summary([*header, *self.rows]))

    @property
    def is_a_summary(self) -> bool:
        """Each row is a named result, or a count and its percentage. No header names it."""
        above = {bare(cell) for line in self.above for cell in line.split(self.separator)}
        names = [_first(row) for row in self.rows]
        results = all(is_a_result(name) or "%" in row for name, row in zip(names, self.rows))
        return results and not above >= {*map(bare, names)}

    def place(self, unit: str, first: int = 0) -> str:
        first = first or self.first
        return f"{unit} {first}" if first == self.last else f"{unit}s {first} to {self.last}"


@dataclass
class Printout:
    cells: list[list[Amount]]
    down: list[str]
    across: list[str]
    beside: list[str]  # the headings of the rows
    over: list[str]  # and of the columns
    pointed: list[str]  # the counts that were written with decimal places
    first: int  # its first line, with the header
    notes: list[Note] = field(default_factory=list)

    @property
    def columns(self) -> list[list[Amount]]:
        return [*map(list, zip(*self.cells))]

    @property
    def may_mark_thousands(self) -> bool:
        """Many countries write 9405 as 9.405."""
        return bool(self.pointed) and all(map(_IN_THOUSANDS.fullmatch, self.pointed))


def _first(row: Sequence[str]) -> str:
    return next(filter(None, row), "")


def read_block(block: Block, classes: Sequence[str], thousands: bool = False) -> Printout:
    above, body = block.above, block.rows
    if block.top and len(body) > 2 and _is_header(body[0], body[1:]):
        above, body = [*above, block.top], body[1:]
    header, top = _header(above, body, block, classes)
    top, body = _with_names_first(*_cropped(top, body))
    lead = _columns_of_names(body, top)
    rows = [row[lead:] for row in body]
    width = max(map(len, rows))
    down = [spelling(_first(row[:lead][::-1])) for row in body] if lead else []
    if lead and not any(top[:lead]) and len(top) == lead + width - 1:
        higher = above[: above.index(header)] if header else []  # where SPSS puts Total
        top = [*top, *(higher[-1].split(block.separator)[-1:] if higher else [""])]
    across = [*map(spelling, top[-width:])] if len(top) >= width else []
    beside, over = _headings(block, above, header, " ".join(top[:-width]).strip())
    beside += [row[0] for row in body if lead > 1 and all(row[:2])]
    rows, down, across, notes = without_extras(rows, down, across)
    if thousands:
        rows = [[cell.replace(".", "") for cell in row] for row in rows]
    pointed = sorted(cell for cell in {*chain(*rows)} if re.search(r"\.\d", cell))
    first = header.number if header else block.first
    return Printout(_counts(rows), down, across, beside, over, pointed, first, notes)


def _headings(
    block: Block, above: Sequence[Line], header: Line | None, corner: str
) -> tuple[list[str], list[str]]:
    """Those of the rows, and of the columns. The corner heads the rows, except in pandas."""
    at = above.index(header) if header else len(above)
    higher, lower = above[:at], above[at + 1 :]
    if lower:
        beside, over = [line.words for line in lower], [corner]
    else:
        of_rows, *over = re.split(r"[\\/]", corner)
        beside = [of_rows]
    below = header.number if header else block.first
    for distance, line in enumerate(reversed(higher), 1):
        is_over_the_counts = line.indent > block.indent and line.number + distance >= below
        if not (is_over_the_counts or usual_role(line.words)):
            break
        over.append(line.words)
    clauses = [part for line in higher for part in re.split(r"[,;()]", line.text) if side_of(part)]
    beside += [part for part in clauses if re.fullmatch(r"\D*\brows?\b\D*", part, re.I)]
    over += [part for part in clauses if re.fullmatch(r"\D*\bcol(umn)?s?\b\D*", part, re.I)]
    is_alone = beside == [corner] and all(map(_NO_HEADING.search, over))
    if is_alone and block.separator == " " and side_of(corner) == "predicted":
        over.append(corner)  # it may head either side, for pandas prints the columns' name there
    return [*filterfalse(_NO_HEADING.search, beside)], [*filterfalse(_NO_HEADING.search, over)]


def _header(
    above: Sequence[Line], body: Rows, block: Block, classes: Sequence[str]
) -> tuple[Line | None, list[str]]:
    """The nearest line above that has several cells, unless it is a title."""
    names = [*map(_first, body)]
    counts, has_no_names = sum(map(is_count, body[0])), is_count(names[0])
    for line in reversed(above):
        cells = _header_cells(line, block, names, counts)
        if sum(map(bool, cells)) < 2:
            continue
        named = {*map(bare, cells)}
        names_most_rows = 2 * sum(bare(name) in named for name in names) > len(names)
        if names_most_rows or named & {*map(bare, classes)}:
            return line, cells
        fits = (counts - 1 if has_no_names else counts) <= len(cells) <= max(map(len, body))
        is_prose = block.separator == " " and line.cells is None
        is_far = block.after_a_gap or block.first - line.number > 2
        stands_apart = is_far or _TITLE.search(line.text) or (classes and has_no_names)
        return (line, cells) if fits and not (is_prose and stands_apart) else (None, [])
    return None, []


def _header_cells(line: Line, block: Block, names: Sequence[str], counts: int) -> list[str]:
    """Where spaces part the cells, the split that finds the most of the rows' names wins."""
    ways = [line.split(block.separator)]
    if block.separator == " " and line.cells is None:
        known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        text = line.text.replace("|", " ").strip()
        pattern = rf"(?:{known})(?!\S)|(?i:{SIDE.pattern})?\S+"
        ways += [re.findall(pattern, text), re.split(r"  +", text)]
    wanted = {*map(bare, names)}
    width = len(block.rows[-1]) - (1 if line.indent > block.indent else 0)

    def merit(cells: list[str]) -> tuple[int, bool, bool, int]:
        fits = len(cells) - counts in (0, 1)
        return len(wanted & {*map(bare, cells)}), fits, len(cells) == width, -len(cells)

    return max(ways, key=merit)


def _cropped(top: list[str], body: Rows) -> tuple[list[str], Rows]:
    """On a sheet, it may stand to the right of empty columns, and have results beyond another."""
    filled = [any(column) for column in zip_longest(*body)]
    start = filled.index(True)
    end = next((at for at in range(start + 2, len(filled)) if not filled[at]), None)
    return top[start:end], [row[start:end] for row in body]


def _with_names_first(top: list[str], body: Rows) -> tuple[list[str], Rows]:
    """The column that names the rows may stand anywhere, under a header that names the columns."""
    if {*map(len, body)} != {len(top)} or not is_count(_first(body[0])):
        return top, body
    names = {*map(bare, top)}
    for at in range(1, len(top)):
        if all(not is_count(row[at]) and bare(row[at]) in names for row in body):
            top, *body = ([row[at], *row[:at], *row[at + 1 :]] for row in (top, *body))
            break
    return top, body


def _is_header(first: list[str], rest: Rows) -> bool:
    """Whether a first row of numbers names the classes, as pandas writes 0, 1, 2."""
    numbers_below = all(is_count(row[0]) for row in rest[:2])
    has_a_corner = numbers_below and not is_count(first[0])
    numbered = first == [*map(str, range(len(first)))] and len(rest) == len(first) == len(rest[0])
    heads = [*filter(None, first)]
    lead = max(first.index(heads[0]), len(rest[0]) - len(first))
    names = [_first(row[:lead][::-1]) for row in rest[:2]]
    return has_a_corner or numbered or heads[:2] == names


def _columns_of_names(body: Rows, top: list[str]) -> int:
    """How many columns on the left hold no counts: none, the names, or a heading and the names."""

    def names_in(row: list[str]) -> int:
        words = [at for at, cell in enumerate(row[:2], 1) if not is_count(cell)]
        return max(words) if words and len(row) > 2 else 0

    leads = [*map(names_in, body)]
    if top[:2] == ["", ""]:
        return 2
    if 1 in leads and all(leads) and all(row[0] for row in body):
        return 1  # so a word in the second column is a bad cell
    has_a_corner = top and not is_count(top[0]) and (not top[0] or any(map(is_count, top)))
    numbered = [row[0] for row in body] == [*map(str, range(len(top) - 1))]
    has_a_corner = has_a_corner or (numbered and not TOTAL.fullmatch(top[-1]))
    return max(leads) or (1 if has_a_corner or 0 < len(top) < len(body[0]) else 0)


def _counts(rows: Rows) -> list[list[Amount]]:
    if not (rows and rows[0]):
        raise InputError(f"Row 1 of the matrix has no counts. Write the matrix like {MODEL}.")
    known: dict[str, Amount] = {}
    for a, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The matrix is ragged: row 1 has {several(len(rows[0]), 'count')} but row {a} "
                f"has {len(row)}. Give every row one count for each class."
            )
        for cell in sorted({*row} - known.keys(), key=row.index):
            where = f"The count in row {a} and column {row.index(cell) + 1} of the matrix"
            count = typed_number(without_thousands(spelling(cell)), where, 0)
            known[cell] = whole_if_possible(count)
    return [[*map(known.__getitem__, row)] for row in rows]
