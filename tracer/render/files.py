"""Writing files: all of them complete, before any replaces an old one."""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from tracer.errors import InputError
from tracer.phrases import quoted

Content = str | bytes | Iterable[str]

FORMATS = {
    ".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html",
    ".json": "json", ".csv": "csv", ".svg": "svg",
}  # fmt: skip
_BITMAPS = (".png", ".jpg", ".jpeg", ".gif", ".webp")
CHANGED = "has changed since tracer wrote it"
_STREAM = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


def format_of(path: Path) -> str:
    if path.suffix.lower() in _BITMAPS:
        raise InputError(
            f"tracer writes a picture as SVG, and {quoted(path.name)} is not one. End the name "
            "with .svg. For a PNG, end it with .html, and use the Save button beside the picture."
        )
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            f"The name {quoted(path.name)} does not give a format. End it with .html, .md, .txt, "
            ".json, .csv or .svg. For a PDF, print the page from a browser."
        )
    return FORMATS[path.suffix.lower()]


def is_free(path: Path, mark: bytes) -> bool:
    """For a file whose name tracer chose. `mark` is a pattern that only its own content has."""
    with suppress(OSError):
        return not os.path.isfile(path) or bool(re.search(mark, path.read_bytes()))
    return False


def is_a_stream(path: Path) -> bool:
    return bool(_STREAM.fullmatch(os.path.abspath(path)))


def is_a_device(path: Path) -> bool:
    """Such as /dev/null or /dev/stdout, which can have no file beside it."""
    with suppress(OSError):
        return is_a_stream(path) or path.is_char_device()
    return False


def _put(path: Path, content: Content, mode: str) -> None:
    with path.open(mode) as file:
        for part in [content] if isinstance(content, str | bytes) else content:
            file.write(part.encode() if isinstance(part, str) else part)


def write(
    files: Mapping[Path, Content], inputs: Collection[Path], keep: Mapping[Path, Path]
) -> dict[Path, Path]:
    """Write each beside its place, then rename. An input file is never replaced.

    Each old file in `keep` is first moved to an unused name like the one given there. Returns
    where each went. After a failure, each is back in its place.
    """
    staged: dict[Path, Path] = {}
    moved: dict[Path, Path] = {}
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
        with ExitStack() as undo:
            for path, like in keep.items():
                old = os.path.realpath(path)  # a link stays, and will lead to the new file
                moved[path] = _unused_name(like, taken=files)
                moved[path].parent.mkdir(parents=True, exist_ok=True)
                os.rename(old, moved[path])
                undo.callback(os.replace, moved[path], old)
            for draft, path in staged.items():
                draft.replace(path)
            undo.pop_all()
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
    return moved


def warnings(moved: Mapping[Path, Path], reasons: Mapping[Path, str]) -> list[str]:
    return [
        f"{path} {reasons[path]}, so it was moved to {aside}."
        for path, aside in moved.items()
        if path in reasons
    ]


def _unused_name(like: Path, taken: Collection[Path]) -> Path:
    """notes.old.md, then notes.old2.md and so on. For a link, it is beside the real file."""
    if like.is_symlink():
        like = like.resolve()
    names = (like.with_stem(f"{like.stem}.old{n if n > 1 else ''}") for n in count(1))
    return next(name for name in names if name not in taken and not os.path.lexists(name))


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
