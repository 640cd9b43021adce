"""A small and a long input for each kind of walkthrough. The outlines and the laws share them.

A long input has more than 50 rows and more than 12 classes or groups, where pages change form.
"""

import contextlib
import io
import random
import re
import shlex
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import lxml.html
import pytest

from tracer.commands import main

ROWS, MANY = 130, 14


def _scored(draw, at):
    """Two models' scores. The prediction is the first score, cut at 0.5."""
    is_spam = draw.random() < 0.4
    score, new = (
        round(min(max(draw.gauss(0.4 + lift * is_spam, 0.2), 0.02), 0.98) + 0.00135, 5)
        for lift in (0.15, 0.35)
    )
    return {
        "label": "spam" if is_spam else "ham",
        "prediction": "spam" if score > 0.5 else "ham",
        "score": score,
        "new": new,
        "site": f"s{at % MANY}",
        "cost": draw.randint(1, 8) / 4,
    }


def _classes(draw, at):
    label = at if at < MANY else draw.randrange(MANY)
    old, new = (label if draw.random() < right else draw.randrange(MANY) for right in (0.4, 0.7))
    return {"label": f"c{label}", "prediction": f"c{old}", "new": f"c{new}", "site": f"s{at % 3}"}


def _class_scores(draw, at):
    label = at % MANY
    raw = [draw.random() + 0.5 * (each == label) for each in range(MANY)]
    return {"label": label} | {f"p{i}": round(each / sum(raw), 4) for i, each in enumerate(raw)}


def _sets(draw, at):
    actual = {at % MANY, *draw.sample(range(MANY), draw.randrange(3))}
    predicted = {each for each in sorted(actual) if draw.random() < 0.7} | {draw.randrange(MANY)}
    label, prediction = ("|".join(f"g{i}" for i in sorted(each)) for each in (actual, predicted))
    return {"label": label, "prediction": prediction, "site": f"s{at % 3}"}


def _results(draw, at):
    """Graded scores, so that rows tie."""
    label = int(draw.random() < 0.4)
    score = (draw.randrange(1, 6) + label) / 10
    return {"label": label, "score": score, "query": f"q{at % MANY}", "user": f"u{at % 13}"}


def _tokens(draw):
    """Sentences of six words, each with two entities."""
    for sentence in range(60):
        first, second = f"T{sentence % MANY}", f"T{draw.randrange(MANY)}"
        actual = [f"B-{first}", f"I-{first}", "O", "O", f"B-{second}", "O"]
        predicted = [*actual]
        for _ in range(draw.choice((0, 1, 1, 1, 2, 2, 2, 2))):
            predicted[draw.randrange(6)] = draw.choice(("O", f"B-T{draw.randrange(MANY)}"))
        for at, (label, prediction) in enumerate(zip(actual, predicted)):
            word = f"w{sentence}{'abcdef'[at]}"
            yield {"sentence": sentence, "token": word, "label": label, "prediction": prediction}


def _drawn(row):
    draw = random.Random(7)
    return [row(draw, at) for at in range(ROWS)]


TABLES = {
    "scored.csv": _drawn(_scored),
    "classes.csv": _drawn(_classes),
    "class-scores.csv": _drawn(_class_scores),
    "queries.csv": _drawn(_results),
    "sets.csv": _drawn(_sets),
    "tags.csv": [*_tokens(random.Random(7))],
}
TABLES["few-scored.csv"] = TABLES["scored.csv"][:9]
TABLES["tied.csv"] = [
    dict(zip(("label", "score", "user", "query"), row.split()))
    for row in ("1 0.3 a x", "0 0.2 a x", "0 0.2 a x", "1 0.2 a x", "0 0.5 b x", "1 0.4 b y")
]
TABLES["few-classes.csv"] = [
    dict(zip(("label", "prediction", "new"), row.split()))
    for row in ("ash ash elm", "elm oak elm", "oak ash elm", "oak oak oak", "elm elm elm")
]


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in (rows[0], *map(dict.values, rows)))


def _ranking(seed, length):
    return "R" + "".join(random.Random(seed).choices("RNN", k=length - 1))


def _matrix(seed):
    draw = random.Random(seed)
    rows = ([draw.randrange(3) + 9 * (a == b) for b in range(MANY)] for a in range(MANY))
    return ";".join(",".join(map(str, row)) for row in rows)


class Case(NamedTuple):
    kind: str  # the name of its class
    small: str
    long: str


