"""Pictures of the rows that a question is about. They name no cell and count nothing."""

import math

from tracer.count.cells import CELLS
from tracer.explain import sheet
from tracer.explain.blocks import Mark, Plot
from tracer.explain.lettering import BARE_AREA, shortened
from tracer.explain.words import Sides, Words, joined, say, series
from tracer.kinds.binary.analysis import BinaryRows
from tracer.kinds.sweep.inputs import sweep_of
from tracer.kinds.sweep.scores import ScoresPicture

_ACROSS = 10  # the most rows that stand side by side
_NAMES = 92  # the width kept for the names of the lines
_BAND = 120  # the height of a line of pairs, with its indices
_INDEX, _ACTUAL, _PREDICTED = 22, 51, 89  # how far down a band each line is
_POSITIVE, _NEGATIVE = "first", "soft hollow"


def scores_picture(rows: BinaryRows, positive: str) -> Plot:
    code = rows.table.classes.index(positive)
    sweep = sweep_of(rows.table, code, rows.options)
    return ScoresPicture(sweep).uncut()


def rows_picture(rows: BinaryRows, sides: Sides) -> Plot:
    """A numbered pair of dots for each row, actual above predicted. A positive is filled."""
    cells = [CELLS[code] for code in rows.trace.cells]
    actual = [cell in ("TP", "FN") for cell in cells]
    predicted = [cell in ("TP", "FP") for cell in cells]
    bands = math.ceil(len(cells) / _ACROSS)
    across = math.ceil(len(cells) / bands)
    pitch = (BARE_AREA - _NAMES) / across
    marks = [
        sheet.label((_NAMES - 8, band * _BAND + down), text, "quiet end")
        for band in range(bands)
        for down, text in ((_INDEX, "index"), (_ACTUAL, "actual"), (_PREDICTED, "predicted"))
    ]
    for at, pair in enumerate(zip(actual, predicted)):
        x, top = _NAMES + (at % across + 0.5) * pitch, at // across * _BAND
        ends = [(x, top + down) for down in (_ACTUAL, _PREDICTED)]
        marks.append(sheet.label((x, top + _INDEX), str(at), "quiet index"))
        marks.append(Mark("line", ends, "soft thin"))
        for end, is_positive in zip(ends, pair):
            marks.append(Mark("dot", [end], _POSITIVE if is_positive else _NEGATIVE, size=12))
    keys = ((_POSITIVE, "{pos}"), (_NEGATIVE, "{neg}"))
    legend = [(tone, shortened(sides.say(side), BARE_AREA - 40)) for tone, side in keys]
    title = "Each row's actual class, above its predicted class"
    alt = joined(
        [
            f"{title}.",
            _which(sides.say("Actually {pos}"), actual),
            _which(sides.say("Predicted {pos}"), predicted),
        ]
    )
    return sheet.plot("rows", title, marks, bands * _BAND, legend=legend, alt=alt)


def _which(what: Words, chosen: list[bool]) -> Words:
    indices = [str(at) for at, is_chosen in enumerate(chosen) if is_chosen]
    return say("{}, by index: {}.", what, series(indices, len(indices)) if indices else "none")
