"""The known mistakes. Each is an id, the answers it applies to, a formula and its wording.

A formula may use the four cells, P and R, beta, and the values that `quantities.py` names. It is
passed over where one of its symbols has no value.
"""

from typing import Literal, NamedTuple

from tracer.measure.formula import Expr, number, sqrt, squared, symbol
from tracer.measure.registry import (
    ACCURACY,
    BALANCED_ACCURACY,
    EVERYONE,
    F1,
    FN,
    FNR,
    FP,
    FPR,
    KAPPA,
    MCC,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    TN,
    TP,
    harmonic_mean,
)
from tracer.phrases import several


class Mistake(NamedTuple):
    id: str
    answers: str  # the keys that it applies to, with spaces between
    formula: Expr
    gist: str  # follows "That", and is all that a worksheet's key prints
    more: str = ""
    kind: Literal["common", "rare", "rounding"] = "common"  # see ranking.py
    undefined: Literal["never", "too", "only"] = "never"  # whether it explains "undefined"
    is_a_convention: bool = False  # a library does it on purpose, so it is not called wrong
    own_with: tuple[str, ...] = ()  # a question with these values is there to test for it

    @property
    def explanation(self) -> str:
        return f"That {self.gist}. {self.more}".strip()


P, R, BETA, ONE, N = symbol("P"), symbol("R"), symbol("beta"), number(1), EVERYONE.size
_SENS, _SPEC = RECALL.formula, SPECIFICITY.formula
_RATES = symbol("recall", "sensitivity"), symbol("specificity")
_PRE_TEST = symbol("pre_test", "pre-test probability")
_CHANCE = KAPPA.parts[1].formula
_OTHER = "takes {neg} as the positive class"
_ORDER = "Reading the matrix in the other order does the same."
_SWAP = "Swapping FP and FN, or swapping the matrix's rows and columns, does the same."
_ODDS = "is the odds", "The count on top must be in the denominator too."
_TIES = "takes tied scores one at a time", "Rows with equal scores must change class together."
_EVERYONE = "divides by all the {rows}"
_ROUND_LAST = "Work from the counts, and round last."
_NOTHING = "There is nothing here to measure."
_CONVENTION = "It is a library's convention and not an error, but not what was asked here."
_BASE_RATE = (
    "It takes {pos} and {neg} to be equally common. Count how many of each there are first."
)
_SCREENING = "given_recall", "given_specificity", "given_prevalence"
_BALANCED = "is balanced accuracy", "In plain accuracy every row counts equally."


def _f_beta(both: Expr, on_fn: Expr, on_fp: Expr) -> Expr:
    return both * TP / (both * TP + on_fn * FN + on_fp * FP)


def _given(key: str, name: str = "") -> Expr:
    """It has a value only where the question gives this fact."""
    return symbol(f"given_{key}", name or key)


def _rounded(key: str, name: str, places: int) -> Expr:
    return symbol(f"{key}_{places}", f"{name} to {places} d.p.")


