"""Two models: their analyses and, where they share rows, the tests of their difference."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tracer.analysis import Analysis, Statistic
from tracer.count.cells import hold, recount
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.compare.pair import Pair, Predictor, Right, as_compared
from tracer.kinds.compare.swaps import Swaps
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure.chance import mcnemar
from tracer.measure.formula import number
from tracer.measure.keys import Key
from tracer.measure.registry import ACCURACY, ERROR_RATE
from tracer.measure.results import Result
from tracer.numbers import Amount

ORDER = ("first", "second")


@dataclass(frozen=True, kw_only=True)
class TwoModels(Analysis, ABC):
    names: Sequence[str]

    @property
    @abstractmethod
    def models(self) -> Sequence[Predictor]:
        """Both, or neither where nothing is known but who was right."""

    @property
    def sweeps(self) -> Sequence[Sweep]:
        return ()

    @property
    def positive(self) -> str:
        """Empty unless the models are of one class against the rest."""
        return next((model.positive for model in self.models if isinstance(model, Binary)), "")

    @property
    def followed(self) -> tuple[Statistic, Statistic]:
        """The metric that the verdict is about, in each model."""
        options, (first, second) = self.options, self.models
        named = [key for key in options.metrics or () if key != "all"]
        key = [*named, *(key for key in ("cost", "fbeta", "f1") if key in options.available)][0]
        followed = Key(key)
        if isinstance(first, Multiclass) and key not in first.whole:
            followed = Key(key if key in first.averaged else "f1", first.main_average)
        return first.statistics[followed], second.statistics[followed]


@dataclass(frozen=True, kw_only=True)
class Unpaired(TwoModels):
    """Two confusion matrices. Nothing says which rows of one are which rows of the other."""

    first: Predictor
    second: Predictor

    @property
    def models(self) -> Sequence[Predictor]:
        return self.first, self.second

    def verify(self) -> None:
        for model in self.models:
            model.verify()

    @property
    def totals_differ(self) -> bool:
        """Whether some actual class is known to have more rows in one matrix."""
        first, second = map(_actual_totals, self.models)
        return any(first[name] != second[name] for name in first.keys() & second.keys())


def _actual_totals(model: Predictor) -> dict[str, Amount]:
    if isinstance(model, Multiclass):
        return {name: c.tp + c.fn for name, c in zip(model.classes, model.confusion.counts)}
    sides = {"positive": ("TP", "FN"), "negative": ("FP", "TN")}
    return {
        side: model.cells[right] + model.cells[wrong]
        for side, (right, wrong) in sides.items()
        if right in model.cells and wrong in model.cells
    }


@dataclass(frozen=True, kw_only=True)
class Comparison(TwoModels):
    right: Right
    pair: Pair | None = None  # None when only the four counts were given
    by_other_rule: "Comparison | None" = None  # with the scores on the threshold on its other side

    @property
    def models(self) -> Sequence[Predictor]:
        return (self.pair.first, self.pair.second) if self.pair else ()

    @property
    def sweeps(self) -> Sequence[Sweep]:
        return self.pair.sweeps if self.pair else ()

    def verify(self) -> None:
        if self.by_other_rule:
            self.by_other_rule.verify()
        if not (pair := self.pair):
            return
        pair.verify()
        hold(self.right, Right.of(pair.trace.counts), "in who was right")
        if swaps := self.swaps:
            actual, old = (side.astype(bool) for side in as_compared(pair.first))
            differ = old != as_compared(pair.second)[1]
            tp, fp, fn, tn = recount(actual[differ], old[differ])
            hold(swaps.first, recount(actual, old), "in the swap test")
            hold((swaps.real, swaps.differing), ((tp, fp), (tp + fn, fp + tn)), "in the swap test")

    @cached_property
    def mcnemar(self) -> Result:
        if self.weighted:
            return Result(None, defined=False, lacks=("rows that each count once",))
        return mcnemar(int(self.right.first), int(self.right.second))

    @cached_property
    def followed(self) -> tuple[Statistic, Statistic]:
        if self.pair:
            return super().followed
        old, new = (Statistic(ACCURACY, result) for result in self.accuracies)
        return old, new

    @cached_property
    def swaps(self) -> Swaps | None:
        """None with many classes, weights or only counts, or if some swap has no finite value."""
        pair = self.pair
        if not (pair and isinstance(pair.first, Binary)) or self.weighted:
            return None
        lost, gained = pair.among("TP", "FN"), pair.among("FN", "TP")
        removed, added = pair.among("FP", "TN"), pair.among("TN", "FP")
        swaps = Swaps(
            self.followed[0].metric,
            self.options.zero_division,
            pair.first.counts,
            (int(lost), int(removed)),
            (int(lost + gained), int(removed + added)),
        )
        return swaps if swaps.is_finite else None

    @property
    def tests_accuracy(self) -> bool:
        """Whether McNemar's test is the test of the metric that is followed."""
        return self.followed[0].key.metric in (ACCURACY.key, ERROR_RATE.key)

    @property
    def p(self) -> Fraction | None:
        """The p-value of the metric that is followed, if it can be tested."""
        if self.tests_accuracy:
            return self.mcnemar.exact
        return self.swaps.p if self.swaps else None

    @cached_property
    def accuracies(self) -> list[Result]:
        both, first, second, _ = self.right
        shares = (number(both + alone) / number(sum(self.right)) for alone in (first, second))
        return [self.bounded(Result(each.evaluate(), (each,), is_share=True)) for each in shares]
