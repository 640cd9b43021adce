"""The one verdict: how far the followed metric moved, and whether chance could explain that."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from tracer.analysis import Statistic
from tracer.explain.blocks import Block, Paragraph
from tracer.explain.p_values import p_text
from tracer.explain.rows import on_threshold, other_rule
from tracer.explain.words import Sentence, Words, advised, joined, say, series
from tracer.explain.working import shown
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.compare.analysis import Comparison, TwoModels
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


def way(old: Statistic, new: Statistic) -> int:
    """1 if it rises, and -1 if it falls."""
    return (new.result.value > old.result.value) - (new.result.value < old.result.value)


def gain(old: Statistic, new: Statistic) -> int:
    return way(old, new) * {"higher": 1, "lower": -1, "neither": 0}[old.metric.better]


def _moved(old: Statistic, new: Statistic) -> str:
    if old.result.lacks or new.result.lacks:
        return f"the change in {old.name} is unknown, because a count is missing"
    was, now = apart(old.result, new.result)
    if was == now:
        return f"{old.name} is {now} for both"
    verb = {1: "rises", -1: "falls", 0: "goes"}[way(old, new)]
    return f"{old.name} {verb} from {was} to {now}"


def _other_way(analysis: TwoModels) -> Words:
    """Accuracy, precision or recall, where a measured change is opposite to the followed one."""
    if not analysis.models:
        return ""
    first, second = analysis.models
    average = first.main_average if isinstance(first, Multiclass) else ""
    keys = (Key("accuracy"), Key("precision", average), Key("recall", average))
    both = [(first.statistics[key], second.statistics[key]) for key in keys]
    against = [
        _moved(old, new)
        for old, new in both
        if old.result.defined
        and new.result.defined
        and gain(old, new) * gain(*analysis.followed) < 0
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
    first, second = names_of(analysis)
    winner = second if gain(old, new) > 0 else first
    better = say(": on {}, {} is better", old.name, winner) if gain(old, new) else ""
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


def movement(analysis: TwoModels) -> Sentence:
    first, second = names_of(analysis)
    moved = _moved(*analysis.followed)
    return say("From {} to {}, {}{}.", first, second, moved, _other_way(analysis))


def verdict(analysis: Comparison) -> Sentence:
    return joined([movement(analysis), *_significance(analysis), scope(analysis)])


def on_the_threshold(analysis: Comparison) -> list[Block]:
    """The scores exactly on the threshold, and the verdict that the other rule would give."""
    pair, other = analysis.pair, analysis.by_other_rule
    if not (pair and other):
        return []
    name, (was, now) = other.followed[0].name, apart(*(each.result for each in other.followed))
    would = f"{name} would go from {was} to {now}"
    if was == now:
        would = f"{name} would be {now} for both"
    tested, p = name, other.p
    if p is None and isinstance(pair.first, Multiclass):
        tested, p = "accuracy", other.mcnemar.exact
    if p is not None:
        judged = "be statistically significant" if p < BAR else "not be statistically significant"
        would += f", and the change in {tested} would {judged} (p-value {p_text(p)})"
    inclusive = analysis.options.inclusive
    remark = on_threshold(len(pair.ties), pair.ties, inclusive, would)
    return [Paragraph(remark, "remark"), other_rule(inclusive)]
