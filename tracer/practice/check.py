"""`tracer check`: marks typed answers, and names the mistakes that would give them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from tracer import analyse
from tracer.count.cells import Counts
from tracer.errors import InputError, quoted
from tracer.explain import rows
from tracer.explain.blocks import Block, Document, Heading, Paragraph
from tracer.explain.words import Words, joined, name, say, styled
from tracer.explain.working import convention_fact, tally
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.measure.metrics import METRICS
from tracer.practice import numeric
from tracer.practice.question import NOTES, Question, Verdict, Wrong
from tracer.read.typed import typed_number, whole_number
from tracer.render.data import Data, envelope, result_data
from tracer.report import Report
from tracer.settings import metric_key

_FOR_TRACE_ONLY = ("counts", "average", "classes", "threshold", "metrics", "only")


class Marked(NamedTuple):
    given: str
    question: Question
    verdict: Verdict


def check(answer: Sequence[str], batch_size: object = None, **options: Any) -> tuple[Report, bool]:
    """The report, and whether every answer is right."""
    asked = [_split(text) for text in answer]
    size = None if batch_size is None else whole_number(batch_size, "--batch-size", 1)
    areas = [key in numeric.AREAS for key, _ in asked]
    if any(areas) and options.get("counts"):
        raise InputError("An area needs scores, and --counts has none. Give --labels and --scores.")
    if any(areas) and not all(areas) and options.get("file") == "-":
        raise InputError("Standard input can be read only once. Check the areas separately.")
    traced = cache(lambda: analyse.trace(**options))
    swept = cache(
        lambda: analyse.sweep(**{k: v for k, v in options.items() if k not in _FOR_TRACE_ONLY})
    )

    marked = []
    for key, given in asked:
        if key in numeric.AREAS:
            threshold = float(typed_number(options.get("threshold") or 0.5, "--threshold"))
            question = numeric.area_question(swept(), key, threshold)
        else:
            question = _question(traced(), key, size)
        verdict = question.mark(given)
        if verdict is None:
            raise InputError(
                f"Cannot read {quoted(given)} as the answer for {key}. Type {question.forms}."
            )
        marked.append(Marked(given, question, verdict))
    analysis = swept() if all(areas) else traced()
    report = Report(lambda: _document(analysis, marked), lambda: _data(marked), analysis.table)
    return report, all(each.verdict.right for each in marked)


def _split(text: str) -> tuple[str, str]:
    metric, equals, given = text.partition("=")
    if not equals:
        raise InputError(f"--answer {quoted(text)} has no '='. Write it like precision=0.75.")
    short = {"auc": "roc_auc", "ap": "average_precision"}.get(metric.strip().lower(), metric)
    return metric_key(short, "--answer", (*Counts._fields, *numeric.AREAS)), given.strip()


def _question(analysis: Binary | Multiclass, key: str, batch_size: int | None) -> Question:
    metrics = {metric.key: metric for metric in (*METRICS, *analysis.metrics)}
    if key == "fbeta" and key not in metrics:
        raise InputError("--answer fbeta needs a beta. Add one, such as --beta 2.")
    if isinstance(analysis, Binary):
        if key in Counts._fields:
            return numeric.count_question(analysis, key.upper())
        return numeric.metric_question(analysis, metrics[key], batch_size)
    if key in analysis.results:
        return numeric.matrix_question(analysis, metrics[key])
    if key not in analysis.per_class:
        raise analysis.table.ask_for_positive(key)
    if len(analysis.kinds) > 1:
        error = analysis.table.ask_for_positive(key)
        raise InputError(f"{error} Or choose --average micro, macro or weighted.")
    return numeric.average_question(analysis, analysis.kinds[0], metrics[key])


def diagnosis(verdict: Verdict, most: int | None = None) -> Iterator[Block]:
    """Why an answer is wrong, without giving the right one away."""
    if said := joined([verdict.feedback, *map(NOTES.__getitem__, verdict.notes)]):
        yield Paragraph(said)
    for wrong in verdict.causes[:most]:
        yield from (Paragraph(wrong.explanation), wrong.working)


def _document(analysis: Binary | Multiclass | Sweep, marked: list[Marked]) -> Document:
    facts: list[Words] = [convention_fact(analysis.settings.convention)]
    if not isinstance(analysis, Sweep):
        facts[:0] = rows.cut_facts(analysis.cut)
    if not isinstance(analysis, Multiclass):
        facts.insert(0, say("positive class: {}", name(analysis.positive)))
    if isinstance(analysis, Binary):
        facts.insert(0, tally(analysis.counts))
    blocks: list[Block] = []
    for given, question, verdict in marked:
        outcome = "Right" if verdict.right else "Not right"
        blocks.append(Heading(say("{}: {} = {}", outcome, question.subject, styled(given, "data"))))
        blocks += diagnosis(verdict)
        if not verdict.right:
            blocks.append(Paragraph("The right working:"))
        blocks += question.solution
    right = sum(each.verdict.right for each in marked)
    title = f"Answers right: {right} of {len(marked)}"
    return Document(title, facts, blocks, cautions=rows.cautions(analysis.table))


def wrongs_data(wrongs: Sequence[Wrong]) -> list[Data]:
    return [
        {"id": w.mistake.id, "value": None if w.value is None else float(w.value)} for w in wrongs
    ]


def _data(marked: list[Marked]) -> Data:
    answers = [
        {
            "metric": question.metric,
            **question.details,
            "given": given,
            "correct": verdict.right,
            "expected": result_data(question.result) if question.result else None,
            "mistakes": wrongs_data(verdict.causes),
        }
        for given, question, verdict in marked
    ]
    return envelope("check", answers=answers)
