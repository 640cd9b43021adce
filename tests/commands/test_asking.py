"""A person at a terminal picks a reading by its number. A script and a lesson never wait."""

import os
import select
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import tracer

ASKS = "trace --labels 1,0,1,0 --scores 90,10,80,20 --brief"
COMMAND = f"{shlex.quote(sys.executable)} -m tracer {ASKS}"
PROMPT = "Type the number"
# The terminal becomes the controlling one of a new session, as at a login.
LOGIN = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "os.execvp('sh', ['sh', '-c', sys.argv[1]])"
)


def in_a_terminal(line, *typed):
    """The status, and what the terminal showed. Each text is typed when it is asked for."""
    master, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    root, shown, answers = Path(tracer.__file__).parents[1], "", [*typed]
    shell = subprocess.Popen(
        [sys.executable, "-c", LOGIN, line], cwd=root, start_new_session=True, **streams
    )
    try:
        while shell.poll() is None or select.select([master], [], [], 0)[0]:
            if select.select([master], [], [], 0.1)[0]:
                shown += os.read(master, 4096).decode(errors="replace")
            if shown.count(PROMPT) > len(typed) - len(answers):
                assert answers, f"It waits: {shown}"
                os.write(master, answers.pop(0).encode())
    finally:
        os.close(master)
        os.close(terminal)
    return shell.wait(), shown


@pytest.mark.posix
def test_a_person_picks_by_number_and_is_told_the_option():
    status, shown = in_a_terminal(f"set -m; {COMMAND}; exit $?", "9\n", "1\n")
    assert status == 0 and "1.000" in shown and "Next time, add: --threshold 50" in shown


@pytest.mark.posix
@pytest.mark.parametrize("key", ["\n", "\x04"])
def test_a_person_can_stop(key):
    status, shown = in_a_terminal(f"set -m; {COMMAND}; exit $?", key)
    assert status == 2 and "Traceback" not in shown


@pytest.mark.posix
@pytest.mark.parametrize(
    "line", ["{}; exit $?", "set -m; {} </dev/null; exit $?", "set -m; {} & wait $!"]
)
def test_a_script_never_waits(line):
    status, shown = in_a_terminal(line.format(COMMAND))
    assert status == 2 and "--threshold 50" in shown


def test_a_question_in_a_lesson_is_an_error_at_its_line(run, tmp_path):
    lesson = f"# Scores\n\n```tracer\n{ASKS.removesuffix(' --brief')}\n```\n"
    (tmp_path / "one.md").write_text(lesson)
    ran = run("build one.md -o site")
    assert ran.status == 2 and "one.md" in ran.err and not (tmp_path / "site/one.html").exists()
    assert "line 4" in ran.err or "one.md:4" in ran.err
    assert "--threshold 50" in ran.err and "--threshold 0.5" in ran.err
    (tmp_path / "one.md").write_text(lesson.replace("20\n", "20 --threshold 50\n"))
    assert run("build one.md -o site").status == 0
