"""The formula sheet, generated from the metric definitions."""

from collections.abc import Iterator

from tracer.analysis import Analysis
from tracer.explain.blocks import Block, Document, Panel, Paragraph, Working
from tracer.explain.words import GENERIC, joined
from tracer.explain.working import also_called
from tracer.kinds.kind import Command, Kind
from tracer.measure.metric import Metric
from tracer.measure.registry import METRICS
from tracer.options.groups import DOCUMENT
from tracer.options.settings import Options
from tracer.read.origin import Origin

COMMAND = Command(
    "formulas",
    "Print every binary metric's formula.",
    "formulas -o formulas.html",
    {"Output": DOCUMENT},
    "tracer.kinds.formulas:formula_sheet",
)


def formula_sheet(options: Options) -> "FormulaSheet":
    return FormulaSheet(Analysis(options=options, origin=Origin(), size=None))


def _entry(metric: Metric) -> Iterator[Block]:
    yield Working(metric.name, [metric.formula])
    yield from (Working(part.name, [part.formula]) for part in metric.parts if part not in METRICS)
    yield Paragraph(joined([GENERIC.say(metric.question), also_called(metric)]), "quiet")


class FormulaSheet(Kind[Analysis]):
    has_values = False

    def document(self) -> Document:
        blocks = [Panel("", [*_entry(metric)], 6) for metric in METRICS]
        story = (
            "TP is a positive that was called positive, and FN one that was missed. FP is a "
            "negative that was called positive, and TN one that was left alone. A denominator of "
            "0 makes a metric undefined. Each c is the cost of one such outcome."
        )
        return Document("The binary metrics", [], blocks, story, math=self.analysis.options.math)
