"""A threshold lowered through the scores, or a ranking read from the top."""

from tracer.kinds.kind import Command
from tracer.options.groups import RANKING, ROWS, groups, showing
from tracer.options.table import named
from tracer.options.values import read_named_thresholds

_MEASURE = [
    *named("positive"),
    *named(
        "average",
        metavar="macro|weighted",
        help="Take each class as positive in turn, and average the areas.",
    ),
    *named(
        "threshold",
        metavar="T,T",
        help="Give the counts and rates at these thresholds, such as 0.9,0.8.",
        read=read_named_thresholds,
        fills="at_thresholds",
        joins=True,
    ),
    *named("top by min_recall min_precision costs beta zero_division inclusive"),
]
_SHOW = showing("input thresholds curves working choice top groups results what-if notes")
COMMAND = Command(
    "sweep",
    "Draw the ROC and precision-recall curves from scores.",
    example="sweep --example screening --min-recall 0.8",
    groups=groups([*ROWS, *RANKING], _MEASURE, _SHOW),
    maker="tracer.kinds.sweep.kind:swept",
    label="ROC and PR curves",
)
