"""`tracer.verify`: a learner's function, tried in this process."""

from collections.abc import Callable
from typing import Any

from tracer.api.walkthrough import Rendered
from tracer.errors import InputError
from tracer.exercises.findings import Finding
from tracer.exercises.recognition import choose
from tracer.exercises.report import report
from tracer.exercises.running import judged, module_of
from tracer.phrases import printable, several, shortened


class Verdict(Rendered):
    """The report on one function. It is true if the function passed."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(report([finding]))
        self._finding = finding

    def __bool__(self) -> bool:
        return self._finding.passed

    def __repr__(self) -> str:
        """Short enough for pytest to show whole, after a failed assert."""
        finding = self._finding
        if finding.passed:
            return f"<Verdict: {finding.name} passed on {several(finding.cases, 'input')}>"
        first = finding.failures[0]
        call = shortened("; ".join(first.call.splitlines()), 150)
        if error := first.error:
            what = f"raised {error.type}" + (f" at line {error.line}" if error.line else "")
        else:
            got, right = first.got, first.expected
            if first.differs and isinstance(got, dict) and isinstance(right, dict):
                key = first.differs[0]
                got, right = {key: got.get(key)}, {key: right.get(key)}
            what = f"gave {shortened(repr(got), 60)}"
            what += f". {first.note}" if first.note or right is None else f", not {right!r}"
        return printable(f"<Verdict: failed. {call} {what.strip()}>")


def verify(function: Callable[..., Any], exercise: str | None = None) -> Verdict:
    """Try your own function or class, and find the smallest input on which it is wrong.

    Its name says what it should compute, unless `exercise` does. The result is true if it passed,
    so `assert tracer.verify(f)` is a test. It runs here, with no limit on its time.
    """
    if not callable(function):
        raise InputError(
            f"verify() takes a function or a class, and was given {type(function).__name__}. "
            "Write its name with no brackets and no quotes, as in verify(precision)."
        )
    name = getattr(function, "__name__", "function")
    [subject] = choose({name if name.isidentifier() else "function": function}, exercise)
    return Verdict(judged(subject, module_of(function)))
