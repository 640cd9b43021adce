"""A lesson's block `exercise NAME`."""

import shlex
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tracer.exercises.ladder import LADDER, exercise_named


def lesson(block):
    Path("week.md").write_text(f"# Week\n\n```tracer\n{block}\n```\n\nAfter.\n")


@pytest.mark.parametrize("name", [*(each.name for each in LADDER), "fbeta", "lr_plus"])
def test_the_page_has_the_starters_task_word_for_word(name, run):
    lesson(f"exercise {name}")
    assert run("build week.md -o out").status == 0
    card = BeautifulSoup(Path("out/week.html").read_text("utf-8"), "lxml").select_one(".exercise")
    head, *task, _, _ = (" ".join(each.text.split()) for each in card.select("p"))
    starter = " ".join(exercise_named(name).starter.split())
    assert f'{head.removeprefix("Exercise: ")}: """{" ".join(task)} >>>' in starter
    assert not card.select("a") and not [*Path().rglob("*.py")]


def test_the_names_in_a_task_are_set_as_code(run):
    lesson("exercise roc_auc")
    run("build week.md -o out --format markdown")
    text = Path("out/week.md").read_text("utf-8")
    assert "`y_true` is a list" in text and "`scores` is a list" in text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["counts", "Precision"])
def test_the_commands_in_markdown_start_the_exercise_and_test_it(name, run):
    lesson(f"$ tracer exercise {name}")
    run("build week.md -o out --format markdown")
    text = Path("out/week.md").read_text("utf-8")
    start, test = (line[7:] for line in text.splitlines() if line.startswith("tracer "))
    assert "```tracer" not in text and text.strip().endswith("After.")
    assert (run(start).status, run(test).status) == (0, 1)
    Path(shlex.split(test)[-1]).write_text(exercise_named(name).solution)
    assert run(test).status == 0


def test_values_come_from_the_block_before_an_exercise(run):
    Path("week.md").write_text(
        "```tracer\ntrace --counts tp=3,fp=1,fn=4,tn=6 --figure matrix\n```\n\n"
        "> ```tracer exercise recall\n> ```\n\nIt is `tracer: recall fraction`.\n"
    )
    run("build week.md -o out --format markdown")
    text = Path("out/week.md").read_text("utf-8")
    assert "> tracer verify recall.py" in text and "It is 3/7." in text


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("exercise", "Give one exercise's name"),
        ("exercise counts -o counts.py", "and no options"),
        ("exercise count", "There is no exercise 'count'. Choose one of counts"),
    ],
)
def test_a_bad_block_is_refused_with_its_line(block, message, refused):
    lesson(block)
    said = refused("build week.md -o out")
    assert "week.md, line 4: " in said and message in said and not Path("out").exists()
