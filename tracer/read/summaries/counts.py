"""The four counts of a comparison."""

from tracer.errors import InputError
from tracer.options.typed import typed_pairs, whole_number
from tracer.phrases import option


def read_who_was_right(counts: object) -> list[int]:
    """The rows that both of two models got right, then only the first, only the second, neither."""
    names, where = ("both", "first", "second", "neither"), option("counts")
    given = typed_pairs(counts, where, names, "both=82,first=11,second=1,neither=6")
    if missing := [name for name in names if name not in given]:
        raise InputError(f"{where} lacks {', '.join(missing)}. Give all of {', '.join(names)}.")
    found = [whole_number(given[name], f"{name} in {where}", 0, 10**12) for name in names]
    if not any(found):
        raise InputError("Every count is 0, so the input is empty. Count at least one row.")
    return found
