"""The matrix of any number of classes, as a picture to take away."""

from collections import defaultdict
from dataclasses import replace

from tracer.explain.blocks import Cell, Matrix
from tracer.explain.words import Words, name
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.matrix import square, weakest
from tracer.numbers import Amount
from tracer.phrases import several

_MOST = 30  # classes that are all drawn
_KEPT = 12  # of more, those that keep a row and a column of their own


def still_matrix(analysis: Multiclass) -> Matrix:
    if len(analysis.classes) <= _MOST:
        return square(analysis)
    kept = [analysis.listed[at] for at in weakest(analysis, _KEPT)]
    which = "with the lowest F1" if len(kept) < len(analysis.listed) else "that you chose"
    title = f"The confusion matrix of the {several(len(kept), 'class', 'classes')} {which}"
    return replace(_with_the_rest_pooled(analysis, kept), title=title)


def _with_the_rest_pooled(analysis: Multiclass, kept: list[int]) -> Matrix:
    """The last cell has both right and wrong rows, so it is marked as neither."""
    rest = len(kept)
    places = {code: at for at, code in enumerate(kept)}
    counts: dict[tuple[int, int], Amount] = defaultdict(int)
    for label, prediction, count in analysis.confusion.filled():
        counts[places.get(label, rest), places.get(prediction, rest)] += count

    def row(down: int) -> list[Cell]:
        amounts = [counts[down, across] for across in range(rest + 1)]
        states = ["wrong" if amount else "zero" for amount in amounts]
        states[down] = "" if down == rest else "right"
        whole = sum(amounts) or 1
        return [Cell(n, share=float(n / whole), state=state) for n, state in zip(amounts, states)]

    names: list[Words] = [name(analysis.classes[code]) for code in kept]
    names.append(f"{len(analysis.classes) - rest:,} others")
    return Matrix(names, names, [*map(row, range(rest + 1))], compact=True)
