"""A lesson names its data once, and its prose takes values from the blocks."""

import csv
from pathlib import Path

import pytest
from lxml.html import fromstring
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tracer.read import examples

# TP = 3, FN = 1, FP = 2 and TN = 4, if a is positive.
ROWS = ["aa"] * 3 + ["ab"] + ["ba"] * 2 + ["bb"] * 4
MANY = "trace --labels a,a,a,a,b,b,B,B,B --predictions a,a,a,b,a,B,B,B,B --verbatim --metrics f1"
SCORES = "--labels 1,1,0,1,0,0,0 --scores 0.9,0.8,0.8,0.4,0.3,0.2,0.1"
SCORED = f"sweep {SCORES}"
FORMATS = ("html", "markdown")


def block(line, fence="```"):
    return f"\n{fence}tracer\n{line}\n{fence}\n\n"


def write_rows(a="a", b="b"):
    with open("rows.csv", "w", newline="") as file:
        rows = ([{"a": a, "b": b}[letter] for letter in row] for row in ROWS)
        csv.writer(file).writerows([["truth", "said"], *rows])


@pytest.fixture
def built(run):
    """The lesson as its reader sees it."""

    def built(text, format="html"):
        Path("a.md").write_text(f"# A\n\n{text}\n", "utf-8")
        ran = run(f"build a.md -o {format} --format {format}")
        assert ran.status == 0, ran.err
        if format == "html":
            return fromstring(Path("html/a.html").read_text("utf-8")).find(".//main")
        reader = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
        return fromstring(reader.render(Path("markdown/a.md").read_text("utf-8")))

    return built


def said(page):
    """The values that stand between guillemets."""
    return [part.partition("»")[0] for part in page.text_content().split("«")[1:]]


def asking(*names):
    return " ".join(f"«`tracer: {name}`»" for name in names) + "\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "trace --labels a,a,a,a,b,b,b,b,b,b --predictions a,a,a,b,a,a,b,b,b,b --positive a",
            "positive=a; Negative=B; classes=a and b; actual positives=4; actual negatives=6; "
            "predicted positives=5; predicted_negatives=5; errors=3; correct=7; baseline=0.600; "
            "baseline fraction=6/10; recall percent=75%; f1 percent=66.7%; largest class=b; "
            "smallest class=a; rows=10; story=",
        ),
        (
            "trace --labels 1,0,0 --predictions 0,0,0",
            "positive=class 1; Negative=Class 0; classes=1 and 0; precision percent=0%*",
        ),
        ("trace --counts tp=9999,fn=1,fp=0", "recall percent=99.99%; actual positives=10,000"),
        (f"{MANY} --positive a", "negative=not a; errors=2"),
        (
            MANY,
            "number of classes=3; largest class=a; smallest class=b; weakest class=b; "
            "strongest class=B; recall of a fraction=3/4; sensitivity of B=1.000; "
            "recall of b=0.000; Recall of A=0.750; support of weakest class=2; fp of B=1; "
            "precision of largest class percent=75%; errors=3; baseline fraction=4/9",
        ),
        (
            f"{SCORED} --threshold 0.8,0.35",
            "pairs=12; ordered pairs=10; tied pairs=1; actual positives=3; "
            "prevalence fraction=3/7; "
            "precision at 0.8 fraction=2/3; recall at 0.35=1.000; fp at 0.8=1; tp=3; "
            "threshold=0.35; threshold at best=0.4; f1 at best fraction=6/7",
        ),
        (f"{SCORED} --min-precision 1 --top 3", "threshold=0.9; tp=1; precision at 3=0.667"),
        ("compare --counts both=82,first=11,second=1,neither=6", "fixed=1; broken=11; changed=12"),
        (
            "compare --example real-gain",
            "positive=sick; fixed=11; broken=1; significance=statistically significant",
        ),
        # 2 / 2**5 is above 0.05.
        (
            "compare --counts both=9,first=0,second=5,neither=1",
            "significance=not statistically significant",
        ),
        (
            "sweep --labels 0,1 --scores 0.9,0.1 --costs fp=5,fn=2",
            "fp cost=5; fn cost=2; threshold=above every score; cost=2",
        ),
        (
            "trace --rates sensitivity=90%,specificity=0.8,prevalence=1%",
            "facts=sensitivity is 90%, specificity is 0.8 and prevalence is 1%; cases=people; "
            "the positives=the people who have the disease; are negative=do not have the disease",
        ),
        (
            "trace --rates sensitivity=90%,specificity=80%,prevalence=1% --positive fake",
            "cases=cases; are positive=are actually fake; "
            "the negatives=the cases that are actually not fake",
        ),
        (
            "calibration --labels x,y,y,y --positive x --scores 0.9,0.2,0.6,0.1",
            "negative=y; actual positives=1; baseline brier=0.188",
        ),
        (
            "stream --labels x,y,y --positive x --scores 0.9,0.2,0.6 --batch-size 2",
            "negative=y; rows=3; batches=2; precision percent=50%",
        ),
        (
            f"stream {SCORES} --threshold 0.95,0.5",
            "precision at 0.95=0*; precision at 0.95 percent=0%*; precision at 0.5 fraction=2/3",
        ),
        (f"stream {SCORES} --threshold 0.95", "result=0*"),
        (f"stream {SCORES} --metric true_positives", "result=2"),
        ("stream --labels 0,0 --scores 0.9,0.2 --metric AUC", "result=0*"),
        (
            "trace --multilabel --labels a|b,a --predictions a,a",
            "weakest class=b; recall of a fraction=2/2",
        ),
    ],
)
def test_each_value_is_as_worked_by_hand(line, expected, built):
    names, values = zip(*(pair.split("=") for pair in expected.split("; ")))
    assert said(built(block(line) + asking(*names))) == [*values]


