"""The counts and rates at named thresholds, and the table of all thresholds."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
from cases import output
from sklearn.metrics import confusion_matrix, f1_score

import tracer
from tracer.errors import InputError, InvariantError
from tracer.kinds.sweep import COMMAND
from tracer.kinds.sweep.figures import curves
from tracer.playground.filling import options_of

pytestmark = pytest.mark.filterwarnings("ignore")
LABELS, SCORES = [1, 1, 0, 1, 0, 1, 0, 0], [0.95, 0.85, 0.8, 0.65, 0.55, 0.4, 0.3, 0.1]
TYPED = f"--labels {','.join(map(str, LABELS))} --scores {','.join(map(str, SCORES))}"


def table(text, title):
    """The lines of the first table under a title."""
    lines = text.split(title + "\n")[1].split("\n\n")[1].splitlines()[2:]
    return [re.split(r"\s{2,}", line.strip()) for line in lines]


def test_tpr_and_fpr_of_eight_rows_at_six_thresholds():
    asked = [0.9, 0.8, 0.6, 0.4, 0.2, 0.1]
    text = tracer.sweep(LABELS, SCORES, threshold=asked, brief=True).to_text()
    lines = table(text, "The counts and rates at your thresholds")
    assert [float(line[0]) for line in lines] == asked
    assert [float(line[6]) for line in lines] == [0.25, 0.5, 0.75, 1, 1, 1]
    assert [float(line[7]) for line in lines] == [0, 0.25, 0.25, 0.5, 0.75, 1]


def test_the_lowest_precision_of_five_rows():
    text = tracer.sweep([1, 0, 0, 1, 1], [0.9, 0.7, 0.6, 0.3, 0.2], brief=True).to_text()
    lines = table(text, "The table of all thresholds")
    assert [line[5] for line in lines] == ["1.000", "0.500", "0.333", "0.500", "0.600"]
    assert "lowest precision is 1/3 (0.333), when the threshold is 0.6." in " ".join(text.split())


@pytest.mark.parametrize("size", [50, 51])
def test_only_a_short_sweep_has_the_table_of_all_thresholds(size):
    text = tracer.sweep(np.arange(size) % 2, np.arange(size) / 100, brief=True).to_text()
    assert ("The table of all thresholds" in text) == (size == 50)


@pytest.mark.parametrize("seed", range(20))
def test_the_precision_that_is_called_lowest_is_lowest(seed):
    rng, inclusive = np.random.default_rng(seed), bool(seed % 2)
    labels, scores = np.array([0, 1, *rng.integers(0, 2, 7)]), rng.integers(1, 10, 9) / 10
    text = " ".join(tracer.sweep(labels, scores, inclusive=inclusive, brief=True).to_text().split())
    value, where = re.search(r"lowest precision.*?(\d\.\d{3})\)?, when.*? is (\S+)", text).groups()

    def precision(passing):
        return Fraction(int(labels[passing].sum()), int(passing.sum()))

    lowest = min(precision(scores >= each) for each in scores)
    cut = -1 if where == "below" else float(where.rstrip(".,"))
    assert float(value) == pytest.approx(lowest, abs=0.00051)
    assert precision(scores >= cut if inclusive else scores > cut) == lowest


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("inclusive", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_each_group_has_scikit_learns_counts_at_any_threshold(dtype, inclusive, weighted):
    rng = np.random.default_rng(3)
    labels, tenths, sites = rng.integers(0, 2, 60), rng.integers(1, 10, 60), np.arange(60) % 2
    weights = rng.integers(0, 5, 60) / 2 if weighted else np.ones(60)
    asked = [7, 1e60, 1, -30, 3, 4.5, 9, 7]
    data = tracer.sweep(
        labels,
        (tenths / 10).astype(dtype),
        threshold=[each / 10 for each in asked],
        inclusive=inclusive,
        sample_weight=weights if weighted else None,
        by=sites,
    ).to_dict()
    parts = [(data, sites >= 0), *((data["groups"][str(n)], sites == n) for n in (0, 1))]
    for part, rows in parts:
        for cut, found in zip(asked, part["at_thresholds"], strict=True):
            pair = labels[rows], (tenths >= cut if inclusive else tenths > cut)[rows]
            cells = confusion_matrix(*pair, sample_weight=weights[rows]).ravel()
            assert found["threshold"] == cut / 10
            assert found["counts"] == dict(zip(("tn", "fp", "fn", "tp"), cells))
            f1 = f1_score(*pair, sample_weight=weights[rows])
            assert found["metrics"]["f1"]["value"] == pytest.approx(f1)


def test_the_option_may_be_repeated_or_be_one_number():
    data = json.loads(output(f"sweep {TYPED} --threshold 0.2,0.9 --threshold -1", "json"))
    assert [each["threshold"] for each in data["at_thresholds"]] == [0.2, 0.9, -1]
    [one] = tracer.sweep(LABELS, SCORES, threshold=0.9).to_dict()["at_thresholds"]
    assert one["counts"] == {"tp": 1, "fp": 0, "fn": 3, "tn": 4}


def test_the_curves_mark_each_threshold_that_has_a_place():
    made = COMMAND.run(labels=LABELS, scores=SCORES, threshold=[0.6, 0.62, 2])
    roc, pr = curves(made.analysis)
    assert [m.points for m in roc.marks if "named" in m.tone] == [[(0.25, 0.75)], [(0, 0)]]
    assert [m.points for m in pr.marks if "named" in m.tone] == [[(0.75, 0.75)]]
    assert [m.text for m in roc.marks if m.shape == "label"] == ["0.6, 0.62", "2"]


def test_a_wrong_point_fails_the_recount():
    analysis = COMMAND.run(labels=LABELS, scores=SCORES, threshold=0.6).analysis
    analysis.named[0] = analysis.named[0]._replace(point=1)
    with pytest.raises(InvariantError):
        analysis.verify()


def test_a_lessons_values_are_those_at_the_last_threshold():
    values = COMMAND.run(labels=LABELS, scores=SCORES, threshold=[0.2, 0.9]).values()
    assert values.written_as("recall").text == "0.250"


@pytest.mark.parametrize(
    "given",
    [
        {"ranking": "RNR", "threshold": 1},
        {"example": "top-k", "average": "macro", "threshold": 0.5},
        {"labels": LABELS, "scores": SCORES, "threshold": []},
        {"labels": LABELS, "scores": SCORES, "threshold": "0.5,high"},
        {"labels": [1, 0], "scores": [1, 2], "assume": "ranks", "threshold": 1},
    ],
)
def test_thresholds_that_cannot_be_used_are_refused(given):
    with pytest.raises(InputError, match="threshold"):
        tracer.sweep(**given)


def test_check_keeps_its_one_threshold_beside_an_area():
    line = f"check {TYPED} --threshold 0.9 --answer recall=0.25 --answer auc=13/16"
    assert [each["correct"] for each in json.loads(output(line, "json"))["answers"]] == [True, True]


def test_the_playgrounds_threshold_stays_out_of_its_sweep():
    form = {"view": "sweep", "labels": "1,0", "scores": "0.9,0.1", "threshold": "0.5"}
    assert "threshold" not in options_of(form, None)[1]
