"""The sections that build a table from rates, and show how PPV depends on prevalence."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracer.count.cells import CELLS, Counts
from tracer.explain.blocks import (
    Block,
    Branch,
    Dots,
    Grid,
    Mark,
    Panel,
    Tree,
    Working,
)
from tracer.explain.figures import unit_plot
from tracer.explain.section import Section, slot
from tracer.explain.words import (
    Sentence,
    Sides,
    Words,
    count_text,
    joined,
    say,
    series,
    so_many,
)
from tracer.explain.working import shown, sides_of
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.odds import second_test
from tracer.kinds.given.working import EXPECTED, PHASE, as_given
from tracer.measure.formula import Expr, number, symbol
from tracer.measure.registry import NPV, PRECISION
from tracer.measure.results import measure
from tracer.measure.rounding import trimmed
from tracer.numbers import Amount

_DOTS = 1_000
_BUILT_FROM = {"prevalence": "prevalence", "recall": "sensitivity", "specificity": "specificity"}


def building(analysis: Given) -> Section:
    return Section("input", PHASE, "From rates to a confusion matrix", parts=[*_stages(analysis)])


def _rate(analysis: Given, key: str) -> Expr:
    return number(analysis.results[key].exact or 0)


def _split(analysis: Given, names: Sequence[Words], key: str, whole: Amount) -> list[Working]:
    """A rate's part of a whole, and the rest."""
    rate = _rate(analysis, key)
    part = rate.evaluate() * whole
    forms = [symbol(_BUILT_FROM[key]) * number(whole), rate * number(whole)]
    return [
        Working(names[0], forms if whole else [], count_text(part)),
        Working(names[1], [number(whole) - number(part)], count_text(whole - part)),
    ]


def workings_for(analysis: Given, cell: str) -> list[Working]:
    """The sums that lead from the rates to one cell."""
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts
    names = sides.say("{is_pos}"), sides.say("{is_neg}")
    first = _split(analysis, names, "prevalence", tp + fp + fn + tn)
    if cell in ("TP", "FN"):
        return [first[0], *_split(analysis, ("TP", "FN"), "recall", tp + fn)[: 1 + (cell == "FN")]]
    return [*first, *_split(analysis, ("TN", "FP"), "specificity", tn + fp)[: 1 + (cell == "FP")]]


def _stages(analysis: Given) -> Iterator[Section]:
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts
    everyone, ill, well = tp + fp + fn + tn, tp + fn, fp + tn

    def stage(depth: int, title: Words, lead: Words, *sums: Block) -> Section:
        def panels() -> list[Panel]:
            return [Panel("The tree", [_tree(analysis, depth)], 7), slot("The working", 5)]

        return Section("input", PHASE, title, lead, blocks=sums, scenery=panels)

    start = f"Start with {so_many(everyone, sides.row, sides.rows)}"
    yield stage(0, start, _why_this_many(analysis), as_given(analysis))

    text = "The prevalence is the fraction of all the {rows} that {are_pos}: {} of the {}."
    sums = _split(analysis, (sides.say("{is_pos}"), sides.say("{is_neg}")), "prevalence", everyone)
    yield stage(1, sides.say("How many {are_pos}?"), sides.say(text, ill, everyone), *sums)

    text = "Sensitivity applies only to {actual_pos}: {} will test positive, and {} negative."
    lead = sides.say(text, tp, fn)
    sums = _split(analysis, ("TP", "FN"), "recall", ill)
    yield stage(2, "How many of those test positive?", lead, *sums)

    text = "Specificity applies only to {actual_neg}: {} will test negative, and {} positive."
    lead = sides.say(text, tn, fp)
    sums = _split(analysis, ("TN", "FP"), "specificity", well)
    yield stage(3, "How many of the others test positive too?", lead, *sums)

    text = "Of the {} positive tests, the true positives are {} and the false positives are {}."
    lead = sides.say(text, tp + fp, tp, fp)
    panels = [Panel("Everyone", [_dots(analysis.counts, sides)], 3, titled=True)]
    if tp + fp:
        panels.append(
            Panel("Only the positive tests", [_dots(Counts(tp, fp), sides)], 3, titled=True)
        )
    blocks: list[Block] = [_tree(analysis, 3), *panels]
    yield Section(
        "input",
        PHASE,
        "Which positive tests are right?",
        lead,
        blocks=blocks,
        scenery=[slot("The tree", 6)],
    )


