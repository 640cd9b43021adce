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
    "predicted_pos", TP + FP, "the {rows} {model} called {pos}", "no {row} was called {pos}"
)
PREDICTED_NEGATIVE = Population(
    "predicted_neg", TN + FN, "the {rows} {model} called {neg}", "every {row} was called {pos}"
)
ACTUAL_POSITIVE = Population(
    "actual_pos", TP + FN, "the {rows} that really are {pos}", "no {row} really is {pos}"
)
ACTUAL_NEGATIVE = Population(
    "actual_neg", TN + FP, "the {rows} that really are {neg}", "every {row} really is {pos}"
)
EITHER = Population(
    "both_sides",
    2 * TP + FP + FN,
    "the {rows} called {pos} plus the {rows} that really are {pos}, so each TP counts twice",
    "no {row} is {pos} and none was called {pos}",
)
_UNION = Population(
    "union", TP + FP + FN, "the {rows} that are {pos}, were called so, or both", EITHER.empty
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
    "Of the {rows} {model} called {pos}, what share really are {pos}?",
    "A value of 1 means no false alarms; 0 means that every alarm was false.",
    ("positive predictive value", "PPV"),
    better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=_P,
)
RECALL = Metric(
    "recall", "recall", TP / (TP + FN), (ACTUAL_POSITIVE,),
    "Of the {rows} that really are {pos}, what share did {model} find?",
    "A value of 1 means that nothing was missed; 0 means that everything was.",
    ("sensitivity", "true positive rate", "TPR"),
    better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=_R,
)
F1 = Metric(
    "f1", "F1", 2 * TP / EITHER.size, (EITHER,),
    "How well does {model} avoid both false alarms and misses?",
    "A value of 1 means no errors; 0 means no true positive. It is high only if false alarms and "
    "misses are both few.",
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
    members = "the {rows} called {pos}, plus beta squared times the {rows} that really are {pos}"
    return Metric(
        "fbeta", "F-beta" if isinstance(beta, Expr) else f"F-beta({number(beta)})",
        (number(1) + weight) * TP / size, (Population("weighted", size, members, EITHER.empty),),
        "How well does {model} avoid both errors, if recall matters beta times as much?",
        "A value of 1 means no errors. A beta above 1 leans towards recall, and below 1 towards "
        "precision.",
        (),
        better="higher", listed=True, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
        from_rates=(number(1) + weight) * _P * _R / (weight * _P + _R),
    )


FBETA = replace(_f_beta(symbol("beta")), setting="beta", at=_f_beta)
ACCURACY = Metric(
    "accuracy", "accuracy", (TP + TN) / EVERYONE.size, (EVERYONE,),
    "What share of all the {rows} did {model} get right?",
    "A value of 1 means no errors. Compare it with what always guessing the larger class would "
    "score.",
    (),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
    overall=part(
        "accuracy", "accuracy", RIGHT / ROWS, (), "Accuracy is the share that is right."
    ),
)
SPECIFICITY = Metric(
    "specificity", "specificity", TN / (TN + FP), (ACTUAL_NEGATIVE,),
    "Of the {rows} that really are {neg}, what share did {model} leave alone?",
    "A value of 1 means no false alarms; 0 means that every negative raised one.",
    ("true negative rate", "TNR"),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=_S,
)
FPR = Metric(
    "fpr", "FPR", FP / (FP + TN), (ACTUAL_NEGATIVE,),
    "Of the {rows} that really are {neg}, what share did {model} call {pos}?",
    "Lower is better: 0 means no false alarms. It is 1 minus specificity.",
    ("false positive rate", "fall-out"),
    better="lower", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=1 - _S,
)
NPV = Metric(
    "npv", "NPV", TN / (TN + FN), (PREDICTED_NEGATIVE,),
    "Of the {rows} {model} called {neg}, what share really are {neg}?",
    "A value of 1 means that every all-clear was right; 0 means that every one was a miss.",
    ("negative predictive value",),
    better="higher", listed=True, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
)
BALANCED_ACCURACY = Metric(
    "balanced_accuracy", "balanced accuracy", (RECALL.formula + SPECIFICITY.formula) / 2,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE),
    "What would accuracy be if the two classes were equally common?",
    "It is the mean of recall and specificity: 1 is perfect, and where both classes occur a "
    "constant guess scores 0.5.",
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
    "How strongly do the predictions go with the labels, using all four cells?",
    "A value of +1 is perfect, 0 is no better than chance, and -1 is the exact inverse of the "
    "labels.",
    ("Matthews correlation coefficient", "phi coefficient"),
    better="higher", listed=True, averages=False, span=(-1, 1), undefined=Undefined.ZERO,
    from_rates=None,
    overall=part(
        "mcc",
        "MCC",
        (RIGHT * ROWS - CROSS) / sqrt(_SPREADS[0].size * _SPREADS[1].size),
        _SPREADS,
        "MCC, the Matthews correlation coefficient, is +1 when perfect and 0 at chance. Here t "
        "and p are each class's true and predicted totals.",
    ),
)
ERROR_RATE = Metric(
    "error_rate", "error rate", (FP + FN) / EVERYONE.size, (EVERYONE,),
    "What share of all the {rows} did {model} get wrong?",
    "Lower is better: 0 means no errors. It is 1 minus accuracy.",
    ("misclassification rate", "classification error"),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
    overall=part(
        "error_rate", "error rate", (ROWS - RIGHT) / ROWS, (), "The error rate is the share wrong."
    ),
)
FNR = Metric(
    "fnr", "miss rate", FN / (TP + FN), (ACTUAL_POSITIVE,),
    "Of the {rows} that really are {pos}, what share did {model} miss?",
    "Lower is better: 0 means that nothing was missed. It is 1 minus recall.",
    ("false negative rate", "FNR"),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=1 - _R,
)
PREVALENCE = Metric(
    "prevalence", "prevalence", (TP + FN) / EVERYONE.size, (EVERYONE,),
    "What share of all the {rows} really are {pos}?",
    "It describes the data, whatever {model} says. The lower it is, the more of the alarms tend to"
    " be false.",
    ("base rate", "prior"),
    better="neither", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=symbol("prevalence"),
)
FDR = Metric(
    "fdr", "FDR", FP / (TP + FP), (PREDICTED_POSITIVE,),
    "Of the {rows} {model} called {pos}, what share really are {neg}?",
    "Lower is better: 0 means no false alarms. It is 1 minus precision.", ("false discovery rate",),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=1 - _P,
)
FOR = Metric(
    "for", "FOR", FN / (TN + FN), (PREDICTED_NEGATIVE,),
    "Of the {rows} {model} called {neg}, what share really are {pos}?",
    "Lower is better: 0 means no misses. It is 1 minus NPV.", ("false omission rate",),
    better="lower", listed=False, averages=False, span=(0, 1), undefined=Undefined.ZERO,
    from_rates=None,
)
JACCARD = Metric(
    "jaccard", "Jaccard index", TP / (TP + FP + FN),
    (_UNION,),
    "Of the {rows} that are {pos} or were called {pos}, what share are both?",
    "A value of 1 means no errors; 0 means no true positive. It is never above F1.",
    ("intersection over union", "IoU", "critical success index", "threat score"),
    better="higher", listed=False, averages=True, span=(0, 1), undefined=Undefined.AS_CHOSEN,
    from_rates=_P * _R / (_P + _R - _P * _R),
)

