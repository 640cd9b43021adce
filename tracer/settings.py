"""The options that `trace`, `sweep` and `check` share, validated."""

import math
import re
from fractions import Fraction

from tracer.count.cells import CELLS
from tracer.errors import InputError, quoted
from tracer.measure.analysis import Settings
from tracer.measure.metrics import METRICS
from tracer.measure.results import Convention
from tracer.read.typed import one_of, typed_names, typed_number


def _plain(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower()).removesuffix("score")


def metric_key(name: object, option: str, others: tuple[str, ...] = ()) -> str:
    """A metric by its key or any of its names, so that sensitivity means recall."""
    keys = [*(metric.key for metric in METRICS), "fbeta", *others]
    known = {_plain(other): m.key for m in METRICS for other in m.aliases}
    if key := (known | {_plain(key): key for key in keys}).get(_plain(name)):
        return key
    raise InputError(f"{option} does not know {quoted(name)}. Choose from {', '.join(keys)}.")


def read_settings(
    zero_division: object, beta: object, metrics: object, steps: object, only: object
) -> Settings:
    typed = str(zero_division).removesuffix(".0")
    convention = Convention(one_of(typed, "--zero-division", (c.value for c in Convention)))
    weight: Fraction | float | None = None
    if beta is not None:
        weight = math.inf if str(beta) == "inf" else typed_number(beta, "--beta", 0, 10**6)
    worked = Settings.worked
    if metrics is not None:
        worked = tuple(metric_key(name, "--metrics", ("all",)) for name in typed_names(metrics))
        if not worked:
            raise InputError("--metrics names no metric. Give some, such as --metrics recall,f1.")
        if "fbeta" in worked and beta is None:
            raise InputError("--metrics fbeta needs a beta. Add one, such as --beta 2.")
    if "all" in worked:
        worked += (*(metric.key for metric in METRICS), "fbeta")
    names = [] if only is None else typed_names(only)
    chosen = {one_of(name, "--only", (*CELLS, "errors")) for name in names}
    cells = chosen | ({"FP", "FN"} if "errors" in chosen else set())
    return Settings(convention, weight, worked, steps, frozenset(cells & {*CELLS}))
