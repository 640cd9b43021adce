"""Opens a file in whichever format it has. Whatever goes wrong inside is said of that file."""

import codecs
import gzip
import io
import re
import sys
import warnings
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from tracer import limits
from tracer.errors import InputError, does_not_apply
from tracer.options.not_offered import NOT_OFFERED
from tracer.options.source import File, Source
from tracer.phrases import option, quoted
from tracer.read.files.records import records
from tracer.read.files.sheet import Sheet, Typed
from tracer.read.files.text_rows import text_sheet, with_rows_as_cells
from tracer.read.files.typed_tables import npy, parquet, workbook
from tracer.read.origin import Origin

Binary: TypeAlias = "io.BufferedReader[Any]"
_HEAD = 200_000  # characters, or at least a few lines, that the format is judged by


@contextmanager
def opened(file: File, source: Source, as_text: int = 0) -> Iterator[tuple[Sheet | Typed, Origin]]:
    """`as_text` is the most characters to give whole, to a reader that finds the cells itself."""
    path, piped = Path(file), str(file) == "-"
    name = "standard input" if piped else path.name
    codec = _codec(source.encoding)
    try:
        with (
            _open(path, piped) as binary,
            ExitStack() as stack,
            warnings.catch_warnings(action="ignore"),
        ):
            suffix, content = path.suffix.lower(), binary
            if suffix == ".gz":
                suffix = Path(path.stem).suffix.lower()
                content = io.BufferedReader(gzip.GzipFile(fileobj=binary))
            table = _table(content, suffix, codec, source, stack, as_text)
            place = Path("/dev/stdin") if piped else path.resolve()
            yield table, Origin(name, unit=table.unit, paths=(place,))
    except UnicodeError:
        raise InputError(
            f"{name} is not {source.encoding or 'UTF-8'} text. Name its encoding, as in "
            f"{option('encoding', 'cp1252')} or {option('encoding', 'utf-16')}.",
            "encoding",
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is not a whole gzip file ({error}). Copy it again.") from None
    except OSError as error:
        why = "It is a folder" if path.is_dir() else error.strerror
        raise InputError(f"Cannot read {quoted(path)}: {why}. Check the path.") from None
    except InputError as error:
        raise error.within(name) from None


def _codec(encoding: str | None) -> str:
    try:
        codec = codecs.lookup(encoding or "utf-8").name
        "".encode(codec)
    except (LookupError, ValueError):
        raise InputError(
            f"{option('encoding')} {quoted(encoding)} is unknown. Try cp1252.", "encoding"
        ) from None
    return "utf-8-sig" if codec == "utf-8" else codec


def _open(path: Path, piped: bool) -> Binary:
    if piped:
        if sys.stdin is None:
            raise InputError("It is closed. Pipe the data in, or give a file.")
        return io.BufferedReader(sys.stdin.buffer)
    if path.stat().st_size > 2 * limits.ROWS and path.suffix.lower() in (".csv", ".tsv", ".txt"):
        with path.open("rb") as file:  # counting lines refuses a huge file long before parsing can
            blocks = iter(partial(file.read, 2**20), b"")
            limits.check_rows(sum(block.count(b"\n") for block in blocks) - 1)
    return path.open("rb")


def _table(
    file: Binary, suffix: str, codec: str, source: Source, stack: ExitStack, as_text: int
) -> Sheet | Typed:
    start, skip = file.peek(4)[:4], source.skip or 0
    if suffix in (".xlsx", ".xlsm") or (start == b"PK\3\4" and suffix not in (".npy", ".npz")):
        return with_rows_as_cells(workbook(file, source.sheet, skip), source)
    if suffix in (".parquet", ".npy") or start in (b"PAR1", b"\x93NUM"):
        if skip:
            raise does_not_apply("skip", "This file has no lines")
        return npy(file) if suffix == ".npy" or start == b"\x93NUM" else parquet(file)
    if suffix in (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".nii"):
        raise InputError(NOT_OFFERED["masks"])
    if suffix in (".xls", ".ods", ".npz", ".pkl"):
        raise InputError(
            f"A {suffix} file cannot be read. Save it as CSV, JSON, xlsx, Parquet or .npy."
        )
    text = stack.enter_context(io.TextIOWrapper(file, codec, newline=""))
    deque(islice(text, skip), 0)
    head, size = [], 0
    for line in islice(text, 200):
        head.append(line)
        if (size := size + len(line)) > _HEAD and len(head) > 4:
            break
    opening = "".join(head).strip()
    if as_text and not re.match(r'\{|\[\s*(\{|\[\s*")', opening):
        whole = "".join(head) + text.read(as_text)
        if text.read(1):
            raise InputError(
                f"It is longer than the limit of {as_text:,} characters for this kind of input. "
                f"Rows with one class each can be longer; give those as {option('file')}."
            )
        return Sheet(iter(()), text=whole)
    is_json = suffix.startswith(".json") or re.match(r'\{\s*(\}|"[^"]*"\s*:)|\[\s*\{', opening)
    holds_lists = source.truth is not None and (source.multilabel or source.entities)
    if opening and (is_json or (re.match(r"\[\s*[\[\]]", opening) and not holds_lists)):
        return with_rows_as_cells(records(head, text, skip), source)
    return text_sheet(head, text, source)
