"""The built-in course. Every number in its prose is worked again here, from the data."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pandas as pd
import pytest
import seqeval.metrics
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

from tracer import assets
from tracer.commands.lessons import run_block
from tracer.lessons.lesson import Lesson

EXAMPLES = assets.folder("examples")
LESSONS = sorted(path.stem for path in (EXAMPLES / "course").glob("*.md"))


def rows(name):
    return pd.read_csv(EXAMPLES / "data" / f"{name}.csv")


def cells(actual, called):
    tn, fp, fn, tp = metrics.confusion_matrix(actual, called, labels=[False, True]).ravel()
    return tp, fp, fn, tn


def sides(name, positive):
    return rows(name).label == positive, rows(name).prediction == positive


def cut(name, positive, threshold):
    return cells(rows(name).label == positive, rows(name).score >= threshold)


def to(places, value):
    return Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def four_cells():
    tp, _, _, tn = counts = cells(*sides("spam", "spam"))
    yield from (f"sorts {sum(counts)} messages", f"TP = {tp} and TN = {tn}")
    yield f"is {tp + tn}/{sum(counts)}, or {to(3, metrics.accuracy_score(*sides('spam', 'spam')))}"


def precision_and_recall():
    tp, fp, fn, _ = counts = cells(*sides("patients", "sick"))
    yield f"{sum(counts)} patients. The test is positive for {tp + fp} of them"
    yield f"the {tp + fn} patients who are actually sick, it finds {tp}"
    yield f"Precision is {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"
    yield f"Recall is {tp}/{tp + fn}, or {to(3, tp / (tp + fn))}"


def empty_denominators():
    tp, _, fn, _ = counts = cells(*sides("fraud", "fraud"))
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        *sides("fraud", "fraud"), average="binary", zero_division=0
    )
    yield f"{sum(counts)} payments. Although {tp + fn} of them are fraud"
    yield from (f"a precision of {precision:g} and a recall of {recall:g}", "type 1 in the FP")


def f1():
    tp, fp, fn, _ = cells(*sides("cautious", "faulty"))
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    yield f"Of {tp + fn} faulty parts it finds just {tp}"
    yield f"precision is {to(2, precision)} and its recall is {to(2, recall)}"
    yield f"these two is {to(3, (precision + recall) / 2)}"
    yield (
        f"is {2 * tp}/{2 * tp + fp + fn}, or "
        f"{to(3, metrics.f1_score(*sides('cautious', 'faulty')))}"
    )
    yield "F-beta(2)"
    tp, fp, fn, _ = cells(*sides("patients", "sick"))
    yield f"precision of {to(2, tp / (tp + fp))} and a recall of {to(2, tp / (tp + fn))}"


def imbalance():
    fraud = sides("fraud", "fraud")
    _, fp, _, tn = counts = cells(*fraud)
    yield f"{metrics.accuracy_score(*fraud):.0%} accurate"
    yield f"{tn + fp} of {sum(counts)} payments are genuine"
    yield f"accuracy is {to(3, metrics.balanced_accuracy_score(*fraud))}"
    tp, fp, fn, tn = counts = cells(*sides("patients", "sick"))
    yield from (f"{tp + fn} of {sum(counts)} patients are sick", f"all {tn + fp} healthy")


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


def thresholds():
    def precision(threshold):
        tp, fp, _, _ = cut("screening", "sick", threshold)
        return f"{tp}/{tp + fp}"

    tp, _, fn, _ = counts = cut("screening", "sick", 0.5)
    lowest = rows("screening").query("label == 'sick'").score.min()
    yield f"{sum(counts)} patients, of whom {tp + fn} are sick"
    yield f"from {precision(0.8)} to {precision(0.85)} when the threshold goes from 0.8 to 0.85"
    yield f"go down to {lowest}, and accept a precision of {precision(lowest)}"
    yield f"the precision is {precision(0)}"


def curves():
    def gaps(name, positive):
        scores, actual = rows(name).score.to_numpy(), rows(name).label == positive
        return np.subtract.outer(scores[actual], scores[~actual]), (actual, scores)

    pairs, clinic = gaps("screening", "sick")
    yield f"{pairs.size} pairs, {(pairs > 0).sum()} are in the right order and {(pairs == 0).sum()}"
    yield "{} sick and {} healthy patients, which makes {} pairs".format(*pairs.shape, pairs.size)
    yield f"So the AUC is {to(3, metrics.roc_auc_score(*clinic))}"
    pairs, needle = gaps("needle", 1)
    assert (pairs < 0).sum() == 1
    yield f"{needle[0].sum()} faulty part among {len(needle[0])} parts"
    yield f"The AUC is {to(3, metrics.roc_auc_score(*needle))}"
    yield f"is only {to(3, metrics.average_precision_score(*needle))}"


def many_classes():
    pets = rows("pets")
    support = pets.label.value_counts()
    yield f"{len(pets)} photos: {support['cat']} cats, {support['dog']} dogs"
    yield f"{support['rabbit']} rabbits"
    for kind in ("macro", "weighted", "micro"):
        yield (
            f"{kind[1:]} F1 is {to(3, metrics.f1_score(pets.label, pets.prediction, average=kind))}"
        )


def batches():
    actual, called = rows("batches").label == 1, rows("batches").score > 0.5
    parts = [cells(actual[at : at + 4], called[at : at + 4]) for at in range(0, len(actual), 4)]
    each = [tp / (tp + fp) for tp, fp, _, _ in parts]
    tp, fp, _, _ = cells(actual, called)
    yield "each of {} batches: {}, {} and {}".format(len(each), *(to(2, value) for value in each))
    yield f"mean is {np.mean(each):g}"
    yield f"all the rows, precision is {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"


def choosing():
    def cheapest(per_fp, per_fn):
        counts = {t: cut("screening", "sick", t) for t in [*rows("screening").score, 1]}
        return min((per_fp * fp + per_fn * fn, t) for t, (_, fp, fn, _) in counts.items())

    yield from (
        "5 times as bad",
        "threshold is {1}, at a total cost of {0}".format(*cheapest(1, 5)),
    )
    yield f"becomes {cheapest(5, 1)[1]}"


def review():
    tp, fp, fn, tn = counts = cells(*sides("patients", "sick"))
    yield f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}"
    yield from (f"[x] {tp}/{tp + fp}", f"{tp}/{tp + fn}\n  That is the recall")
    yield f"{tp + tn}/{sum(counts)}\n  That is the accuracy"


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


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.slow
def test_every_number_in_the_prose_is_claimed_and_true(lesson):
    """A lesson's claims come from the function of its name. No digit may be left over."""
    source = Lesson(EXAMPLES / "course" / f"{lesson}.md")
    blocks = [*source._blocks(run_block)]
    values = iter([value for _, _, value in source._values(blocks)])
    text = re.sub(r"`tracer:.*?`", lambda _: next(values), source.path.read_text("utf-8"))
    prose = re.sub(
        r"(```|~~~)tracer.*?\1|^\d\. |\$\$.*?\$\$|\]\(.*?\)", "", text, flags=re.S | re.M
    )
    for claim in globals().get(lesson.partition("-")[2].replace("-", "_"), list)():
        prose, found = re.subn(re.escape(claim) + r"(?!\.?\d)", "", prose, count=1)
        assert found, claim
    assert not re.findall(r".{0,30}\d.{0,30}", prose.replace("F1", ""))
