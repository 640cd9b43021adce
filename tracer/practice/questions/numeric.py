"""Questions whose answer is a number: a count, a metric, an average or an area."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.count.cells import CELLS
from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Panel, Paragraph, Working
from tracer.explain.figures import CELL_NAMES
from tracer.explain.values import Value
from tracer.explain.words import (
    Sentence,
    Sides,
    Words,
    capital,
    count_text,
    joined,
    name,
    noun,
    say,
    series,
    so_many,
)
from tracer.explain.working import full_working, guard, quotient, shown, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes import averages
from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.kinds.classes.report import whole_working
from tracer.kinds.given import screening
from tracer.kinds.given.algebra import working_for
from tracer.kinds.given.analysis import AFTER_A_TEST, Given, from_facts
from tracer.kinds.given.odds import through_the_odds
from tracer.kinds.sweep import ranking
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.areas import roc_as_pairs, step_sum
from tracer.measure import areas
from tracer.measure.averages import FEW, support
from tracer.measure.formula import approximately, symbol
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Result
from tracer.practice.questions import quantities, tables
from tracer.practice.questions.mistakes import Mistake, other_metric, over_absent_classes
from tracer.practice.questions.question import Question, Route, Wrong, wrongs
from tracer.practice.questions.routes import ways_to

MEANING = {
    "TP": "is actually {pos} and is predicted {pos}",
    "FP": "is actually {neg} but is predicted {pos}",
    "FN": "is actually {pos} but is predicted {neg}",
    "TN": "is actually {neg} and is predicted {neg}",
}

# Beside a metric's `from_rates`. None leads back to itself, so no two answers excuse each other.
_FROM_OTHER_RATES = {
    "error_rate": 1 - symbol("accuracy"),
    "lr_plus": symbol("recall") / symbol("fpr"),
    "lr_minus": symbol("fnr") / symbol("specificity"),
}


def where(analysis: Binary, cells: Collection[str]) -> Sentence:
    """The rows in these cells, by index, or nothing if there are too many rows to list."""
    if analysis.rows is None or len(analysis.rows.trace) > NARRATED:
        return ()
    found = [str(at) for at, cell in enumerate(analysis.rows.trace.cells) if CELLS[cell] in cells]
    if len(found) > 1:
        return say("Those rows are at indices {}.", series(found, NARRATED))
    return say(f"The only one is at index {found[0]}." if found else "There is no such row.")


def count_question(analysis: Binary, cell: str) -> Question:
    sides, count = sides_of(analysis), analysis.known[cell]
    result = Result(Fraction(count), is_amount=True)
    meaning = sides.say(f"A {CELL_NAMES[cell]} {MEANING[cell]}.")
    prompt = f"How many {CELL_NAMES[cell]}s ({cell}) are there?"
    if analysis.weighted:
        prompt = f"What is the total weight of the {CELL_NAMES[cell]}s ({cell})?"
    why = Paragraph(joined([meaning, where(analysis, {cell})]))
    solution: list[Block] = [why, Working(cell, [], count_text(count))]
    if given := from_facts(analysis):
        sums = (screening.workings_for if given.has_a_tree else working_for)(given, cell)
        solution = [why, *(sums or solution[1:])]
    found = wrongs([cell.lower()], quantities.of_binary(analysis, None), result, sides)
    asked = joined([prompt, _places(result)])
    question = Question(
        "the four counts",
        asked,
        solution,
        result=result,
        metric=cell.lower(),
        subject=cell,
        wrongs=found,
        steps=[meaning],
        source=tables.of_binary(analysis, cell),
    )
    if not given:
        return question
    convention = analysis.options.zero_division
    ways = [way for way in ways_to(cell, given) if way.symbols <= given.cells.keys()]
    routes = [
        Route(
            cell,
            {key: given.cells[key] for key in CELLS if key in way.symbols},
            way,
            sides,
            convention,
        )
        for way in ways
    ]
    order = [step.key for step in given.deductions if step.key in CELLS]
    return replace(question, routes=routes, turn=order.index(cell) if cell in order else -1)


def _work_out(
    subject: str,
    key: str,
    result: Result,
    solution: Sequence[Block],
    found: Sequence[Wrong],
    steps: Sequence[Words] = (),
) -> Question:
    prompt = f"Work out {subject}."
    return Question(subject, prompt, solution, result, key, subject, wrongs=found, steps=steps)


def _others(results: Mapping[str, Result]) -> list[Mistake]:
    """The results by name, each as a mistake where another was asked for."""
    usable = {name: each for name, each in results.items() if each.defined and not each.is_amount}
    return [other_metric(name, quantities.in_numbers(each)) for name, each in usable.items()]


def metric_question(analysis: Binary, metric: Metric) -> Question:
    metric = analysis.named(metric)
    sides, result = sides_of(analysis), analysis.results[metric.key]
    solution: list[Block] = [*full_working(metric, result, sides)]
    if result.empty:
        solution.append(Paragraph(guard(metric, result, analysis.known, sides)))
    others = _others({m.name: analysis.results[k] for k, m in analysis.options.available.items()})
    found = wrongs(
        [metric.key, "any"], quantities.of_binary(analysis, metric), result, sides, others
    )
    used = metric.reads | result.forms[0].symbols
    given = [say("{} is {}", key, value) for key, value in analysis.known.items() if key in used]
    steps: list[Words] = [
        say("The formula is {}.", result.forms[0]),
        say("{}.", series(given)),
        say("That gives {}.", result.forms[:2][-1]),
    ]
    if facts := from_facts(analysis):
        steps, solution = _from_facts(facts, metric, steps, solution)
    question = _work_out(metric.name, metric.key, result, solution, found, steps)
    prompt = joined([question.prompt, _prices(analysis, metric), _places(result)])
    source = tables.of_binary(analysis, metric)
    return replace(question, prompt=prompt, routes=[*_routes(analysis, metric)], source=source)


def _from_facts(
    analysis: Given, metric: Metric, steps: list[Words], solution: list[Block]
) -> tuple[list[Words], list[Block]]:
    """The hints and the working, where the counts were not given."""
    for ratio in analysis.ratios:
        if AFTER_A_TEST[ratio.key].key == metric.key:
            hint = "Turn the probability into odds, multiply by the ratio, and turn the odds back."
            return [hint], [*through_the_odds(analysis, ratio)]
    if not metric.reads <= analysis.cells.keys():
        return steps[:1], solution
    counts = [
        say("{} is {}", cell, n) for cell, n in analysis.cells.items() if cell in metric.reads
    ]
    found = say("From the facts, {}.", series(counts))
    return [steps[0], found, steps[2]], [Paragraph(found), *solution]


def _prices(analysis: Binary, metric: Metric) -> Words:
    costs = analysis.options.costs if metric.setting == "costs" else None
    each = [say("each {} costs {}", cell, price) for cell, price in (costs or {}).items() if price]
    return capital(say("{}.", series([*each, "nothing else costs anything"]))) if costs else ""


def _places(result: Result) -> str:
    is_whole = not result.is_amount or (result.exact or Fraction()).denominator == 1
    return "" if is_whole else "It is not a whole number, so give two decimal places."


def _routes(analysis: Binary, metric: Metric) -> Iterator[Route]:
    sides, convention = sides_of(analysis), analysis.options.zero_division
    if analysis.cells:
        yield Route(metric, analysis.cells, metric.in_cells, sides, convention)
    for formula in (metric.from_rates, _FROM_OTHER_RATES.get(metric.key)):
        if formula and metric.key not in formula.symbols:
            rates = {key: analysis.results[key].measured for key in formula.symbols}
            true = {key: value for key, value in rates.items() if value is not None}
            yield Route(replace(metric, from_rates=formula), true, formula, sides, convention)


def _every_value(analysis: Multiclass) -> list[Mistake]:
    named = {analysis.whole[key].name: result for key, result in analysis.results.items()}
    for kind, results in analysis.averages.items():
        named |= {f"{kind} {analysis.averaged[key].name}": each for key, each in results.items()}
    return _others(named)


def _over_absent_classes(analysis: Multiclass, kind: str, metric: Metric) -> Iterator[Mistake]:
    """Only a program does this, so only `check` looks for it."""
    classes, mean = len(analysis.listed), analysis.averages["macro"][metric.key].exact
    if kind != "macro" or not mean or not analysis.options.answers:
        return
    highest = max((int(name) for name in analysis.names if name.isdecimal()), default=0)
    for told in sorted({*range(classes + 1, classes + 21), max(highest, classes) + 1}):
        yield over_absent_classes(approximately(mean * classes), told, told - classes)


def average_question(analysis: Multiclass, kind: str, metric: Metric) -> Question:
    result, parts = analysis.averages[kind][metric.key], analysis.per_class[metric.key]
    idea = averages.idea(analysis, kind)
    by_class: list[Words] = []
    if kind != "micro" and len(parts) <= FEW:
        values = (quotient(part) or shown(part) for part in parts)
        each = [say("{} for {}", value, name(n)) for n, value in zip(analysis.names, values)]
        by_class.append(say("{} is {}.", metric.title, series(each, FEW)))
        if kind == "weighted":
            by_class.append(
                say("The supports are {}.", series([*map(support, analysis.counts)], FEW))
            )
    keys = [kind, f"{kind}_{metric.key}", "any"]
    known = quantities.of_average(analysis, kind, metric)
    solution: list[Block] = [
        Paragraph(joined(by_class) or idea),
        *averages.workings(analysis, kind, [metric]),
        *averages.guards(analysis, kind, [metric]),
    ]
    others = [*_over_absent_classes(analysis, kind, metric), *_every_value(analysis)]
    found = wrongs(keys, known, result, Sides(), others)
    steps = [idea, *by_class]
    question = _work_out(f"{kind} {metric.name}", metric.key, result, solution, found, steps)
    only = (
        say("Use only {}.", series([*map(noun, analysis.names)], FEW)) if analysis.left_out else ""
    )
    convention = f"In this average, {averages.CONVENTIONS[analysis.options.zero_division]}."
    prompt = joined(
        [question.prompt, only, convention if result.guarded and kind != "micro" else ""]
    )
    question = replace(question, source=tables.of_classes(analysis, kind, metric))
    return replace(question, prompt=prompt, kind=f"the {kind} average", details={"average": kind})


def matrix_question(analysis: Multiclass, metric: Metric) -> Question:
    """A metric of the whole matrix."""
    result, known = analysis.results[metric.key], quantities.defined(analysis.results)
    found = wrongs(
        [f"overall_{metric.key}", "any"],
        known | quantities.of_groups(analysis, Key(metric.key)),
        result,
        Sides(),
        _every_value(analysis),
    )
    question = _work_out(metric.name, metric.key, result, whole_working(analysis, metric), found)
    return replace(question, source=tables.of_classes(analysis, "", metric))


def class_question(value: Value) -> Question:
    """About a metric of one class among several. Its other metrics are the likely mix-ups."""
    analysis: PerClass = value.about
    at, (one, _) = value.key.place or 0, analysis.nouns
    own = {f"the {m.name} of this {one}": analysis.per_class[m.key][at] for m in analysis.worked}
    question = value_question(value, _others(own))
    metric = analysis.options.available[value.key.metric]
    return replace(question, subject=f"{metric.name} of {one} {analysis.names[at]}")


def area_question(analysis: Sweep, key: str) -> Question:
    sides, result = sides_of(analysis), analysis.results[key]
    stepped = ranking.average_precision if analysis.ranked else step_sum
    section = roc_as_pairs(analysis) if key == "roc_auc" else stepped(analysis)
    steps = [section.lead]
    if key == "roc_auc":
        pairs = so_many(areas.pairs(analysis.trace).every, "pair")
        steps = [
            sides.say(
                "It is the fraction of ({pos}, {neg}) pairs in which the {pos} row scores higher."
            ),
            say("The rows make {} in all, and a tie counts half.", pairs),
        ]
    found = wrongs([key], quantities.of_sweep(analysis, key), result, sides)
    solution = [Paragraph(section.lead), *section.blocks]
    return _work_out(areas.AREAS[key], key, result, solution, found, steps)


def value_question(value: Value, others: Sequence[Mistake] = ()) -> Question:
    """About a value whose kind gives its working, and what the wrong formulas come to."""
    metric, average = str(Key(value.key.metric, top=value.key.top)), value.key.average
    keys = [f"{average}_{metric}", average] if average else [metric]
    found = wrongs(
        [*keys, "value"], quantities.defined(value.rivals()), value.result, Sides(), others
    )
    without_pictures = [block for block in value.working().blocks if not isinstance(block, Panel)]
    question = _work_out(value.name, metric, value.result, without_pictures, found)
    return replace(question, details={"average": average} if average else {})
