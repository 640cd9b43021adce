"""The three averages, derived; and the report that scikit-learn prints."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from tracer.explain.blocks import Block, Grid, Mark, Paragraph, Plot, Working
from tracer.explain.figures import UNIT_TICKS, box
from tracer.explain.words import Sentence, Words, is_are, joined, name, noun, say, series, styled
from tracer.explain.working import shown, working
from tracer.measure.analysis import Multiclass
from tracer.measure.averages import FEW, pooled, support
from tracer.measure.metrics import Metric
from tracer.measure.results import Convention, cell_values

TITLES = {
    "micro": "Micro average: pool the counts",
    "macro": "Macro average: one vote per class",
    "weighted": "Weighted average: votes by support",
}


def weakest(analysis: Multiclass, most: int) -> list[int]:
    """Places in the list of classes: all of them if few, or else those with the lowest F1."""
    places = range(len(analysis.listed))
    if len(places) <= FEW:
        return list(places)
    f1, counts = analysis.per_class["f1"], analysis.counts
    return sorted(
        places, key=lambda at: (not f1[at].defined, f1[at].exact or 0, -support(counts[at]))
    )[:most]


def idea(analysis: Multiclass, kind: str) -> Sentence:
    if kind == "micro":
        tp, fp, fn, _ = pooled(analysis.counts)
        return say(
            f"Add up the counts of the classes first: TP={tp}, FP={fp} and FN={fn}. Then divide "
            "once. Large classes bring more rows, so they weigh more."
        )
    if kind == "macro":
        return say(
            "Take each class's own value, then their plain mean. A rare class counts as much as "
            "a common one."
        )
    return say(
        "Take each class's own value, times its support: the number of rows that really belong "
        "to it. Then divide by the total support."
    )


def workings(analysis: Multiclass, kind: str, metrics: Sequence[Metric]) -> list[Working]:
    reason = "the pooled denominator is 0" if kind == "micro" else "every class is undefined"
    results = analysis.averages[kind]
    return [working(f"{kind} {metric.name}", results[metric.key], reason) for metric in metrics]


def guards(analysis: Multiclass, kind: str, metrics: Sequence[Metric]) -> Iterator[Block]:
    """Which classes are conventions inside this average, and what the other conventions give."""
    convention = analysis.settings.convention
    for metric in metrics:
        if kind == "micro" or not analysis.averages[kind][metric.key].guarded:
            continue
        parts = list(zip(analysis.names, analysis.counts, analysis.per_class[metric.key]))
        guarded = [noun(each) for each, _, part in parts if part.guarded]
        they = "it" if len(guarded) == 1 else "each"
        effect = "is left out" if convention is Convention.NAN else f"enters as {convention.value}*"
        cause = say(
            "{} is undefined for {}, so {} {}.", metric.title, series(guarded), they, effect
        )
        values = {each: shown(analysis.average(kind, metric, each)) for each in Convention}
        others = [
            f"{value} with `--zero-division {other.value}`"
            for other, value in values.items()
            if other is not convention
        ]
        otherwise = say("The average would be {}.", series(others))
        if len(set(values.values())) == 1:
            otherwise = say("Every convention gives the same average here.")
        kept = [support(counts) for _, counts, part in parts if part.exact is not None]
        flat = kind == "weighted" and kept and not any(kept)
        equal = "The supports add up to 0, so the votes are equal instead."
        yield Paragraph(
            joined([cause if guarded else "", equal if flat else "", otherwise]), "guard"
        )


def bars(analysis: Multiclass, kind: str, metric: Metric) -> Plot:
    """A bar per class, as wide as its vote. The average is the level they would settle at."""
    parts = analysis.per_class[metric.key]
    votes = {
        "micro": [metric.populations[0].size.evaluate(cell_values(c)) for c in analysis.counts],
        "macro": [1] * len(parts),
        "weighted": [*map(support, analysis.counts)],
    }[kind]
    votes = [0 if part.exact is None else vote for vote, part in zip(votes, parts)]
    votes = votes if any(votes) else [int(part.exact is not None) for part in parts]
    order = sorted(range(len(parts)), key=lambda at: len(parts) > FEW and -(parts[at].exact or 0))
    order = [at for at in order if votes[at]]
    whole = sum(votes) or 1
    edges = [float(edge / whole) for edge in accumulate((votes[at] for at in order), initial=0)]
    marks, outline = [], [(0.0, 0.0)]
    ticks: list[tuple[float, Words]] = []
    for at, left, right in zip(order, edges, edges[1:]):
        top, middle = parts[at].value, (left + right) / 2
        if len(parts) > FEW:
            outline += [(left, top), (right, top)] if right - outline[-1][0] > 0.004 else []
            continue
        marks.append(Mark("area", box(left, right, 0, top), "bar"))
        if right - left > 0.14 or not parts[at].defined:
            marks.append(
                Mark("label", [(middle, max(top - 0.14, 0.04))], "", text=shown(parts[at]))
            )
        if right - left > 0.024 * len(analysis.names[at]):
            ticks.append((middle, name(analysis.names[at])))
    if len(parts) > FEW:
        marks.append(Mark("area", [*outline, (1, outline[-1][1]), (1, 0)], "bar"))
    result = analysis.averages[kind][metric.key]
    if result.defined:
        marks.append(Mark("line", [(0, result.value), (1, result.value)], "second"))
    width = {
        "micro": f"width: the class's own {metric.populations[0].size}",
        "macro": "width: the same for every class",
        "weighted": "width: the class's support",
    }[kind]
    legend = [("bar", f"{metric.name} of each class"), ("second", f"{kind} {shown(result)}")]
    title = f"{metric.title} of each class, and the {kind} average"
    return Plot(kind, title, width, ticks, "", UNIT_TICKS, marks, legend)


def report(analysis: Multiclass) -> Grid:
    """In scikit-learn's order: the classes, accuracy or the micro row, then the averages."""
    keys = [metric.key for metric in analysis.metrics]
    rows: list[list[Words]] = [
        [
            name(analysis.names[at]),
            *(shown(analysis.per_class[key][at]) for key in keys),
            support(analysis.counts[at]),
        ]
        for at in weakest(analysis, 10)
    ]
    total = sum(map(support, analysis.counts))
    if not analysis.left_out:
        accuracy = shown(analysis.results["accuracy"])
        rows.append(
            [
                styled("accuracy", "strong"),
                *(accuracy if key == "f1" else "" for key in keys),
                total,
            ]
        )
    for kind, results in analysis.averages.items():
        if kind != "micro" or analysis.left_out:
            rows.append(
                [styled(f"{kind} avg", "strong"), *(shown(results[k]) for k in keys), total]
            )
    head = ["class", *(metric.name for metric in analysis.metrics), "support"]
    return Grid("The report", head, rows, "l" + "r" * len(head))


def report_text(analysis: Multiclass) -> Sentence:
    left_out, classes = analysis.left_out, len(analysis.listed)
    parts: list[Words] = ["The layout is that of scikit-learn's `classification_report`."]
    if classes > FEW:
        parts.append(
            f"Only the 10 classes with the lowest F1 are listed, the lowest first. The other "
            f"{classes - 10:,} count in the averages, and `--format json` has every one."
        )
    if left_out:
        parts.append(
            say(
                "A micro row stands in place of accuracy because {} {} in the data but not in "
                "`--classes`. The pooled counts no longer cover every row, so they need not "
                "equal accuracy.",
                series([*map(noun, left_out)]),
                is_are(len(left_out)),
            )
        )
    return joined(parts)
