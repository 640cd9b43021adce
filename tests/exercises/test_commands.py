"""`tracer exercise`, and `tracer verify` with its child process."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from textwrap import indent

import pytest

import tracer
from tracer.commands.blocks import run_block
from tracer.exercises.ladder import LADDER

TRACER = [sys.executable, "-m", "tracer"]
WITH_TRACER = os.environ | {"PYTHONPATH": str(Path(tracer.__file__).parents[1])}
RECALL = """\
def recall(y_true, y_pred):
    found = [b for a, b in zip(y_true, y_pred) if a == 1]
    return sum(found) / len(found) if found else 0.0
"""


def write(text, name="mine.py"):
    Path(name).write_text(text, "utf-8")


def precision(body):
    return f"def precision(y_true, y_pred):\n{indent(body, '    ')}\n"


def test_the_list_has_the_ladder_in_order(run):
    names = [line.split()[0] for line in run("exercise").out.splitlines() if line[2:3].strip()]
    assert names[2:8] == [
        "counts", "binary_metrics", "classification_metrics", "roc_auc", "average_precision",
        "Precision",
    ]  # fmt: skip


def test_no_two_starters_share_a_file_even_where_case_is_ignored(run):
    for name in ("precision", "Precision", "for"):
        assert run("exercise", name).status == 0
    assert sorted(os.listdir()) == ["for.py", "precision.py", "precision_class.py"]


def test_a_starter_says_what_to_run_and_replaces_nothing(run, refused):
    assert "run: tracer verify counts.py\n" in run("exercise counts").err
    assert Path("counts.py").read_text() == run("exercise counts -o -").out
    write("mine", "counts.py")
    assert "already exists" in refused("exercise counts")
    assert "already exists" in refused("exercise counts --solution -o counts.py")
    assert Path("counts.py").read_text() == "mine"


def test_hints_come_one_at_a_time_and_write_nothing(run, refused):
    hints = [each.replace("`", "") for each in LADDER[0].hints]
    for number, hint in enumerate(hints, 1):
        said = run("exercise counts --hint", number).prose
        assert [each for each in hints if each in said] == [hint]
    assert said.endswith("tracer exercise counts --solution")
    assert "from 1 to" in refused("exercise counts --hint", len(hints) + 1)
    assert "def counts" in run("exercise counts --solution").out and not os.listdir()


def test_the_starter_fails_and_the_solution_passes(run):
    run("exercise counts")
    run("exercise counts --solution -o solved.py")
    assert [run("verify", name).status for name in ("counts.py", "solved.py")] == [1, 0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("exercise --solution", "Name an exercise"),
        ("exercise nope", "counts"),
        ("verify", "FILE"),
        ("verify nope.py", "nope.py"),
        ("verify .", "folder"),
        ("verify work.ipynb", "tracer.verify("),
        ("verify wide.py", "UTF-8"),
        ("verify mine.py -o mine.py --format text", "names the report"),
        ("verify mine.txt -o mine.txt", "input file"),
        ("verify mine.py --function nope", "--function one of 'recall'"),
        ("verify mine.py --exercise nope", "counts"),
    ],
)
def test_bad_usage_is_refused_and_the_file_is_kept(line, words, refused):
    write(RECALL), write(RECALL, "mine.txt")
    Path("wide.py").write_text(RECALL, "utf-16")
    assert words in refused(line)
    assert Path("mine.py").read_text() == Path("mine.txt").read_text() == RECALL


@pytest.mark.parametrize("name", ["verify mine.py", "exercise counts"])
def test_a_lessons_block_runs_no_code_and_writes_no_starter(name):
    with pytest.raises(tracer.InputError, match="A block cannot run"):
        run_block(name, Path)


@pytest.mark.slow
def test_each_choice_settles_the_question_of_what_to_test(asked):
    write(RECALL.replace("recall", "mystery"))
    results = [each["functions"][0] for each in asked("verify mine.py").results()]
    assert results and all(each["passed"] == (each["exercise"] == "recall") for each in results)


def test_a_folder_is_used_as_it_is_and_left_as_it_was(tmp_path):
    write("def share(a, b):\n    return a / b if b else 0.0\n", tmp_path / "helpers.py")
    write("raise SystemExit('not the real one')", tmp_path / "tempfile.py")
    own = RECALL.replace(
        "sum(found) / len(found) if found else 0.0", "share(sum(found), len(found))"
    )
    start = "\ufeffimport os, random, tempfile\nfrom helpers import share\nrandom.seed(1)\n"
    write(f"{start}os.write(1, b'noise')\n{own}", tmp_path / "random.py")
    env = {key: value for key, value in WITH_TRACER.items() if key != "PYTHONDONTWRITEBYTECODE"}
    command = [*TRACER, "verify", "random.py"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and "noise" not in done.stdout
    assert sorted(os.listdir(tmp_path)) == ["helpers.py", "random.py", "tempfile.py"]


ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "kind", "line"),
    [
        ("while True:\n try:\n  while True: pass\n except BaseException: pass", "Timeout", 4),
        ("import os\nwhile True: print('x'); os.write(1, b'x'); os.write(2, b'x')", "Timeout", 3),
        ("import itertools\nsum(itertools.repeat(0))", "Timeout", 3),
        ("import time\ntime.sleep(1000)", "Timeout", 3),
        ("import os\nos._exit(0)", "Crash", 3),
        ("import os\nos.abort()", "Crash", 3),
        ("raise KeyboardInterrupt", "Crash", None),
        pytest.param(
            "x = []\nwhile True: x.append(bytes(10**8))", "MemoryError", 3, marks=ON_LINUX
        ),
    ],
)
def test_code_that_never_returns_is_reported_and_the_rest_is_judged(body, kind, line, data):
    write(precision(body) + RECALL)
    stopped, other = data("verify mine.py")["functions"]
    first = stopped["failures"][0]
    assert (stopped["passed"], other["name"], other["passed"]) == (False, "recall", True)
    assert first["error"].startswith(kind) and first["line"] == line
    assert first["call"] == "precision({y_true}, {y_pred})".format(**first["arguments"])
    assert len(first["arguments"]["y_true"]) <= 2


@pytest.mark.slow
def test_a_loop_at_the_top_of_the_file_is_passed_over(run):
    write("while True: pass\n" + RECALL, "my \u00e9.py")
    ran = run("verify", "my \u00e9.py")
    assert ran.status == 1 and "line 1: while True: pass" in ran.prose
    assert "passed on" in ran.prose


@pytest.mark.slow
def test_the_limit_is_on_one_call_and_not_on_the_whole(run):
    pause = "    if pauses: time.sleep(pauses.pop())\n    found ="
    write("import time\npauses = [1.5] * 4\n" + RECALL.replace("    found =", pause))
    assert run("verify mine.py").status == 0


@pytest.mark.slow
@pytest.mark.posix
def test_ctrl_c_leaves_no_child(tmp_path):
    mark = tmp_path / "pid"
    body = "import os, time\nos.symlink(str(os.getpid()), 'pid')\ntime.sleep(1000)"
    write(precision(body), tmp_path / "mine.py")
    with subprocess.Popen([*TRACER, "verify", "mine.py"], cwd=tmp_path, env=WITH_TRACER) as command:
        while not mark.is_symlink() and command.poll() is None:
            time.sleep(0.02)
        command.send_signal(signal.SIGINT)
    assert command.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(os.readlink(mark)), 0)
