"""Where no header settles the columns: a question, with the likeliest readings as its choices."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from tracer.errors import Choice, InputError, InputQuestion, choice
from tracer.options.not_offered import NOT_OFFERED
from tracer.options.source import Source
from tracer.phrases import listed, option
from tracer.read import looks
from tracer.read.files.headers import Header
from tracer.read.files.plan import Needs, Plan
from tracer.read.files.words import fit_of, is_id, role_by_words, role_of, roles_by_words, target_of
from tracer.read.values.names import TRUTH, is_number, plain, spelling
from tracer.read.values.score_classes import class_of, finder

_WEIGHED, _OFFERED = 60, 4  # columns, and readings
_MARGIN = 2.5  # how far below the best reading another is still worth offering


class Column(NamedTuple):
    at: int
    name: str
    cells: list[str]  # the first, in one case, with yes and true as 1
    classes: set[str]
    is_fractional: bool


class Output(NamedTuple):
    fit: float
    role: str
    columns: Sequence[Column]


def which_column(
    role: str,
    found: list[int],
    header: Header,
    source: Source,
    needs: Needs,
    plan: Plan,
    free: list[int],
) -> InputError:
    """`found` are the columns whose headers fit the role: none, or several."""
    if _is_qrels(header):
        return InputError(NOT_OFFERED["trec"])
    rivals = listed(header.names[at] for at in found)
    problem = f"The {role}s could be any of {rivals}" if found else f"No header names the {role}s"
    evidence = f"{problem}. {header.listing(role)}"
    if _has_one_side_only(header) and source.truth is None:
        return InputError(
            f"{evidence} That is only one side. Give the file of predictions, and the file of "
            f"labels with {option('truth')}."
        )
    choices = _likeliest(header, source, needs, plan, free)
    ways = [f"the labels with {option('label_column')}"] if needs.labels else []
    if needs.outputs and not source.model:
        outputs = option("score_column")
        outputs = outputs if needs.scores else f"{option('prediction_column')} or {outputs}"
        ways.append(f"the model's column with {outputs}")
    otherwise = f"You can name {', and '.join(ways)}."
    if role == "label" and source.truth is None:
        otherwise += f" If the labels are in a second file, give it with {option('truth')}."
    if not source.verbatim and _is_a_matrix(header) and not is_id(header.names[0]):
        choices.insert(0, choice("The file is a confusion matrix", assume="matrix"))
        otherwise += f" Give a confusion matrix with {option('matrix')}."
    doubt = f"Which column holds the {role}s?"
    return InputQuestion(evidence, doubt, choices, otherwise, f"{role}_column")


def _is_qrels(header: Header) -> bool:
    """TREC's judgements have no header: a query, a 0, a document and its relevance."""
    names, values = header.names, header.values
    is_bare = len(names) == 4 and names[1] in ("", "0", "Q0")
    return is_bare and {*values(1)} in ({"0"}, {"Q0"}) and len({*values(2)}) > 2


def _has_one_side_only(header: Header) -> bool:
    """Whether it has one column, or an id and one column, as a competition's files have."""
    names = header.names
    has_an_id = is_id(names[0]) or (header.present and not names[0])
    return len(names) == 1 or (len(names) == 2 and (has_an_id or is_id(names[1])))


def _is_a_matrix(header: Header) -> bool:
    """Whether there are about as many rows as columns, and all hold numbers but the first."""
    width, height = len(header.names), len(header.sample(0))
    if "score" in roles_by_words(header.names) or not 1 < height <= width <= height + 2:
        return False
    body = (value for at in range(1, width) for value in header.values(at))
    return all(is_number(value) and value[0] != "-" for value in body)


def _likeliest(
    header: Header, source: Source, needs: Needs, plan: Plan, free: list[int]
) -> list[Choice]:
    """A reading is judged by its headers, and by how well its output suits its labels."""
    by_header = sorted(free, key=lambda at: (not role_by_words(header.names[at]), -at))
    columns = [_column(header, at) for at in sorted(by_header[:_WEIGHED])]
    named = [*plan.predictions, *plan.scores, *plan.models]
    asks_label = needs.labels and not plan.labels
    asks_output = needs.outputs and not (asks_label and named)
    if asks_label:
        labels = [each for each in columns if _may_be_labels(each)]
    elif plan.labels:
        labels = [_column(header, plan.labels[0])]
    else:
        labels = [Column(-1, "", [], {*map(_folded, needs.classes)}, False)]
    outputs = columns if asks_output else [_column(header, at) for at in named[:1]]
    readings = []
    for label in labels:
        found = [*_outputs(header, label, outputs, needs.scores and asks_output)]
        if not asks_output:
            found = [Output(max((each.fit for each in found), default=0), "", [])]
        for output in found:
            fit = output.fit + (_as_labels(label) if asks_label else 0)
            sides = [("label", [label])] if asks_label else []
            if asks_output:
                sides.append((output.role, [*output.columns]))
            readings.append((fit, sides))
    readings.sort(key=lambda reading: -reading[0])
    least = max(readings[0][0] - _MARGIN, 0) if readings else 0
    choices = [_choice(header, sides) for fit, sides in readings[:_OFFERED] if fit >= least]
    marked = [each for each in columns if each.classes and each.classes <= {"0", "1"}]
    if source.truth is not None and len(marked) > 1 and not source.multilabel:
        choices.insert(0, choice("Each column of 0 and 1 is a label", multilabel=True))
    return choices


