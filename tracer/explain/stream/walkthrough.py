"""The sections of a Keras-style metric's walkthrough, in order."""

from tracer.explain.blocks import Document
from tracer.explain.section import Section, walkthrough
from tracer.explain.stream.adding import Adding
from tracer.explain.stream.reading import Reading
from tracer.explain.stream.results import headline, results_section
from tracer.explain.words import Words, say, styled
from tracer.explain.working import convention_fact, positive_fact
from tracer.measure.results import Convention
from tracer.measure.stream import Stream
from tracer.phrases import several


def sections(stream: Stream) -> list[Section]:
    reading = Reading(stream)
    adding = Adding(reading)
    return [adding.input(), adding.each_batch(), results_section(reading, adding)]


def document(stream: Stream) -> Document:
    facts: list[Words] = [
        f"{several(stream.rows, 'row')} in {several(stream.batches, 'batch', 'batches')}",
        say("metric: {}", styled(stream.name, "data")),
        positive_fact(stream.names[0]) if len(stream.names) == 1 else "",
        convention_fact(Convention.ZERO),
    ]
    return walkthrough(
        stream.options,
        stream.origin,
        "A metric that accumulates",
        facts,
        sections(stream),
        headline(Reading(stream)),
        len(stream.selection) if stream.options.shows("batches") else 0,
    )
