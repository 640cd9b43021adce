"""From facts to cells, against exercises and against a search of every small table."""

import itertools
import math
import random
import re
from fractions import Fraction as F
from functools import cache

import pytest
from shown import Page, text_of

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
CELLS = ("tp", "fp", "fn", "tn")


def facts_of(tp, fp, fn, tn):
    """Each fact, as a top and a bottom."""
    n = tp + fp + fn + tn
    counts = {
        "tp": tp, "fp": fp, "fn": fn, "tn": tn, "total": n, "correct": tp + tn, "errors": fp + fn,
        "actual_positive": tp + fn, "actual_negative": fp + tn,
        "predicted_positive": tp + fp, "predicted_negative": fn + tn,
    }  # fmt: skip
    return {key: (count, 1) for key, count in counts.items()} | {
        "precision": (tp, tp + fp), "recall": (tp, tp + fn), "specificity": (tn, tn + fp),
        "npv": (tn, tn + fn), "accuracy": (tp + tn, n), "prevalence": (tp + fn, n),
        "f1": (2 * tp, 2 * tp + fp + fn), "fpr": (fp, fp + tn), "jaccard": (tp, tp + fp + fn),
    }  # fmt: skip


NAMES = [*facts_of(1, 1, 1, 1)]
RATES = NAMES[11:]
RATE_NAME = "precision|recall|specificity|NPV|PPV|accuracy|prevalence|F1|FPR|Jaccard index"


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ("tp=105,fp=30,fn=66,accuracy=69/117", (105, 30, 66, 33)),
        ("FN is 5, TN is 50, recall is 0.75 and precision 0.6", (15, 10, 5, 50)),
        ("predicted_positive=88,tp=30,predicted_negative=952,tn=920", (30, 58, 32, 920)),
        (
            "n=1,000,000, prevalence 10%, sensitivity 99%, specificity 98%",
            (99000, 18000, 1000, 882000),
        ),
        (
            "n=117000,prevalence=99000/117000,sensitivity=99.9%,specificity=99%",
            (98901, 180, 99, 17820),
        ),
        ("true positives=8; false negatives: 2\nn=200\naccuracy 0,9", (8, 18, 2, 172)),
        ("sensitivity 90%, specificity 95%, prevalence: 2 in 1000", (18, 499, 2, 9481)),
        ("accuracy=0.9,precision=0.8,recall=0.7", (28, 7, 12, 143)),
        ("fn=5,recall=0.67", (10, None, 5, None)),
        ("fn=5,recall=0.6666666666666666", (10, None, 5, None)),
        ("fn=500,recall=0.67", (None, None, 500, None)),
        ("tp=8,fp=1,fn=3,precision=0.89,f1=0.80", (8, 1, 3, None)),
        ("predicted_positive=0,total=10,accuracy=0.7", (0, 0, 3, 7)),
        ("total=10,actual_positive=10,tp=4", (4, 0, 6, 0)),
        ("fn=1,recall=0.3,fp=2,tn=2", (pytest.approx(3 / 7), 2, 1, 2)),
        (
            f"fn={10**15 + 1},recall=3/4,fp=1,total={10**16}",
            (3 * 10**15 + 3, 1, 10**15 + 1, 6 * 10**15 - 5),
        ),
    ],
)
def test_an_exercise(facts, expected):
    made = tracer.trace(given=facts)
    assert made.counts == expected and made.to_dict()["steps"] == []
    assert made.to_text() and Page(made).steps


def test_a_likelihood_ratio_multiplies_the_odds():
    made = tracer.trace(given="pre-test probability 30%, LR+ 5, LR- 0.2")
    assert made.metrics["precision"].value == 15 / 22 and made.metrics["for"].value == 3 / 38
    text = " ".join(made.to_text().split())
    assert all(each in text for each in ("= 3/7", "= 15/7", "= 15/22", "Bayes", "independently"))


def test_the_line_for_a_second_test_runs(run, data):
    line = re.search(r"--given \S+", run("trace --given prevalence=30%,lr+=5").prose)[0]
    assert data(f"trace {line}")["metrics"]["precision"]["value"] == pytest.approx(75 / 82)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ("tp=-1,fp=2", "from 0 up"),
        ("recall=175,tp=3", "from 0 to 1"),
        ("total=10,tp=20,fp=1", "With tp=20, total must be at least 20, but it is given as 10"),
        ("lift=3", "Choose from tp, fp"),
        ("tp=5,fn=5,tn=1,recall=0.9", "With tp=5 and fn=5, recall must be 0.5000"),
        ("actual_positive=0,recall=0.5", "nothing to divide by"),
        ("lr_plus=5", "prevalence=30%"),
        ("tp=5%", "is a count"),
        ("tp=5,and so on", "Cannot read"),
    ],
)
def test_bad_facts_get_one_line(facts, words, refused):
    assert words in refused("trace --given", facts)


def test_too_few_facts_say_how_many_more(run):
    assert "2 more facts, such as FP and TN" in run("trace --given fn=5,recall=0.75").prose
    assert "1 more fact, such as prevalence" in run("trace --given recall=.9,fpr=.2").prose


def test_only_medical_words_bring_people_who_are_ill(run):
    for flag in ("--given", "--rates"):
        plain = run(f"trace {flag} accuracy=0.9,precision=0.8,recall=0.7").out
        assert not re.search(r"\b(ill|people|disease)\b", plain)
        assert "the disease" in run(f"trace {flag} sensitivity=.9,specificity=.8,prevalence=.1").out


