"""The formula sheet, generated from the metric definitions."""

from dataclasses import dataclass

from tracer.explain.blocks import Block, Document, Panel, Paragraph, Working
from tracer.explain.documents import document_of
from tracer.explain.words import Sides, joined, say
from tracer.explain.working import also_called
from tracer.measure.registry import METRICS
from tracer.read.origin import Origin


@dataclass(frozen=True)
class FormulaSheet:
    math: bool = False
    origin = Origin()


@document_of.register
def _formula_sheet(sheet: FormulaSheet) -> Document:
    sides = Sides(say("positive"), say("negative"))
    blocks: list[Block] = [
        Panel(
            "",
            [
                Working(metric.name, [metric.formula]),
                *(Working(p.name, [p.formula]) for p in metric.parts if p not in METRICS),
                Paragraph(joined([sides.say(metric.question), also_called(metric)]), "quiet"),
            ],
            6,
        )
        for metric in METRICS
    ]
    story = (
        "TP is a positive that was called positive, and FN one that was missed. FP is a negative "
        "that was called positive, and TN one that was left alone. A denominator of 0 makes a "
        "metric undefined. Each c is the cost of one such outcome."
    )
    return Document("The binary metrics", [], blocks, story, math=sheet.math)
