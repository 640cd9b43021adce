"""An analysis is counts, options and, where there are any, rows. Explanations and JSON read it."""

from dataclasses import dataclass

from tracer.measure.options import Options
from tracer.read.origin import Origin


@dataclass(frozen=True, kw_only=True)
class Analysis:
    options: Options
    origin: Origin
    size: int | None  # the number of rows, which weights keep apart from the counts
    weighted: bool = False
