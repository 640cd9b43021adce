"""The JSON of every class in turn."""

from collections.abc import Iterator

from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.measure.averages import support
from tracer.numbers import Data
from tracer.render.data import (
    Records,
    analysis_data,
    conventions_data,
    groups_data,
    row_data,
    steps_data,
)


def classes_summary(analysis: Multiclass) -> Data:
    return {"averages": analysis.averages, "metrics": analysis.results}


def each_class(analysis: PerClass) -> Iterator[tuple[str, Data]]:
    for at, (name, counts) in enumerate(zip(analysis.names, analysis.counts)):
        metrics = {key: parts[at] for key, parts in analysis.per_class.items()}
        yield name, {"support": support(counts), "counts": counts, "metrics": metrics}


def classes_data(analysis: Multiclass) -> Data:
    rows, names, confusion = analysis.rows, analysis.classes, analysis.confusion
    about = {"classes": analysis.names, **conventions_data(analysis.options, rows and rows.cut)}
    found = {"per_class": dict(each_class(analysis)), **classes_summary(analysis)}
    found |= groups_data(analysis, classes_summary)
    cells = confusion.filled()
    found["confusions"] = Records(
        {"label": names[a], "prediction": names[b], "count": float(n) if n % 1 else int(n)}
        for a, b, n in cells
    )
    steps = (
        (row_data(rows.table, s.at) for s in confusion.steps(rows.selection.listed)) if rows else ()
    )
    found |= steps_data(steps, rows and rows.selection)
    return analysis_data("multiclass", analysis, **about, **found)