def test_rates_never_round():
    rates = "sensitivity=90%,specificity=95%,prevalence=1%"
    assert tracer.trace(rates=rates, population=1000).counts.fp == 49.5
    assert tracer.trace(given=rates, population=1000).counts.fp == 49.5


def fitting_range(facts, objective):
    """The least and the most of some cells' sum, over the real tables that fit."""
    from scipy.optimize import linprog

    units = [facts_of(*(int(at == cell) for at in range(4))) for cell in range(4)]
    rows, sides = [], []
    for key, (top, bottom) in facts.items():
        rate = key in RATES
        rows.append([u[key][0] * bottom - (u[key][1] * top if rate else 0) for u in units])
        sides.append(0 if rate else top)
    ends = [linprog([s * n for n in objective], A_eq=rows, b_eq=sides) for s in (1, -1)]
    return tuple(s * end.fun if end.success else -s * math.inf for s, end in zip((1, -1), ends))


def arithmetic(text, values):
    text = re.sub("|".join(values), lambda name: f"({values[name[0]]})", text.replace(",", ""))
    return eval(re.sub(r"[\d.]+", lambda n: f"F('{n[0]}')", text.replace(" x ", " * ")))


@pytest.mark.parametrize("seed", range(120))
def test_true_facts_of_a_hidden_table(seed):
    dice = random.Random(seed)
    cells = [dice.choice([0, *range(1, 30)][seed % 3 > 0 :]) for _ in CELLS]
    every = {key: pair for key, pair in facts_of(*cells).items() if pair[1]}
    keys = {
        dice.choice([k for k in NAMES[:11] if every[k][0]]),
        *dice.sample([*every], 1 + seed % 4),
    }
    facts = {key: every[key] for key in sorted(keys)}
    made = tracer.trace(given={k: f"{a}/{b}" if k in RATES else a for k, (a, b) in facts.items()})

    for at, count in enumerate(made.counts):
        low, high = fitting_range(facts, [int(at == cell) for cell in range(4)])
        assert count == cells[at] if count is not None else high - low > 1e-6
    for key in RATES:
        value = made.metrics[key]
        if key in every and value.value == value.value:
            assert value.value == pytest.approx(every[key][0] / every[key][1])
        elif key in every and all(cells):  # then a table near this one has another value
            top, bottom = every[key]
            units = [facts_of(*(int(at == cell) for at in range(4)))[key] for cell in range(4)]
            low, high = fitting_range(facts, [a * bottom - b * top for a, b in units])
            can_be_undefined = fitting_range(facts, [b for _, b in units])[0] < 1e-6
            assert high - low > 1e-6 or can_be_undefined

    names = {key.replace("_", " ") + "s": every[key][0] for key in NAMES[7:11]}
    names |= {"correct predictions": every["correct"][0], "errors": every["errors"][0]}
    names |= {"total": sum(cells), **{cell.upper(): n for cell, n in zip(CELLS, cells)}}
    seen = {every[key][0] for key in facts if key not in RATES}
    for step in (each for each in Page(made).steps if each.title.startswith("Find")):
        lines = [each["aria-label"].split(" = ") for each in step.soup.select(".math")]
        for line in lines:  # every equation on view is true of the hidden table
            sides = [side for side in line if not re.fullmatch(RATE_NAME, side)]
            assert len({arithmetic(side, names) for side in sides}) == 1, line
        if "together" not in step.lead and len(lines) == 3:  # and only known counts are put in
            used = {int(n) for n in re.findall(r"(?<![\d.])\d+(?![\d.]| x)", lines[1][1])}
            assert used <= seen, lines
        seen.add(names[lines[-1][0]])
        lit = step.soup.select_one("td.lit")
        assert not lit or text_of(lit).split()[-1] == lines[-1][-1]


@cache
def small_tables():
    return [(t, facts_of(*t)) for t in itertools.product(range(19), repeat=4) if 0 < sum(t) <= 18]


@pytest.mark.parametrize("seed", range(60))
def test_rounded_rates_give_the_cells_that_every_whole_fit_has(seed):
    dice = random.Random(seed)
    cells = [dice.randint(1, 4) for _ in CELLS]
    every = facts_of(*cells)
    typed = {
        k: f"{every[k][0] / every[k][1]:.{1 + seed % 2}f}" for k in dice.sample(RATES, 2 + seed % 3)
    }
    room = F(1, 2 * 10 ** (1 + seed % 2))
    fits = [
        table
        for table, facts in small_tables()
        if sum(table) == sum(cells)
        and all(facts[k][1] and abs(F(*facts[k]) - F(v)) <= room for k, v in typed.items())
    ]
    made = tracer.trace(given={"total": sum(cells), **typed})
    agreed = tuple(column[0] if len({*column}) == 1 else None for column in zip(*fits))
    if "whole numbers that fit" in " ".join(made.to_text().split()):
        assert made.counts == agreed
    else:  # the rates were exact, or gave no cell
        assert all(n is None or n == int(n) for n in made.counts)


def test_a_search_among_huge_counts_ends():
    made = tracer.trace(given=f"total={10**15 + 7},recall=0.6712345,precision=0.71,npv=0.9312347")
    assert made.counts == (None,) * 4 and "more places" in made.to_text()
