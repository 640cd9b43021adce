"""How a row and the members of its sets are written in a sentence or a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

from tracer.explain.rows import Column, RowView, weight_columns
from tracer.explain.words import Sentence, Words, name, say, series, styled
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.members import Member
from tracer.phrases import shortened

_NAMED = 6  # members of one set
_LENGTH = 40  # characters of an entity


@dataclass(frozen=True)
class RowNames:
    """Two sets that differ never read the same, however much of them is left out."""

    analysis: Sets
    at: int

    @cached_property
    def members(self) -> list[Member]:
        return self.analysis.members.of_row(self.at)

    def of_cells(self, cells: Sequence[str]) -> Words:
        """Where there are too many to name, the errors are the ones that stay."""
        members = [each for each in self.members if each.cell in cells]
        if len(members) <= _NAMED:
            return series([*map(self.of, members)]) or "nothing"
        errors_first = sorted(members, key=lambda each: each.cell == "TP")
        kept = sorted(errors_first[: _NAMED - 1], key=members.index)
        return series([*map(self.of, kept), f"{len(members) - len(kept):,} more"])

    def of(self, member: Member) -> Sentence:
        named, tagged = name(self.analysis.names[member.code]), self.analysis.rows.tagged
        if not tagged:
            return named
        words = self._words(member)
        if member.cell == "TP" or (words, member.code) not in self._in_both_errors:
            return say("{} ({})", styled(words, "data"), named)
        start, stop = tagged.span(member.place)
        where = f"word {stop}" if stop == start + 1 else f"words {start + 1} to {stop}"
        return say("{} ({}, {})", styled(words, "data"), named, where)

    @cached_property
    def _tokens(self) -> list[str]:
        assert self.analysis.rows.tagged  # only entities have words
        return self.analysis.rows.tagged.tokens(self.at)

    def _words(self, member: Member) -> str:
        """A long entity keeps both of its ends, since either may be the wrong one."""
        assert self.analysis.rows.tagged
        words = " ".join(self._tokens[slice(*self.analysis.rows.tagged.span(member.place))])
        half = _LENGTH // 2
        return words if len(words) <= _LENGTH else shortened(words, half) + words[-half:]

    @cached_property
    def _in_both_errors(self) -> set[tuple[str, int]]:
        """The words and types that an FP and an FN share, so that only their places differ."""
        extra, missed = (
            {(self._words(each), each.code) for each in self.members if each.cell == cell}
            for cell in ("FP", "FN")
        )
        return extra & missed


def view_of(analysis: Sets, sets: Mapping[str, Sequence[str]]) -> RowView:
    """A column under each heading, with a row's members that are in those cells."""

    def column(head: str, cells: Sequence[str]) -> Column:
        return Column(head, "l", lambda at: RowNames(analysis, at).of_cells(cells))

    own = [*starmap(column, sets.items()), *weight_columns(analysis.members.weights)]
    return RowView(analysis.rows.table, own=own)
