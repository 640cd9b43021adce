"""A field inside a JSON field, such as gold.topic, becomes a column of its own."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from tracer.options.source import Source
from tracer.read.files.headers import Header
from tracer.read.values.columns import Cells


class Fields:
    """Adds the fields that options name to a header. A header that has the dot wins."""

    def __init__(self, header: Header, source: Source) -> None:
        self.own = header
        dotted = [name for name in source.columns if "." in name and name not in header.names]
        found = {name: path for name in dotted if (path := self._path(name))}
        self.paths = dict(enumerate(found.values(), len(header.names)))
        names = [*header.names, *found]
        self.header = Header(names, lambda at: self.cells(at, header.sample), header.present)

    def _path(self, name: str) -> tuple[int, list[str]] | None:
        parts = name.split(".")
        for cut in range(len(parts) - 1, 0, -1):
            for at in self.own.named(".".join(parts[:cut])):
                if any(_inside(cell, parts[cut:]) is not None for cell in self.own.sample(at)):
                    return at, parts[cut:]
        return None

    def parent(self, at: int) -> int:
        """The column that must be read for this one."""
        return self.paths[at][0] if at in self.paths else at

    def cells(self, at: int, read: Callable[[int], Cells]) -> Cells:
        if at not in self.paths:
            return read(at)
        parent, keys = self.paths[at]
        return [_inside(cell, keys) for cell in read(parent)]


def _inside(cell: object, keys: Sequence[str]) -> object:
    if not keys:
        return cell
    if isinstance(cell, str):  # as a CSV file holds it
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    if isinstance(cell, list) and keys[0].isdecimal():
        cell = {str(at): item for at, item in enumerate(cell)}
    if not isinstance(cell, Mapping):
        return None
    whole = ".".join(keys)
    return cell[whole] if whole in cell else _inside(cell.get(keys[0]), keys[1:])