def _why_this_many(analysis: Given) -> Sentence:
    whole = all(count.denominator == 1 for count in analysis.counts)
    text = "Counts are easier to think about than rates."
    if analysis.solution.chosen:
        text += " Any total gives the same metrics" + (
            ", and this total gives whole numbers." if whole else "."
        )
    return say(text if whole else f"{text} {EXPECTED}")


def _tree(analysis: Given, depth: int) -> Tree:
    """The branches beyond `depth` are still unknown."""
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts

    def branch(known_at: int, count: Amount, text: Words, tag: str = "", *parts: Branch) -> Branch:
        return Branch(count if depth >= known_at else "?", text, tag, parts)

    ill = branch(2, tp, "test positive", "TP"), branch(2, fn, "test negative", "FN")
    well = branch(3, fp, "test positive", "FP"), branch(3, tn, "test negative", "TN")
    both = (
        branch(1, tp + fn, sides.say("{are_pos}"), "", *ill),
        branch(1, fp + tn, sides.say("{are_neg}"), "", *well),
    )
    return Tree(branch(0, tp + fp + fn + tn, sides.rows, "", *both))


def _dots(counts: Counts, sides: Sides) -> Dots:
    """A dot each if they fit, and otherwise the same shares of a thousand dots."""
    everyone = sum(counts)
    if everyone <= _DOTS and all(count.denominator == 1 for count in counts):
        dots, scale = [*map(int, counts)], say("Each dot is one {}.", sides.row)
    else:
        exact = [Fraction(count * _DOTS, everyone) for count in counts]
        dots = [*map(int, exact)]
        for at in sorted(range(4), key=lambda at: dots[at] - exact[at])[: _DOTS - sum(dots)]:
            dots[at] += 1
        scale = say("The {} {} are drawn as {} dots.", everyone, sides.rows, _DOTS)
    unseen = [cell for cell, count, drawn in zip(CELLS, counts, dots) if count and not drawn]
    note = say("{} would be less than a dot.", series(unseen)) if unseen else ""
    groups = [(cell, count, drawn) for cell, count, drawn in zip(CELLS, counts, dots) if count]
    return Dots(groups, joined([scale, note]))


def has_a_curve(analysis: Given) -> bool:
    """Whether PPV is worked, and would be different at another prevalence."""
    worked = any(metric.key == "precision" for metric in analysis.worked)
    tp, fp, _, _ = analysis.counts
    return worked and tp > 0 and fp > 0


def against_prevalence(analysis: Given) -> Section:
    sides, results = sides_of(analysis), analysis.results
    found, cleared, here = (
        results[key].exact or Fraction() for key in ("recall", "specificity", "prevalence")
    )

    def at(prevalence: Fraction) -> Counts:
        ill, well = prevalence, 1 - prevalence
        return Counts(ill * found, well * (1 - cleared), ill * (1 - found), well * cleared)

    places = sorted({here, *(Fraction(n, 60) ** 2 for n in range(1, 61))})
    curve = [(float(p), r.value) for p in places if (r := measure(PRECISION, at(p))).defined]
    spot = [(float(here), results["precision"].value)]
    marks = [Mark("line", curve, "first"), Mark("dot", spot, "handle")]
    plot = unit_plot("ppv", "PPV against prevalence", "prevalence", "PPV", marks)

    usual = {Fraction(1, 1000), Fraction(1, 100), Fraction(1, 10), Fraction(1, 2)}
    places = sorted({here, *usual})
    lines: list[list[Words]] = [
        [
            f"{trimmed(100 * p, 6)}%" + (" (here)" if p == here else ""),
            *(shown(measure(m, at(p))) for m in (PRECISION, NPV)),
        ]
        for p in places
    ]
    table = Grid(
        "The same test at other prevalences",
        ["prevalence", "PPV", "NPV"],
        lines,
        "lrr",
        places.index(here),
    )
    lead = sides.say(
        "The lower the prevalence, the more of the positive tests are false positives. This is "
        "Bayes' theorem. The curve keeps sensitivity and specificity as they are."
    )
    panels: list[Block] = [
        Panel("PPV against prevalence", [plot], 6),
        Panel("At other prevalences", [table], 6),
        *second_test(analysis, "precision"),
    ]
    return Section("working", "Combine", "PPV depends on prevalence", lead, blocks=panels)
