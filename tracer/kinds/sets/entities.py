"""Tags become a set of entities for each sentence, as CoNLL's script finds them."""

from dataclasses import replace

import numpy as np

from tracer.errors import InputError
from tracer.kinds.sets.members import Members
from tracer.kinds.sets.rows import SetRows, Tagged, reported
from tracer.numbers import Codes, Mask
from tracer.options.settings import Options
from tracer.phrases import option
from tracer.read.table import Table
from tracer.read.values.names import first_spellings, identity, in_order
from tracer.read.values.tags import NO_TAGS, type_of

_OPENING, _CLOSING = ([*map(ord, letters)] for letters in ("BSU", "ESLU"))


def by_sentence(table: Table) -> Table:
    """What each sentence's first token carries. The classes are the types of entity."""
    assert table.tokens  # the rows are tags
    starts = table.tokens.starts
    names = filter(None, map(type_of, table.real))
    types = first_spellings(names, lambda name: identity(name, table.ignore_case))
    return replace(
        table,
        classes=tuple(in_order({*types.values()})),
        wrong=(),
        lines=None if table.lines is None else table.lines[starts],
        groups=table.groups and table.groups.take(starts),
        weights=table.weights and table.weights.take(starts),
    )


def of_tags(table: Table, sentences: Table, options: Options) -> SetRows:
    assert table.tokens  # the rows are tags
    tokens, starts, lengths = table.tokens, table.tokens.starts, table.tokens.sizes
    if not sentences.classes and options.classes is None:
        sentences = replace(sentences, classes=("entity",))
        sentences = sentences.noting("Every tag is O, so there is no entity.")
    sentences, classes, places = reported(sentences, options.classes)
    width, count = int(lengths.max()), len(classes)
    if len(starts) * width**2 * count >= 2**63:
        raise InputError(
            f"One sentence has {width:,} tokens. Mark sentences with {option('sentence')}."
        )
    tags = ["O" if code in table.wrong else tag for code, tag in enumerate(table.classes)]
    found = [sentences.find(type_of(tag)) for tag in tags]
    types = np.array([-1 if code is None else places[code] for code in found])
    letters = np.array([ord(tag[0].upper()) for tag in tags])
    sentence = np.repeat(np.arange(len(starts), dtype=np.int64), lengths)
    is_first = np.diff(sentence, prepend=-1) > 0

    def entities(side: Codes) -> Codes:
        first, last = _spans(letters[side], types[side], is_first)
        row = sentence[first]
        where = (first - starts[row]) * width + last - starts[row]
        return np.asarray((row * width**2 + where) * count + types[side[first]])

    def words(at: int) -> list[str]:
        own = tokens.place[starts[at] : starts[at] + lengths[at]].tolist()
        written = tokens.words(int(tokens.sentence[starts[at]]))
        return [written[n] if written else f"#{n}" for n in own] if is_real[starts[at]] else []

    is_real = np.array([tag != NO_TAGS for tag in tags])[table.labels]
    sides = table.labels[is_real], table.predicted[is_real]
    real = dict.fromkeys(tag for tag in tags if tag != NO_TAGS)
    distinct = {tag: at for at, tag in enumerate(real)}
    tagged = Tagged(
        lambda place: (place // width, place % width + 1),
        words,
        _token_by_token(sides, np.array([distinct.get(tag, -1) for tag in tags]), len(distinct)),
        _token_by_token(sides, types, count),
    )
    actual, said = entities(table.labels), entities(table.predicted)
    members = Members(actual, said, len(starts), count, places=width**2, weights=sentences.weights)
    return SetRows(classes, members, sentences, None, tagged)


def _token_by_token(sides: tuple[Codes, Codes], classes: Codes, count: int) -> Members:
    """Each token as a set of its tag's class, or as an empty set if that is -1."""
    rows = np.arange(len(sides[0]), dtype=np.int64) * count
    actual, said = ((rows + classes[side])[classes[side] >= 0] for side in sides)
    return Members(actual, said, len(rows), count)


def _spans(letters: Codes, types: Codes, is_first: Mask) -> tuple[Codes, Codes]:
    """The first and the last token of each entity. I after O, or another type, starts one."""
    inside = types >= 0
    after_an_end = np.roll(np.isin(letters, _CLOSING), 1)
    opens = is_first | np.isin(letters, _OPENING) | after_an_end | (types != np.roll(types, 1))
    return np.flatnonzero(inside & opens), np.flatnonzero(inside & np.roll(opens, -1))
