"""What a Keras-style metric's walkthrough offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracer.analysis import Analysis
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Panel
from tracer.explain.figures import cell_at
from tracer.explain.roles import two_sides
from tracer.explain.section import Section
from tracer.explain.values import Value, Values, count_value
from tracer.explain.words import Words, say, styled
from tracer.explain.working import positive_fact
from tracer.kinds.kind import Kind
from tracer.kinds.stream.adding import PHASE, BatchNarrator
from tracer.kinds.stream.analysis import Stream
from tracer.kinds.stream.cells import cell_panel
from tracer.kinds.stream.data import stream_data
from tracer.kinds.stream.inputs import analyse_stream
from tracer.kinds.stream.reading import Reading, as_result
from tracer.kinds.stream.results import answer, headline, results_section
from tracer.measure.keys import Key
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import several
from tracer.read.origin import Origin


def streamed(options: Options) -> "StreamKind":
    return StreamKind.of(analyse_stream(options))


@dataclass(frozen=True)
class StreamKind(Kind[Analysis]):
    stream: Stream

    @classmethod
    def of(cls, stream: Stream) -> "StreamKind":
        origin = stream.table.origin if stream.table else Origin()
        return cls(Analysis(options=stream.options, origin=origin, size=None), stream)

    @property
    def positive(self) -> str:
        return self.stream.names[0] if len(self.stream.names) == 1 else ""

    def verify(self) -> None:
        self.stream.verify()

    def title(self) -> Words:
        return "A metric, batch by batch"

    def facts(self) -> list[Words]:
        stream = self.stream
        return [
            f"{several(stream.rows, 'row')} in {several(stream.batches, 'batch', 'batches')}",
            say("metric: {}", styled(stream.name, "data")),
            positive_fact(self.positive),
        ]

    def sections(self) -> Iterator[Section]:
        narrator = BatchNarrator(Reading(self.stream), self.analysis.options)
        yield narrator.input()
        yield narrator.section("batches", PHASE, "Add the batches")
        yield results_section(narrator.reading, narrator)

    def summary(self) -> Words:
        return headline(Reading(self.stream))

    def answer(self) -> Sequence[Block]:
        return answer(Reading(self.stream))

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.stream, cell_at(place))

    @property
    def selection(self) -> Selection:
        return self.stream.selection

    def data(self) -> Data:
        return stream_data(self.stream, self.origin)

    def values(self) -> Values:
        of_the_input = Values(
            in_prose=self._in_prose,
            classes=() if self.positive else self.stream.names,
            roles=self._roles,
        )
        if len(self.stream.result()) > 1:
            return of_the_input
        key, result = Key(self.stream.name), Reading(self.stream).exact(0)
        value = Value(key, self.stream.name.replace("_", " "), result, in_metrics=False)
        return replace(of_the_input, main=[value], aliases={Key("result"): [key]})

    def _in_prose(self) -> Iterator[Value]:
        stream, reading = self.stream, Reading(self.stream)
        yield count_value(Key("rows"), "rows", stream.rows)
        yield count_value(Key("batches"), "batches", stream.batches)
        if len(stream.result()) == 1:
            mean = as_result(stream.steps[-1].mean[0])
            yield Value(Key("mean_of_batches"), "mean of batches", mean)
        if not stream.on_a_grid:
            for at, threshold in enumerate(stream.rule.thresholds):
                key = Key(stream.name, threshold=f"{threshold:g}")
                yield Value(key, stream.name, reading.exact(at))

    def _roles(self) -> dict[str, str]:
        table = self.stream.table
        if not (table and self.positive):
            return {"first class": self.stream.names[0]} if self.stream.names else {}
        code = table.find(self.positive)
        return two_sides(self.positive, None if code is None else table.negative(code), None, None)
