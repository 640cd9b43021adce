"""What two confusion matrices offer: each model's metrics, side by side, and no test."""

from collections.abc import Iterator, Sequence

from tracer.explain.blocks import Block, Paragraph
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, as_results, only_in_full
from tracer.explain.values import Values
from tracer.explain.words import Sentence, Words, joined
from tracer.explain.working import positive_fact
from tracer.kinds.compare import sides
from tracer.kinds.compare.analysis import Unpaired
from tracer.kinds.compare.answer import both_tiles
from tracer.kinds.compare.data import unpaired_data
from tracer.kinds.compare.shares import shares_section
from tracer.kinds.compare.values import both_workings, values_of_models
from tracer.kinds.compare.verdict import movement
from tracer.kinds.kind import Kind
from tracer.numbers import Data

_NO_TEST = (
    "No test of statistical significance is possible here. The test needs both models' "
    "predictions for each row, and a confusion matrix has only the totals."
)
_OTHER_ROWS = (
    "The totals of the actual classes differ, so the models were tested on different rows. That "
    "alone can change a metric."
)


class UnpairedKind(Kind[Unpaired]):
    @property
    def positive(self) -> str:
        return self.analysis.positive

    def values(self) -> Values:
        return values_of_models(self.analysis)

    def title(self) -> Words:
        return "Two models, compared"

    def facts(self) -> list[Words]:
        return facts_of(self.analysis, positive_fact(self.positive))

    def summary(self) -> Sentence:
        other_rows = _OTHER_ROWS if self.analysis.totals_differ else ""
        return joined([movement(self.analysis), other_rows, _NO_TEST])

    def answer(self) -> Sequence[Block]:
        return [Paragraph(self.summary()), *both_tiles(self.analysis, self.values())]

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        lead = "Each model's metrics come from its own confusion matrix."
        yield from sides.matrices_section(analysis, lead)
        for both in sides.all_lines(analysis):
            worked = both_workings(analysis, both)
            lead = "We use the same formula for each model."
            yield only_in_full(
                Section("working", sides.PHASE, worked.caption, lead, blocks=worked.blocks)
            )
        yield from shares_section(analysis)
        if analysis.options.interval:
            yield sides.intervals(analysis)
        yield as_results(sides.results_table(analysis))

    def data(self) -> Data:
        return unpaired_data(self.analysis)
