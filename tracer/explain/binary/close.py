"""The close of a binary walkthrough: what to take away, and the same work in NumPy."""

from collections.abc import Iterator

from tracer.explain.binary.results import headline
from tracer.explain.binary.steps import mask
from tracer.explain.blocks import Block, Code, Facts, Heading, Paragraph
from tracer.explain.words import literal, noun, say
from tracer.measure.analysis import Binary
from tracer.read.names import is_number

_REBUILT = 1_000_000  # rows; the printed code rebuilds no more than this


def close(analysis: Binary) -> Iterator[Block]:
    yield Heading("Take it with you")
    yield Facts(
        [
            (
                "When",
                "Reach for these masks when each row has a truth and a decision, and the two "
                "kinds of error do different harm.",
            ),
            (
                "Keep true",
                "After each index, each count equals the number of rows so far that make its "
                "mask true. To check, recount those rows. TN enters neither precision nor "
                "recall, so easy negatives cannot flatter them.",
            ),
            (
                "Reuse",
                "Any rate is built the same way: count the events, name the population in the "
                "denominator, guard against an empty one, and divide last.",
            ),
            (
                "Cost",
                "O(n) time. In NumPy each comparison also makes a temporary Boolean array, one "
                "byte per row.",
            ),
        ]
    )
    yield Code([*_function(analysis), *_call(analysis)])
    yield Paragraph(say("With {} as positive: {}.", noun(analysis.positive), headline(analysis)))


def _function(analysis: Binary) -> list[str]:
    fill = analysis.settings.convention.fill(True)
    guard = "np.nan" if fill is None else float(fill)
    return [
        "import numpy as np",
        "",
        "def precision_recall(label, prediction, pos):",
        *(f"    {cell.lower()} = np.sum({mask(cell, 'pos')})" for cell in ("TP", "FP", "FN")),
        f"    precision = tp / (tp + fp) if tp + fp else {guard}",
        f"    recall = tp / (tp + fn) if tp + fn else {guard}",
        "    return precision, recall",
    ]


def _call(analysis: Binary) -> list[str]:
    """The user's own rows when they are short enough to print, or else rows with their counts."""
    table, trace = analysis.table, analysis.trace
    if table and trace and len(table) <= 30 and all(len(ascii(c)) <= 16 for c in table.classes):
        quote = not all(is_number(name) and len(name) < 10 for name in table.classes)
        names = [literal(name, quote) for name in table.classes]
        lines = [
            *_array("label", [names[code] for code in trace.labels]),
            *_array("prediction", [names[code] for code in trace.predictions]),
        ]
        positive = names[trace.positive]
    elif sum(analysis.counts) <= _REBUILT:
        lines = [
            f"counts = {list(analysis.counts)}  # TP, FP, FN, TN; below, 1 is positive",
            "label = np.repeat([1, 0, 1, 0], counts)",
            "prediction = np.repeat([1, 1, 0, 0], counts)",
        ]
        positive = "1"
    else:
        return []
    call = f"precision, recall = precision_recall(label, prediction, {positive})"
    return ["", *lines, call, "print(precision, recall)"]


def _array(variable: str, items: list[str]) -> list[str]:
    line = f"{variable} = np.array([{', '.join(items)}])"
    if len(line) <= 72 and line.isascii():
        return [line]
    per_line = 68 // (max(len(ascii(item)) for item in items) + 2)
    body = (", ".join(items[at : at + per_line]) for at in range(0, len(items), per_line))
    return [f"{variable} = np.array([", *(f"    {part}," for part in body), "])"]
