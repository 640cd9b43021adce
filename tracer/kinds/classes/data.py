"""The JSON of every class in turn."""

from tracer.kinds.classes.analysis import Multiclass
from tracer.measure.averages import support
from tracer.numbers import Data
from tracer.render.data import (
    amount_data,
    averages_data,
    counts_data,
    cut_data,
    envelope,
    groups_data,
    result_data,
    results_data,
    row_data,
    steps_data,
)


def classes_summary(analysis: Multiclass) -> Data:
    return {"averages": averages_data(analysis.averages), "metrics": results_data(analysis.results)}


def classes_data(analysis: Multiclass) -> Data:
    rows, classes, steps = analysis.rows, analysis.classes, []
    if rows:
        steps = [row_data(rows.table, step.at) for step in analysis.confusion.steps(rows.selection)]
    per_class = {
        name: {
            "support": amount_data(support(counts)),
            "counts": counts_data(counts),
            "metrics": {key: result_data(parts[at]) for key, parts in analysis.per_class.items()},
        }
        for at, (name, counts) in enumerate(zip(analysis.names, analysis.counts))
    }
    return envelope(
        "multiclass",
        analysis.origin,
        rows=analysis.size,
        classes=analysis.names,
        zero_division=analysis.options.zero_division.value,
        **cut_data(rows and rows.cut),
        per_class=per_class,
        **classes_summary(analysis),
        **groups_data(analysis, classes_summary),
        confusions=[
            {"label": classes[label], "prediction": classes[said], "count": amount_data(count)}
            for label, said, count in analysis.confusion.filled
        ],
        **steps_data(steps, rows and rows.selection),
    )
