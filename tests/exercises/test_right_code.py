"""Right code passes, whatever its style, and a helper is never taken for the exercise."""

import pickle

import pytest
from exercises.learners import attempt, subjects, verdict

from tracer.errors import InputError, InputQuestion
from tracer.exercises.judge import examine

TALLY = """
def _tally(labels, predictions, positive=1):
    seen = Counter((y == positive, p == positive) for y, p in zip(labels, predictions))
    return seen[True, True], seen[False, True], seen[True, False], seen[False, False]
"""
RIGHT = {
    "a named tuple": """
def counts(labels: list[int], predictions: list[int]):
    seen = Counter(zip(labels, predictions))
    return namedtuple("Cells", "a b c d")(seen[1, 1], seen[0, 1], seen[1, 0], seen[0, 0])
""",
    "an array of counts": """
def counts(labels, predictions):
    return np.bincount(2 * np.array(predictions) + np.array(labels), minlength=4)[::-1]
""",
    "a dict of counts, under another name": """
def confusion_counts(actual, predicted):
    return dict(zip(["TP", "FP", "FN", "TN"], _tally(actual, predicted)))
""",
    "masks, and NumPy numbers": """
def safe_divide(a, b):
    return np.float32(a / b if b else 0)
def binary_metrics(labels, predictions):
    tp = (labels & predictions).sum()
    precision, recall = (safe_divide(tp, each.sum()) for each in (predictions, labels))
    return {"precision": precision, "recall": recall}
""",
    "helpers with the names of metrics": """
def counts(labels, predictions):
    return labels @ predictions, predictions.sum(), labels.sum()
def precision(tp, fp):
    return Fraction(int(tp), int(tp + fp) or 1)
def recall(labels, predictions):
    return labels @ predictions / labels.sum()
def binary_metrics(labels, predictions):
    tp, called, actual = counts(labels, predictions)
    found = recall(labels, predictions) if actual else 0
    return {"precision": precision(tp, called - tp), "recall": found, "support": actual}
""",
    "a matrix, unrounded": """
def classification_metrics(y_true, y_pred, average="micro", pos_label=1):
    every = y_true + y_pred + [pos_label] * (average == "binary")
    classes, at = np.unique(every, return_inverse=True)
    n, matrix = len(y_true), np.zeros((len(classes),) * 2)
    np.add.at(matrix, (at[:n], at[n : 2 * n]), 1)
    tp, actual, called = np.diag(matrix), matrix.sum(1), matrix.sum(0)
    weights = {"weighted": actual, "binary": classes == pos_label}.get(average)
    def mean(top, bottom):
        if average == "micro":
            return top.sum() / bottom.sum()
        return np.average(np.nan_to_num(top / bottom), weights=weights)
    return {"accuracy": tp.sum() / n, "precision": mean(tp, called), "recall": mean(tp, actual),
            "f1": mean(2 * tp, actual + called)}
""",
    "ranks": """
def roc_auc(y_true, scores):
    _, at, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    ranks, n = (np.cumsum(sizes) - (sizes - 1) / 2)[at], sum(y_true)
    return (ranks @ y_true - n * (n + 1) / 2) / (n * (len(y_true) - n))
""",
    "arrays, and scikit-learn's names": """
def roc_auc_score(y_true, y_score, *, average="macro", sample_weight=None):
    low = np.sort(y_score[y_true == 0])
    high = y_score[y_true == 1]
    return (low.searchsorted(high) + low.searchsorted(high, "right")).mean() / 2 / len(low)
""",
    "the mean precision at each positive": """
def average_precision(scores, y_true):
    s, y = np.array(scores), np.array(y_true)
    def above(values):
        return len(values) - np.sort(values).searchsorted(s[y == 1])
    return np.mean(above(s[y == 1]) / above(s))
""",
    "a class that keeps its rows": """
class Precision:
    def __init__(self, name="p", threshold=0.5):
        self.cut, self.called = threshold, []
    def update_state(self, y_true, y_pred, sample_weight=None):
        self.called += [y for y, s in zip(y_true, y_pred) if s > self.cut]
    def result(self):
        return np.mean(self.called or [0])
    def reset_state(self):
        self.called.clear()
""",
    "arrays, with nan for 0/0": """
def precision(y_true, y_pred):
    return np.sum((y_true == 1) & (y_pred == 1)) / np.sum(y_pred == 1)
""",
    "lists only, with None for 0/0": """
def sensitivity(y_true, y_pred):
    return _tally(y_true, y_pred)[0] / y_true.count(1) if 1 in y_true else None
""",
    "predictions first, with 1 for 0/0": """
def calculate_recall(predicted_labels, true_labels):
    tp, fp, fn, tn = _tally(true_labels, predicted_labels)
    return round(tp / (tp + fn), 3) if tp + fn else 1
""",
    "beta": """
def f_score(y_true, y_pred, beta):
    tp, fp, fn, tn = _tally(y_true, y_pred)
    p, r = tp / (tp + fp + 1e-9), tp / (tp + fn + 1e-9)
    return round((1 + beta**2) * p * r / (beta**2 * p + r + 1e-9), 3)
""",
    "a lambda": "accuracy_score = lambda y, y_hat: (y == y_hat).mean()",
    "a partial": """
def _overlap(y_true, y_pred, weight):
    tp, fp, fn, tn = _tally(y_true, y_pred)
    return weight * tp / (weight * tp + fp + fn) if tp + fp + fn else -1
dice_score = functools.partial(_overlap, weight=2)
""",
    "a decorator that hides the signature": """
def _logged(function):
    def wrapper(*args, **keywords):
        return function(*args, **keywords)
    return wrapper
@_logged
def jaccard_index(y_pred, y_true, verbose=False):
    return np.sum(y_pred & y_true) / max(1, np.sum(y_pred | y_true))
""",
    "a product of NumPy's counts": """
def phi_corr(x, y):
    tp, fp, fn, tn = np.array(_tally(x, y))
    bottom = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return round((tp * tn - fp * fn) / bottom, 4) if bottom else 0.0
""",
    "two averages of the four": """
def precision_score(y_true, y_pred, *, average="macro", zero_division=1):
    cells = [_tally(y_true, y_pred, c) for c in {*y_true, *y_pred}]
    if average == "micro":
        cells = [[*map(sum, zip(*cells))]]
    return np.mean([tp / (tp + fp) if tp + fp else zero_division for tp, fp, *_ in cells])
""",
    "an average in the name, and a cache": """
@functools.cache
def _f1(tp, fp, fn, tn):
    return 2 * tp / (2 * tp + fp + fn)
def macro_f1(gold, system):
    return np.mean([_f1(*_tally(gold, system, c)) for c in {*gold, *system}])
""",
}
PAIRWISE = """
def roc_auc(y_true, scores):
    assert len(y_true) <= 8192
    rows = [*zip(y_true, scores)]
    wins = [(a > b) + (a == b) / 2 for y, a in rows if y for z, b in rows if not z]
    return sum(wins) / len(wins)
"""


