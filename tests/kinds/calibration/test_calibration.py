"""Probabilities: the results against scikit-learn, and what the page shows."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from shown import Page, agrees, number, placed, printed
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.proportion import proportion_confint

import tracer
from tracer.count import plain

pytestmark = pytest.mark.filterwarnings("ignore")


def drawn(seed, rows=40):
    """Many scores lie on a bin's edge."""
    dice = np.random.default_rng(seed)
    scores = (
        dice.integers(1, 20, rows) / 20 if seed % 2 else dice.uniform(0.01, 0.99, rows).round(3)
    )
    return (dice.random(rows) < scores**2).astype(int), scores, dice.integers(0, 4, rows)


@pytest.mark.parametrize("precision", [np.float64, np.float32])
def test_each_rows_sums_can_be_redone_from_the_digits_shown(precision):
    dice = np.random.default_rng(3)
    scores = (1 / (1 + np.exp(dice.normal(0, 6, 48)))).astype(precision)
    text = tracer.calibration(dice.integers(0, 2, 48), scores).to_text()
    logs = re.findall(r"-ln\((\S+)\) = ([\d.]+)", text)
    squares = re.findall(r"\(1 - (\S+)\)\^2 = ([\d.]+)", text)
    assert len(logs) >= 45 and len(squares) >= 45
    for work, pairs in ((lambda p: -math.log(p), logs), (lambda p: (1 - p) ** 2, squares)):
        for given, result in pairs:
            half_a_unit = 0.5001 * 10 ** -len(result.partition(".")[2])
            assert work(float(given)) == pytest.approx(float(result), abs=half_a_unit)


def test_the_tutorials_exercise():
    found = tracer.calibration(
        [1] * 5 + [0] * 5, [0.8, 0.9, 0.9, 0.6, 0.8, 0.1, 0.4, 0.2, 0.1, 0.3]
    )
    assert (f"{found.metrics['log_loss']:.4f}", found.metrics["brier"].value) == ("0.2469", 0.057)


@pytest.mark.parametrize("seed", range(20))
def test_every_result_agrees_with_scikit_learn(seed):
    y, scores, weights = drawn(seed)
    weights, count = weights if seed % 4 > 1 else None, (10, 5, 20, 1, 7)[seed % 5]
    found = tracer.calibration(y, scores, sample_weight=weights, bins=count).to_dict()
    for key, peer in (("brier", metrics.brier_score_loss), ("log_loss", metrics.log_loss)):
        expected = peer(y, scores, sample_weight=weights)
        assert found["metrics"][key]["value"] == pytest.approx(expected, abs=1e-9)
    repeated = (np.repeat(each, 1 if weights is None else weights) for each in (y, scores))
    shares, means = calibration_curve(*repeated, n_bins=count)
    filled = [each for each in found["bins"] if each["rows"]]
    assert len(found["bins"]) == count
    assert [b["positives"] / b["rows"] for b in filled] == pytest.approx(shares, abs=1e-9)
    assert [b["mean_score"] for b in filled] == pytest.approx(means, abs=1e-9)
    ece = np.average(abs(shares - means), weights=[b["rows"] for b in filled])
    assert found["metrics"]["ece"]["value"] == pytest.approx(ece, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_each_step_and_the_diagram_show_a_recount(seed):
    y, scores, _ = drawn(seed, 25)
    page = Page(tracer.calibration(y, scores))
    for at, step in enumerate(page.titled("^Index")):
        given = scores[at] if y[at] else 1 - scores[at]
        assert agrees(
            step.values(), {"squared error": (1 - given) ** 2, "log penalty": -math.log(given)}
        )
        assert step.marks("penalties", "circle.second") == [placed([(given, (1 - given) ** 2 / 4)])]
        means = plain.penalties([(a, b, 1) for a, b in zip(y[: at + 1], scores)])
        sums = [number(row["sum"]) for row in step.table("so far")[:2]]
        assert sums == [printed(mean * (at + 1)) for mean in means]
    shares, means = calibration_curve(y, scores, n_bins=10)
    [step] = page.titled("reliability")
    assert step.marks("reliability", "circle") == [placed([spot]) for spot in zip(means, shares)]
    rows = [row["positives/rows"].split()[0].split("/")[1] for row in step.table("bin")]
    assert step.picture("reliability").texts(".count") == rows
    for row, line, mean in zip(
        step.table("bin"), step.marks("reliability", ".whisker"), means, strict=True
    ):
        counts = [*map(int, row["positives/rows"].split()[0].split("/"))]
        low, high = proportion_confint(*counts, method="wilson")
        assert line == placed([(mean, low), (mean, high)])


def test_the_two_examples_rank_their_rows_alike():
    areas = [
        tracer.sweep(example=name).metrics["roc_auc"] for name in ("calibrated", "overconfident")
    ]
    assert areas[0] == areas[1]


def test_a_probability_of_0_is_guarded_and_named(run, data):
    line = "calibration --labels 0,1,1 --scores 0.2,0,0.9"
    assert data(line)["metrics"]["log_loss"] == {"value": None, "fraction": None, "guarded": True}
    clipped = metrics.log_loss([0, 1, 1], [0.2, 0, 0.9])
    assert (
        "index 1 gave a probability of 0" in run(line).prose and f"{clipped:.3f}" in run(line).out
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--example logits", "sigmoid"),
        ("--example calibrated --bins 0", "from 1"),
    ],
)
def test_what_is_no_probability_is_refused(line, words, refused):
    assert words in refused(f"calibration {line}")


