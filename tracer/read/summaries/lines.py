"""Whatever was given as a matrix becomes numbered lines, of text or of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.options.source import Source
from tracer.options.typed import without_thousands
from tracer.phrases import option
from tracer.read.files.formats import opened
from tracer.read.files.sheet import Row, Sheet, Typed
from tracer.read.origin import Origin
from tracer.read.values.names import is_number, spelling

MODEL = '"8,10,1;5,60,50;3,30,200"'
_ITEMS = r"""(?:[-+\d.e,\s]|'[^'\n]*'|"[^"\n]*")*+"""
_NESTED = re.compile(rf"\[\s*+(?:\[{_ITEMS}\][\s,]*+)++\]")
_COUNT = r'"?[-+]?(?:\d[\d,]*+\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?"?'
_TWO_COUNTS = {
    mark: re.compile(rf"(?:^|[{mark}]) *+{count} *[{mark}] *+{count} *(?:[{mark}]|$)")
    for mark in "\t|&;, "
    for count in [_COUNT.replace(",", "") if mark == "," else _COUNT]
}
_LINE = re.compile(r'((?:(?<![^\n,;\t])"[^"]{0,200}"|[^\n"]+|")*+)\n?')  # a quoted cell may run on
_RULE = re.compile(
    r"[-=+|:_ \u2500-\u257f]*[-=_\u2500-\u257f]{2}[-=+|:_ \u2500-\u257f]*|\\\w+|```\w*"
)
# What a tool prints beside the counts and their names, and what stands in its place.
_DRESSING = [
    (re.compile(pattern), instead)
    for pattern, instead in (
        (r"^#[#>] |\[,\d+\]|^ *\[\d+,\]|\\\\.*$", ""),  # R's places, and LaTeX's line ends
        (r"^ *\[?([-+\d.e,\s]+)\]?[;,]? *$", r"\1"),  # MATLAB, or a list on each line
        (r"^([\d. ]+)(?:\| *\w+ =|\(\w+\): class) (.+)$", r"\2  \1"),  # Weka, C5.0: the name last
        (r"^.*<--? ?classified as *$", " predicted"),
        (r"[\u2502\u2503]", "|"),
        (r"\*\*", ""),
    )
]


class Line(NamedTuple):
    number: int
    text: str = ""
    cells: list[str] | None = None  # of a row that is not text

    @property
    def is_blank(self) -> bool:
        return not (any(self.cells) if self.cells is not None else self.text.strip(' \t,;"'))

    @property
    def words(self) -> str:
        return " ".join(re.findall(r'[^\s,;|&"*]+', " ".join(self.cells or [self.text])))

    @property
    def indent(self) -> int:
        """The spaces, or the empty cells, before its first word."""
        text = ",".join(self.cells or [self.text])
        return len(text) - len(text.lstrip(" \t,;|&"))

    @property
    def separator(self) -> str | None:
        """The mark that parts two counts in it, if it has two side by side."""
        if self.cells is not None:
            return "," if any(all(map(is_count, pair)) for pair in pairwise(self.cells)) else None
        return next((mark for mark, two in _TWO_COUNTS.items() if two.search(self.text)), None)

    def split(self, separator: str) -> list[str]:
        """Without empty cells at its end."""
        text = self.text.replace("|", " ") if separator == " " else self.text
        text = text.strip("| ") if separator in "| " else text
        reader = csv.reader([text.replace("\n", " ")], delimiter=separator, skipinitialspace=True)
        try:
            cells = [*map(str.strip, self.cells or next(reader))]
        except csv.Error:  # a cell that is far too long to be a name or a count
            cells = [text]
        while cells and not cells[-1]:
            cells.pop()
        return cells


FENCE = Line(0, cells=["["])  # stands round a list of lists


def as_words(lines: Sequence[Line]) -> list[list[str]]:
    """The first lines, split at whatever may part their cells."""
    texts = (each.text if each.cells is None else ",".join(each.cells[:50]) for each in lines[:200])
    return [re.findall(r"(?:(?:true|false) )?[^\s,;|=:]+", text[:2000], re.I) for text in texts]


@lru_cache(2**16)
def is_count(cell: str) -> bool:
    return is_number(without_thousands(spelling(cell)))


def is_a_file(matrix: object) -> bool:
    if not isinstance(matrix, str):
        return hasattr(matrix, "__fspath__")
    return not re.search(r"[;\n]|\[[\d\s[]", matrix) and bool(re.search(r"[^\d\s,.+-]|^-$", matrix))


