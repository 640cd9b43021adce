"""A mapping that works each value when it is first asked for, since most never are.

An analysis that keeps one must not be named in its `work`: that cycle would hold on to its rows.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

V = TypeVar("V")


def no_such_key(key: str, keys: Iterable[str]) -> KeyError:
    return KeyError(f"There is no {key!r} here. The keys are {', '.join(keys)}.")


class Lazy(Mapping[str, V]):
    def __init__(
        self,
        keys: Collection[str],
        work: Callable[[str], V],
        missing: Callable[[str], Exception] | None = None,
    ) -> None:
        self._keys, self._work, self._missing = keys, cache(work), missing

    def __getitem__(self, key: str) -> V:
        if key not in self:
            raise self._missing(key) if self._missing else no_such_key(key, self._keys)
        return self._work(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def get(self, key: str, default: Any = None) -> Any:
        """Mapping's own catches only a KeyError, and `missing` may give another error."""
        return self._work(key) if key in self else default

    def __repr__(self) -> str:
        return repr(dict(self))
