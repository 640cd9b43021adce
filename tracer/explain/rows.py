"""What the walkthroughs say about their input rows and about the steps that they leave out."""

from collections.abc import Callable, Iterator

from tracer.count.selection import NARRATED, Selection
from tracer.errors import several, shortened
from tracer.explain.blocks import Block, Facts, Grid, Paragraph
from tracer.explain.words import Sentence, Words, is_are, joined, name, say, styled
from tracer.read.names import score_text
from tracer.read.table import Table


def title(table: Table | None, otherwise: str) -> Words:
    return styled(table.origin.title, "data") if table and table.origin.title else otherwise


def cautions(table: Table | None) -> list[Sentence]:
    return [styled(note.text, "data") for note in table.notes if note.warning] if table else []


def input_lists(table: Table, predictions: bool = True) -> Iterator[Block]:
    """The input itself, when it is short enough to read."""
    if len(table) > NARRATED:
        return
    sides = {"labels": table.labels, "predictions": table.predictions if predictions else None}
    items = [
        (what, joined((name(table.classes[code]) for code in codes), ", "))
        for what, codes in sides.items()
        if codes is not None
    ]
    if table.scores is not None and table.scores.ndim == 1:
        items.insert(1, ("scores", joined(map(score_text, table.scores), ", ")))
    yield Facts(items)


def row_head(table: Table) -> tuple[list[Words], str]:
    """The columns that identify a row, and their alignment."""
    head: list[Words] = ["index", *([table.origin.unit] if table.lines is not None else [])]
    align = "r" * len(head) + "l" * len(table.shown) + "l"
    head += [*(styled(column, "data") for column, _ in table.shown), "label"]
    if table.scores is not None:
        head.append("score" if table.scores.ndim == 1 else "top score")
    return [*head, "prediction"], align.ljust(len(head), "r") + "l"


def row_cells(table: Table, at: int) -> list[Words]:
    cells: list[Words] = [str(at), *([str(table.lines[at])] if table.lines is not None else [])]
    cells += [styled(shortened(" ".join(text[at].split()), 200), "data") for _, text in table.shown]
    cells.append(name(table.classes[table.labels[at]]))
    if table.scores is not None:
        cells.append(score_text(table.scores[at].max()))
    return [
        *cells,
        name(table.classes[table.predictions[at]]) if table.predictions is not None else "",
    ]


def rows_around(
    table: Table, at: int, done: int, outcome: Callable[[int], Words], heading: str
) -> Grid:
    """A window of five rows. Those from `done` on have no outcome yet."""
    start = max(0, min(at - 2, len(table) - 5))
    window = range(start, min(start + 5, len(table)))
    head, align = row_head(table)
    rows = [[*row_cells(table, row), outcome(row) if row < done else ""] for row in window]
    return Grid("The rows", [*head, heading], rows, align + "l", at - start if done else None)


def highest_score(table: Table, at: int) -> Sentence:
    """How a row's scores for each class became its prediction."""
    if table.scores is None or table.scores.ndim == 1:
        return ()
    scores = table.scores[at]
    best = name(table.classes[table.score_classes[scores.argmax()]])
    tie = (
        " It is a tie, which goes to the first column."
        if (scores == scores.max()).sum() > 1
        else ""
    )
    return say("The highest score, {}, is for {}.{}", score_text(scores.max()), best, tie)


def coverage(selection: Selection, unit: str) -> str:
    """Says so when not every step is narrated."""
    shown, total = len(selection), several(selection.total, unit)
    if selection.matching is not None:
        verb = "matches" if selection.matching == 1 else "match"
        text = f"Of {total}, {selection.matching:,} {verb} `--only`."
        text += f" {shown:,} of them {is_are(shown)} shown." * (shown < selection.matching)
    elif selection.reason == "key":
        rest = selection.total - shown
        text = f"Of {total}, {shown} key moments are shown and {rest:,} are skipped."
    elif shown < selection.total:
        text = f"Of {total}, {shown or 'none'} {is_are(shown or 1)} shown."
    else:
        return ""
    return f"{text} The results cover every row."


def what_is_shown(selection: Selection, unit: str) -> Iterator[Paragraph]:
    if text := coverage(selection, unit):
        more = " `--steps START:STOP` shows any stretch, and `--steps all` every step."
        yield Paragraph(text + more * (selection.reason in ("key", "first")), "quiet")


def skipped(previous: int, at: int, unit: str, units: str = "") -> str:
    """Says how many steps were passed over between two that are shown."""
    gap = at - previous - 1
    return f"(After {several(gap, unit, units)} not shown.)" if gap else ""
