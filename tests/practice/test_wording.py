"""worksheet, mark and quiz in a teacher's own words: --classes and --story."""

import csv
import html
import io
import re
import shlex
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
from markdown_it import MarkdownIt

from tracer.options.lists import as_typed_list
from tracer.practice.topics import TOPICS

STORY = "Our lab sorts ores."
# Some sort against the built-in names' order. The others would mean something in a file.
NAMES = [
    ("zinc", "argon", "neon"),
    ("argon", "zinc", "boron"),
    ("no", "yes", "NA"),
    ("0.5", "1.0", "-"),
    ("ill", "well", "actual"),
]
BUILT_IN = re.compile(
    r"\b(spam|ham|sick|well|ill|fraud|genuine|faulty|sound|(un)?ripe|wet|dry|toxic|edible|cat|dog"
    r"|rabbit|billing|login|shipping|glass|metal|paper|finch|robin|wren|cracked|banned|mail|filter"
    r"|bank|camera|robot|app|factory|clinic|swab|scanner|x-ray|customs|workplace|photos|bird"
    r"|messages|patients|payments|plums|tickets|people|person|disease|test(s|ed)?)\b",
    re.I,
)
FORMATS = ("html", "markdown", "json", "moodle", "moodle-cloze", "qti")


def words(topic, names=NAMES[0], story=STORY):
    return ["--classes", as_typed_list(names[: 3 if topic == "averages" else 2]), "--story", story]


def seen(markup):
    return html.unescape(re.sub(r"<(style|script)\b.*?</\1>|<[^>]*>", "", markup, flags=re.S))


def shown(path):
    """The text of a file, as its reader sees it."""
    if path.suffix == ".zip":
        bank = zipfile.ZipFile(path)
        return "".join(seen(seen(bank.read(name).decode())) for name in bank.namelist())
    text = path.read_text("utf-8")
    if path.suffix == ".md":
        return seen(MarkdownIt().enable("table").render(text))
    if path.suffix == ".xml":
        return seen("".join(ElementTree.fromstring(text).itertext()))
    return seen(text) if path.suffix == ".html" else text


def written(run, line, *more):
    folder = Path(f"out{len([*Path().iterdir()])}")
    ran = run(line, *more, "-o", folder)
    assert ran.status == 0, ran.err
    return {path.name: shown(path) for path in folder.glob("[!.]*")}


