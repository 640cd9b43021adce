"""Saving under a name that the user chose, without losing anyone's work that is already there."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

from tracer.errors import InputError
from tracer.phrases import quoted
from tracer.render import checksum, files

_EDITED_BY_HAND = (".md", ".markdown", ".html", ".htm", ".svg")
_FIGURE_WITH_NO_CHECKSUM = b'<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="400"'


def save_page(path: Path, page: str, inputs: Collection[Path] = ()) -> list[str]:
    """A page or a figure, with its checksum. Like the others here, this returns the warnings."""
    return _write({path: page}, _at_risk({path: page}), inputs)


def save_markdown(
    path: Path, text: str, figures: Mapping[Path, str], inputs: Collection[Path]
) -> list[str]:
    """Only a file gets a checksum, since Markdown that is printed is for pasting."""
    for beside, figure in figures.items():
        _refuse_unless_our_figure(beside, figure)
    texts = {**figures, path: text}
    made = {place: checksum.added_to(each) for place, each in texts.items()}
    reasons = _at_risk(texts)
    old = _content(path) if path in reasons else b""
    redrawn = [
        beside
        for beside, figure in figures.items()
        if quote(beside.name).encode() in old
        and os.path.isfile(beside)
        and not _has_already(beside, figure)
    ]
    return _write(made, reasons, inputs) + [
        f"{beside} was drawn again. The old text links to it, but may not match it now."
        for beside in redrawn
    ]


def save_plain(path: Path, parts: Iterable[str], inputs: Collection[Path]) -> list[str]:
    """Text, JSON and CSV replace a file, unless its name says that it is of another sort."""
    is_protected = path.suffix.lower() in _EDITED_BY_HAND
    return _write({path: parts}, _at_risk({path: ""}) if is_protected else {}, inputs)


def _write(
    made: Mapping[Path, files.Content], reasons: Mapping[Path, str], inputs: Collection[Path]
) -> list[str]:
    moved = files.write(made, inputs, keep={path: path for path in reasons})
    return files.warnings(moved, reasons)


def _at_risk(made: Mapping[Path, str]) -> dict[Path, str]:
    """Each file that these texts must not replace, with the reason."""
    reasons = {}
    for path, text in made.items():
        if files.is_a_stream(path) or not os.path.isfile(path) or not os.path.getsize(path):
            continue
        old = _content(path)
        if checksum.holds(old) or (old and _has_already(path, text)):
            continue
        reasons[path] = files.CHANGED if checksum.is_in(old) else "may hold your own work"
    return reasons


def _content(path: Path) -> bytes:
    """A file that cannot be read shows no sign of being tracer's."""
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _has_already(path: Path, text: str) -> bool:
    """Whether the file is this text, but for its line ends and a checksum."""
    old = _content(path).replace(b"\r\n", b"\n")
    return old in (text.encode(), checksum.added_to(text).encode())


def _refuse_unless_our_figure(path: Path, figure: str) -> None:
    """The user did not choose a figure's name, so another's file of that name stays as it is."""
    if not os.path.isfile(path) or _has_already(path, figure):
        return
    old = _content(path)
    if not checksum.is_in(old) and not old.lstrip().startswith(_FIGURE_WITH_NO_CHECKSUM):
        raise InputError(
            f"{quoted(path)} was not written by tracer, so it is not replaced by a figure. "
            "Move it, or write to another place."
        )
