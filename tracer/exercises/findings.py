"""What trying a learner's code found. It is plain data, so it can leave a process or a worker.

A value (`expected`, `got`, an argument) is None, a bool, an int, a float, a str, or a list, a
tuple or a dict of those. A float may be nan or infinite. Any other object is given as text.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Raised:
    """Why a call gave no value."""

    type: str  # such as ZeroDivisionError
    message: str
    line: int | None = None  # in the learner's own file
    text: str = ""  # of that line


@dataclass(frozen=True)
class Call:
    """A call that is about to be made, with all that a report needs if it never returns."""

    name: str
    exercise: str
    cases: int  # the inputs tried so far, with this one
    arguments: dict[str, Any]  # by the function's own parameter names
    text: str  # Python to paste; for a class it has several lines
    expected: Any


# Runs the learner's code, which is the first argument. Gives what that returns, or a Raised.
Attempt = Callable[[Callable[[], Any], Call], Any]


@dataclass(frozen=True)
class Cause:
    """A mistaken definition that agrees with the code on every input tried."""

    key: str
    sentence: str  # one or more whole sentences
    lesson: str  # its title
    page: str  # the lesson's file in the course, without .md


@dataclass(frozen=True)
class Row:
    """One row of a failing input, and the result on the rows up to and including it."""

    index: int
    label: int
    said: float  # the prediction, or the score
    counts: tuple[int, ...] = ()  # TP, FP, FN and TN so far, if one class is the positive one
    allowed: bool = True  # if the task does not allow this prefix, there are no values
    expected: Any = None
    got: Any = None
    error: Raised | None = None
    agrees: bool = True
    batch: int = 0  # for a class, which call of update_state has the row
    after_reset: bool = False  # for a class, whether reset_state comes just before the row


@dataclass(frozen=True)
class Failure:
    """The smallest input that shows one fault."""

    arguments: dict[str, Any]  # by the function's own parameter names, with arrays as lists
    call: str  # Python to paste; it has several lines for a class, or where one call is too few
    expected: Any  # None where the task accepts any value for 0/0
    got: Any = None
    error: Raised | None = None
    cause: Cause | None = None
    common: str = ""  # with no cause, a sentence on what the failing inputs have in common
    rows: tuple[Row, ...] = ()  # of a long input only the last few; none if prefixes do not help
    parts_at: int | None = None  # the index of the first of those rows that does not agree
    differs: tuple[str, ...] = ()  # where the result has several values, those that are wrong
    note: str = ""  # a sentence on what is wrong, where the two values do not show it
    setting: dict[str, Any] = field(default_factory=dict)  # average, pos_label, beta, threshold


@dataclass(frozen=True)
class Finding:
    """The verdict on one function or class."""

    name: str
    exercise: str
    passed: bool
    cases: int  # how many inputs were tried
    failures: tuple[Failure, ...] = ()  # one for each distinct fault, the smallest first
    edges: tuple[str, ...] = ()  # the edge cases that passed, such as "no row is predicted 1"
    remarks: tuple[str, ...] = ()  # whole sentences
