"""File formats. Each becomes chunks of rows, with the line that each row starts on."""

import csv
import importlib
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.phrases import listed, quoted
from tracer.read.columns import Codes
from tracer.read.headers import familiar

Row = Sequence[Any]
CHUNK = 512  # rows; small enough that the garbage collector has little to look at


class Chunk(NamedTuple):
    lines: Codes
    rows: list[Row]


class Sheet(NamedTuple):
    chunks: Iterator[Chunk]
    unit: str = "line"
    named: bool = False  # the first row is known to be the header
    tab: str = ""  # which sheet of a workbook


def open_sheet(
    file: "io.BufferedReader[Any]", suffix: str, encoding: str, tab: str | None, opened: ExitStack
) -> Sheet:
    start = file.peek(4)[:4]
    if suffix in (".xlsx", ".xlsm") or start == b"PK\3\4":
        return _workbook(file, tab)
    if suffix == ".parquet" or start == b"PAR1":
        return Sheet(_parquet(file), "row", named=True)
    if suffix in (".xls", ".ods", ".gz", ".npy", ".pkl"):
        raise InputError(f"A {suffix} file cannot be read. Save it as CSV, JSON, xlsx or Parquet.")
    text = opened.enter_context(io.TextIOWrapper(file, encoding, newline=""))
    head = list(islice(text, 200))
    opening = "".join(head).strip()
    if opening and (suffix.startswith(".json") or re.match(r'\{\s*["}]|\[\s*[\[{\]]', opening)):
        return _json(head, text)
    return Sheet(_delimited(head, text))


def _in_chunks(numbered: Iterable[tuple[int, Row]]) -> Iterator[Chunk]:
    rows = iter(numbered)
    while part := list(islice(rows, CHUNK)):
        yield Chunk(np.array([n for n, _ in part], np.uint32), [row for _, row in part])


def _delimited(head: list[str], rest: Iterable[str]) -> Iterator[Chunk]:
    csv.field_size_limit(2**31 - 1)
    separator = max("\t;,| ", key=lambda mark: _fit(head, mark))
    reader = csv.reader(chain(head, rest), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, CHUNK))
        except csv.Error as error:
            raise InputError(
                f"The row on line {first + sum(map(_height, rows))} has a stray quote ({error}). "
                'Close the quote, and write a quote inside a cell as "".'
            ) from None
        if not rows:
            return
        lines = np.arange(first, first + len(rows), dtype=np.uint32)
        if reader.line_num - first >= len(rows):
            lines[1:] = first + np.cumsum([*map(_height, rows)])[:-1]
        yield Chunk(lines, rows)


def _height(row: Row) -> int:
    return 1 + len(re.findall(r"\r\n?|\n", ",".join(row)))


def _fit(head: list[str], separator: str) -> tuple[int, bool, int]:
    """How well a separator splits the first lines: usual headers, then rows of one width."""
    rows = [
        next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in head
    ]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    alike = max(widths.values(), default=0)
    if separator == " ":  # spaces split a title too, so they must split the rows as well
        rows = rows if 2 * alike > sum(map(bool, rows)) else []
        return min(max(map(familiar, rows), default=0), 1), False, alike
    return max(map(familiar, rows), default=0), 2 * alike >= sum(map(bool, rows)), alike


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


def _json(head: list[str], rest: Iterable[str]) -> Sheet:
    """JSON Lines, or one document of records or columns, including pandas's layouts."""
    filled = [line.strip() for line in head if line.strip()]
    if len(filled) > 1 and filled[0][0] + filled[0][-1] in ("{}", "[]") and filled[1][0] in "{[":
        lines = enumerate(chain(head, rest), 1)
        return _records(((n, _loads(line.strip(), n)) for n, line in lines if line.strip()), "line")
    data = _loads("".join(chain(head, rest)))
    if isinstance(data, dict) and isinstance(data.get("columns"), list) and "data" in data:
        data = [data["columns"], *_as_list(data["data"])]
    elif isinstance(data, dict):
        lists = {name: cells for name, cells in data.items() if isinstance(cells, list)}
        tables = [cells for cells in lists.values() if cells and isinstance(cells[0], dict)]
        if len(tables) == 1:
            data = tables[0]
        elif lists:
            return _columns(lists)
        elif data and all(isinstance(cells, dict) for cells in data.values()):
            index = dict.fromkeys(chain.from_iterable(data.values()))
            if not familiar(list(index)):
                return _columns({name: [*map(cells.get, index)] for name, cells in data.items()})
            data = list(data.values())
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
    return Sheet(_in_chunks(enumerate(chain([list(full)], zip(*full.values())))), "record", True)


def _records(numbered: Iterator[tuple[int, Any]], unit: str) -> Sheet:
    head = list(islice(numbered, CHUNK))
    kind = list if head and isinstance(head[0][1], list) else dict
    names = list(dict.fromkeys(key for _, item in head if isinstance(item, dict) for key in item))

    def rows() -> Iterator[tuple[int, Row]]:
        if kind is dict:
            yield 0, names
        for number, record in chain(head, numbered):
            if not isinstance(record, kind):
                raise InputError(
                    f"The JSON at {unit} {number} is not a record. "
                    'Write each like {"actual": 1, "predicted": 0}.'
                )
            yield number, [*map(record.get, names)] if isinstance(record, dict) else record

    return Sheet(_in_chunks(rows()), unit, named=kind is dict)


def _library(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise InputError(
            f"Reading this file needs {package}. Run: pip install {package} "
            f'(or, in the tracer folder: pip install ".[{extra}]")'
        ) from None


def _damaged(kind: str, error: Exception) -> InputError:
    return InputError(f"The file is not readable as {kind} ({error}). Save it again, or as CSV.")


def _parquet(file: "io.BufferedReader[Any]") -> Iterator[Chunk]:
    parquet = _library("pyarrow.parquet", "parquet")
    try:
        table = parquet.ParquetFile(file if file.seekable() else io.BytesIO(file.read()))
        limits.check_rows(table.metadata.num_rows)
        batches = (zip(*(c.to_pylist() for c in batch.columns)) for batch in table.iter_batches())
        rows = chain([table.schema_arrow.names], chain.from_iterable(batches))
        yield from _in_chunks(enumerate(rows))
    except (OSError, _library("pyarrow", "parquet").ArrowException) as error:
        raise _damaged("Parquet", error) from None


def _workbook(file: "io.BufferedReader[Any]", tab: str | None) -> Sheet:
    """The named sheet, or else the only one that has the usual headers."""
    openpyxl = _library("openpyxl", "xlsx")
    try:
        book = openpyxl.load_workbook(io.BytesIO(file.read()), read_only=True, data_only=True)
    except Exception as error:  # a damaged workbook raises whatever its zip or XML reader does
        raise _damaged("xlsx", error) from None

    def rows(sheet: Any) -> Iterator[Row]:
        try:
            sheet.reset_dimensions()
            yield from sheet.iter_rows(values_only=True)
        except Exception as error:
            raise _damaged("xlsx", error) from None

    if tab is None:
        usual = [s for s in book.worksheets if any(map(familiar, islice(rows(s), 50)))]
        found = usual or [s for s in book.worksheets if any(islice(rows(s), 50))]
    else:
        found = [s for s in book.worksheets if s.title.casefold() == tab.casefold()]
    if len(found) != 1 and (tab or len(book.worksheets) != 1):
        raise InputError(
            f"The workbook has the sheets {listed(book.sheetnames)}. Choose one with --sheet."
        )
    [sheet] = found or book.worksheets
    return Sheet(_in_chunks(enumerate(rows(sheet), 1)), "row", tab=sheet.title)
