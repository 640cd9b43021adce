"""The table of a kind's values. Its answer, its doors, lessons, Python and `check` all read it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from tracer.errors import InputError
from tracer.explain.blocks import Block, Panel, Tile, Tiles
from tracer.explain.words import Sentence, Words, capital, series
from tracer.explain.working import ends_text, if_short, pressed, quotient, shown, starred, working
from tracer.measure.keys import Key
from tracer.measure.results import Result
from tracer.numbers import Amount

Sort = Literal["count", "metric", "average", "matrix", "class", "area", "other"]


@dataclass(frozen=True, eq=False)
class Value:
    """A named result. Its functions are called only for the reader who asks."""

    key: Key
    name: str  # in our own words
    found: Result | Callable[[], Result]
    explain: Callable[[], Panel] | None = None  # where the result's own forms are not enough
    _: KW_ONLY
    # What wrong formulas give in its place, by the symbol that a mistake has for each.
    rivals: Callable[[], Mapping[str, Result]] = dict
    # For any sort but "other", practice works the wrong formulas itself, on the analysis `about`.
    sort: Sort = "other"
    about: Any = None
    opens: str = ""  # its door, where that is not its key's own
    label: str = ""  # for a list, where the name leaves out the user's own words
    write: Callable[[Result], str] = shown
    in_metrics: bool = True  # whether Python's `.metrics` has it, if its key is plain
    words: Words = ""  # for a lesson's prose, in place of a result

    @cached_property
    def result(self) -> Result:
        return self.found() if callable(self.found) else self.found

    @property
    def door(self) -> str:
        return self.opens or self.key.door

    @property
    def text(self) -> str:
        return self.write(self.result)

    def working(self) -> Panel:
        if self.explain:
            return self.explain()
        return Panel(capital(self.name), [working(self.name, self.result)], 12)


def count_value(key: Key, name: str, count: Amount | None, **more: Any) -> Value:
    """None is a count that the input does not determine."""
    if count is None:
        result = Result(None, defined=False, lacks=("more facts",), is_amount=True)
    else:
        result = Result(Fraction(count), is_amount=True)
    return Value(key, name, result, in_metrics=False, **more)


@dataclass(frozen=True)
class Values:
    main: Sequence[Value] = ()
    leading: Sequence[Key] = ()  # those that the answer gives, in its order
    _: KW_ONLY
    # Values that are many, or seldom wanted. They are made when a search gets as far as them.
    more: Callable[[], Iterable[Value]] = tuple
    # What a looser key may mean here, the likeliest first: f1 may be any average of F1.
    aliases: Mapping[Key, Sequence[Key]] = field(default_factory=dict)
    # What to do about a key that it lacks. It is also given the name that was typed.
    advice: Callable[[Key, str], InputError | None] = lambda key, typed: None
    # The rest is for a lesson's prose, which can also ask for any of the main values.
    in_prose: Callable[[], Iterable[Value]] = tuple
    classes: Sequence[str] = ()  # the name of the class at each key's place
    roles: Callable[[], Mapping[str, str]] = dict  # which class is positive, or the weakest
    prose_advice: str = ""  # how to get the values that this input lacks

    def __iter__(self) -> Iterator[Value]:
        yield from self.main
        yield from self.more()

    def __getitem__(self, key: Key) -> Value:
        if value := self.get(key):
            return value
        raise KeyError(key)

    def get(self, key: Key) -> Value | None:
        return self._main_by_key.get(key) or next((v for v in self.more() if v.key == key), None)

    @cached_property
    def _main_by_key(self) -> dict[Key, Value]:
        return {value.key: value for value in self.main}

    @cached_property
    def by_door(self) -> dict[str, Value]:
        return {value.door: value for value in self}

    @property
    def answer(self) -> list[Value]:
        return [self[key] for key in self.leading]

    def meant(self, key: Key) -> list[Value]:
        """Each value that someone may mean by this key."""
        return [value for value in map(self.get, self.aliases.get(key, [key])) if value]

    def written_as(self, text: str) -> Value | None:
        """The value whose key, or whose alias of one meaning, has exactly this text."""
        if value := next((each for each in self if str(each.key) == text), None):
            return value
        found = [each for key in self.aliases if str(key) == text for each in self.meant(key)]
        return found[0] if len(found) == 1 else None


def tiles(values: Sequence[Value], *others: Tile) -> list[Block]:
    """Values as an answer sets them, each a door to its working."""
    made = [
        Tile(v.name, pressed(v.result, v.door), if_short(quotient(v.result)), ends_text(v.result))
        for v in values
    ]
    return [Tiles([*made, *others]), *starred(value.result for value in values)]


def in_words(values: Iterable[Value]) -> Sentence:
    """'precision 0.750 and recall 0.600'."""
    return series([f"{value.name} {value.text}" for value in values], 20)
