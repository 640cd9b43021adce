"""`trace` reads predictions or their counts, and chooses the kind that suits them."""

from tracer.kinds.kind import Command
from tracer.options.groups import COUNTED, DOCUMENT, FILES, MEASURES, ROWS, showing
from tracer.options.table import named

COMMAND = Command(
    "trace",
    "Walk through predictions row by row.\n\n"
    "FILE is delimited text, JSON, JSON Lines, xlsx or Parquet; - is standard input.",
    "trace --labels 1,0,1,0 --predictions 1,1,0,0",
    {
        "Input": [*ROWS, *COUNTED],
        "What to measure": [*MEASURES, *named("interval by")],
        "What to show": [
            *named("metrics only"),
            *showing("input rows matrix working intervals groups results what-if notes"),
        ],
        "Reading": FILES,
        "Output": DOCUMENT,
    },
    "tracer.kinds.trace.inputs:traced",
    "Row by row",
)
