"""The one reader of a list that was typed or pasted, for the command line and the playground."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracer.errors import InputError
from tracer.options.literals import (
    GAPS,
    NUMBER,
    QUOTED,
    SHORTENED,
    UNCLOSED,
    Indexed,
    Item,
    NoLiteralError,
    computed,
    is_wrapper,
    read_literals,
    unbalanced,
)
from tracer.options.printouts import SEVERAL_COLUMNS, undressed
from tracer.phrases import quoted

_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019\uff0c\u3001\uff1b\xa0", '"""\'\',,; ')
_PROMPT = re.compile(r"\A\s*(>>> |> |(In |Out)\[\d+\]: *\n?)")
_NAME = re.compile(r"""([^\W\d][\w.$ ]{0,60}?(?:\[['"]\w+['"]\])?) {0,20}(=|<-|:)\s*""")
_TENSOR = re.compile(r"\A<tf\.Tensor: [^=]*=[^=]*=\w+, numpy=(.*)>\Z", re.S)
_WHOLE_AND_QUOTED = re.compile(rf"(?<![^\s,;|\[({{])[bu]?{QUOTED}(?![^\s,;:|\])}}])")
_OPENING = re.compile(r"([A-Za-z_][\w.]*(?=\())?[\[({]")
_INTERVAL = r"\([-\w.]+(?:, ?[-\w.]+)?\]|\[[-\w.]+(?:, ?[-\w.]+)?\)"
_BRACKETED_NAME = re.compile(rf"(?:{_INTERVAL}|\w*[\[({{][^][(){{}},;'\"\n]+[])}}])\s*[^\s#.]")
_BRACKETS = re.compile(rf"{_INTERVAL}|\([^][()\n]*\)|\[[^][()\n]*\]|\{{[^{{}}\n]*\}}")
_CODE = re.compile(
    r"[])] ?[-+*/<>=]=? ?[\d\[(]|[\w)] ?[*+] ?\[|\]\[[-\d:]|\w\[([-\d]*:|___)"  # sums and slices
    r"|\w\.[a-z_]+\(|\w\([^()\n]*[,\[]"  # calls
)
_NAME_FROM_CODE = re.compile(r"[A-Za-z_][\w.]*[\[(].*")


class Listing(NamedTuple):
    items: list[Item]
    is_column: bool = False  # whether each item had a line or a cell to itself
    reading: str = ""  # what was taken, where the text could be read in another way
    keys: list[str] | None = None  # the index that was pasted with the items


def read_list(text: str, what: str, numbers: bool = False, rows: bool = False) -> Listing:
    """As Python, NumPy, pandas or R writes a list, or as it is copied from a spreadsheet.

    With `rows`, each item is a set or a sequence. One that has no brackets is left as text.
    """
    try:
        return _read(_tidy(text), what, numbers, rows)
    except NoLiteralError as reason:
        raise InputError(f"Cannot read the {what}: {reason}.") from None


def read_names(text: str, what: str) -> list[str]:
    """A flat list. Outside brackets a name may look like code, as the column `proba[1]` does."""
    text = _tidy(text).strip()
    try:
        found = _literal(text, False) if _is_literal(text) else _plain(text, what, False)
    except NoLiteralError as reason:
        raise InputError(f"Cannot read the {what}: {reason}.") from None
    names = [item for item in found.items if isinstance(item, str)]
    if len(names) < len(found.items):
        raise InputError(f"The {what} are a list of lists. Give one flat list, like a,b,c.")
    return names