def check_size(classes: int) -> None:
    if classes > limits.MATRIX:
        raise InputError(
            f"The matrix has more than the limit of {limits.MATRIX:,} classes. Give a row for each "
            f"pair of classes instead, with {option('weight_column')}."
        )


def read_lines(given: Any, source: Source) -> tuple[list[Line], Origin]:
    if is_a_file(given):
        with opened(given, source, as_text=limits.PRINTOUT) as (table, origin):
            return _of_file(table, source.skip or 0), origin
    if isinstance(given, str):
        return of_text(given), Origin()
    if hasattr(given, "iloc"):  # a pandas crosstab names both sides, and says which is which
        rows = given.to_numpy().tolist()
        if any(type(axis).__name__ != "RangeIndex" for axis in (given.index, given.columns)):
            named = ([name, *row] for name, row in zip(given.index, rows))
            over = [] if given.columns.name is None else [["", given.columns.name]]
            rows = [*over, [given.index.name or "", *given.columns], *named]
        return _of_rows(enumerate(rows, 1)), Origin()
    try:
        rows = np.asarray(given).tolist() if hasattr(given, "__array__") else given
        return _of_rows(enumerate(rows, 1)), Origin()
    except TypeError:
        raise InputError(f"{option('matrix')} must be rows of counts, such as {MODEL}.") from None


def _of_file(table: Sheet | Typed, skipped: int) -> list[Line]:
    if isinstance(table, Typed):
        batches = table.batches(range(len(table.names)))
        return _of_rows(enumerate(chain([table.names], (row for b in batches for row in zip(*b)))))
    if table.text is not None:
        return of_text(table.text, skipped + 1)
    return _of_rows(pair for each in table.chunks for pair in zip(each.lines.tolist(), each.rows))


def _of_rows(rows: Iterable[tuple[int, Row]]) -> list[Line]:
    lines = []
    for number, row in rows:
        cells = [str(cell) if type(cell) in (int, str) else _plainly(cell) for cell in row]
        lines.append(Line(number, cells=cells))
        check_size(max(len(lines) // 3, len(cells) - 50))
    return lines


def _plainly(cell: object) -> str:
    """A number that a program gave has no thousands in it, whatever its digits look like."""
    text = spelling(cell)
    return text + "0" if "." in text and is_number(text) else text


def of_text(text: str, first: int = 1) -> list[Line]:
    """On one line, rows end at semicolons. A list of lists is a block of its own."""
    if "..." in text and re.search(r"[\d\]],?\s+\.\.\.,?\s+[\d\[]", text):
        raise InputError("The matrix was pasted with '...' for some cells. Paste every cell.")
    text = re.sub(r"\r\n?", "\n", text)
    if "\n" not in text.strip() and not _NESTED.search(text):
        rows = re.sub(r"^[\w ]+[=:] *(?=[\[\d])", "", text.strip())
        return [Line(first, row) for row in rows.removeprefix("[").removesuffix("]").split(";")]
    lines, start = list[Line](), 0
    for nested in _NESTED.finditer(text):
        lines += [*_plain(text[start : nested.start()], first + text.count("\n", 0, start))]
        lines += [*_listed(nested[0], first + text.count("\n", 0, nested.start()))]
        start = nested.end()
    return [*lines, *_plain(text[start:], first + text.count("\n", 0, start))]


def _listed(text: str, number: int) -> Iterator[Line]:
    start = 0
    yield from [FENCE] * 3  # so that nothing above it is taken for its header
    for row in re.finditer(r"\[([^][]*)\]", text):
        number, start = number + text.count("\n", start, row.start()), row.start()
        cells = re.findall(r"""'[^']*'|"[^"]*"|[^\s,]+""", row[1])
        check_size(len(cells) - 2)
        yield Line(number, cells=[cell.strip("'\"") for cell in cells])
    yield FENCE


def _plain(text: str, first: int) -> Iterator[Line]:
    texts = _LINE.findall(text)
    lines = [*zip(accumulate((1 + each.count("\n") for each in texts), initial=first), texts)]
    if not any(line.strip() for _, line in lines[1::2]):  # an empty line follows each line
        lines = lines[::2]
    check_size(sum(len(line) > 2 * limits.MATRIX for _, line in lines) - 3)  # before any is split
    for number, line in lines:
        for pattern, instead in _DRESSING:
            line = pattern.sub(instead, line)
        if not _RULE.fullmatch(line.strip()):
            yield Line(number, line)
