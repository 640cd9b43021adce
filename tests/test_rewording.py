"""No English is an identifier: with every name and sentence changed, tracer does the same."""

import ast
import codecs
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STORED = {"generator.py", "screens.py", "puzzles.py"}  # their stories are a seed's data
PROBE = """
import json, sys
from tracer.api.subjects import SUBJECTS
from tracer.playground.links import link_to
from tracer.playground.session import respond
from tracer.practice.quiz.page import key
from tracer.practice.topics import TOPICS
from tracer.practice.worksheet import worksheet, worksheet_data
from tracer.read.examples import catalogue
from tracer.render.data import dumps

found = {"words": SUBJECTS["trace"].run(example="spam").analysis.worked[0].name}
for name, example in catalogue().items():
    made = SUBJECTS[example.command].run(example=name)
    found[name] = made.data(), link_to("", made), [str(each.key) for each in made.values()]
for topic in TOPICS:
    cards = SUBJECTS["quiz"].run(topic=topic, seed=7).cards
    found[f"quiz {topic}"] = [key(card.question) for card in cards]
    found[f"sheet {topic}"] = worksheet_data(worksheet(topic, 2, 7, 1))
for at, given in enumerate(json.loads(sys.argv[1])):
    checked = SUBJECTS["check"].run(**given)
    found[f"check {at}"] = checked.data(), [key(each.question) for each in checked.marked]
for at, form in enumerate(json.loads(sys.argv[2])):
    found[f"form {at}"] = json.loads(respond(json.dumps({"form": form, "format": "json"})))["field"]
print(dumps(found))
"""
CHECKS = [
    {"example": "patients", "answers": ["lr_plus=10", "lr_minus=0.11", "kappa=0.91", "fnr=0.9"]},
    {"example": "patients", "costs": "fp=1,fn=5,tp=1", "answers": ["cost=17", "tp=17"]},
    {"example": "batches", "answers": ["precision=0.5"]},
    {"example": "pets", "average": "weighted", "answers": ["f1=0.5", "accuracy=0.5", "mcc=0.5"]},
    {"labels": "1,0,1,0", "scores": "0.8,0.8,0.4,0.1", "answers": ["auc=0.5", "ap=0.5"]},
    {"ranking": "RNNRR", "relevant": 10, "answers": ["ap=0.7"]},
]
FORMS = {
    "positive": {"labels": "a,b", "scores": "0.1,0.9"},
    "threshold": {"labels": "1,0", "scores": "0.1,0.9", "threshold": "x"},
    "beta": {"labels": "1,0", "predictions": "1,1", "metrics": "fbeta"},
    "relevant": {"kind": "ranking", "ranking": "RRN", "relevant": "1"},
    "label_column": {"kind": "table", "table": "a,b\n1,1", "label_column": "c"},
    "": {"labels": "1,0", "predictions": "1"},
}


class Reworder(ast.NodeTransformer):
    """Changes the name of each metric, and each sentence. No two come out alike."""

    changed = 0

    def reword(self, node):
        pieces = re.split(r"(\{\w*\})", node.value)
        pieces[::2] = [codecs.encode(piece, "rot13") for piece in pieces[::2]]
        self.changed += 1
        return ast.Constant("".join(pieces) + f" {self.changed}")

    def visit_Call(self, node):
        self.generic_visit(node)
        named = getattr(node.func, "id", "") in ("Metric", "part", "symbol") and node.args[1:]
        if named and isinstance(node.args[1], ast.Constant):
            node.args[1] = self.reword(node.args[1])
        return node

    def visit_Constant(self, node):
        is_text = isinstance(node.value, str) and not re.search(r"[\\|]", node.value)
        prose = is_text and re.search(r"^[A-Z][a-z]* [a-z{]|[a-z}] [a-z]+[.?,:]( |$)", node.value)
        return self.reword(node) if prose else node


def without_words(data):
    if isinstance(data, dict):
        worded = ("text", "prompt", "unreadable")
        return {key: without_words(value) for key, value in data.items() if key not in worded}
    return [*map(without_words, data)] if isinstance(data, list) else data


def probe(root):
    command = [sys.executable, "-c", PROBE, json.dumps(CHECKS), json.dumps([*FORMS.values()])]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return without_words(json.loads(done.stdout))


@pytest.mark.slow
def test_rewording_changes_no_result_no_diagnosis_and_no_field(tmp_path):
    for folder in ("tracer", "templates", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    before, reworder = probe(tmp_path), Reworder()
    for path in (tmp_path / "tracer").rglob("*.py"):
        if path.name not in STORED:
            tree = reworder.visit(ast.parse(path.read_text("utf-8")))
            path.write_text(ast.unparse(ast.fix_missing_locations(tree)), "utf-8")
    after = probe(tmp_path)
    assert reworder.changed > 1000 and after.pop("words") != before.pop("words")
    assert after == before
    assert [after[f"form {at}"] for at in range(len(FORMS))] == [*FORMS]
