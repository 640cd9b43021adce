"""The few results that stand for an analysis, where several are set side by side."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tracer.measure.averages import mean
from tracer.measure.binary import Binary
from tracer.measure.metric import Metric
from tracer.measure.multiclass import Multiclass
from tracer.measure.results import Result


class Score(NamedTuple):
    key: str  # such as f1, or macro_f1
    name: str
    metric: Metric
    result: Result
    average: str = ""

    @property
    def divides_once(self) -> bool:
        """Whether it is one sum of counts over another."""
        metric = self.metric
        return (metric.is_share or metric.averages) and self.average in ("", "micro")


def _averaged(analysis: Multiclass, kind: str, metric: Metric) -> Score:
    result = analysis.averages[kind][metric.key]
    return Score(f"{kind}_{metric.key}", f"{kind} {metric.name}", metric, result, kind)


def every_score(analysis: Binary | Multiclass) -> dict[str, Score]:
    metrics = analysis.options.available
    found = [Score(k, metrics[k].name, metrics[k], r) for k, r in analysis.results.items()]
    if isinstance(analysis, Multiclass):
        pairs = ((kind, m) for kind in analysis.averages for m in analysis.averaged.values())
        found += [_averaged(analysis, *pair) for pair in pairs]
    return {score.key: score for score in found}


def chosen_scores(analysis: Binary | Multiclass) -> list[Score]:
    """Those that --metrics names, or else accuracy beside the usual three."""
    every, usual = every_score(analysis), analysis.options.metrics is None
    if isinstance(analysis, Binary):
        keys = ["accuracy"] * usual + [metric.key for metric in analysis.worked]
    else:
        kind = analysis.kinds[0] if len(analysis.kinds) == 1 else "macro"
        keys = ["accuracy"] if usual else [metric.key for metric in analysis.worked_whole]
        keys += [f"{kind}_{metric.key}" for metric in analysis.worked]
    return [every[key] for key in keys]


def by_group(analysis: Binary | Multiclass) -> dict[str, dict[str, Score]]:
    return {name: every_score(group) for name, group in analysis.groups.items()}


def mean_of_groups(groups: Mapping[str, Mapping[str, Score]], key: str) -> Result:
    """A guarded group enters by the convention, as a guarded class enters a macro average."""
    parts = [scores[key].result for scores in groups.values()]
    return replace(mean(parts, over="groups"), is_amount=parts[0].is_amount)
