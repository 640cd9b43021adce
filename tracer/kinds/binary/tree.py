"""The tree: everyone, split by condition and then by the test's result."""

from collections.abc import Iterator
from typing import NamedTuple

from tracer.count.cells import by_cell
from tracer.explain import sheet
from tracer.explain.blocks import Grid, Mark, Plot
from tracer.explain.lettering import wrapped
from tracer.explain.words import Words, count_text, joined, plain, say
from tracer.explain.working import quotient, shown, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.measure.rounding import trimmed
from tracer.numbers import Amount

# The terms that the tree shares with the working. The four cells are terms too.
POSITIVES, NEGATIVES, POSITIVE_TESTS = "first-actual", "second-actual", "fourth-tests"
_HEIGHT = 356
_TOPS, _HEIGHTS, _WIDTHS = (2, 106, 236), (50, 66, 72), (200, 202, 96)  # of each level's boxes
_RIBBON = 28  # the width of a branch that holds everyone


class _Node(NamedTuple):
    level: int
    x: float
    amount: Amount
    text: Words
    known_at: int  # the stage that finds its count
    term: str = ""
    parts: tuple["_Node", ...] = ()

    @property
    def colour(self) -> str:
        return self.term.partition("-")[0] or "soft"


def _root(analysis: Binary, is_a_test: bool) -> _Node:
    """TP and FP are neighbours, so that one outline can go round the positive tests."""
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts
    yes: Words = "test positive" if is_a_test else sides.say("{said_pos}")
    no: Words = "test negative" if is_a_test else sides.say("{said_neg}")
    ill = _Node(2, 49, fn, no, known_at=2, term="fn"), _Node(2, 161, tp, yes, known_at=2, term="tp")
    well = (
        _Node(2, 263, fp, yes, known_at=3, term="fp"),
        _Node(2, 375, tn, no, known_at=3, term="tn"),
    )
    both = (
        _Node(1, 105, tp + fn, sides.say("{are_pos}"), known_at=1, term=POSITIVES, parts=ill),
        _Node(1, 319, fp + tn, sides.say("{are_neg}"), known_at=1, term=NEGATIVES, parts=well),
    )
    return _Node(0, 212, tp + fp + fn + tn, sides.rows, known_at=0, parts=both)


def _nodes(node: _Node) -> Iterator[_Node]:
    yield node
    for part in node.parts:
        yield from _nodes(part)


def _box(node: _Node, is_known: bool) -> Iterator[Mark]:
    top, width = _TOPS[node.level], _WIDTHS[node.level]
    term = node.term if is_known else ""
    edge = sheet.box(node.x - width / 2, top, width, _HEIGHTS[node.level], 8)
    yield Mark("area", edge, f"{node.colour} bar" if is_known else "soft outline dashed", term=term)
    count = count_text(node.amount) if is_known else "?"
    yield sheet.label((node.x, top + 18), count, "", 21, room=width - 8, term=term)
    lines = wrapped(node.text, width - 8, 13) if node.parts else [plain(node.text)]
    first = top + (45 if node.level == 1 and len(lines) == 1 else 39)
    for at, line in enumerate(lines):
        yield sheet.label((node.x, first + 15 * at), line, "quiet", 13, room=width - 6)
    if not node.parts:
        yield sheet.label((node.x, top + 58), node.term.upper(), node.colour, term=term)


def _branch(parent: _Node, node: _Node, share: float | None) -> Mark:
    """A ribbon as wide as its share of everyone, or a dashed line while that is unknown."""
    top, bottom = _TOPS[parent.level] + _HEIGHTS[parent.level], _TOPS[node.level]
    half = max((share or 0) * _RIBBON, 1.5) / 2
    start = parent.x + (half if node.x > parent.x else -half)
    eased = [(t, t * t * (3 - 2 * t)) for t in (n / 8 for n in range(9))]
    path = [(start + (node.x - start) * across, top + (bottom - top) * t) for t, across in eased]
    if share is None:
        return Mark("line", path, "chance")
    left, right = ([(x + side, y) for x, y in path] for side in (-half, half))
    return Mark("area", [*left, *reversed(right)], node.colour, term=node.term, shade=0.5)


