"""The values that the mistakes' formulas are written in, for each kind of analysis."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from tracer.analysis import Model
from tracer.count.cells import CELLS, Counts, by_cell, recount
from tracer.count.thresholds import Cut, ThresholdTrace, trace_thresholds
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.given.analysis import from_facts
from tracer.kinds.stream.inputs import empty_stream
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure import areas, averages
from tracer.measure.formula import Expr, approximately, number, total
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import PRECISION
from tracer.measure.results import Convention, Result, along, measure, under_each_convention
from tracer.measure.rounding import rounded
from tracer.numbers import Amount
from tracer.options.settings import Options
from tracer.read.batch import read_batch

Quantities = dict[str, Expr | Amount]


def in_numbers(result: Result) -> Expr:
    """A result as its first working that is all numbers."""
    forms = (form for form in result.forms if not form.free)
    return next(forms, None) or _from_float(result.value)


def _from_float(value: float) -> Expr:
    """A float, which on small data is a simple fraction."""
    exact = Fraction(value).limit_denominator(10**7)
    return number(exact) if exact.denominator < 1000 else approximately(exact)


def defined(results: Mapping[str, Result]) -> Quantities:
    return {name: in_numbers(result) for name, result in results.items() if result.defined}


def _transposed(counts: Counts) -> Counts:
    return counts._replace(fp=counts.fn, fn=counts.fp)


def of_binary(analysis: Binary, metric: Metric | None) -> Quantities:
    results, options = analysis.results, analysis.options
    values: Quantities = {**analysis.known}
    for name, key in (("P", "precision"), ("R", "recall"), ("specificity", "specificity")):
        if not results[key].lacks and len(results[key].forms) > 1:
            values[name] = values[key] = results[key].forms[-1]
    for key in ("precision", "recall", "specificity", "fpr", "fnr"):
        if (exact := results[key].measured) is not None:
            values |= {f"{key}_{at}": rounded(exact, at) for at in (1, 2, 3)}
    if isinstance(options.beta, Fraction):
        values["beta"] = options.beta
    if given := from_facts(analysis):
        values |= {f"given_{fact.key}": fact.as_typed for fact in given.typed.values()}
        values |= {"everyone": given.size} if given.size else {}
        values |= defined({"pre_test": results["prevalence"]})
    if metric is None or not analysis.complete:
        return values
    values |= of_groups(analysis, Key(metric.key))
    counts = analysis.counts
    others = {"transposed": measure(metric, _transposed(counts))}
    if metric.averages:
        both = [counts, Counts(*reversed(counts))]
        others |= {
            k: averages.average(k, metric, both, options.zero_division)
            for k in ("macro", "weighted")
        }
    if analysis.rows and analysis.weighted:
        others["unweighted"] = measure(metric, replace(analysis.rows.trace, weights=None).counts)
    if metric.key == "cost":
        errors = measure(metric, counts._replace(tp=0, tn=0))
        others |= {"error_cost": errors, "cost": results["cost"]}
    size = options.batch_size or analysis.origin.batch_size
    if size and analysis.rows and len(metric.populations) == 1:
        values |= _mean_of_batches(analysis.rows, metric, size)
    return values | defined(others)


def of_groups(analysis: Model, key: Key) -> Quantities:
    return defined({"group_mean": analysis.mean_of_groups(key)} if analysis.groups else {})


def _mean_of_batches(rows: BinaryRows, metric: Metric, size: int) -> Quantities:
    cells, weights = rows.trace.cells, rows.trace.weights
    starts = np.arange(0, len(cells), min(size, len(cells)))
    amounts = weights.floats() if weights else 1.0
    counts = [np.add.reduceat((cells == cell) * amounts, starts) for cell in range(len(CELLS))]
    each = np.nan_to_num(along(metric, counts))
    if len(each) > averages.FEW:
        return {"batch_mean": _from_float(float(each.mean()))}
    mean = total(map(_from_float, each.tolist())) / len(each)
    return {"batch_mean": mean} if len(each) > 1 else {}


def of_average(analysis: Multiclass, kind: str, metric: Metric) -> Quantities:
    parts, convention = analysis.per_class[metric.key], analysis.options.zero_division
    called = [counts.tp + counts.fp for counts in analysis.counts]
    swapped = [*map(_transposed, analysis.counts)]
    others = {other: results[metric.key] for other, results in analysis.averages.items()}
    others["by_predicted"] = averages.mean(parts, called)
    others["transposed"] = averages.average(kind, metric, swapped, convention)
    labelled = [part for part, counts in zip(parts, analysis.counts) if averages.support(counts)]
    others |= {"labelled": averages.mean(labelled)} if labelled else {}
    if analysis.averages[kind][metric.key].guarded:
        others |= under_each_convention(partial(analysis.average, kind, metric))
    for places in (1, 2, 3):
        short = [Result(None if p.exact is None else rounded(p.exact, places)) for p in parts]
        mean = averages.average(kind, metric, analysis.counts, convention, short)
        others[f"classes_{places}"] = mean
    return (
        defined(others)
        | of_groups(analysis, Key(metric.key, kind))
        | {
            name: result.forms[-1] if result.fraction else _from_float(result.value)
            for name, part in (("P", "precision"), ("R", "recall"))
            if (result := analysis.averages[kind][part]).defined
        }
    )


def of_sweep(analysis: Sweep, key: str) -> Quantities:
    trace, results = analysis.trace, analysis.results
    values = defined(results) | of_groups(analysis, Key(key))
    threshold = 0.5 if analysis.options.threshold is None else analysis.options.threshold
    hard = Cut(analysis.positive, trace.scores.dtype.type(threshold), trace.inclusive)
    if not analysis.ranked:
        table = analysis.table
        said = hard.passes(trace.scores)
        if table.predictions is not None and analysis.options.threshold is None:
            said = table.predictions == table.classes.index(analysis.positive)
        values |= by_cell(recount(trace.actual, said, trace.weights))
    if not (found := trace.positives - trace.unranked):
        return values
    tp = trace.columns()[0]
    precision = np.nan_to_num(along(PRECISION, trace.columns()), nan=1)
    straight = float(np.trapezoid(precision, tp)) / trace.positives
    values["trapezoid"] = _from_float(straight)
    if trace.unranked:
        mean = (results["average_precision"].exact or Fraction()) * trace.positives / found
        values["over_found"] = number(mean)
    if trace.scores.min() >= 0 and trace.scores.max() <= 1:
        values["grid"] = _from_float(_on_a_grid(trace, key))
    if len(trace.thresholds) < len(trace.scores):
        for order, step in (("forwards", 1), ("backwards", -1)):
            untied = _one_at_a_time(trace, step)
            area = (
                areas.roc_auc(untied)
                if key == "roc_auc"
                else areas.average_precision(untied, Convention.NAN)
            )
            values |= defined({f"ties_{order}": area})
    return values


def _on_a_grid(trace: ThresholdTrace, key: str) -> float:
    curve = "ROC" if key == "roc_auc" else "PR"
    stream = empty_stream(Options(metric="auc", curve=curve, inclusive=False))
    stream.add(read_batch(trace.actual, trace.scores, trace.weights and trace.weights.floats()))
    return float(stream.result()[0])


def _one_at_a_time(trace: ThresholdTrace, step: int) -> ThresholdTrace:
    order = np.arange(len(trace.scores))[::step][np.argsort(-trace.scores[::step], kind="stable")]
    ranks = -np.arange(len(order), dtype=float)
    return trace_thresholds(
        trace.actual[order], ranks, True, trace.weights and trace.weights.take(order)
    )
