"""Two models, from their predictions or their confusion matrices."""

from tracer.kinds.kind import Command
from tracer.options.groups import FILES, MEASURES, groups, showing
from tracer.options.table import named
from tracer.options.typed import one_of

_INPUT = [
    *named("model"),
    *named(
        "counts",
        metavar="COUNTS",
        help="A model's counts, such as tp=70,fn=30,fp=20,tn=80. Give it twice. Or give it once, "
        "for the rows each got right: both=82,first=11,second=1,neither=6.",
        repeats=True,
    ),
    *named("matrix", help="A model's confusion matrix, or its file. Give it twice.", repeats=True),
    *named("matrix_rows"),
    *named("example"),
]
_SHOW = [
    *named("metrics", help="The metrics to show. The first is tested.  [default: F1]"),
    *named(
        "only",
        metavar="fixed|broken",
        help="Show only the rows that the new model fixed, or broke.",
        read=lambda value, name: frozenset([one_of(value, name, ("fixed", "broken"))]),
    ),
    *showing("input rows classes matrix curves working intervals results"),
]
COMMAND = Command(
    "compare",
    "Compare two models, and test whether they really differ.\n\n"
    "Give a file for each model, the old one first. Or give one file and its two columns, as in: "
    "tracer compare runs.csv --model old --model new",
    example="compare --counts both=82,first=11,second=1,neither=6",
    groups=groups(
        _INPUT,
        [*MEASURES, *named("interval")],
        _SHOW,
        Reading=[each for each in FILES if each.key != "confidence"],
    ),
    maker="tracer.kinds.compare.kind:compared",
    label="Compare two models",
    files=("file", "other_file"),
)
