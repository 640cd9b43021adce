"""What if, for one positive class: change a count or a row, slide, or try a classic experiment."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tracer.count.cells import CELLS, by_cell
from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Grid, WhatIf
from tracer.explain.figures import two_by_two
from tracer.explain.section import Section
from tracer.explain.what_if import carried_flags, live, ratio, script_data
from tracer.explain.words import Words
from tracer.explain.working import shown, sides_of, starred
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.pictures import TERMS, live_harmonic
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FBETA
from tracer.measure.results import Known, measure
from tracer.numbers import Amount, Data
from tracer.options.table import as_flag
from tracer.phrases import printable

_PERCENTS = ("0.01", "0.1", "0.2", "0.5", *map(str, range(1, 100)))
_WORDS = {
    "scaled": (
        "Sensitivity and specificity stay as they were. The total becomes {total}, so that every "
        "count is whole."
    ),
    "oneSided": "To change the prevalence, both classes need a count above 0.",
    "rowsGone": "These counts no longer come from the rows. Press Reset to change the rows again.",
    "label": "Index {at}, actual {name}: change its actual class",
    "prediction": "Index {at}, predicted {name}: change its prediction",
    "more": "+{count}",
}


class Experiment(NamedTuple):
    title: str
    moves: Sequence[str] = CELLS  # the cell that each cell's rows go to
    adds: Mapping[str, int] = {}
    swaps: bool = False

    def applied(self, known: Known) -> dict[str, Amount]:
        counts: dict[str, Amount] = {cell: self.adds.get(cell, 0) for cell in CELLS}
        for cell, target in zip(CELLS, self.moves):
            counts[target] += known[cell]
        return counts


def experiments(analysis: Binary) -> list[Experiment]:
    many = 10 ** max(3, len(str(int(sum(analysis.cells.values())))) + 1)
    return [
        Experiment(f"Add {many:,} true negatives", adds={"TN": many}),
        Experiment("Predict all positive", ("TP", "FP", "TP", "FP")),
        Experiment("Predict all negative", ("FN", "TN", "FN", "TN")),
        Experiment("Swap the positive class", CELLS[::-1], swaps=True),
    ]


def _followed(analysis: Binary) -> list[Metric]:
    """The worked metrics, and by default some that behave otherwise, for contrast."""
    if analysis.options.metrics is not None:
        return analysis.worked
    return [*analysis.worked, *map(analysis.named, analysis.beside)]


def experiments_section(analysis: Binary) -> Section:
    """For the formats in which nothing can be changed."""
    metrics, convention = _followed(analysis), analysis.options.zero_division
    tried = [Experiment("As it is"), *experiments(analysis)]
    tables = [experiment.applied(by_cell(analysis.counts)) for experiment in tried]
    results = [[measure(metric, table, convention) for metric in metrics] for table in tables]
    lines: list[list[Words]] = [
        [experiment.title, *table.values(), *map(shown, found)]
        for experiment, table, found in zip(tried, tables, results)
    ]
    head = ["experiment", *CELLS, *(metric.name for metric in metrics)]
    blocks: list[Block] = [Grid("Four experiments", head, lines)]
    blocks += starred(result for found in results for result in found)
    lead = "Each experiment starts from the counts as they are."
    return Section("what-if", "Combine", "Four experiments", lead, blocks=blocks)


def what_if(analysis: Binary) -> WhatIf:
    options, sides, metrics = analysis.options, sides_of(analysis), _followed(analysis)
    both = [sides, sides.swapped]
    beta = 1 if options.beta is None else options.beta
    scored = any(metric.key in (F1.key, FBETA.key) for metric in metrics)
    slides = scored and beta != 0 and not isinstance(beta, float)
    if slides:
        metrics = [metric for metric in metrics if metric.key != FBETA.key] + [FBETA]
    names = [analysis.positive, analysis.negative or f"not {analysis.positive}"]
    rows, keys = _rows(analysis), {metric.key for metric in metrics}
    data = script_data(
        metrics,
        options,
        _WORDS,
        counts=[ratio(analysis.cells[c]) if c in analysis.cells else None for c in CELLS],
        rows=rows,
        names=[*map(printable, names)],
        beta=ratio(Fraction(beta)) if slides else None,
        percents=_PERCENTS,
        terms=TERMS,
        experiments=[experiment._asdict() for experiment in experiments(analysis)],
        command=_command(analysis, names, slides),
    )
    change = "Change a count or a row" if rows else "Change a count"
    return WhatIf(
        "counts",
        f"{change}, or try an experiment. First guess which metrics will change.",
        matrices=[two_by_two(analysis.cells, each) for each in both],
        metrics=[live(metric, both) for metric in metrics],
        data=data,
        plots=[live_harmonic(analysis, slides)] if TERMS.keys() - {FBETA.key} <= keys else [],
    )


def _rows(analysis: Binary) -> list[Data]:
    if analysis.rows is None or len(analysis.rows.trace) > NARRATED:
        return []
    trace = analysis.rows.trace
    return [
        {"cell": int(cell), "weight": ratio(sum(trace.tally(slice(at, at + 1))))}
        for at, cell in enumerate(trace.cells)
    ]


def _command(analysis: Binary, names: Sequence[str], beta_slides: bool) -> Data:
    """Names that a typed list could misread give way to 1 and 0."""
    plain = all(re.fullmatch(r"[A-Za-z]\w{0,19}", name) for name in names)
    options = analysis.options
    in_lists = names if plain else ["1", "0"]
    return {
        "positive": [as_flag("positive", printable(name)) for name in names],
        "lists": None if analysis.weighted else in_lists,
        "flags": carried_flags(replace(options, beta=None) if beta_slides else options),
        "keepsBeta": options.beta is not None,
    }
