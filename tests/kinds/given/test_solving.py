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
def test_rounded_rates_give_the_cells_and_the_ranges_of_the_whole_tables_that_fit(seed):
    dice = random.Random(seed)
    cells = [dice.randint(1, 4) for _ in CELLS]
    every = facts_of(*cells)
    places = {key: dice.choice([1, 1, 2]) for key in dice.sample(RATES, 2 + seed % 3)}
    typed = {k: f"{every[k][0] / every[k][1]:.{n}f}" for k, n in places.items()}

    def fitting(least_places):
        room = {k: F(1, 2 * 10**n) if n >= least_places else 0 for k, n in places.items()}
        return [
            table
            for table, facts in small_tables()
            if sum(table) == sum(cells)
            and all(facts[k][1] and abs(F(*facts[k]) - F(v)) <= room[k] for k, v in typed.items())
        ]

    made = tracer.trace(given={"total": sum(cells), **typed})
    said = " ".join(made.to_text().split())
    if "as rounded" not in said:  # the rates were exact, or gave no cell
        assert "expected counts" in said or all(n is None or n == int(n) for n in made.counts)
        return
    columns = dict(zip(CELLS, zip(*(fitting(2) or fitting(1)))))
    assert made.counts == tuple(c[0] if len({*c}) == 1 else None for c in columns.values())
    assert made.to_dict().get("count_ranges", {}) == {
        cell: {"low": min(c), "high": max(c)} for cell, c in columns.items() if len({*c}) > 1
    }
    has_a_shorter_one = len({*places.values()}) > 1 and bool(fitting(2))
    assert ("are taken as exact" in said) == has_a_shorter_one


@pytest.mark.parametrize("seed", range(30))
def test_the_nearest_other_whole_number_fails_as_is_said(seed):
    dice = random.Random(seed)
    tp, fn = dice.randint(5, 60), dice.choice([7, 11, 13, 17, 19])
    typed = f"{tp / (tp + fn):.4f}"
    worked = F(typed) * fn / (1 - F(typed))
    said = " ".join(tracer.trace(given=f"fn={fn},recall={typed}").to_text().split())
    if worked == tp:
        assert "Why not" not in said
        return
    other = tp + 1 if worked > tp else tp - 1
    verdict = "too high" if F(other, other + fn) > F(typed) else "too low"
    assert f"Why not {other}? Then recall cannot round to {typed}." in said
    assert f"{other} / ({other} + {fn}) = {other / (other + fn):.4f}, {verdict}" in said
    assert f"the rates give TP = {tp}. " not in said


def test_a_count_that_fails_for_every_value_of_another_cell(run):
    said = run("trace --given FN=22,prevalence=0.423,specificity=0.898,precision=0.847").prose
    assert (
        "Why not 74?" in said and "The only whole number that fits the rounded rates is 72" in said
    )
    assert (
        "74 / (74 + 14) = 0.8409, too low" in said and "74 / (74 + 13) = 0.8506, too high" in said
    )


def test_a_shorter_rate_is_exact(run, data):
    line = "trace --given TP=40,recall=0.8,precision=0.67,n=200"
    assert data(line)["counts"] == {"tp": 40, "fp": 20, "fn": 10, "tn": 130}
    assert "taken as exact: recall 0.8." in run(line).prose


def test_an_open_cell_shows_its_range(run, data):
    # 993/1493 and 1038/1538 round to 0.67, and 992/1492 and 1039/1539 do not.
    line = "trace --given fn=500,fp=3,recall=0.67"
    assert data(line)["count_ranges"] == {
        "tp": {"low": 993, "high": 1038},
        "tn": {"low": 0, "high": None},
    }
    for format in ("text", "markdown", "html"):
        assert "993 to 1,038" in run(f"{line} --format {format}").out


def test_the_rows_are_unknown_unless_the_facts_fix_them(data):
    assert data("trace --given tn=16,errors=239")["rows"] is None
    assert data("trace --given correct=16,errors=239")["rows"] == 255


