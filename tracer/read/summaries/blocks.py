"""Finding the one square block of counts among the lines of a printout."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tracer.errors import InputError, Note, choice
from tracer.options.source import Source
from tracer.read import looks
from tracer.read.summaries.grid import Block, Printout, read_block
from tracer.read.summaries.headings import bare
from tracer.read.summaries.lines import FENCE, MODEL, Line, as_words, is_count
from tracer.read.summaries.margins import without_totals

_ABOVE = 4  # lines that may hold a block's header and headings
UNASKED = Source(assume=("counts", "labels"))  # while the matrix is still being looked for


def find_matrix(
    lines: Sequence[Line], classes: Sequence[str], source: Source, unit: str
) -> Printout:
    """`classes` are the names that an option gives, if any."""
    runs = [block for block in _runs(lines) if not block.is_a_summary]
    blocks = [block for block in runs if len(block.rows) > 1 and not block.is_a_report]
    summary = looks.of_summary(as_words(lines))
    squares = _squares(blocks, classes) if len(blocks) > 1 or summary else []
    if len(squares) > 1:
        places = " and ".join(each.place(unit) for each in squares[:4])
        raise InputError(f"There are {len(squares)} matrices, at {places}. Give only one of them.")
    if summary and not squares:
        raise InputError(summary)
    if not runs:
        raise InputError(
            "The matrix has no rows of counts. Put any names on the left and above, or write it "
            f"like {MODEL}."
        )
    block = max(squares or blocks or runs, key=lambda each: len(each.rows))
    grid = _read(block, classes, source)
    others = [each for each in runs if not grid.first <= each.first <= block.last]
    if others and len(grid.cells) != len(grid.cells[0]):
        raise InputError(
            f"The counts at {block.place(unit)} are not square, and more stand at "
            f"{others[0].place(unit)}. Give one block, with a row and a column for each class."
        )
    outside = (line for line in lines if not grid.first <= line.number <= block.last)
    if not all(line.is_blank or line is FENCE for line in outside):
        grid.notes.insert(0, Note(f"Read the matrix from {block.place(unit, grid.first)}."))
    return grid


def has_a_matrix(lines: Sequence[Line]) -> bool:
    """Whether a square of counts is a list of lists, or has its classes on two sides."""
    blocks = [block for block in _runs(lines) if len(block.rows) > 1 and not block.is_a_summary]
    for block in _squares(blocks, ()):
        grid = _read(block, ())
        if block.above[-1:] == [FENCE] or {*map(bare, grid.down)} & {*map(bare, grid.across)}:
            return True
    return False


def _read(block: Block, classes: Sequence[str], source: Source = UNASKED) -> Printout:
    grid = read_block(block, classes)
    if grid.may_mark_thousands and source.assumes("thousands"):
        grid = read_block(block, classes, thousands=True)
    elif grid.may_mark_thousands:
        typed = grid.pointed[0]
        source.ask(
            f"The matrix has the count {typed}.",
            "Does the point mark thousands?",
            choice(f"Yes, it is {typed.replace('.', '')}", assume="thousands"),
            stands=("counts", "No, it is a decimal point"),
        )
    return without_totals(grid, len(classes), source)


def _squares(blocks: Sequence[Block], classes: Sequence[str]) -> list[Block]:
    """Where some are of whole numbers, a square of fractions is a result and not a matrix."""
    whole, fractional = list[Block](), list[Block]()
    for block in blocks:
        with suppress(InputError):
            cells = _read(block, classes).cells
            if len(cells) == len(cells[0]) > 1:
                is_whole = all(count.denominator == 1 for row in cells for count in row)
                (whole if is_whole else fractional).append(block)
    return whole or fractional


def _runs(lines: Sequence[Line]) -> Iterator[Block]:
    """Each run of lines that hold counts."""
    block, above, after_a_gap = None, list[Line](), False
    for line in lines:
        if line.is_blank:
            after_a_gap = True
            continue
        if not (block and _goes_on(block, line, after_a_gap)):
            if block:
                yield block
                above = [] if len(block.rows) > 1 else above
            mark = line.separator
            block = Block(above[-_ABOVE:], mark, line.number, after_a_gap) if mark else None
        if block:
            block.add(line)
        above.append(line)
        after_a_gap = False
    if block:
        yield block


def _goes_on(block: Block, line: Line, after_a_gap: bool) -> bool:
    """A faulty row stays in its block, so that it is refused and not passed over."""
    cells, last = line.split(block.separator), block.rows[-1]
    counts = sum(map(is_count, cells))
    alike = len(cells) == len(last) and is_count(cells[0]) == is_count(last[0])
    if len(block.rows) >= max(counts, sum(map(is_count, last))):  # it is square already
        return not after_a_gap and counts > 1 and (alike or counts == len(cells))
    return line.separator == block.separator or (alike and counts > 0 and not after_a_gap)
