"""A result as Python sees it: a number that also knows its working."""

from typing import Any, TypeVar, cast

from tracer.measure.results import Result
from tracer.read.values.names import identity, meant_by

V = TypeVar("V")
Ends = tuple[float, float] | None


class MetricValue(float):
    """A metric's value, its unreduced fraction if it has one, and whether it is a convention."""

    fraction: str | None
    guarded: bool

    @property
    def value(self) -> float:
        return float(self)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A result cannot be changed, so its {name} cannot be set.")

    def __str__(self) -> str:
        return repr(self.value)

    def __repr__(self) -> str:
        fields = {"value": self.value, **vars(self)}
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in fields.items())})"


class BoundedValue(MetricValue):
    """With interval=, a count over a count also has its low and high ends, or None."""

    interval: Ends


def as_number(result: Result) -> MetricValue:
    made = MetricValue(result.value) if result.interval is None else BoundedValue(result.value)
    vars(made).update(fraction=result.fraction, guarded=result.guarded)
    if result.interval is not None:
        vars(made).update(interval=result.ends)
    return made


class ByName(dict[str, V]):
    """Classes and groups are named by text. The value that a name came from finds it too."""

    def _name(self, key: object) -> object:
        if dict.__contains__(self, key):
            return key
        name = meant_by(key, {identity(name): name for name in self})
        return key if name is None else name

    def __getitem__(self, key: Any) -> V:
        return super().__getitem__(cast(str, self._name(key)))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._name(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(cast(str, self._name(key)), default)