def _rates(analysis: Binary, stage: int, is_a_test: bool) -> Iterator[Mark]:
    """Each rate is a tag on the branch that it gives, in that branch's colour."""
    rates = (
        ("prevalence", "prevalence", "first", 152, 79),
        ("recall", "sensitivity" if is_a_test else "recall", "tp", 143, 201),
        ("specificity", "specificity", "tn", 358, 201),
    )
    for key, name, colour, x, y in rates[:stage]:
        if (rate := analysis.results[key].measured) is not None:
            tag = sheet.box(x - 37, y - 16, 74, 32, 8)
            yield Mark("area", tag, "card", shade=1)
            yield Mark("line", [*tag, tag[0]], f"{colour} thin")
            yield sheet.label((x, y - 7), name, "quiet", 12)
            places = 6 if is_a_test or not 0.01 <= rate <= 0.99 else 1
            yield sheet.label((x, y + 7), f"{trimmed(100 * rate, places)}%", colour, 13, room=60)


def _denominator(analysis: Binary, with_ppv: bool) -> Iterator[Mark]:
    positive_tests, ppv = analysis.counts.tp + analysis.counts.fp, analysis.results["precision"]
    edge = sheet.box(106, _TOPS[2] - 7, 212, _HEIGHTS[2] + 14, 12)
    yield Mark("line", [*edge, edge[0]], "fourth solid", term=POSITIVE_TESTS)
    text = f"positive tests: {count_text(positive_tests)}"
    yield sheet.label((212, 329), text, "fourth", term=POSITIVE_TESTS)
    if with_ppv and ppv.defined:
        sums = filter(None, ("PPV", "TP / positive tests", quotient(ppv), shown(ppv)))
        yield sheet.label((212, 347), " = ".join(sums), "", 14)
    else:
        yield sheet.label((212, 346), "the denominator of PPV", "quiet", 13)


def _table(analysis: Binary) -> Grid:
    sides, cells = sides_of(analysis), by_cell(analysis.counts)
    lines: list[list[Words]] = [
        [sides.say(text), cells[a] + cells[b], *(say("{} = {}", c, cells[c]) for c in (a, b))]
        for text, a, b in (("{are_pos}", "TP", "FN"), ("{are_neg}", "FP", "TN"))
    ]
    everyone = say("{} {}", sum(analysis.counts), sides.rows)
    return Grid("The tree", [everyone, "in all", "test positive", "test negative"], lines, "lrll")


def _in_words(root: _Node, stage: int) -> Words:
    def split(node: _Node) -> Words:
        one, other = (say("{} {}", part.amount, part.text) for part in node.parts)
        whole = say("{} {}" if node is root else "{}", node.amount, node.text)
        return say("Of the {}, {} and {}.", whole, one, other)

    known = [node for node in _nodes(root) if node.parts and node.parts[0].known_at <= stage]
    return joined(
        [say("A tree that starts with {} {}.", root.amount, root.text), *map(split, known)]
    )


def tree(analysis: Binary, stage: int = 4, is_a_test: bool = True, with_ppv: bool = False) -> Plot:
    """Stages 1 to 3 each fill in one split, and stage 4 outlines the positive tests."""
    root, marks = _root(analysis, is_a_test), []
    for node in _nodes(root):
        for part in node.parts:
            share = float(part.amount / root.amount) if part.known_at <= stage else None
            marks.append(_branch(node, part, share))
        marks += _box(node, node.known_at <= stage)
    marks += _rates(analysis, stage, is_a_test)
    if stage == 4:
        marks += _denominator(analysis, with_ppv)
    splits = "condition, then by test result" if is_a_test else "actual class, then by prediction"
    title, alt = say("The {} by {}", root.text, splits), _in_words(root, stage)
    return sheet.plot("tree", title, marks, _HEIGHT, alt=alt, in_text=[_table(analysis)])


def whole_tree(analysis: Binary) -> Plot:
    """Only a test has positive tests to outline. No later step works out its PPV."""
    is_a_test = sides_of(analysis).wording != "rows"
    return tree(analysis, 4 if is_a_test else 3, is_a_test, with_ppv=True)
