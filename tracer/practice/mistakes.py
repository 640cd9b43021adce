"""The known mistakes. Each is an id, the answers it applies to, a formula and an explanation.

A formula may use the four cells, P and R, beta, and the values that `quantities.py` names. It is
passed over where one of its symbols has no value. An explanation starts with "That", and its
first clause must make sense alone, because a worksheet's key prints only that much.
"""

import re
from typing import NamedTuple

from tracer.measure.averages import harmonic_mean
from tracer.measure.formula import Expr, number, sqrt, squared, symbol
from tracer.measure.metrics import (
    ACCURACY,
    BALANCED_ACCURACY,
    EVERYONE,
    F1,
    FN,
    FP,
    FPR,
    MCC,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    TN,
    TP,
)


class Mistake(NamedTuple):
    id: str
    answers: str  # the keys that it applies to, with spaces between
    formula: Expr
    explanation: str
    rounding: bool = False  # a slip too small for a worksheet to tell apart
    if_undefined: bool = False  # whether it explains the answer "undefined"
    only_undefined: bool = False  # whether it explains no other

    @property
    def gist(self) -> str:
        return re.split(r"[.,:](?: |$)", self.explanation)[0].removeprefix("That ")


P, R, BETA, ONE, N = symbol("P"), symbol("R"), symbol("beta"), number(1), EVERYONE.size
_RATES = "precision recall specificity fpr"
_OTHER = "That takes {neg} as the positive class, or reads the matrix in the other order."
_ODDS = "That is the odds, not a share. The count on top must be in the denominator too."
_TIES = "That takes tied scores one at a time, so it depends on row order. Ties turn together."


def _f_beta(both: Expr, on_fn: Expr, on_fp: Expr) -> Expr:
    return both * TP / (both * TP + on_fn * FN + on_fp * FP)


def _rounded_first(places: int) -> Expr:
    return harmonic_mean(symbol(f"P to {places} d.p."), symbol(f"R to {places} d.p."))


