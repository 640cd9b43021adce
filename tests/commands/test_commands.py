import json
import os
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path

import pytest

from tracer.commands import output, tracer
from tracer.read.examples import catalogue

CLI = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]


def in_terminal(*arguments, **variables):
    master, terminal = os.openpty()
    env = {"TERM": "xterm", "PATH": os.environ["PATH"], **variables}
    subprocess.run([*CLI, *arguments], stdout=terminal, env=env, check=True)
    return os.read(master, 4000)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("trace", "no input"),
        ("trace --labels 1,0", "--predictions"),
        ("trace --labels 1,0 --predictions 1", "2 labels but 1 prediction."),
        ("trace --labels '' --predictions ''", "empty"),
        ("trace --example spam --labels 1", "more than one input"),
        ("trace --example spam --positive eggs", "'ham', 'spam'"),
        ("trace --example nope", "spam"),
        ("trace --example spam --metrics nope", "precision"),
        ("trace --example spam --metrics fbeta", "--beta"),
        ("trace --example spam --format pdf", "html"),
        ("trace --example spam --zero-division 2", "nan"),
        ("trace --example spam --beta -1", "--beta"),
        ("trace --example spam --only XX", "errors"),
        ("trace --example spam --threshold 0.3", "--score-column"),
        ("trace --example spam --show nope", "'label', 'prediction'"),
        ("trace --example spam --nope", "--help"),
        ("trace --example spam -o page.pdf", ".html"),
        ("trace --example spam -o page.html --format json", "extension"),
        ("trace --example pets --average binary", "--positive"),
        ("trace --example pets --average macro --positive cat", "--positive"),
        ("trace --example pets --classes cat,cat", "once"),
        ("trace --counts tp=1,fp=2", "fn"),
        ("trace --example spam --pos-label spam", "Use --positive."),
        ("trace --example spam --json", "Use --format json."),
        ("trace --example spam --quiet", "Use --brief."),
        ("trace --example spam --metrics roc_auc", "sweep"),
        ("trace --example spam --sections curves", "input, rows, invariant, matrix"),
        ("trace --example spam --sections rows --brief", "Give one"),
        ("trace --example spam --steps bogus", "START:STOP"),
        ("trace --counts tp=1,fp=2,fn=-1,tn=0", "fn"),
        ("trace --counts tp=0,fp=0,fn=0,tn=0", "empty"),
        ("trace --labels 1 --predictions 1 --label-column a", "for files"),
        ("trace --example spam --metrics '[]'", "names no metric"),
        ("trace --example pets --metrics npv,precision,recall,f1,accuracy,mcc", "--positive"),
        ("trace --example pets --positive cat --classes dog", "--classes"),
        ("trace --labels a,b,c --scores 1,0,0.2 --positive a --average macro", "no average"),
        ("trace --counts tp=1,fp=2,fn=3,tn=4 --steps 0:2", "--steps"),
        ("trace my rows.csv", "quotes"),
        ("trace rows.csv --labels truth", "--label-column"),
        ("quiz --positive cat", "--positive"),
        ("quiz --topic thresholds --counts tp=1,fp=2,fn=3,tn=4", "needs rows"),
        ("worksheet -o week.pdf", "folder"),
        ("stream --example top-k --top-k 0", "--top-k"),
        ("trace nope.csv", "nope.csv"),
        ("trace .", "folder"),
        ("sweep --labels 1,0 --predictions 1,0", "--scores"),
        ("sweep --example screening --min-recall 80", "0 to 1"),
        ("sweep --example screening --costs fp=1,miss=2", "fn"),
        ("stream --example batches --metric f1", "auc"),
        ("stream --example batches --batch-size 0", "--batch-size"),
        ("stream --example batches --threshold 2", "0 to 1"),
        ("stream --example batches --metric auc --top-k 1", "--top-k"),
        ("stream --example batches --metric precision_at_recall", "--min-recall"),
        ("stream --example logits --metric auc", "--from-logits"),
        ("stream --example top-k --class-id fish", "'cat'"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(line, word, refused):
    assert word in refused(line)


@pytest.mark.parametrize("name", catalogue())
@pytest.mark.slow
def test_every_example_is_listed_and_runs_in_every_format(name, run):
    command, origin, *_ = catalogue()[name]
    assert f"{name} {origin.story}" in run("examples").prose
    for extension in ("json", "txt", "md", "html"):
        assert run(f"{command} --example {name} -o out.{extension}").status == 0
    found = json.loads(Path("out.json").read_text("utf-8"))
    found = found["models"][0] if command == "compare" else found
    found = (
        found if found.keys() & {"metrics", "result"} else {"metrics": found["averages"]["micro"]}
    )
    first = (
        next(iter(found["metrics"].values()))["value"] if "metrics" in found else found["result"]
    )
    first = found["metrics"]["average_precision"]["value"] if command == "sweep" else first
    value = f"{first + 1e-9:.3f}" if first else "0*"
    for extension, ending in (("txt", ".\n"), ("md", "\n"), ("html", "</html>\n")):
        text = Path(f"out.{extension}").read_text("utf-8").replace("\\", "")
        assert origin.title in text and value in text and text.endswith(ending)


@pytest.mark.parametrize("name", ["", *(name for name in tracer.commands if name != "playground")])
@pytest.mark.slow
def test_every_help_ends_with_an_example_that_runs(name, run):
    Path("week3").mkdir()
    Path("week3/answers.csv").write_text("student,variant,tp,fp,fn,tn,precision,recall,f1\na,1,2\n")
    if name == "verify":
        run("exercise counts --solution -o counts.py")
    last = run(f"{name} --help").out.strip().splitlines()[-1].strip()
    assert last.startswith("Example: tracer ")
    assert run(last.removeprefix("Example: tracer ")).status == 0


def test_the_json_of_a_binary_trace(data):
    found = data("trace --labels 1,0,1,0 --predictions 1,1,0,0")
    assert [found[key] for key in ("schema", "kind", "rows", "positive")] == [1, "binary", 4, "1"]
    assert [step["cell"] for step in found["steps"]] == ["TP", "FP", "FN", "TN"]
    counts = {"tp": 1, "fp": 0, "fn": 0, "tn": 0}
    assert found["steps"][0] == {
        "index": 0,
        "label": "1",
        "prediction": "1",
        "cell": "TP",
        "counts": counts,
    }
    assert (
        data("trace --example fraud --zero-division nan")["metrics"]["precision"]["value"] is None
    )


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ("--example four-scores", 0.5),
        ("--example four-scores --threshold 0.75 --threshold 0.3", [1, 2 / 3]),
        ("--example four-scores --metric true_negatives", 1),
        ("--example four-scores --metric auc", 0.75),
        ("--example four-scores --metric precision_at_recall --min-recall 1", 2 / 3),
        ("--example on-threshold", 1 / 2),
        ("--example on-threshold --inclusive", 2 / 3),
        ("--example on-threshold --metric recall", 0.5),
        ("--example on-threshold --metric recall --inclusive", 1),
        ("--example top-k --top-k 2", 5 / 12),
        ("--example top-k --top-k 1 --class-id dog --metric recall", 0.5),
        ("--labels -1,1,-1 --scores 0.8,0.9,0.1", 0.5),
    ],
)
def test_stream(options, result, data):
    assert data(f"stream {options}")["result"] == pytest.approx(result)


