"""A teacher's own class names and story, put on generated data.

The data is analysed under its built-in names and renamed afterwards. So no name, such as NA or
0.5, is ever read as data, and none can change a number or an order.
"""

from dataclasses import dataclass, replace

from tracer import limits
from tracer.errors import InputError
from tracer.explain.words import styled
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.options.lists import as_typed_list
from tracer.options.settings import Options
from tracer.options.typed import typed_names
from tracer.phrases import listed, option, quoted
from tracer.practice.case import Case, Drawn
from tracer.practice.generator import Variant
from tracer.read.values.names import alike

_TITLE = "Classification metrics"


@dataclass(frozen=True)
class Wording:
    classes: tuple[str, ...]  # of two, the positive class is first
    story: str
    typed: dict[str, str]  # the options that give it

    def variant(self, drawn: Drawn) -> Drawn:
        told = drawn._replace(title=_TITLE, story=self.story)
        if not isinstance(told, Variant):
            return told._replace(positive=self.classes[0])
        names = self._names(told)
        return told._replace(
            labels=[names[label] for label in told.labels],
            predictions=[names[prediction] for prediction in told.predictions],
            positive=names[told.positive] if told.positive else None,
        )

    def case(self, drawn: Drawn, like: Options | None = None) -> Case:
        analysis = Case.of(drawn, like).analysis
        if isinstance(drawn, Variant):
            analysis = _renamed(analysis, self._names(drawn))
        else:
            assert isinstance(analysis, Binary)
            positive, negative = self.classes
            analysis = replace(analysis, positive=positive, negative=negative, counted="rows")
        return self.told_of(Case(_TITLE, "", analysis))

    def named_after(self, analysis: Binary | Multiclass) -> "Wording":
        """With the names of the user's own classes, if there are enough of them."""
        if isinstance(analysis, Multiclass):
            names = tuple(analysis.names[: len(self.classes)])
        else:
            names = (analysis.positive, analysis.negative or f"not {analysis.positive}")
        return replace(self, classes=names) if len(names) == len(self.classes) else self

    def told_of(self, case: Case) -> Case:
        stop = "." if self.story[-1].isalnum() else ""  # since our own sentences follow
        return replace(case, story=styled(self.story + stop, "data"))

    def _names(self, variant: Variant) -> dict[str, str]:
        """The new name of each built-in one. Three go in the order of the matrix."""
        built_in = {*variant.labels, *variant.predictions}
        in_order = sorted(built_in, key=lambda name: (name != variant.positive, name))
        return dict(zip(in_order, self.classes, strict=True))


def _renamed(analysis: Binary | Multiclass, names: dict[str, str]) -> Binary | Multiclass:
    rows = analysis.rows
    assert rows
    table = replace(rows.table, classes=tuple(names[each] for each in rows.table.classes))
    if isinstance(analysis, Multiclass):
        return Multiclass.of(table, analysis.options, None, analysis.listed)
    positive = names[analysis.positive]
    options = replace(analysis.options, positive=positive)
    cut = rows.cut and rows.cut._replace(positive=positive)
    return Binary.of(table, table.classes.index(positive), options, cut)


def read_wording(topic: str, classes: object, story: object) -> Wording | None:
    """Either option replaces both the built-in names and their story, which belong together."""
    if classes is None and story is None:
        return None
    names: tuple[str, ...] = ("A", "B", "C") if topic == "averages" else ("positive", "negative")
    text, typed = "A model predicted the class of each row.", {}
    if classes is not None:
        names = _read_names(classes, topic, len(names))
        typed["classes"] = as_typed_list(names)
    if story is not None:
        text = typed["story"] = _read_story(story)
    return Wording(names, text, typed)


def _on_one_line(text: object) -> str:
    return " ".join(str(text).split())


def _read_names(value: object, topic: str, count: int) -> tuple[str, ...]:
    names = tuple(map(_on_one_line, typed_names(value)))
    if len(names) != count or not all(names) or alike(names):
        how = "the positive class first, like late,punctual" if count == 2 else "like bus,car,tram"
        raise InputError(
            f"The topic {topic} needs {count} different names in {option('classes')}, but it has "
            f"{listed(names) or 'none'}. Write them with commas between, {how}."
        )
    longest = max(names, key=len)
    if len(longest) > limits.SHEET_NAME:
        raise InputError(
            f"A name in {option('classes')} can have up to {limits.SHEET_NAME} characters. "
            f"Shorten {quoted(longest)}."
        )
    return names


def _read_story(value: object) -> str:
    story = _on_one_line(value)
    if not story:
        raise InputError(f"{option('story')} is empty. Write a sentence or two, or leave it out.")
    if len(story) > limits.STORY:
        raise InputError(
            f"{option('story')} can have up to {limits.STORY} characters. "
            f"This one has {len(story):,}. Shorten it."
        )
    return story
