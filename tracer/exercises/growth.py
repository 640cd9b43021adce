"""How the time of a call grows with its rows, so that slow code is never given too many."""

import math
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

# Time on the processor does not count waiting for it. These two have no fine clock of that kind.
clock = time.perf_counter if sys.platform in ("emscripten", "win32") else time.thread_time

_SIZES = [2**n for n in range(5, 14)]  # beyond these, a cache makes any code look worse
_MEASURABLE, _LONG_ENOUGH, _AFFORDABLE = 0.008, 0.15, 0.6  # seconds
_SQUARE = 10  # four times the rows take 4 or 5 times as long, or 16 times if time is square
_FEW = 1000  # the rows that square time can afford


class Growth(NamedTuple):
    is_square: bool
    most_rows: float


def growth(seconds: Callable[[int], float]) -> Growth:
    """Doubles the rows until the time is plain. A delay only adds time, so the least is kept."""
    times: dict[int, float] = {}
    for rows in _SIZES:
        times[rows] = seconds(rows)
        if times[rows] < _MEASURABLE or rows // 4 not in times:
            continue
        for _ in range(3):
            if times[rows] <= _SQUARE * times[rows // 4] or times[rows] < _MEASURABLE:
                break
            times.update({each: min(times[each], seconds(each)) for each in (rows // 4, rows)})
        else:
            return Growth(True, min(_FEW, rows * (_AFFORDABLE / times[rows]) ** (1 / 3)))
        if times[rows] > _LONG_ENOUGH:
            times[rows] = min(times[rows], seconds(rows))
        if times[rows] > _LONG_ENOUGH:
            break
    if times[rows] < _MEASURABLE:
        return Growth(False, math.inf)
    power = max(1.0, math.log(times[rows] / max(times[rows // 4], 1e-4), 4))
    return Growth(False, rows * (_AFFORDABLE / times[rows]) ** (1 / power))
