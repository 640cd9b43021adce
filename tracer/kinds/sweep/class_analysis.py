"""A sweep for each class against the rest, and the averages of their areas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracer.analysis import Analysis
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure.areas import AREAS
from tracer.measure.averages import mean
from tracer.measure.results import Result

AREA_AVERAGES = ("macro", "weighted")


@dataclass(frozen=True, kw_only=True)
class ClassSweeps(Analysis):
    sweeps: Mapping[str, Sweep]
    absent: Sequence[str]  # classes that have scores, and that no row really is

    @cached_property
    def averages(self) -> dict[str, dict[str, Result]]:
        sweeps = self.sweeps.values()
        votes = {"macro": None, "weighted": [sweep.trace.positives for sweep in sweeps]}
        return {
            kind: {
                key: mean([sweep.results[key] for sweep in sweeps], votes[kind]) for key in AREAS
            }
            for kind in AREA_AVERAGES
        }
