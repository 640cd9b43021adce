"""Every claim in the answer of a random comparison is held to a recount."""

import random
import re
from collections import Counter

import numpy as np
import pytest
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

import tracer
from tracer.explain.words import plain
from tracer.kinds.table import KINDS

pytestmark = pytest.mark.filterwarnings("ignore")


def summary(**given):
    return plain(KINDS["compare"].run(**given).summary())


def drawn(draw):
    """Labels, and two models. One class may break, or one model may have a class of its own."""
    classes = [f"k{at}" for at in range(draw.randint(3, 6))]
    labels = classes + draw.choices(classes, range(1, len(classes) + 1), k=draw.randint(10, 90))

    def model():
        right = {name: draw.choice((0.2, 0.6, 0.8, 0.95)) for name in classes}
        said = classes + ["k9"] * (draw.random() < 0.2)
        return [each if draw.random() < right[each] else draw.choice(said) for each in labels]

    return labels, model(), model()


def of_class(key, name, labels, said):
    pairs = Counter((a == name, b == name) for a, b in zip(labels, said))
    tp, fp, fn = pairs[True, True], pairs[False, True], pairs[True, False]
    top, bottom = {
        "TP": (tp, 1), "FP": (fp, 1), "precision": (tp, tp + fp), "recall": (tp, tp + fn),
        "F1": (2 * tp, 2 * tp + fp + fn),
    }[key]  # fmt: skip
    return top / bottom if bottom else 0


def overall(key, average, labels, said):
    if key == "kappa":
        return metrics.cohen_kappa_score(labels, said)
    names = sorted({*labels, *said})
    if key == "balanced_accuracy":
        return np.mean([of_class("recall", name, labels, said) for name in {*labels}])
    if key in ("accuracy", "error_rate") or average == "micro":
        return np.mean([(a == b) != (key == "error_rate") for a, b in zip(labels, said)])
    weights = [labels.count(name) for name in names] if average == "weighted" else None
    return np.average([of_class(key, name, labels, said) for name in names], weights=weights)


def check_direction(text, change):
    verb = re.search(r"From first to second, [^,.]*?(rises|falls|is \S+ for both)", text)[1]
    assert verb.startswith("is" if abs(change) < 1e-12 else "rises" if change > 0 else "falls")


def check_significance(text, labels, old, new):
    right = Counter((a == b, a == c) for a, b, c in zip(labels, old, new))
    broken, fixed = right[True, False], right[False, True]
    if broken + fixed:
        p = mcnemar([[0, broken], [fixed, 0]]).pvalue
        assert ("is statistically significant" in text) == (p < 0.05)
        assert ("is not statistically significant" in text) == (p >= 0.05)
        assert ("second is better" in text) == (p < 0.05 and fixed > broken)
        assert ("first is better" in text) == (p < 0.05 and fixed < broken)


def check_rows(text, labels, old, new):
    """Each sentence that counts rows, and the list of classes that follows it."""
    rows, found = [*zip(labels, old, new)], 0
    pattern = r"(\d+) rows? of (k\d|other classes) (?:is|are|was|were) ([^.]*)\.( They [^.]*)?"
    for count, whose, what, split in re.findall(pattern, text):
        named = re.findall(r"k\d", what)
        if what.startswith("right"):
            others = [c for a, b, c in rows if a == whose == b != c]
        elif what.endswith("right"):
            others = [b for a, b, c in rows if a == whose == c != b]
        else:
            name, is_new = named[0], what.startswith("now")
            moved = [a for a, b, c in rows if b != c and name == (c if is_new else b)]
            others, named = [a for a in moved if a != name], re.findall(r"k\d", whose)
        assert int(count) == len(others) and (not named or {*others} == {*named})
        if split:
            parts = re.findall(r"(k\d|other classes) \((\d+) row", split)
            assert sum(int(size) for _, size in parts) == len(others)
            assert all(others.count(n) == int(size) for n, size in parts if n != "other classes")
            assert int(parts[0][1]) == max(Counter(others).values())
        found += 1
    return found


