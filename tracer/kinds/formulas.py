"""The formula sheet, generated from the metric definitions."""

from collections.abc import Iterator

from tracer.analysis import Analysis
from tracer.explain.blocks import Document, Panel, Paragraph, Working
from tracer.explain.words import GENERIC, joined
from tracer.explain.working import also_called
from tracer.kinds.kind import Command, Kind
from tracer.measure.beyond_cells import (
    AVERAGE_PRECISION,
    BRIER,
    ECE,
    HAMMING_LOSS,
    LIFT,
    LOG_LOSS,
    ROC_AUC,
)
from tracer.measure.formula import Expr, symbol
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FBETA, METRICS
from tracer.options.groups import DOCUMENT
from tracer.options.settings import Options
from tracer.read.origin import Origin

COMMAND = Command(
    "formulas",
    "Print every metric's formula.",
    example="formulas -o formulas.html",
    groups={"Output": DOCUMENT},
    maker="tracer.kinds.formulas:formula_sheet",
)


def formula_sheet(options: Options) -> "FormulaSheet":
    return FormulaSheet(Analysis(options=options, origin=Origin(), size=None))


def _others() -> Iterator[Panel]:
    """What is not worked out from the four cells alone."""
    prevalence = symbol("prevalence")
    found = symbol("recall") * prevalence
    yield _other(
        "PPV",
        found / (found + symbol("FPR") * (1 - prevalence)),
        "This is Bayes' theorem. FPR is 1 minus specificity.",
    )
    yield _other(
        "macro average",
        symbol("sum of the values") / symbol("classes"),
        "Each class has its own value. The micro average adds up the classes' counts instead.",
    )
    yield _other(
        "weighted average",
        symbol("sum of (support x value)") / symbol("rows"),
        "A class's support is its number of actual rows.",
    )
    for metric in (ROC_AUC, AVERAGE_PRECISION, BRIER, LOG_LOSS, ECE, LIFT, HAMMING_LOSS):
        yield _other(metric.name, metric.formula, metric.reading)


def _other(name: str, formula: Expr, note: str) -> Panel:
    return Panel("", [Working(name, [formula]), Paragraph(note, "quiet")], 6)


def _entry(metric: Metric) -> Panel:
    """F1 and F-beta are taught from precision and recall, so that form comes first."""
    as_taught = [metric.from_rates] if metric.from_rates and metric in (F1, FBETA) else []
    parts = [Working(part.name, [part.formula]) for part in metric.parts if part not in METRICS]
    note = Paragraph(joined([GENERIC.say(metric.question), also_called(metric)]), "quiet")
    return Panel("", [Working(metric.name, [*as_taught, metric.formula]), *parts, note], 6)


class FormulaSheet(Kind[Analysis]):
    has_values = False

    def document(self, format: str = "html") -> Document:
        blocks = [*map(_entry, METRICS), *_others()]
        story = (
            "TP is actual positive and predicted positive. FN is actual positive and predicted "
            "negative. FP is actual negative and predicted positive. TN is actual negative and "
            "predicted negative. If a denominator is 0, the metric is undefined."
        )
        return Document("The metrics", [], blocks, story, math=self.analysis.options.math)