def test_every_textbook_problem_gets_the_ppv_of_bayes_theorem():
    totals, prevalences = (100, 200, 500, 1000, 10_000), (1, 2, 5, 10, 20)
    grid = [*itertools.product(totals, prevalences, (80, 85, 95, 99), (85, 90, 95, 98))]
    assert len(grid) == 400
    for n, p, found, cleared in grid:
        facts = f"n={n}, prevalence={p}%, sensitivity={found}%, specificity={cleared}%"
        made = tracer.trace(given=facts)
        ppv = F(p * found, p * found + (100 - p) * (100 - cleared))
        assert made.metrics["precision"].value == float(ppv), facts
        assert made.counts.tp == pytest.approx(n * p * found / 10_000), facts


def test_counts_that_are_not_whole_are_called_expected(run, data):
    line = "trace --given n=500,prevalence=10%,fnr=15%,fpr=10%"
    assert data(line)["counts"]["tp"] == 42.5 and "expected counts" in run(f"{line} --brief").prose


@pytest.mark.parametrize(
    ("ratios", "expected"),
    [
        ("LR 5", {"precision": F(15, 22)}),
        ("PLR 5, NLR 0.2", {"precision": F(15, 22), "for": F(3, 38)}),
        ("LR 0.2", {"for": F(3, 38)}),
        ("LR\u2212 0.2", {"for": F(3, 38)}),
        ("LR+ 5, LR+ 3", {"precision": F(45, 52), "lr_plus": 15}),
        ("LR+ 5, LR+ 5", {"precision": F(75, 82)}),
        ("LR- 0.2, LR- 0.5", {"for": F(3, 73), "npv": F(70, 73)}),
        ("LR+ 5, LR- 0.2, LR+ 3", {"precision": F(45, 52), "for": F(3, 38)}),
    ],
)
def test_likelihood_ratios_go_through_the_odds(ratios, expected):
    made = tracer.trace(given=f"pre-test probability 30%, {ratios}")
    assert {key: made.metrics[key].value for key in expected} == pytest.approx(expected)
    assert made.to_dict()["rows"] is None and "independently" in made.to_text()
    assert Page(made).steps[0].title.startswith("After")


def test_tests_in_a_row_take_no_rate_of_one_test(refused):
    assert "tests in a row" in refused("trace --given prevalence=0.3,lr+=5,lr+=3,recall=0.9")


@pytest.mark.parametrize(
    "facts",
    [
        "--given actual_positive=20,actual_negative=10,fn=6,fp=2",
        "--counts tp=14,fn=6,fp=2,tn=8",
        "--rates recall=0.7,specificity=0.8,prevalence=2/3",
    ],
)
def test_two_authors_each_get_a_precision_and_a_recall(facts, run, data, refused):
    for names in ("--classes Ann,Bob", "--classes Bob,Ann --positive Ann"):
        found, said = data(f"trace {facts} {names}"), run(f"trace {facts} {names}").prose
        assert found["positive"] == "Ann" and found["metrics"]["precision"]["value"] == 14 / 16
        assert "With Bob as the positive class: precision 0.571 and recall 0.800" in said
    assert "two different names" in refused(f"trace {facts} --classes a,b,c")
    assert "Choose from" in refused(f"trace {facts} --classes a,b --positive c")


def test_a_search_among_huge_counts_ends():
    made = tracer.trace(given=f"total={10**15 + 7},recall=0.6712345,precision=0.71,npv=0.9312347")
    assert made.counts == (None,) * 4 and "more places" in made.to_text()


def test_a_range_from_too_few_facts_holds_every_whole_table_that_rounds_to_them(data):
    fits = [
        {"tp": tp, "fp": fp, "fn": fn, "tn": 51 - tp - fp - fn}
        for tp in range(1, 52)
        for fp in range(52 - tp)
        for fn in range(52 - tp - fp)
        if abs(tp / (tp + fp) - 0.67) <= 0.005 and abs(tp / (tp + fn) - 0.83) <= 0.005
    ]
    ranges = data("trace --given n=51,precision=0.67,recall=0.83")["count_ranges"]
    for cell, ends in ranges.items():
        counts = [table[cell] for table in fits]
        assert ends == {"low": min(counts), "high": max(counts)}
    assert len(ranges) == 4


def test_facts_that_give_no_metric_have_no_interval():
    text = tracer.trace(given="tp=4,n=20", interval=0.9).to_text()
    assert "The input gives no metric, so there is no confidence interval." in text
