"""What people type on a command line: names, numbers and NAME=VALUE pairs."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tracer.errors import InputError
from tracer.options.lists import as_typed_list, read_names
from tracer.phrases import listed, quoted

_DECIMAL = re.compile(
    r"[+-]?(\d{1,200}\.?\d{0,200}|\.\d{1,200})(e\+?\d\d?|e-\d{1,3})?", re.I | re.A
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.A)
_FILE_NAME = re.compile(r"[^,;\n]*\.(csv|tsv|txt|dat|jsonl?|xlsx|parquet|npy)", re.I)
_NEXT_PAIR = re.compile(r"(?: ?[,;] ?|(?<=[\d%.]) )(?=[A-Za-z][A-Za-z1_+' -]*=)")


def typed_names(value: object) -> list[object]:
    """An option that takes several names, as a list or with commas between."""
    if isinstance(value, str):
        return [*read_names(value, "names")] if re.search(r"[,\[]", value) else [value]
    return list(value) if isinstance(value, Iterable) else [value]


def names_a_file(value: object) -> bool:
    """Whether this is a file's name, and not data that was typed."""
    text = isinstance(value, str) and _FILE_NAME.fullmatch(value.strip())
    return bool(text) or isinstance(value, os.PathLike)


def without_thousands(text: str) -> str:
    return text.replace(",", "") if _THOUSANDS.fullmatch(text) else text


def typed_number(
    value: object, option: str, least: int | None = None, most: int | None = None
) -> Fraction:
    """A number exactly as typed, so that 0.1 is one tenth."""
    text = str(float(value) if isinstance(value, Fraction) else value).strip()
    if _DECIMAL.fullmatch(text):
        number = Fraction(text)
        if (least is None or number >= least) and (most is None or number <= most):
            return number
    span = f" from {least}" + (" up" if most is None else f" to {most}")
    raise InputError(
        f"{option} must be a number{'' if least is None else span}, not {quoted(value)}."
    )


def whole_number(value: object, option: str, least: int = 0, most: int | None = None) -> int:
    number = typed_number(value, option, least, most)
    if number.denominator != 1:
        raise InputError(f"{option} must be a whole number, not {quoted(value)}.")
    return int(number)


def named_values(value: object) -> list[tuple[str, object]]:
    """The pairs of `tp=18, fn=2`, of a mapping or of a named tuple."""
    if isinstance(value, str):
        text = re.sub(r"\s*[=:]\s*", "=", " ".join(value.strip(" ,;").split()))
        pairs = (part.partition("=") for part in _NEXT_PAIR.split(text))
        return [(name, without_thousands(n)) for name, _, n in pairs]
    items = value._asdict() if hasattr(value, "_asdict") else value
    return [(str(name), n) for name, n in items.items()] if isinstance(items, Mapping) else []


def typed_pairs(value: object, option: str, names: Sequence[str], model: str) -> dict[str, object]:
    """Named values, which may have each of `names` once. A value of None is one left out."""
    pairs = [(name.lower(), n) for name, n in named_values(value) if n is not None]
    given = [name for name, _ in pairs]
    if not given or len({*given}) < len(given) or {*given} - {*names}:
        raise InputError(
            f"{option} takes {', '.join(names)}, each at most once, but has "
            f"{listed(given) or 'no names'}. Write it like {model}."
        )
    return dict(pairs)


def typed_mapping(value: object, option: str) -> dict[object, object]:
    """`OLD=NEW,OLD=NEW`, or a mapping."""
    if isinstance(value, Mapping):
        return dict(value)
    pairs = [str(item).rpartition("=") for item in typed_names(value)]
    renames: dict[object, object] = {old.strip(): new.strip() for old, _, new in pairs}
    if len(renames) < len(pairs) or not all(old and new for old, _, new in pairs):
        raise InputError(f"{option} must name each class once, and its new name, as in -1=1,1=0.")
    return renames


def write_mapping(renames: Mapping[object, object]) -> str:
    """The text that `typed_mapping` reads back."""
    pairs = [f"{old}={new}" for old, new in renames.items()]
    if all(re.fullmatch(r"[\w.+-]+=[\w.+-]+", pair) for pair in pairs):
        return ",".join(pairs)
    return f"[{as_typed_list(pairs)}]"


def one_of(value: object, option: str, choices: Iterable[str]) -> str:
    """The choice that was typed, whatever its case."""
    known = {choice.lower().replace("-", "_"): choice for choice in choices}
    choice = known.get(str(value).strip().lower().replace("-", "_").replace(" ", "_"))
    if choice is None:
        raise InputError(
            f"{option} does not take {quoted(value)}. Choose from {', '.join(known.values())}."
        )
    return choice
