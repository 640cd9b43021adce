"""How the time of a call grows with its rows, so that slow code is never given too many."""

import math
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

# Time on the processor does not count waiting for it. These two have no fine clock of that kind.
clock = time.perf_counter if sys.platform in ("emscripten", "win32") else time.thread_time

_SIZES = [2**n for n in range(3, 14)]  # beyond these, a cache makes any code look worse
_MEASURABLE, _LONG_ENOUGH, _AFFORDABLE = 0.008, 0.15, 0.6  # seconds
# To sort 4 and 8 times the rows takes 5 and 11 times as long. In square time it is 16 and 64.
_FOURFOLD, _EIGHTFOLD = 8, 27
_REPEATS = 2
_FEW = 1000  # the rows that square time can afford


class Growth(NamedTuple):
    is_square: bool
    most_rows: float


def growth(seconds: Callable[[int], float]) -> Growth:
    """Doubles the rows until the time is plain. A delay only adds time, so the least is kept."""
    times: dict[int, float] = {}
    for rows in _SIZES:
        times[rows] = seconds(rows)
        last = [*times][-4:]
        for _ in range(_REPEATS):
            if _looks_square([times[each] for each in last]):
                times.update({each: min(times[each], seconds(each)) for each in last})
            elif times[rows] > _LONG_ENOUGH:
                times[rows] = min(times[rows], seconds(rows))
        if _looks_square([times[each] for each in last]):
            return Growth(True, min(_FEW, rows * (_AFFORDABLE / times[rows]) ** (1 / 3)))
        if times[rows] > _LONG_ENOUGH:
            break
    if times[rows] < _MEASURABLE:
        return Growth(False, math.inf)
    power = math.log(max(4, times[rows] / max(times.get(rows // 4, math.inf), 1e-4)), 4)
    return Growth(False, rows * (_AFFORDABLE / times[rows]) ** (1 / power))


def _looks_square(times: list[float]) -> bool:
    """Two sizes must show it, so that one slow size is not enough."""
    if len(times) < 4 or times[-1] < _MEASURABLE:
        return False
    eighth, _, half, whole = times
    return half > _FOURFOLD * eighth and whole > max(_EIGHTFOLD * eighth, 2 * half)
