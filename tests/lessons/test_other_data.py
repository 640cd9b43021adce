"""With other data in a lesson of the course, no name, word or number of the old data is left."""

import re
import shlex
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from lxml.html import fromstring

from tests.lessons.claims.data import EXAMPLES
from tests.lessons.recount import recounted
from tracer.commands import main
from tracer.read.examples import catalogue

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("other data")]

NAMES = ["mango", "lemon", "peach", "quince"]  # the first is the positive class
BLOCK_OR_VALUE = re.compile(r"(?:```|~~~)tracer\n(.*?)\n(?:```|~~~)|`tracer: (.*?)`", re.S)
TYPED = {"--counts", "--labels", "--rates", "--given", "--ranking", "--matrix"}
# The words of an example's setting that belong to no one story.
GENERAL = (
    "a an and are be better called data each find for gives has in is it its know labels model "
    "names new of old one probability real row s score sorts stop test tests than "
    "that the to wants whether will here predicts"
)
OF_THE_DATA = ("--positive", "--by", "--model", "--batch-size", "--multilabel", "--entities")
PLAIN_ENGLISH = re.compile(r"\b(as|do|score) well\b|\b(part|order) of\b")


def examples_of(lesson):
    names = re.findall(r"--example (\S+)", (EXAMPLES / "course" / lesson).read_text("utf-8"))
    return [catalogue()[name] for name in names if "file" in catalogue()[name].input]


LESSONS = sorted(path.name for path in (EXAMPLES / "course").glob("*.md") if examples_of(path.name))


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    with pytest.raises(SystemExit):
        main(["init", str(folder)])
    return folder


def other_rows(old, dice):
    """More rows than before, with the same columns and with other classes."""
    size = len(old) + 37
    is_binary = old.label.nunique() == 2

    def label():
        if "token" in old:
            return dice.choice(["O", "O", *(f"B-{name}" for name in NAMES)])
        if old.label.str.contains("|", regex=False).any():
            return "|".join(dice.sample(NAMES, dice.randint(1, 2)))
        return dice.choices(NAMES, [2, 3, 0, 0] if is_binary else [1, 2, 6, 1])[0]

    def score(is_actual):
        return (10 * (dice.randrange(70) + 30 * is_actual) + dice.randint(1, 9)) / 1000

    labels = [label() for _ in range(size)]
    columns = {"label": labels}
    for title in old.columns.drop("label"):
        if title == "score":
            columns[title] = [score(each == NAMES[0]) for each in labels]
        elif title.startswith("score_"):
            columns |= {f"score_{n}": [score(each == n) for each in labels] for n in sorted(NAMES)}
        elif title in ("prediction", "old", "new"):
            columns[title] = [each if dice.random() < 0.5 else label() for each in labels]
        else:
            columns[title] = [f"{title}{at * 4 // size}" for at in range(size)]
    return pd.DataFrame(columns)


def options_of(words):
    options = {}
    for word, following in zip(words, [*words[1:], ""]):
        if word.startswith("--"):
            options.setdefault(word, []).append(following)
    return options


def expected_values(text, files):
    """Each value's name, and the recount of its block, or None if that has typed input."""
    recounts, asked, data = [], [], None
    for found in BLOCK_OR_VALUE.finditer(text):
        if found[2]:
            asked.append((found[2], max(len(recounts) - 1, 0)))
            continue
        command, *words = shlex.split(found[1])
        if command == "quiz" or found[0].startswith("~~~"):
            continue
        options = options_of(words)
        if words[:1] and words[0] in files:
            data = files[words[0]], {flag: options[flag] for flag in OF_THE_DATA if flag in options}
        elif TYPED & options.keys():
            data = None
        recounts.append(data and recounted(command, data[0], data[1] | options))
    return [(name, recounts[at]) for name, at in asked]


def assert_is_shown(name, recount, shown):
    key, form = re.fullmatch(r"(.*?)(?: (fraction|percent))?", name.lower()).groups()
    value = recount[key]
    if isinstance(value, str):
        assert shown.lower() == value, name
    elif form == "fraction":
        assert shown == "{}/{}".format(*value), name
    else:
        number = value[0] / value[1] if isinstance(value, tuple) else value
        read = float(shown.replace(",", "").removesuffix("%")) / (100 if form else 1)
        assert read == pytest.approx(number, abs=0.000501), name


def old_words(lesson):
    words = set()
    for example in examples_of(lesson):
        rows = pd.read_csv(example.input["file"], dtype=str).fillna("")
        words |= {*re.findall(r"[a-z]{3,}", " ".join(rows.label).lower())}
        words |= {*re.findall(r"[a-z]+", example.setting.lower())} - {*GENERAL.split()}
    return words


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_follows_its_data(lesson, mine, run):
    text, files = (mine / lesson).read_text("utf-8"), {}
    for name in re.findall(r"data/\S+\.csv", text):
        assert name not in files, "A teacher should have to change only one block."
        files[name] = other_rows(pd.read_csv(mine / name, dtype=str), Random(name))
        files[name].to_csv(mine / name, index=False)
    text = re.sub(r"(data/\S+\.csv .*--positive) \S+", rf"\1 {NAMES[0]}", text)
    (mine / lesson).write_text(re.sub(r"`tracer: .*?`", r"«\g<0>»", text), "utf-8")
    ran = run("build -o site", mine / lesson)
    assert ran.status == 0, ran.err
    page = fromstring(Path("site", lesson).with_suffix(".html").read_text("utf-8")).find(".//main")
    for unread in [*page.iter("script", "style")]:
        unread.drop_tree()
    read = " ".join(page.itertext())

    shown = re.findall(r"«(.*?)»", read)
    for (name, recount), value in zip(expected_values(text, files), shown, strict=True):
        if recount:
            assert_is_shown(name, recount, value)
    stale = "|".join(word.removesuffix("s") for word in old_words(lesson)) or "(?!)"
    found = re.finditer(rf".{{0,30}}\b(?:{stale})s?\b.{{0,30}}", PLAIN_ENGLISH.sub("", read), re.I)
    assert [each[0] for each in found] == []
