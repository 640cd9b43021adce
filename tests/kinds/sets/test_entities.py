"""Entities: their results against seqeval, their files, and the spans that a page draws."""

import json
import random
from pathlib import Path

import pytest
from seqeval.metrics import classification_report
from seqeval.metrics.sequence_labeling import get_entities
from shown import Page, text_of
from sklearn.metrics import f1_score

import tracer
from tracer.count import plain

pytestmark = pytest.mark.filterwarnings("ignore")
WORDS = [['"', "New", "York", ","], ["Acme", "Inc", "#"]]
Y, P = (
    [["O", "B-LOC", "I-LOC", "I-LOC"], ["I-LOC", "B-ORG", "O"]],
    [["O", "B-LOC", "I-LOC", "O"], ["I-LOC", "B-ORG", "O"]],
)


def drawn(seed):
    dice = random.Random(seed)
    tags = ["O"] * 4 + [
        f"{a}-{b}" for a in "BIES"[: 2 + seed % 2 * 2] for b in ("PER", "WORK-OF-ART")
    ]
    y = [dice.choices(tags, k=dice.randint(1, 8)) for _ in range(dice.randint(3, 20))]
    return y, [[tag if dice.random() < 0.7 else dice.choice(tags) for tag in row] for row in y]


@pytest.mark.parametrize("seed", range(30))
def test_every_result_agrees_with_seqeval(seed):
    y, p = drawn(seed)
    made = tracer.trace(y, p, entities=True, zero_division=seed % 3 // 2)
    for name, row in classification_report(
        y, p, output_dict=True, zero_division=seed % 3 // 2
    ).items():
        kind = name.removesuffix(" avg")
        found = made.averages[kind] if kind != name else made.per_class[name]["metrics"]
        assert [found[key].value for key in ("precision", "recall", "f1")] == pytest.approx(
            [row["precision"], row["recall"], row["f1-score"]], abs=1e-9
        )
    assert all(each["counts"]["tn"] is None for each in made.per_class.values())


@pytest.mark.parametrize("seed", range(4))
def test_each_step_draws_the_spans_and_the_plain_loops_counts(seed):
    y, p = drawn(seed)
    sets = [({*get_entities(a)}, {*get_entities(b)}) for a, b in zip(y, p)]
    page = Page(tracer.trace(y, p, entities=True))
    for at, step in enumerate(page.titled("^Sentence")):
        assert tuple(int(row["so far"]) for row in step.table("so far")) == plain.count_sets(
            sets[: at + 1]
        )
        for side, own, other, wrong in (
            ("above", *sets[at], "FN"),
            ("below", *sets[at][::-1], "FP"),
        ):
            drawn_spans = [
                (text_of(bar), text_of(bar.parent.select("span")[1]).split()[0])
                for bar in step.soup.select(f".{side}.opens")
            ]
            assert drawn_spans == [
                (f"{span[0]} {'TP' if span in other else wrong}", f"#{span[1]}")
                for span in sorted(own, key=lambda span: span[1])
            ]
    [_, macro, _] = page.titled("not tokens")[0].table("by token")
    flat = [[tag for row in side for tag in row] for side in (y, p)]
    assert macro["by token"].rstrip("*") == f"{f1_score(*flat, average='macro') + 1e-9:.3f}"


def sentences(line, between="\n"):
    return between.join(
        "".join(line(n, *token) + "\n" for token in zip(*row))
        for n, row in enumerate(zip(WORDS, Y, P))
    )


def cell(word):
    return '"' + word.replace('"', '""') + '"'


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("-DOCSTART- -X- O O\n\n" + sentences(lambda n, w, a, b: f"{w} NN {a} {b}"), ""),
        (
            sentences(lambda n, w, a, b: f"{w}\t{a}\t{b}", "\n\n# a comment\n").replace(
                "\n", "\r\n"
            ),
            "",
        ),
        ("word,gold,pred\n" + sentences(lambda n, w, a, b: f"{cell(w)},{a},{b}"), ""),
        ("word gold pred\n" + sentences(lambda n, w, a, b: f"{w} {a} {b}"), ""),
        (
            "s;w;label;pred\n" + sentences(lambda n, w, a, b: f"{n};{cell(w)};{a};{b}", ""),
            "--sentence s --show w",
        ),
        (
            "".join(
                json.dumps({"tokens": w, "labels": a, "preds": b}) + "\n"
                for w, a, b in zip(WORDS, Y, P)
            ),
            "",
        ),
    ],
)
def test_each_shape_of_file(text, options, data, run):
    Path("tags.txt").write_bytes(text.encode())
    found = data(f"trace tags.txt --entities {options}")
    assert (found["kind"], found["sentences"]) == ("entities", 2)
    assert found["averages"]["micro"]["f1"]["fraction"] == "4/6"
    assert "New York (LOC) is only predicted" in run(f"trace tags.txt --entities {options}").prose


def test_two_conll_files_must_have_the_same_sentences(data, refused):
    Path("y.txt").write_text(sentences(lambda n, w, a, b: f"{w} {a}"))
    Path("p.txt").write_text(sentences(lambda n, w, a, b: f"{w} {b}"))
    line = "trace p.txt --truth y.txt --entities"
    assert data(line)["averages"]["micro"]["f1"]["fraction"] == "4/6"
    Path("p.txt").write_text(Path("p.txt").read_text().replace("Inc B-ORG\n", ""))
    assert "starts at line 6 of y.txt, has 3 actual tags but 2 predicted" in refused(line)


def test_a_tag_of_another_scheme_gets_its_place(refused, run):
    Path("t.txt").write_text("a O O\nb B-X B-X\nc M-X I-X\n")
    assert "'M-X' at line 3, column 2 is no BIO" in refused("trace t.txt --entities")
    assert "--entities" in run("trace --labels B-PER,I-PER,O --predictions B-PER,O,O").err


def test_the_page_is_accessible(visit, accessible, run):
    run("trace --example named-entities -o tags.html")
    accessible(visit(Path("tags.html"), "#step=3"))
