"""Where an input came from, and what was noted about it."""

from pathlib import Path
from typing import NamedTuple

from tracer.errors import Note


class Origin(NamedTuple):
    title: str = ""
    story: str = ""
    unit: str = "line"  # what a table's `lines` count: line, row or record
    positive: str | None = None  # an example's own
    batch_size: int | None = None
    paths: tuple[Path, ...] = ()  # the files that were read, and so must not be written
    notes: tuple[Note, ...] = ()
