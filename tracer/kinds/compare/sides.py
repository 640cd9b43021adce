"""The sections that set two models side by side: their matrices, curves and metrics."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.analysis import Statistic
from tracer.explain.blocks import Block, Cell, Grid, Matrix, Panel, Paragraph, Plot
from tracer.explain.figures import two_by_two
from tracer.explain.intervals import intervals_section, with_ends
from tracer.explain.section import Section, as_results
from tracer.explain.words import Sentence, Words, count_text, more, say, so_many, styled
from tracer.explain.working import sides_of, starred
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.matrix import has_grid, square
from tracer.kinds.compare.analysis import Comparison, TwoModels
from tracer.kinds.compare.pair import Pair, Predictor, Right, table_of
from tracer.kinds.sweep.figures import curves
from tracer.measure.areas import AREAS
from tracer.measure.keys import Key
from tracer.measure.results import Result
from tracer.measure.rounding import decimal

PHASE = "Side by side"
Both = tuple[Statistic, Statistic]  # one metric, in the first model and in the second


def names_of(analysis: TwoModels) -> list[Sentence]:
    return [styled(name, "name") for name in analysis.names]


def scope(analysis: Comparison) -> Sentence:
    """What right means where one class stands against several. Otherwise nothing."""
    model = analysis.pair and analysis.pair.first
    if not isinstance(model, Binary) or len(table_of(model).real) < 3:
        return ()
    return sides_of(model).say(
        "We ask only whether a row is {pos}. Mixing up two other classes counts as right."
    )


def who_was_right(analysis: Comparison, right: Right, lit: str = "") -> Matrix:
    def cell(key: str, note: str) -> Cell:
        state = "parted" if key in ("first", "second") else "agreed"
        if key == lit:
            state += " lit"
        return Cell(getattr(right, key), note=note, state=state)

    rows, columns = ([say("{} right", n), say("{} wrong", n)] for n in names_of(analysis))
    first_right = [cell("both", "both right"), cell("first", "broken")]
    first_wrong = [cell("second", "fixed"), cell("neither", "both wrong")]
    return Matrix(rows, columns, [first_right, first_wrong], title="Which model was right")


def figure_of(model: Predictor) -> Block:
    return two_by_two(model.cells, sides_of(model)) if isinstance(model, Binary) else square(model)


def matrices_section(analysis: TwoModels, lead: str) -> Iterator[Section]:
    """None, where there are too many classes to draw."""
    if all(isinstance(model, Binary) or has_grid(model) for model in analysis.models):
        both = zip(names_of(analysis), analysis.models)
        panels = [Panel(name, [figure_of(model)], 6, titled=True) for name, model in both]
        yield Section("matrix", PHASE, "The two confusion matrices", lead, blocks=panels)


def _overlaid(analysis: Comparison, pair: Pair) -> Iterator[Plot]:
    for first, second in zip(*map(curves, pair.sweeps)):
        marks = [mark for mark in first.marks if mark.shape == "line"]
        lines = (mark for mark in second.marks if mark.shape == "line")
        marks += [line._replace(tone="second") for line in lines if line.tone == "first"]
        yield replace(
            first,
            marks=marks,
            alt=say("{}, with one line for {} and one for {}.", first.title, *names_of(analysis)),
            legend=[*zip(("first", "second"), names_of(analysis)), *first.legend],
        )


def curves_section(analysis: Comparison, pair: Pair) -> Iterator[Section]:
    plots = enumerate(_overlaid(analysis, pair))
    panels = [Panel(plot.title, [plot], 6, main=at == 0) for at, plot in plots]
    if panels:
        lead = (
            "A curve uses every threshold, so it shows how well each model ranks the rows. The "
            "significance test uses only one threshold, so it does not test these areas."
        )
        blocks: list[Block] = [*panels, table_of_changes(analysis, _areas(analysis))]
        yield Section("curves", PHASE, "The curves", lead, blocks=blocks)


def _areas(analysis: TwoModels) -> list[Both]:
    if not analysis.sweeps:
        return []
    first, second = (sweep.statistics for sweep in analysis.sweeps)
    return [(first[Key(key)], second[Key(key)]) for key in AREAS]


def metric_lines(first: Predictor, second: Predictor) -> list[Both]:
    return [*zip(first.leading, second.leading)]


def all_lines(analysis: TwoModels) -> list[Both]:
    if analysis.models:
        return [*metric_lines(*analysis.models), *_areas(analysis)]
    return [analysis.followed]


def doors_of(analysis: TwoModels) -> dict[Key, str]:
    """Both models' values of a metric share a door."""
    return {first.key: f"line-{at}" for at, (first, _) in enumerate(all_lines(analysis))}


def signed(change: Fraction, is_amount: bool = False) -> str:
    if change == 0:
        return "0"
    sign = "+" if change > 0 else "-"
    size = count_text(abs(change)) if is_amount else decimal(abs(change))
    return sign + size


def difference(before: Result, after: Result) -> str:
    """A convention is no measurement, so nothing is taken from it."""
    if before.lacks or after.lacks:
        return "unknown"
    if before.measured is None or after.measured is None:
        return "undefined"
    gap = after.measured - before.measured
    return signed(gap, after.is_amount) if gap else "none"


def table_of_changes(analysis: TwoModels, lines: Sequence[Both]) -> Grid:
    doors = doors_of(analysis)
    rows: list[list[Words]] = [
        [
            a.name,
            *(with_ends(each.result, doors[a.key]) for each in (a, b)),
            difference(a.result, b.result),
        ]
        for a, b in lines
    ]
    head: list[Words] = ["metric", *names_of(analysis), "change"]
    return Grid("Each metric, and its change", head, rows, cards=bool(analysis.options.interval))


def intervals(analysis: TwoModels) -> Section:
    first, second = names_of(analysis)
    lines = all_lines(analysis)
    named = [
        (say("{} of {}", each.name, model), each.result)
        for a, b in lines
        if a.result.is_share
        for model, each in ((first, a), (second, b))
    ]
    others = [(a.name, a.result) for a, _ in lines if not a.result.is_share]
    return intervals_section(analysis, [*named, *others], named[:2])


def fixed_and_broken(analysis: Comparison) -> Sentence:
    first, second = names_of(analysis)
    fixed, broken = (
        f"a weight of {count_text(count)}" if analysis.weighted else so_many(count, "row")
        for count in (analysis.right.second, analysis.right.first)
    )
    return say(
        "The model {} fixed {} and broke {}, compared with {}.", second, fixed, broken, first
    )


def results_table(analysis: TwoModels) -> list[Block]:
    lines = all_lines(analysis)
    return [
        table_of_changes(analysis, lines),
        *starred(each.result for both in lines for each in both),
        Paragraph(more("Each change is worked out before rounding."), "quiet"),
    ]


def results_section(analysis: Comparison, remarks: Sequence[Block]) -> Section:
    blocks = results_table(analysis)
    if analysis.options.interval and analysis.counts_real_rows:
        overlap = (
            "The two confidence intervals can overlap even when the difference is real, because "
            "both models are tested on the same rows."
        )
        blocks.append(Paragraph(overlap, "quiet"))
    blocks += [Paragraph(fixed_and_broken(analysis)), *remarks]
    return as_results(blocks)
