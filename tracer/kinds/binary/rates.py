"""Typed rates become the table that they determine, or else stand as they are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.count.cells import Counts
from tracer.errors import InputError, Note
from tracer.kinds.binary.analysis import Binary
from tracer.measure.rates import Rate, Screening, round_population, scaled, solve
from tracer.measure.registry import (
    ACCURACY,
    ERROR_RATE,
    F1,
    FDR,
    FNR,
    FOR,
    FPR,
    JACCARD,
    NPV,
    PRECISION,
    PREVALENCE,
    RECALL,
    SPECIFICITY,
)
from tracer.measure.results import Known, measure
from tracer.measure.rounding import decimal
from tracer.options.metrics import find_metric
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.options.typed import named_values, typed_number, without_thousands
from tracer.phrases import option, quoted
from tracer.read.origin import Origin

_MODEL = "sensitivity=0.9,specificity=80%,prevalence=3/100"
_SHORT = {
    "recall": ("recall", "sens", "se", "hit rate", "detection rate"),
    "specificity": ("specificity", "spec", "sp"),
    "prevalence": ("prevalence", "prev", "pretest probability"),
}
# In the order in which they are used to build the table. Any left over are checked against it.
_RATES = {
    metric.key: metric
    for metric in (
        *(PREVALENCE, RECALL, FNR, SPECIFICITY, FPR, PRECISION, FDR, NPV, FOR),
        *(ACCURACY, ERROR_RATE, F1, JACCARD),
    )
}
_COMPLEMENTS = {"fnr": "recall", "fpr": "specificity", "fdr": "precision"}


def of_rates(options: Options, origin: Origin) -> Binary:
    known, screening = _solved(options.source)
    origin = origin.noting(*_doubts(options.source))
    is_a_test = screening is not None or "specificity" in known
    analysis = Binary.of_cells({}, options, origin, "ill" if is_a_test else "positive")
    medical = analysis.positive in ("ill", "sick")
    return replace(
        analysis,
        size=screening.population if screening else None,
        cells=known if screening else {},
        rates={} if screening else known,
        negative="well" if medical else analysis.negative,
        counted="rows" if not is_a_test else "people" if medical else "cases",
        screening=screening,
    )


def _solved(source: Source) -> tuple[Known, Screening | None]:
    rates = sorted(
        map(_rate, named_values(source.rates)), key=lambda r: [*_RATES].index(r.metric.key)
    )
    if (solution := solve(rates)) is None:
        if source.population is not None:
            raise InputError(
                f"These rates fix no counts, so {option('population')} does not apply. Add the "
                "prevalence.",
                "population",
            )
        return _as_they_are(rates), None
    shares, used = solution
    if min(shares) < 0:
        cell = Counts._fields[shares.index(min(shares))].upper()
        raise _contradiction(used, f"they would make {cell} negative")
    for rate in rates:
        _hold(
            rate,
            measure(rate.metric, shares).measured,
            [r for r in used if r is not rate],
            rate in used,
        )
    start = next((rate.denominator for rate in used if rate.metric.key == "prevalence"), 1)
    population = source.population or round_population(shares, start)
    return scaled(shares, population), Screening(rates, population, source.population is None)


def _doubts(source: Source) -> list[Note]:
    """Among percentages, any other number without its % sign is refused as above 1."""
    typed = [(name.strip(), str(text).strip()) for name, text in named_values(source.rates)]
    if not any(text.endswith("%") for _, text in typed):
        return []
    return [
        Note(f"Took {name}={text} as 100%. If you meant 1%, add the % sign.", True)
        for name, text in typed
        if re.fullmatch(r"1(\.0*)?", text)
    ]


def _rate(pair: tuple[str, object]) -> Rate:
    name, text = pair[0].strip(), str(pair[1]).strip()
    key = find_metric(name, _SHORT) or find_metric(name)
    if key not in _RATES:
        raise InputError(
            f"{option('rates')} does not take {quoted(name)}. Choose from sensitivity, "
            "specificity, "
            f"prevalence, precision and their kin, as in {_MODEL}."
        )
    where = f"{name} in {option('rates')}"
    top, *bottom = (
        without_thousands(part) for part in re.split(r" ?/ ?| (?:in|per|of) ", text, maxsplit=1)
    )
    number, scale = typed_number(top.rstrip("% "), where, 0), 100 if top.endswith("%") else 1
    below = typed_number(bottom[0], where, 0) if bottom else Fraction(scale)
    if not below or number > below:
        percent = (
            f"; for a percentage, write {text}%"
            if not bottom and scale == 1 and number <= 100
            else ""
        )
        raise InputError(f"{where} is {text}, but a rate lies from 0 to 1. Correct it{percent}.")
    places = len(top.rstrip("% ").partition(".")[2])
    slack = (
        Fraction(1, 2 * scale * 10**places) if not bottom and (places or scale > 1) else Fraction(0)
    )
    return Rate(
        _RATES[key],
        number / below,
        name,
        text,
        slack,
        int(below) if bottom and below % 1 == 0 else 1,
    )


def _contradiction(rates: Sequence[Rate], why: str) -> InputError:
    named = ", ".join(f"{rate.name}={rate.text}" for rate in rates)
    return InputError(
        f"The rates {named} contradict each other: {why}. Correct one, or leave one out."
    )


def _hold(rate: Rate, implied: Fraction | None, others: Sequence[Rate], used: bool = False) -> None:
    """A rate must agree with the others, to the places that were typed.

    One that has nobody to apply to, such as sensitivity where no one is ill, is let be if the
    prevalence alone says so.
    """
    if implied is None and not (
        used and any(r.metric.key == "prevalence" and r.value in (0, 1) for r in others)
    ):
        raise _contradiction([*others, rate], f"they leave {rate.name} with nobody to divide by")
    if implied is not None and abs(implied - rate.value) > rate.slack:
        raise _contradiction([*others, rate], f"the others make {rate.name} {decimal(implied, 4)}")


def _as_they_are(rates: Sequence[Rate]) -> Mapping[str, Fraction]:
    """Precision with recall, or sensitivity with specificity, give some metrics and no counts."""
    known: dict[str, Fraction] = {}
    for rate in rates:
        key = _COMPLEMENTS.get(rate.metric.key, rate.metric.key)
        if key in ("precision", "recall", "specificity"):
            known.setdefault(key, rate.value if key == rate.metric.key else 1 - rate.value)
    formulas = [rate.metric.from_rates for rate in rates]
    if (
        "recall" not in known
        or len(known) != 2
        or any(f is None or f.symbols - known.keys() for f in formulas)
    ):
        raise InputError(
            f"{option('rates')} needs sensitivity, specificity and prevalence, or precision with "
            f"recall, or sensitivity with specificity. Write it like {_MODEL}."
        )
    if "precision" in known and (known["precision"] == 0) != (known["recall"] == 0):
        raise _contradiction(rates, "a 0 means that there is no TP, and then both are 0")
    for place, (rate, formula) in enumerate(zip(rates, formulas)):
        if formula and any(known.values()):
            _hold(rate, formula.evaluate(known), rates[:place])
    return known
