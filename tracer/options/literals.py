"""A list written as code, in Python, JSON or R. It is understood whole, or refused. None is run."""

import json
import re
from ast import literal_eval
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from tracer.phrases import quoted

Item = str | list[Any] | frozenset[str] | dict[str, Any]

QUOTED = r"""(?:"(?:[^"\\]|\\.|"")*"|"(?:[^"]|"")*"|'(?:[^'\\]|\\.|'')*')"""
NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?%?|true|false|nan?", re.I)
GAPS = ("...", "..", "\u2026")
SHORTENED = "they were pasted with '...' for some rows. Paste every row"
UNCLOSED = "a quote is not closed. Type them like 1,0,1"
_DEEPEST = 20
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_SPACE = re.compile(r"(?:\s+(?:#\s.*)?)*")
_TEXT = re.compile(rf"[bu]?({QUOTED})")
_ONLY_NUMBERS = re.compile(r"\[((?:-?\d+(?:\.\d+)?, ?)*-?\d+(?:\.\d+)?)\]")
_KEYWORD = re.compile(r"([A-Za-z_][\w.]*) *= *")
_WORD = re.compile(r"[^\s,;()\[\]{}]+")
_KEY = re.compile(r"[^\s,;:()\[\]{}]+")
_OPERATOR = re.compile(r"[-+*/%^@&|<>=!:~]+")
_SUM = re.compile(r"\*\w.*|[-+]?[\d.]+L?([+*/^:]|[<>=]=?)[-+*/]?[\w.]+|.*\*\d+")
_ASIDE = re.compile(r"\([^\W\d][\w -]*\)")  # as in fever(mild)
_SAME_VALUES = re.compile(r"(\.((tolist|to_list|to_numpy|numpy|cpu|detach|copy)\(\)|values\b))*")
_WRAPPER = re.compile(
    r"(?:(?:np|numpy|jnp|pd|pandas|pl|torch|tf)\.)?"
    r"(array|Array|asarray|as_tensor|convert_to_tensor|from_numpy|(?:Long|Int|Float|Bool)?Tensor"
    r"|tensor|constant|Series|Categorical|Index|list|tuple|set|frozenset|c|(?:as\.)?factor"
    r"|character|(?:u?int|float)\d+|(?:str|bool)_?)"
)
_TYPE = re.compile(r"(\w+\.)?(u?int|float|bool|str|object|long|double)[\d_]*")
_HARMLESS = ("name", "device", "requires_grad", "grad_fn", "copy", "ordered", "index")


class NoLiteralError(ValueError):
    """Why the text cannot be read, and what to do: the end of a message."""


class Indexed(list[Any]):
    """The values of `pd.Series([...], index=[...])`."""

    keys: list[str]


class _Part(NamedTuple):
    value: Item
    text: str  # as it was written
    is_bare: bool = False
    is_joined: bool = False  # no space parts it from the one before


def is_wrapper(name: str) -> bool:
    return bool(_WRAPPER.fullmatch(name))


def computed(code: str) -> NoLiteralError:
    return NoLiteralError(
        f"{quoted(code)} is code, and tracer does not run code. Print the values, and paste what "
        "is printed. If it is the name of a class, put it in quotes"
    )


def unbalanced() -> NoLiteralError:
    return NoLiteralError("the brackets do not match. Paste the whole list, like [1, 0, 1]")


def read_literals(text: str) -> list[Item]:
    """Each of the literals that follow one another. A set at the top keeps its order."""
    reader, found = _Reader(text), list[_Part]()
    while reader.skip() and not reader.take(r"(#.*|\.)\s*\Z"):
        part = reader.part(0)
        if part.is_bare or (found and part.is_joined):
            raise computed(text)
        found.append(part)
        reader.take(r"\s*[,;]")
    if len(found) == 1:
        return [found[0].value]
    return [_nested(part) for part in found]


def _nested(part: _Part) -> Item:
    """A part as an item of a list."""
    if part.is_bare:
        return "" if part.text in ("None", "null", "NULL") else part.value
    if isinstance(part.value, list) and re.match(r"\{|(frozen)?set\(", part.text):
        if not all(isinstance(member, str) for member in part.value):
            raise NoLiteralError("a set holds a list. Write each list in square brackets")
        return frozenset(part.value)
    return part.value


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def skip(self) -> str:
        """The next character that is not a space."""
        self.take(_SPACE)
        return self.text[self.at : self.at + 1]

    def part(self, depth: int, word: re.Pattern[str] = _WORD) -> _Part:
        start = self.at
        is_joined = not re.match(r"[\s,;:]", self.text[start - 1])
        if depth > _DEEPEST:
            raise NoLiteralError("there are too many lists inside lists. Give one value per row")
        value: Item
        if self.text[start] in _CLOSERS:
            value = self.bracketed(depth + 1)
        elif text := self.take(_TEXT):
            value = _unescaped(text[1])
        elif name := self.take(word):
            is_named = not is_wrapper(name[0]) and "." not in name[0]
            if not self.text.startswith("(", self.at) or (is_named and self.take(_ASIDE)):
                bare = self.text[start : self.at]
                return _Part(_bare_value(bare), bare, True, is_joined)
            value = self.call(name[0], depth + 1)
        else:
            raise unbalanced()
        self.take(_SAME_VALUES)
        return _Part(value, self.text[start : self.at], False, is_joined)

    def cells(self, depth: int, keywords: bool = False) -> tuple[list[tuple[str, Any]], str]:
        """Up to the closing bracket: each cell's key and parts, and the mark between the cells."""
        closer, cells, marks = _CLOSERS[self.text[self.at]], [], set()
        key, parts = "", list[_Part]()
        self.at += 1
        while (mark := self.skip()) != closer:
            if not mark:
                raise unbalanced()
            if mark in ",;":
                cells.append((key, parts))
                marks.add(mark)
                key, parts, self.at = "", [], self.at + 1
            elif keywords and not (key or parts) and (named := self.take(_KEYWORD)):
                key = named[1]
            elif closer == "}" and len(parts) == 1 and not key and self.take(":"):
                key, parts = f":{parts[0].value}", []
            else:
                parts.append(self.part(depth, _KEY if closer == "}" else _WORD))
        self.at += 1
        if len(marks) > 1:
            raise NoLiteralError("both commas and semicolons part the values. Use only commas")
        return [*cells, (key, parts)] if key or parts else cells, "".join(marks)

    def bracketed(self, depth: int) -> Item:
        if numbers := self.take(_ONLY_NUMBERS):  # the usual long list, in one step
            return re.split(r", ?", numbers[1])
        opener = self.text[self.at]
        cells, mark = self.cells(depth)
        if any(key for key, _ in cells):
            entries = {key.removeprefix(":"): _item(parts) for key, parts in cells if key}
            if len(entries) < len(cells):
                raise NoLiteralError("a dict lacks a key, or repeats one. Give each key once")
            return entries
        items = _items(cells, mark)
        only_groups = opener == "(" and not mark and len(items) == 1 and isinstance(items[0], list)
        return items[0] if only_groups else items

    def call(self, name: str, depth: int) -> Item:
        start, wrapper = self.at - len(name), _WRAPPER.fullmatch(name)
        cells, mark = self.cells(depth, keywords=True)
        given = _items([cell for cell in cells if not cell[0]], mark)
        named = {key: _item(parts) for key, parts in cells if key}
        value = _wrapped(wrapper[1], given, named) if wrapper else None
        if value is None:
            raise computed(self.text[start : self.at])
        return value


