"""The sections that build a table from rates, and show how PPV depends on prevalence."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracer.count.cells import Counts
from tracer.explain.blocks import Block, Grid, Mark, Panel, Plot, Working
from tracer.explain.dots import field_of_dots
from tracer.explain.figures import pointed_out, unit_axis
from tracer.explain.section import Section, beside, featured
from tracer.explain.words import Sentence, Words, count_text, say, so_many, term
from tracer.explain.working import shown, sides_of
from tracer.kinds.binary.tree import NEGATIVES, POSITIVE_TESTS, POSITIVES, tree
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.odds import second_test
from tracer.kinds.given.working import EXPECTED, PHASE, as_given
from tracer.measure.formula import Expr, number, symbol
from tracer.measure.registry import NPV, PRECISION
from tracer.measure.results import measure
from tracer.measure.rounding import trimmed
from tracer.numbers import Amount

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


def _conditions(analysis: Given) -> list[Words]:
    sides = sides_of(analysis)
    return [term(sides.say("{is_pos}"), POSITIVES), term(sides.say("{is_neg}"), NEGATIVES)]


def workings_for(analysis: Given, cell: str) -> list[Working]:
    """The sums that lead from the rates to one cell."""
    tp, fp, fn, tn = analysis.counts
    ill, well = _split(analysis, _conditions(analysis), "prevalence", tp + fp + fn + tn)
    found, missed = _split(analysis, ("TP", "FN"), "recall", tp + fn)
    cleared, flagged = _split(analysis, ("TN", "FP"), "specificity", tn + fp)
    return {
        "TP": [ill, found],
        "FN": [ill, found, missed],
        "TN": [ill, well, cleared],
        "FP": [ill, well, cleared, flagged],
    }[cell]


def _stages(analysis: Given) -> Iterator[Section]:
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts
    everyone, ill, well = tp + fp + fn + tn, tp + fn, fp + tn

    def stage(depth: int, title: Words, lead: Words, *sums: Block) -> Section:
        def panels() -> list[Panel]:
            shown = beside("The working", tree(analysis, depth))
            if depth == 3:
                dots = field_of_dots(analysis.counts, sides, "Everyone")
                shown.append(Panel(dots.title, [dots], 5))
            return shown

        return Section("input", PHASE, title, lead, blocks=sums, scenery=panels)

    start = f"Start with {so_many(everyone, sides.row, sides.rows)}"
    yield stage(0, start, _why_this_many(analysis), as_given(analysis))

    text = "The prevalence is the fraction of all the {rows} that {are_pos}: {} of the {}."
    sums = _split(analysis, _conditions(analysis), "prevalence", everyone)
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
    both = symbol("TP") + symbol("FP")
    forms = [both, both.substituted({"TP": tp, "FP": fp})]
    added = Working(term("positive tests", POSITIVE_TESTS), forms, count_text(tp + fp))
    blocks: list[Block] = [tree(analysis), added]
    if tp + fp:
        dots = field_of_dots(Counts(tp, fp), sides, "Only the positive tests")
        blocks.append(Panel(dots.title, [dots], 5))
    yield Section(
        "input",
        PHASE,
        "Which positive tests are right?",
        lead,
        blocks=blocks,
        scenery=beside("The working"),
    )


def _why_this_many(analysis: Given) -> Sentence:
    whole = all(count.denominator == 1 for count in analysis.counts)
    text = "Counts are easier to think about than rates."
    if analysis.solution.chosen:
        text += " Any total gives the same metrics" + (
            ", and this total gives whole numbers." if whole else "."
        )
    return say(text if whole else f"{text} {EXPECTED}")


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
    ppv, percent = results["precision"], f"{trimmed(100 * here, 6)}%"
    spot = pointed_out((float(here), ppv.value), f"here: PPV {shown(ppv)}", curve)
    plot = Plot(
        "ppv",
        "PPV against prevalence",
        [*spot, Mark("line", curve, "first")],
        x=unit_axis("prevalence"),
        y=unit_axis("PPV"),
        sketch=True,
        aspect=1,
        alt=f"PPV rises with the prevalence. At a prevalence of {percent}, it is {shown(ppv)}.",
    )

    usual = {Fraction(1, 1000), Fraction(1, 100), Fraction(1, 10), Fraction(1, 2)}
    places = sorted({here, *usual})
    lines: list[list[Words]] = [
        [
            f"{trimmed(100 * p, 6)}%" + (" (here)" if p == here else ""),
            *(shown(measure(m, at(p))) for m in (PRECISION, NPV)),
        ]
        for p in places
    ]
    head = ["prevalence", "PPV", "NPV"]
    table = Grid("The same test at other prevalences", head, lines, current=places.index(here))
    lead = sides.say(
        "The lower the prevalence, the more of the positive tests are false positives. This is "
        "Bayes' theorem. The curve keeps sensitivity and specificity as they are."
    )
    panels: list[Block] = [
        featured(plot, 7),
        Panel("At other prevalences", [table], 5),
        *second_test(analysis, "precision"),
    ]
    return Section("working", "Combine", "PPV depends on prevalence", lead, blocks=panels)
