"""The one reader of a list that was typed or pasted, for the command line and the playground."""

import re
from ast import literal_eval
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from tracer.errors import InputError
from tracer.phrases import quoted

_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019\uff0c\u3001\uff1b\xa0", '"""\'\',,; ')
_PROMPT = re.compile(r"\A(>>> |> |(In |Out)\[\d+\]: *)")
_NAME = re.compile(r"""([^\W\d][\w.$ ]*?(?:\[['"]\w+['"]\])?) *(=|<-|:)\s*""")
_CALL = re.compile(r"[A-Za-z_][\w.]*\(")
_SCALAR = re.compile(r"\b(?:np\.\w+|tensor)\(([^()\[]*)\)")  # np.int64(1)
_QUOTED = r"""(?:"(?:[^"\\]|\\.|"")*"|"(?:[^"]|"")*"|'(?:[^'\\]|\\.|'')*')"""
_WHOLE_AND_QUOTED = re.compile(rf"(?<![^\s,;|\[(])[bu]?{_QUOTED}(?![^\s,;|\])])")
_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?%?|true|false|nan?", re.I)
_R_PLACE = re.compile(r"(?m)^ *\[\d+\] +(?=\S)")
_FOOTER = re.compile(r"\n(Levels:|Name:|Length:|dtype:|Categories \().*", re.S)


class Listing(NamedTuple):
    items: list[str]
    is_column: bool = False  # whether each item had a line or a cell to itself
    reading: str = ""  # what was taken, where the text could be read in another way


def read_list(text: str, what: str, numbers: bool = False) -> Listing:
    """As Python, NumPy, pandas or R writes a list, or as it is copied from a spreadsheet."""
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")
    if re.search(r"(^|[\s\[(,])[\u201c\u201e\u2018]", text) or not re.search("[,;\t\n]", text):
        text = text.translate(_QUOTES)  # as a word processor or an East Asian keyboard types them
    body, name = _without_its_name(_SCALAR.sub(r"\1", _PROMPT.sub("", text.strip())))
    if (inside := _inside(body)) is not None:
        if re.match(r"\s*\[", inside):
            raise InputError(
                f"The {what} are a list of lists. Type one value per row, or use a file."
            )
        separator = next((mark for mark in ",;" if mark in _bare(inside)), " ")
        items = _split(inside.replace("\n", " "), separator, code=True)
        found = Listing([re.sub(r"^(-?\d+)L$", r"\1", item) for item in items])  # R's integers
    else:
        found = _plain(_without_printed_places(body), what, numbers)
        if name and not found.reading:
            found = found._replace(reading=f"Took {quoted(name)} for the name of the {what}.")
    if {"...", "..", "\u2026"}.intersection(found.items):
        raise InputError(f"The {what} were pasted with '...' for some rows. Paste every row.")
    return found


def as_typed_list(items: Iterable[object]) -> str:
    """The text that `read_list` reads back as these items."""
    return ",".join(
        text if re.fullmatch(r"[\w.+-]+", text) else '"' + text.replace('"', '""') + '"'
        for text in map(str, items)
    )


def _bare(text: str) -> str:
    """With each quoted item blanked out, so that only the list's own punctuation is left."""
    return _WHOLE_AND_QUOTED.sub(lambda item: "_" * len(item[0]), text)


def _without_its_name(text: str) -> tuple[str, str]:
    """`y_true = [...]` has a name. In `x=1,x=2` the sign is part of each item."""
    found = _NAME.match(text)
    if not found:
        return text, ""
    rest = text[found.end() :]
    spaced = found[0][-1].isspace() or found[1].lower().startswith(("y", "act", "pred", "label"))
    alone = spaced and found[2] not in _bare(rest)
    return (rest, found[1]) if rest and (alone or _inside(rest) is not None) else (text, "")


