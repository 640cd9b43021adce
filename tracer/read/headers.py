"""Headers: which row is the header, and which columns hold labels, predictions and scores."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tracer.errors import InputError
from tracer.phrases import listed, quoted
from tracer.read.names import identity, is_blank, is_fractional, is_number, spelling


def _names(stems: str, others: str) -> frozenset[str]:
    endings = ("", "label", "labels", "class", "value", "y")
    return frozenset([s + e for s in stems.split() for e in endings] + others.split())


USUAL = {
    "label": _names(
        "actual true truth groundtruth gold target observed expected",
        "class label labels y ytrue ytest yactual actuals targets gt obs reference classlabel",
    ),
    "prediction": _names(
        "predicted pred prediction predict",
        "predictions preds ypred ypredicted yhat scoredclass scoredlabels estimate",
    ),
    "score": _names(
        "",
        "probability probabilities prob proba probs score scores yscore yprob yproba ypredproba "
        "predprob predproba predictproba predictedprobability predictionscore predictedscore "
        "scoredprobability scoredprobabilities confidence logit logits",
    ),
}
_FOR_CLASS = re.compile(r"\W*(?:probability|proba?|score|logit|pred|p)[ _.:(]+(.+?)\)?", re.I)
_FLAGS = {role: f"--{role}-column" for role in USUAL}


def plain(name: object) -> str:
    """A header without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", spelling(name).casefold())


def familiar(row: Sequence[Any]) -> int:
    """How many roles the row has a usual header for. A lone cell is a title, never a header."""
    names = set(map(plain, row)) if len(row) > 1 else set()
    return sum(bool(names & usual) for usual in USUAL.values())


def class_named(header: str) -> str | None:
    """The class in a header such as proba_cat or .pred_cat."""
    found = _FOR_CLASS.fullmatch(header)
    usual = any(plain(header) in names for names in USUAL.values())
    return found[1] if found and not usual else None


class Wanted(NamedTuple):
    """The columns that the user named, each by its header or its position from 1."""

    label: str | None
    prediction: str | None
    scores: list[str]
    shown: list[str]


def first_row(rows: Sequence[Sequence[Any]], wanted: Wanted) -> tuple[int, bool]:
    """Where the table starts, below any title, and whether that row is a header."""
    given = [c for c in (wanted.label, wanted.prediction, *wanted.scores) if c is not None]
    names = {plain(name) for name in given if not name.isdecimal()}
    filled = [sum(not is_blank(cell) for cell in row) for row in rows]
    marks = [
        (familiar(row) + 3 * len(names.intersection(map(plain, row)))) * (count > 1)
        for row, count in zip(rows[:100], filled)
    ]
    usual_width = Counter(filled).most_common(1)[0][0]
    at = next(
        at for at, count in enumerate(filled) if count >= max(usual_width - 1, min(2, usual_width))
    )
    best = marks.index(max(marks))
    if marks[best] > 1 or (marks[best] and best <= at and not _is_data(rows[best:], given)):
        return best, True
    return at, not _is_data(rows[at:], given)


def _is_data(rows: Sequence[Sequence[Any]], given: list[str]) -> bool:
    """Whether the first row's chosen cells are numbers, equal, or classes that recur below."""
    places = [int(c) - 1 for c in given if c.isdecimal() and 0 < int(c) <= len(rows[0])]
    first, *below = (
        [identity(spelling(row[at])) for at in places or range(len(row)) if at < len(row)]
        for row in rows
    )
    recurs = {cell for row in below for cell in row if cell}.intersection(first)
    numeric = [is_number(cell) or is_fractional(cell) for cell in first]
    if not places:
        return all(number or cell in recurs for number, cell in zip(numeric, first))
    return bool(recurs) or any(numeric) or len(set(first)) < len(first)


