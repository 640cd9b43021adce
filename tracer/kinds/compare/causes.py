"""What caused the change that the verdict is about: first a class, then where its rows went."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tracer.count.cells import Counts, by_cell, hold
from tracer.explain.words import (
    Sentence,
    Words,
    capital,
    count_text,
    is_are,
    joined,
    noun,
    say,
    series,
    so_many,
)
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.pair import Flow, Pair
from tracer.kinds.compare.sides import fixed_and_broken, names_of
from tracer.kinds.compare.verdict import apart, gain, way
from tracer.measure.averages import support
from tracer.measure.metric import Metric
from tracer.measure.registry import RECALL
from tracer.measure.results import Result, measure
from tracer.numbers import Amount

_NAMED = 2  # of the classes that some rows went to, or came from


class _Class(NamedTuple):
    """One class, in both models."""

    code: int
    name: str
    old: Counts
    new: Counts


def cause(analysis: Comparison) -> Sentence:
    """The largest cause, for the answer."""
    pair = analysis.pair
    if not (pair and len(pair.changed)):
        return ()
    by_weight = "These are sums of weights." if analysis.weighted else ""
    if isinstance(pair.first, Multiclass) and isinstance(pair.second, Multiclass):
        return joined([*_Causes(analysis, pair, pair.first, pair.second).sentences(), by_weight])
    moves = ("FN", "TP"), ("TP", "FN"), ("TN", "FP"), ("FP", "TN")
    text = "The model {} gains {} TP and loses {}. It adds {} FP and removes {}."
    counts = (pair.among(*each) for each in moves)
    return joined([say(text, names_of(analysis)[1], *counts), by_weight])


class _Causes:
    """With many classes. The class that is named always moves the way that the verdict does."""

    def __init__(
        self, analysis: Comparison, pair: Pair, first: Multiclass, second: Multiclass
    ) -> None:
        self.analysis, self.pair, self.models = analysis, pair, (first, second)
        self.followed, self.way = analysis.followed[0], way(*analysis.followed)
        self.average = self.followed.key.average
        every = zip(first.classes, first.confusion.counts, second.confusion.counts)
        listed = {*first.listed, *second.listed}
        self.classes = [
            _Class(code, *each)
            for code, each in enumerate(every)
            if code in listed or not self.average
        ]
        change = "rise" if self.way > 0 else "fall"
        self.opening = f"The largest part of the {change} in {self.followed.name} comes from"

    def sentences(self) -> Iterator[Words]:
        if not self.way:
            return iter([fixed_and_broken(self.analysis)])
        if self.average in ("macro", "weighted"):
            return self._of_a_mean(self.followed.metric)
        if self.followed.metric.mean_of:
            return self._of_a_mean(RECALL)
        return self._of_right_rows()

    def _of_right_rows(self) -> Iterator[Words]:
        """Accuracy, and the others that pool the classes, follow the rows that are right."""
        better = gain(*self.analysis.followed)

        def effect(each: _Class) -> Amount:
            return (each.new.tp - each.old.tp) * better

        if sum(map(effect, self.classes)) <= 0:
            yield fixed_and_broken(self.analysis)
            yield (
                f"That does not explain the change in {self.followed.name}, which also depends on "
                "how often each class is predicted."
            )
            return
        main, opposite = max(self.classes, key=effect), min(self.classes, key=effect)
        text = "{} {}, whose TP goes from {} to {}."
        yield say(text, self.opening, noun(main.name), main.old.tp, main.new.tp)
        yield from _own_rows(main, self._flows(main)[0])
        if -effect(opposite) > effect(main):
            yield _other_way(opposite, "TP", opposite.old.tp, opposite.new.tp)

    def _of_a_mean(self, metric: Metric) -> Iterator[Words]:
        old, new = (self._averaged(model, metric) for model in self.models)
        shared = [each for each in self.classes if each.code in old and each.code in new]
        total = sum(self._weight(each.old) for each in shared)

        def effect(each: _Class) -> Fraction:
            change = new[each.code] - old[each.code]
            return change * self._weight(each.old) / total * self.way

        def values(each: _Class) -> tuple[str, str]:
            return apart(self._value(metric, each.old), self._value(metric, each.new))

        before, after = (each.result.exact or Fraction() for each in self.analysis.followed)
        of_the_unshared = abs(after - before) - sum(map(effect, shared))
        if not shared or of_the_unshared > max([Fraction(), *map(effect, shared)]):
            unshared = old.keys() ^ new.keys()
            yield from self._of_unshared([each for each in self.classes if each.code in unshared])
            return
        main, opposite = max(shared, key=effect), min(shared, key=effect)
        text = "{} {}, whose {} goes from {} to {}."
        yield say(text, self.opening, noun(main.name), metric.name, *values(main))
        yield from self._rows_behind(main, metric)
        if -effect(opposite) > effect(main):
            yield _other_way(opposite, metric.name, *values(opposite))

    def _of_unshared(self, classes: list[_Class]) -> Iterator[Words]:
        names = series([noun(each.name) for each in classes])
        text = "{} {}, which {} in the average for only one of the models."
        yield say(text, self.opening, names, is_are(len(classes)))
        largest = max(classes, key=lambda each: abs(Fraction(each.new.fp - each.old.fp)))
        own, others = self._flows(largest)
        if largest.new.fp != largest.old.fp:
            yield from _others_rows(largest, others)
        elif largest.new.tp != largest.old.tp:
            yield from _own_rows(largest, own)

    def _rows_behind(self, main: _Class, metric: Metric) -> Iterator[Words]:
        """Its own rows, or the other classes' rows: whichever alone would move it further."""
        old, new = main.old, main.new
        start = self._value(metric, old).exact or Fraction()

        def reach(counts: Counts) -> Fraction:
            value = self._value(metric, counts).exact
            return Fraction() if value is None else (value - start) * self.way

        by_own = reach(old._replace(tp=new.tp, fn=new.fn))
        by_others = reach(old._replace(fp=new.fp, tn=new.tn))
        own, others = self._flows(main)
        if old.fp == new.fp or (old.tp != new.tp and by_own >= by_others):
            yield from _own_rows(main, own)
            cell, was, now = "FP", old.fp, new.fp
        else:
            yield from _others_rows(main, others)
            cell, was, now = "TP", old.tp, new.tp
        if was != now and cell in metric.reads:
            yield say("The {} count of {} goes from {} to {}.", cell, noun(main.name), was, now)

    def _flows(self, each: _Class) -> tuple[Flow, Flow]:
        flows = self.pair.flows(each.code)
        changes = each.new.tp - each.old.tp, each.new.fp - each.old.fp
        for flow, change in zip(flows, changes):
            hold(_total(flow.entered) - _total(flow.left), change, "among the rows that moved")
        return flows

    def _value(self, metric: Metric, counts: Counts) -> Result:
        return measure(metric, by_cell(counts), self.analysis.options.zero_division)

    def _weight(self, counts: Counts) -> Amount:
        """Balanced accuracy, which names no average, is over the classes that have rows."""
        if self.average == "weighted":
            return support(counts)
        return 1 if self.average or support(counts) else 0

    def _averaged(self, model: Multiclass, metric: Metric) -> dict[int, Fraction]:
        """The value of each class that is in this model's mean."""
        counts = model.confusion.counts
        codes = model.listed if self.average else range(len(counts))
        values = {c: self._value(metric, counts[c]).exact for c in codes if self._weight(counts[c])}
        return {code: value for code, value in values.items() if value is not None}