def _tidy(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")
    if re.search(r"(^|[\s\[(,])[\u201c\u201e\u2018]", text) or not re.search("[,;\t\n]", text):
        text = text.translate(_QUOTES)  # as a word processor or an East Asian keyboard types them
    return _PROMPT.sub("", text).lstrip("\n")


def _read(text: str, what: str, numbers: bool, rows: bool) -> Listing:
    body, name = _without_its_name(text.strip())
    body, keys = undressed(body if name else text, rows)
    if keys is not None:
        cells = [_cell(line, rows) for line in body.split("\n")]
        reading = f"Took the first column of the {what} for an index, and not for data."
        return Listing(cells, True, reading, keys)
    body = _TENSOR.sub(r"\1", body.strip())
    if _is_literal(body) and not (rows and _has_a_row_on_each_line(body)):
        return _literal(body, rows)
    if rows:
        found = _rows(body)
    else:
        _refuse_code(body)
        found = _plain(body, what, numbers)
        _refuse_pieces_of_code(found.items, body)
    if name and not found.reading:
        return found._replace(reading=f"Took {quoted(name)} for the name of the {what}.")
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
    return (rest, found[1]) if rest and (alone or _is_literal(rest)) else (text, "")


def _outline(text: str) -> str:
    """With what is in brackets blanked out too, so that 'fever (mild, short)' is one item."""
    return _BRACKETS.sub(lambda group: "_" * len(group[0]), _bare(text))


def _is_literal(text: str) -> bool:
    """Whether it starts as code does, and not as `[PAD],cat` or `fever(mild),none` does."""
    opening = _OPENING.match(text)
    if not opening:
        return False
    if opening[1] and is_wrapper(opening[1]):
        return True
    is_numbers = re.match(r"[\[(] *[-\d.]+ +[-\d.]", text)
    return bool(is_numbers) or not _BRACKETED_NAME.match(text)


def _literal(text: str, rows: bool) -> Listing:
    found = read_literals(text)
    only = found[0]
    if len(found) > 1 or not isinstance(only, list):
        return Listing(found)
    if rows and text.startswith(("{", "set(")):
        return Listing([frozenset(map(str, only))])
    return Listing([*only], keys=only.keys if isinstance(only, Indexed) else None)


def _has_a_row_on_each_line(text: str) -> bool:
    first, _, rest = _bare(text).partition("\n")
    is_whole = sum(map(first.count, "[({")) == sum(map(first.count, "])}"))
    return is_whole and bool(rest) and not rest.startswith("#")


def _rows(text: str) -> Listing:
    if "\n" in text:
        return Listing([_cell(line.strip(), True) for line in text.split("\n")], True)
    _refuse_code(text)
    cells = _cut(text, "\t" if "\t" in text and "," not in _outline(text) else ",")
    return Listing([_cell(cell, True) for cell in cells])


def _cell(text: str, rows: bool) -> Item:
    """One row's own text. It may hold a list."""
    if text in GAPS or (text.startswith("[") and text.endswith("...")):
        raise NoLiteralError(SHORTENED)
    opening = _OPENING.match(text)
    is_a_list = opening and (is_wrapper(opening[1]) if opening[1] else rows or "," in text)
    if is_a_list and _is_literal(text) and not re.fullmatch(_INTERVAL, text):
        items = _literal(f"[{text}]", False).items
        return items[0] if len(items) == 1 else items
    if rows:
        _refuse_code(text)
        _refuse_unbalanced(text)
    return _unquoted(text)


def _refuse_code(text: str) -> None:
    for line in _bare(text).split("\n"):
        if _CODE.search(re.sub(" +", " ", line)):
            raise computed(text if "\n" not in text else line)


def _refuse_unbalanced(text: str) -> None:
    """A face such as :) is a name, and so is 'a) yes'."""
    if re.search(r"\A[\[({] *\w|\w *[])}]\Z", _outline(_outline(text))):
        raise unbalanced()


def _refuse_pieces_of_code(items: list[Item], text: str) -> None:
    _refuse_unbalanced(text)
    if any(item in GAPS for item in items):
        raise NoLiteralError(SHORTENED)
    if len(items) == 1 and _NAME_FROM_CODE.fullmatch(text):
        raise computed(text)
    if re.search(r"(?m)(^|[,;] ?)\[[^][()\n,]*,[^][()\n]*\]", _bare(text)):
        raise NoLiteralError("some rows are lists, and some are not. Give one value per row")


def _cut(line: str, separator: str) -> list[str]:
    marks = re.finditer(r"\s+" if separator == " " else re.escape(separator), _outline(line))
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(line)]
    return [line[start:end].strip() for start, end in zip(edges[::2], edges[1::2])] if line else []


def _split(line: str, separator: str) -> list[str]:
    return [*map(_unquoted, _cut(line.strip().removesuffix(separator), separator))]


def _unquoted(cell: str) -> str:
    if not _WHOLE_AND_QUOTED.fullmatch(cell):
        return cell
    cell = cell.lstrip("bu")
    return cell[1:-1].replace(cell[0] * 2, cell[0])


def _plain(text: str, what: str, numbers: bool) -> Listing:
    """A list with no brackets, on one line or on several."""
    lines = [line.strip() for line in text.split("\n")]
    if not any(lines[1::2]):  # a page that was copied has an empty line after each line
        lines = lines[::2]
    bare = [_outline(line) for line in lines]
    if any(re.search(r'(^|[,;] *)"', line) for line in bare):
        raise NoLiteralError(UNCLOSED)
    marks = [
        mark
        for mark in ("\t", ";", ",", " | ")
        if any(mark in re.sub(r"(?<=[,;])\t", "", line) for line in bare)
    ]
    separator = next(iter(marks), " ")
    if len(lines) == 1:
        return Listing([*_split(lines[0], separator)], separator == "\t")
    if separator == "\t":
        raise NoLiteralError(SEVERAL_COLUMNS)
    column = Listing([*map(_unquoted, lines)], True)
    if numbers and all(re.fullmatch(r"[^,;]*|-?\d+,\d+ ?%?", line) for line in bare) and marks:
        return column._replace(reading=f"Read each comma in the {what} as a decimal point.")
    parts = [_split(line, separator) for line in lines]
    every: list[Item] = [item for part in parts for item in part]
    if marks:
        wrapped = all(line.endswith(separator) for line in lines[:-1])
        text = f"Read each {quoted(separator)} and each line's end in the {what} as a separator."
        return Listing(every, reading="" if wrapped else text)
    spaced = next((line for line, part in zip(lines, parts) if len(part) > 1), "")
    if spaced and _are_lists(parts):
        return Listing(
            every, reading=f"Read each space and each line's end in the {what} as a separator."
        )
    text = f"Read one value from each line of the {what}, so {quoted(spaced)} is one value."
    return column._replace(reading=text if spaced else "")


def _are_lists(lines: list[list[str]]) -> bool:
    """Whether lines of words are lists that run on, and not names such as 'not spam'."""
    longer = [words for words in lines if len(words) > 1]
    numeric = all(NUMBER.fullmatch(word) for words in longer for word in words)
    repeating = sum(len({*words}) < len(words) for words in longer)
    return numeric or 2 * repeating >= len(longer)