@dataclass
class Header:
    names: list[str]
    sample: Sequence[Sequence[Any]]  # the first rows of data
    cells_as_read: Sequence[Any] | None  # None when the file has no header

    def title(self, at: int) -> str:
        return f"column {quoted(self.names[at]) if self.names[at] else at + 1}"

    def _listing(self) -> str:
        if self.cells_as_read is None:
            return f"The file has no header, so give positions from 1 to {len(self.names)}."
        return f"The columns are {listed(self.names, 30)}."

    def locate(self, given: str, flag: str) -> int:
        """The column with this header, or else at this position."""
        exact = [at for at, name in enumerate(self.names) if name == spelling(given)]
        found = exact or [at for at, n in enumerate(self.names) if plain(n) == plain(given) != ""]
        if len(found) == 1:
            return found[0]
        if not found and given.isdecimal() and 0 < int(given) <= len(self.names):
            return int(given) - 1
        problem = "fits several columns; give a position from 1" if found else "fits no column"
        repeat = " For several, repeat the option." if "," in given else ""
        raise InputError(f"{flag} {quoted(given)} {problem}. {self._listing()}{repeat}")

    def cells(self, at: int) -> list[str]:
        return [spelling(row[at]) for row in self.sample if at < len(row)]

    def holds_scores(self, at: int) -> bool:
        return any(map(is_fractional, self.cells(at)))

    def usual(self, role: str, taken: Sequence[int | None]) -> list[int]:
        names = enumerate(self.names)
        return [at for at, name in names if plain(name) in USUAL[role] and at not in taken]

    def only(self, role: str, found: list[int]) -> int:
        """The one candidate for a role. With none or several, the user must choose."""
        if len(found) == 1:
            return found[0]
        rivals = listed(self.names[at] for at in found)
        what = "true labels" if role == "label" else f"{role}s"
        problem = f"The {what} could be any of {rivals}" if found else f"No header names the {what}"
        also = " (or --score-column)" if role == "prediction" and not found else ""
        if role == "label" and not (self.usual("prediction", []) or self.usual("score", [])):
            also = ", and the model's column with --prediction-column or --score-column"
        raise InputError(f"{problem}. {self._listing()} Choose with {_FLAGS[role]}{also}.")


class Plan(NamedTuple):
    """The columns to read. `maybe` may turn out to be named after classes."""

    label: int
    prediction: int | None
    scores: list[int]
    maybe: list[int]
    shown: list[int]


def plan(header: Header, wanted: Wanted, need_scores: bool) -> Plan:
    """Choose the columns. Scores are read if they are needed, named, or all there is."""
    label, prediction = (
        None if given is None else header.locate(given, _FLAGS[role])
        for role, given in (("label", wanted.label), ("prediction", wanted.prediction))
    )
    scores = [header.locate(given, _FLAGS["score"]) for given in wanted.scores]
    named = [at for at in (label, prediction, *scores) if at is not None]
    if len(set(named)) < len(named):
        raise InputError("Two options name the same column. Give each its own column.")
    if label is None:
        label = header.only("label", header.usual("label", named))
    taken = [label, *named]

    guesses = header.usual("prediction", taken)
    hard = [at for at in guesses if header.holds_scores(label) or not header.holds_scores(at)]
    need_scores = need_scores or bool(scores)
    if prediction is None and need_scores:
        prediction = hard[0] if len(hard) == 1 else None
    elif prediction is None and (hard or (guesses and not header.usual("score", taken))):
        prediction = header.only("prediction", hard or guesses)

    maybe: list[int] = []
    if not scores and (need_scores or prediction is None):
        taken += guesses
        usual = header.usual("score", taken) or [at for at in guesses if at not in hard]
        others = [at for at, name in enumerate(header.names) if name and at not in taken]
        if usual:
            scores = [header.only("score", usual)]
        else:
            maybe = [
                at for at in others if class_named(header.names[at]) or header.holds_scores(at)
            ]
    shown = [header.locate(given, "--show") for given in wanted.shown]
    return Plan(label, prediction, scores, maybe, shown)
