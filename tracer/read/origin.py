"""Where an input came from, and what was noted about it."""

from pathlib import Path
from typing import NamedTuple

from tracer.errors import Note


class Origin(NamedTuple):
    title: str = ""
    story: str = ""
    example: str = ""  # the key of a built-in one
    unit: str = "line"  # what a table's `lines` count: line, row or record
    positive: str | None = None  # an example's own
    batch_size: int | None = None
    paths: tuple[Path, ...] = ()  # the files that were read, and so must not be written
    headers: tuple[str, ...] = ()  # of a table
    taken: tuple[tuple[int, ...], ...] = ()  # its columns of labels, of predictions and of scores
    notes: tuple[Note, ...] = ()

    def noting(self, *notes: Note) -> "Origin":
        return self._replace(notes=(*self.notes, *notes))
