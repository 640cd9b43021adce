"""The options that say what is counted, measured, asked and shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from tracer import limits
from tracer.errors import InputError, does_not_apply
from tracer.measure.averages import AVERAGES
from tracer.measure.metric import Metric
from tracer.measure.registry import METRICS
from tracer.measure.results import Convention
from tracer.options import values
from tracer.options.declaration import declared, switch
from tracer.options.lists import as_typed_list
from tracer.options.source import Source
from tracer.options.typed import one_of, typed_names, typed_number, whole_number
from tracer.phrases import option

_share = partial(typed_number, least=0, most=1)
_from_one = partial(whole_number, least=1)


@dataclass(frozen=True, eq=False, repr=False)
class Options:
    source: Source = field(default_factory=Source)

    in_lesson: bool = False
    at_thresholds: tuple[float, ...] = ()  # a sweep's --threshold, which takes several

    # fmt: off
    # What is counted
    positive: object = declared("CLASS", "The positive class. All others are negative.",
        label="Positive class", choices={"": "automatic"})
    classes: tuple[object, ...] | None = declared("LIST",
        "The classes to report, in order. For a matrix, the names of its rows.",
        lambda value, _: tuple(typed_names(value)), as_typed_list, joins=True,
        label="Class names", hint="such as cat,dog")
    average: str | None = declared("KIND", "One of binary, micro, macro, weighted. Sets of "
                                           "labels also have samples.",
        partial(one_of, choices=("binary", *AVERAGES, "samples")),
        label="Average", choices={"": "automatic", **{kind: kind for kind in AVERAGES}})
    threshold: float | None = declared("T",
        "The score at which a prediction becomes positive.  [default: 0.5]",
        lambda value, name: float(typed_number(value, name)), label="Threshold", hint="0.5")
    inclusive: bool = switch("Whether a score exactly on the threshold is positive.", True,
        off="--exclusive", default=True)
    confidence: bool = switch("Each score is the model's confidence in its own prediction.",
        label="A score is confidence in the predicted class")

    # What is measured
    zero_division: Convention = declared("0|1|nan", "The value to report for 0/0.  [default: 0]",
        values.read_convention, lambda each: each.value, absent=Convention.ZERO,
        label="0/0 is reported as", choices={"": "0", "1": "1", "nan": "nan"})
    beta: Fraction | float | None = declared("B",
        "Add F-beta, in which recall matters B times as much.", values.read_beta,
        values.write_number, label="Beta", hint="for F-beta")
    costs: Mapping[str, Fraction] | None = declared("COSTS",
        "The cost of each outcome, such as fp=1,fn=5.", values.read_costs, values.write_costs,
        joins=True, label="Costs", hint="fp=1,fn=5")
    interval: Fraction | None = declared("LEVEL",
        "Add Wilson confidence intervals at this level, such as 0.95.", values.read_level,
        values.write_number,
        label="Confidence interval", hint="such as 0.95")
    min_recall: Fraction | None = declared("R",
        "Find the best precision with at least this recall.", _share, values.write_number,
        label="Least recall")
    min_precision: Fraction | None = declared("P",
        "Find the best recall with at least this precision.", _share, values.write_number,
        label="Least precision")

    top: tuple[str, ...] = declared("N,N%",
        "Predict positive for only the top 100 scores, say, or the top 5%.", values.read_top,
        ",".join, absent=(), joins=True, label="Top rows", hint="such as 5 or 10%")
    bins: int = declared("N", "How many bins of equal width.  [default: 10]",
        partial(_from_one, most=limits.BINS), absent=10, label="Bins", hint="10")

    # A Keras-style metric
    metric: str = declared("NAME", "", absent="precision")
    batch_size: int | None = declared("N", "Rows in each batch.  [default: 32]", _from_one,
        label="Batch size", hint="32")
    thresholds: tuple[float, ...] | None = declared("T",
        "From 0 to 1. Repeat it for several.  [default: 0.5]", values.read_thresholds,
        flags=("--threshold",), repeats=True, label="Threshold")
    top_k: int | None = declared("K", "Only the K highest scores of a row can be positive.",
        _from_one)
    class_id: object = declared("CLASS", "Count one class's column: its name, or its index from 0.")
    num_thresholds: int | None = declared("N",
        "How many thresholds to try, for auc and the metrics with a target.  [default: 200]",
        partial(_from_one, most=limits.THRESHOLDS))
    curve: str | None = declared("ROC|PR", "Which curve auc measures.  [default: ROC]",
        partial(one_of, choices=("ROC", "PR")))
    from_logits: bool = switch("For auc: the scores are logits, so apply a sigmoid first.")

    # What is asked
    answers: Any = declared("METRIC=VALUE", "Your answer, such as recall=0.9. Repeat it for more.",
        flags=("--answer",), repeats=True, required=True, label="Your answer")
    topic: str | None = declared("TOPIC", "")
    ask: object = declared("METRICS",
        "The metrics to ask for, such as specificity,npv or macro_f1.", joins=True)
    seed: object = declared("N", "The same seed gives the same quiz.  [default: a new one]")
    story: object = declared("TEXT", "Your own words for what the rows are, up to 500 characters.")

    # What is shown
    metrics: tuple[str, ...] | None = declared("LIST",
        "The metrics to explain, such as recall,f1. Or give all.", values.read_metrics,
        ",".join, joins=True,
        label="Metrics", choices={metric.key: metric.name for metric in METRICS})
    steps: slice | None = declared("START:STOP", "The steps to show, such as 0:5, all or none.",
        values.read_steps)
    only: frozenset[str] = declared("CELLS",
        "Show only the rows in these cells, such as FP,FN or errors.", values.read_only,
        absent=frozenset(), joins=True)
    sections: frozenset[str] | None = declared("NAMES", "", joins=True)
    brief: bool = switch("Show only the confusion matrix and the results.")
    simple: bool = switch("For beginners: one sentence for each step, and no code.",
        label="Simple")
    figure: str | None = declared("NAME",
        "Give only this picture, such as roc in a sweep. Save it with -o FILE.svg.",
        lambda value, _: str(value).strip().lower())
    title: str | None = declared("TEXT", "A title of your own.",
        lambda value, _: " ".join(str(value).split()))
    math: bool = switch("In Markdown, write the formulas as TeX.")
    # fmt: on

    @cached_property
    def available(self) -> dict[str, Metric]:
        """Every metric that has a value under these options."""
        return {
            metric.key: replace(metric.at(getattr(self, metric.setting)), setting=metric.setting)
            if metric.at
            else metric
            for metric in METRICS
            if not metric.setting or getattr(self, metric.setting) is not None
        }

    def chosen(self, among: Mapping[str, Metric], otherwise: list[Metric]) -> list[Metric]:
        """Those that --metrics names, if it is given."""
        if self.metrics is None:
            return otherwise
        return [metric for key, metric in among.items() if {*self.metrics} & {key, "all"}]

    def shows(self, section: str) -> bool:
        if self.sections is not None:
            return section in self.sections
        if self.brief and section != "answer":
            return section in ("matrix", "intervals", "top", "groups", "results")
        if section == "notes":
            return not (self.in_lesson or self.simple)
        return not (self.in_lesson and section == "answer")

    def asks_for(self, section: str) -> bool:
        return section in (self.sections or ())

    def need(self, key: str, where: str) -> None:
        """F-beta has no value without a beta, nor cost without prices."""
        setting = {metric.key: metric.setting for metric in METRICS}.get(key)
        if setting and key not in self.available:
            example = option(setting, 2 if setting == "beta" else "fp=1,fn=5")
            raise InputError(
                f"{where} names {key}, which needs an option such as {example}.", setting
            )

    def refuse(self, keys: Iterable[str], reason: str) -> None:
        """Raises if any of these options was given."""
        for key in keys:
            if (value := getattr(self, key)) != getattr(Options, key):
                raise does_not_apply(key, reason, value if isinstance(value, bool) else None)
