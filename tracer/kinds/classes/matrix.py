"""The section on the K by K matrix, and those that read each class's counts off it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.count.cells import Counts
from tracer.explain.blocks import Block, Cell, Grid, Matrix, Panel, Paragraph
from tracer.explain.figures import plain_cell, two_by_two
from tracer.explain.section import Section, slot
from tracer.explain.weakest import LISTED, classes_to_list
from tracer.explain.words import Sides, Words, capital, count_text, joined, more, name, so_many
from tracer.explain.working import metric_working, tally
from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.measure.averages import FEW, support
from tracer.measure.keys import Key
from tracer.numbers import Amount

_WORKED = 3  # classes that are worked in full when there are many
_CONFUSIONS = 10


def has_grid(analysis: Multiclass) -> bool:
    return len(analysis.classes) <= FEW


def weakest(analysis: PerClass, most: int | None = LISTED) -> list[int]:
    """Places in the list of classes: all of them if few, or else those with the lowest F1."""
    f1, counts = dict(enumerate(analysis.per_class["f1"])), analysis.counts
    return classes_to_list(f1, lambda at: support(counts[at]), most)


def square(
    analysis: Multiclass,
    grid: Sequence[Sequence[Amount]] | None = None,
    cross: int | None = None,
    lit: tuple[int, int] | None = None,
) -> Matrix:
    """The K by K matrix, with one class's cross marked or one cell lit."""
    counts = grid or analysis.confusion.grid()
    order = analysis.order

    def cell(label: int, prediction: int) -> Cell:
        count = counts[label][prediction]
        if cross is None:
            plain = plain_cell(count, label == prediction, (label, prediction) == lit)
            return plain._replace(share=float(count / sum(counts[label])) if count else 0)
        if label == cross:
            tag = "TP" if prediction == cross else "FN"
        else:
            tag = "FP" if prediction == cross else ""
        return Cell(count, tag, state="" if tag else "outside")

    names = [name(analysis.classes[code]) for code in order]
    return Matrix(names, names, [[cell(a, b) for b in order] for a in order], compact=True)


def tallies(analysis: Multiclass, counts: Sequence[Counts], places: Sequence[int]) -> Grid:
    lines: list[list[Words]] = [[name(analysis.names[at]), *counts[at][:3]] for at in places]
    heading = "class" if len(lines) == len(analysis.listed) else "classes with the lowest F1"
    return Grid("The counts of each class", [heading, "TP", "FP", "FN"], lines)


def matrix_section(analysis: Multiclass) -> Section:
    confusion = analysis.confusion
    text = (
        f"The model got {count_text(confusion.right)} of {so_many(confusion.total, 'row')} right."
    )
    if analysis.weighted:
        right, total = map(count_text, (confusion.right, confusion.total))
        text = f"By weight, the model got {right} of {total} right."
    about, blocks = _figure(analysis)

    def scenery() -> list[Panel]:
        each = tallies(analysis, analysis.counts, weakest(analysis))
        caption = "Confusion matrix" if has_grid(analysis) else "Common mistakes"
        return [replace(slot(caption, 6), main=True), Panel("Each class", [each], 6)]

    return Section(
        "matrix",
        "Count",
        "The confusion matrix",
        joined([text, more(about) if has_grid(analysis) else about]),
        blocks=blocks,
        scenery=scenery,
    )


def _figure(analysis: Multiclass) -> tuple[str, list[Block]]:
    """The matrix, or the commonest confusions where it is too large."""
    if has_grid(analysis):
        text = (
            "Each row of the matrix is an actual class. The diagonal holds the correct predictions."
        )
        return text, [square(analysis)]
    text = f"A matrix of {len(analysis.classes):,} classes is too large to read"
    confusion = analysis.confusion
    commonest = confusion.commonest_mistakes(_CONFUSIONS)
    if not commonest:
        return f"{text}, and every prediction is right.", []
    covered, every = map(
        count_text, (sum(n for *_, n in commonest), confusion.total - confusion.right)
    )
    lines: list[list[Words]] = [
        [name(analysis.classes[label]), name(analysis.classes[said]), count]
        for label, said, count in commonest
    ]
    table = Grid("The most common mistakes", ["actual", "predicted", "count"], lines, "ll")
    return (
        f"{text}. These are the most common mistakes: {covered} of the {every} wrong predictions.",
        [table],
    )


def classes_section(analysis: Multiclass) -> Section:
    blocks = []
    if len(analysis.listed) > FEW:
        rest = len(analysis.listed) - _WORKED
        text = (
            f"We show the {_WORKED} classes with the lowest F1. The other {rest:,} are done the "
            "same way."
        )
        blocks.append(Paragraph(text, "quiet"))
    parts = [*_each_class(analysis)]
    return Section(
        "working", "Each class", "Each class against the rest", blocks=blocks, parts=parts
    )


def _each_class(analysis: Multiclass) -> Iterator[Section]:
    grid = analysis.confusion.grid() if has_grid(analysis) else None
    for place, at in enumerate(weakest(analysis, _WORKED)):
        sides, counts = Sides.of(analysis.names[at], None, analysis.weighted), analysis.counts[at]
        how = sides.say(
            "The diagonal cell of {pos} is its TP. The rest of its row is FN, and the rest of its "
            "column is FP. All the other cells are TN."
        )
        read = sides.say(
            "For {pos}, {}. Its support (TP + FN) is {}.", tally(counts), support(counts)
        )
        figure = square(analysis, grid, analysis.listed[at]) if grid else two_by_two(counts, sides)
        sums = [metric_working(m, analysis.per_class[m.key][at], sides) for m in analysis.worked]
        yield Section(
            "working",
            "Each class",
            capital(sides.say("{pos} against the rest")),
            joined([how if grid and not place else "", read]),
            blocks=[
                Panel("Confusion matrix", [figure], 6, main=True),
                Panel("The working", sums, 6),
            ],
            works=[Key(metric.key, place=at).door for metric in analysis.worked],
        )