def test_a_long_stream_shows_key_batches_and_reaches_any(data):
    rows = "stream --batch-size 1 --labels", "1,0," * 100, "--scores", "0.9,0.7," * 100
    assert (len(data(*rows)["steps"]) < 25, data(*rows)["steps_total"]) == (True, 200)
    assert [(s["index"], s["result"]) for s in data(*rows, "--steps", "99")["steps"]] == [(99, 0.5)]


@pytest.mark.posix
def test_the_output_never_replaces_the_input(refused):
    Path("rows.txt").write_text("actual,predicted\n1,1\n")
    Path("link.txt").symlink_to("rows.txt")
    assert "input file" in refused("trace rows.txt -o rows.txt") + refused(
        "trace rows.txt -o link.txt"
    )
    assert Path("rows.txt").read_text() == "actual,predicted\n1,1\n"


def test_a_page_has_a_step_limit(refused):
    rows = "1,0," * 600
    assert "1,000 steps" in refused(
        "trace --steps all -o a.html --labels", rows, "--predictions", rows
    )


def test_open_shows_the_page(run, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    run("trace --example spam -o page.html --open")
    assert opened == [Path("page.html").resolve().as_uri()]


@pytest.mark.slow
@pytest.mark.posix
def test_colour_is_for_terminals_and_honours_no_color(run):
    assert b"\x1b[" in in_terminal("formulas")
    assert b"\x1b[" not in in_terminal("formulas", NO_COLOR="1")
    assert b"\x1b[" in in_terminal("formulas", "--color", NO_COLOR="1")
    assert "\x1b" not in run("formulas").out


@pytest.mark.slow
def test_all_steps_stream_and_stop_quietly_when_the_reader_leaves(tmp_path):
    (tmp_path / "rows.csv").write_text("actual,predicted\n" + "1,0\n0,0\n" * 500_000)
    command = [*CLI, "trace", tmp_path / "rows.csv", "--steps", "all"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"Index 0 is" in process.stdout.read(3000)
        process.stdout.close()
        assert process.stderr.read().count(b"\n") == 1  # the note on columns, and nothing else


@pytest.mark.slow
def test_a_pipe_gets_utf8_whatever_the_code_page():
    command = [*CLI, "trace", "--labels", "猫,犬", "--predictions", "猫,猫"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "猫".encode() in subprocess.check_output(command, env=env)
    assert "猫".encode() in subprocess.check_output([*command, "--format", "html"], env=env)


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes():
    command = [*CLI, "trace", "--example", "missing-class", "--format", "html"]
    pages = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"}
    assert len(pages) == 1


@pytest.mark.slow
def test_long_work_shows_progress_on_a_terminal(monkeypatch):
    shown = threading.Event()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(output.click, "echo", lambda text, **_: "Working" in text and shown.set())
    with output.progress():
        assert shown.wait(30)


def test_help_groups_the_options_and_lists_the_sections(run):
    text = run("sweep --help").prose
    assert all(f" {group}: " in text for group in ("Input", "What to show", "Reading", "Output"))
    assert "input, thresholds, curves, working, choice, top, groups, results" in text


def test_an_option_with_one_value_is_refused_when_it_is_given_two(refused):
    message = refused("trace --example spam --positive spam --positive ham")
    assert "--positive takes one value, but was given 'spam', 'ham'" in message


def test_an_option_that_takes_a_list_is_used_each_time(data):
    found = data("trace --counts tp=1,fp=2,fn=3,tn=4 --metrics recall --metrics specificity")
    assert found == data("trace --counts tp=1,fp=2,fn=3,tn=4 --metrics recall,specificity")
    assert data("trace --given tp=1,fp=2 --given fn=3,tn=4")["counts"] == found["counts"]
