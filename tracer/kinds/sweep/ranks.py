"""The picture of a ranked list: its items in a row, and above each the precision at its rank."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tracer.explain.blocks import Axis, Mark, Plot
from tracer.explain.figures import box, unit_axis
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import slice_term
from tracer.phrases import several

IN_VIEW = 12  # ranks in one picture
_FLOOR, _TALLEST = 0.2, 0.7  # of the bars


def stretch_of(analysis: Sweep, rank: int) -> range:
    """The ranks that are drawn together with this one."""
    first = rank - (rank - 1) % IN_VIEW
    return range(first, min(first + IN_VIEW, len(analysis.trace.actual) + 1))


def _column(ranks: range, rank: int) -> tuple[float, float, float]:
    """Its left, middle and right."""
    left, middle, right = ((rank - ranks[0] + part) / len(ranks) for part in (0.1, 0.5, 0.9))
    return left, middle, right


def _bar(analysis: Sweep, ranks: range, rank: int, term: str = "") -> Iterator[Mark]:
    found, is_relevant = int(analysis.trace.tp[rank]), analysis.trace.actual[rank - 1]
    left, middle, right = _column(ranks, rank)
    top = _FLOOR + _TALLEST * found / rank
    colour = (term.split("-")[0] or "first") if is_relevant else "soft"
    tone = f"{colour} bar" if is_relevant else colour
    yield Mark("area", box(left, right, _FLOOR, top), tone, term=term)
    if rank <= IN_VIEW:
        size = 15 if len(ranks) <= 8 else 10
        text = f"{found}/{rank}"
        yield Mark("label", [(middle, top + 0.025)], colour, text=text, term=term, size=size)


def _plot(analysis: Sweep, ranks: range, marks: list[Mark]) -> Plot:
    relevant = [rank for rank in ranks if analysis.trace.actual[rank - 1]]
    for rank in ranks:
        tone, letter = ("first", "R") if rank in relevant else ("soft hollow", "N")
        marks.append(Mark("dot", [(_column(ranks, rank)[1], 0.1)], tone, text=letter, size=11))
    numbered = ranks if ranks[-1] < 100 else ranks[::3]
    ticks = [(_column(ranks, k)[1], str(k)) for k in numbered]
    x = Axis("rank k (R is relevant, N is not)", ticks)
    y = unit_axis("precision at k", _FLOOR, _FLOOR + _TALLEST)
    alt = (
        f"Ranks {ranks[0]:,} to {ranks[-1]:,} of the list, with "
        f"{several(len(relevant), 'relevant item')}. A bar shows the precision at each rank."
    )
    return Plot("ranking", "The list", marks, x=x, y=y, alt=alt, aspect=1.4)


def list_being_read(analysis: Sweep, ranks: range, shown: Sequence[int]) -> Plot:
    """shown[k] is the rank reached at moment k + 1, when the items so far are outlined."""
    marks = []
    for rank in ranks:
        moment = bisect_left(shown, rank) + 1
        marks += [mark._replace(since=moment) for mark in _bar(analysis, ranks, rank)]
        if rank in shown:
            so_far = box(0, (rank - ranks[0] + 1) / len(ranks), 0.025, _FLOOR - 0.025)
            marks.append(Mark("area", so_far, "ink outline", moment, moment, glide="read"))
    return _plot(analysis, ranks, marks)


def list_averaged(analysis: Sweep) -> Plot:
    """A short list, in which each relevant rank's bar is a part of average precision's sum."""
    trace, ranks = analysis.trace, stretch_of(analysis, 1)
    marks: list[Mark] = []
    for rank in ranks:
        if trace.actual[rank - 1]:
            marks += _bar(analysis, ranks, rank, slice_term(int(trace.tp[rank]) - 1))
    return _plot(analysis, ranks, marks)
