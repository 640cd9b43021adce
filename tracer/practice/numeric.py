"""Questions whose answer is a number: a count, a metric, an average or an area."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.count.cells import CELLS
from tracer.count.selection import NARRATED
from tracer.errors import several
from tracer.explain.blocks import Block, Paragraph, Working
from tracer.explain.figures import CELL_NAMES
from tracer.explain.multiclass import averages
from tracer.explain.sweep.results import roc_as_pairs, step_sum
from tracer.explain.words import Sentence, Sides, Words, joined, name, say, series
from tracer.explain.working import ONE_CLASS, guard, metric_working, shown, sides_of, working
from tracer.measure import areas
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.measure.averages import FEW, support
from tracer.measure.metrics import Metric
from tracer.measure.results import Result
from tracer.practice import quantities
from tracer.practice.question import Question, Wrong, wrongs

AREAS = {"roc_auc": "ROC AUC", "average_precision": "average precision"}
MEANING = {
    "TP": "is {pos} and was called {pos}",
    "FP": "is {neg} but was called {pos}",
    "FN": "is {pos} but was called {neg}",
    "TN": "is {neg} and was called {neg}",
}


def where(analysis: Binary, cells: set[str]) -> Sentence:
    """The rows in these cells, by index, or nothing if there are too many rows to list."""
    if analysis.trace is None or len(analysis.trace.cells) > NARRATED:
        return ()
    found = [str(at) for at, cell in enumerate(analysis.trace.cells) if CELLS[cell] in cells]
    if len(found) > 1:
        return say("Those rows are at indices {}.", series(found, NARRATED))
    return say(f"The only one is at index {found[0]}." if found else "There is no such row.")


def count_question(analysis: Binary, cell: str) -> Question:
    sides, count = (
        sides_of(analysis),
        analysis.counts[CELLS.index(cell)],
    )
    result = Result(Fraction(count))
    meaning = sides.say(f"A {CELL_NAMES[cell]} is a row that {MEANING[cell]}.")
    return Question(
        "the four counts",
        f"How many {CELL_NAMES[cell]}s ({cell}) are there?",
        [
            Paragraph(joined([meaning, where(analysis, {cell})])),
            Working(cell, [], str(count)),
        ],
        result,
        cell.lower(),
        cell,
        list(wrongs([cell.lower()], quantities.of_binary(analysis, None, None), result, sides)),
        steps=[meaning],
    )


def _work_out(
    subject: str,
    key: str,
    result: Result,
    solution: Sequence[Block],
    found: Iterable[Wrong],
    steps: Sequence[Words] = (),
) -> Question:
    prompt = f"Work out {subject}."
    return Question(subject, prompt, solution, result, key, subject, list(found), steps=steps)


def metric_question(analysis: Binary, metric: Metric, batch_size: int | None = None) -> Question:
    sides, result = sides_of(analysis), analysis.results[metric.key]
    counts = [
        f"{c} is {n:,}" for c, n in zip(CELLS, analysis.counts) if c in metric.formula.symbols
    ]
    solution: list[Block] = [metric_working(metric, result, sides)]
    if result.guarded:
        solution.append(Paragraph(guard(metric, result, analysis.counts, sides)))
    found = wrongs([metric.key], quantities.of_binary(analysis, metric, batch_size), result, sides)
    steps: list[Words] = [
        f"The formula is {result.forms[0]}.",
        say("{}.", series(counts)),
        f"That gives {result.forms[1]}.",
    ]
    return _work_out(metric.name, metric.key, result, solution, found, steps)


def average_question(analysis: Multiclass, kind: str, metric: Metric) -> Question:
    result, parts = analysis.averages[kind][metric.key], analysis.per_class[metric.key]
    steps: list[Words] = [averages.idea(analysis, kind)]
    if kind != "micro" and len(parts) <= FEW:
        each = [
            say("{} for {}", part.fraction or shown(part), name(n))
            for n, part in zip(analysis.names, parts)
        ]
        steps.append(say("{} is {}.", metric.title, series(each, FEW)))
        if kind == "weighted":
            steps.append(say("The supports are {}.", series([*map(support, analysis.counts)], FEW)))
    values = quantities.of_average(analysis, kind, metric.key)
    found = wrongs([kind, f"{kind}_{metric.key}"], values, result, Sides((), ()))
    solution: list[Block] = [
        Paragraph(joined(steps[1:] or steps)),
        *averages.workings(analysis, kind, [metric]),
        *averages.guards(analysis, kind, [metric]),
    ]
    question = _work_out(f"{kind} {metric.name}", metric.key, result, solution, found, steps)
    return replace(question, kind=f"the {kind} average", details={"average": kind})


def matrix_question(analysis: Multiclass, metric: Metric) -> Question:
    """Accuracy, balanced accuracy or MCC over every class."""
    result = analysis.results[metric.key]
    found = wrongs([f"overall_{metric.key}"], quantities.of_matrix(analysis), result, Sides((), ()))
    solution = [working(metric.name, result, ONE_CLASS)]
    return _work_out(metric.name, metric.key, result, solution, found)


def area_question(analysis: Sweep, key: str, threshold: float = 0.5) -> Question:
    sides, result = sides_of(analysis), analysis.results[key]
    _, idea, sums = roc_as_pairs(analysis) if key == "roc_auc" else step_sum(analysis)
    pairs = areas.pairs(analysis.trace)
    steps = [
        sides.say("It is the share of ({pos}, {neg}) pairs in which the first scores higher."),
        say("The rows make {} in all, and a tie counts half.", several(pairs.every, "pair")),
    ]
    found = wrongs([key], quantities.of_sweep(analysis, key, threshold), result, sides)
    solution = [Paragraph(idea), *sums]
    return _work_out(
        AREAS[key], key, result, solution, found, steps if key == "roc_auc" else [idea]
    )
