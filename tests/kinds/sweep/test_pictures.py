"""Each picture of a sweep, read back from its SVG and recounted."""

from itertools import product

import numpy as np
import pytest
from shown import Page, Picture, number, placed, recount
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def rows_of(seed, size, places):
    random = np.random.default_rng(seed)
    labels = random.permutation(size) % 5 < 2
    scores = np.clip(random.normal(0.4 + 0.2 * labels, 0.2), 0, 1).round(places)
    return labels.astype(int), scores, random.integers(0, 5, size) / 2


def picture_in(walkthrough, title, name):
    [step] = Page(walkthrough).titled(title)
    return step, step.picture(name)


def filled(picture):
    return [mark for mark in picture.marks("polygon") if mark.term]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("size", "places"),
    [(12, 1), (70, 1), (300, 1), (300, 4), pytest.param(1_000_000, 6, marks=pytest.mark.slow)],
)
def test_the_filled_parts_are_the_areas(size, places, weighted):
    y, s, w = rows_of(size, size, places)
    w = w if weighted else None
    page = Page(tracer.sweep(y, s, sample_weight=w, sections="working"))
    auc = metrics.roc_auc_score(y, s, sample_weight=w)
    precision = metrics.average_precision_score(y, s, sample_weight=w)
    areas = {"roc": auc, "pairs": auc, "pr": precision}
    for step, (name, area) in zip(page.steps, areas.items(), strict=True):
        drawn = sum(mark.area for mark in filled(step.picture(name)))
        assert drawn == pytest.approx(area, abs=0.004 if name == "pr" else 0.001)


def test_each_cell_of_the_grid_is_filled_as_its_two_scores_say():
    y, s, _ = rows_of(3, 14, 1)
    _, grid = picture_in(tracer.sweep(y, s), "fraction of pairs", "pairs")
    ups, acrosses = (sorted(s[y == label], reverse=True) for label in (1, 0))
    assert [float(text) for text in grid.texts(".tick")] in (
        [*ups, *acrosses],
        [*acrosses, *ups],
    )
    cell = 1 / (len(ups) * len(acrosses))
    ties = [mark.area for mark in filled(grid) if mark.term == "second"]
    assert ties and ties == pytest.approx(
        [cell / 2] * sum(a == b for a in ups for b in acrosses), abs=0.001
    )
    [stairs] = [mark.points[1:-1:2] for mark in filled(grid) if mark.term == "first"]
    assert [round(height * len(ups)) for _, height in stairs] == [
        sum(a > b for a in ups) for b in acrosses
    ]


@pytest.mark.parametrize(("title", "name"), [("under the ROC", "roc"), ("under the prec", "pr")])
def test_each_slice_has_the_term_and_the_area_of_its_part_of_the_sum(title, name):
    y, s = [1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.5, 0.5, 0.1]
    step, picture = picture_in(tracer.sweep(y, s), title, name)
    expected = {"roc": [1 / 9, 5 / 18, 1 / 3], "pr": [1 / 3, 2 / 9, 1 / 5]}[name]
    assert [mark.area for mark in filled(picture)] == pytest.approx(expected, abs=0.001)
    written = [part["data-term"] for part in step.soup.select(".working [data-term]")]
    assert written == [mark.term for mark in filled(picture)] and len({*written}) == 3


def test_random_guessing_is_level_with_the_prevalence():
    y, s, _ = rows_of(1, 20, 2)
    _, picture = picture_in(tracer.sweep(y, s), "under the prec", "pr")
    assert [m.points for m in picture.marks(".chance")] == [placed([(0, 0.4), (1, 0.4)])]


@pytest.mark.parametrize("inclusive", [True, False])
def test_the_rows_that_cross_the_threshold_stand_out(inclusive):
    y, s, _ = rows_of(2, 16, 1)
    passed = np.zeros(16, bool)
    for step in Page(tracer.sweep(y, s, inclusive=inclusive)).titled(r"threshold to \d"):
        now = s >= number(step.title) if inclusive else s > number(step.title)
        dots = step.marks("scores", ".crossing")
        found = [(round((x - 0.04) / 0.92, 1), int(up > 0.45)) for [(x, up)] in dots]
        assert sorted(found) == sorted(zip(s[now & ~passed], y[now & ~passed]))
        passed = now


def test_many_scores_make_a_histogram_for_each_class():
    y, s, _ = rows_of(4, 300, 6)
    lanes = Page(tracer.sweep(y, s)).steps[0].marks("scores", ".rows")
    for label, outline in zip((1, 0), lanes, strict=True):
        rows, _ = np.histogram(s[y == label], 40, (0, 1))
        heights = np.array([up - outline[0][1] for _, up in outline[1::4]])
        assert heights / heights.max() == pytest.approx(rows / rows.max(), abs=0.02)


