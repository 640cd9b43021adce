"""A threshold lowered through the scores, or a ranking read from the top."""

from tracer.kinds.kind import Command
from tracer.options.groups import RANKING, ROWS, groups, showing
from tracer.options.table import named

_MEASURE = [
    *named("positive"),
    *named(
        "average",
        metavar="macro|weighted",
        help="Take each class against the rest, and average.",
    ),
    *named("top by min_recall min_precision costs beta zero_division inclusive"),
]
_SHOW = showing("input thresholds curves working choice top groups results what-if notes")
COMMAND = Command(
    "sweep",
    "Build the ROC curve and the precision-recall curve from scores.",
    "sweep --example screening --min-recall 0.8",
    groups([*ROWS, *RANKING], _MEASURE, _SHOW),
    "tracer.kinds.sweep.kind:swept",
    "ROC and PR curves",
)
