"""Whether scores can be trusted as probabilities."""

from tracer.kinds.kind import Command
from tracer.options.groups import ROWS, groups, showing
from tracer.options.table import named

_MEASURE = [
    *named("positive bins"),
    *named("interval", help="The level of each bin's confidence interval.  [default: 0.95]"),
]
COMMAND = Command(
    "calibration",
    "Test whether scores can be trusted as probabilities.\n\n"
    "You get the log loss, the Brier score and the reliability diagram.",
    example="calibration --example overconfident",
    groups=groups(ROWS, _MEASURE, showing("input rows working bins test results what-if notes")),
    maker="tracer.kinds.calibration.kind:calibrated",
    label="Calibration and log loss",
)
