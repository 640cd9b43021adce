"""The columns that only sets and tags have."""

from tracer.options.source import Source
from tracer.read.files.headers import Header
from tracer.read.files.plan import Needs, Plan


def choose_for_sets(plan: Plan, header: Header, source: Source, needs: Needs) -> None:
    if source.entities and plan.sentence is None:
        plan.sentence = next(iter(header.named("sentence_id")), None)
