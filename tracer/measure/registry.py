"""Every metric, defined once. Text, pages, JSON, `check` and What if all read this list."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tracer.count.cells import CELLS
from tracer.measure.formula import Expr, number, sqrt, squared, symbol, total
from tracer.measure.metric import Metric, Population, Undefined

TP, FP, FN, TN = map(symbol, CELLS)
_P, _R, _S = map(symbol, ("precision", "recall", "specificity"))
# The totals of a whole matrix, with t and p for each class's true and predicted total.
RIGHT, ROWS, CROSS, CALLED, TRUE = map(
    symbol, ("right", "rows", "sum(t x p)", "sum(p^2)", "sum(t^2)")
)

PREDICTED_POSITIVE = Population(
    "predicted_pos", TP + FP, "{called_pos}", "no {row} is predicted {pos}"
)
PREDICTED_NEGATIVE = Population(
    "predicted_neg", TN + FN, "{called_neg}", "every {row} is predicted {pos}"
)
ACTUAL_POSITIVE = Population("actual_pos", TP + FN, "{actual_pos}", "no {row} is actually {pos}")
ACTUAL_NEGATIVE = Population("actual_neg", TN + FP, "{actual_neg}", "every {row} is actually {pos}")
EITHER = Population(
    "both_sides",
    2 * TP + FP + FN,
    "{called_pos} plus {actual_pos}, so each TP counts twice",
    "no {row} is actually {pos} and none is predicted {pos}",
)
_UNION = Population(
    "union", TP + FP + FN, "the {rows} that {are_pos} or {are_called_pos}", EITHER.empty
)
EVERYONE = Population("rows", TP + FP + FN + TN, "all the {rows}", "there are no {rows}")


# fmt: off
def harmonic_mean(p: Expr, r: Expr) -> Expr:
    return 2 * p * r / (p + r)


def part(
    key: str, name: str, formula: Expr, sizes: tuple[Population, ...], idea: str, **more: Any
) -> Metric:
    """A formula that is only ever worked for a metric: one of its parts, or its overall form."""
    return Metric(
        key, name, formula, sizes, idea, "", (), better="neither", listed=False, averages=False,
        span=(-1, 1), undefined=Undefined.ZERO, from_rates=None, **more,
    )


PRECISION = Metric(
    "precision", "precision", TP / (TP + FP), (PREDICTED_POSITIVE,),
    "Of {called_pos}, what fraction {are_pos}?",
    "The best value is 1, which means no false positives.",
    ("positive predictive value", "PPV"),
    better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=_P,
)
RECALL = Metric(
    "recall", "recall", TP / (TP + FN), (ACTUAL_POSITIVE,),
    "Of {actual_pos}, what fraction {are_called_pos}?",
    "The best value is 1, which means no false negatives.",
    ("sensitivity", "true positive rate", "TPR"),
    better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=_R,
)
F1 = Metric(
    "f1", "F1", 2 * TP / EITHER.size, (EITHER,),
    "Are precision and recall both high?",
    "The best value is 1. F1 is high only if precision and recall are both high.",
    ("F-measure", "Dice coefficient"),
    better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=harmonic_mean(_P, _R),
)


def _f_beta(beta: Expr | Fraction | float) -> Metric:
    """F-beta from counts. At 0 it is precision and at infinity recall, guards included."""
    if isinstance(beta, float) or beta == 0:
        limit, name = (RECALL, "F-infinity") if beta else (PRECISION, "F0")
        reading = f"At this beta it is {limit.name} alone. {limit.reading}"
        return replace(limit, key="fbeta", name=name, reading=reading, aliases=("F-beta",))
    weight = squared(number(beta))
    size = (number(1) + weight) * TP + weight * FN + FP
    members = "{called_pos}, plus beta squared times {actual_pos}"
    return Metric(
        "fbeta", "F-beta" if isinstance(beta, Expr) else f"F-beta({number(beta)})",
        (number(1) + weight) * TP / size, (Population("weighted", size, members, EITHER.empty),),
        "Are precision and recall both high, if recall matters beta times as much?",
        "The best value is 1. A beta above 1 gives recall more weight, and a beta below 1 gives "
        "precision more weight.",
        (),
        better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
        from_rates=(number(1) + weight) * _P * _R / (weight * _P + _R),
    )


FBETA = replace(_f_beta(symbol("beta")), setting="beta", at=_f_beta)
ACCURACY = Metric(
    "accuracy", "accuracy", (TP + TN) / EVERYONE.size, (EVERYONE,),
    "Of all the {rows}, what fraction did {model} get right?",
    "The best value is 1. Compare it with always predicting the larger class.",
    (),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
    overall=part("accuracy", "accuracy", RIGHT / ROWS, (), "Accuracy is the fraction correct."),
)
SPECIFICITY = Metric(
    "specificity", "specificity", TN / (TN + FP), (ACTUAL_NEGATIVE,),
    "Of {actual_neg}, what fraction {are_called_neg}?",
    "The best value is 1, which means no false positives.",
    ("true negative rate", "TNR"),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=_S,
)
FPR = Metric(
    "fpr", "FPR", FP / (FP + TN), (ACTUAL_NEGATIVE,),
    "Of {actual_neg}, what fraction {are_called_pos}?",
    "The best value is 0, which means no false positives. FPR is 1 minus specificity.",
    ("false positive rate", "fall-out"),
    better="lower", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=1 - _S,
)
NPV = Metric(
    "npv", "NPV", TN / (TN + FN), (PREDICTED_NEGATIVE,),
    "Of {called_neg}, what fraction {are_neg}?",
    "The best value is 1, which means no false negatives.",
    ("negative predictive value",),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
)
BALANCED_ACCURACY = Metric(
    "balanced_accuracy", "balanced accuracy", (RECALL.formula + SPECIFICITY.formula) / 2,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE),
    "What would accuracy be if the two classes were equally common?",
    "It is the mean of recall and specificity, and the best value is 1. Always predicting the same"
    " class gives 0.5, if both classes occur.",
    (),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=(_R + _S) / 2,
    fallbacks=((ACTUAL_POSITIVE, SPECIFICITY.formula), (ACTUAL_NEGATIVE, RECALL.formula)),
    mean_of=RECALL,
)
_SPREADS = (
    Population("called", squared(ROWS) - CALLED, "", "the predictions are all one class"),
    Population("true", squared(ROWS) - TRUE, "", "the labels are all one class"),
)
MCC = Metric(
    "mcc", "MCC", (TP * TN - FP * FN) / sqrt((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)),
    (PREDICTED_POSITIVE, ACTUAL_POSITIVE, ACTUAL_NEGATIVE, PREDICTED_NEGATIVE),
    "How strongly are the predicted and actual classes correlated?",
    "A value of +1 is perfect, and 0 is no better than random guessing. A value of -1 means that "
    "every prediction is wrong.",
    ("Matthews correlation coefficient", "phi coefficient"),
    better="higher", listed=True, averages=False, span=(-1, 1), undefined=Undefined.ZERO,
    from_rates=None,
    overall=part(
        "mcc", "MCC", (RIGHT * ROWS - CROSS) / sqrt(_SPREADS[0].size * _SPREADS[1].size), _SPREADS,
        "MCC, the Matthews correlation coefficient, is +1 for a perfect model and 0 for random "
        "guessing. Here t and p are each class's actual and predicted totals.",
    ),
)
ERROR_RATE = Metric(
    "error_rate", "error rate", (FP + FN) / EVERYONE.size, (EVERYONE,),
    "Of all the {rows}, what fraction did {model} get wrong?",
    "The best value is 0. The error rate is 1 minus accuracy.",
    ("misclassification rate", "classification error"),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
    overall=part(
        "error_rate", "error rate", (ROWS - RIGHT) / ROWS, (), "The error rate is 1 minus accuracy."
    ),
)
FNR = Metric(
    "fnr", "miss rate", FN / (TP + FN), (ACTUAL_POSITIVE,),
    "Of {actual_pos}, what fraction {are_called_neg}?",
    "The best value is 0, which means no false negatives. The miss rate is 1 minus recall.",
    ("false negative rate", "FNR"),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=1 - _R,
)
PREVALENCE = Metric(
    "prevalence", "prevalence", (TP + FN) / EVERYONE.size, (EVERYONE,),
    "Of all the {rows}, what fraction {are_pos}?",
    "Prevalence describes the data, not {model}. When it is low, more of the positive predictions "
    "tend to be false.",
    ("base rate", "prior"),
    better="neither", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=symbol("prevalence"),
)
FDR = Metric(
    "fdr", "FDR", FP / (TP + FP), (PREDICTED_POSITIVE,),
    "Of {called_pos}, what fraction {are_neg}?",
    "The best value is 0, which means no false positives. FDR is 1 minus precision.",
    ("false discovery rate",),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=1 - _P,
)
FOR = Metric(
    "for", "FOR", FN / (TN + FN), (PREDICTED_NEGATIVE,),
    "Of {called_neg}, what fraction {are_pos}?",
    "The best value is 0, which means no false negatives. FOR is 1 minus NPV.",
    ("false omission rate",),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
)
JACCARD = Metric(
    "jaccard", "Jaccard index", TP / (TP + FP + FN),
    (_UNION,),
    "Of the {rows} that {are_pos} or {are_called_pos}, what fraction are both?",
    "The best value is 1, which means no errors. The Jaccard index is never above F1.",
    ("intersection over union", "IoU", "critical success index", "threat score"),
    better="higher", listed=False, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=_P * _R / (_P + _R - _P * _R),
)

_OBSERVED, _CHANCE = symbol("observed"), symbol("chance")
_ROOM = Population(
    "room",
    1 - _CHANCE,
    "the most that agreement could rise above chance",
    "the labels and the predictions are all the same class",
)


def _agreements(observed: Expr, by_chance: Expr) -> tuple[Metric, Metric]:
    idea = (
        "Chance agreement is the accuracy to expect if the same predictions were shuffled. For "
        "each class, multiply its actual total by its predicted total."
    )
    return (
        part("observed", "observed", observed, (), "Observed agreement is the accuracy."),
        part("chance", "chance", by_chance, (), idea),
    )


KAPPA = Metric(
    "kappa", "kappa", (_OBSERVED - _CHANCE) / _ROOM.size, (_ROOM,),
    "How much more than by chance do the predicted and actual classes agree?",
    "A value of 1 is full agreement, and 0 is what chance would give. Below 0 is worse than that.",
    ("Cohen's kappa",),
    better="higher", listed=False, averages=False, span=(-1, 1), undefined=Undefined.ZERO,
    from_rates=None,
    parts=_agreements(
        ACCURACY.formula, ((TP + FN) * (TP + FP) + (TN + FP) * (TN + FN)) / squared(EVERYONE.size)
    ),
    overall=part(
        "kappa", "kappa", (_OBSERVED - _CHANCE) / _ROOM.size, (_ROOM,),
        "Cohen's kappa is how much more than by chance the predicted and actual classes agree. "
        "Here t and p are each class's actual and predicted totals.",
        parts=_agreements(RIGHT / ROWS, CROSS / squared(ROWS)),
    ),
)
_FALSE_POSITIVES = Population(
    "false_pos", FP, "the false positives", "there is no false positive"
)
_TRUE_NEGATIVES = Population("true_neg", TN, "the true negatives", "there is no true negative")
LR_PLUS = Metric(
    "lr_plus", "LR+", RECALL.symbol / FPR.symbol,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE, _FALSE_POSITIVES,),
    "How many times as likely is a positive result for {actual_pos} as for {actual_neg}?",
    "A positive result multiplies the odds of {pos} by LR+. Higher is better, and 1 tells you "
    "nothing.",
    ("positive likelihood ratio",),
    better="higher", listed=False, averages=False, span=(0, None), undefined=Undefined.NO_VALUE,
    from_rates=_R / (1 - _S),
    parts=(RECALL, FPR),
)
LR_MINUS = Metric(
    "lr_minus", "LR-", FNR.symbol / SPECIFICITY.symbol,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE, _TRUE_NEGATIVES,),
    "How many times as likely is a negative result for {actual_pos} as for {actual_neg}?",
    "A negative result multiplies the odds of {pos} by LR-. Lower is better, and 1 tells you "
    "nothing.",
    ("negative likelihood ratio",),
    better="lower", listed=False, averages=False, span=(0, None), undefined=Undefined.NO_VALUE,
    from_rates=(1 - _R) / _S,
    parts=(FNR, SPECIFICITY),
)


def _cost(prices: Mapping[str, Expr | Fraction]) -> Metric:
    """A cell that costs nothing is left out, so that its count need not be known."""
    charged = [number(price) * symbol(cell) for cell, price in prices.items() if price]
    return Metric(
        "cost", "total cost", total(charged or [0]), (),
        "What is the total cost of all the outcomes, at these prices?",
        "Lower is better, and a negative price is a gain. The total grows with the number of "
        "{rows}.",
        (),
        better="lower", listed=True, averages=False, span=(None, None), undefined=Undefined.ZERO,
        from_rates=None,
    )


COST = replace(_cost({c: symbol(f"price per {c}") for c in CELLS}), setting="costs", at=_cost)

METRICS = (
    *(PRECISION, RECALL, F1, FBETA, ACCURACY, SPECIFICITY, FPR, NPV, BALANCED_ACCURACY, MCC),
    *(ERROR_RATE, FNR, FDR, FOR, PREVALENCE, JACCARD, KAPPA, LR_PLUS, LR_MINUS, COST),
)
HEADLINE = (PRECISION, RECALL, F1)
