"""What tracer raises, and what it tells the user about their input."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tracer.phrases import option, printable, spelt


class Choice(NamedTuple):
    """One reading of an input, and the options that choose it."""

    text: str
    keywords: Mapping[str, Any]  # in Python, they replace any that the call already has
    added: Mapping[str, Any]  # what a command lacks, since it keeps the values of a repeated flag


def choice(text: str, **keywords: Any) -> Choice:
    return Choice(printable(text), keywords, keywords)


class InputError(ValueError):
    """Bad input. The message is one line: what is wrong, where, and how to fix it."""

    choices: Sequence[Choice] = ()

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(printable(message))
        self.option = option  # the key of the option to change, where one is at fault

    def within(self, place: str) -> "InputError":
        """The same, said of a file."""
        return InputError(f"{place}: {self}", self.option)


class InputQuestion(InputError):
    """Input whose readings give different numbers. Each interface asks in its own way."""

    def __init__(
        self,
        evidence: str,
        doubt: str,
        choices: Iterable[Choice] = (),
        otherwise: str = "",
        option: str = "",
    ) -> None:
        """`otherwise` says how to give a reading that is not among the choices."""
        self.evidence, self.doubt, self.otherwise = evidence, doubt, otherwise
        self.choices = [*choices]
        readings = (f"({at}) {each.text}: {spelt(each.added)}." for at, each in self.numbered)
        super().__init__(" ".join([self.text, *readings]), option)

    @property
    def text(self) -> str:
        return printable(" ".join(filter(None, [self.evidence, self.doubt, self.otherwise])))

    @property
    def numbered(self) -> Iterable[tuple[int, Choice]]:
        return enumerate(self.choices, 1)

    def offering(self, choices: Iterable[Choice]) -> "InputQuestion":
        return InputQuestion(self.evidence, self.doubt, choices, self.otherwise, self.option)

    def within(self, place: str) -> "InputQuestion":
        evidence = f"{place}: {self.evidence}"
        return InputQuestion(evidence, self.doubt, self.choices, self.otherwise, self.option)

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.evidence, self.doubt, self.choices, self.otherwise, self.option
        return InputQuestion, parts


class InputWarning(UserWarning):
    """Something that happened to the input, such as rows that were dropped on request."""


class InvariantError(RuntimeError):
    """A trace disagrees with its recount. This is a fault in tracer, never in the input."""


class Note(NamedTuple):
    """How the input was read. A warning reports what happened, and never doubts the result."""

    text: str
    warning: bool = False


class ColumnsTaken(Note):
    """Says which of a file's columns were read."""


def does_not_apply(key: str, reason: str, value: object = None) -> InputError:
    return InputError(f"{reason}, so {option(key, value)} does not apply. Leave it out.", key)