def _folded(name: str) -> str:
    return TRUTH.get(name.casefold(), name.casefold())


def _column(header: Header, at: int) -> Column:
    names = [*map(spelling, header.sample(at))]
    words = re.findall(r"[\w-]+", " ".join(names))
    is_tagged = looks.are_tags({*words})  # whole sentences never recur, but their tags do
    cells = [*map(_folded, words if is_tagged else names)]
    return Column(at, header.names[at], cells, {*cells} - {""}, header.holds_scores(at))


def _may_be_labels(column: Column) -> bool:
    is_an_output = role_of(column.name) not in (None, "label")
    return bool(column.classes) and not (column.is_fractional or is_an_output)


def _as_labels(column: Column) -> float:
    """Classes recur, and there is more than one."""
    variety = (len(column.classes) - 1) / len(column.cells)
    return fit_of(column.name, "label") + (0.5 - 4 * variety**2 if variety else -1.5)


def _outputs(
    header: Header, label: Column, columns: list[Column], only_scores: bool
) -> Iterator[Output]:
    others = [each for each in columns if each is not label and each.classes]
    find = finder({*header.values(label.at)} if label.cells else label.classes)
    by_class = [each for each in others if each.is_fractional and class_of(each.name, find)]
    if len(by_class) >= max(len(label.classes), 2):
        yield Output(4, "score", by_class)
        others = [each for each in others if each not in by_class]
    for each in others:
        is_about_it = bool(label.name) and target_of(each.name) == plain(label.name)
        nearness = 0.3 / (each.at - label.at) if each.at > label.at else 0
        beside = nearness + (3 if is_about_it else 0)
        if header.holds_lists_of_scores(each.at):
            yield Output(fit_of(each.name, "score") + beside + 1, "score", [each])
        elif (graded := _as_scores(label, each)) is not None:
            yield Output(graded + beside + (0.5 if each in by_class else 0), "score", [each])
        elif not (only_scores or each.is_fractional) and (fit := _as_predictions(label, each)) > 0:
            yield Output(fit + beside, "prediction", [each])


def _as_predictions(label: Column, said: Column) -> float:
    """Predictions use the names of the labels, and tend to agree with them."""
    known = sum(cell in label.classes for cell in said.cells) / len(said.cells)
    shared = len(said.classes & label.classes) / len(said.classes | label.classes)
    agree = sum(a == b for a, b in zip(label.cells, said.cells)) / len(said.cells)
    is_a_copy = agree == 1 and len(said.cells) > 50
    names = max(known + shared, 0.75 if len(said.classes) == len(label.classes) < 10 else 0)
    return fit_of(said.name, "prediction") + names + (0 if is_a_copy else 2 * agree**2) - 1.5


def _as_scores(label: Column, said: Column) -> float | None:
    """One column of scores is for two classes, and tends to be higher for one of them."""
    by_name = fit_of(said.name, "score")
    is_graded = said.is_fractional or (by_name > 0 and len(said.classes) > 2)
    if not is_graded or len(label.classes) > 2:
        return None
    numbers = [cell.replace(",", ".").rstrip("% ") for cell in said.cells]
    if not any(map(is_number, numbers)):
        return None
    values = np.array([float(each) if is_number(each) else 0 for each in numbers])
    is_first, link = [cell == min(label.classes) for cell in label.cells], 0.0
    with suppress(ValueError, FloatingPointError), np.errstate(all="raise"):
        link = abs(np.corrcoef(values, is_first)[0, 1]) if len(values) > 2 else 0
    return by_name + link + (0.5 if values.min() >= 0 and values.max() <= 1 else 0)


def _choice(header: Header, sides: list[tuple[str, list[Column]]]) -> Choice:
    parts, keywords = [], dict[str, object]()
    for role, columns in sides:
        given = [header.spelt(each.at) for each in columns]
        keywords[f"{role}_column"] = given if len(given) > 1 else given[0]
        example = listed([*dict.fromkeys(header.values(columns[0].at))][:2])
        title = f"column {given[0]}" if given[0].isdecimal() else header.title(columns[0].at)
        place = f"{title} ({example})" if len(given) == 1 else listed(given, 4)
        parts.append(f"{role}s are in {place}")
    return choice(f"The {', and the '.join(parts)}", **keywords)
