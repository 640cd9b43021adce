"""What either reader of sets gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from tracer import limits
from tracer.count.thresholds import Cut
from tracer.count.weights import Weights
from tracer.errors import InputError, Note
from tracer.kinds.sets.cells import CellTable
from tracer.kinds.sets.members import Members
from tracer.numbers import Codes
from tracer.options.settings import Options
from tracer.phrases import listed, option
from tracer.read.origin import Origin
from tracer.read.values.arrays import class_column
from tracer.read.values.columns import Cells, ClassColumn
from tracer.read.values.groups import refuse_too_many_groups, spelled
from tracer.read.values.names import in_order, spelling


@dataclass
class Extras:
    """What comes with each row."""

    origin: Origin = field(default_factory=Origin)
    lines: Sequence[int] | None = None
    shown: list[tuple[str, Cells]] = field(default_factory=list)
    groups: Cells | None = None

    @classmethod
    def of(cls, table: CellTable, options: Options) -> "Extras":
        header, source = table.header, options.source
        places = [header.locate(name, "show") for name in source.show]
        shown = [(header.names[at] or f"column {at + 1}", table.columns[at]) for at in places]
        by = source.group_column and table.columns[header.locate(source.group_column, "by")]
        groups = None if source.group_column is None else by
        return cls(table.origin.noting(*table.notes), table.lines, shown, groups)

    def taken(self, rows: Sequence[int]) -> "Extras":
        return Extras(
            self.origin,
            self.lines and [self.lines[at] for at in rows],
            [(title, [cells[at] for at in rows]) for title, cells in self.shown],
            None if self.groups is None else [self.groups[at] for at in rows],
        )

    def note(self, text: str, warning: bool = False) -> None:
        self.origin = self.origin.noting(Note(text, warning))

    def grouped(self, rows: int) -> ClassColumn | None:
        if self.groups is None:
            return None
        column = spelled(class_column(self.groups, "groups", []))
        if len(column.codes) != rows or not all(column.values):
            raise InputError(
                f"{option('by')} must give a group for each of the {rows:,} rows.", "by"
            )
        names = in_order({*column.values})
        refuse_too_many_groups(column.name, len(names))
        codes: Codes = np.array([*map(names.index, column.values)])[column.codes]
        return ClassColumn(column.name, names, codes)


@dataclass(frozen=True)
class Tagged:
    """What sentences have beside their entities."""

    span: Callable[[int], tuple[int, int]]  # the first token of a place, and the one after its last
    tokens: Callable[[int], list[str]]  # of a sentence
    by_tag: Members  # each token as a set of one tag
    by_type: Members  # or of its type, if it has one


@dataclass(frozen=True)
class SetRows:
    classes: list[str]
    members: Members
    extras: Extras
    cut: Cut | None = None
    tagged: Tagged | None = None
    weights: Weights | None = None  # of each row, or each sentence


def classes_of(
    sides: Sequence[Sequence[str]], options: Options, extras: Extras, keep_order: bool = False
) -> tuple[list[str], list[Codes]]:
    """The classes to report on, and each side's names as places among them. -1 is left out."""
    fold = str.casefold if options.source.ignore_case else str
    first: dict[str, str] = {}
    for name in (name for side in sides for name in side if name):
        first.setdefault(fold(name), name)
    classes = [*first.values()] if keep_order else in_order(first.values())
    if len(classes) > limits.CLASSES:
        raise InputError(
            f"There are more than the limit of {limits.CLASSES:,} classes. Check the columns."
        )
    if len({name.casefold() for name in classes}) < len(classes):
        extras.note(
            "Some classes differ only in letter case, and were kept apart. To merge them, add "
            f"{option('ignore_case', True)}.",
            True,
        )
    if options.classes is not None:
        every, classes = classes, [*dict.fromkeys(map(spelling, options.classes))]
        if unseen := [name for name in classes if fold(name) not in first]:
            extras.note(f"{option('classes')} names {listed(unseen)}, which no row has.", True)
        if left := [name for name in every if fold(name) not in {*map(fold, classes)}]:
            extras.note(f"Every result leaves out {listed(left)}.")
    if not classes:
        raise InputError("Every set is empty, so there is nothing to count. Check the columns.")
    place = {fold(name): at for at, name in enumerate(classes)}
    return classes, [np.array([place.get(fold(name), -1) for name in side], int) for side in sides]
