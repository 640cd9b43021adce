"""`check`: marks typed answers, and names the mistakes that would give them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from tracer.analyse.options import AREA_NAMES, metric_key, needs_setting
from tracer.analyse.sweep import analyse_sweep
from tracer.analyse.trace import analyse_trace
from tracer.count.cells import CELLS, Counts
from tracer.errors import InputError, Note
from tracer.explain.binary import walkthrough as binary
from tracer.explain.blocks import Block, Document, Heading, Paragraph
from tracer.explain.documents import document_of
from tracer.explain.multiclass import walkthrough as multiclass
from tracer.explain.section import title_of
from tracer.explain.sweep import walkthrough as sweep
from tracer.explain.words import Words, joined, plain, say, series, styled
from tracer.explain.working import tally
from tracer.measure.areas import AREAS
from tracer.measure.binary import Binary
from tracer.measure.multiclass import Multiclass
from tracer.measure.options import Options
from tracer.measure.sweep import Sweep
from tracer.phrases import option, quoted
from tracer.practice.marking import Marked, mark_together
from tracer.practice.questions import numeric
from tracer.practice.questions.question import NOTES, Question, Verdict, Wrong
from tracer.read.origin import Origin
from tracer.read.table import ask_for_positive
from tracer.render.data import Data, data_of, envelope, result_data

ALSO_ASKED = {cell: [cell] for cell in Counts._fields} | dict(AREA_NAMES)


class _Asked(NamedTuple):
    name: str  # as it was typed
    key: str
    given: str


@dataclass(frozen=True)
class Checked:
    analysis: Binary | Multiclass | Sweep
    names: list[str]
    marked: list[Marked]

    @property
    def origin(self) -> Origin:
        origin = self.analysis.origin
        screening = self.analysis.screening if isinstance(self.analysis, Binary) else None
        doubted = any(each.question.is_amount and not each.verdict.right for each in self.marked)
        if not (screening and screening.chosen and doubted):
            return origin
        text = (
            "Rates alone fix no counts, so these were marked for a population of "
            f"{screening.population:,}. If you took another, give it with {option('population')}."
        )
        return origin._replace(notes=(*origin.notes, Note(text, True)))

    @property
    def all_right(self) -> bool:
        return all(each.verdict.right for each in self.marked)


def check(answers: Sequence[str] | Mapping[str, object], options: Options) -> Checked:
    pairs = answers.items() if isinstance(answers, Mapping) else map(_split, answers)
    asked = [
        _Asked(
            str(name).strip(), metric_key(name, option("answers"), ALSO_ASKED), str(given).strip()
        )
        for name, given in pairs
    ]
    if not asked:
        raise InputError(f"{option('answers')} has no answer. Give one, such as precision=0.75.")
    areas = [each.key in AREAS for each in asked]
    if any(areas) and not all(areas) and options.source.file == "-":
        raise InputError("Standard input can be read only once. Check the areas separately.")
    traced = cache(lambda: analyse_trace(options))
    swept = cache(lambda: analyse_sweep(replace(options, steps=None)))
    questions = [
        area_question(swept(), each.key) if each.key in AREAS else question_on(traced(), each.key)
        for each in asked
    ]
    for each, question in zip(asked, questions):
        if question.mark(each.given) is None:
            raise InputError(
                f"Cannot read {quoted(each.given)} as the answer for {each.key}. "
                f"Type {question.forms}."
            )
    analysis = swept() if all(areas) else traced()
    marked = mark_together(analysis, questions, [each.given for each in asked])
    return Checked(analysis, [each.name for each in asked], marked)


def _split(text: str) -> tuple[str, str]:
    if comparison := re.search("[<>!~]=|=[<>]|[<>]", text):
        raise InputError(
            f"The answer {quoted(text)} has {quoted(comparison[0])}, and only a value can be "
            "marked. Write it like precision=0.75."
        )
    metric, equals, given = text.partition("=")
    if not equals:
        raise InputError(f"The answer {quoted(text)} has no '='. Write it like precision=0.75.")
    return metric, given


def _undetermined(name: str, lacks: Sequence[str]) -> InputError:
    return InputError(
        f"The input does not determine {name}, so no answer can be marked: it needs "
        f"{plain(series(lacks))}. Add that, or ask for another metric."
    )


def area_question(analysis: Sweep, key: str) -> Question:
    if lacks := analysis.results[key].lacks:
        raise _undetermined(AREAS[key], lacks)
    return numeric.area_question(analysis, key)


def question_on(analysis: Binary | Multiclass, key: str) -> Question:
    needs_setting(key, analysis.options, "An answer")
    metric = analysis.options.available.get(key)
    if isinstance(analysis, Binary):
        if metric is None:
            if key.upper() not in analysis.known:
                raise _undetermined(
                    key.upper(), ["the number of true negatives" if key == "tn" else "counts"]
                )
            return numeric.count_question(analysis, key.upper())
        if lacks := analysis.results[key].lacks:
            raise _undetermined(metric.name, lacks)
        return numeric.metric_question(analysis, metric)
    if metric and key in analysis.whole:
        return numeric.matrix_question(analysis, metric)
    if metric is None or not metric.averages:
        raise ask_for_positive(key, analysis.classes)
    if len(analysis.kinds) > 1:
        how = f"Choose one with {option('positive')}, or choose an {option('average')}."
        raise ask_for_positive(key, analysis.classes, how)
    if key not in analysis.averaged:
        analysis = replace(analysis, options=replace(analysis.options, metrics=frozenset([key])))
    return numeric.average_question(analysis, analysis.kinds[0], metric)


def diagnosis(verdict: Verdict, most: int | None = None) -> Iterator[Block]:
    """Why an answer is wrong, without giving the right one away."""
    if said := joined([verdict.feedback, *map(NOTES.__getitem__, verdict.notes)]):
        yield Paragraph(said)
    yield from verdict.follows
    for wrong in verdict.causes[:most]:
        yield from (Paragraph(wrong.explanation), wrong.working)


def feedback(marked: Marked, name: str = "") -> Iterator[Block]:
    """The verdict on one answer, under the name that the student used for it."""
    given, question, verdict = marked
    subject: Words = question.subject
    same = name.lower().replace("_", " ") in (
        question.subject.lower(),
        (question.metric or "").replace("_", " "),
    )
    if name and not same:
        subject = say("{} ({})", styled(name, "data"), subject)
    outcome = (
        "Right"
        if verdict.right
        else "Follows from your own answers"
        if verdict.follows
        else "Not right"
    )
    yield Heading(say("{}: {} = {}", outcome, subject, styled(given, "data")))
    yield from diagnosis(verdict)
    if not verdict.right:
        yield Paragraph("The right working:")
    yield from question.solution


@document_of.register
def _document(checked: Checked) -> Document:
    analysis = checked.analysis
    if isinstance(analysis, Binary):
        cells = {cell: analysis.known[cell] for cell in CELLS if cell in analysis.known}
        facts = [tally(cells), *binary.facts(analysis)[1:]]
    else:
        facts = sweep.facts(analysis) if isinstance(analysis, Sweep) else multiclass.facts(analysis)
    blocks = [block for pair in zip(checked.marked, checked.names) for block in feedback(*pair)]
    right = sum(each.verdict.right for each in checked.marked)
    score = f"Answers right: {right} of {len(checked.marked)}"
    title = title_of(
        analysis.options,
        Origin(),
        "A worked answer, checked" if analysis.options.in_lesson else score,
    )
    return Document(
        title,
        [fact for fact in facts if fact],
        blocks,
        notes=checked.origin.notes,
        math=analysis.options.math,
    )


def wrongs_data(wrongs: Sequence[Wrong]) -> list[Data]:
    return [
        {"id": w.mistake.id, "value": None if w.value is None else float(w.value)} for w in wrongs
    ]


def answer_data(marked: Marked) -> Data:
    given, question, verdict = marked
    return {
        "metric": question.metric,
        **question.details,
        "given": given,
        "correct": verdict.right,
        "follows": bool(verdict.follows),
        "expected": result_data(question.result) if question.result else None,
        "mistakes": wrongs_data(verdict.causes),
    }


@data_of.register
def _data(checked: Checked) -> Data:
    return envelope("check", checked.origin, answers=[*map(answer_data, checked.marked)])