def test_what_if_changes_one_row(run, visit, accessible):
    run("calibration --labels 1,0,1 --scores 0.8,0.4,0.6 -o page.html")
    page = visit(Path("page.html"), "#row=1&score=0.99")
    values = page.locator(".what-if .value strong")
    expected = [
        peer([1, 0, 1], [0.8, 0.99, 0.6]) for peer in (metrics.brier_score_loss, metrics.log_loss)
    ]
    assert [*map(float, values.all_inner_texts())] == [*map(printed, expected)]
    page.get_by_role("slider", name="Probability").press("End")
    assert values.all_inner_texts()[1] == "infinite*"
    assert "logarithm of 0" in page.locator(".what-if").inner_text()
    clipped = metrics.log_loss([1, 0, 1], [0.8, 1, 0.6])
    assert float(page.locator(".what-if .clipped").inner_text()) == printed(clipped)
    accessible(page)


def test_what_if_shows_a_tiny_score_whole_among_many_classes(visit, tmp_path):
    scores = [[4.52889e-6, 0.5, 0.49999547111], [0.2, 0.5, 0.3], [0.1, 0.3, 0.6]]
    (tmp_path / "page.html").write_text(tracer.calibration([0, 1, 2], scores).to_html())
    page = visit(tmp_path / "page.html", "#row=0")
    slider = page.get_by_role("slider", name="Probability")
    assert float(slider.get_attribute("aria-valuetext")) == pytest.approx(4.53e-6)
    slider.press("End")
    expected = metrics.log_loss([0, 1, 2], [[1, 0, 0], *scores[1:]])
    assert [*map(float, page.locator(".what-if .value strong").all_inner_texts())] == [
        printed(expected)
    ]


def test_a_score_below_1_never_passes_for_1(run):
    said = run("calibration --labels 0,1 --scores 0.99999999999,0.5 --sections input").out
    assert "0.99999999999," in said


def test_a_large_penalty_is_said_to_be_drawn_lower():
    assert "drawn at 4 if it is larger" in tracer.calibration([0, 1], [0.999, 0.5]).to_html()


def test_one_certain_error_does_not_condemn_a_good_model():
    labels, scores = [1, 0] * 200 + [1], [0.97, 0.03] * 200 + [0]
    said = " ".join(tracer.calibration(labels, scores, brief=True).to_text().split())
    assert f"infinite*, clipped log loss {metrics.log_loss(labels, scores):.3f}" in said
    assert "worse" not in said


def test_the_formula_of_a_weighted_ece_names_the_weights_that_it_multiplies():
    found = tracer.calibration([0, 1, 1], scores=[0.25, 0.25, 0.75], sample_weight=[5, 2, 3])
    text = " ".join(str(found).split())
    assert "sum of (weight x gap) / total weight = (7 x 0.0357 + 3 x 0.25) / 10" in text


def test_of_rows_that_cost_the_same_the_earliest_are_shown():
    labels = [int(at % 40 != 25) for at in range(400)]  # ten equal mistakes, from index 25
    steps = Page(tracer.calibration(labels, [0.9] * 400)).steps
    shown = {int(at) for step in steps for at in re.findall(r"Index (\d+):", step.title)}
    assert {25, 65, 105} <= shown
