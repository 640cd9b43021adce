"""The closing section: what to take away, and the same work in NumPy."""

from collections.abc import Iterator

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Code, Facts
from tracer.explain.code import mask, python
from tracer.explain.section import Section, slot
from tracer.explain.words import literal
from tracer.kinds.binary.analysis import Binary
from tracer.measure.metric import Metric
from tracer.read.values.names import is_number

_REBUILT = 1_000_000  # rows; the printed code rebuilds no more than this
_TAKEAWAYS = {
    "When": "Use a confusion matrix when each case has an actual class and a predicted class.",
    "Checking": (
        "After any row, each count must equal a fresh count of the rows so far. Test your own "
        "code that way."
    ),
    "Other rates": (
        "Count the events, choose the denominator, check that it is not 0, and divide last."
    ),
    "Cost": "Counting takes O(n) time. In NumPy, each comparison also uses one byte for each row.",
}


def notes_section(analysis: Binary) -> Section:
    blocks: list[Block] = [Facts([*_TAKEAWAYS.items()])]
    blocks += [Code([*_numpy(analysis)])] if analysis.complete else []
    slots = [
        slot("", 5 if analysis.complete else 12),
        slot("In NumPy", 7, lambda b: isinstance(b, Code)),
    ]
    return Section("notes", "Combine", "The same in code", blocks=blocks, scenery=slots)


def _one_line(analysis: Binary, metric: Metric) -> str:
    """The guarded metric, if it fits on a line."""
    if not metric.is_share:
        return ""
    fill = analysis.options.zero_division.fill(metric.undefined)
    otherwise = "np.nan" if fill is None else float(fill)
    size = python(metric.formula.args[1])
    line = f"    {metric.variable} = {python(metric.formula)} if {size} else {otherwise}"
    return line if len(line) <= 76 else ""


def _numpy(analysis: Binary) -> Iterator[str]:
    """A function for the watched metrics, or for the counts where those are too long."""
    metrics = [metric for metric in analysis.watched if _one_line(analysis, metric)]
    cells = [c for c in CELLS if not metrics or any(c in metric.reads for metric in metrics)]
    keys = [metric.variable for metric in metrics]
    function, returned = "_".join(keys) or "counts", ", ".join(keys or map(str.lower, cells))
    function += "_of" if len(keys) == 1 else ""
    weight = ", weight" if analysis.weighted else ""
    yield from ("import numpy as np", "", f"def {function}(label, prediction, pos{weight}):")
    for cell in cells:
        rows = mask(cell, "pos")
        yield f"    {cell.lower()} = np.sum({f'weight[{rows}]' if weight else rows})"
    yield from (_one_line(analysis, metric) for metric in metrics)
    yield f"    return {returned}"
    if data := _data(analysis):
        *lines, positive = data
        call = f"{function}(label, prediction, {positive})"
        yield from ("", *lines, f"result = {call}", f"print({'' if len(keys) == 1 else '*'}result)")


def _data(analysis: Binary) -> list[str]:
    """The user's own rows if they are short, or else rows with their counts; then the positive."""
    table = analysis.rows.table if analysis.rows else None
    if analysis.weighted or any(count.denominator > 1 for count in analysis.counts):
        return []
    if (
        table
        and not table.wrong
        and len(table) <= 30
        and all(len(ascii(each)) <= 16 for each in table.classes)
    ):
        quote = not all(is_number(name) and len(name) < 10 for name in table.classes)
        names = [literal(name, quote or bool(table.codes)) for name in table.classes]
        return [
            *_array("label", [names[code] for code in table.labels]),
            *_array("prediction", [names[code] for code in table.predicted]),
            names[table.classes.index(analysis.positive)],
        ]
    if sum(analysis.counts) > _REBUILT:
        return []
    return [
        f"cells = {list(analysis.counts)}  # TP, FP, FN, TN; below, 1 is positive",
        "label = np.repeat([1, 0, 1, 0], cells)",
        "prediction = np.repeat([1, 1, 0, 0], cells)",
        "1",
    ]


def _array(variable: str, items: list[str]) -> list[str]:
    line = f"{variable} = np.array([{', '.join(items)}])"
    if len(line) <= 72 and line.isascii():
        return [line]
    per_line = 68 // (max(len(ascii(item)) for item in items) + 2)
    body = (", ".join(items[at : at + per_line]) for at in range(0, len(items), per_line))
    return [f"{variable} = np.array([", *(f"    {part}," for part in body), "])"]
