"""What the further lessons claim, worked again from the data."""

import math

import numpy as np
import seqeval.metrics
from seqeval.metrics.sequence_labeling import get_entities
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

from tests.lessons.claims.data import cut, rows, to


def base_rates():
    everyone, ill = 10_000, 100
    tp, fp = ill * 90 // 100, (everyone - ill) * 5 // 100
    yield from ("positive for 90% of", "negative for 95% of", "people, 1% have")
    yield from (f"Of {everyone:,} people, {tp} have", f"Another {fp} do not")
    yield f"{tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"
    tp, fn, fp = 16, 4, 98
    yield f"TP = {tp}, FN = {fn} and FP = {fp}"
    changed = [(tp + fn, tp + fn + fp), (tp, tp + fp // 2)]
    yield from (f"becomes {top}/{bottom}, or {to(3, top / bottom)}" for top, bottom in changed)
    assert np.divide(*changed[0]) < np.divide(*changed[1])


def is_it_real():
    both = rows("lucky-gain")
    old, new = (to(3, metrics.accuracy_score(both.label, both[name])) for name in ("old", "new"))
    yield f"{len(both)} rows, the old model has an accuracy of {old}, and the new model has {new}"
    table = metrics.confusion_matrix(both.old == both.label, both.new == both.label)
    yield f"fixes {table[0, 1]} of the rows, and breaks {table[1, 0]}"
    p = mcnemar(table, exact=True).pvalue
    verdict = "statistically significant" if p < 0.05 else "not statistically significant"
    yield f"p-value is {to(4, p)}, so the difference in accuracy is {verdict}"
    yield from ("below 0.05", "A 95% **confidence")
    yield f"finds 3 of 4 actual positives, so its recall is {to(3, 3 / 4)}"


def many_classes():
    pets = rows("pets")
    yield "{} rows, and the classes are {}, {} and {}".format(len(pets), *sorted({*pets.label}))
    yield f"rows that are actually {pets.label.mode()[0]}"
    for kind in ("macro", "weighted", "micro"):
        f1 = metrics.f1_score(pets.label, pets.prediction, average=kind)
        yield f"{kind[1:]} F1 is {to(3, f1)}"


def choosing():
    def cheapest(per_fp, per_fn):
        counts = {t: cut("screening", "sick", t) for t in [*rows("screening").score, 1]}
        return min((per_fp * fp + per_fn * fn, t) for t, (_, fp, fn, _) in counts.items())

    cost, threshold = cheapest(1, 5)
    yield "a false positive costs 1, and a false negative costs 5"
    yield f"threshold is {threshold}, at a total cost of {cost}"
    assert cheapest(5, 1)[1] > threshold


def working_backwards():
    tries = ((tp, fp) for tp in range(1, 99) for fp in range(99))
    [(tp, fp)] = [(tp, fp) for tp, fp in tries if (tp / (tp + 5), tp / (tp + fp)) == (0.75, 0.6)]
    yield "FN is 5, TN is 50, recall is 0.75 and precision is 0.6"
    yield f"TP = {tp}, FP = {fp}, FN = 5 and TN = 50"
    [tp] = [tp for tp in range(41) if tp / 40 == 0.8]
    yield from ("40 rows, and its precision is 0.8", f"[x] {40 - tp}", f"[ ] {tp}")
    yield f"0.8 \N{MULTIPLICATION SIGN} 40 = {tp}"


def cross_validation():
    folds = rows("folds")
    each = [metrics.precision_score(one.label, one.prediction) for _, one in folds.groupby("fold")]
    yield f"mean precision is {to(3, np.mean(each))}"
    yield f"pooled precision is {to(3, metrics.precision_score(folds.label, folds.prediction))}"
    tp, fp = np.array([1, 3]), np.array([0, 6])
    mean, pooled = np.mean(tp / (tp + fp)), sum(tp) / sum(tp + fp)
    yield from (f"TP = {right} and FP = {wrong}" for right, wrong in zip(tp, fp))
    yield from (f"1/1 and 3/9, which is {to(3, mean)}", f"4/10, or {to(3, pooled)}")
    assert mean > pooled


def calibration():
    forecasts = [1, 0, 1, 0], [0.9, 0.2, 0.6, 0.95]
    yield "a 70% chance of rain. Does it rain on 70% of"
    yield f"score is {to(3, metrics.brier_score_loss(*forecasts))}"
    yield f"loss is {to(3, metrics.log_loss(*forecasts))}"
    orders = rows("too-sure")
    gaps = ((orders.label == "returned") - orders.score).groupby(orders.score).sum()
    yield from (f"The ECE is {to(3, gaps.abs().sum() / len(orders))}", "below 0.05")
    # The example must show the lesson's point: it is overconfident, and the test says so.
    assert (gaps[gaps.index < 0.5] > 0).all() and (gaps[gaps.index > 0.5] < 0).all()
    x = np.ptp([0, *gaps.cumsum()]) / sum(orders.score * (1 - orders.score)) ** 0.5
    cs = [(k + 0.5) * math.pi for k in range(50)]
    assert 1 - sum((8 / x**2 + 2 / c**2) * math.exp(-2 * c**2 / x**2) for c in cs) < 0.01


def rankings():
    ranks = [rank for rank, result in enumerate("RRNRNNRN", 1) if result == "R"]
    yield f"returns 8 items, and finds {len(ranks)} of the 6 relevant"
    yield f"precision is {to(3, sum(found / rank for found, rank in enumerate(ranks, 1)) / 6)}"


def labels_and_entities():
    films = rows("film-genres").fillna("")
    actual, predicted = (films[side].str.get_dummies() for side in ("label", "prediction"))
    predicted = predicted.reindex(columns=actual.columns)
    yield f"Micro F1 is {to(3, metrics.f1_score(actual, predicted, average='micro'))}"
    yield f"average of F1 is {to(3, metrics.f1_score(actual, predicted, average='samples'))}"
    sentences = rows("named-entities").groupby("sentence")
    tags = [sentences[side].agg(list).tolist() for side in ("label", "prediction")]
    actual, predicted = ({*get_entities(side)} for side in tags)
    tp, fp, fn = map(len, (actual & predicted, predicted - actual, actual - predicted))
    yield f"F1 is {2 * tp}/{2 * tp + fp + fn}, or {to(3, seqeval.metrics.f1_score(*tags))}"


def glossary():
    yield "A 95% confidence interval"