@pytest.mark.parametrize("format", FORMATS)
def test_a_block_with_no_input_takes_the_nearest_above(format, built):
    write_rows()
    first = "trace rows.csv --label-column truth --prediction-column said --positive a"
    text = asking("tp") + block(first) + block("quiz --topic cells") + block("formulas")
    text += block("trace --figure dots") + asking("recall fraction")
    text += block("trace --positive b") + asking("recall fraction")
    text += block("trace --average macro") + asking("macro recall")
    text += block("trace --brief") + asking("positive")
    text += block("trace --counts tp=1,fn=8,fp=0,tn=0") + block("trace") + asking("fn")
    assert said(built(text, format)) == ["3", "3/4", "4/6", "0.708", "a", "8"]


@pytest.mark.parametrize(
    ("first", "second", "name", "value"),
    [
        (f"trace {SCORES} --threshold 0.25", "trace --figure dots", "fp", "2"),
        (f"trace {SCORES} --threshold 0.8 --exclusive", "trace --figure dots", "tp", "1"),
        (f"trace {SCORES} --threshold 0.25", "trace --threshold 0.85", "fp", "0"),
        (f"sweep {SCORES} --threshold 0.25", "trace --figure dots", "fp", "1"),
        ("trace --matrix 1,2,3;4,5,6;7,8,9 --classes x,y,z", "trace", "classes", "x, y and z"),
        (f"{MANY} --classes a,b", "trace", "number of classes", "3"),
    ],
)
def test_what_decides_the_predictions_or_names_the_classes_is_inherited(
    first, second, name, value, built
):
    assert said(built(block(first) + block(second) + asking(name))) == [value]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("trace --counts tp=1,fn=8,fp=0", "sweep"),
        ("compare --counts tp=1,fn=8,fp=0,tn=1 --counts tp=2,fn=7,fp=0,tn=1", "trace"),
        ("compare --matrix 1,2;3,4 --matrix 2,1;3,4 --classes 1,0", "trace"),
        ("compare one.csv two.csv", "trace"),
        ("trace one.csv --multilabel", "stream"),
    ],
)
def test_data_that_a_command_cannot_take_is_not_inherited(first, second, refused):
    Path("one.csv").write_text("label,prediction\n1,1\n0,1\n0,0\n")
    Path("two.csv").write_text("label,prediction\n1,0\n0,0\n0,0\n")
    Path("a.md").write_text(block(first) + block(second))
    assert f"line 8: {second} cannot use the data of the block" in refused("build a.md -o out")


@pytest.mark.parametrize(
    ("options", "text"),
    [(f"--figure {name}", "") for name in ("dots", "precision", "recall", "harmonic", "tree")]
    + [("", "`tracer: positive`"), ("", "`tracer: tp`")],
)
def test_a_forgotten_positive_class_is_named_as_the_cause(options, text, refused):
    Path("a.md").write_text(block(f"trace --labels a,b,b --predictions a,a,b {options}") + text)
    assert "--positive" in refused("build a.md -o out")


def test_each_of_two_files_is_named_once_in_its_note_and_only_to_the_teacher(run):
    for name in ("one.csv", "two.csv"):
        Path(name).write_text("label,prediction\n1,1\n0,1\n0,0\n")
    Path("a.md").write_text(block("compare one.csv two.csv"))
    told = run("build a.md -o out").err
    assert "Note: one.csv: Took labels" in told and "Note: two.csv: Took labels" in told
    assert "Took labels" not in Path("out/a.html").read_text("utf-8")


