"""Two models on the same rows."""

from tracer.kinds.kind import Command
from tracer.options.groups import FILES, MEASURES, ONE_MODEL, groups, showing
from tracer.options.table import named

_INPUT = [
    *named("model"),
    *named(
        "counts",
        metavar="RIGHT",
        help="Who was right: both=82,first=11,second=1,neither=6.",
    ),
    *named("example"),
]
_SHOW = [*named("metrics"), *showing("input rows matrix curves working intervals results")]
COMMAND = Command(
    "compare",
    "Say why two models differ, and whether the difference is statistically significant.\n\n"
    "Give a FILE and its two columns, as in: tracer compare runs.csv --model old --model new",
    "compare --counts both=82,first=11,second=1,neither=6",
    groups(
        _INPUT,
        [*MEASURES, *named("interval")],
        _SHOW,
        Reading=[each for each in FILES if each not in ONE_MODEL],
    ),
    "tracer.kinds.compare.kind:compared",
    "Two models",
)
