"""Every line of a file is a row, the header, or skipped for a reason. This keeps the account."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from tracer import limits
from tracer.errors import InputError, Note, choice
from tracer.options.source import Source
from tracer.phrases import option, quoted, ranges
from tracer.read.files.sheet import Chunk, Row
from tracer.read.values.names import is_blank, plain

EMPTY, TITLE, REPEAT, COMMENT = "empty", "above the table", "the header again", "a comment"
RULE = "a rule"
_RULE = re.compile(r" *:?[-=]{3,}:? *")  # as under the header of a Markdown table
_KEPT = 1_000  # lines that are remembered for each reason


@dataclass
class Ledger:
    unit: str
    lines: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[str] = field(default_factory=Counter)
    doubtful: bool = False  # whether any of them might have been a row

    def skip(self, lines: Iterable[int], reason: str, doubtful: bool = False) -> None:
        for line in lines:
            self.counts[reason] += 1
            self.doubtful |= doubtful
            if self.counts[reason] <= _KEPT:
                self.lines[reason].append(int(line))

    def notes(self) -> list[Note]:
        kept = sorted(self.lines.items(), key=lambda item: min(item[1]))
        parts = (f"{ranges(sorted(at), self.counts[why], self.unit)} ({why})" for why, at in kept)
        text = f"Skipped {'; '.join(parts)}."
        if self.doubtful:
            text += f" {option('verbatim', True)} takes every {self.unit} as a row."
        return [Note(text)] if kept else []


def is_empty(row: Row) -> bool:
    return all(map(is_blank, row))


class Sieve:
    """Passes the rows of data, each as wide as the header, and enters the rest in the ledger."""

    def __init__(
        self, ledger: Ledger, top: Row, width: int, watched: list[int], source: Source
    ) -> None:
        self.ledger, self.width, self.source = ledger, width, source
        self.empty: list[int] = []  # the lines that were kept though they hold nothing
        self.breaks: list[int] = []  # the empty lines between sentences
        self.top = [plain(cell or "") for cell in top]  # the header, if there is one
        if all(map(str.isdecimal, self.top)):  # a row like the header 0, 1 is data
            self.top = []
        self.watched = watched  # the columns of classes, or else one of scores
        self.known: set[object] = set()  # the values of the first of them, in rows that are data

    def __call__(self, chunk: Chunk) -> Chunk:
        if self.source.entities:
            filled = np.fromiter(map(bool, chunk.rows), bool, len(chunk.rows))
            self.breaks += chunk.lines[~filled].tolist()
            chunk = Chunk(chunk.lines[filled], [*filter(None, chunk.rows)])
        if self._is_plain(chunk):
            return chunk
        rows = [
            row if len(row) == self.width else self._padded(row, line)
            for line, row in zip(chunk.lines, chunk.rows)
        ]
        reasons = [self._reason(row, len(raw)) for row, raw in zip(rows, chunk.rows)]
        if len(self.known) < 4 * limits.CLASSES:
            values = (row[self.watched[0]] for row, why in zip(rows, reasons) if not why)
            self.known |= {str(value) for value in values if not is_blank(value)}
        for at, why in enumerate(reasons):
            if why == COMMENT and self._reads_as_data(chunk.rows[at], chunk.lines[at]):
                reasons[at] = ""
            elif why == EMPTY and self.source.entities:
                self.breaks.append(int(chunk.lines[at]))
            elif why == EMPTY and self._may_be_a_row(len(chunk.rows[at])):
                reasons[at] = ""
                self.empty.append(int(chunk.lines[at]))
            elif why:
                self.ledger.skip([chunk.lines[at]], why)
        if not any(reasons) and chunk.has_width(self.width):
            return chunk
        kept = [not why for why in reasons]
        return Chunk(chunk.lines[np.array(kept, bool)], [*compress(rows, kept)])

    def _may_be_a_row(self, cells: int) -> bool:
        """An empty line may hold a place in one of two files, and two empty cells be two sets."""
        if self.source.truth is not None:
            return not self.source.on
        return self.source.multilabel and cells == self.width == 2

    def _is_plain(self, chunk: Chunk) -> bool:
        """A line that is not data has another width, or a value that no row has had."""
        if not chunk.has_width(self.width):
            return False
        try:
            values = {*chunk.column(self.watched[0])}
        except TypeError:  # only data has lists
            return all(isinstance(value, list) for value in chunk.column(self.watched[0]))
        return values <= self.known or all(isinstance(value, int | float) for value in values)

    def _padded(self, row: Row, line: int) -> Row:
        if is_empty(row[self.width :]) or (_is_comment(row) and not self.source.verbatim):
            return [*row[: self.width], *[None] * (self.width - len(row))]
        has_row_names = len(row) == self.width + 1
        in_r = " If R wrote the file, give it row.names = FALSE." if has_row_names else ""
        raise InputError(
            f"There are {len(row)} cells on {self.ledger.unit} {line} but {self.width} in the "
            "header. Give every column a header, and put quotes round a cell that holds the "
            f"separator.{in_r}"
        )

    def _reason(self, row: Row, cells: int) -> str:
        """Why a row is not data, or nothing if it is."""
        if self.source.verbatim:
            return "" if cells else EMPTY
        if isinstance(row[0], str) and row[0][:1].isalnum() and plain(row[0]) not in self.top[:1]:
            return ""  # most rows are settled by their first cell
        if is_empty(row):
            return EMPTY
        if all(is_blank(cell) or _RULE.fullmatch(str(cell)) for cell in row):
            return RULE
        if self.top and all(plain(row[at] or "") == self.top[at] != "" for at in self.watched):
            return REPEAT if [plain(cell or "") for cell in row] == self.top else ""
        return COMMENT if _is_comment(row, is_alone=cells == 1 and self.width > 1) else ""

    def _reads_as_data(self, row: Row, line: int) -> bool:
        """Of a line that starts like a comment."""
        if len(row) <= max(self.watched[0], 1):
            return False
        if str(row[self.watched[0]]) in self.known or not self.known:
            return True
        if len(row) != self.width or self.source.assumes("comments"):
            return False
        self.source.ask(
            f"{self.ledger.unit.title()} {line} starts with {quoted(row[0])}, but has a cell for "
            "each column.",
            "Is it a comment?",
            choice("Yes: skip such lines", assume="comments"),
            stands=("rows", "No: it is a row"),
        )
        return True


def _is_comment(row: Row, is_alone: bool = False) -> bool:
    """A # needs a space after it, unless its cell is alone on a line of a wider table."""
    first = row[0] if isinstance(row[0], str) else ""
    return first.startswith(("# ", "```")) or (is_alone and first.startswith("#"))