def check_cause(text, key, average, change, labels, old, new):
    """Returns which form the cause took."""
    named = re.search(r"(rise|fall) in [^,.]* comes from (k\d), (whose|which) (\w+)", text)
    if not named:
        fixed = sum(int(a == c) - int(a == b) for a, b, c in zip(labels, old, new))
        assert abs(change) < 1e-12 or (key == "kappa" and fixed * change <= 0)
        return "none"
    assert (named[1] == "rise") == (change > 0) and check_rows(text, labels, old, new)
    shared = {*labels} | ({*old} & {*new})
    if named[3] == "which":
        assert named[2] in {*labels, *old, *new} - shared
        return "unshared"

    def effect(name):
        moved = of_class(named[4], name, labels, new) - of_class(named[4], name, labels, old)
        moved *= labels.count(name) if average == "weighted" and named[4] != "TP" else 1
        return moved * np.sign(change) * (-1 if key == "error_rate" else 1)

    effects = [*map(effect, shared)]
    assert 0 < effect(named[2]) == pytest.approx(max(effects))
    if abs(min(effects) + max(effects)) > 1e-9:
        assert ("larger effect the other way" in text) == (-min(effects) > max(effects))
    goes = r"(k\d)(?:, whose|[^.]*other way: its) (\w+) goes from ([\d.]*\d) to ([\d.]*\d)"
    for name, what, *values in re.findall(goes, text):
        expected = [of_class(what, name, labels, said) for said in (old, new)]
        assert [*map(float, values)] == pytest.approx(expected, abs=0.00051)
    return named[4]


def test_the_verdict_and_the_cause_of_random_comparisons_are_true():
    draw, forms = random.Random(33), Counter()
    keys = ("F1", "F1", "F1", "precision", "recall", "accuracy", "error_rate", "balanced_accuracy")
    for _ in range(400):
        labels, old, new = drawn(draw)
        key = draw.choice((*keys, "kappa"))
        average = draw.choice(("macro", "macro", "micro", "weighted"))
        text = summary(
            labels=labels, first=old, second=new, metrics=key, average=average, verbatim=True
        )
        change = overall(key, average, labels, new) - overall(key, average, labels, old)
        check_direction(text, change)
        check_significance(text, labels, old, new)
        weighing = average if key in ("F1", "precision", "recall") else ""
        forms[check_cause(text, key, weighing, change, labels, old, new)] += 1
    assert forms.keys() == {"F1", "precision", "recall", "TP", "unshared", "none"}


def test_rows_that_scatter_are_counted_together_before_where_they_went():
    labels = ["ash"] * 200 + [f"k{at}" for at in range(9)] * 100
    scattered = ["k0"] * 23 + [f"k{1 + at % 8}" for at in range(156)]
    text = summary(labels=labels, first=labels, second=scattered + labels[179:])
    assert "179 rows of ash were right, and are now wrong. They are now predicted k0 (23" in text


def test_a_move_between_wrong_classes_is_no_cause_of_a_micro_average():
    rows = [("a", "b", "c")] * 9 + [("b", "b", "a")] * 2 + [("c", "c", "c")] * 5
    labels, old, new = map(list, zip(*rows))
    text = summary(labels=labels, first=old, second=new, average="micro")
    assert "fall in micro F1 comes from b" in text and "9 rows" not in text


def test_scores_on_the_threshold_are_pointed_out_with_the_other_rule_s_verdict():
    labels, old, new = [1] * 8 + [0] * 2, [0.5] * 3 + [0.2] * 7, [0.9] * 8 + [0.1] * 2
    for sections in ("answer", None):
        shown = str(tracer.compare(labels, old, new, sections=sections))
        text = " ".join(shown.replace("\n> ", " ").split())
        assert "3 scores are exactly on the threshold (indices 0, 1 and 2)" in text
        assert "not statistically significant (p-value 0.0625)" in text  # 2 / 2**5
        assert "F1 would go from 0.000 to 1.000" in text
        assert "would be statistically significant (p-value 0.0078)" in text  # 2 / 2**8
    assert "exactly on" not in str(tracer.compare(labels, old, new, threshold=0.6))


def test_a_weight_is_not_called_a_number_of_rows():
    text = summary(labels="a,b,c", first="a,b,c", second="b,b,c", sample_weight=[2, 1, 1])
    assert "A weight of 2 of a was right, and is now predicted b." in text
