"""Two models on the same rows."""

from tracer.kinds.kind import Command
from tracer.options.groups import DOCUMENT, FILES, MEASURES, ONE_MODEL, showing
from tracer.options.table import named

COMMAND = Command(
    "compare",
    "Say why two models differ, and whether luck could explain it.\n\n"
    "Give a FILE and its two columns, as in: tracer compare runs.csv --model old --model new",
    "compare --counts both=82,first=11,second=1,neither=6",
    {
        "Input": [
            *named("model"),
            *named(
                "counts",
                metavar="RIGHT",
                help="Who was right: both=82,first=11,second=1,neither=6.",
            ),
            *named("example"),
        ],
        "What to measure": [*MEASURES, *named("interval")],
        "What to show": [
            *named("metrics"),
            *showing("input rows matrix curves working intervals results"),
        ],
        "Reading": [each for each in FILES if each not in ONE_MODEL],
        "Output": DOCUMENT,
    },
    "tracer.kinds.compare.kind:compared",
    "Two models",
)
