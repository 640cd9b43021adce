"""Class names: which values are one class, their order, and which class is evidently positive."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from typing import TypeVar

import numpy as np

T = TypeVar("T")
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+|\d+,0{1,2})([eE][+-]?\d{1,3})?", re.ASCII)
_FRACTIONAL = re.compile(r"-?\d+(\.\d+|,\d+([eE][+-]?\d+)?|([.,]\d+)? ?%)", re.ASCII)
# Full-width forms, as East Asian keyboards type digits, and the typographer's minus.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2212: ord("-")}

TRUTH = {"0": "0", "false": "0", "no": "0", "1": "1", "true": "1", "yes": "1"}
PAIRS = (
    ("0", "1"),
    ("-1", "1"),
    ("false", "true"),
    ("no", "yes"),
    ("negative", "positive"),
    ("-", "+"),
    ("\N{MINUS SIGN}", "+"),
)
_ABSENT = {"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "inf", "-inf", "?", "-"}
_PUNCTUATION = re.compile(r"[\W_]")
_WRAPPED = re.compile(
    r"(?P<call>(?:np\.\w+|(?:tf\.)?[Tt]ensor|[Aa]rray)\()?(?P<open>[\[(]*) *"
    r"(?:(?P<number>[-+]?[\d.]+(?:e[-+]?\d+)?|True|False)"
    r"|(?P<bytes>b)?(?P<quoted>'[^']*'|\"[^\"]*\")) *,?[\])]*(?(call)(?:, *\w+=.*)?\))"
)
_SHEET_ERROR = re.compile("#[A-Z/0]+[!?]")  # such as #DIV/0!


def spelling(value: object) -> str:
    """A value as a class name: 1, '1.0' and ' 1e0' are all '1'. A missing value is ''."""
    if isinstance(value, int | np.integer) and -(10**99) < int(value) < 10**99:
        return str(value)
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    if value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT")):
        return ""
    text = unicodedata.normalize("NFC", str(value)).strip()
    narrow = text if text.isascii() else text.translate(NARROW)
    if not _NUMBER.fullmatch(narrow):
        return text
    text = narrow
    exact = int(value) if isinstance(value, float) and value.is_integer() else text
    digits = format(Decimal(str(exact).replace(",", ".")), "f")
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    return "0" if digits == "-0" else digits


def plain(name: object) -> str:
    """A name without its case, spacing and punctuation."""
    return _PUNCTUATION.sub("", unicodedata.normalize("NFKC", str(name)).casefold())


def as_read(name: str) -> str:
    """A name without what the eye passes over: case, width, unseen characters, a full stop."""
    seen = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", name)))
    words = re.sub(r"(?<=[^\W\d_])[-_](?=[^\W\d_])", " ", seen.casefold()).split()
    return " ".join(words).strip("\"'").removesuffix(".") or name


def alike(names: Iterable[str], look: Callable[[str], str] = as_read) -> list[list[str]]:
    """Each group of two or more names that look the same."""
    groups = defaultdict(list)
    for name in names:
        groups[look(name)].append(name)
    return [group for group in groups.values() if len(group) > 1]


def unwrapped(text: str) -> tuple[str, str] | None:
    """The kind of wrapping and the value inside it, for `[1.]`, `tensor(1)` or `b'cat'`."""
    closed = text.count("[") + text.count("(") == text.count("]") + text.count(")")
    found = _WRAPPED.fullmatch(text.strip()) if len(text) < 200 and closed else None
    if not found or not (found["call"] or found["open"] or found["bytes"]):
        return None
    value = found["number"] or found["quoted"][1:-1]
    return f"{found['call'] or ''}{found['open']}{found['bytes'] or ''}", value


def identity(name: str, ignore_case: bool = False) -> str:
    """What two spellings share when they are one class."""
    folded = name.casefold()
    return folded if ignore_case or folded in TRUTH else name


def meant_by(value: object, known: Mapping[str, T], ignore_case: bool = False) -> T | None:
    """`known` is keyed by each name's identity. Among 0 and 1, true means 1."""
    wanted = identity(spelling(value), ignore_case)
    if wanted not in known and wanted in TRUTH and known.keys() <= TRUTH.keys():
        return {TRUTH[name]: each for name, each in known.items()}.get(TRUTH[wanted])
    return known.get(wanted)


def first_spellings(names: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """For each name, the first one that has the same key."""
    first: dict[str, str] = {}
    return {name: first.setdefault(key(name), name) for name in names}


def is_number(name: str) -> bool:
    whole = name.isascii() and name.isdecimal()
    return whole or ("," not in name and bool(_NUMBER.fullmatch(name)))


def is_fractional(name: str) -> bool:
    """Whether a spelling looks like a score: 0.35, 0,35 or 35%."""
    return not name.isdecimal() and bool(_FRACTIONAL.fullmatch(name))


def is_numeric(cell: object) -> bool:
    """Whether it is a number, or a score however that is written."""
    return is_number(name := spelling(cell)) or is_fractional(name)


def is_absent(name: str) -> bool:
    """Whether some tool writes this for a missing value."""
    return name.casefold() in _ABSENT or bool(_SHEET_ERROR.fullmatch(name))


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def in_order(names: Iterable[str]) -> list[str]:
    """Numbers in numeric order, then text."""
    return sorted(names, key=lambda n: (0, Decimal(n), n) if is_number(n) else (1, 0, n))


def evident_pair(classes: Collection[str]) -> tuple[str, str] | None:
    """The (negative, positive) pair that these one or two classes belong to, if any."""
    spelt = {name.casefold(): name for name in classes}
    if len(spelt) == len(classes):
        for negative, positive in PAIRS:
            if spelt.keys() <= {negative, positive}:
                return spelt.get(negative, negative), spelt.get(positive, positive)
    return None
