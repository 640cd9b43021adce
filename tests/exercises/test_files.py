"""A file as the learner has it. Most of these run in this process, as the playground does."""

import sys
from textwrap import indent

import pytest

from tracer.errors import InputError
from tracer.exercises.source import examine_source

RIGHT = """\
def precision(y_true, y_pred):
    tp = sum(a == 1 and b == 1 for a, b in zip(y_true, y_pred))
    said = sum(b == 1 for b in y_pred)
    return tp / said if said else 0.0
"""
UNGUARDED = """\
def precision(y_true, y_pred):
    tp = len([a for a, b in zip(y_true, y_pred) if a == 1 and b == 1])
    return tp / len([b for b in y_pred if b == 1])
"""


def verdicts(text, **more):
    return [(each.name, each.passed) for each in examine_source(text, "mine.py", **more)]


@pytest.mark.parametrize(
    "text",
    [
        RIGHT + "print(precision([1], [1]))\nassert precision([1, 0], [1, 1]) == 0.5\n",
        RIGHT + "if __name__ == '__main__':\n    exit(input())\n",
        "\ufeff" + RIGHT.replace("\n", "\r\n"),
        "from tracer import binary_metrics, Precision\n" + RIGHT,
        "from __future__ import annotations\n" + RIGHT.replace("y_pred):", "y_pred: Seq):"),
        "import functools\n@functools.singledispatch\n" + RIGHT,
        "import dataclasses\n@dataclasses.dataclass\nclass Row:\n    label: 'int'\n" + RIGHT,
        "class Solution:\n" + indent(RIGHT.replace("(y_true", "(self, y_true", 1), "    "),
        "class Solution:\n    @staticmethod\n" + indent(RIGHT, "    "),
        "import sys\n" + RIGHT.replace("    said", "    print(tp); sys.stdout.close()\n    said"),
    ],
)
def test_right_code_passes_in_silence_whatever_surrounds_it(text, capsys):
    streams = sys.stdin, sys.stdout, sys.stderr
    assert verdicts(text) == [("precision", True)]
    assert capsys.readouterr() == ("", "") and streams == (sys.stdin, sys.stdout, sys.stderr)


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (RIGHT + "print(1\n", "SyntaxError", 5),
        (RIGHT + "return 1\n", "SyntaxError", 5),
        (RIGHT.replace("    said", "  said"), "IndentationError", 3),
        ("import numpyy as np\n" + RIGHT.replace("sum", "np.sum"), "ModuleNotFoundError", 1),
        (RIGHT.replace("y_pred):", "y_pred: List):"), "NameError", 1),
        ("x = 1\nexit()\n", "SystemExit", 2),
    ],
)
def test_a_file_that_python_cannot_run_fails_at_its_line(text, kind, line):
    [finding] = examine_source(text, "work/mine.py")
    error = finding.failures[0].error
    assert (finding.name, finding.passed, error.type, error.line) == ("mine.py", False, kind, line)
    assert error.text == text.splitlines()[line - 1].strip()


@pytest.mark.parametrize(
    "line", ["rows = input()", "assert 1 == 2", "raise SystemExit(0)", "import no_such_library"]
)
def test_a_line_that_fails_is_reported_and_the_function_after_it_is_judged(line):
    assert verdicts(f"{line}\n{RIGHT}") == [("precision", True), ("mine.py", False)]


def test_a_test_of_their_own_that_trips_on_the_fault_is_not_a_second_fault():
    [finding] = examine_source(UNGUARDED + "print(precision([1, 1], [0, 0]))\n", "mine.py")
    assert (finding.name, finding.failures[0].error.line) == ("precision", 3)
    assert "print(precision([1, 1], [0, 0]))" in finding.remarks[-1]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("exit()", "SystemExit"),
        ("return float(input())", "EOFError"),
        ("return precision(y_true, y_pred)", "RecursionError"),
        ("import json; json.loads('{')", "JSONDecodeError"),
        ("raise GeneratorExit", "GeneratorExit"),
    ],
)
def test_an_error_is_placed_at_the_learners_line_and_never_in_a_library(body, kind):
    [finding] = examine_source(f"def precision(y_true, y_pred):\n    {body}\n", "mine.py")
    error = finding.failures[0].error
    assert (error.type, error.line, error.text) == (kind, 2, body)


def test_an_imported_function_is_not_the_learners():
    with pytest.raises(InputError):
        verdicts("from tracer import binary_metrics\n")
    with pytest.raises(InputError, match=r"no function 'binary_metrics'.*one of 'precision'"):
        verdicts("from tracer import binary_metrics\n" + RIGHT, function="binary_metrics")


def test_one_function_can_be_picked():
    both = RIGHT + RIGHT.replace("precision", "recall")
    assert verdicts(both) == [("precision", True), ("recall", False)]
    assert verdicts(both, function="recall") == [("recall", False)]
    assert verdicts(both, function="recall", exercise="precision") == [("recall", True)]