SPAM = "scored.csv --positive spam"
CASES = {
    "binary": Case("BinaryKind", "trace --example four-cells", f"trace {SPAM} --by site"),
    "errors": Case(
        "BinaryKind",
        f"trace few-{SPAM} --only errors --weight-column cost",
        f"trace {SPAM} --only errors --threshold 0.3",
    ),
    "counts": Case(
        "BinaryKind",
        "trace --counts tp=3,fp=1,fn=4,tn=6 --interval 0.95",
        "trace --counts tp=1310,fp=207,fn=95,tn=26300 --metrics all --beta 2 --costs fp=1,fn=5",
    ),
    "classes": Case("ClassesKind", "trace few-classes.csv", "trace classes.csv --by site"),
    "given": Case(
        "GivenKind",
        "trace --given total=40,tp=9,recall=3/4,precision=0.6",
        "trace --given prevalence=2%,recall=0.9,specificity=0.95",
    ),
    "given-rounded": Case(
        "GivenKind",
        "trace --given tp=40,recall=0.8,precision=0.67,n=200 --classes Ann,Bob",
        "trace --given fn=500,fp=30,tn=900,recall=0.67",
    ),
    "given-test": Case(
        "GivenKind",
        "trace --given prevalence=30%,lr_plus=5,lr_plus=3",
        "trace --given n=500,prevalence=10%,sensitivity=85%,specificity=90%",
    ),
    "multilabel": Case("SetsKind", "trace --example film-genres", "trace sets.csv --multilabel"),
    "entities": Case("SetsKind", "trace --example named-entities", "trace tags.csv --entities"),
    "sweep": Case(
        "SweepKind",
        f"sweep few-{SPAM} --top 3 --costs fp=1,fn=5 --threshold 0.5,2",
        f"sweep {SPAM} --by site --top 10,25% --min-recall 0.9",
    ),
    "groups": Case(
        "GroupsKind",
        "sweep tied.csv --by user --top 3",
        "sweep queries.csv --by user --top 4,50%",
    ),
    "queries": Case(
        "QueriesKind",
        "sweep tied.csv --by query --top 2",
        "sweep queries.csv --by query --top 4,10",
    ),
    "class-sweeps": Case(
        "ClassSweepsKind",
        "sweep --example top-k --average macro",
        "sweep class-scores.csv --average macro",
    ),
    "ranking": Case(
        "RankingKind", "sweep --ranking RNNRR --relevant 5", f"sweep --ranking {_ranking(0, 60)}"
    ),
    "rankings": Case(
        "RankingsKind",
        "sweep --ranking RNNRR --relevant 10 --ranking NRRNNN --relevant 3",
        "sweep " + " ".join(f"--ranking {_ranking(seed, 5)}" for seed in range(MANY)),
    ),
    "calibration": Case(
        "CalibrationKind", f"calibration few-{SPAM} --bins 3", f"calibration {SPAM} --bins {MANY}"
    ),
    "class-calibration": Case(
        "CalibrationKind", "calibration --example top-k", "calibration class-scores.csv"
    ),
    "confidence": Case(
        "CalibrationKind",
        "calibration --labels a,b,c,a,b,c --predictions a,b,a,a,c,c --confidence "
        "--scores 0.9,0.6,0.5,0.7,0.45,0.8",
        "calibration class-scores.csv --confidence",
    ),
    "compare": Case(
        "ComparisonKind",
        f"compare few-{SPAM} --model score --model new",
        f"compare {SPAM} --model score --model new",
    ),
    "compare-classes": Case(
        "ComparisonKind",
        "compare few-classes.csv --model prediction --model new",
        "compare classes.csv --model prediction --model new",
    ),
    "compare-matrices": Case(
        "UnpairedKind",
        "compare --counts tp=7,fn=3,fp=2,tn=8 --counts tp=9,fn=5,fp=1,tn=5",
        f"compare --matrix {_matrix(1)} --matrix {_matrix(2)}",
    ),
    "stream": Case("StreamKind", "stream --example batches", f"stream {SPAM} --batch-size 2"),
    "formulas": Case("FormulaSheet", "formulas", "formulas"),
    "check": Case(
        "Checked",
        "check --example spam --answer precision=0.43 --answer tp=3",
        "check classes.csv --answer macro_f1=0.4 --answer accuracy=0.5",
    ),
    "quiz": Case("Deck", "quiz --topic guards --seed 7", f"quiz {SPAM} --seed 7"),
}
LINES = {f"{name}-small": case.small for name, case in CASES.items()}
LINES |= {f"{name}-long": case.long for name, case in CASES.items() if case.long != case.small}


class Request(NamedTuple):
    """An option that asks for values, and where the JSON has them."""

    line: str
    paths: str


def _requests(command, option, *pairs, also=("",)):
    """`also` has other options, which must not push the values out of the answer."""
    return {
        (command, option): [
            Request(f"{command} {line} {more}".strip(), paths)
            for line, paths in pairs
            for more in also
        ]
    }


