"""`trace` reads predictions or their counts, and chooses the kind that suits them."""

from tracer.kinds.kind import Command
from tracer.options.groups import COUNTED, MEASURES, ROWS, SETS, groups, showing
from tracer.options.table import named

_SHOW = [
    *named("metrics only"),
    *showing("input rows invariant matrix working intervals groups results what-if notes"),
]
COMMAND = Command(
    "trace",
    "Work out precision, recall and other metrics, row by row.\n\n"
    "FILE is CSV or similar text, JSON, JSON Lines, xlsx or Parquet. Give - for standard input.",
    example="trace --labels 1,0,1,0 --predictions 1,1,0,0",
    groups=groups([*ROWS, *COUNTED, *SETS], [*MEASURES, *named("interval by")], _SHOW),
    maker="tracer.kinds.trace.inputs:traced",
    label="Confusion matrix and metrics",
)
