"""Writing files: all of them complete, before any replaces an old one."""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tracer.errors import InputError
from tracer.phrases import quoted

Content = str | bytes | Iterable[str]

FORMATS = {
    ".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html",
    ".json": "json", ".csv": "csv",
}  # fmt: skip
_STREAM = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            f"The name {quoted(path.name)} does not give a format. End it with .html, .md, .txt, "
            ".json or .csv. For a PDF, print the page from a browser."
        )
    return FORMATS[path.suffix.lower()]


def is_free(path: Path, mark: bytes) -> bool:
    """For a file whose name tracer chose. `mark` is a pattern that only its own content has."""
    with suppress(OSError):
        return not os.path.isfile(path) or bool(re.search(mark, path.read_bytes()))
    return False


def refuse_unless_ours(path: Path, mark: bytes) -> None:
    if not is_free(path, mark):
        raise InputError(
            f"{quoted(path)} was not written by tracer, or has since been filled in, so it is not "
            "replaced. Move it, or write to another place."
        )


def is_a_stream(path: Path) -> bool:
    return bool(_STREAM.fullmatch(os.path.abspath(path)))


def _put(path: Path, content: Content, mode: str) -> None:
    with path.open(mode) as file:
        for part in [content] if isinstance(content, str | bytes) else content:
            file.write(part.encode() if isinstance(part, str) else part)


def write(files: Mapping[Path, Content], inputs: Collection[Path] = ()) -> None:
    """Write each beside its place, then rename. An input file is never replaced."""
    staged: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if is_a_stream(path):  # it may be a log that the shell opened
                _put(path, content, "ab")
            elif draft := _draft_for(path, inputs, len(staged)):
                staged[draft] = Path(os.path.realpath(path))
                _put(draft, content, "wb")
                if path.exists():
                    shutil.copymode(path, draft)
            else:
                _put(path, content, "wb")
        for draft, path in staged.items():
            draft.replace(path)
    except BrokenPipeError:
        pass  # the reader has all that it wants
    except OSError as error:
        raise InputError(
            f"Cannot write {quoted(path)}: {error.strerror}. Choose another place."
        ) from None
    finally:
        for draft in staged:
            with suppress(OSError):
                draft.unlink()


def _draft_for(path: Path, inputs: Collection[Path], number: int) -> Path | None:
    """Where a file is written first. A device or a pipe has no draft."""
    with suppress(FileNotFoundError):
        path.stat()  # which raises on a loop of links, or a name that is too long
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(f"{quoted(path)} is an input file. Choose another name to write to.")
        if path.is_dir():
            raise InputError(f"{quoted(path)} is a folder. Give the name of a file.")
        if not path.is_file():
            return None
    folder = Path(os.path.realpath(path)).parent
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f".tracer-{os.getpid()}-{number}.tmp"
