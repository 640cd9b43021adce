"""What is said of an option, once, for the command line, Python and the playground."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any


@dataclass(frozen=True)
class Option:
    metavar: str  # empty for a switch
    help: str | Callable[[], str]  # a function puts off an import until help is asked for
    read: Callable[[Any, str], object] = lambda value, _: value  # given the option's name too
    write: Callable[[Any], str] = str  # a value, as text that `read` takes back
    key: str = ""  # its keyword in Python
    fills: str = ""  # the field of Options that takes its value, where that is not its key
    flags: tuple[str, ...] = ()  # by default, the key with hyphens
    off: str = ""  # the flag that turns a switch off
    default: object = None  # what a command passes when the option is not given
    repeats: bool = False
    joins: bool = False  # its value is a list with commas, so repeated flags make one list
    required: bool = False
    hidden: bool = False
    label: str = ""  # of its field in the playground
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)  # each value, and its label

    @property
    def flag(self) -> str:
        return self.flags[0] if self.flags else "--" + self.key.replace("_", "-")


def declared(*first: Any, absent: Any = None, **more: Any) -> Any:
    """A dataclass's field that is an Option. It holds `absent` when the option is not given."""
    return field(default=absent, metadata={"option": Option(*first, **more)})


def switch(help: str, absent: bool | None = False, **more: Any) -> Any:
    return declared("", help, absent=absent, **more)


def declarations(*classes: Any) -> dict[str, Option]:
    found = (each for kind in classes for each in fields(kind) if each.metadata)
    return {each.name: replace(each.metadata["option"], key=each.name) for each in found}


class Repeated(tuple[str, ...]):
    """The values of a flag that may be repeated, as against a list that is one value."""