_BY = ("", "--by site")
_TWO = f"{SPAM} --model score --model new"
_TWO_OF_MANY = "classes.csv --model prediction --model new"
# fmt: off
REQUESTS = {
    **_requests("trace", "beta", (f"{SPAM} --beta 3", "metrics/fbeta"),
        ("classes.csv --beta 3", "averages/macro/fbeta"), also=_BY),
    **_requests("trace", "costs", (f"{SPAM} --costs fp=3,fn=7", "metrics/cost"), also=_BY),
    **_requests("trace", "interval", (f"{SPAM} --interval 0.9", "metrics/recall/interval"),
        ("classes.csv --interval 0.9", "metrics/accuracy/interval"), also=_BY),
    **_requests("trace", "metrics", (f"{SPAM} --metrics mcc,npv", "metrics/mcc metrics/npv"),
        ("classes.csv --metrics kappa", "metrics/kappa"),
        ("sets.csv --multilabel --metrics jaccard", "averages/micro/jaccard"), also=_BY),
    **_requests("trace", "average", ("classes.csv --average weighted", "averages/weighted/f1"),
        ("sets.csv --multilabel --average weighted", "averages/weighted/f1"), also=_BY),
    **_requests("trace", "by", (f"{SPAM} --by site", "mean_of_groups/f1"),
        ("classes.csv --by site", "mean_of_groups/macro_f1"),
        ("sets.csv --multilabel --by site", "mean_of_groups/micro_f1")),
    **_requests("sweep", "threshold",
        (f"{SPAM} --threshold 0.8,0.35", "at_thresholds/0/metrics/fpr at_thresholds/1/metrics/f1"),
        also=(*_BY, "--min-recall 0.9", "--top 10")),
    **_requests("sweep", "min_recall",
        (f"{SPAM} --min-recall 0.9", "operating_points/min_recall/threshold"), also=_BY),
    **_requests("sweep", "min_precision",
        (f"{SPAM} --min-precision 0.6", "operating_points/min_precision/threshold"), also=_BY),
    **_requests("sweep", "costs", (f"{SPAM} --costs fp=1,fn=3", "operating_points/costs/threshold"),
        also=(*_BY, "--min-recall 0.9", "--top 10")),
    **_requests("sweep", "beta", (f"{SPAM} --beta 0.5", "operating_points/best/threshold"),
        also=(*_BY, "--min-recall 0.9", "--top 10")),
    **_requests("sweep", "top",
        (f"{SPAM} --top 10,25%", "top/0/metrics/precision top/1/metrics/recall"),
        (f"{SPAM} --top 3 --by site", "mean_of_groups/precision@3")),
    **_requests("sweep", "by", (f"{SPAM} --by site", "mean_of_groups/roc_auc")),
    **_requests("sweep", "average",
        ("class-scores.csv --average weighted", "averages/weighted/roc_auc")),
    **_requests("compare", "beta", (f"{_TWO} --beta 3", "models/1/metrics/fbeta")),
    **_requests("compare", "costs", (f"{_TWO} --costs fp=3,fn=7", "models/1/metrics/cost")),
    **_requests("compare", "interval",
        (f"{_TWO} --interval 0.9", "models/1/metrics/recall/interval")),
    **_requests("compare", "metrics", (f"{_TWO} --metrics mcc", "models/1/metrics/mcc")),
    **_requests("compare", "average",
        (f"{_TWO_OF_MANY} --average weighted", "models/1/averages/weighted/f1")),
    **_requests("stream", "metric", (f"{SPAM} --metric recall", "result"),
        (f"{SPAM} --metric auc", "result")),
    **_requests("stream", "thresholds", (f"{SPAM} --threshold 0.3 --threshold 0.7", "result")),
    **_requests("stream", "min_recall",
        (f"{SPAM} --metric precision_at_recall --min-recall 0.9", "result")),
    **_requests("stream", "min_precision",
        (f"{SPAM} --metric recall_at_precision --min-precision 0.6", "result")),
}
# fmt: on


def each_case(keep=lambda line: True):
    """Runs a test for each name in LINES. One worker takes a name's tests, and renders it once."""
    names = [name for name, line in LINES.items() if keep(line)]
    return pytest.mark.parametrize(
        "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in names]
    )


class Output(NamedTuple):
    status: int
    out: str
    err: str


def run_among(files, words):
    """Runs a command in a new folder that has these files."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in files.items():
            Path(name).write_bytes(text.encode())
        words = [word.replace("{folder}", folder) for word in words]
        with (
            patch("sys.stdin", io.TextIOWrapper(io.BytesIO())),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            main(words)
    out.flush()
    return Output(stop.value.code, out.buffer.getvalue().decode(), err.getvalue())


def files_of(line):
    return {name: as_csv(rows) for name, rows in TABLES.items() if name in line.split()}


@cache
def attempt(line, format):
    return run_among(files_of(line), [*shlex.split(line), "--format", format])


def output(line, format):
    """What a command prints. It must succeed, although `check` may find a wrong answer."""
    ran = attempt(line, format)
    assert ran.status in (0, 1) and ran.out, ran.err
    return ran.out


@cache
def page_of(line):
    return lxml.html.fromstring(output(line, "html"))


def words_in(element):
    return " ".join(" ".join(element.itertext()).split())


def numbers_in(text):
    """As they are printed, but for the commas."""
    return [
        each.replace(",", "") for each in re.findall(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?", text)
    ]


def is_printed(value, text):
    """Whether the text has this value, whole or rounded to three places or more."""
    for each in numbers_in(text):
        places = max(len(each.partition(".")[2]), 3)
        if abs(float(each) - value) <= 0.5001 * 10**-places:
            return True
    return False


def is_a_walkthrough(line):
    """Whether it has an answer and sections."""
    return line.split()[0] not in ("formulas", "check", "quiz")
