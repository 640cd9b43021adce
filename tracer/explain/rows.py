"""What the walkthroughs say about their input rows and about the steps that they leave out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from tracer import limits
from tracer.count.selection import NARRATED, Selection
from tracer.count.thresholds import Cut
from tracer.errors import several, shortened
from tracer.explain.blocks import Block, Facts, Grid, Heading, Panel, Paragraph
from tracer.explain.words import Sentence, Words, is_are, joined, name, noun, say, series, styled
from tracer.read.names import score_text
from tracer.read.table import Table

Outcome = Callable[[int], Words]  # what the row at an index counts as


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
    cells += [_cell(text[at]) for _, text in table.shown]
    cells.append(name(table.classes[table.labels[at]]))
    if table.scores is not None:
        cells.append(score_text(table.scores[at].max()))
    return [
        *cells,
        name(table.classes[table.predictions[at]]) if table.predictions is not None else "",
    ]


def with_outcomes(
    caption: str, table: Table, indices: Iterable[int], outcome: Outcome, heading: str
) -> Grid:
    """These rows, with a last column for what each counts as."""
    head, align = row_head(table)
    lines = [[*row_cells(table, at), outcome(at)] for at in indices]
    return Grid(caption, [*head, heading], lines, align + "l")


def on_stage(table: Table, at: int, done: int, outcome: Outcome, heading: str) -> Grid:
    """The player's window of five rows. Those from `done` on have no outcome yet."""
    start = max(0, min(at - 2, len(table) - 5))
    window, bare = range(start, min(start + 5, len(table))), replace(table, shown=())
    grid = with_outcomes(
        "The rows", bare, window, lambda i: outcome(i) if i < done else "", heading
    )
    return replace(grid, current=at - start if done else None)


def carried(table: Table, at: int) -> list[Panel]:
    """A row's --show columns, which may be too long for the window."""
    items = [(styled(column, "data"), _cell(cells[at])) for column, cells in table.shown]
    return [Panel("", [Facts(items)], 12)] if items else []


def _cell(text: str) -> Sentence:
    return styled(shortened(" ".join(text.split()), 200), "data")


def _highest_score(table: Table, at: int) -> Sentence:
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


def comparison(table: Table, cut: Cut | None, at: int) -> Sentence:
    """How this row's score became its prediction."""
    if cut is None or table.scores is None:
        return _highest_score(table, at)
    score, threshold = table.scores[at], score_text(cut.threshold)
    if score != cut.threshold:
        side = "above" if score > cut.threshold else "below"
        return say(f"The score {score_text(score)} is {side} the threshold {threshold}.")
    this, other = ("positive", "negative") if cut.inclusive else ("negative", "positive")
    flag = "--exclusive" if cut.inclusive else "--inclusive"
    return say(
        f"The score is exactly on the threshold {threshold}, which counts as {this}; "
        f"`{flag}` would make it {other}."
    )


def cut_facts(cut: Cut | None) -> list[Sentence]:
    if cut is None:
        return []
    test = f"score {'>=' if cut.inclusive else '>'} {score_text(cut.threshold)}"
    return [say("called {} when {}", noun(cut.positive), test)]


def on_threshold(count: int, indices: Sequence[int], inclusive: bool, other: Words) -> Sentence:
    """The scores exactly on a threshold, and what the other rule gives. Some indices may do."""
    where = series([*map(str, dict.fromkeys(indices[:50]))], 50)
    among = ", among others" if count > len(indices[:50]) else ""
    return say(
        "{} {} exactly on the threshold{} and counted as {}. With {}, {}.",
        several(count, "score"),
        is_are(count),
        say(" ({} {}{})", "indices" if len({*indices}) > 1 else "index", where, among)
        if where
        else "",
        "positive, as in scikit-learn's curves" if inclusive else "negative, as in Keras",
        "`--exclusive`, the rule of Keras"
        if inclusive
        else "`--inclusive`, the rule of scikit-learn's curves",
        other,
    )


def negatives(table: Table, positive: str) -> Sentence:
    """Names the negative classes when there are several, so that a misspelt one is seen."""
    others = [name(each) for each in table.classes if each not in (positive, f"not {positive}")]
    return say("Here {} count as negative.", series(others)) if len(others) > 1 else ()


def coverage(selection: Selection, unit: str, units: str = "") -> str:
    """Says so when not every step is narrated."""
    shown, total = len(selection), several(selection.total, unit, units)
    if selection.matching is not None:
        verb = "matches" if selection.matching == 1 else "match"
        text = f"Of {total}, {selection.matching:,} {verb} `--only`."
        if selection.reason == "first":
            text += f" The first {shown} are shown."
        elif shown < selection.matching:
            text += f" The indices that `--steps` chose hold {shown or 'none'} of them."
    elif selection.reason == "key":
        rest = selection.total - shown
        text = f"Of {total}, {shown} key moments are shown and {rest:,} are skipped."
    elif shown < selection.total:
        text = f"Of {total}, {shown or 'none'} {is_are(shown or 1)} shown."
    else:
        return ""
    if selection.reason == "kept":
        text += " No more were kept, to bound memory."
    return f"{text} The results cover every row."


def where_recounted(selection: Selection) -> str:
    return "at every step shown, and after the last row" if len(selection) else "after the last row"


def what_is_shown(selection: Selection, unit: str, units: str = "") -> Iterator[Paragraph]:
    text = coverage(selection, unit, units)
    if selection.reason == "key":
        text += " `--steps START:STOP` shows any stretch, and `--steps all` every step."
    elif selection.reason == "first":
        text += f" `--steps {max(selection) + 1}:` shows the rest, and `--steps all` every one."
    if text:
        yield Paragraph(text, "quiet")


def matches(table: Table, selection: Selection, outcome: Outcome, heading: str) -> Iterator[Block]:
    """The rows that --only chose, one to a line."""
    if selection.matching is None or not 0 < len(selection) <= limits.PAGE_STEPS:
        return
    yield Heading("The rows you asked for")
    yield with_outcomes("The rows", table, selection, outcome, heading)
    yield from what_is_shown(selection, "row")
    if table.lines is not None and not table.shown:
        yield Paragraph("`--show COLUMN` adds an id or a text to each row.", "quiet")


class _Indexed(Protocol):
    @property
    def at(self) -> int: ...


_Step = TypeVar("_Step", bound=_Indexed)


def with_gaps(steps: Iterable[_Step], unit: str, units: str = "") -> Iterator[tuple[str, _Step]]:
    """Each step, after words on how many were passed over since the last."""
    previous = -1
    for step in steps:
        gap = step.at - previous - 1
        yield f"(After {several(gap, unit, units)}, counted but not shown.)" if gap else "", step
        previous = step.at
