"""An analysis is counts, options and, where there are any, rows. Explanations and JSON read it."""

from dataclasses import dataclass

from tracer.measure.chance import with_interval
from tracer.measure.options import Options
from tracer.measure.results import Result
from tracer.read.origin import Origin


@dataclass(frozen=True, kw_only=True)
class Analysis:
    options: Options
    origin: Origin
    size: int | None  # the number of rows, which weights keep apart from the counts
    weighted: bool = False

    @property
    def counts_real_rows(self) -> bool:
        return not self.weighted

    def bounded(self, result: Result) -> Result:
        """With its interval, if one is asked for."""
        return with_interval(result, self.options.interval, self.counts_real_rows)