# fmt: off
MISTAKES = (
    Mistake("empty-as-zero", "undefined", number(0),
            "That reads 0/0 as a measured failure. There is nothing here to measure."),
    Mistake("empty-as-one", "undefined", number(1),
            "That reads 0/0 as a perfect score. There is nothing here to measure."),

    Mistake("swapped", "fp", FN, "That is FN, the misses. An FP was called {pos} and is not."),
    Mistake("swapped", "fn", FP, "That is FP, the false alarms. An FN is {pos} and was missed."),
    Mistake("other-class", "tp", TN, _OTHER),
    Mistake("other-class", "tn", TP, _OTHER),
    Mistake("whole-column", "tp fp", TP + FP, "That is every row called {pos}, right or wrong."),
    Mistake("whole-column", "tn fn", TN + FN, "That is every row called {neg}, right or wrong."),
    Mistake("whole-row", "tp fn", TP + FN, "That is every row that really is {pos}."),
    Mistake("whole-row", "tn fp", TN + FP, "That is every row that really is {neg}."),
    Mistake("all-correct", "tp tn", TP + TN, "That is every right row, of both classes."),
    Mistake("all-errors", "fp fn", FP + FN, "That is every wrong row, of both kinds."),

    Mistake("swapped", "precision", RECALL.formula,
            "That is recall: it divides by the rows that really are {pos}, not by those called "
            "{pos}. Swapping FP and FN, or the labels and predictions, does the same.",
            if_undefined=True),
    Mistake("swapped", "recall", PRECISION.formula,
            "That is precision: it divides by the rows called {pos}, not by those that really are "
            "{pos}. Swapping FP and FN, or the labels and predictions, does the same.",
            if_undefined=True),
    Mistake("swapped", "specificity", NPV.formula,
            "That divides by the rows called {neg}, not by those that really are {neg}."),
    Mistake("swapped", "fpr", FN / (FN + TN), "That has FN in the place of FP."),
    Mistake("swapped", "balanced_accuracy", (PRECISION.formula + NPV.formula) / 2,
            "That divides by the rows called each class, not by the rows that really are."),
    Mistake("other-class", "precision", NPV.formula, _OTHER),
    Mistake("other-class", "recall", SPECIFICITY.formula, "That is specificity. " + _OTHER),
    Mistake("other-class", "specificity", RECALL.formula, "That is recall. " + _OTHER),
    Mistake("other-class", "fpr", FN / (FN + TP), _OTHER),
    Mistake("other-class", "f1", 2 * TN / (2 * TN + FP + FN), _OTHER),
    Mistake("specificity", "precision", SPECIFICITY.formula,
            "That is specificity, which is about the rows that really are {neg}."),
    Mistake("over-everyone", "precision recall accuracy", TP / N,
            "That divides TP by all the rows."),
    Mistake("over-everyone", "specificity", TN / N, "That divides by all the rows."),
    Mistake("over-everyone", "fpr", FP / N, "That divides by all the rows."),
    Mistake("share-of-correct", "recall", TP / (TP + TN),
            "That is TP as a share of the right answers. Recall never reads TN."),
    Mistake("odds", "precision", TP / FP, _ODDS),
    Mistake("odds", "recall", TP / FN, _ODDS),
    Mistake("odds", "specificity", TN / FP, _ODDS),
    Mistake("odds", "fpr", FP / TN, _ODDS),
    Mistake("complement", "precision", FP / (TP + FP),
            "That is the share of alarms that were false: 1 minus precision."),
    Mistake("complement", "recall", FN / (TP + FN), "That is the share missed: 1 minus recall."),
    Mistake("complement", "specificity", FPR.formula, "That is FPR: 1 minus specificity."),
    Mistake("complement", "fpr", SPECIFICITY.formula, "That is specificity: 1 minus FPR."),
    Mistake("complement", "accuracy", (FP + FN) / N, "That is the error rate: 1 minus accuracy."),
    Mistake("over-predicted", "fpr", FP / (FP + TP),
            "That divides by the rows called {pos}, not by those that really are {neg}."),
    Mistake("accuracy", "precision recall f1 specificity balanced_accuracy mcc", ACCURACY.formula,
            "That is accuracy: the right rows of both classes, over all the rows."),
    Mistake("balanced", "accuracy", BALANCED_ACCURACY.formula,
            "That is balanced accuracy. Plain accuracy gives each row one vote."),
    Mistake("plain-mean", "f1 macro_f1 weighted_f1", (P + R) / 2,
            "That is the plain mean of precision (P) and recall (R)."),
    Mistake("plain-mean", "balanced_accuracy", (P + R) / 2,
            "That is the mean of precision and recall, not of recall and specificity."),
    Mistake("missing-two", "f1", P * R / (P + R),
            "That is the harmonic mean of precision (P) and recall (R) without its 2."),
    *(Mistake("rounded-first", "f1", _rounded_first(places),
              "That rounds precision and recall first. Work from the counts, and round last.",
              rounding=True) for places in (2, 1, 3)),
    Mistake("undefined-spreads", "f1 fbeta", harmonic_mean(P, R),
            "That goes through precision (P) and recall (R), and meets 0/0. The counts do not: "
            "with no TP and some errors, the score is a measured 0.",
            if_undefined=True, only_undefined=True),
    Mistake("beta-not-squared", "fbeta", _f_beta(ONE + BETA, BETA, ONE),
            "That uses beta where beta squared belongs."),
    Mistake("beta-half-squared", "fbeta",
            (ONE + BETA) * TP / ((ONE + squared(BETA)) * TP + squared(BETA) * FN + FP),
            "That has 1 + beta above the line, where 1 + beta squared belongs."),
    Mistake("beta-on-fp", "fbeta", _f_beta(ONE + squared(BETA), ONE, squared(BETA)),
            "That puts beta squared on FP. It belongs on FN, so that a larger beta favours "
            "recall."),
    Mistake("f1", "fbeta", F1.formula, "That is F1, which leaves beta out."),
    Mistake("no-root", "mcc", MCC.formula.args[0] / MCC.formula.args[1].args[0],
            "That leaves out the square root."),
    Mistake("sign", "mcc", (FP * FN - TP * TN) / sqrt(MCC.formula.args[1].args[0]),
            "That subtracts the wrong way round: the right cells come first."),
    Mistake("mean-of-batches", _RATES + " f1 accuracy", symbol("mean of the batches"),
            "That is the mean of each batch's own result. Add up the counts, and divide once."),

    Mistake("micro", "macro weighted", symbol("micro"),
            "That is the micro average, which pools the counts before it divides."),
    Mistake("macro", "micro weighted", symbol("macro"),
            "That is the macro average, which gives every class one vote."),
    Mistake("weighted", "micro macro", symbol("weighted"),
            "That is the weighted average, which lets each class vote by its support."),
    Mistake("predicted-weights", "weighted", symbol("weighted by predictions"),
            "That weights each class by how often it was predicted. Support counts the labels."),
    Mistake("swapped", "macro_precision weighted_precision", R,
            "That is the same average of recall (R). Precision divides by each class's column."),
    Mistake("swapped", "macro_recall weighted_recall", P,
            "That is the same average of precision (P). Recall divides by each class's row."),
    Mistake("f1-of-averages", "macro_f1", harmonic_mean(P, R),
            "That is the harmonic mean of macro precision (P) and macro recall (R), a rival "
            "published definition. Here, as in scikit-learn, macro F1 is the mean of each "
            "class's F1."),
    Mistake("f1-of-averages", "weighted_f1", harmonic_mean(P, R),
            "That is the harmonic mean of weighted precision (P) and recall (R). Weighted F1 "
            "averages each class's own F1."),
    Mistake("balanced", "overall_accuracy", symbol("balanced accuracy"),
            "That is balanced accuracy. Plain accuracy gives each row one vote."),
    Mistake("accuracy", "overall_balanced_accuracy overall_mcc", symbol("accuracy"),
            "That is plain accuracy: the right rows over all the rows."),

    Mistake("hard-labels", "roc_auc", BALANCED_ACCURACY.formula,
            "That is the area from hard labels, which have one threshold. Rank by the scores."),
    Mistake("other-score", "roc_auc", ONE - symbol("ROC AUC"),
            "That ranks by the other class's score, or from the lowest score up."),
    Mistake("ties-one-by-one", "roc_auc average_precision", symbol("ties in row order"), _TIES),
    Mistake("ties-one-by-one", "roc_auc average_precision", symbol("ties in reverse order"), _TIES),
    Mistake("trapezoid", "average_precision", symbol("area under straight lines"),
            "That joins the points with straight lines. Average precision is a step sum."),
    Mistake("other-area", "roc_auc", symbol("average precision"),
            "That is average precision, which comes from the precision-recall curve."),
    Mistake("other-area", "average_precision", symbol("ROC AUC"), "That is ROC AUC."),
)
# fmt: on
