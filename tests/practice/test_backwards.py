"""The topic backwards, and checking an answer against facts."""

import hashlib
import json

import pytest
from shown import solved


def test_each_problem_has_the_one_whole_solution_in_its_key(data):
    for variant in data("worksheet --topic backwards --variants 40 --seed 3")["variants"]:
        key = {each["metric"]: each["answer"]["value"] for each in variant["questions"]}
        assert key == pytest.approx(solved(variant["given"])) and min(key.values()) > 0


def test_a_seed_keeps_its_problems(data):
    variants = data("worksheet --topic backwards --variants 30 --seed 7")["variants"]
    drawn = json.dumps([[each["story"], each["given"]] for each in variants])
    assert hashlib.sha256(drawn.encode()).hexdigest()[:12] == "b42a18651f17"


def test_check_marks_any_cell_with_its_deductions(run, refused):
    ran = run("check --example exam-question --answer 'false positives=10' --answer tp=20")
    assert "Right: false positives" in ran.out and "0.6 = 15 / (15 + FP)" in ran.out
    assert "does not determine TN" in refused("check --given fn=5,recall=0.75 --answer tn=3")


@pytest.mark.parametrize(
    "facts", ["fn=5,recall=0.75", "prevalence=0.3,lr+=5", "tp=3,fp=1,fn=4", "recall=.9,fpr=.1"]
)
def test_a_quiz_asks_only_what_the_facts_determine(facts, run):
    ran = run(f"quiz --given {facts} --format markdown --seed 1")
    assert ran.status == 0 and "Question 1." in ran.out and "unknown:" not in ran.out
