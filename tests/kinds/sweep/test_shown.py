"""What a sweep shows, against a naive recount and scikit-learn."""

import numpy as np
import pytest
from shown import Page, agrees, number, placed, printed, recount, share
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def rows_of(seed, size):
    random = np.random.default_rng(seed)
    labels = random.integers(0, 2, size)
    return labels, np.clip(random.normal(0.4 + 0.2 * labels, 0.2), 0, 1).round(1 + (size > 50))


@pytest.mark.parametrize(("seed", "size"), [(0, 14), (1, 30), (2, 400)])
def test_each_threshold_shows_its_counts_and_its_point_on_each_curve(seed, size):
    y, s = rows_of(seed, size)
    for step in Page(tracer.sweep(y, s)).titled(r"threshold to \d"):
        cut = number(step.title)
        before, counts = recount(y, s > cut), recount(y, s >= cut)
        tp, fp, fn, tn = counts.values()
        rates = {"precision": tp / (tp + fp), "recall": tp / (tp + fn), "FPR": fp / (fp + tn)}
        assert step.counts() == counts and agrees(step.values(), rates)
        assert step.marked("lit") == {cell for cell in counts if counts[cell] > before[cell]}
        assert step.marks("roc", "circle") == [placed([(rates["FPR"], rates["recall"])])]
        assert step.marks("pr", "circle:not(.each)") == [
            placed([(rates["recall"], rates["precision"])])
        ]
        labels = step.soup.select(f'.scores .label[data-since="{step.moment:.0f}"]')
        written = {f"{c} {n}" for c, n in counts.items()} | {f"threshold {step.title.split()[-1]}"}
        assert {label.text for label in labels} == written
        up, right = tp > before["TP"], fp > before["FP"]
        assert f"moves {'diagonally' if up and right else 'up' if up else 'right'}" in step.lead


def test_the_slices_add_up_to_the_areas():
    y, s = rows_of(3, 16)
    page = Page(tracer.sweep(y, s))
    steps = [step.values() for step in page.titled(r"threshold to \d")]
    areas = {
        "ROC": ("ROC AUC", metrics.roc_auc_score(y, s)),
        "PR": ("average precision", metrics.average_precision_score(y, s)),
    }
    for curve, (name, area) in areas.items():
        assert page.article.values()[name] == printed(area)
        added = sum(values.get(f"{curve} area added", 0) for values in steps)
        assert added == pytest.approx(area, abs=0.004)


def test_the_strip_puts_each_score_in_the_lane_of_its_label():
    y, s = np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.6, 0.2, 0.1])
    dots = Page(tracer.sweep(y, s)).steps[0].marks("scores", "circle.row")
    found = {(round((x - 0.04) / 0.92, 2), int(height > 0.5)) for [(x, height)] in dots}
    assert found == {*zip(s, y)}


def test_a_chosen_threshold_shows_the_counts_of_the_best_one():
    y, s = rows_of(4, 25)
    best = max(sorted({*s}, reverse=True), key=lambda cut: round(metrics.f1_score(y, s >= cut), 9))
    [step] = Page(tracer.sweep(y, s)).titled("best F1")
    assert step.counts() == recount(y, s >= best) and number(step.lead) == best


def test_each_rank_shows_precision_and_recall_at_k():
    found = np.random.default_rng(5).integers(0, 2, 12)
    for step in Page(tracer.sweep(ranking=found, relevant=10)).titled(r"^rank \d"):
        k = int(number(step.title))
        hits = int(found[:k].sum())
        expected = {f"precision at {k}": share(hits, k), f"recall at {k}": share(hits, 10)}
        assert agrees(step.values(), expected) and step.is_error == (not found[k - 1])
        assert int(step.table("k", "found")[-1]["found"]) == hits


def test_each_class_has_its_own_areas_in_the_results():
    random = np.random.default_rng(6)
    y, s = random.integers(0, 3, 40), random.random((40, 3))
    lines = Page(tracer.sweep(y, s, average="macro")).article.table("class", "ROC AUC")
    areas = [metrics.roc_auc_score(y == code, s[:, code]) for code in range(3)]
    areas += [np.mean(areas), np.average(areas, weights=np.bincount(y))]
    assert [number(line["ROC AUC"]) for line in lines] == [*map(printed, areas)]


@pytest.mark.parametrize(
    ("sections", "simple", "drawn"),
    [
        ("what-if", False, ["scores", "roc"]),
        ("what-if", True, ["scores"]),
        ("what-if,curves", True, ["scores", "roc", "pr"]),
    ],
)
def test_a_simple_what_if_has_curves_only_with_their_section(sections, simple, drawn):
    page = Page(tracer.sweep(example="screening", sections=sections, simple=simple))
    assert [each["data-figure"] for each in page.soup.select(".what-if figure")] == drawn
