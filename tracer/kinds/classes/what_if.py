"""What if, for several classes: edit the matrix, and watch the three averages part."""

import re

from tracer.explain.blocks import WhatIf
from tracer.explain.what_if import carried_flags, live, ratio, script_data, tree
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.bars import live_bars
from tracer.kinds.classes.matrix import square
from tracer.measure.formula import number
from tracer.measure.registry import ACTUAL_POSITIVE, HEADLINE
from tracer.numbers import Data
from tracer.options.lists import as_typed_list
from tracer.options.table import as_flag
from tracer.phrases import printable

# What each class's value is multiplied by. With no vote, the counts are pooled instead.
_VOTES = {"micro": None, "macro": tree(number(1)), "weighted": tree(ACTUAL_POSITIVE.size)}


def what_if(analysis: Multiclass) -> WhatIf:
    grid, options = analysis.confusion.grid(), analysis.options
    order = analysis.order
    metrics = analysis.worked or [*HEADLINE]
    # A class stays in the averages with no count only if it was asked for, or began that way.
    stays = [options.classes is not None or not any(counts[:3]) for counts in analysis.counts]
    data = script_data(
        metrics,
        options,
        {"summary": "{kind} {name} {value}"},
        counts=[ratio(grid[label][said]) for label in order for said in order],
        stays=stays + [False] * (0 if options.classes else len(grid) - len(stays)),
        averages=[{"kind": kind, "vote": vote} for kind, vote in _VOTES.items()],
        command=_command(analysis, order),
    )
    return WhatIf(
        "classes",
        "Change any cell. Try making one class very large, and watch the three averages.",
        matrices=[square(analysis, grid)],
        metrics=[live(metric, []) for metric in metrics],
        data=data,
        plots=[live_bars(analysis, metrics[-1])],
    )


def _command(analysis: Multiclass, order: list[int]) -> Data | None:
    """--classes either names a matrix's rows or chooses among them, so to choose takes a header."""
    options, names = analysis.options, [printable(analysis.classes[code]) for code in order]
    flags = carried_flags(options)
    if options.average or len(names) == 2:
        flags.append(as_flag("average", options.average or "macro"))
    if options.classes is None:
        return {"header": "", "flags": [as_flag("classes", as_typed_list(names)), *flags]}
    if not all(re.fullmatch(r"[A-Za-z][\w-]*", name) for name in names):
        return None
    chosen = as_flag("classes", ",".join(analysis.names))
    return {"header": ",".join(names) + ";", "flags": [chosen, *flags]}
