"""The record of what tracer wrote in a folder, so that writing there again loses nothing."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tracer.errors import InputError
from tracer.phrases import option, quoted
from tracer.render import files

NAME = ".tracer-files"  # a line for each file: its name, its checksum and its subjects, with tabs
_UNCHECKED = ".tracer-old"  # for files from a release that kept no checksums
# Such a release kept no record at all of its sheets, keys, question banks and marks.
_UNRECORDED = re.compile(
    rb'seed \d+(</li><li>|, | \xc2\xb7 )generator version \d|"kind": "(worksheet|mark)"'
    rb"|A question bank written by tracer|\A[^\n]*out_of[,;](marked_)?problem\r?\n"
    rb"|<title>Feedback: \w+, seed \d+</title>|\Astudent,variant[\w,]*\r?\n(,\d+,*\r?\n)*\Z"
)


class Entry(NamedTuple):
    checksum: str = ""
    subjects: frozenset[str] = frozenset()  # whose data it holds, each as checksums: name:data


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def recorded(folder: Path) -> dict[str, Entry]:
    path, found = folder / NAME, {}
    for line in path.read_text("utf-8", "replace").splitlines() if path.is_file() else ():
        name, checksum, subjects = [*line.split("\t"), "", ""][:3]
        found[name] = Entry(checksum, frozenset(subjects.split()))
    return found


def write(
    folder: Path,
    made: Mapping[str, str | bytes],
    inputs: Collection[Path] = (),
    subjects: Collection[tuple[str, str]] = (),
) -> list[str]:
    """Returns a warning for each file that is moved aside.

    A file is simply replaced only if it is as tracer left it, and has no subject that is now gone.
    A subject is a name and its data.
    """
    record = recorded(folder)
    reasons: dict[Path, str] = {}
    keep: dict[Path, Path] = {}
    changed: dict[Path, files.Content] = {}
    now = frozenset(":".join(_checksum(part.encode())[:12] for part in each) for each in subjects)
    for name, content in made.items():
        path, data = folder / name, content.encode() if isinstance(content, str) else content
        old, entry = path.read_bytes() if path.is_file() else None, record.get(name)
        record[name] = Entry(_checksum(data), now)
        if old == data:
            continue
        changed[path] = data
        if old is None:
            continue
        if entry is None and not _UNRECORDED.search(old):
            raise InputError(
                f"{quoted(path)} was not written by tracer, so it is not replaced. Move it, or "
                f"choose another folder for {option('output')}."
            )
        if why := _reason_to_keep(old, entry or Entry(), now):
            keep[path], reasons[path] = path, why
        elif not (entry and entry.checksum):
            keep[path] = folder / _UNCHECKED / name
    moved = files.write(changed | {folder / NAME: _lines(record)}, inputs, keep)
    return files.warnings(moved, reasons)


def _reason_to_keep(old: bytes, entry: Entry, subjects: frozenset[str]) -> str:
    if not entry.checksum:
        return "may hold marks that you changed" if subjects else ""
    as_before_git = old.replace(b"\r\n", b"\n")  # which changes line ends on Windows
    if entry.checksum not in (_checksum(old), _checksum(as_before_git)):
        return files.CHANGED
    return "" if _are_among(entry.subjects, subjects) else "may hold the marks of another class"


def _are_among(before: frozenset[str], now: frozenset[str]) -> bool:
    """A name was corrected if its data is there under a new name, and half of the names remain."""
    old, new = ([each.partition(":")[::2] for each in side] for side in (before, now))
    old_names, new_names = ({name for name, _ in side} for side in (old, new))
    gone = Counter(data for name, data in old if name not in new_names)
    come = Counter(data for name, data in new if name not in old_names)
    return gone <= come and 2 * gone.total() <= len(old)


def _lines(record: Mapping[str, Entry]) -> Iterator[str]:
    for name, (checksum, subjects) in sorted(record.items()):
        yield "\t".join([name, checksum, " ".join(sorted(subjects))]).rstrip("\t") + "\n"
