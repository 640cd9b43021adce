"""The values that a lesson's prose can ask of a file, worked without tracer.

A fraction is a pair: its top and its bottom.
"""

import numpy as np
from seqeval.metrics.sequence_labeling import get_entities
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

from tests.lessons.claims.data import cells


def recounted(command, rows, options):
    """`options` has the values of each flag, as a list of text."""
    found = {"rows": len(rows), "story": ""}
    if "--multilabel" in options or "--entities" in options:
        return found | _of_sets(rows, "--entities" in options)
    if command == "stream":
        return found | _of_a_stream(rows, options)
    if "--positive" not in options:
        return found | _of_classes(rows)
    [positive] = options["--positive"]
    [negative] = {*rows.label} - {positive}
    actual = rows.label == positive
    largest = max(negative, positive, key=lambda name: sum(rows.label == name))
    found |= {"positive": positive, "negative": negative, "largest class": largest}
    found |= {"actual positives": sum(actual), "actual negatives": sum(~actual)}
    found |= {"prevalence": (sum(actual), len(rows))}
    found |= {"baseline": (sum(rows.label == largest), len(rows))}
    work = {"trace": _of_a_trace, "sweep": _of_a_sweep, "compare": _of_two_models}
    return found | (work | {"calibration": _of_probabilities})[command](rows, actual, options)


def _of_cells(actual, called):
    tp, fp, fn, tn = cells(actual, called)
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "predicted positives": tp + fp}
    return counts | {
        "precision": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "f1": (2 * tp, 2 * tp + fp + fn),
        "accuracy": (tp + tn, len(actual)),
        "balanced accuracy": (tp / (tp + fn) + tn / (tn + fp)) / 2,
    }


def _of_a_trace(rows, actual, options):
    called = rows.prediction == options["--positive"][0]
    found = _of_cells(actual, called)
    for column in options.get("--by", ()):
        groups = rows.groupby(column).groups.values()
        found["mean precision"] = np.mean([actual[at][called[at]].mean() for at in groups])
    return found


def _of_a_sweep(rows, actual, options):
    gaps = np.subtract.outer([*rows.score[actual]], [*rows.score[~actual]])
    found = {"pairs": gaps.size, "ordered pairs": np.sum(gaps > 0), "tied pairs": np.sum(gaps == 0)}
    found["roc_auc"] = metrics.roc_auc_score(actual, rows.score)
    found["average precision"] = metrics.average_precision_score(actual, rows.score)
    highest_first = sorted({*rows.score}, reverse=True)
    cuts = [_of_cells(actual, rows.score >= at) | {"threshold": at} for at in highest_first]
    if "--min-recall" in options:
        enough = [
            cut for cut in cuts if np.divide(*cut["recall"]) >= float(*options["--min-recall"])
        ]
        found |= max(enough, key=lambda cut: np.divide(*cut["precision"]))
    if "--costs" in options:
        pairs = (pair.split("=") for pair in options["--costs"][0].split(","))
        costs = {cell: int(cost) for cell, cost in pairs}
        costed = [cut | {"cost": sum(cut[cell] * costs[cell] for cell in costs)} for cut in cuts]
        found |= min(costed, key=lambda cut: cut["cost"])
        found |= {f"{cell} cost": cost for cell, cost in costs.items()}
    return found


def _of_two_models(rows, actual, options):
    old, new = (rows[name] == rows.label for name in options["--model"])
    p = mcnemar(metrics.confusion_matrix(old, new), exact=True).pvalue
    return {
        "first accuracy": old.mean(),
        "second accuracy": new.mean(),
        "fixed": sum(new & ~old),
        "broken": sum(old & ~new),
        "p": p,
        "significance": ("" if p < 0.05 else "not ") + "statistically significant",
    }


def _of_probabilities(rows, actual, options):
    bins = (rows.score * int(*options.get("--bins", [10]))).astype(int)
    return {"ece": (actual - rows.score).groupby(bins).sum().abs().sum() / len(rows)}


def _of_classes(rows):
    *names, last = sorted({*rows.label})
    found = {"classes": f"{', '.join(names)} and {last}", "largest class": rows.label.mode()[0]}
    for kind in ("macro", "weighted", "micro"):
        found[f"{kind} f1"] = metrics.f1_score(rows.label, rows.prediction, average=kind)
    return found


def _of_sets(rows, are_tags):
    def sets(side):
        if are_tags:
            return [{*get_entities([*tags])} for _, tags in rows.groupby("sentence")[side]]
        return [{*cell.split("|")} for cell in rows[side]]

    pairs = [*zip(sets("label"), sets("prediction"))]
    each = np.array([[len(a & p), len(p - a), len(a - p)] for a, p in pairs])
    tp, fp, fn = each.sum(axis=0)
    found = {"tp": tp, "fp": fp, "fn": fn, "micro f1": (2 * tp, 2 * tp + fp + fn)}
    return (
        found if are_tags else found | {"samples f1": np.mean(2 * each[:, 0] / (each @ [2, 1, 1]))}
    )


def _of_a_stream(rows, options):
    scores, [metric] = rows.filter(like="score"), options["--metric"]
    names = options.get("--positive") or [title.removeprefix("score_") for title in scores]
    actual = np.equal.outer(rows.label.to_numpy(object), np.array(names, object))
    columns = [int(each) for each in options.get("--class-id", range(len(names)))]

    def result(called, part=slice(None)):
        right, said = actual[part][:, columns], called.to_numpy()[part][:, columns]
        among = right[said] if metric == "precision" else said[right]
        return among.mean() if among.size else 0

    called = scores > 0.5
    if "--top-k" in options:
        called = scores.rank(axis=1, ascending=False) <= int(*options["--top-k"])
    size = int(*options.get("--batch-size", [32]))
    batches = [result(called, slice(at, at + size)) for at in range(0, len(rows), size)]
    found = {f"{metric} at {t}": result(scores > float(t)) for t in options.get("--threshold", ())}
    found |= {"batches": len(batches), "mean of batches": np.mean(batches)}
    return found | {metric: result(called), "first class": names[0]}