def fill_in(variants, columns):
    """Each student makes known mistakes, so that the feedback has something to say."""
    with open("answers.csv", "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(columns)
        for n, variant in enumerate(variants):
            asked = [each for each in variant["questions"] if each["metric"]]
            values = [[q["answer"], *q["mistakes"]] for q in asked]
            answers = [f"{each[n % len(each)]['value']:.4g}" for each in values]
            rows.writerow([f"s{n}", variant["variant"], *answers])


def answered(run, data, topic, count):
    line = f"worksheet --topic {topic} --seed 7 --variants {count}"
    header = written(run, line)["answers.csv"].split()[0].split(",")
    fill_in(data(line)["variants"], header)
    return f"mark answers.csv --topic {topic} --seed 7 --variants {count}"


@pytest.mark.parametrize("topic", TOPICS)
def test_the_words_change_and_no_number_or_order_does(topic, data):
    line = f"worksheet --topic {topic} --seed 7 --variants 4"
    usual = data(line)["variants"]
    for names in NAMES:
        for before, after in zip(usual, data(line, *words(topic, names))["variants"], strict=True):
            expected = before | {"story": STORY, "positive": before["positive"] and names[0]}
            for side in before.keys() & {"labels", "predictions"}:
                if positive := before["positive"]:
                    expected[side] = [names[name != positive] for name in before[side]]
                else:
                    old = sorted({*before["labels"]})
                    expected[side] = [names[old.index(name)] for name in before[side]]
            assert after == expected


@pytest.mark.parametrize("topic", TOPICS)
def test_a_key_prints_the_same_numbers_in_the_same_order(topic, run):
    def numbers(*more):
        line = f"worksheet --topic {topic} --seed 3 --variants 4 --format markdown"
        text = written(run, line, *more)["keys.md"].split("To mark")[0]
        after_the_stories = re.findall(r"generator version(.*?)(?=Key:|\Z)", text, re.S)
        return [re.findall(r"[\d.,]*\d|\b[TF][PN]\b", each) for each in after_the_stories]

    usual = numbers()
    assert len(usual) == 4 and numbers(*words(topic)) == usual


def test_the_first_class_is_positive_on_the_sheet(run, data):
    line, own = "worksheet --seed 7", words("binary")
    [variant] = data(line, *own)["variants"]
    key = written(run, line, *own, "--format", "markdown")["keys.md"]
    rows = sorted(re.findall(r"(\d+)\s+(zinc|argon)\s+(zinc|argon)\s+(\w\w)\b", key))
    assert "The positive class is zinc." in key and len(rows) == len(variant["labels"])
    for at, label, prediction, cell in rows:
        assert (label, prediction) == (variant["labels"][int(at)], variant["predictions"][int(at)])
        assert cell == ("T" if label == prediction else "F") + (
            "P" if prediction == "zinc" else "N"
        )


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("given", [slice(4), slice(2), slice(2, 4)], ids=["both", "names", "story"])
def test_no_built_in_word_is_left(topic, given, run, data):
    own = words(topic)[given]
    files = written(run, answered(run, data, topic, 4), *own)
    for format in FORMATS:
        line = f"worksheet --topic {topic} --seed 7 --variants 4 --format {format}"
        files |= written(run, line, *own)
    for name, text in files.items():
        assert not BUILT_IN.findall(text), name
        if name not in ("answers.csv", "marks.csv", "summary.html"):
            assert (STORY in text, "zinc" in text) == ("--story" in own, "--classes" in own), name


@pytest.mark.parametrize("topic", ["thresholds", "averages", "screening"])
@pytest.mark.parametrize("format", FORMATS[:2] + FORMATS[3:])
def test_names_and_story_stay_text(topic, format, run):
    names = ("<i>a</i> &lt; {pos} $x$", "{1:SA:=b~c#d} `e` *f*|", r'\(g\), "h" _____')
    story = r"# 1. <b>B</b> &amp; {0} {1:NUMERICAL:=5} [a](b) $$x$$ \[y\] `TP` ]]> _____"
    line = f"worksheet --topic {topic} --format {format}" + " --math" * (format == "markdown")
    own = words(topic, names, story)
    for name, text in written(run, line, *own).items():
        if name != "answers.csv":
            assert all(each in text for each in (story, *names[:2])), name
    if format.startswith("moodle"):
        bank = ElementTree.fromstring(run(line, *own).out)
        for question in bank.findall("question[questiontext]"):
            text = re.sub(
                r"\{1:NUMERICAL:=[\d.:]+#Right\.(~%0%[\d.:]+#[^{}~\\$<]+)*\}",
                "",
                "".join(question.itertext()),
            )
            assert not re.search(r"[{}$\\]|__", text)


def test_a_name_in_a_gaps_feedback_is_decoded_twice(run):
    """Once when Moodle imports the gap, and once by the browser."""
    name = "<b>a~b}#c &amp;"
    bank = run("worksheet --format moodle-cloze", *words("binary", ("x", name))).out
    text = ElementTree.fromstring(bank).findtext("question/questiontext/text")
    feedback = [seen(html.unescape(each)) for each in re.findall(r"%0%[\d.:]+#([^~}]+)", text)]
    assert any(f"takes {name} as the positive class" in each for each in feedback)


def test_a_bank_in_other_words_is_another_bank(run):
    categories, packages = set(), set()
    for own in ([], ["--story", "One."], ["--story", "Two."]):
        bank = ElementTree.fromstring(run("worksheet --format moodle", *own).out)
        categories.add(bank.findtext("question/category/text"))
        run("worksheet --format qti -o out", *own)
        packages.add(zipfile.ZipFile("out/qti.zip").namelist()[-1])
    assert len(categories) == len(packages) == 3


@pytest.mark.parametrize("topic", TOPICS)
def test_marks_are_the_same_without_the_words(topic, run, data):
    line = answered(run, data, topic, 6)
    assert data(line, *words(topic)) == data(line)
    usual, worded = written(run, line), written(run, line, *words(topic))
    assert usual["marks.csv"] == worded["marks.csv"]
    assert worded["feedback.html"].count(STORY) == 6


@pytest.mark.parametrize("keys", ["keys.html", "keys.md"])
def test_the_keys_give_the_command_that_marks_in_the_same_words(keys, run, data):
    story = 'Ann\'s "lab" pays $5 for `ore`.'
    own = [*words("binary", ("zinc, raw", "not zinc"), story), "--ask", "npv"]
    line = "worksheet --seed 7 --variants 3"
    files = written(run, line, *own, "--format", "html" if keys == "keys.html" else "markdown")
    fill_in(data(line, *own)["variants"], files["answers.csv"].split()[0].split(","))
    command = shlex.split(re.search("To mark the answers: tracer (.*)", files[keys])[1])
    feedback = written(run, "", *command)["feedback.html"]
    assert f"{story} The positive class is zinc, raw." in feedback and "5 out of 5" in feedback


@pytest.mark.parametrize(
    ("topic", "length", "count"),
    [
        ("guards", 10, 11),
        ("guards", 16, 11),
        ("guards", 40, 34),
        ("binary", 40, 11),
        ("thresholds", 40, 11),
        *((topic, 40, 3) for topic in ("averages", "screening", "backwards")),
    ],
)
def test_each_student_has_one_page(topic, length, count, run, data, visit, tmp_path):
    """With the longest words for each layout. The eleventh variant has the most rows."""
    names = [f"{first} under manual review by a second human team"[:length] for first in "ABC"]
    story = ("Our department checks every sample by hand. " * 12)[: 80 if length == 10 else 500]
    own = words(topic, names, story)
    run(answered(run, data, topic, count), *own, "-o", "out")
    run(f"worksheet --topic {topic} --seed 7 --variants {count} -o out", *own)
    for name in ("sheets.html", "keys.html", "feedback.html"):
        page = visit(tmp_path / "out" / name, width=673)  # A4, less its margins
        for paper in ("A4", "Letter"):
            assert len(pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == count, name
        page.emulate_media(media="print")
        assert page.evaluate("document.documentElement.scrollWidth") <= 673
        spaces = "all => all.map(each => each.getBoundingClientRect().height * 25.4 / 96)"
        assert all(mm >= 10 for mm in page.locator(".space").evaluate_all(spaces))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--classes a", "2 different names"),
        ("--classes a,b,c", "2 different names"),
        ("--classes a,a", "'a', 'a'"),
        ("--classes Late,late", "2 different names"),
        ("--classes ,b", "2 different names"),
        ("--classes ''", "2 different names"),
        ("--classes a,b --topic averages", "3 different names"),
        ("--classes a,,b --topic averages", "3 different names"),
        (f"--classes a,{'b' * 41}", "up to 40 characters"),
        ("--story ' '", "--story is empty"),
        (f"--story {'s' * 501}", "up to 500 characters"),
    ],
)
def test_bad_words_get_one_message_and_write_nothing(line, said, refused):
    assert said in refused(f"worksheet {line} -o out") and not Path("out").exists()


