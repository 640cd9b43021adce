"""Tables whose cells have types: workbooks, Parquet, NumPy files and data frames."""

import importlib
import io
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from tokenize import TokenError
from typing import IO, Any

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.phrases import listed, option
from tracer.read.files.sheet import CHUNK, Row, Sheet, Typed, in_chunks
from tracer.read.files.words import familiar
from tracer.read.values.arrays import as_array
from tracer.read.values.columns import Cells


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


def frame(data: Any) -> Typed:
    """From pandas or Polars."""
    limits.check_rows(len(data))
    cells = getattr(data, "iloc", data)
    return Typed(
        [*map(str, data.columns)],
        lambda at: np.asarray(cells[:CHUNK, at]),
        lambda places: iter([[np.asarray(cells[:, at]) for at in places]] if len(data) else []),
    )


def npy(file: IO[bytes]) -> Typed:
    content = file.read()
    if not content.startswith((b"\x93NUMPY", b"PK", b"\x80")):  # an array, several, or a pickle
        raise InputError(
            "It is named .npy, but is not a NumPy file. If it is text, rename it to end in .csv."
        )
    try:
        array = np.load(io.BytesIO(content), allow_pickle=False)
    except (ValueError, EOFError, SyntaxError, TokenError) as error:
        if "pickle" not in str(error):
            raise _damaged(".npy", error) from None
        raise InputError(
            "It holds pickled objects, which can run code and are never loaded. Save the array "
            "as numbers or as text, with .astype(str)."
        ) from None
    if not isinstance(array, np.ndarray):
        raise InputError("It holds several arrays. Save each as a file of its own, with np.save.")
    if names := array.dtype.names:
        columns = [as_array(array[name], "values") for name in names]
    else:
        array = as_array(array, "values")
        columns = [array] if array.ndim == 1 else [*array.T]
    return Typed(
        [*(names or [""] * len(columns))],
        lambda at: columns[at][:CHUNK],
        lambda places: iter([[columns[at] for at in places]]),
        "row",
        None if names else array,
    )


def parquet(file: IO[bytes]) -> Typed:
    library, arrow = _library("pyarrow.parquet", "parquet"), _library("pyarrow", "parquet")
    try:
        table = library.ParquetFile(file if file.seekable() else io.BytesIO(file.read()))
        names = table.schema_arrow.names
    except (OSError, arrow.ArrowException) as error:
        raise _damaged("Parquet", error) from None
    limits.check_rows(table.metadata.num_rows)

    def cells(column: Any) -> Cells:
        if arrow.types.is_floating(column.type):
            return np.asarray(column.to_numpy(zero_copy_only=False))
        is_a_date = arrow.types.is_temporal(column.type)
        return [*(column.cast("string") if is_a_date else column).to_pylist()]

    def batches(places: Sequence[int], size: int = 65_536) -> Iterator[Sequence[Cells]]:
        try:
            for batch in table.iter_batches(size, columns=[names[at] for at in places]):
                yield [cells(batch.column(names[at])) for at in places]
        except (OSError, KeyError, ValueError, arrow.ArrowException) as error:
            raise _damaged("Parquet", error) from None

    @cache
    def sample(at: int) -> Cells:
        return next(batches([at], CHUNK), [[]])[0]

    return Typed(names, sample, batches, "row")


def workbook(file: IO[bytes], tab: str | None, skip: int) -> Sheet:
    """The named sheet, or else the only one that has the usual headers."""
    openpyxl, content = _library("openpyxl", "xlsx"), file.read()

    def load(values: bool) -> Any:
        try:
            return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values)
        except Exception as error:  # a damaged workbook raises whatever its zip or XML reader does
            raise _damaged("xlsx", error) from None

    def rows(sheet: Any, values_only: bool = True) -> Iterator[Row]:
        try:
            sheet.reset_dimensions()
            yield from sheet.iter_rows(values_only=values_only)
        except Exception as error:
            raise _damaged("xlsx", error) from None

    book = load(values=True)
    if tab is None:
        usual = [s for s in book.worksheets if any(map(familiar, islice(rows(s), 50)))]
        found = usual or [s for s in book.worksheets if any(islice(rows(s), 50))]
    else:
        found = [s for s in book.worksheets if s.title.casefold() == str(tab).casefold()]
    if len(found) != 1 and (tab or len(book.worksheets) != 1):
        raise InputError(
            f"The workbook has the sheets {listed(book.sheetnames)}. Choose one with "
            f"{option('sheet')}."
        )
    [sheet] = found or book.worksheets

    def has_formulas(at: int) -> bool:
        written = islice(rows(load(values=False)[sheet.title]), CHUNK)
        return any(str(row[at]).startswith("=") for row in written if at < len(row))

    def unworked() -> dict[tuple[int, int], str]:
        """A formula whose stored value is empty text has the type "str"."""
        both = zip(rows(load(values=False)[sheet.title], False), rows(sheet, False))
        return {
            (written.row, at): str(getattr(written.value, "text", written.value))
            for pair in both
            for at, (written, stored) in enumerate(zip(*pair))
            if written.data_type == "f" and stored.value is None and stored.data_type != "str"
        }

    chunks = in_chunks(islice(enumerate(rows(sheet), 1), skip, None))
    return Sheet(chunks, "row", tab=sheet.title, has_formulas=has_formulas, unworked=unworked)
