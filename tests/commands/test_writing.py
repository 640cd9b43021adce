"""Rows out; nobody's file is replaced; and a hostile system gets one line."""

import csv
import errno
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tracer.commands.output import emit

ROOT = Path(__file__).parents[2]
TRACER = shlex.join([sys.executable, str(ROOT / "cli.py")])


def rows_in(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_rows_are_written_safe_for_a_spreadsheet(run):
    Path("in.csv").write_text("t,label,pred\n=1+1,-1,1\nok,1,1\n@x,1,-1\n")
    run("trace in.csv --show t --only errors -o errors.csv")
    assert rows_in("errors.csv") == [
        ["index", "line", "t", "label", "prediction", "cell"],
        ["0", "2", "'=1+1", "-1", "1", "FP"],
        ["2", "4", "'@x", "1", "-1", "FN"],
    ]
    run("trace --example pets -o all.csv")
    assert len(rows_in("all.csv")) == 13 and rows_in("all.csv")[1] == [
        "0",
        "rabbit",
        "cat",
        "FP + FN",
    ]


@pytest.mark.parametrize("only", ["--only errors", ""])
@pytest.mark.slow
def test_every_command_that_a_page_suggests_works(only, run, data):
    Path("in.csv").write_text("label,pred\n" + "1,0\n0,0\n" * 1381)
    page = run(f"trace in.csv {only} --format html").out
    suggested = re.findall(r"<code>(--steps .*?|-o .*?)</code>", page)
    assert len(set(suggested)) == 2
    for advice in suggested:
        assert (
            run(f"trace in.csv {only} {advice}", *["-o", "p.html"] * ("-o" not in advice)).status
            == 0
        )
    if only:
        assert page.split("<article>")[1].count('<td><b class="fn">FN</b></td>') == 1381
        assert len(rows_in("rows.csv")) == 1382 and data(f"trace in.csv {only}")["matches"] == 1381


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("worksheet -o .", "keys.html"),
        ("worksheet -o . --format markdown", "sheets.md"),
        ("worksheet -o . --format moodle", "moodle.xml"),
        ("worksheet -o . --format json", "variants.json"),
        ("sweep --example needle -o r.md", "r-roc.svg"),
    ],
)
def test_only_what_tracer_wrote_is_replaced(line, name, run, refused):
    Path(name).write_text("mine")
    assert "not written by tracer" in refused(line) and Path(name).read_text() == "mine"
    Path(name).unlink()
    assert run(line).status == run(line).status == 0


@pytest.mark.posix
def test_odd_paths_and_numbers(run, refused):
    Path("loop.html").symlink_to("loop.html")
    for line in ("-o loop.html", f"-o {'x' * 300}.html"):
        assert "Cannot write" in refused(f"trace --example spam {line}")
    assert "Cannot" in refused("trace loop.html") + refused(f"worksheet -o {'x' * 300}.pdf")
    assert "F-beta" in run("trace --example spam --beta 1e-70").out
    for command in ("stream", "check --answer precision=4/7"):
        assert run(f"{command} --example batches --batch-size {'9' * 20}").status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("trace --example spam > /dev/full", 2),
        ("trace --example spam -o /dev/full --format html", 2),
        ("trace - <&-", 2),
        ("trace --example spam >&-", 2),
        ("quiz <&- > /dev/null", 0),
    ],
)
@pytest.mark.posix
def test_a_hostile_system_gets_one_line(line, status):
    done = subprocess.run(f"{TRACER} {line}", shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (status, bool(status)), done.stderr


@pytest.mark.slow
@pytest.mark.posix
def test_standard_output_as_a_file_appends(tmp_path):
    (tmp_path / "log").write_text("before\n")
    line = f"{TRACER} trace --example spam --brief -o /dev/stdout >> log"
    subprocess.run(line, shell=True, check=True, cwd=tmp_path, capture_output=True)
    assert (tmp_path / "log").read_text().startswith("before\nSpam filter")


@pytest.mark.slow
def test_ctrl_c_while_numpy_loads_shows_no_traceback():
    script = (
        "import runpy, signal, sys\n"
        "sys.addaudithook(lambda event, about: event == 'import' and about[0] == 'numpy' and "
        f"signal.raise_signal({signal.SIGINT.value}))\n"
        "runpy.run_module('tracer', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (130, b"")


def test_csv_keeps_the_groups_and_is_safe_in_a_terminal_and_a_spreadsheet(run):
    rows = ["index,site,label,prediction", "Ann;=1+1,\uff1dx,1,1", "\x1b[2J,B,0,1"]
    Path("in.csv").write_text("\n".join(rows), "utf-8")
    printed = run("trace in.csv --by site --show index --format csv").out
    assert printed.splitlines() == [
        "index,line,input_index,site,label,prediction,cell",
        "0,2,Ann;'=1+1,'\uff1dx,1,1,TP",
        r"1,3,\x1b[2J,B,0,1,FP",
    ]
    run("trace in.csv -o out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("format", ["text", "html", "markdown"])
def test_tiny_amounts_are_shown(format, run):
    Path("in.csv").write_text("label,prediction,w\n1,1,1e-13\n1,0,1\n0,0,2\n")
    for given, shown in (
        ("in.csv --weight-column w", "1e-13"),
        ("--example spam --costs fp=1e-15", "1e-15"),
        ("--rates sensitivity=0.9,specificity=0.9,prevalence=1e-20", "e-"),
    ):
        assert shown in run(f"trace {given} --format {format}").out.replace("\\", "")


def test_a_suggested_command_has_quotes_that_windows_reads(run):
    assert (
        '--wrong-prediction "no idea"' in run("trace --labels a,b --predictions", "a,no idea").err
    )


def test_a_pipe_that_windows_reports_as_closed_is_no_error(monkeypatch):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open(os.devnull, "w") as sink:
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(writelines=closed, fileno=sink.fileno))
        assert emit(["text"]) is None