@pytest.mark.parametrize("style", RIGHT)
def test_right_code_passes(style):
    finding = verdict(TALLY + RIGHT[style])
    assert finding.failures == () and finding.passed
    assert finding.cases > 300 and len(finding.edges) > 5
    assert not any("square" in remark for remark in finding.remarks)
    assert pickle.loads(pickle.dumps(finding)) == finding


@pytest.mark.parametrize(
    ("style", "words"),
    [
        ("a matrix, unrounded", "round them to 6"),
        ("arrays, with nan for 0/0", "needs NumPy arrays"),
        ("arrays, with nan for 0/0", "gives nan"),
        ("predictions first, with 1 for 0/0", "rounds to 3"),
        ("two averages of the four", "'binary', 'weighted'"),
    ],
)
def test_what_was_allowed_is_said(style, words):
    assert words in " ".join(verdict(TALLY + RIGHT[style]).remarks)


def test_square_time_passes_with_a_remark_and_gets_no_huge_input():
    finding = verdict(PAIRWISE)
    assert finding.passed and "square" in " ".join(finding.remarks)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "name",
    ["precision_score", "balanced_accuracy_score"],
)
def test_scikit_learn_passes(name):
    finding = verdict(f"from sklearn.metrics import {name}")
    assert finding.failures == ()


def test_only_the_exercise_is_chosen_from_a_file_of_helpers():
    found = subjects(RIGHT["helpers with the names of metrics"] + "def main(): pass")
    assert [each.name for each in found] == ["binary_metrics"]


def test_each_of_several_metrics_is_chosen():
    source = """
def precision(y_true, y_pred): ...
def recall(y_true, y_pred): ...
def f1(p, r): ...
def auc(fpr, tpr): ...
def computeF1Score(y_true, y_pred): return f1(precision(y_true, y_pred), recall(y_true, y_pred))
"""
    assert [each.exercise for each in subjects(source)] == ["precision", "recall", "f1"]


def test_a_named_exercise_goes_to_the_function_that_calls_the_others():
    source = "def divide(a, b): ...\ndef solve(a, b): return divide(a, b)"
    assert [each.name for each in subjects(source, "recall")] == ["solve"]


@pytest.mark.parametrize(
    ("source", "exercise"),
    [
        ("def solve(y_true, y_pred): ...", None),
        ("def precision(tp, fp): ...", None),
        ("def f(y_true, y_pred): ...", None),
        ("def precision_recall(y_true, y_pred): ...", None),
        ("def binary_classification_metrics(y_true, y_pred): ...", None),
        ("def precision(y_true, y_pred, k): ...", None),
        ("def one(a, b): ...\ndef two(a, b): ...", "recall"),
    ],
)
def test_it_asks_when_it_cannot_tell(source, exercise):
    with pytest.raises(InputQuestion):
        subjects(source, exercise)


def test_it_asks_when_only_the_order_of_the_arguments_is_in_doubt():
    source = "def precision(a, b): return np.dot(a, b) / max(1, sum(a))"
    with pytest.raises(InputQuestion, match="predictions first"):
        examine(subjects(source)[0], attempt)
    assert verdict(source, "precision").failures[0].cause.key == "swapped"


def test_an_unknown_exercise_is_refused():
    with pytest.raises(InputError, match="no exercise 'speed'"):
        subjects("def solve(a, b): ...", "speed")
