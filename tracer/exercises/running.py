"""One call of the learner's code, in this process: silenced, and with any ending caught."""

import builtins
import io
import linecache
import os
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NoReturn

from tracer.exercises.findings import Call, Failure, Finding, Raised
from tracer.exercises.judge import examine
from tracer.exercises.recognition import Subject
from tracer.phrases import shortened

OnCall = Callable[[Call], object]
_SLOW_TO_FAIL = 0.2  # seconds; thousands more such calls would take too long


class _Exhausted(BaseException):
    """The code used up the memory or the stack, so it is not called again."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def stopped(call: Call, why: Raised) -> Finding:
    """The verdict on code that never came back from this call."""
    failure = Failure(call.arguments, call.text, call.expected, error=why)
    return Finding(call.name, call.exercise, False, call.cases, (failure,))


def too_long(line: int | None = None, text: str = "") -> Raised:
    advice = "The code did not finish, so it was stopped. Look for a loop that never ends."
    return Raised("Timeout", advice, line, text)


def module_of(function: Any) -> str | None:
    while isinstance(function, partial):
        function = function.func
    return getattr(function, "__module__", None)


def judged(subject: Subject, module: str | None, on_call: OnCall = lambda _: None) -> Finding:
    """An error is placed at its last line in `module`. `on_call` hears of each call first."""

    def attempt(work: Callable[[], Any], call: Call) -> Any:
        on_call(call)
        start = time.monotonic()
        got = outcome(work, module)
        ran_out = isinstance(got, Raised) and got.type in ("MemoryError", "RecursionError")
        if ran_out and time.monotonic() - start > _SLOW_TO_FAIL:
            raise _Exhausted(stopped(call, got))
        return got

    try:
        return examine(subject, attempt)
    except _Exhausted as exhausted:
        return exhausted.finding


def outcome(work: Callable[[], Any], module: str | None) -> Any:
    """What the work returns, or a Raised. Only Ctrl-C gets past."""
    try:
        with _unattended():
            return work()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return _raised(error, module)


def _raised(error: BaseException, module: str | None) -> Raised:
    traceback.clear_frames(error.__traceback__)  # which frees whatever filled the memory
    kind, message = type(error).__name__, _message(error)
    for frame, line in reversed([*traceback.walk_tb(error.__traceback__)]):
        if frame.f_globals.get("__name__") == module:
            text = linecache.getline(frame.f_code.co_filename, line or 0)
            return Raised(kind, message, line, text.strip())
    return Raised(kind, message)


def _message(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "The code called exit(), which ends the whole program."
    if isinstance(error, MemoryError):
        return "The code used too much memory. Look for a list or an array that grows too large."
    if isinstance(error, RecursionError):
        return "The code calls itself too many times. Look for a call that never ends."
    return shortened(" ".join(str(error).split()), 300)


class _Nowhere(io.FileIO):
    def close(self) -> None:
        """It stays open for the next call."""


@cache
def _unheard() -> io.TextIOWrapper:
    return io.TextIOWrapper(_Nowhere(os.devnull, "w"), "utf-8", "backslashreplace")


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("The code called input(), but nobody can type during a test.")


@contextmanager
def _unattended() -> Iterator[None]:
    """Prints and warnings go nowhere, and nothing waits for a keyboard."""
    before = sys.stdin, sys.stdout, sys.stderr, builtins.input
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), _unheard(), _unheard()
    builtins.input = _no_input
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, builtins.input = before
