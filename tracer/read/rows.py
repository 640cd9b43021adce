"""The one way in for rows: whichever input was given becomes a table.

The readers of files and of printouts load only when there is a file, to start quickly.
"""

from collections.abc import Sequence

from tracer import limits
from tracer.errors import InputError
from tracer.options.source import SUMMARIES, Source
from tracer.phrases import option
from tracer.read.origin import Origin
from tracer.read.table import Table
from tracer.read.values.arrays import class_column, from_lists, score_column
from tracer.read.values.columns import Columns
from tracer.read.values.pasted import lined_up
from tracer.read.values.validate import validated

_FEW = 100  # rows; a file with more is no printout


def read_table(
    source: Source,
    need_scores: bool = False,
    story: Origin | None = None,
    class_limit: int | None = limits.CLASSES,
    sets: Sequence[object] | None = None,
) -> Table:
    """`story` is what a built-in example says of itself, in place of its file's name and lines.

    A caller that can take sets and tags gives `sets`: the names, if any, for unnamed columns.
    """
    if source.inputs[0] in SUMMARIES:
        raise InputError(
            f"This needs rows with scores, and {option(source.inputs[0])} has none. "
            f"Give a file, or {option('labels')} and {option('scores')}."
        )
    try:
        table = validated(_read(source, need_scores, story), source, class_limit, sets)
    except InputError as error:
        if error.option != "encoding":
            _ask_if_a_summary(source)
        raise
    if len(table) <= _FEW and source.guesses:
        _ask_if_a_summary(source)
    return table


def _read(source: Source, need_scores: bool, story: Origin | None) -> Columns:
    source, notes = lined_up(source) if source.file is None else (source, [])
    if source.file is None and not source.is_frame:
        columns = from_lists(source, notes, need_scores)
    else:
        columns = _from_files(source, need_scores)
        columns.notes += notes
    if source.sample_weight is not None:
        columns.weights = score_column(source.sample_weight, "weights")
    if source.by is not None and source.group_column is None:
        columns.groups = class_column(source.by, "groups")
    if story:
        columns.origin, columns.notes, columns.lines = story, [], None
    return columns


def _from_files(source: Source, need_scores: bool) -> Columns:
    from tracer.read.files import plan, reader, truth

    if source.truth is not None:
        return truth.with_truth(source, need_scores)
    return reader.read_file_or_frame(source, plan.Needs(scores=need_scores))


def _ask_if_a_summary(source: Source) -> None:
    if source.file is not None:
        from tracer.read.summaries.mistaken import ask_if_a_summary

        ask_if_a_summary(source)
