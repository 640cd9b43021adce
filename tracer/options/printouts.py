"""What pandas and R print around the values of a list: an index, a header, places and a footer."""

import re
from typing import NamedTuple

from tracer.options.literals import NUMBER, SHORTENED, NoLiteralError

SEVERAL_COLUMNS = "they have several columns. Give one column, or give the table as a file"
_FOOTER = re.compile(
    r"\n *(?:(?:\d+ )?Levels:|Name:|Length:|Freq:|dtype:|Categories \(|\[?\d+ rows . \d+ col).*",
    re.S,
)
_LEFT_OUT = re.compile(r"(?m)^ *\.\.\.?(?: +\.\.\.?)* *$|^#.{0,20}\d more rows|^ *\[ reached ")
_TIBBLE = re.compile(r"(?m)^# A tibble.*\n|^ *(?:<(?:dbl|int|chr|fct|lgl|ord)> *)+\n")
_PLACE = re.compile(r"(?m)^ *\[\d+\] +(?=[^\s*+]|[*+](?! *[\d\[]))")
_LIST_PLACE = re.compile(r"(?m)^\[\[\d+\]\]\n")
_MATRIX_PLACE = re.compile(r"(?m)^ *\[\d+,\](.*)")
_INDEXED = re.compile(r"(\S+)(\s*)(.*)")


class Printout(NamedTuple):
    text: str
    keys: list[str] | None = None  # with these, the text has a line for each


def undressed(text: str, rows: bool) -> Printout:
    """`rows` says that a line may hold several values. The first line keeps its indent."""
    if _LEFT_OUT.search(text):
        raise NoLiteralError(SHORTENED)
    body = _FOOTER.sub("", text).rstrip()
    has_footer, body = body != text.rstrip(), _TIBBLE.sub("", body)
    if _PLACE.match(body):
        return Printout(_run_on(body))
    if _LIST_PLACE.match(body):
        parts = (_run_on(part).replace("character(0)", "") for part in _LIST_PLACE.split(body)[1:])
        return Printout("[" + ",".join(f"[{part}]" for part in parts) + "]")
    if matrix := _MATRIX_PLACE.findall(body):
        if not body.lstrip().startswith("[,1]") or body.count("\n") != len(matrix):
            raise NoLiteralError(SEVERAL_COLUMNS)
        return Printout("[" + ",".join(f"[{row}]" for row in matrix) + "]")
    lines = body.split("\n")
    if not rows and (named := _named_vector(lines, has_footer)):
        return named
    for head in range(min(3, len(lines))):
        if found := _indexed(lines[:head], lines[head:], has_footer, rows):
            return found
    return Printout(body)


def _run_on(text: str) -> str:
    return _PLACE.sub("", text).replace("\n", " ")


def _named_vector(lines: list[str], has_footer: bool) -> Printout | None:
    """R prints a line of row names above each line of values, as for the result of predict()."""
    names, below = ([line.split() for line in lines[start::2]] for start in (0, 1))
    if [*map(len, names)] != [*map(len, below)] or len(names[0]) < 3:
        return None
    keys, values = ([word for line in side for word in line] for side in (names, below))
    if len({*keys}) < len(keys) or not all(key.isdecimal() and key != "0" for key in keys):
        return None
    is_evident = has_footer or lines[0].endswith(" ") or not any(map(str.isdecimal, values))
    return Printout("\n".join(values), keys) if is_evident else None


def _indexed(head: list[str], lines: list[str], has_footer: bool, rows: bool) -> Printout | None:
    """Lines that each start with a key. `head` would be the names of the column and the index."""
    found = [_INDEXED.fullmatch(line.strip()) for line in lines]
    cells = [each.groups() for each in found if each]
    if len(cells) < len(lines) or not cells[0][2] or any(key[-1] in ",;" for key, _, _ in cells):
        return None
    keys, gaps, values = ([*column] for column in zip(*cells))
    is_indented = bool(head) and head[0][:1].isspace()
    if not is_indented and any(re.search(r"\S\s\s|\t", line.strip()) for line in head):
        return None
    numbered = len({*keys}) == len(keys) and all(map(str.isdecimal, keys))
    is_padded = all(len(gap) >= 3 and "\t" not in gap for gap in gaps)
    if has_footer:
        is_an_index = all(len(gap) > 1 or gap == "\t" for gap in gaps if gap) or numbered
    elif not all(gaps) or len(lines) < 2:
        return None
    elif is_indented:
        is_aligned = len({len(line.rstrip()) for line in [head[0], *lines]}) == 1
        is_an_index = is_aligned or head[0][0] == "\t" or is_padded
    else:
        is_an_index = is_padded or (numbered and _stand_apart(keys, gaps, values, rows))
    if not is_an_index:
        return None
    titles = len(head[0].split()) if is_indented else 1
    is_wide = any(re.search(r"\S\s\s|\t", value) and value[0] not in "[(" for value in values)
    is_wide |= titles > 1 and all(len(value.split()) == titles for value in values)
    are_classes = len({*keys}) < len(keys) or not (numbered or {*keys}.isdisjoint(values))
    if is_wide or (are_classes and not (has_footer or is_indented)):
        if rows and not (has_footer or is_indented):
            return None
        raise NoLiteralError(SEVERAL_COLUMNS)
    return Printout("\n".join(values), keys)


def _stand_apart(keys: list[str], gaps: list[str], values: list[str], rows: bool) -> bool:
    """Whether distinct whole numbers are an index, and no part of a name such as '2 stars'."""
    if len(keys) < 3:
        return False
    if "\t" in gaps:
        return any(keys == [*map(str, range(start, start + len(keys)))] for start in (0, 1))
    return " " not in gaps or (not rows and all(map(NUMBER.fullmatch, values)))