def _inside(text: str) -> str | None:
    """What stands in the brackets of `[1, 0]`, `c(1, 0)` or `np.array([1, 0], dtype=int)`."""
    calls = 0
    while (call := _CALL.match(text)) and re.match(r"\s*(\[|[\w.]*\()", text[call.end() :]):
        text, calls = text[call.end() :].lstrip(), calls + 1
    text = text[1:] if text.startswith("c(") else text
    if not text.startswith(("[", "(", "{")):
        return None
    depth = 0
    for bracket in re.finditer(r"[][(){}]", _bare(text)):
        depth += 1 if bracket[0] in "[({" else -1
        if not depth:
            after = text[bracket.end() :]
            ended = calls or re.fullmatch(r"[\s;,.]*(#.*|\n *Categories .*)?", after)
            return text[1 : bracket.start()] if ended else None
    return None


def _without_printed_places(text: str) -> str:
    """R starts each line with a place, as [1]. pandas prints an index, and both add a footer."""
    body = _FOOTER.sub("", text)
    if _R_PLACE.match(body):
        return _R_PLACE.sub("", body).replace("\n", " ")
    indexed = [re.fullmatch(r"(\S+)(?:  +|\t)(\S.*)", line.strip()) for line in body.split("\n")]
    places = [line[1] for line in indexed if line]
    is_an_index = body != text or places == [*map(str, range(max(3, len(indexed))))]
    if is_an_index and all(indexed):
        return "\n".join(line[2] for line in indexed if line)
    return body


def _split(line: str, separator: str, code: bool = False) -> list[str]:
    """In code, a backslash inside quotes is an escape."""
    line = line.strip().removesuffix(separator)
    marks = re.finditer(r"\s+" if separator == " " else re.escape(separator), _bare(line))
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(line)]
    cells = (line[start:end].strip() for start, end in zip(edges[::2], edges[1::2]))
    return [_unquoted(cell, code) for cell in cells] if line else []


def _unquoted(cell: str, code: bool = False) -> str:
    if not _WHOLE_AND_QUOTED.fullmatch(cell):
        return cell
    cell = cell.lstrip("bu")
    with suppress(SyntaxError, ValueError):
        if code and "\\" in cell:
            return str(literal_eval(cell))
    return cell[1:-1].replace(cell[0] * 2, cell[0])


def _plain(text: str, what: str, numbers: bool) -> Listing:
    """A list with no brackets, on one line or on several."""
    lines = [line.strip() for line in text.split("\n")]
    if not any(lines[1::2]):  # a page that was copied has an empty line after each line
        lines = lines[::2]
    bare = [_bare(line) for line in lines]
    if any(re.search(r'(^|[,;] *)"', line) for line in bare):
        raise InputError(f"Cannot read the {what}: a quote is not closed. Type them like 1,0,1.")
    marks = [
        mark
        for mark in ("\t", ";", ",", " | ")
        if any(mark in re.sub(r"(?<=[,;])\t", "", line) for line in bare)
    ]
    separator = next(iter(marks), " ")
    if not lines[1:]:
        return Listing(_split(lines[0], separator), separator == "\t")
    if separator == "\t":
        raise InputError(
            f"The {what} have several columns. Give one column, or give the table as a file."
        )
    column = Listing([*map(_unquoted, lines)], True)
    if numbers and all(re.fullmatch(r"[^,;]*|-?\d+,\d+ ?%?", line) for line in bare) and marks:
        return column._replace(reading=f"Read each comma in the {what} as a decimal point.")
    parts = [_split(line, separator) for line in lines]
    every = [item for part in parts for item in part]
    if marks:
        wrapped = all(line.endswith(separator) for line in lines[:-1])
        text = f"Read each {quoted(separator)} and each line's end in the {what} as a separator."
        return Listing(every, reading="" if wrapped else text)
    spaced = next((line for line, part in zip(lines, parts) if part[1:]), "")
    if spaced and _are_lists(parts):
        return Listing(
            every, reading=f"Read each space and each line's end in the {what} as a separator."
        )
    text = f"Read one value from each line of the {what}, so {quoted(spaced)} is one value."
    return column._replace(reading=text if spaced else "")


def _are_lists(lines: list[list[str]]) -> bool:
    """Whether lines of words are lists that run on, and not names such as 'not spam'."""
    longer = [words for words in lines if words[1:]]
    numeric = all(_NUMBER.fullmatch(word) for words in longer for word in words)
    repeating = sum(len({*words}) < len(words) for words in longer)
    return numeric or 2 * repeating >= len(longer)
