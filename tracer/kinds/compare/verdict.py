"""The one verdict: how far the followed metric moved, and whether chance could explain that."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from tracer.analysis import Statistic
from tracer.explain.p_values import p_text
from tracer.explain.words import Sentence, Words, advised, joined, say, series
from tracer.explain.working import shown
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.sides import names_of, scope
from tracer.measure.chance import BAR
from tracer.measure.keys import Key
from tracer.measure.results import Result
from tracer.measure.rounding import decimal, rounded

WRITTEN = 30  # rows; beyond this, the numbers of ways are too long to read


def apart(before: Result, after: Result) -> tuple[str, str]:
    """Two values, with enough digits to differ if they do."""
    old, new = before.measured, after.measured
    if shown(before) != shown(after) or old is None or new is None or old == new:
        return shown(before), shown(after)
    places = next(n for n in count(4) if rounded(old, n) != rounded(new, n))
    return decimal(old, places), decimal(new, places)


def _way(old: Statistic, new: Statistic) -> int:
    """1 if it rises, and -1 if it falls."""
    return (new.result.value > old.result.value) - (new.result.value < old.result.value)


def _gain(old: Statistic, new: Statistic) -> int:
    return _way(old, new) * {"higher": 1, "lower": -1, "neither": 0}[old.metric.better]


def _moved(old: Statistic, new: Statistic) -> str:
    was, now = apart(old.result, new.result)
    if was == now:
        return f"{old.name} is {now} for both"
    verb = {1: "rises", -1: "falls", 0: "goes"}[_way(old, new)]
    return f"{old.name} {verb} from {was} to {now}"


def _other_way(analysis: Comparison) -> Words:
    """Accuracy, precision or recall, where a measured change is opposite to the followed one."""
    if not (pair := analysis.pair):
        return ""
    average = pair.first.main_average if isinstance(pair.first, Multiclass) else ""
    keys = (Key("accuracy"), Key("precision", average), Key("recall", average))
    both = [(pair.first.statistics[key], pair.second.statistics[key]) for key in keys]
    against = [
        _moved(old, new)
        for old, new in both
        if old.result.defined
        and new.result.defined
        and _gain(old, new) * _gain(*analysis.followed) < 0
    ]
    return say(", but {}", series(against)) if against else ""


def _tested(analysis: Comparison, p: Fraction, old: Statistic, new: Statistic) -> Words:
    value = p_text(p)
    change = f"The change in {old.name} is"
    if p >= BAR:
        return (
            f"{change} not statistically significant (p-value {value}). This does not show that "
            "the models are equal."
        )
    gain = _gain(old, new)
    better = say(": on {}, {} is better", old.name, names_of(analysis)[gain > 0]) if gain else ""
    return say(f"{change} statistically significant (p-value {value}){{}}.", better)


def _significance(analysis: Comparison) -> Iterator[Words]:
    pair, (old, new) = analysis.pair, analysis.followed
    if analysis.weighted:
        yield "Weighted rows have no significance test, so the difference could be chance."
    elif not (analysis.right.first or analysis.right.second):
        if old.result.exact == new.result.exact:
            yield "The two models are right on the same rows, so there is nothing to test."
        else:
            yield "The two models are right on the same rows, so their accuracy is the same."
            yield f"The change in {old.name} is not tested."
    elif analysis.p is not None:
        yield _tested(analysis, analysis.p, old, new)
    elif pair and isinstance(pair.first, Multiclass):
        old, new = (model.statistics[Key("accuracy")] for model in (pair.first, pair.second))
        yield f"With many classes, only accuracy is tested: {_moved(old, new)}."
        yield _tested(analysis, analysis.mcnemar.exact or Fraction(), old, new)
        if not analysis.options.in_lesson:
            yield say("{} tests one class.", advised("positive", "CLASS"))
    else:
        yield f"Some swaps leave {old.name} with no finite value, so it cannot be tested."


def verdict(analysis: Comparison) -> Sentence:
    first, second = names_of(analysis)
    moved = say(
        "From {} to {}, {}{}.", first, second, _moved(*analysis.followed), _other_way(analysis)
    )
    return joined([moved, *_significance(analysis), scope(analysis)])
