"""The values that the mistakes' formulas are written in, for each kind of analysis."""

from fractions import Fraction

import numpy as np

from tracer.count.cells import CELLS, recount
from tracer.count.thresholds import Cut, ThresholdTrace, trace_thresholds
from tracer.measure import areas, averages
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.measure.formula import Expr, approximately, number, total
from tracer.measure.metrics import PRECISION, Metric
from tracer.measure.results import Convention, Result, along, cell_values
from tracer.measure.rounding import rounded

Values = dict[str, Expr | Fraction]


def _numbers(result: Result) -> Expr:
    """A result as its first working that is all numbers."""
    forms = (form for form in result.forms if not form.free)
    return next(forms, None) or _from_float(result.value)


def _from_float(value: float) -> Expr:
    """A float, which on small data is a simple fraction."""
    exact = Fraction(value).limit_denominator(10**7)
    return number(exact) if exact.denominator < 1000 else approximately(exact)


def _defined(results: dict[str, Result]) -> Values:
    return {name: _numbers(result) for name, result in results.items() if result.defined}


def of_binary(analysis: Binary, metric: Metric | None, batch_size: int | None) -> Values:
    values: Values = {**cell_values(analysis.counts)}
    for name, key in (("P", "precision"), ("R", "recall")):
        result = analysis.results[key]
        values[name] = result.forms[-1]
        if result.defined and result.exact is not None:
            values |= {f"{name} to {at} d.p.": rounded(result.exact, at) for at in (1, 2, 3)}
    if isinstance(analysis.settings.beta, Fraction):
        values["beta"] = analysis.settings.beta
    size = batch_size or (analysis.table.origin.batch_size if analysis.table else None)
    if size and analysis.trace and metric and len(metric.populations) == 1:
        cells = analysis.trace.cells
        starts = np.arange(0, len(cells), size)
        counts = [np.add.reduceat(cells == cell, starts, dtype=int) for cell in range(len(CELLS))]
        each = np.nan_to_num(along(metric, counts))
        if len(each) > averages.FEW:
            values["mean of the batches"] = _from_float(float(each.mean()))
        elif len(each) > 1:
            values["mean of the batches"] = total(map(_from_float, each.tolist())) / len(each)
    return values


def of_average(analysis: Multiclass, kind: str, key: str) -> Values:
    called = [counts.tp + counts.fp for counts in analysis.counts]
    return _defined(
        {other: results[key] for other, results in analysis.averages.items()}
        | {"weighted by predictions": averages.mean(analysis.per_class[key], called)}
    ) | {
        name: result.forms[-1] if result.fraction else _from_float(result.value)
        for name, part in (("P", "precision"), ("R", "recall"))
        if (result := analysis.averages[kind][part]).defined
    }


def of_matrix(analysis: Multiclass) -> Values:
    return _defined({key.replace("_", " "): result for key, result in analysis.results.items()})


def of_sweep(analysis: Sweep, key: str, threshold: float) -> Values:
    trace, results = analysis.trace, analysis.results
    hard = Cut(analysis.positive, trace.scores.dtype.type(threshold), trace.inclusive).passes(
        trace.scores
    )
    values = _defined(
        {"ROC AUC": results["roc_auc"], "average precision": results["average_precision"]}
    )
    values |= cell_values(recount(trace.actual, hard))
    if not trace.positives:
        return values
    precision = np.nan_to_num(along(PRECISION, trace.columns()), nan=1)
    values["area under straight lines"] = _from_float(
        float(np.trapezoid(precision, trace.tp)) / trace.positives
    )
    if len(trace.thresholds) < len(trace.scores):
        for order, step in (("row", 1), ("reverse", -1)):
            untied = _one_at_a_time(trace, step)
            area = (
                areas.roc_auc(untied)
                if key == "roc_auc"
                else areas.average_precision(untied, Convention.NAN)
            )
            values |= _defined({f"ties in {order} order": area})
    return values


def _one_at_a_time(trace: ThresholdTrace, step: int) -> ThresholdTrace:
    order = np.argsort(-trace.scores[::step], kind="stable")
    return trace_thresholds(trace.actual[::step][order], -np.arange(len(order), dtype=float), True)
