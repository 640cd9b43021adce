"""JSON and JSON Lines, in the layouts that people and pandas write."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from tracer.errors import InputError
from tracer.phrases import quoted
from tracer.read.files.sheet import CHUNK, Row, Sheet, in_chunks
from tracer.read.files.words import familiar


def _loads(text: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError("The JSON is nested too deeply. Give flat records or columns.") from None
    except ValueError as error:
        where = f"{line + getattr(error, 'lineno', 1) - 1}, column {getattr(error, 'colno', 1)}"
        raise InputError(
            f"The JSON is not valid at line {where}: {getattr(error, 'msg', error)}. "
            "Fix that line, or export the file again."
        ) from None


def records(head: list[str], rest: Iterable[str], skipped: int) -> Sheet:
    """JSON Lines, or one document of records or columns, including pandas's layouts."""
    filled = [line.strip() for line in head if line.strip()]
    if len(filled) > 1 and filled[0][0] + filled[0][-1] in ("{}", "[]") and filled[1][0] in "{[":
        lines = enumerate(chain(head, rest), skipped + 1)
        return _records(((n, _loads(t.strip(), n) if t.strip() else ()) for n, t in lines), "line")
    data = _loads("".join(chain(head, rest)), skipped + 1)
    return _of_object(data) if isinstance(data, dict) else _numbered(data)


def _of_object(data: dict[str, Any]) -> Sheet:
    if isinstance(data.get("columns"), list) and "data" in data:
        return _numbered([data["columns"], *_as_list(data["data"])])
    if lists := {name: cells for name, cells in data.items() if isinstance(cells, list)}:
        return _of_lists(lists)
    if not (data and all(isinstance(cells, dict) for cells in data.values())):
        return _numbered(data)
    index = dict.fromkeys(chain.from_iterable(data.values()))
    if familiar(list(index)):
        return _numbered(list(data.values()))
    return _columns({name: [*map(cells.get, index)] for name, cells in data.items()})


def _of_lists(lists: dict[str, list[Any]]) -> Sheet:
    """One list of records is the table, unless the lists beside it have more usual headers."""
    tables = [name for name, cells in lists.items() if cells and isinstance(cells[0], dict)]
    flat = [name for name in lists if name not in tables]
    if len(tables) == 1 and familiar([*flat, ""]) <= familiar([*lists[tables[0]][0], ""]):
        return _numbered(lists[tables[0]])
    return _columns(lists)


def _numbered(data: Any) -> Sheet:
    return _records(enumerate(_as_list(data), 1), "record")


def _as_list(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [data]


def _columns(columns: dict[str, list[Any]]) -> Sheet:
    usual = [len(cells) for name, cells in columns.items() if familiar([name, ""])]
    lengths = set(usual or map(len, columns.values()))
    if len(lengths) > 1:
        sizes = ", ".join(f"{quoted(name)} has {len(cells):,}" for name, cells in columns.items())
        raise InputError(f"The columns differ in length: {sizes}. Give each one value per row.")
    full = {name: cells for name, cells in columns.items() if len(cells) in lengths}
    return Sheet(in_chunks(enumerate(chain([list(full)], zip(*full.values())))), "record", True)


def _records(numbered: Iterator[tuple[int, Any]], unit: str) -> Sheet:
    head = list(islice(numbered, CHUNK))
    kind = list if isinstance(next((item for _, item in head if item != ()), {}), list) else dict
    names = list(dict.fromkeys(key for _, item in head if isinstance(item, dict) for key in item))

    def rows() -> Iterator[tuple[int, Row]]:
        if kind is dict:
            yield 0, names
        for number, record in chain(head, numbered):
            if record != () and not isinstance(record, kind):  # () is an empty line
                raise InputError(
                    f"The JSON at {unit} {number} is not a record. "
                    'Write each like {"actual": 1, "predicted": 0}.'
                )
            yield number, [*map(record.get, names)] if isinstance(record, dict) else record

    return Sheet(in_chunks(rows()), unit, named=kind is dict)
