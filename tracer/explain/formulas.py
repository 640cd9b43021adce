"""The formula sheet, generated from the metric definitions."""

from tracer.explain.blocks import Block, Document, Panel, Paragraph, Working
from tracer.explain.words import Sides, joined, say
from tracer.explain.working import also_called
from tracer.measure.formula import symbol
from tracer.measure.metrics import METRICS, with_beta


def formula_sheet() -> Document:
    sides = Sides(say("positive"), say("negative"))
    blocks: list[Block] = [
        Panel(
            "",
            [
                Working(metric.name, [metric.formula]),
                Paragraph(joined([sides.say(metric.question), also_called(metric)]), "quiet"),
            ],
            6,
        )
        for metric in with_beta(METRICS, symbol("beta"))
    ]
    story = (
        "TP is a positive that was called positive, and FN one that was missed. FP is a negative "
        "that was called positive, and TN one that was left alone. A denominator of 0 makes a "
        "metric undefined."
    )
    return Document("The binary metrics", [], blocks, story)
