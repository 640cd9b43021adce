"""What a binary walkthrough shows, against a naive recount."""

import re

import numpy as np
import pytest
from shown import Page, agrees, number, placed, printed, recount, share

import tracer


def rows_of(seed, size):
    random = np.random.default_rng(seed)
    labels = random.random(size) < 0.45
    return labels.astype(int), (labels ^ (random.random(size) < 0.35)).astype(int)


def rates_of(counts):
    tp, fp, fn, _ = counts.values()
    return {"precision": share(tp, tp + fp), "recall": share(tp, tp + fn)}


@pytest.mark.parametrize(("seed", "size"), [(0, 17), (1, 9), (2, 300)])
def test_each_step_shows_the_counts_of_its_prefix_and_lights_its_row(seed, size):
    y, p = rows_of(seed, size)
    cell_of = [max(one, key=one.get) for one in map(recount, y[:, None], p[:, None])]
    for step in Page(tracer.trace(y, p)).titled(r"index \d"):
        at = int(number(step.title))
        counts = recount(y[: at + 1], p[: at + 1])
        assert step.counts() == counts and agrees(step.values(), rates_of(counts))
        assert step.marked("lit") == {cell_of[at]} and step.is_error == (y[at] != p[at])
        now = counts[cell_of[at]]
        assert re.search(rf"{cell_of[at]} goes from {now - 1} to {now}\b", step.lead)
        assert step.soup.select_one("mark").text.split()[0] == cell_of[at].lower()
        assert number(step.soup.select_one("tr[aria-current] td").text) == at
        for name, cell in step.cells().items() if size <= 50 else ():
            assert cell.tokens == [row for row in range(at + 1) if cell_of[row] == name]


@pytest.mark.parametrize("size", [2, 300])
def test_the_invariant_sets_the_first_rows_counts_beside_a_recount(size):
    y, p = rows_of(1, size)
    page = Page(tracer.trace(y, p, sections="invariant", simple=True))
    assert len(page.steps) == min(size, 6)
    for seen, step in enumerate(page.steps, 1):
        counts, line = recount(y[:seen], p[:seen]), page.article.table("recount")[seen - 1]
        assert step.counts() == counts == {cell: int(line[cell]) for cell in counts}
        assert line["recount"] == " ".join(f"{cell}={n}" for cell, n in counts.items())
        assert line["sum"] == str(seen) and line["recount"] in step.lead
        assert step.table("sum")[-1].items() <= line.items()


def test_the_chart_marks_each_metric_where_it_stands():
    y, p = rows_of(3, 20)
    y[0] = p[0] = 1  # so that neither is ever undefined
    for step in Page(tracer.trace(y, p)).titled(r"index \d"):
        at = int(number(step.title))
        for tone, value in zip(
            ("first", "second"), rates_of(recount(y[: at + 1], p[: at + 1])).values()
        ):
            assert step.marks("running", f"circle.{tone}") == [placed([(at / 19, float(value))])]


@pytest.mark.parametrize("seed", range(2))
def test_the_tables_hold_the_counts_and_the_results(seed):
    y, p = rows_of(seed, 23)
    article = Page(tracer.trace(y, p)).article
    for at, line in enumerate(article.table("index", "TP")):
        counts = recount(y[: at + 1], p[: at + 1])
        assert {cell: int(line[cell]) for cell in counts} == counts
    tp, fp, fn, tn = counts.values()
    fractions = {line["metric"]: line["fraction"] for line in article.table("metric", "fraction")}
    assert article.counts() == counts
    assert (fractions["precision"], fractions["recall"]) == (f"{tp}/{tp + fp}", f"{tp}/{tp + fn}")
    assert (fractions["specificity"], fractions["NPV"]) == (f"{tn}/{tn + fp}", f"{tn}/{tn + fn}")


@pytest.mark.parametrize(
    ("metric", "cells"),
    [("precision", "TP FP"), ("recall", "TP FN"), ("specificity", "TN FP"), ("f1", "TP FP FN")],
)
def test_a_denominator_is_outlined(metric, cells):
    page = Page(tracer.trace(counts="tp=3,fp=1,fn=4,tn=6", metrics=metric))
    for step in page.titled(f"^{metric}: "):
        assert step.marked("inside") == {*cells.split()}


def test_the_summary_tells_false_alarms_from_misses():
    [step] = Page(tracer.trace(counts="tp=3,fp=2,fn=5,tn=7")).titled("confusion matrix")
    assert re.search(r"10 of 17\b.* 2 false [^()]*\(FP.* 5 [^()]*\(FN", step.lead)


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_and_the_dots_split_the_population_as_the_rates_say(seed):
    found, cleared, ill = np.random.default_rng(seed).choice(range(1, 10), 3, replace=False)
    rates = f"sensitivity={found}0%,specificity={cleared}0%,prevalence={ill}0%"
    article = Page(tracer.trace(rates=rates, population=1000)).article
    tp, tn = 10 * ill * found, 10 * (10 - ill) * cleared
    fn, fp = 100 * ill - tp, 100 * (10 - ill) - tn
    tree, cells = article.picture("tree"), {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    counts = cells | {"first-actual": tp + fn, "second-actual": fp + tn}
    [outline] = tree.marks("polyline[data-term]")
    left, right = (end(x for x, _ in outline.points) for end in (min, max))
    for term, count in counts.items():
        label, *_ = tree.marks(f"text[data-term={term}]")
        assert number(label.text) == count
        if term in cells:
            assert (left < label.points[0][0] < right) == (term in ("tp", "fp"))
        [branch] = tree.marks(f"polygon[data-term={term}]:not(.bar)")
        width = 424 * (branch.points[-1][0] - branch.points[0][0])
        assert width == pytest.approx(max(28 * count / 1000, 1.5), abs=0.15)
    assert f"positive tests: {tp + fp}" in tree.texts()
    assert article.values()["positive tests"] == tp + fp
    assert article.soup.select(f".working [data-term={outline.term}]")
    for cell in ("tp", "fp"):
        assert sum(map(len, article.marks("dots", f".{cell}"))) == cells[cell]
    assert article.marks("ppv", "circle") == [placed([(ill / 10, tp / (tp + fp))])]
    half = next(
        line for line in article.table("prevalence") if line["prevalence"].startswith("50%")
    )
    assert number(half["PPV"]) == printed(found / (found + 10 - cleared))
    assert number(half["NPV"]) == printed(cleared / (cleared + 10 - found))


@pytest.mark.parametrize(
    ("rows", "counts", "lines"),
    [("actual", (5, 2, 1, 7), ("row", "column")), ("predicted", (5, 1, 2, 7), ("column", "row"))],
)
def test_the_words_for_a_given_matrix_follow_its_way_round(rows, counts, lines):
    [step] = Page(tracer.trace(matrix="5,1;2,7", classes="1,0", matrix_rows=rows)).titled(
        "as given"
    )
    assert step.values() == dict(zip(("TP", "FP", "FN", "TN"), counts))
    assert re.search("its {} is FN.* its {} is FP".format(*lines), step.text)
    (_, right), (below, _) = step.matrices()[0]
    assert (right.count, below.count) == (1, 2)
    assert ("fn" in right.states, "fn" in below.states) == (rows == "actual", rows == "predicted")
