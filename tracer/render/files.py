"""Writing files: all of them complete, before any replaces an old one."""

import os
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path

from tracer.errors import InputError
from tracer.phrases import quoted

FORMATS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
}


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            f"The name {quoted(path.name)} does not give a format. End it with .html, .md, .txt "
            "or .json. For a PDF, print the page from a browser."
        )
    return FORMATS[path.suffix.lower()]


def write(files: Mapping[Path, str | bytes], inputs: Collection[Path] = ()) -> None:
    """Write each beside its place, then rename. An input file is never replaced."""
    staged: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path.exists() and any(
                source.exists() and path.samefile(source) for source in inputs
            ):
                raise InputError(f"{quoted(path)} is an input file. Choose another name for -o.")
            if path.is_dir():
                raise InputError(f"{quoted(path)} is a folder. Give -o the name of a file.")
            data = content.encode() if isinstance(content, str) else content
            if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/stdout
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".tracer-{os.getpid()}-{len(staged)}.tmp")
            staged[draft] = target
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
        for draft, path in staged.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {quoted(path)}: {error.strerror}. Check -o.") from None
    finally:
        for draft in staged:
            if draft.exists():
                draft.unlink()
