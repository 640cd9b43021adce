"""The table of kinds, by the name of the command that makes each."""

from tracer.kinds import calibration, compare, formulas, stream, sweep, trace

KINDS = {
    kind.COMMAND.name: kind.COMMAND
    for kind in (trace, sweep, calibration, compare, stream, formulas)
}
