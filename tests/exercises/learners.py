"""Code as learners write it. A program is a template, and a fault replaces one piece of it."""

from typing import NamedTuple

from tracer.exercises.findings import Raised
from tracer.exercises.judge import examine
from tracer.exercises.recognition import choose

PRELUDE = """
import functools, math
from collections import Counter, defaultdict, namedtuple
from fractions import Fraction
import numpy as np
"""


def attempt(work, call):
    try:
        return work()
    except Exception as error:
        trace = error.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        return Raised(type(error).__name__, str(error), trace.tb_lineno)


def loaded(source):
    names = {"__name__": "learner"}
    exec(PRELUDE + source, names)
    return names


def subjects(source, exercise=None):
    before = loaded("")
    own = {name: each for name, each in loaded(source).items() if name not in before}
    return choose({name: each for name, each in own.items() if callable(each)}, exercise)


def verdict(source, exercise=None):
    (subject,) = subjects(source, exercise)
    return examine(subject, attempt)


class Fault(NamedTuple):
    cause: str
    pieces: dict
    rows: int = 5  # within which it shows


class Program(NamedTuple):
    template: str
    pieces: dict
    faults: dict

    def having(self, *names):
        pieces = dict(self.pieces)
        for name in names:
            pieces |= self.faults[name].pieces
        return self.template.format(**pieces)


