"""A learner's file, run in a child process. After a stop, a new child judges the rest of it."""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import IO, Any

from tracer.errors import InputError
from tracer.exercises.findings import Call, Finding, Raised
from tracer.exercises.running import stopped, too_long
from tracer.phrases import quoted

# The child imports this same tracer, and nothing from the current folder.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import tracer;"
    "sys.path.append(sys.path.pop(0)); from tracer.exercises.child import main; main()"
)


def examine_file(path: Path, function: str | None, exercise: str | None) -> list[Finding]:
    text, filename = _source(path), os.path.abspath(path)
    given_up: list[Finding] = []
    while True:
        last, record = _run((text, filename, function, exercise, given_up))
        if isinstance(last, InputError):
            raise last
        if isinstance(last, list):
            return last
        if not isinstance(last, Call):
            raise InputError(f"Python could not start to run the file. {_last_line(record)}")
        finding = stopped(last, _ending(record, text, filename))
        if finding in given_up:  # it is nothing that can be passed over
            return given_up
        given_up.append(finding)


def _source(path: Path) -> str:
    if path.suffix.lower() == ".ipynb":
        raise InputError(
            f"{quoted(path.name)} is a notebook. Copy your function into a .py file, or run "
            "tracer.verify(your_function) in a cell, after import tracer."
        )
    if path.is_dir():
        raise InputError(f"{quoted(path)} is a folder. Give the name of your .py file.")
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError):
        raise InputError(
            f"Python cannot read {quoted(path.name)}, which is not UTF-8 text. Save your code "
            "as a .py file, with the encoding UTF-8."
        ) from None


def _run(request: object) -> tuple[Any, str]:
    """The child's last message, and its record of how it ended."""
    command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
    with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as record:
        pickle.dump(request, asked)
        asked.seek(0)
        with subprocess.Popen(
            command,
            stdin=asked,
            stdout=subprocess.PIPE,
            stderr=record,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so a set has one order in every run
            start_new_session=True,
        ) as child:
            try:
                assert child.stdout
                last = _last_message(child.stdout)
            finally:
                _end(child)
        record.seek(0)
        return last, record.read().decode(errors="replace")


def _last_message(messages: IO[bytes]) -> Any:
    last = None
    with suppress(EOFError, pickle.UnpicklingError):
        while last is None or isinstance(last, Call):
            last = pickle.load(messages)
    return last


def _end(child: subprocess.Popen[bytes]) -> None:
    """Where the system can, this also ends any program that the learner's code started."""
    if sys.platform == "win32":
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def _ending(record: str, text: str, filename: str) -> Raised:
    """faulthandler lists the innermost line first, and writes a file's name in ASCII."""
    name = re.escape(filename.encode("ascii", "backslashreplace").decode())
    found = re.search(rf'File "{name}", line (\d+)', record)
    line = int(found[1]) if found else None
    code = text.split("\n")[line - 1].strip() if line else ""
    if "Timeout (" in record:
        return too_long(line, code)
    if record.startswith("Traceback"):
        return Raised("Crash", f"tracer could not go on after this call: {_last_line(record)}")
    return Raised("Crash", "Python itself ended while it ran the code.", line, code)


def _last_line(record: str) -> str:
    return record.strip().rpartition("\n")[2]