def _wrapped(name: str, given: list[Item], named: dict[str, Item]) -> Item | None:
    """What a known call gives, or None if its arguments could change the values or their order."""
    if name == "c":
        values = [each for item in given for each in (item if isinstance(item, list) else [item])]
        return None if named else values
    if not named and given == (["0"] if name == "character" else []):
        return []
    if name == "list" and len(given) > 1 and not named:
        return given
    if len(given) == 2 and _TYPE.fullmatch(str(given[1])):
        given, named = given[:1], named | {"dtype": given[1]}
    if not given and "data" in named:
        given = [named.pop("data")]
    if len(given) != 1 or name == "character" or isinstance(given[0], dict):
        return None
    value = given[0]
    if isinstance(value, str) and name in ("list", "tuple", "set", "frozenset"):
        return None
    if not all(_keeps(value, key, each) for key, each in [("dtype", name), *named.items()]):
        return None
    if "index" in named:
        keys = named["index"]
        if not (isinstance(keys, list) and isinstance(value, list) and len(keys) == len(value)):
            return None
        value = Indexed(value)
        value.keys = [*map(str, keys)]
    return value


def _keeps(value: Item, key: str, argument: Item) -> bool:
    if key in ("levels", "categories"):
        return isinstance(argument, list) and {*leaves(value)} <= {*leaves(argument), "", "NA"}
    if key == "shape":
        return argument[:1] == [str(len(value))] if isinstance(argument, list) else False
    if key != "dtype":
        return key in _HARMLESS
    if re.search("bool", str(argument), re.I):
        return all(re.fullmatch(r"[01]|True|False", each) for each in leaves(value))
    if re.search(r"int|long|^[<>]?[iu]\d", str(argument).replace("U", ""), re.I):
        return all(re.fullmatch(r"-?\d+(\.0*)?|True|False|<NA>|", each) for each in leaves(value))
    return True


def leaves(item: Item) -> Iterator[str]:
    if isinstance(item, str):
        yield item
    else:
        for each in item:
            yield from leaves(each)


def _items(cells: list[tuple[str, list[_Part]]], mark: str) -> list[Item]:
    """With no commas, spaces part the items."""
    if mark or not cells:
        return [_item(parts) for _, parts in cells]
    _refuse_sums(cells[0][1])
    return [*map(_nested, cells[0][1])]


def _item(parts: list[_Part]) -> Item:
    """What stands between two commas: a value, or a bare name of several words."""
    if len(parts) <= 1:
        return _nested(parts[0]) if parts else ""
    _refuse_sums(parts)
    text = " ".join(part.text for part in parts)
    is_a_name = parts[0].is_bare and not any(_TEXT.fullmatch(part.text) for part in parts)
    if not is_a_name or all(NUMBER.fullmatch(part.text) or part.text in "+-" for part in parts):
        raise NoLiteralError(f"{quoted(text)} is not one value. Put a comma between values")
    return text


def _refuse_sums(parts: list[_Part]) -> None:
    """Parts that are side by side must not be an expression."""
    words = {part.text for part in parts}
    operates = any(
        after.is_joined
        or (_OPERATOR.fullmatch(after.text) and (not part.is_bare or NUMBER.fullmatch(part.text)))
        for part, after in pairwise(parts)
    )
    if operates or words >= {"for", "in"} or words >= {"if", "else"}:
        raise computed("".join(p.text if p.is_joined else f" {p.text}" for p in parts).strip())


def _bare_value(word: str) -> str:
    if word in GAPS:
        raise NoLiteralError(SHORTENED)
    if word[0] in "\"'":
        raise NoLiteralError(UNCLOSED)
    if _SUM.fullmatch(word):
        raise computed(word)
    return re.sub(r"^(?:(-?\d+)L|(?:np|numpy)\.(True|False|nan)_?)$", r"\1\2", word)


def _unescaped(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads(text))
        with suppress(SyntaxError, ValueError):
            return str(literal_eval(text))
    return text[1:-1].replace(text[0] * 2, text[0])
