"""Finds the tags and the sentences: in lists, in a CoNLL file, or in a table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from tracer.errors import InputError
from tracer.kinds.sets.cells import CellTable, Loaded, is_a_set, is_bracketed, load, table_of
from tracer.kinds.sets.labels import typed_rows
from tracer.kinds.sets.rows import Extras
from tracer.kinds.sets.sides import as_lists
from tracer.numbers import Codes
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.phrases import option, quoted
from tracer.read.files.plan import Needs
from tracer.read.files.roles import Planner
from tracer.read.files.words import familiar, usual_role
from tracer.read.values.columns import Cells
from tracer.read.values.names import plain

TAG = re.compile(r"O|([BIES])(?:[-_](.+))?", re.I)


_TOKENS = ("token", "tokens", "word", "words")


class Tags(NamedTuple):
    """One side's tags, with the sentences run together."""

    cells: Cells
    lengths: Codes
    where: Callable[[int], str]  # a token's place


def _holds_sentences(cells: Cells) -> bool:
    texts = (cell.strip() for cell in cells[:50] if isinstance(cell, str))
    several_tags = (is_bracketed(text) or bool(re.search(r" (O|[BIES]-)", text)) for text in texts)
    return is_a_set(cells[0]) or any(several_tags)


def _of_sentences(cells: Cells, where: Callable[[int], str]) -> Tags:
    lists = as_lists([" ".join(c.split()) if isinstance(c, str) else c for c in cells], ", ")
    lengths = np.fromiter(map(len, lists), int, len(lists))

    def place(token: int) -> str:
        row = int(lengths.cumsum().searchsorted(token, "right"))
        return f"token {token - lengths[:row].sum()} of {where(row)}"

    return Tags([*chain.from_iterable(lists)], lengths, place)


def of_data(data: Any) -> Tags:
    if not hasattr(data, "__iter__"):
        raise InputError(f"The tags must be a list for each sentence, not {quoted(data)}.")
    cells = typed_rows(data) if isinstance(data, str) else [*data]
    if cells and _holds_sentences(cells):
        return _of_sentences(cells, "sentence {}".format)
    return Tags(cells, np.array([len(cells)]), "index {}".format)


def _as_conll(file: Loaded, tags: int) -> CellTable | None:
    """Fields with spaces between, of which the last are tags. An empty line ends a sentence."""
    source = file.source
    if source.label_column or source.prediction_column:
        return None
    lines = [(line, text.split()) for line, text in file.text_lines]

    def is_tagged(fields: Sequence[str]) -> bool:
        return len(fields) >= tags and all(map(TAG.fullmatch, fields[-tags:]))

    sample = [fields for _, fields in lines[:100] if fields]
    if not sample or 2 * sum(map(is_tagged, sample)) < len(sample):
        return None
    if tags == 1 and any(len(each) > 2 and all(map(TAG.fullmatch, each)) for each in sample):
        return table_of(
            [""], [[each for _, each in lines if each]], file.origin
        )  # a sentence a line
    names: list[str] = []
    if familiar(sample[0]) and not is_tagged(sample[0]):
        names, lines = sample[0], [each for each in lines if each[1] is not sample[0]]
        if [*map(usual_role, names[-tags:])] not in (
            ["label", "prediction"],
            ["label"],
            ["prediction"],
        ):
            return None  # its header says that the tags are elsewhere
    rows, numbers, breaks = list[list[str]](), [], []
    for line, fields in lines:
        if not fields or fields[0] == "-DOCSTART-":
            breaks.append(len(rows))
        elif fields[0][0] != "#" or is_tagged(fields):
            rows.append(fields if len(fields) >= tags else ["", *fields])
            numbers.append(line)
    width = min(map(len, rows), default=tags)
    places = [*range(width - tags), *range(-tags, 0)]
    columns = [[row[at] for row in rows] for at in places]
    return table_of(
        names if len(names) == width else [""] * width,
        columns,
        file.origin,
        lines=numbers,
        breaks=breaks,
    )


def _tagged_table(file: Loaded, needs: Needs) -> tuple[CellTable, list[int]]:
    """A table, and its columns of tags."""
    count = needs.labels + needs.outputs
    table = _as_conll(file, count)
    if table is None and not (file.named or file.typed) and file.rows and file.text is None:
        rows = [row for _, row in file.rows if row]
        if count == 1 and all(TAG.fullmatch(str(cell)) for cell in rows[0]):  # a list on each line
            table = table_of([""], [rows], file.origin)
    if table is not None:
        return table, [*range(len(table.columns))][-count:]
    table = file.table()
    planner = Planner(table.header, file.source, needs)
    plan = planner.choose()
    if needs.outputs and plan.prediction is None:
        planner.only("prediction", [])
    return table, [at for at in (plan.label, plan.prediction) if at is not None]


def _starts(table: CellTable, source: Source) -> Codes:
    """The rows that start a sentence. An empty sentence cell continues the one above."""
    starts = {0, *table.breaks}
    if source.sentence is not None and (not source.truth or table.header.named(source.sentence)):
        ids = np.array([*map(str, table.columns[table.header.locate(source.sentence, "sentence")])])
        named = np.flatnonzero(~np.isin(ids, ["", "None", "nan"]))
        starts = {0, *named[1:][ids[named[1:]] != ids[named[:-1]]].tolist()}
    return np.array(sorted(starts - {len(table)}))


def of_files(options: Options) -> tuple[list[Tags], Extras, Cells | None]:
    source = options.source
    table, used = _tagged_table(load(source.file, source), Needs(labels=source.truth is None))
    sides = [(table, at) for at in used]
    if source.truth is not None:
        truth = load(source.truth, replace(source, skip=None, sheet=None))
        other, [at] = _tagged_table(truth, Needs(outputs=False))
        table.origin = table.origin._replace(paths=table.origin.paths + other.origin.paths)
        sides.insert(0, (other, at))
    extras = Extras.of(table, options)
    names = table.header.names
    usual = [
        at for at, name in enumerate(names) if plain(name) in _TOKENS or not (at or any(names))
    ]
    words = next((table.columns[at] for at in usual if at not in used), None)
    words, extras.shown = (extras.shown[0][1] if extras.shown else words), []
    if _holds_sentences(table.columns[used[0]]):
        found = [_of_sentences(each.columns[at], each.where) for each, at in sides]
        tokens = [] if words is None else as_lists(words, " ")
        fits = [*map(len, tokens)] == found[0].lengths.tolist()
        return found, extras, [*chain.from_iterable(tokens)] if fits else None
    starts = [_starts(each, source) for each, _ in sides]
    marked = max(starts, key=len)
    if len(marked) == 1 and source.sentence is None:
        extras.note(
            "No sentence ends are marked, so all the tokens were read as one sentence. Name the "
            f"column of sentences with {option('sentence')}, or put an empty line after each.",
            len(table) > 60 or any(plain(name).startswith("sent") for name in names),
        )
    starts = [
        own if len(own) > 1 or len(each) <= marked[-1] else marked
        for own, (each, _) in zip(starts, sides)
    ]
    found = [
        Tags(each.columns[at], np.diff(own, append=len(each)), each.where)
        for own, (each, at) in zip(starts, sides)
    ]
    return found, extras.taken(starts[-1].tolist()), words
