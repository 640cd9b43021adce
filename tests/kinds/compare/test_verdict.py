"""The swap test against brute force, the cause, the verdict, and a file for each model."""

import itertools
import math
import random
import re
from pathlib import Path

import numpy as np
import pytest
from shown import Page, number, printed
from sklearn import metrics

import tracer
from tracer.measure.registry import METRICS

pytestmark = pytest.mark.filterwarnings("ignore")


def naive(key, y, p, fill):
    """Each metric from its definition. nan is no finite value."""
    tp, fp, fn, tn = (
        sum((a, b) == c for a, b in zip(y, p)) for c in ((1, 1), (0, 1), (1, 0), (0, 0))
    )
    n, zero = len(y), 0 if fill == fill else math.nan

    def over(top, bottom, empty=zero):
        return top / bottom if bottom else empty

    chance = ((tp + fn) * (tp + fp) + (tn + fp) * (tn + fn)) / n**2
    recalls = [a / (a + b) for a, b in ((tp, fn), (tn, fp)) if a + b]
    return {
        "precision": over(tp, tp + fp, fill), "recall": over(tp, tp + fn, fill),
        "f1": over(2 * tp, 2 * tp + fp + fn, fill),
        "fbeta": over(5 * tp, 5 * tp + fp + 4 * fn, fill),
        "jaccard": over(tp, tp + fp + fn, fill), "accuracy": (tp + tn) / n,
        "error_rate": (fp + fn) / n,
        "specificity": over(tn, tn + fp), "fpr": over(fp, fp + tn), "npv": over(tn, tn + fn),
        "fnr": over(fn, tp + fn), "fdr": over(fp, tp + fp), "for": over(fn, tn + fn),
        "prevalence": (tp + fn) / n, "balanced_accuracy": sum(recalls) / len(recalls),
        "mcc": over(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
        "kappa": over((tp + tn) / n - chance, 1 - chance), "cost": fp + 5 * fn,
        "lr_plus": over(tp * (fp + tn), fp * (tp + fn), math.nan),
        "lr_minus": over(fn * (fp + tn), tn * (tp + fn), math.nan),
    }[key]  # fmt: skip


@pytest.mark.parametrize("key", [metric.key for metric in METRICS])
def test_the_swap_test_agrees_with_every_swap(key):
    for seed in range(12):
        dice, fill = random.Random(f"{key} {seed}"), (0, 1, math.nan)[seed % 3]
        differ, agree = (
            14 if seed == 11 and key == "f1" else dice.randint(1, 7),
            dice.choice([0, 2, 9]),
        )
        y, a = ([dice.randint(0, 1) for _ in range(differ + agree)] for _ in range(2))
        b = [1 - said if at < differ else said for at, said in enumerate(a)]
        changes = []
        for coins in itertools.product((0, 1), repeat=differ):
            coins = [*coins, *[0] * agree]
            old, new = ([pair[c ^ side] for pair, c in zip(zip(a, b), coins)] for side in (0, 1))
            changes.append(abs(naive(key, y, new, fill) - naive(key, y, old, fill)))
        settings = {"metrics": [key, "f1"], "beta": 2, "costs": "fp=1,fn=5", "zero_division": fill}
        made = tracer.compare(y, a, b, positive=1, **settings)
        p = np.mean([change >= changes[0] - 1e-12 for change in changes])
        expected = None if np.isnan(changes).any() else {"metric": key, "value": pytest.approx(p)}
        assert made.to_dict()["swap_test"] == expected, seed
        assert key != "accuracy" or made.metrics["mcnemar"].value == pytest.approx(p)
        assert seed > 2 or made.to_html()


def rows(*groups):
    return np.repeat([each[1:] for each in groups], [each[0] for each in groups], axis=0).T


def test_the_verdict_is_about_f1_and_says_what_moved_the_other_way():
    made = tracer.compare(
        *rows((30, 1, 1, 1), (50, 1, 1, 0), (20, 1, 0, 0), (60, 0, 1, 0), (4840, 0, 0, 0))
    )
    found, text = made.to_dict(), " ".join(made.to_text().split())
    assert found["swap_test"] == {"metric": "f1", "value": pytest.approx(0.000475, abs=5e-7)}
    assert found["mcnemar"]["value"] == pytest.approx(0.3909, abs=5e-5)
    assert (
        "F1 falls from 0.667 to 0.462, but accuracy rises from 0.984 to 0.986 and precision" in text
    )
    assert "gains 0 TP and loses 50. It adds 0 FP and removes 60" in text
    assert text.count("is better") == made.to_markdown().count("is better") == 1
    assert "(p-value 0.0005): on F1, first is better" in text
    [real, one, *_] = Page(made).titled("swap test")[0].table("rows swapped")
    assert number(real["change in F1"]) == printed(60 / 130 - 160 / 240)
    assert number(one["change in F1"]) == printed(62 / 131 - 158 / 239)


def test_many_differing_rows_give_mcnemars_p_for_a_metric_that_follows_accuracy():
    y, a, b = rows((3100, 1, 1, 0), (3000, 1, 0, 1), (2050, 0, 0, 1), (2000, 0, 1, 0))
    found = tracer.compare(y, a, b, costs="fp=1,fn=1").to_dict()
    assert found["swap_test"] == {
        "metric": "cost",
        "value": pytest.approx(found["mcnemar"]["value"]),
    }


def test_a_winner_is_named_only_with_the_digits_that_differ():
    text = tracer.compare(*rows((100_000, 1, 1, 1), (9, 1, 0, 1), (30_000, 0, 1, 1))).to_text()
    assert "F1 rises from 0.8695 to 0.8696" in " ".join(text.split())


@pytest.mark.parametrize("seed", range(5))
def test_the_classes_amounts_add_up_to_the_change_in_macro_f1(seed):
    dice = np.random.default_rng(seed)
    y = dice.integers(0, 4, 60)
    a, b = (
        np.where(dice.random(60) < 0.7, y, dice.integers(0, most, 60)) for most in (4, 4 + seed % 2)
    )
    made = tracer.compare(y, a, b)
    *lines, foot = Page(made).titled("Which classes")[0].table("adds")
    old, new = (metrics.f1_score(y, said, average=None) for said in (a, b))
    amounts = new / len(new) - np.append(old, 0)[: len(new)] / len(old)
    assert [number(line["adds"]) for line in lines] == [
        printed(amounts[int(line["class"])]) for line in lines
    ]
    assert int(lines[0]["class"]) == np.abs(amounts).argmax()
    assert number(foot["adds"]) == printed(new.mean() - old.mean())
    assert made.to_dict()["swap_test"] is None and len(made.models[1]["per_class"]) == len(new)


def test_a_broken_class_is_named_in_the_first_lines(run):
    y = np.arange(900) % 10
    new = np.where((y == 3) & (np.arange(900) < 850), 8, y)
    for name, said in (("old", y), ("new", new)):
        Path(f"{name}.csv").write_text(
            "label,prediction\n" + "".join(f"{a},{b}\n" for a, b in zip(y, said))
        )
    top = " ".join(run("compare old.csv new.csv --format markdown").out.splitlines()[:15]).replace(
        "*", ""
    )
    assert "fall in macro F1 comes from class 3" in top and "only accuracy is tested" in top
    assert "85 rows of class 3 were right, and are now predicted class 8" in top


OLD, NEW = (
    "id,label,pred\na,1,1\nb,1,0\nc,0,0\nd,0,0\n",
    "id,label,pred\na,1,1\nb,1,1\nc,0,1\nd,0,1\n",
)


@pytest.mark.parametrize(
    ("old", "new", "options"),
    [
        (OLD, NEW, ""),
        (OLD, "id,pred\nd,1\nc,1\nb,1\na,1\n", "--on id"),
        ("pred\n1\n0\n0\n0\n", NEW, ""),
        (OLD, "id;score\na;.9\nb;.6\nc;.7\nd;.8\n", ""),
        (OLD, "id,label,p_0,p_1\na,1,.1,.9\nb,1,.4,.6\nc,0,.3,.7\nd,0,.2,.8\n", ""),
        (
            "id,label\nb,0\na,1\nc,0\nd,0\n",
            "id,label\nd,1\nc,1\nb,1\na,1\n",
            "--on id --truth y.csv",
        ),
        (OLD.replace("pred", "v1"), NEW.replace("pred", "v2"), "--model v1 --model v2"),
    ],
)
def test_a_file_for_each_model(old, new, options, data):
    for name, text in {"old": old, "new": new, "y": "id,label\na,1\nb,1\nc,0\nd,0\n"}.items():
        Path(f"{name}.csv").write_text(text)
    found = data(f"compare old.csv new.csv {options}")
    assert found["right"] == {"both": 1, "first": 2, "second": 1, "neither": 0}
    assert [model["name"] for model in found["models"]] == ["old", "new"]


@pytest.mark.parametrize(
    ("new", "options", "words"),
    [
        (NEW.replace("c,0", "c,1"), "", "old.csv has '0' at line 4, where new.csv has '1'"),
        (NEW.replace("\nd,", "\ne,"), "--on id", "1 id that old.csv lacks: 'e'"),
        (NEW + "e,1,1\n", "", "The lengths differ"),
    ],
)
def test_files_that_disagree_are_refused(new, options, words, run):
    Path("old.csv").write_text(OLD)
    Path("new.csv").write_text(new)
    ran = run(f"compare old.csv new.csv {options}")
    assert ran.status == 2 and words in ran.err


def test_only_the_broken_rows_in_every_format(run):
    Path("old.csv").write_text(OLD)
    Path("new.csv").write_text(NEW)
    made = tracer.compare(file=("old.csv", "new.csv"), only="broken")
    assert [step["index"] for step in made.to_dict()["steps"]] == [2, 3]
    assert [step.title for step in Page(made).titled("^Index")] == [
        "Index 2 is broken",
        "Index 3 is broken",
    ]
    for format in ("csv", "text", "markdown"):
        lines = run(f"compare old.csv new.csv --only fixed --format {format}").out.splitlines()
        assert (
            len([line for line in lines if re.search(r"^\W*\d.*\b(fixed|broken)\W*$", line)]) == 1
        )


def test_a_lesson_keeps_both_files_inside_its_folder(run, refused):
    Path("week").mkdir()
    Path("week/old.csv").write_text(OLD)
    Path("new.csv").write_text(NEW)
    Path("week/one.md").write_text("```tracer\ncompare old.csv ../new.csv\n```\n")
    assert "outside the lesson's folder" in refused("build week -o out")


def test_the_move_beside_the_cause_is_of_the_same_class(run):
    rows = ["a,b,a", *["b,c,b"] * 2, *["b,b,b"] * 4, *["c,c,c"] * 3]
    Path("m.csv").write_text("\n".join(["label,old,new", *rows]))
    said = run("compare m.csv --model old --model new --sections answer").prose
    assert (
        "rise in macro F1 comes from a," in said
        and "1 row of a was predicted b, and is now right" in said
    )


def test_the_coin_is_tossed_only_for_rows_that_one_model_got_right(run):
    Path("m.csv").write_text("label,old,new\na,a,b\nb,a,b\nb,b,c\na,b,c\nc,a,b\nc,c,c\n")
    said = run("compare m.csv --model old --model new").prose
    assert "differ on 5 of 6" in said and "3 tosses" in said
    assert "each row where they differ would be" not in said


def test_rows_matched_by_an_id_show_it_and_say_whose_line_they_have(run):
    Path("o.csv").write_text("id,label,prediction\n1,yes,yes\n2,no,INVALID\n3,no,no\n")
    Path("n.csv").write_text("id,label,prediction\n3,no,yes\n2,no,no\n1,yes,yes\n")
    line = "compare o.csv n.csv --on id --wrong-prediction INVALID"
    ran = run(f"{line} --only broken --format csv")
    assert ran.out.split() == ["index,line,id,label,o,n,change", "0,2,3,no,no,yes,broken"]
    assert "those of n.csv" in ran.err and "counts as right" not in run(line).prose
