"""What the further lessons claim, worked again from the data."""

import math

import numpy as np
import seqeval.metrics
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

from tests.lessons.claims.data import cut, rows, to


def base_rates():
    everyone, ill = 10_000, 100
    tp, fp = ill * 90 // 100, (everyone - ill) * 5 // 100
    yield from ("positive for 90% of", "negative for 95% of", "affects 1% of", "to 50%")
    yield from (f"Of {everyone:,} people, {tp} have", f"But {fp} healthy")
    yield f"{tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"
    assert tp / (tp + fp / 2) > 1.5 * ill / (ill + fp)


def is_it_real():
    right = [rows("lucky-gain")[model] == rows("lucky-gain").label for model in ("old", "new")]
    table = metrics.confusion_matrix(*right)
    yield f"fixes {table[0, 1]} rows and breaks {table[1, 0]}"
    yield f"p-value is {to(4, mcnemar(table, exact=True).pvalue)}"
    yield from ("below 0.05", "A 95% **confidence")


def many_classes():
    pets = rows("pets")
    support = pets.label.value_counts()
    yield f"{len(pets)} photos: {support['cat']} cats, {support['dog']} dogs"
    yield f"{support['rabbit']} rabbits"
    for kind in ("macro", "weighted", "micro"):
        yield (
            f"{kind[1:]} F1 is {to(3, metrics.f1_score(pets.label, pets.prediction, average=kind))}"
        )


def choosing():
    def cheapest(per_fp, per_fn):
        counts = {t: cut("screening", "sick", t) for t in [*rows("screening").score, 1]}
        return min((per_fp * fp + per_fn * fn, t) for t, (_, fp, fn, _) in counts.items())

    yield from (
        "5 times as bad",
        "threshold is {1}, at a total cost of {0}".format(*cheapest(1, 5)),
    )
    yield f"becomes {cheapest(5, 1)[1]}"


def working_backwards():
    tries = ((tp, fp) for tp in range(1, 99) for fp in range(99))
    [(tp, fp)] = [(tp, fp) for tp, fp in tries if (tp / (tp + 5), tp / (tp + fp)) == (0.75, 0.6)]
    yield from (
        "FN is 5, TN is 50, recall is 0.75 and precision is 0.6",
        f"TP is {tp} and FP is {fp}",
    )
    yield from ("40 rows, and its precision is 0.75", f"[x] {40 * 0.25:g}", f"[ ] {40 * 0.75:g}")


def cross_validation():
    folds = rows("folds")
    each = [metrics.precision_score(one.label, one.prediction) for _, one in folds.groupby("fold")]
    assert each[0] == 1 == folds.query("fold == 'A'").prediction.sum()
    [size] = {*folds.fold.value_counts()}
    yield from (f"The mean is {to(3, np.mean(each))}", f"Each fold has {size} rows")
    yield f"precision is {to(3, metrics.precision_score(folds.label, folds.prediction))}"


def calibration():
    forecasts = [1, 0, 1, 0], [0.9, 0.2, 0.6, 0.95]
    yield "a 70% chance of rain. Does it rain on 70% of"
    yield f"score is {to(3, metrics.brier_score_loss(*forecasts))}"
    yield f"loss is {to(3, metrics.log_loss(*forecasts))}"
    days = rows("overconfident")
    sums = ((days.label == "rain") - days.score).groupby(days.score).sum().cumsum()
    x = (max(sums.max(), 0) - min(sums.min(), 0)) / sum(days.score * (1 - days.score)) ** 0.5
    cs = [(k + 0.5) * math.pi for k in range(50)]
    below = sum((8 / x**2 + 2 / c**2) * math.exp(-2 * c**2 / x**2) for c in cs)
    yield f"its p-value is {to(4, 1 - below)}"


def rankings():
    ranks = [rank for rank, result in enumerate("RRNRNNRN", 1) if result == "R"]
    yield f"returns 8 pages. There are 6 relevant pages in all, and it finds {len(ranks)}"
    yield f"precision is {to(3, sum(found / rank for found, rank in enumerate(ranks, 1)) / 6)}"


def labels_and_entities():
    films = rows("film-genres").fillna("")
    actual, predicted = (films[side].str.get_dummies() for side in ("label", "prediction"))
    predicted = predicted.reindex(columns=actual.columns)
    yield f"Micro F1 is {to(3, metrics.f1_score(actual, predicted, average='micro'))}"
    yield f"average of F1 is {to(3, metrics.f1_score(actual, predicted, average='samples'))}"
    sentences = rows("named-entities").groupby("sentence")
    tags = (sentences[side].agg(list).tolist() for side in ("label", "prediction"))
    yield f"F1 is 10/17, or {to(3, seqeval.metrics.f1_score(*tags))}"


def glossary():
    yield "A 95% confidence interval"
