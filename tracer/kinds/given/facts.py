"""What a question can give: a cell, a total or a rate. Each is a linear equation in the cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from tracer.count.cells import CELLS
from tracer.errors import InputError, InputQuestion, choice
from tracer.measure.formula import Expr, number
from tracer.measure.registry import METRICS
from tracer.numbers import Amount
from tracer.options.metrics import CELL_ALIASES, find_metric
from tracer.options.source import Source
from tracer.options.typed import named_values, typed_number, without_thousands
from tracer.phrases import option, quoted

Vector = tuple[int, ...]  # a factor for each cell, and then a constant

COUNTS: dict[str, Vector] = {
    "TP": (1, 0, 0, 0, 0), "FP": (0, 1, 0, 0, 0), "FN": (0, 0, 1, 0, 0), "TN": (0, 0, 0, 1, 0),
    "actual_positive": (1, 0, 1, 0, 0), "actual_negative": (0, 1, 0, 1, 0),
    "predicted_positive": (1, 1, 0, 0, 0), "predicted_negative": (0, 0, 1, 1, 0),
    "correct": (1, 0, 0, 1, 0), "errors": (0, 1, 1, 0, 0), "total": (1, 1, 1, 1, 0),
}  # fmt: skip
ONE: Vector = (0, 0, 0, 0, 1)
# In the order in which they are used to build the table. Any left over are checked against it.
RATES = (
    "prevalence", "recall", "fnr", "specificity", "fpr", "precision", "fdr", "npv", "for",
    "accuracy", "error_rate", "f1", "jaccard",
)  # fmt: skip
RATIOS = {"lr_plus": ("TP", "FP"), "lr_minus": ("FN", "TN")}
_OF_A_TREE = ({"prevalence"}, {"recall", "fnr"}, {"specificity", "fpr"})
METRIC = {metric.key: metric for metric in METRICS}

_ALIASES = {
    **{cell: CELL_ALIASES[cell.lower()] for cell in CELLS},
    "total": ("total", "n", "all", "population", "rows", "size", "sample size", "patients"),
    "actual_positive": ("actual positive", "actual positives", "positives", "diseased", "support"),
    "actual_negative": ("actual negative", "actual negatives", "negatives", "healthy"),
    "predicted_positive": ("predicted positive", "predicted positives", "flagged", "retrieved"),
    "predicted_negative": ("predicted negative", "predicted negatives", "passed"),
    "correct": ("correct", "right"),
    "errors": ("errors", "wrong", "incorrect", "mistakes"),
    "recall": ("recall", "sens", "se", "hit rate", "detection rate"),
    "specificity": ("specificity", "spec", "sp"),
    "prevalence": ("prevalence", "prev", "pretest", "pretest probability", "prior probability"),
    "lr_plus": ("plr", "lr positive", "positive lr", "lr", "likelihood ratio"),
    "lr_minus": ("nlr", "lr negative", "negative lr"),
}
_UNSIGNED = re.compile(r"lr|likelihood[ _-]?ratio", re.I)
_MEDICAL = re.compile(
    r"^se(ns|$)|pre.?test|ppv|predictive|\b[pn]?lr|likelihood|disease|patient", re.I
)
_MODELS = {
    "given": "fn=5,tn=50,recall=0.75,precision=0.6",
    "rates": "sensitivity=0.9,specificity=80%,prevalence=3/100",
    "counts": "tp=18,fn=2,fp=7,tn=73",
}
_TAKES = {"given": (*COUNTS, *RATES, *RATIOS), "rates": RATES, "counts": CELLS}
_NUMBER = r"[+-]?(?:\d[\d.]*(?:,\d+)*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?"
_OVER = r"\s*(?:/|in\b|per\b|out of\b|of\b)\s*"
_PAIR = re.compile(
    rf"[\s,;]*(?:and\s+)?([^\W\d][^=:,;\n]{{0,60}}?)(?:\s*[=:]\s*|\s+(?:is\s+|of\s+)?)"
    rf"({_NUMBER}(?:\s*%|{_OVER}{_NUMBER})?)(?=[\s,;]|$)",
    re.I,
)
_BARE = re.compile(r"\d*[.,]?\d+")
_MOST = 40  # facts
_FLOAT = Fraction(1, 10**15)  # a longer decimal came from a program, and is no more exact


class Fact(NamedTuple):
    key: str
    value: Fraction
    name: str = ""  # as it was typed
    text: str = ""
    slack: Fraction = Fraction()  # half a unit of the last place typed
    per: int = 1  # the 100000 of 40/100000
    odds: Fraction = Fraction(1)  # of the prevalence, which makes a likelihood ratio linear

    def __str__(self) -> str:
        return f"{self.name}={self.text}"

    @property
    def is_count(self) -> bool:
        return self.key in COUNTS

    @property
    def is_medical(self) -> bool:
        return bool(_MEDICAL.search(self.name))

    @property
    def as_typed(self) -> Expr:
        """69/117 stays unreduced."""
        return number(self.value * self.per) / self.per if self.per > 1 else number(self.value)

    @property
    def sides(self) -> tuple[Vector, Vector]:
        """The fact is that the first, over the second, is the value."""
        if self.is_count:
            return COUNTS[self.key], ONE
        if self.key not in RATIOS:
            return _RATE_SIDES[self.key]
        top, bottom = (COUNTS[cell] for cell in RATIOS[self.key])
        return mixed(self.odds.denominator, top), mixed(self.odds.numerator, bottom)

    def equation(self, off_by: Amount = 0) -> Vector:
        """It gives 0 for a table that fits, and more for one whose value is higher."""
        value, (top, bottom) = self.value + off_by, self.sides
        return mixed(value.denominator, top, -value.numerator, bottom)


def mixed(a: int, first: Vector, b: int = 0, second: Vector = ONE) -> Vector:
    return tuple(a * x + b * y for x, y in zip(first, second))


def dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(first, second))


def in_whole_numbers(row: Sequence[Amount]) -> Vector:
    scale = lcm(*(each.denominator for each in row))
    return tuple(int(each * scale) for each in row)


def _factors(side: Expr) -> Vector:
    return (*(int(side.evaluate({cell: cell == one for cell in CELLS})) for one in CELLS), 0)


_RATE_SIDES = {
    key: (_factors(METRIC[key].formula.args[0]), _factors(METRIC[key].formula.args[1]))
    for key in RATES
}


def read_facts(source: Source, flag: str) -> list[Fact]:
    """`flag` is given, or one of its two narrower spellings, counts and rates."""
    pairs = [(name.strip(), text.strip()) for name, text in _pairs(getattr(source, flag), flag)]
    facts = [_fact(name, text, flag) for name, text in _with_percent_signs(pairs, flag, source)]
    if not 0 < len(facts) <= _MOST:
        raise InputError(
            f"{option(flag)} takes from 1 to {_MOST} facts. Write it like {_MODELS[flag]}.", flag
        )
    missing = [cell.lower() for cell in CELLS[:3] if cell not in {fact.key for fact in facts}]
    if flag == "counts" and missing:
        raise InputError(
            f"{option(flag)} lacks {', '.join(missing)}. Give tp, fp and fn; only tn may be left "
            f"out. Other facts go in {option('given')}.",
            flag,
        )
    return facts


def _pairs(value: object, flag: str) -> Iterator[tuple[str, str]]:
    if not isinstance(value, str):
        yield from ((name, str(n)) for name, n in named_values(value) if n is not None)
        return
    rest = value.strip(" ,;.\n")
    while rest:
        if not (found := _PAIR.match(rest)):
            raise InputError(
                f"Cannot read {quoted(rest.strip(' ,;'))} in {option(flag)}. Give each name and "
                f"then its number, like {_MODELS[flag]}.",
                flag,
            )
        yield found[1], found[2]
        rest = rest[found.end() :]


def _key(name: str, flag: str) -> str:
    key = find_metric(name, _ALIASES) or find_metric(name)
    if key in _TAKES[flag]:
        return str(key)
    fix = f"Choose from {', '.join(_TAKES[flag]).lower()}"
    if key in _TAKES["given"]:
        fix = f"Put all the facts in {option('given')}"
    raise InputError(f"{option(flag)} does not take {quoted(name)}. {fix}.", flag)


def _with_percent_signs(
    pairs: list[tuple[str, str]], flag: str, source: Source
) -> list[tuple[str, str]]:
    """A rate above 1 may lack its sign. So may a 1 among percentages, if 1% is a likely value."""
    bare = [(n, text) for n, text in pairs if _key(n, flag) in RATES and _BARE.fullmatch(text)]
    if source.assumes("percentages"):
        return [(name, f"{text}%" if (name, text) in bare else text) for name, text in pairs]
    signed = ", ".join(f"{name} is {text}%" for name, text in bare)
    percentages = choice(f"Yes: {signed}", assume="percentages")
    among_percentages = any(text.endswith("%") for _, text in pairs)
    for name, text in bare:
        seen, doubt = f"{name} in {option(flag)} is {text}", "Is it a percentage?"
        value, key = float(text.replace(",", ".")), _key(name, flag)
        if 1 < value <= 100:
            seen += ", but a rate lies from 0 to 1."
            raise InputQuestion(seen, doubt, [percentages], f"If so, you can write {text}%.", flag)
        is_often_small = key == "prevalence" or METRIC[key].better == "lower"
        if value == 1 and among_percentages and is_often_small:
            seen += ", with no % sign, but another rate has one."
            source.ask(seen, doubt, percentages, stands=("fractions", f"No: {name} is 100%"))
    return pairs


def _fact(name: str, text: str, flag: str) -> Fact:
    key, where = _key(name, flag), f"{name} in {option(flag)}"
    percent = text.endswith("%")
    parts = re.split(_OVER, text.rstrip("% "), maxsplit=1, flags=re.I)
    top, *bottom = (without_thousands(part).replace(",", ".") for part in parts)
    if key in COUNTS and (percent or (bottom and "/" not in text)):
        raise InputError(f"{where} is {text}, but it is a count. Give one number, or a rate.", flag)
    above = typed_number(top, where, 0)
    below = typed_number(bottom[0], where, 0) if bottom else Fraction(100 if percent else 1)
    if not below or (key in RATES and above > below):
        raise InputError(f"{where} is {text}, but a rate lies from 0 to 1. Correct it.", flag)
    if _UNSIGNED.fullmatch(name) and above < below:
        key = "lr_minus"  # it lowers the odds, as a negative result does
    places = len(top.partition(".")[2])
    is_rounded = key not in COUNTS and not bottom and (places or percent)
    slack = max(1 / (2 * below * 10**places), _FLOAT) if is_rounded else Fraction()
    per = int(below) if bottom and below % 1 == 0 else 1
    return Fact(key, above / below, name=name, text=text, slack=slack, per=per)


def describe_a_test(facts: Sequence[Fact]) -> bool:
    """Whether they have the prevalence, sensitivity and specificity, or their complements."""
    return all(keys & {fact.key for fact in facts} for keys in _OF_A_TREE)


def is_of_a_tree(fact: Fact) -> bool:
    return fact.key == "total" or any(fact.key in keys for keys in _OF_A_TREE)


def are_tests_in_a_row(facts: Sequence[Fact]) -> bool:
    """Whether a likelihood ratio of one sign comes more than once."""
    keys = [fact.key for fact in facts]
    return any(keys.count(key) > 1 for key in RATIOS)


def as_one_ratio(ratios: Sequence[Fact]) -> Fact:
    """Tests in a row multiply the odds by the product of their ratios."""
    if len(ratios) == 1:
        return ratios[0]
    product = Fraction(prod(ratio.value for ratio in ratios))
    return Fact(ratios[0].key, product, ratios[0].name, str(product))


def cells_among(counts: Mapping[str, Amount]) -> dict[str, Amount]:
    return {cell: counts[cell] for cell in CELLS if cell in counts}
