"""The formula sheet, generated from the metric definitions."""

from collections.abc import Iterator

from tracer.analysis import Analysis
from tracer.explain.blocks import Block, Document, Panel, Paragraph, Working
from tracer.explain.words import GENERIC, joined
from tracer.explain.working import also_called
from tracer.kinds.kind import Command, Kind
from tracer.measure.beyond_cells import BRIER, ECE, HAMMING_LOSS, LIFT, LOG_LOSS
from tracer.measure.formula import symbol
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FBETA, METRICS
from tracer.options.groups import DOCUMENT
from tracer.options.settings import Options
from tracer.read.origin import Origin

COMMAND = Command(
    "formulas",
    "Print every metric's formula.",
    "formulas -o formulas.html",
    {"Output": DOCUMENT},
    "tracer.kinds.formulas:formula_sheet",
)


def formula_sheet(options: Options) -> "FormulaSheet":
    return FormulaSheet(Analysis(options=options, origin=Origin(), size=None))


def _others() -> Iterator[Block]:
    """What is not worked out from the four cells alone."""
    rows = symbol("rows")
    pairs = symbol("pairs in the right order") + symbol("tied pairs") / 2
    prevalence = symbol("prevalence")
    found = symbol("recall") * prevalence
    for name, formula, note in (
        (
            "PPV",
            found / (found + symbol("FPR") * (1 - prevalence)),
            "This is Bayes' theorem. FPR is 1 minus specificity.",
        ),
        (
            "macro average",
            symbol("sum of the values") / symbol("classes"),
            "Each class has its own value. The micro average adds up the classes' counts instead.",
        ),
        (
            "weighted average",
            symbol("sum of (support x value)") / rows,
            "A class's support is its number of actual rows.",
        ),
        (
            "ROC AUC",
            pairs / symbol("pairs"),
            "A pair is one actual positive and one actual negative.",
        ),
        (
            "average precision",
            symbol("sum of (precision x rise in recall)"),
            "The sum is over the thresholds. MAP is its mean over the queries.",
        ),
        *((m.name, m.formula, m.reading) for m in (BRIER, LOG_LOSS, ECE, LIFT, HAMMING_LOSS)),
    ):
        yield Panel("", [Working(name, [formula]), Paragraph(note, "quiet")], 6)


def _entry(metric: Metric) -> Iterator[Block]:
    as_taught = [metric.from_rates] if metric.from_rates and metric in (F1, FBETA) else []
    yield Working(metric.name, [*as_taught, metric.formula])
    yield from (Working(part.name, [part.formula]) for part in metric.parts if part not in METRICS)
    yield Paragraph(joined([GENERIC.say(metric.question), also_called(metric)]), "quiet")


class FormulaSheet(Kind[Analysis]):
    has_values = False

    def document(self, format: str = "html") -> Document:
        blocks = [*(Panel("", [*_entry(metric)], 6) for metric in METRICS), *_others()]
        story = (
            "TP is actual positive and predicted positive. FN is actual positive and predicted "
            "negative. FP is actual negative and predicted positive. TN is actual negative and "
            "predicted negative. If a denominator is 0, the metric is undefined."
        )
        return Document("The metrics", [], blocks, story, math=self.analysis.options.math)
