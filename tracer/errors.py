"""What tracer raises, and what it tells the user about their input."""

from typing import NamedTuple

from tracer.phrases import option, printable


class InputError(ValueError):
    """Bad input. The message is one line: what is wrong, where, and how to fix it."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(printable(message))
        self.option = option  # the key of the option to change, where one is at fault


class InputWarning(UserWarning):
    """Input that can be read, but is probably not what was meant."""


class InvariantError(RuntimeError):
    """A trace disagrees with its recount. This is a fault in tracer, never in the input."""


class Note(NamedTuple):
    """Something that was guessed, skipped or doubted while the input was read."""

    text: str
    warning: bool = False


def does_not_apply(key: str, reason: str, value: object = None) -> InputError:
    return InputError(f"{reason}, so {option(key, value)} does not apply. Leave it out.", key)
