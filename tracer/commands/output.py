"""Where a command's work goes: standard output or a file, with notes and progress on stderr."""

import errno
import io
import logging
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import click

from tracer.errors import InputError
from tracer.kinds.kind import Kind
from tracer.phrases import printable, quoted
from tracer.read.origin import Origin
from tracer.render import files
from tracer.render.output import parts, save


def use_colour(choice: bool | None) -> bool:
    if choice is not None:
        return choice
    return (
        bool(sys.stdout and sys.stdout.isatty())
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )


def tell(text: str) -> None:
    click.echo(printable(text), err=True)


def tell_notes(origin: Origin) -> None:
    for note in origin.notes:
        tell(f"{'Warning' if note.warning else 'Note'}: {note.text}")


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"Warning: {warning}")


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8 and plain line ends on every system. A terminal keeps its own."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def emit(texts: Iterable[str]) -> None:
    if sys.stdout is None:
        raise InputError("Standard output is closed. Write a file with -o.")
    try:
        sys.stdout.writelines(texts)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # `| head` has all that it wants
            raise InputError(
                f"Cannot write the output: {error.strerror}. Send it elsewhere."
            ) from None


def destination(
    output: str | None, format: str | None, browse: bool, usual: str = "text"
) -> tuple[Path | None, str]:
    """The file to write, if any, and the format. It is settled before any work is done."""
    path = None if output in (None, "-") else Path(str(output))
    named = files.FORMATS.get(path.suffix.lower()) if path else None
    if format and named and format != named and named != "text":
        raise InputError(f"--format {format} does not match the file's extension. Leave one out.")
    device = path is not None and path.parts[:2] == ("/", "dev") and not path.suffix
    if not format and path and not device:
        format = files.format_of(path)
    format = format or ("html" if browse else usual)
    if browse and format != "html":
        raise InputError("--open shows a page, so it needs HTML. Use -o FILE.html, or no -o.")
    if browse and path is None:
        import tempfile

        path = Path(tempfile.mkdtemp(prefix="tracer-")) / "tracer.html"
    return path, format


def check_math(math: bool | None, format: str | None) -> None:
    if math and format != "markdown":
        raise InputError("--math is for Markdown. Add --format markdown, or leave it out.")


def folder_for(output: str) -> Path:
    path = Path(output)
    if path.suffix.lower() in (".html", ".pdf", ".docx") and not path.is_dir():
        raise InputError(
            f"-o takes a folder here, and {quoted(output)} names a file. Try -o {path.stem}; "
            "for a PDF, print the page from a browser."
        )
    return path


def announce(path: Path, browse: bool) -> None:
    tell(f"Wrote {path}")
    if browse:
        import webbrowser

        if not webbrowser.open(path.resolve().as_uri()):
            tell("No browser was found. Open that file yourself.")


def show(
    subject: Kind[Any], path: Path | None, format: str, browse: bool, color: bool | None
) -> None:
    if path:
        with progress():
            warnings = save(subject, path, format)
        tell_notes(subject.origin)
        warn(warnings)
        announce(path, browse)
    else:
        with progress():
            texts = parts(subject, format, use_colour(color))
            first = next(texts)  # so that an error comes before any note
        tell_notes(subject.origin)
        emit(chain([first], texts))


class _Latest(logging.Handler):
    rows = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.rows = f", {record.getMessage()}"


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, work that lasts over a second shows its time and the rows read."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    log, latest = logging.getLogger("tracer.progress"), _Latest()
    done, start = threading.Event(), time.monotonic()

    def write(text: str) -> None:
        click.echo(f"\r{text}\x1b[K", err=True, nl=False)

    def tick() -> None:
        if done.wait(1):
            return
        while not done.is_set():
            write(f"Working: {time.monotonic() - start:.0f} s{latest.rows}")
            done.wait(0.25)
        write("")

    log.setLevel(logging.DEBUG)
    log.addHandler(latest)
    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        log.removeHandler(latest)