# fmt: off
MISTAKES = (
    Mistake("empty-as-zero", "undefined", number(0), "reads 0/0 as a measured failure", _NOTHING),
    Mistake("empty-as-one", "undefined", number(1), "reads 0/0 as a perfect score", _NOTHING),

    Mistake("swapped", "fp", FN, "is FN", "An FP is actually {neg}, but predicted {pos}."),
    Mistake("swapped", "fn", FP, "is FP", "An FN is actually {pos}, but predicted {neg}."),
    Mistake("other-class", "tp", TN, _OTHER, _ORDER),
    Mistake("other-class", "tn", TP, _OTHER, _ORDER),
    Mistake("whole-column", "tp fp", TP + FP, "counts all {called_pos}"),
    Mistake("whole-column", "tn fn", TN + FN, "counts all {called_neg}"),
    Mistake("whole-row", "tp fn", TP + FN, "counts all {actual_pos}"),
    Mistake("whole-row", "tn fp", TN + FP, "counts all {actual_neg}"),
    Mistake("all-correct", "tp tn", TP + TN, "counts the correct predictions of both classes"),
    *(Mistake("prevalence-ignored", cell, rate * symbol("everyone", "population"),
              "forgets the prevalence", "First find how many {are_pos}. Then apply the rate.")
      for cell, rate in (("tp", _RATES[0]), ("fn", 1 - _RATES[0]), ("tn", _RATES[1]), ("fp",
          1 - _RATES[1]))),
    *(Mistake("rate-of-a-cell", cell, formula, f"applies the rate to {known} alone",
              "A rate is a fraction of its whole denominator. Write its formula, and solve it.")
      for cell, known, formula in (
          ("tp", "FN", _given("recall") * FN), ("tp", "FP", _given("precision") * FP),
          ("fn", "TP", (1 - _given("recall")) * TP), ("fp", "TP", (1 - _given("precision")) * TP),
          ("tn", "FP", _given("specificity") * FP))),
    *(mistake for key, ratio in (("precision", _given("lr_plus", "LR+")),
                                 ("for", _given("lr_minus", "LR-"))) for mistake in (
        Mistake("ratio-times-probability", key, _PRE_TEST * ratio,
                "multiplies the probability by the likelihood ratio",
                "The ratio multiplies the odds. Turn the probability into odds first."),
        Mistake("odds-left", key, _PRE_TEST / (1 - _PRE_TEST) * ratio, "is the post-test odds",
                "Turn them back into a probability: odds / (1 + odds)."))),
    Mistake("all-errors", "fp fn", FP + FN, "counts the errors of both kinds"),

    Mistake("swapped", "precision", _SENS, "is recall",
            "Recall, or sensitivity, divides by {actual_pos}. Precision divides by {called_pos}. "
            + _SWAP, undefined="too"),
    Mistake("swapped", "recall", PRECISION.formula, "is precision",
            "Precision, or PPV, divides by {called_pos}. Recall divides by {actual_pos}. " + _SWAP,
            undefined="too"),
    Mistake("swapped", "specificity", NPV.formula, "divides by {called_neg}",
            "Specificity divides by {actual_neg}."),
    Mistake("swapped", "npv", _SPEC, "is specificity", "NPV divides by {called_neg}."),
    Mistake("swapped", "fpr", FN / (FN + TN), "has FN in the place of FP"),
    Mistake("swapped", "balanced_accuracy", (PRECISION.formula + NPV.formula) / 2,
            "divides by each class's predicted total", "Divide by its actual total."),
    Mistake("other-class", "precision", NPV.formula, _OTHER, _ORDER),
    Mistake("other-class", "npv", PRECISION.formula, _OTHER, _ORDER),
    Mistake("other-class", "recall", _SPEC, "is specificity", f"It {_OTHER}. {_ORDER}"),
    Mistake("other-class", "specificity", _SENS, "is recall", f"It {_OTHER}. {_ORDER}"),
    Mistake("other-class", "fpr", FNR.formula, _OTHER, _ORDER),
    Mistake("other-class", "fnr", FPR.formula, _OTHER, _ORDER),
    Mistake("other-class", "f1", 2 * TN / (2 * TN + FP + FN), _OTHER, _ORDER),
    Mistake("other-class", "prevalence", (TN + FP) / N, _OTHER),
    Mistake("other-class", "jaccard", TN / (TN + FP + FN), _OTHER),
    Mistake("specificity", "precision", _SPEC, "is specificity",
            "It is about {actual_neg}."),
    Mistake("over-everyone", "precision recall accuracy jaccard", TP / N,
            "divides TP by all the {rows}"),
    Mistake("over-everyone", "specificity npv", TN / N, _EVERYONE),
    Mistake("over-everyone", "fpr", FP / N, _EVERYONE),
    Mistake("over-everyone", "fnr", FN / N, _EVERYONE),
    Mistake("share-of-correct", "recall", TP / (TP + TN),
            "divides TP by all the correct predictions",
            "Recall does not use TN."),
    Mistake("odds", "precision", TP / FP, *_ODDS),
    Mistake("odds", "recall", TP / FN, *_ODDS),
    Mistake("odds", "specificity", TN / FP, *_ODDS),
    Mistake("odds", "fpr", FP / TN, *_ODDS),
    Mistake("odds", "prevalence", (TP + FN) / (TN + FP), *_ODDS),
    Mistake("complement", "precision", FP / (TP + FP),
            "is the fraction of positive predictions that are wrong",
            "It is 1 minus precision."),
    Mistake("complement", "recall", FNR.formula, "is the miss rate", "It is 1 minus recall."),
    Mistake("complement", "fnr", _SENS, "is recall", "The miss rate is 1 minus that."),
    Mistake("complement", "specificity", FPR.formula, "is FPR", "It is 1 minus specificity."),
    Mistake("complement", "fpr", _SPEC, "is specificity", "It is 1 minus FPR."),
    Mistake("complement", "npv", FN / (TN + FN),
            "is the fraction of negative predictions that are wrong"),
    Mistake("complement", "fdr", PRECISION.formula, "is precision", "FDR is 1 minus that."),
    Mistake("complement", "for", NPV.formula, "is NPV", "FOR is 1 minus that."),
    Mistake("complement", "accuracy", (FP + FN) / N, "is the error rate",
            "It is 1 minus accuracy."),
    Mistake("complement", "error_rate", ACCURACY.formula, "is accuracy",
            "The error rate is 1 minus that."),
    Mistake("one-error", "error_rate", FP / N, "counts only the false positives",
            "An FN is an error too."),
    Mistake("one-error", "error_rate", FN / N, "counts only the false negatives",
            "An FP is an error too."),
    Mistake("over-predicted", "fpr", FP / (FP + TP), "divides by {called_pos}",
            "FPR divides by {actual_neg}."),
    Mistake("over-predicted", "fnr", FN / (FN + TN), "divides by {called_neg}",
            "The miss rate divides by {actual_pos}."),
    Mistake("over-predicted", "prevalence", (TP + FP) / N, "is the fraction predicted {pos}",
            "Prevalence is the fraction that {are_pos}."),
    Mistake("prevalence-ignored", "precision", _SENS / (_SENS + FPR.formula),
            "ignores the prevalence", _BASE_RATE, "rare", own_with=_SCREENING),
    Mistake("prevalence-ignored", "npv", _SPEC / (_SPEC + FNR.formula), "ignores the prevalence",
            _BASE_RATE, "rare", own_with=_SCREENING),
    Mistake("accuracy", "precision recall f1 specificity balanced_accuracy mcc", ACCURACY.formula,
            "is accuracy", "Accuracy is the correct predictions divided by all the {rows}."),
    Mistake("accuracy", "kappa", ACCURACY.formula, "is the observed agreement",
            "Kappa first takes away the agreement that chance would give."),
    Mistake("not-rescaled", "kappa", ACCURACY.formula - _CHANCE, "is observed minus chance",
            "Divide it by 1 minus chance."),
    Mistake("chance-as-half", "kappa", 2 * ACCURACY.formula - 1, "takes chance to be one half",
            "Work it out from the actual and predicted totals."),
    Mistake("balanced", "accuracy", BALANCED_ACCURACY.formula, *_BALANCED),
    Mistake("plain-mean", "f1 macro_f1 weighted_f1", (P + R) / 2,
            "is the plain mean of precision (P) and recall (R)"),
    Mistake("plain-mean", "balanced_accuracy", (P + R) / 2, "is the mean of precision and recall",
            "Balanced accuracy is the mean of recall and specificity."),
    Mistake("missing-two", "f1", P * R / (P + R),
            "is the harmonic mean of precision (P) and recall (R) without its 2"),
    *(Mistake("rounded-first", "f1",
              harmonic_mean(_rounded("precision", "P", n), _rounded("recall", "R", n)),
              "rounds precision and recall first", _ROUND_LAST, "rounding") for n in (2, 1, 3)),
    Mistake("undefined-spreads", "f1 fbeta", harmonic_mean(P, R),
            "goes through precision (P) and recall (R)",
            "That form gives 0/0 here, but the form in counts does not. With no TP and some "
            "errors, the score is 0.", undefined="only"),
    Mistake("beta-not-squared", "fbeta", _f_beta(ONE + BETA, BETA, ONE),
            "uses beta where beta squared belongs"),
    Mistake("beta-half-squared", "fbeta",
            (ONE + BETA) * TP / ((ONE + squared(BETA)) * TP + squared(BETA) * FN + FP),
            "has 1 + beta in the numerator", "It should be 1 + beta squared."),
    Mistake("beta-on-fp", "fbeta", _f_beta(ONE + squared(BETA), ONE, squared(BETA)),
            "puts beta squared on FP", "It belongs on FN, so that a larger beta favours recall."),
    Mistake("f1", "fbeta", F1.formula, "is F1", "It leaves beta out."),
    Mistake("f1", "jaccard", F1.formula, "is F1", "It counts TP twice, and Jaccard once."),
    Mistake("no-root", "mcc", MCC.formula.args[0] / MCC.formula.args[1].args[0],
            "leaves out the square root"),
    Mistake("sign", "mcc", (FP * FN - TP * TN) / sqrt(MCC.formula.args[1].args[0]),
            "subtracts in the wrong order", "TP x TN comes first."),
    Mistake("over-specificity", "lr_plus", symbol("recall") / symbol("specificity"),
            "divides by specificity", "LR+ divides by 1 minus specificity."),
    Mistake("upside-down", "lr_plus", (1 - symbol("specificity")) / symbol("recall"),
            "is upside down", "The rate for {pos} goes on top."),
    Mistake("upside-down", "lr_minus", symbol("specificity") / (1 - symbol("recall")),
            "is upside down", "The rate for {pos} goes on top."),
    Mistake("counts-for-rates", "lr_plus", TP / FP, "divides counts",
            "A likelihood ratio divides two rates, so it does not depend on prevalence."),
    Mistake("counts-for-rates", "lr_minus", FN / TN, "divides counts",
            "A likelihood ratio divides two rates, so it does not depend on prevalence."),
    *(Mistake("rounded-first", key, _rounded(*top, n) / _rounded(*bottom, n),
              "rounds the two rates first", _ROUND_LAST, "rounding")
      for key, top, bottom in (("lr_plus", ("recall", "R"), ("fpr", FPR.name)),
                               ("lr_minus", ("fnr", FNR.name), ("specificity", SPECIFICITY.name)))
      for n in (2, 3)),
    Mistake("errors-only", "cost",
            symbol("error_cost", "cost of the errors"), "adds up the cost of the errors only",
            "The correct predictions have a price here too."),
    Mistake("cost-per-row", "cost",
            symbol("cost", "total cost") / N, "is the mean cost, not the total"),
    Mistake("mean-of-batches", "precision recall specificity fpr f1 accuracy",
            symbol("batch_mean", "mean of the batches"), "is the mean of each batch's own result",
            "Add up the counts, and divide once."),
    Mistake("macro", "precision recall f1 fbeta jaccard", symbol("macro"),
            "is the macro average over both classes", _CONVENTION, "rare",
            is_a_convention=True),
    Mistake("weighted", "precision recall f1 fbeta jaccard", symbol("weighted"),
            "is the weighted average over both classes", _CONVENTION, "rare",
            is_a_convention=True),
    Mistake("mean-of-groups", "any roc_auc average_precision",
            symbol("group_mean", "mean of the groups"),
            "is the mean of each group's own result",
            "Cross-validation reports that. Here all the rows are pooled first.",
            is_a_convention=True),
    Mistake("unweighted", "any", symbol("unweighted", "without weights"), "counts each row once",
            "Here a row adds its weight to its cell."),
    Mistake("transposed", "any", symbol("transposed", "with FP and FN swapped"),
            "swaps the matrix's rows and columns",
            "Check whether its rows are the actual classes.", "rare"),

    Mistake("micro", "macro weighted samples", symbol("micro"), "is the micro average",
            "It adds up the counts of all classes, and then divides."),
    Mistake("macro", "micro weighted samples", symbol("macro"), "is the macro average",
            "In it, every class counts equally."),
    Mistake("weighted", "micro macro samples", symbol("weighted"), "is the weighted average",
            "In it, each class counts as much as its support."),
    Mistake("samples", "micro macro weighted", symbol("samples"), "is the samples average",
            "In it, each row has its own value, and every row counts equally."),
    *(Mistake("by-token", "value", symbol(way, "by token"), "counts tokens, and not entities",
              "An entity is right only if its type, its start and its end are all right.")
      for way in ("by_tag", "by_type")),
    Mistake("other-accuracy", "subset_accuracy", 1 - symbol("hamming_loss", "Hamming loss"),
            "is 1 minus Hamming loss", "In exact match, a row with any error earns nothing."),
    Mistake("other-accuracy", "hamming_loss", 1 - symbol("subset_accuracy", "exact match"),
            "is 1 minus exact match", "Hamming loss counts wrong labels, and not wrong rows."),
    Mistake("complement", "hamming_loss", 1 - symbol("hamming_loss", "Hamming loss"),
            "is the fraction of decisions that are right", "The loss is 1 minus that."),
    Mistake("labelled-classes", "macro", symbol("labelled", "mean over the actual classes"),
            "leaves out each class that is never a label", _CONVENTION, is_a_convention=True),
    Mistake("predicted-weights", "weighted", symbol("by_predicted", "weighted by predictions"),
            "weights each class by how often it was predicted",
            "Support is how often a class actually occurs."),
    *(Mistake("classes-rounded", "macro weighted", _rounded("classes", "classes", places),
              "rounds each class's value before averaging", "Keep the fractions, and round last.",
              "rounding") for places in (2, 1, 3)),
    Mistake("swapped", "macro_precision weighted_precision", R, "is the same average of recall (R)",
            "Precision divides by each class's predicted total. " + _SWAP),
    Mistake("swapped", "macro_recall weighted_recall", P, "is the same average of precision (P)",
            "Recall divides by each class's actual total. " + _SWAP),
    Mistake("f1-of-averages", "macro_f1", harmonic_mean(P, R),
            "is the harmonic mean of macro precision (P) and macro recall (R)",
            "That is another published definition, and not an error in arithmetic. Here, as in "
            "scikit-learn, macro F1 is the mean of each class's F1.", is_a_convention=True,
            own_with=("P", "R")),
    Mistake("f1-of-averages", "weighted_f1", harmonic_mean(P, R),
            "is the harmonic mean of weighted precision (P) and recall (R)",
            "Weighted F1 averages each class's own F1.", is_a_convention=True),
    Mistake("balanced", "overall_accuracy",
            symbol("balanced_accuracy", "balanced accuracy"), *_BALANCED),
    Mistake("accuracy", "overall_balanced_accuracy overall_mcc overall_kappa overall_error_rate",
            symbol("accuracy"), "is plain accuracy",
            "It is the correct predictions divided by all the rows."),

    Mistake("hard-labels", "roc_auc", BALANCED_ACCURACY.formula,
            "is the area from the predicted classes",
            "They give only one threshold. Use the scores, which give them all."),
    Mistake("hard-labels", "average_precision", _SENS * PRECISION.formula + FN / N,
            "is the average precision of the predicted classes",
            "They give only one threshold. Use the scores, which give them all."),
    Mistake("other-score", "roc_auc", ONE - symbol("roc_auc",
            "ROC AUC"), "ranks by the other class's score",
            "Ranking from the lowest score up does the same."),
    Mistake("ties-one-by-one", "roc_auc average_precision",
            symbol("ties_forwards", "ties in row order"), *_TIES),
    Mistake("ties-one-by-one", "roc_auc average_precision",
            symbol("ties_backwards", "ties in reverse order"),
            *_TIES),
    Mistake("trapezoid", "average_precision", symbol("trapezoid", "area under straight lines"),
            "joins the points with straight lines",
            "Some libraries report that as PR AUC. Average precision adds up rectangles.",
            is_a_convention=True),
    Mistake("over-found", "average_precision", symbol("over_found", "mean over those found"),
            "divides by the relevant items that were found",
            "Divide by all the relevant items: one never returned adds a precision of 0."),
    Mistake("keras-grid", "roc_auc average_precision", symbol("grid", "area on 200 thresholds"),
            "is Keras's area, from a fixed grid of thresholds", _CONVENTION, "rare",
            is_a_convention=True),
    Mistake("pooled", "value", symbol("pooled"), "pools the rows of all the groups",
            "Work out each group's own value, and then take their mean."),
    Mistake("over-the-list", "value", symbol("over_the_list", "over the list"),
            "divides by the length of the list", "Precision at k always divides by k."),
    *(Mistake("other-base", "log_loss", symbol(f"base_{n}", f"in base {n}"),
              f"uses the logarithm to base {n}", "Log loss uses the natural logarithm, ln.")
      for n in (2, 10)),
    Mistake("unflipped", "log_loss", symbol("unflipped", "mean of -ln(score)"),
            "uses the score itself for every row", "For a negative row, use 1 minus the score."),
    Mistake("clipped", "log_loss", symbol("clipped"), "moves each probability away from 0 first",
            _CONVENTION, is_a_convention=True),
    Mistake("undivided", "log_loss brier", symbol("undivided", "sum"),
            "is the sum of the penalties", "Divide it by the number of rows."),
    Mistake("unsquared", "brier", symbol("unsquared", "mean error"), "does not square the errors"),
    Mistake("both-classes", "brier", symbol("both_classes", "twice the score"),
            "adds the squared errors of both classes", _CONVENTION, is_a_convention=True),
    *(Mistake("other-zero-division", "any value", symbol(f"under_{value}", f"with 0/0 as {value}"),
              gist, _CONVENTION, "rare", is_a_convention=True)
      for value, gist in (("0", "counts each undefined value as 0"),
                          ("1", "counts each undefined value as 1"),
                          ("nan", "leaves each undefined value out of the mean"))),
    Mistake("other-area", "roc_auc",
            symbol("average_precision", "average precision"), "is average precision",
            "It comes from the precision-recall curve."),
    Mistake("other-area", "average_precision", symbol("roc_auc", "ROC AUC"), "is ROC AUC"),
)
# fmt: on


def other_metric(name: str, formula: Expr) -> Mistake:
    """Any other metric, given for the one that was asked for."""
    return Mistake(
        "other-metric", "any", formula, f"is {name}", "It answers another question.", "rare"
    )


def over_absent_classes(total: Expr, classes: int, absent: int) -> Mistake:
    gist = f"is a macro average over {classes:,} classes"
    more = (
        f"It counts a 0 for {several(absent, 'class', 'classes')} that no row has. A library does "
        "that when it is given more classes than occur."
    )
    return Mistake(
        "absent-classes", "macro", total / classes, gist, more, "rare", is_a_convention=True
    )
