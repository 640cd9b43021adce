"""What a walkthrough says of the steps that it leaves out."""

from collections.abc import Iterator

from tracer import limits
from tracer.count.selection import Selection
from tracer.explain.blocks import Paragraph
from tracer.explain.words import Words, advised, is_are, say
from tracer.phrases import several


def coverage(selection: Selection, unit: str, units: str = "") -> str:
    """Says so when not every step is narrated."""
    shown, total = len(selection), several(selection.total, unit, units)
    if selection.matches is not None:
        matching = len(selection.matches)
        text = f"Of {total}, {matching:,} {is_are(matching)} in the cells asked for."
        if selection.reason == "first matches":
            text += f" The first {shown} are narrated."
        elif shown < matching:
            text += f" The indices chosen hold {shown or 'none'} of them."
    elif selection.reason == "key moments":
        rest = selection.total - shown
        text = f"Of {total}, {shown} key moments are shown and {rest:,} are skipped."
    elif shown < selection.total:
        text = f"Of {total}, {shown or 'none'} {is_are(shown or 1)} shown."
    else:
        return ""
    if selection.reason == "kept":
        text += " No more were kept, to bound memory."
    return f"{text} The results cover every row."


def _how_to_go_on(selection: Selection) -> Words:
    """Only commands that work in every format, so none goes past a page's limit."""
    if selection.reason == "key moments":
        start = 3 if selection.total > limits.PAGE_STEPS else 0
        stretch = say("{} shows one stretch in full", advised("steps", f"{start}:{start + 20}"))
        return say("{}." if start else "{}, and {} every step.", stretch, advised("steps", "all"))
    if selection.reason == "first matches" and selection.matches is not None:
        following = selection.matches[len(selection) : 2 * len(selection)]
        stretch = advised("steps", f"{following[0]}:{following[-1] + 1}")
        text = "{} narrates the next {}, and {} writes every one."
        return say(text, stretch, len(following), advised("output", "rows.csv"))
    return ""


def what_is_shown(selection: Selection, unit: str, units: str = "") -> Iterator[Paragraph]:
    if text := coverage(selection, unit, units):
        yield Paragraph(text, "quiet")
    if advice := _how_to_go_on(selection):
        yield Paragraph(advice, "advice")


def where_recounted(selection: Selection) -> str:
    return "at every step shown, and after the last row" if len(selection) else "after the last row"


def tabled(selection: Selection) -> list[int]:
    """The rows of the trace's table, which lists more matches than are narrated."""
    more = selection.matches if selection.reason == "first matches" else None
    return [*selection] if more is None else more[: limits.TABLE_ROWS].tolist()


def table_caption(selection: Selection, otherwise: str) -> str:
    matching = 0 if selection.matches is None else len(selection.matches)
    if selection.reason == "first matches" and matching > limits.TABLE_ROWS:
        return f"The first {limits.TABLE_ROWS:,} of the rows asked for"
    return otherwise
