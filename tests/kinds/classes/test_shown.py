"""What a walkthrough of many classes shows, against scikit-learn."""

from itertools import pairwise

import numpy as np
import pytest
from shown import Page, Picture, agrees, number, printed
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
NAMES = ["ash", "elm", "oak", "yew"]


def rows_of(seed, size):
    random = np.random.default_rng(seed)
    labels = np.r_[NAMES, random.choice(NAMES, size - 4, p=[0.5, 0.25, 0.15, 0.1])]
    wrong = (random.random(size) < 0.45) & (np.arange(size) > 3)
    return labels, np.where(wrong, random.choice(NAMES, size), labels)


def grid_of(part):
    return [[cell.count for cell in row] for row in part.matrices()[0]]


@pytest.mark.parametrize(("seed", "size"), [(0, 18), (1, 200)])
def test_each_step_shows_the_matrix_of_its_prefix_and_lights_its_cell(seed, size):
    y, p = rows_of(seed, size)
    for step in Page(tracer.trace(y, p)).titled(r"index \d"):
        at = int(number(step.title))
        grid = metrics.confusion_matrix(y[: at + 1], p[: at + 1], labels=NAMES)
        a, b = NAMES.index(y[at]), NAMES.index(p[at])
        assert grid_of(step) == grid.tolist() and step.axes() == [NAMES, NAMES]
        assert step.lit() == [(a, b)] and step.is_error == (a != b)
        changes = {line["class"]: line for line in step.table("class", "TP")}
        fn, fp = grid[a].sum() - grid[a, a], grid[:, b].sum() - grid[b, b]
        moved = [(a, "TP", grid[a, a])] if a == b else [(a, "FN", fn), (b, "FP", fp)]
        for code, cell, count in moved:
            assert changes[NAMES[code]][cell] == f"{count - 1} -> {count}"


def test_each_class_has_its_cross_marked_and_its_values_worked():
    y, p = rows_of(2, 40)
    expected = zip(*metrics.precision_recall_fscore_support(y, p)[:3])
    steps = Page(tracer.trace(y, p)).titled("against the rest")
    for code, (step, values) in enumerate(zip(steps, expected, strict=True)):
        assert agrees(step.values(), dict(zip(("precision", "recall", "F1"), values)))
        for a, row in enumerate(step.matrices()[0]):
            for b, cell in enumerate(row):
                tag = {(True, True): "tp", (True, False): "fn", (False, True): "fp"}
                assert tag.get((a == code, b == code), "outside") in cell.states


@pytest.mark.parametrize("average", ["micro", "macro", "weighted"])
def test_an_average_is_drawn_as_bars_as_wide_as_their_votes(average):
    y, p = rows_of(3, 40)
    [step] = Page(tracer.trace(y, p)).titled(f"^{average} average")
    votes = {"micro": p, "macro": np.array(NAMES), "weighted": y}[average]
    bars = [
        (right - left, top)
        for (left, _), (_, top), (right, _), _ in step.picture("averages").scaled("polygon")
    ]
    heights = metrics.precision_score(y, p, average=None)
    assert bars == [
        pytest.approx(((votes == name).mean(), top), abs=2e-4) for name, top in zip(NAMES, heights)
    ]
    value = metrics.precision_score(y, p, average=average)
    [[(_, level), _]] = step.picture("averages").scaled("polyline")
    assert (level, step.values()[f"{average} precision"]) == (printed(value), printed(value))


def test_the_report_is_scikit_learns():
    y, p = rows_of(4, 60)
    report = metrics.classification_report(y, p, output_dict=True)
    for line in Page(tracer.trace(y, p)).article.table("class", "support"):
        if line["class"] == "accuracy":
            assert number(line["F1"]) == printed(report["accuracy"])
        else:
            shown = [number(line[key]) for key in ("precision", "recall", "F1", "support")]
            assert shown == [*map(printed, report[line["class"]].values())]


def test_many_classes_list_their_commonest_confusions():
    random = np.random.default_rng(5)
    y, p = random.integers(0, 15, (2, 600))
    grid = metrics.confusion_matrix(y, p)
    lines = [[*map(int, line.values())] for line in Page(tracer.trace(y, p)).article.table("count")]
    assert all(grid[label, said] == count for label, said, count in lines)
    assert [count for *_, count in lines] == sorted(grid[~np.eye(15, dtype=bool)])[:-11:-1]


@pytest.mark.parametrize("classes", [2, 10, 100])
def test_the_still_picture_has_the_areas_of_macro_and_weighted(classes):
    random = np.random.default_rng(classes)
    y = np.r_[:classes, random.integers(classes, size=300) // 2]
    p = np.where(random.random(len(y)) < 0.4, random.integers(classes, size=len(y)), y)
    picture = Picture(tracer.trace(y, p, average="macro", figure="averages").to_svg())
    for average, line in zip(("macro", "weighted"), picture.scaled("polyline"), strict=True):
        (start, level), (end, _) = line
        bars = [bar for bar in picture.scaled("polygon") if start - 0.01 < bar[0][0] < end]
        area = sum((b - a) * (u + v) / 2 for bar in bars for (a, u), (b, v) in pairwise(bar))
        expected = metrics.f1_score(y, p, average=average)
        assert [level, area / (end - start)] == pytest.approx([expected] * 2, abs=0.01)
