"""What a function can remember between calls, so that it can be made to forget."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from typing import Any

import numpy as np

from tracer.exercises.recognition import names_in, unwrapped

Undo = Callable[[], object]
_MOST = 1000  # items; anything longer is the learner's data, and not a count


def forgetting(function: Any) -> Callable[[], None]:
    """Puts its defaults, attributes, closure and globals back as they are now."""
    undos = [*_of_code(function, set())]

    def forget() -> None:
        for undo in undos:
            undo()

    return forget


def _of_code(function: Any, seen: set[int]) -> Iterator[Undo]:
    function = unwrapped(function)
    function = getattr(function, "__func__", function)
    if id(function) in seen or not (inspect.isfunction(function) or inspect.isclass(function)):
        return
    seen.add(id(function))
    held: list[Any] = []
    for name, value in vars(function).items():
        held.append(value)
        yield from _rebinding(value, partial(setattr, function, name), name)
    if inspect.isfunction(function):
        held += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        for name in sorted(names_in(function) & function.__globals__.keys()):
            held.append(value := function.__globals__[name])
            yield from _rebinding(value, partial(function.__globals__.__setitem__, name), name)
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            if cell != type(cell)():  # an empty cell has nothing to keep
                held.append(value := cell.cell_contents)
                yield from _rebinding(value, partial(setattr, cell, "cell_contents"), name)
    for value in held:
        if getattr(value, "__module__", None) == function.__module__:
            yield from _of_code(value, seen)
        yield from _of_contents(value, seen)


def _rebinding(value: Any, bind: Callable[[Any], None], name: str) -> Iterator[Undo]:
    is_data = value is None or isinstance(value, int | float | tuple | list | set | dict)
    if not name.startswith("__") and (is_data or isinstance(value, np.ndarray | np.number)):
        yield partial(bind, value)


def _of_contents(value: Any, seen: set[int]) -> Iterator[Undo]:
    if isinstance(value, np.ndarray) and value.flags.writeable and value.size < _MOST:
        yield partial(np.copyto, value, value.copy())
    if (
        isinstance(value, list | deque | set | dict)
        and len(value) < _MOST
        and id(value) not in seen
    ):
        seen.add(id(value))
        yield value.clear
        refill = value.extend if isinstance(value, list | deque) else value.update
        yield partial(refill, copy(value))
        for item in value.values() if isinstance(value, dict) else value:
            yield from _of_contents(item, seen)