_OBSERVED, _CHANCE = symbol("observed"), symbol("chance")
_ROOM = Population(
    "room",
    1 - _CHANCE,
    "the room for agreement above chance",
    "the labels and the predictions are all the same class",
)


def _agreements(observed: Expr, by_chance: Expr) -> tuple[Metric, Metric]:
    idea = (
        "Chance agreement is what they would reach if they kept their totals but were matched "
        "at random: for each class, multiply its true and predicted totals."
    )
    return (
        part("observed", "observed", observed, (), "Observed agreement is the share right."),
        part("chance", "chance", by_chance, (), idea),
    )


KAPPA = Metric(
    "kappa", "kappa", (_OBSERVED - _CHANCE) / _ROOM.size, (_ROOM,),
    "How far above chance do the labels and the predictions agree?",
    "A value of 1 is full agreement, 0 is what chance would give, and below 0 is less than that.",
    ("Cohen's kappa",),
    better="higher", listed=False, averages=False, span=(-1, 1), undefined=Undefined.ZERO,
    from_rates=None,
    parts=_agreements(
        ACCURACY.formula, ((TP + FN) * (TP + FP) + (TN + FP) * (TN + FN)) / squared(EVERYONE.size)
    ),
    overall=part(
        "kappa",
        "kappa",
        (_OBSERVED - _CHANCE) / _ROOM.size,
        (_ROOM,),
        "Cohen's kappa is how far above chance the labels and the predictions agree. Here t and "
        "p are each class's true and predicted totals.",
        parts=_agreements(RIGHT / ROWS, CROSS / squared(ROWS)),
    ),
)
_FALSE_ALARMS = Population("false_alarms", FP, "the false alarms", "there is no false alarm")
_TRUE_NEGATIVES = Population("true_neg", TN, "the true negatives", "there is no true negative")
LR_PLUS = Metric(
    "lr_plus", "LR+", RECALL.symbol / FPR.symbol,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE, _FALSE_ALARMS,),
    "How many times as often is an alarm raised for {pos} as for {neg}?",
    "An alarm multiplies the odds of {pos} by this. At 1 it tells nothing, and higher is better.",
    ("positive likelihood ratio",),
    better="higher", listed=False, averages=False, span=(0, None), undefined=Undefined.NO_VALUE,
    from_rates=_R / (1 - _S),
    parts=(RECALL, FPR),
)
LR_MINUS = Metric(
    "lr_minus", "LR-", FNR.symbol / SPECIFICITY.symbol,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE, _TRUE_NEGATIVES,),
    "How many times as often is the all-clear given for {pos} as for {neg}?",
    "An all-clear multiplies the odds of {pos} by this. At 1 it tells nothing, and lower is "
    "better.",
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
        "What do the outcomes cost in all, at these prices?",
        "Lower is better, and a negative price is a gain. It grows with the number of {rows}.", (),
        better="lower", listed=True, averages=False, span=(None, None), undefined=Undefined.ZERO,
        from_rates=None,
    )


COST = replace(_cost({c: symbol(f"c_{c.lower()}") for c in CELLS}), setting="costs", at=_cost)

METRICS = (
    *(PRECISION, RECALL, F1, FBETA, ACCURACY, SPECIFICITY, FPR, NPV, BALANCED_ACCURACY, MCC),
    *(ERROR_RATE, FNR, FDR, FOR, PREVALENCE, JACCARD, KAPPA, LR_PLUS, LR_MINUS, COST),
)
HEADLINE = (PRECISION, RECALL, F1)
