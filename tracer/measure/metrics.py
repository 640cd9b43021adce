"""The binary metrics. In the wording, {pos} and {neg} stand for the two classes."""

from dataclasses import dataclass, replace
from fractions import Fraction

from tracer.measure.formula import Expr, number, sqrt, squared, symbol

TP, FP, FN, TN = map(symbol, ("TP", "FP", "FN", "TN"))


@dataclass(frozen=True)
class Population:
    """A set of rows that a metric divides by."""

    name: str  # as a variable in code
    size: Expr
    members: str
    empty: str  # what it means when there are none


PREDICTED_POSITIVE = Population(
    "predicted_pos", TP + FP, "the rows the model called {pos}", "no row was called {pos}"
)
PREDICTED_NEGATIVE = Population(
    "predicted_neg", TN + FN, "the rows the model called {neg}", "every row was called {pos}"
)
ACTUAL_POSITIVE = Population(
    "actual_pos", TP + FN, "the rows that really are {pos}", "no row really is {pos}"
)
ACTUAL_NEGATIVE = Population(
    "actual_neg", TN + FP, "the rows that really are {neg}", "every row really is {pos}"
)
EITHER = Population(
    "both_sides",
    2 * TP + FP + FN,
    "the rows called {pos} plus the rows that really are {pos}, so each TP counts twice",
    "no row is {pos} and none was called {pos}",
)
EVERYONE = Population("rows", TP + FP + FN + TN, "all the rows", "there are no rows")


@dataclass(frozen=True)
class Metric:
    key: str
    name: str  # as it stands inside a sentence
    formula: Expr
    populations: tuple[Population, ...]  # the metric is undefined when one is empty
    question: str
    reading: str
    aliases: tuple[str, ...] = ()
    takes_one: bool = False  # whether --zero-division 1 applies
    fallbacks: tuple[tuple[Population, Expr], ...] = ()  # what is left when that one is empty

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]


PRECISION = Metric(
    "precision",
    "precision",
    TP / (TP + FP),
    (PREDICTED_POSITIVE,),
    "Of the rows the model called {pos}, what share really are {pos}?",
    "A value of 1 means no false alarms; 0 means that every alarm was false.",
    ("positive predictive value", "PPV"),
    takes_one=True,
)
RECALL = Metric(
    "recall",
    "recall",
    TP / (TP + FN),
    (ACTUAL_POSITIVE,),
    "Of the rows that really are {pos}, what share did the model find?",
    "A value of 1 means that nothing was missed; 0 means that everything was.",
    ("sensitivity", "true positive rate", "TPR"),
    takes_one=True,
)
F1 = Metric(
    "f1",
    "F1",
    2 * TP / EITHER.size,
    (EITHER,),
    "How well does the model avoid both false alarms and misses?",
    "A value of 1 means no errors; 0 means no true positive. It is high only if precision "
    "and recall both are.",
    ("F-measure", "Dice coefficient"),
    takes_one=True,
)
ACCURACY = Metric(
    "accuracy",
    "accuracy",
    (TP + TN) / EVERYONE.size,
    (EVERYONE,),
    "What share of all the rows did the model get right?",
    "A value of 1 means no errors. Compare it with what always guessing the larger class "
    "would score.",
)
SPECIFICITY = Metric(
    "specificity",
    "specificity",
    TN / (TN + FP),
    (ACTUAL_NEGATIVE,),
    "Of the rows that really are {neg}, what share did the model leave alone?",
    "A value of 1 means no false alarms; 0 means that every negative row raised one.",
    ("true negative rate", "TNR"),
)
FPR = Metric(
    "fpr",
    "FPR",
    FP / (FP + TN),
    (ACTUAL_NEGATIVE,),
    "Of the rows that really are {neg}, what share did the model call {pos}?",
    "Lower is better: 0 means no false alarms. It is 1 minus specificity.",
    ("false positive rate", "fall-out"),
)
NPV = Metric(
    "npv",
    "NPV",
    TN / (TN + FN),
    (PREDICTED_NEGATIVE,),
    "Of the rows the model called {neg}, what share really are {neg}?",
    "A value of 1 means that every all-clear was right; 0 means that every one was a miss.",
    ("negative predictive value",),
)
BALANCED_ACCURACY = Metric(
    "balanced_accuracy",
    "balanced accuracy",
    (RECALL.formula + SPECIFICITY.formula) / 2,
    (ACTUAL_POSITIVE, ACTUAL_NEGATIVE),
    "What would accuracy be if the two classes were equally common?",
    "It is the mean of recall and specificity: 1 is perfect, and where both classes occur a "
    "constant guess scores 0.5.",
    fallbacks=((ACTUAL_POSITIVE, SPECIFICITY.formula), (ACTUAL_NEGATIVE, RECALL.formula)),
)
MCC = Metric(
    "mcc",
    "MCC",
    (TP * TN - FP * FN) / sqrt((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)),
    (PREDICTED_POSITIVE, ACTUAL_POSITIVE, ACTUAL_NEGATIVE, PREDICTED_NEGATIVE),
    "How strongly do the predictions go with the labels, using all four cells?",
    "A value of +1 is perfect, 0 is no better than chance, and -1 is the exact inverse of "
    "the labels.",
    ("Matthews correlation coefficient", "phi coefficient"),
)

METRICS = (PRECISION, RECALL, F1, ACCURACY, SPECIFICITY, FPR, NPV, BALANCED_ACCURACY, MCC)
HEADLINE = (PRECISION, RECALL, F1)


def f_beta(beta: Expr | Fraction | float) -> Metric:
    """F-beta from counts. At 0 it is precision and at infinity recall, guards included."""
    if isinstance(beta, float) or beta == 0:
        limit, name = (RECALL, "F-infinity") if beta else (PRECISION, "F0")
        reading = f"At this beta it is {limit.name} alone. {limit.reading}"
        return replace(limit, key="fbeta", name=name, reading=reading, aliases=("F-beta",))
    weight = squared(number(beta))
    size = (number(1) + weight) * TP + weight * FN + FP
    members = "the rows called {pos}, plus beta squared times the rows that really are {pos}"
    return Metric(
        "fbeta",
        "F-beta" if isinstance(beta, Expr) else f"F-beta({number(beta)})",
        (number(1) + weight) * TP / size,
        (Population("weighted", size, members, EITHER.empty),),
        "How well does the model avoid both errors, if recall matters beta times as much?",
        "A value of 1 means no errors. A beta above 1 leans towards recall, and below 1 "
        "towards precision.",
        takes_one=True,
    )


def with_beta(
    metrics: tuple[Metric, ...], beta: Expr | Fraction | float | None
) -> tuple[Metric, ...]:
    """The metrics, with F-beta after F1 if there is a beta."""
    after = metrics.index(F1) + 1
    return metrics if beta is None else (*metrics[:after], f_beta(beta), *metrics[after:])