def _other_way(each: _Class, what: str, *values: Words | Amount) -> Sentence:
    text = "But {} has a larger effect the other way: its {} goes from {} to {}."
    return say(text, noun(each.name), what, *values)


def _total(rows: Counter[str]) -> Amount:
    return sum(rows.values())


def _size(count: Amount, flow: Flow) -> str:
    return f"a weight of {count_text(count)}" if flow.weighted else so_many(count, "row")


def _told(text: str, rows: Counter[str], flow: Flow, **words: Words) -> Sentence:
    """A sentence whose subject is these rows, or their weight."""
    count = _total(rows)
    was, are = ("was", "is") if flow.weighted or count == 1 else ("were", "are")
    return capital(say(text, rows=_size(count, flow), was=was, are=are, **words))


def _own_rows(each: _Class, flow: Flow) -> Iterator[Words]:
    """The rows of this class that were broken or fixed: whichever are more, and then the rest."""

    def told(rows: Counter[str], text: str) -> Sentence:
        wrong = say("predicted {}", noun(*rows)) if len(rows) == 1 else "wrong"
        return _told("{rows} of {name} " + text, rows, flow, name=noun(each.name), wrong=wrong)

    broken = told(flow.left, "{was} right, and {are} now {wrong}.")
    fixed = told(flow.entered, "{was} {wrong}, and {are} now right.")
    if each.new.tp < each.old.tp:
        yield from (broken, _split(flow.left, flow, "They are now predicted"))
        yield fixed if flow.entered else ""
    else:
        yield from (fixed, _split(flow.entered, flow, "They were predicted"))
        yield broken if flow.left else ""


def _others_rows(each: _Class, flow: Flow) -> Iterator[Words]:
    """The rows that became, or stopped being, an FP of this class: whichever are more first."""

    def told(rows: Counter[str], when: str) -> Sentence:
        actual = noun(*rows) if len(rows) == 1 else "other classes"
        text = "{rows} of {actual} {are} {when} predicted {name}."
        return _told(text, rows, flow, actual=actual, when=when, name=noun(each.name))

    larger, smaller = (flow.entered, "now"), (flow.left, "no longer")
    if each.new.fp < each.old.fp:
        larger, smaller = smaller, larger
    yield from (told(*larger), _split(larger[0], flow, "They are actually"))
    yield told(*smaller) if smaller[0] else ""


def _split(rows: Counter[str], flow: Flow, opening: str) -> Words:
    """Nothing for one class, which the sentence before has named."""
    if len(rows) == 1:
        return ""
    ordered = rows.most_common()
    named = ordered if len(ordered) <= _NAMED + 1 else ordered[:_NAMED]
    parts = [say("{} ({})", noun(name), _size(count, flow)) for name, count in named]
    if rest := ordered[len(named) :]:
        count = sum(count for _, count in rest)
        parts.append(say("{} other classes ({})", len(rest), _size(count, flow)))
    return say("{} {}.", opening, series(parts))