def test_each_chosen_threshold_shows_its_point():
    y, s, _ = rows_of(5, 30, 2)
    page = Page(tracer.sweep(y, s, min_recall=0.9, costs="fp=1,fn=2"))
    for title, name in (("best F1", "pr"), ("recall at least", "pr"), ("lowest cost", "roc")):
        [step] = page.titled(title)
        tp, fp, fn, tn = recount(y, s >= number(step.lead)).values()
        spots = {"pr": (tp / (tp + fn), tp / (tp + fp)), "roc": (fp / (fp + tn), tp / (tp + fn))}
        assert step.marks(name, "circle:not(.each)") == [placed([spots[name]])]
        assert step.soup.select_one(".main figure")["data-figure"] == name


def test_the_gains_chart_marks_the_top_rows():
    y, s, _ = rows_of(6, 40, 6)
    [step] = Page(tracer.sweep(y, s, top=10)).titled("top 10")
    recall = y[np.argsort(-s)[:10]].sum() / y.sum()
    assert step.marks("gains", "circle") == [placed([(0.25, recall)])]


def test_the_gains_chart_names_the_rows_that_a_share_rounds_up_to():
    y, s, _ = rows_of(6, 12, 6)
    picture = Picture(tracer.sweep(y, s, top="10%", figure="gains").to_svg())
    assert f"top 2 rows: recall {y[np.argsort(-s)[:2]].sum() / y.sum():.3f}" in picture.texts()


def test_a_still_names_its_area_and_a_growing_curve_does_not():
    y, s, _ = rows_of(8, 15, 1)
    auc, precision = metrics.roc_auc_score(y, s), metrics.average_precision_score(y, s)
    said = {"roc": f"AUC {auc:.3f}", "pr": f"precision {precision:.3f}", "pairs": f"AUC, {auc:.3f}"}
    for name, words in said.items():
        assert words in " ".join(Picture(tracer.sweep(y, s, figure=name).to_svg()).texts())
    step = Page(tracer.sweep(y, s)).titled(r"threshold to \d")[0]
    assert said["roc"] not in " ".join(step.picture("roc").texts())


def test_each_of_a_few_thresholds_has_a_dot_on_the_precision_recall_curve():
    y, s, _ = rows_of(8, 15, 1)
    precisions, recalls, _ = metrics.precision_recall_curve(y, s)
    dots = Picture(tracer.sweep(y, s, figure="pr").to_svg()).marks("circle")
    assert [dot.points for dot in dots] == [placed([at]) for at in zip(recalls, precisions)][-2::-1]


def test_a_ranking_shows_its_items_and_the_precision_at_each_rank_so_far():
    found = np.random.default_rng(7).integers(0, 2, 20)
    for step in Page(tracer.sweep(ranking=found)).titled(r"^rank \d"):
        k, picture = int(number(step.title)), step.picture("ranking")
        first = 0 if k <= 12 else 12
        letters = [mark.text for mark in picture.marks("text") if mark.text in "RN"]
        assert letters == ["NR"[each] for each in found[first : first + 12]]
        bars = picture.marks("polygon:not(.outline)")
        precisions = [found[:rank].mean() for rank in range(first + 1, k + 1)]
        assert [(bar.points[1][1] - 0.2) / 0.7 for bar in bars] == pytest.approx(
            precisions, abs=0.002
        )


def test_each_curve_has_its_own_step_only_where_no_step_follows():
    def titles(sections):
        return [s.title for s in Page(tracer.sweep(example="needle", sections=sections)).steps]

    assert titles("curves") == ["The ROC curve", "The precision-recall curve"]
    assert titles("curves,working")[:2] == ["The curves", "ROC AUC: the area under the ROC curve"]


@pytest.mark.parametrize("threshold", [0, 0.04, 0.15, 0.5, 0.95, 1])
def test_the_threshold_strikes_through_no_label(threshold, visit, tmp_path):
    path = tmp_path / "scores.svg"
    tracer.sweep(example="screening", threshold=threshold, figure="scores").save(path)
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    page = visit(path)
    lines, labels = (page.eval_on_selector_all(f".marks {s}", boxes) for s in ("polyline", "text"))
    assert sum(line["height"] for line in lines) > 100 and len(labels) == 7
    for line, label in product(lines, labels):
        is_beside = line["right"] < label["left"] or label["right"] < line["left"]
        assert is_beside or line["bottom"] < label["top"] + 2 or label["bottom"] < line["top"] + 2
