"""The JSON of sets, and their rows for a spreadsheet."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.count.cells import Counts
from tracer.kinds.classes.data import each_class
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.members import Member, SetStep
from tracer.measure.rounding import amount_text
from tracer.numbers import Data
from tracer.render.data import conventions_data, envelope, groups_data, source_data, steps_data
from tracer.render.spreadsheet import Lines

_SIDES = {"label": ("TP", "FN"), "prediction": ("TP", "FP")}


def _summary(analysis: Sets) -> Data:
    whole = {} if analysis.are_entities else {"metrics": analysis.results}
    return {"averages": analysis.averages, **whole}


def _per_class(analysis: Sets) -> Iterator[tuple[str, Data]]:
    for name, found in each_class(analysis):
        cells = found["counts"]._asdict() | ({"tn": None} if analysis.are_entities else {})
        yield name, found | {"counts": cells}


def _member(analysis: Sets, member: Member) -> object:
    name, tagged = analysis.names[member.code], analysis.rows.tagged
    return (
        dict(zip(("type", "start", "stop"), (name, *tagged.span(member.place)))) if tagged else name
    )


def _step(analysis: Sets, step: SetStep) -> Data:
    table, (tp, fp, fn, _) = analysis.rows.table, step.after
    row: Data = {"index": step.at}
    for side, cells in _SIDES.items():
        row[side] = [_member(analysis, each) for each in step.members if each.cell in cells]
    row |= source_data(table, step.at)
    row |= {"weight": step.weight} if analysis.weighted else {}
    tn = None if analysis.are_entities else step.seen * len(analysis.names) - tp - fp - fn
    return row | {"counts": Counts(tp, fp, fn)._asdict() | {"tn": tn}}


def sets_data(analysis: Sets) -> Data:
    analysis.verify()
    kind, size = ("entities", "sentences") if analysis.are_entities else ("multilabel", "rows")
    data: Data = {size: analysis.size, "classes": analysis.names}
    data |= conventions_data(analysis.options, analysis.rows.cut)
    data |= {"per_class": dict(_per_class(analysis)), **_summary(analysis)}
    steps = (_step(analysis, step) for step in analysis.members.steps(analysis.selection.listed))
    data |= groups_data(analysis, _summary) | steps_data(steps, analysis.selection)
    return envelope(kind, analysis.origin, **data)


def sets_lines(analysis: Sets) -> Lines:
    table, tagged, matches = analysis.rows.table, analysis.rows.tagged, analysis.selection.exported
    own = ["index", "line", *_SIDES, *(["weight"] if analysis.weighted else []), "tp", "fp", "fn"]
    carried = [(f"input_{title}" if title in own else title, cells) for title, cells in table.shown]
    if table.groups:
        carried.append(("group", np.array(table.groups.values, object)[table.groups.codes]))
    if table.lines is not None:
        carried.insert(0, ("line", table.lines))

    def joined(at: int, members: Sequence[Member]) -> str:
        names = [analysis.names[member.code] for member in members]
        if tagged and members:
            tokens = tagged.tokens(at)
            texts = (" ".join(tokens[slice(*tagged.span(member.place))]) for member in members)
            names = [f"{text} ({name})" for text, name in zip(texts, names)]
        return "|".join(names)

    yield ["index", *(title for title, _ in carried), *own[2:]]
    for at in range(analysis.members.rows) if matches is None else matches.tolist():
        members = analysis.members.of_row(at)
        sides = (joined(at, [m for m in members if m.cell in cells]) for cells in _SIDES.values())
        amounts: list[object] = analysis.members.by_row[:, at].tolist()
        if analysis.weighted:
            added = analysis.members.added(at, at + 1)[:3]
            amounts = [*map(amount_text, (analysis.members.weight(at, at + 1), *added))]
        yield [at, *(str(cells[at]) for _, cells in carried), *sides, *amounts]