CLASSES = Program(
    """
def classification_metrics(y_true, y_pred, average="micro", pos_label=1{memory}):
    {remember}
    seen = {seen}
    classes = [pos_label] if average == "binary" else {classes}
    cells = []
    for c in classes:
        tp = {count}(sum(t == c and p == c for t, p in zip(y_true, y_pred)))
        fp = sum(t != c and p == c for t, p in zip(y_true, y_pred))
        fn = sum(t == c and p != c for t, p in zip(y_true, y_pred))
        cells.append((tp, {errors}))
    right = sum(t == p for t, p in zip(y_true, y_pred))
    accuracy = right / len(y_true)
    if average == "binary":
        accuracy = {binary_accuracy}
    weights = [y_true.count(c) if average == "weighted" else 1 for c in classes]
    if average == "micro":
        cells, weights = [(right, len(y_true) - right, len(y_true) - right)], [1]
    ps = [{precision} {guard} for tp, fp, fn in cells]
    rs = [tp / (tp + fn) if tp + fn else 0.0 for tp, fp, fn in cells]
    fs = [2 * p * r / (p + r) {f1_guard} for p, r in zip(ps, rs)]
    p, r, f = (sum(w * v for w, v in zip(weights, vs)) / (sum(weights) or 1) for vs in (ps, rs, fs))
    {finish}
    {spoil}
    values = dict(accuracy=accuracy, precision=p, recall=r, f1=f)
    return {{key: round(value, 6) for key, value in values.items()}}
""",
    {
        **dict.fromkeys(("memory", "remember", "finish", "spoil", "count"), ""),
        "seen": "set(y_true) | set(y_pred)",
        "classes": "sorted(seen)",
        "errors": "fp, fn",
        "binary_accuracy": "accuracy",
        "precision": "tp / (tp + fp)",
        "guard": "if tp + fp else 0.0",
        "f1_guard": "if p + r else 0.0",
    },
    {
        "labels alone": Fault("classes_from_labels", {"seen": "set(y_true)"}),
        "from zero": Fault("labels_as_indices", {"classes": "range(max(seen) + 1)"}),
        "no guard": Fault("no_guard", {"guard": ""}),
        "no guard on F1": Fault("no_guard", {"f1_guard": ""}),
        "one against the rest": Fault(
            "accuracy_one_vs_rest", {"binary_accuracy": "1 - (fp + fn) / len(y_true)"}
        ),
        "F1 of means": Fault("f1_of_means", {"finish": "f = 2 * p * r / (p + r) if p + r else 0"}),
        "swapped": Fault("swapped", {"errors": "fn, fp"}),
        "brackets": Fault("missing_brackets", {"precision": "tp / tp + fp"}),
        "small type": Fault("small_integers", {"count": "(lambda n: n % 256)"}, 300),
        "changed": Fault("changed_input", {"spoil": "y_pred.sort()"}),
        "state": Fault(
            "state_kept",
            {
                "memory": ", earlier=[]",
                "remember": "earlier += y_true; y_true = earlier[: len(y_pred)]",
            },
        ),
    },
)
MATRIX = Program(
    """
def classification_metrics(y_true, y_pred, average="micro", pos_label=1):
    place = {place}
    matrix = np.zeros((len(place), len(place)), dtype={dtype})
    for t, p in zip(y_true, y_pred):
        matrix[{axes}] += 1
    tp, called, actual = np.diag(matrix).astype(int), matrix.sum(axis=0), matrix.sum(axis=1)
    weights = actual if average == "weighted" else None
    if average == "micro":
        tp, called, actual = ([np.sum(each)] for each in (tp, called, actual))
    if average == "binary":
        tp, called, actual = ([each[place[pos_label]] {absent}] for each in (tp, called, actual))
    ps, rs = ({guard}(np.divide(tp, each)) for each in (called, actual))
    fs = np.nan_to_num(2 * ps * rs / (ps + rs))
    p, r, f = (np.average(each, weights=weights) for each in (ps, rs, fs))
    {finish}
    return dict(accuracy=np.trace(matrix) / len(y_true), precision=p, recall=r, f1=f)
""",
    {
        "place": "{c: at for at, c in enumerate({*y_true, *y_pred})}",
        "dtype": "int",
        "axes": "place[t], place[p]",
        "absent": "if pos_label in place else 0",
        "guard": "np.nan_to_num",
        "finish": "",
    },
    {
        "as indices": Fault(
            "labels_as_indices", {"place": "range(max(y_true + y_pred) + 1)", "absent": ""}
        ),
        "labels alone": Fault(
            "classes_from_labels", {"place": "{c: at for at, c in enumerate({*y_true})}"}
        ),
        "axes": Fault("swapped", {"axes": "place[p], place[t]"}),
        "nan": Fault("no_guard", {"guard": ""}),
        "8 bits": Fault("small_integers", {"dtype": "np.uint8"}, 300),
        "macro F1": Fault(
            "f1_of_means", {"finish": "if average == 'macro' and p + r: f = 2 * p * r / (p + r)"}
        ),
    },
)
BINARY = Program(
    """
{outside}
def binary_metrics(labels, predictions):
    actual, called = {actual} == 1, predictions == 1
    tp = int(np.sum(actual & called{dtype}))
    {errors} = int(np.sum(~actual & called)), int(np.sum(actual & ~called))
    {remember}
    {spoil}
    return {{
        "precision": {precision} {guard},
        "recall": tp / (tp + fn) if tp + fn else 0.0,
    }}
""",
    {
        **dict.fromkeys(("outside", "dtype", "remember", "spoil"), ""),
        "actual": "labels",
        "errors": "fp, fn",
        "precision": "tp / (tp + fp)",
        "guard": "if tp + fp else 0.0",
    },
    {
        "no guard": Fault("no_guard", {"guard": ""}),
        "swapped": Fault("swapped", {"errors": "fn, fp"}),
        "brackets": Fault("missing_brackets", {"precision": "tp / tp + fp"}),
        "broadcast": Fault("broadcast", {"actual": "labels.reshape(-1, 1)"}),
        "8 bits": Fault("small_integers", {"dtype": ", dtype=np.int8"}, 300),
        "16 bits": Fault("small_integers", {"dtype": ", dtype=np.uint16"}, 70_000),
        "changed": Fault("changed_input", {"spoil": "labels[:] = 0"}),
        "state": Fault(
            "state_kept",
            {"outside": "total = Counter()", "remember": "total['tp'] += tp; tp = total['tp']"},
        ),
    },
)
COUNTS = Program(
    """
calls = 0
def counts(labels, predictions):
    global calls
    y, p = {rows}
    tp, tn = np.sum((y == 1) & (p == 1){dtype}), np.sum((y == 0) & (p == 0))
    {errors} = np.sum((y == 0) & (p == 1)), np.sum((y == 1) & (p == 0))
    {remember}
    return tp, fp, fn, tn + calls
""",
    {"rows": "np.array(labels), np.array(predictions)", "errors": "fp, fn"}
    | {"dtype": "", "remember": ""},
    {
        "list as array": Fault("list_as_array", {"rows": "labels, predictions"}),
        "swapped": Fault("swapped", {"errors": "fn, fp"}),
        "16 bits": Fault("small_integers", {"dtype": ", dtype=np.int16"}, 70_000),
        "state": Fault("state_kept", {"remember": "calls += len(labels); tn -= len(labels)"}),
    },
)
AREA = Program(
    """
def roc_auc(y_true, scores):
    rows = sorted(zip(scores, y_true), key=lambda row: {sign}row[0])
    positives = sum(y_true)
    xs, ys, tp, fp = [0], [0], 0, 0
    for at, (score, label) in enumerate(rows):
        tp, fp = tp + label, fp + 1 - label
        if {is_last}:
            xs.append(fp / (len(rows) - positives))
            ys.append(tp / positives)
    {spoil}
    return sum((ys[i] + ys[i - 1]) / 2 * {width} for i in range(1, len(xs)))
""",
    {
        "sign": "-",
        "is_last": "at + 1 == len(rows) or rows[at + 1][0] != score",
        "width": "(xs[i] - xs[i - 1])",
        "spoil": "",
    },
    {
        "ties": Fault("ties_in_row_order", {"is_last": "True"}),
        "widths": Fault("equal_widths", {"width": "1 / (len(xs) - 1)"}),
        "lowest first": Fault("other_score", {"sign": ""}),
        "changed": Fault("changed_input", {"spoil": "scores.sort()"}),
    },
)
BATCHES = Program(
    """
class Precision:
    def __init__(self, threshold=0.5):
        self.threshold, self.tp, self.fp = {threshold}, 0, 0
    def update_state(self, y_true, scores):
        called = [y for y, s in zip(y_true, scores) if s {above} self.threshold]
        self.tp {add} sum(called)
        self.fp {add} len(called) - sum(called)
    def result(self):
        return self.tp / (self.tp + self.fp) {guard}
    def reset_state(self):
        {reset}
""",
    {"threshold": "threshold", "above": ">", "add": "+=", "reset": "self.tp = self.fp = 0"}
    | {"guard": "if self.tp + self.fp else 0.0"},
    {
        "at the threshold": Fault("at_threshold", {"above": ">="}),
        "last batch": Fault("last_batch_only", {"add": "="}),
        "no guard": Fault("no_guard", {"guard": ""}),
        "fixed threshold": Fault("option_ignored", {"threshold": "0.5"}),
        "no reset": Fault("no_reset", {"reset": "pass"}),
    },
)
PROGRAMS = {
    "classes": CLASSES,
    "matrix": MATRIX,
    "binary": BINARY,
    "counts": COUNTS,
    "area": AREA,
    "batches": BATCHES,
}