def quiz_page(run, line, *more):
    """What its cases and questions say, and the name that stands for its answers."""
    ran = run(f"quiz {line} --seed 3 --format html", *more)
    assert ran.status == 0, ran.err
    parts = re.findall(r"<template data-ca(?:se|rd).*?</template>", ran.out, re.S)
    return seen(" ".join(parts).replace("<", " <")), re.search(r'"id":"(\w+)"', ran.out)[1]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_quiz_takes_the_words_and_keeps_its_answers(topic, run):
    text, name = quiz_page(run, f"--topic {topic}", *words(topic))
    assert STORY in text and "zinc" in text and not BUILT_IN.search(text)
    assert name == quiz_page(run, f"--topic {topic}")[1]


def test_a_quiz_in_other_words_keeps_its_settings(run):
    line = "--ask cost,fbeta --costs fp=1,fn=5 --beta 2"
    assert quiz_page(run, line, *words("binary"))[1] == quiz_page(run, line)[1]


@pytest.mark.parametrize(
    ("labels", "more", "names"),
    [
        ("zinc,zinc,argon", "--positive zinc", ["zinc", "argon"]),
        ("zinc,neon,argon", "--positive zinc", ["zinc", "not zinc"]),
        ("zinc,neon,argon", "", ["zinc", "neon", "argon"]),
    ],
)
def test_a_quiz_on_your_data_puts_your_words_on_its_other_data(labels, more, names, run):
    line = f"--labels {labels} --predictions zinc,argon,argon {more}"
    text, name = quiz_page(run, line, "--story", STORY)
    _, _, *generated = " ".join(text.split()).split(STORY)
    assert len(generated) == 2 and all(each in generated[0] for each in names)
    assert not BUILT_IN.search(text) and name == quiz_page(run, line)[1]


def test_a_prediction_that_is_no_class_names_no_generated_class(run):
    line = "--labels zinc,neon,zinc --predictions zinc,void,neon --wrong-prediction void"
    text, _ = quiz_page(run, f"{line} --topic averages", "--story", STORY)
    _, own, generated, _ = text.split(STORY)
    assert "void" in own and "void" not in generated