@pytest.mark.parametrize("format", FORMATS)
def test_a_student_sees_no_file_name_or_columns_but_does_see_other_notes(format, built):
    Path("rows.csv").write_text("label,prediction\n1,1\n0,1\n0,0\n1,\n")
    text = built(block("trace rows.csv --drop-missing"), format).text_content()
    assert "rows.csv" not in text and "Took labels" not in text and "missing" in text


def test_a_quiz_makes_up_its_data_unless_the_lesson_inherits(built):
    first, quiz = block("trace --example patients --figure dots"), block("quiz --ask recall")

    def asked(text):
        return built(text).find_class("quiz")[0].text_content()

    assert asked(first + quiz) == asked(quiz)
    assert "Screening 100 patients" not in asked(quiz)
    assert "Screening 100 patients" in asked(first + block("trace --brief") + quiz)


@pytest.mark.parametrize("format", FORMATS)
def test_a_block_in_a_question_counts_only_there(format, built):
    own = block("trace --counts tp=1,fn=8,fp=0,tn=0 --beta 2 --sections what-if", "~~~")
    question = (
        f"```question\n{asking('fn', 'fbeta')}- [x] Yes\n- [ ] No\n{own}{asking('fn')}```\n\n"
    )
    text = block("trace --counts tp=3,fn=1,fp=2,tn=4") + question + asking("fn")
    text += block("trace --brief") + asking("fn")
    assert said(built(text, format)) == ["1", "0.135", "8", "1", "1"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", ["*a*", "<b>", "$x$", "a|b`c`", "[x] &amp; \\", "# 1. _a_"])
def test_a_class_name_stays_text_wherever_it_stands(name, format, built):
    write_rows(name)
    value = asking("positive").strip()
    places = (
        f"## {value}",
        f"**{value}** and\n{value}",
        f"| {value} | b |\n|---|---|\n| c | {value} |",
        f"<details><summary>{value}</summary>\n\nText.\n\n</details>",
        f"```question\n{value}\n- [x] {value}\n  {value}\n- [ ] No\n```",
    )
    first = block(f"trace rows.csv --label-column 1 --prediction-column 2 --positive '{name}' "
                  "--verbatim --figure dots")  # fmt: skip
    assert said(built(first + "\n\n".join(places), format)) == [name] * 9


@pytest.mark.parametrize("format", FORMATS)
def test_a_class_name_stays_text_inside_a_phrase(format, built):
    line = "trace --given tp=3,fn=1,fp=2,precision=0.6 --positive '`*a*`' --brief"
    [phrase] = said(built(block(line) + asking("The positives"), format))
    assert phrase == "The rows that are actually `*a*`"


def test_a_number_that_starts_a_line_starts_no_list(built):
    page = built(block("trace --counts tp=1,fn=8,fp=0 --brief") + "`tracer: tp`. So.", "markdown")
    assert "1. So." in page.text_content()


def test_a_story_is_told_only_of_the_examples_own_rows(built, monkeypatch):
    known = {name: each._replace(setting=name) for name, each in examples.catalogue().items()}
    monkeypatch.setattr(examples, "catalogue", lambda: known)
    text = known["spam"].input["file"].read_text()
    Path("same.csv").write_text(text, newline="\r\n")
    Path("other.csv").write_text(text + "spam,ham\n")
    lines = {
        "trace --example spam": "spam",
        "trace same.csv --positive spam": "spam",
        "trace other.csv --positive spam": "",
        "trace --example spam --map-labels ham=ok --map-predictions ham=ok": "",
        "sweep --ranking RRNRNNRN --relevant 6": "search",
    }
    page = built("".join(block(line) + asking("story") for line in lines))
    assert said(page) == [*lines.values()]
    page = built("`tracer: story`\n" + block("trace other.csv --positive spam --figure dots"))
    assert not [each for each in page.iter("p") if not each.text_content()]


@pytest.mark.parametrize(
    ("line", "name", "words"),
    [
        ("trace --example spam", "recal", "The nearest name is 'recall'"),
        ("trace --example pets", "recall of cow", "weakest class"),
        ("trace --example pets", "positive", "macro f1"),
        (SCORED, "precision", "give the block --threshold"),
        (f"{SCORED} --threshold 0.5", "precision at 0.8", "precision at 0.5"),
        ("trace --example spam", "tp percent", "Leave out the word percent"),
        ("trace --counts tp=1,fn=8,fp=0", "actual negatives", "does not determine"),
        ("quiz", "recall", "There is no block"),
    ],
)
def test_a_wrong_name_is_refused_with_its_line(line, name, words, run):
    Path("a.md").write_text(block(line) + asking(name), "utf-8")
    ran = run("build a.md -o out")
    assert ran.status == 2 and "a.md, line 6: " in ran.err and words in ran.err
