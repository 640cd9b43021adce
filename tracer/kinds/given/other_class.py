"""The precision and recall of the second class, where both classes have names."""

from collections.abc import Iterator

from tracer.explain.section import Section
from tracer.explain.words import Words, noun, say, series
from tracer.explain.working import shown, working
from tracer.kinds.given.analysis import Given
from tracer.measure.results import Result

_AS_POSITIVE = {"precision": "npv", "recall": "specificity"}


def _results(analysis: Given) -> dict[str, Result]:
    if not analysis.options.classes or analysis.ratios:
        return {}
    asked = {*(analysis.options.metrics or ["all"])}
    results = {name: analysis.results[key] for name, key in _AS_POSITIVE.items()}
    return {
        name: result for name, result in results.items() if result.defined and asked & {name, "all"}
    }


def of_the_other_class(analysis: Given) -> Words:
    found = [f"{name} {shown(result)}" for name, result in _results(analysis).items()]
    other = noun(analysis.negative or "")
    return say("With {} as the positive class: {}.", other, series(found)) if found else ""


def other_class_sections(analysis: Given) -> Iterator[Section]:
    if results := _results(analysis):
        other = noun(analysis.negative or "")
        lead = say(
            "For {}, the right predictions are the TN of this matrix. So its precision is the NPV, "
            "and its recall is the specificity.",
            other,
        )
        blocks = [working(name, result) for name, result in results.items()]
        yield Section("working", "Divide", say("The other class, {}", other), lead, blocks=blocks)
