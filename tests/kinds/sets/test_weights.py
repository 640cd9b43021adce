"""Sets and entities whose rows have weights, against scikit-learn and a naive recount."""

import csv
import io
import random
from pathlib import Path

import numpy as np
import pytest
from seqeval.metrics.sequence_labeling import get_entities
from sklearn import metrics

import tracer
from tracer.count import plain
from tracer.errors import InvariantError

pytestmark = pytest.mark.filterwarnings("ignore")
ROWS = "label,prediction,w,g\na|b,a,0.5,x\nb,b|c,2,x\nc,c,1.5,y\na,,1,y\nb,a,0,z\n"
TRACE = "in.csv --multilabel --weight-column w"


def held_to_sklearn(found, y, p, w, zero):
    for kind in ("micro", "macro", "weighted", "samples"):
        settings = {"average": kind, "sample_weight": w, "zero_division": zero}
        expected = [*metrics.precision_recall_fscore_support(y, p, **settings)[:3]]
        expected.append(metrics.jaccard_score(y, p, **settings))
        values = [found["averages"][kind][key] for key in ("precision", "recall", "f1", "jaccard")]
        assert [each["value"] for each in values] == pytest.approx(expected), kind
    whole = {"subset_accuracy": metrics.accuracy_score, "hamming_loss": metrics.hamming_loss}
    for key, theirs in whole.items():
        assert found["metrics"][key]["value"] == pytest.approx(theirs(y, p, sample_weight=w))


@pytest.mark.parametrize("seed", range(8))
def test_labels_agree_with_scikit_learn(seed):
    dice, rows, zero = np.random.default_rng(seed), (8, 60)[seed % 2], seed // 4
    y, p = dice.integers(0, 2, (2, rows, 4))
    w = dice.choice([0, 0.1, 2, 3.5], rows) if seed % 4 < 2 else dice.random(rows)
    by = np.arange(rows) % 2
    settings = {"multilabel": True, "sample_weight": w, "zero_division": zero}
    walk = tracer.trace(y, p, by=by, steps="all", **settings)
    found = walk.to_dict()
    held_to_sklearn(found, y, p, w, zero)
    for name, group in found["groups"].items():
        own = by == int(name)
        held_to_sklearn(group, y[own], p[own], w[own], zero)
    cells = metrics.multilabel_confusion_matrix(y, p, sample_weight=w).reshape(-1, 4)
    each = [[c["counts"][k] for k in ("tn", "fp", "fn", "tp")] for c in found["per_class"].values()]
    assert np.allclose(each, cells)
    for at, step in enumerate(found["steps"]):
        masks = y & p, p > y, y > p, y + p == 0
        so_far = [w[: at + 1] @ mask[: at + 1].sum(axis=1) for mask in masks]
        assert [step["weight"], *step["counts"].values()] == pytest.approx([w[at], *so_far])
    assert "by its weight" in walk.to_text() and "by weight" in walk.to_html()


@pytest.mark.parametrize("seed", range(4))
def test_entities_agree_with_a_recount_and_with_repeated_sentences(seed):
    dice, tags = random.Random(seed), ["O", "O", "B-PER", "I-PER", "B-LOC"]
    y = [dice.choices(tags, k=dice.randint(2, 6)) for _ in range(15)]
    p = [[tag if dice.random() < 0.7 else dice.choice(tags) for tag in row] for row in y]
    times = [dice.randint(1, 3) for _ in y]
    walk = tracer.trace(y, p, entities=True, sample_weight=[n / 2 for n in times])
    rows = [({*get_entities(a)}, {*get_entities(b)}, n / 2) for a, b, n in zip(y, p, times)]
    counts = [each["counts"] for each in walk.to_dict()["per_class"].values()]
    assert tuple(sum(c[k] for c in counts) for k in ("tp", "fp", "fn")) == plain.weigh_sets(rows)
    repeated = tracer.trace(
        *([row for row, n in zip(side, times) for _ in range(n)] for side in (y, p)), entities=True
    )
    for kind, results in repeated.to_dict()["averages"].items():
        for key, result in results.items():
            assert walk.to_dict()["averages"][kind][key]["value"] == result["value"]
    by_token = [each.to_text().split("by token, without O")[1][:300] for each in (walk, repeated)]
    assert by_token[0].split()[:18] == by_token[1].split()[:18]


def test_the_words_and_the_spreadsheet_use_the_weights(run):
    Path("in.csv").write_text(ROWS)
    prose = run(f"trace {TRACE} --by g").prose
    assert "weight is 2. b is in both sets, so TP grows by 2." in prose
    assert "TP=4, FP=2 and FN=1.5" in prose and "every row counts equally" not in prose
    lines = [*csv.DictReader(io.StringIO(run(f"trace {TRACE} --format csv").out))]
    assert [[line[key] for key in ("weight", "tp", "fp", "fn")] for line in lines[:2]] == [
        ["0.5", "0.5", "0", "0.5"],
        ["2", "2", "2", "0"],
    ]


def test_check_marks_by_weight(run):
    Path("in.csv").write_text(ROWS)
    assert (
        run(f"check {TRACE} --answer micro_precision=2/3 --answer subset_accuracy=0.3").status == 0
    )
    assert run(f"check {TRACE} --answer micro_precision=3/5").status == 1


def test_a_corrupted_count_trips_the_invariant():
    walk = tracer.trace([{"a"}, {"a", "b"}], [{"a"}, {"b"}], sample_weight=[0.5, 2])
    walk._kind.analysis.members.by_row[0, -1] += 1
    with pytest.raises(InvariantError):
        walk.to_dict()
