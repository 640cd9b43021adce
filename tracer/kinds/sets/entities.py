"""BIO and BIOES tags become a set of entities for each sentence, as CoNLL's script finds them."""

from collections.abc import Sequence

import numpy as np

from tracer.errors import InputError
from tracer.kinds.sets.members import Members
from tracer.kinds.sets.rows import Extras, SetRows, Tagged, classes_of
from tracer.kinds.sets.tags import TAG, Tags, of_data, of_files
from tracer.numbers import Codes, Mask
from tracer.options.settings import Options
from tracer.phrases import option, quoted, several
from tracer.read.values.columns import Cells, ClassCollector
from tracer.read.values.names import spelling


def read_entities(options: Options) -> SetRows:
    source = options.source
    if source.file is None and not source.is_frame:
        if source.labels is None or source.predictions is None:
            raise InputError(f"Give the tags with {option('labels')} and {option('predictions')}.")
        sides, extras = (
            [*map(of_data, (source.labels, source.predictions))],
            Extras(groups=source.by),
        )
        words: Cells | None = None
    else:
        sides, extras, words = of_files(options)
    _check_lengths(*sides)
    lengths = sides[0].lengths
    starts = lengths.cumsum() - lengths
    sentence = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
    is_first = np.diff(sentence, prepend=-1) > 0
    parsed = [_parsed(side) for side in sides]
    classes, places = classes_of([types for _, types, _ in parsed], options, extras)
    width, count = int(lengths.max()), len(classes)
    if len(lengths) * width**2 * count >= 2**63:
        raise InputError(
            f"One sentence has {width:,} tokens. Mark sentences with {option('sentence')}."
        )
    entities, tokens = [], []
    for (letters, _, codes), place in zip(parsed, places):
        types = place[codes]
        first, last = _spans(letters[codes], types, is_first)
        row = sentence[first]
        where = (first - starts[row]) * width + last - starts[row]
        entities.append((row * width**2 + where) * count + types[first])
        tokens.append(np.flatnonzero(types >= 0).astype(np.int64) * count + types[types >= 0])

    def tokens_of(at: int) -> list[str]:
        places = range(starts[at], starts[at] + lengths[at])
        return [f"#{n - starts[at]}" if words is None else str(words[n]) for n in places]

    tagged = Tagged(
        lambda place: (place // width, place % width + 1),
        tokens_of,
        _by_tag(parsed),
        Members(tokens[0], tokens[1], len(sentence), count),
    )
    members = Members(entities[0], entities[1], len(lengths), count, width**2)
    return SetRows(classes, members, extras, tagged=tagged)


def _by_tag(sides: Sequence[tuple[Codes, list[str], Codes]]) -> Members:
    tags = [[*zip(letters.tolist(), types)] for letters, types, _ in sides]
    place = {tag: at for at, tag in enumerate({*tags[0], *tags[1]})}
    rows = np.arange(len(sides[0][2]), dtype=np.int64) * len(place)
    actual, said = (
        rows + np.array([*map(place.get, own)])[side[2]] for own, side in zip(tags, sides)
    )
    return Members(actual, said, len(rows), len(place))


def _spans(letters: Codes, types: Codes, is_first: Mask) -> tuple[Codes, Codes]:
    """The first and the last token of each entity. I after O, or another type, starts one."""
    inside = types >= 0
    after_an_end = np.roll(np.isin(letters, [*map(ord, "ES")]), 1)
    opens = (
        is_first | np.isin(letters, [*map(ord, "BS")]) | after_an_end | (types != np.roll(types, 1))
    )
    return np.flatnonzero(inside & opens), np.flatnonzero(inside & np.roll(opens, -1))


def _parsed(side: Tags) -> tuple[Codes, list[str], Codes]:
    """The letter and the type of each different tag, and each token's place among them."""
    collector = ClassCollector("the tags")
    collector.add(side.cells)
    column = collector.column()
    found = [TAG.fullmatch(spelling(value)) for value in column.values]
    if None in found:
        odd = found.index(None)
        raise InputError(
            f"The tag {quoted(column.values[odd])} at "
            f"{side.where(int((column.codes == odd).argmax()))} is neither BIO nor BIOES. Write "
            "it as O, or as B, I, E or S with its type, such as B-PER."
        )
    tags = [each for each in found if each]
    types = [tag[2] or ("entity" if tag[1] else "") for tag in tags]
    return np.array([ord(tag[0][0].upper()) for tag in tags]), types, column.codes


def _check_lengths(actual: Tags, said: Tags) -> None:
    shared = min(len(actual.lengths), len(said.lengths))
    for at in np.flatnonzero(actual.lengths[:shared] != said.lengths[:shared])[:1].tolist():
        start = int(actual.lengths[:at].sum())
        place = f", which starts at {actual.where(start)}," if start < len(actual.cells) else ""
        raise InputError(
            f"Sentence {at}{place} has {several(actual.lengths[at], 'actual tag')} but "
            f"{said.lengths[at]:,} predicted. Give one of each for every token."
        )
    if len(actual.lengths) != len(said.lengths):
        raise InputError(
            f"There are {several(len(actual.lengths), 'sentence')} of actual tags, but "
            f"{len(said.lengths):,} of predicted tags. Give each the same sentences."
        )
    if not len(actual.cells):
        raise InputError("The input is empty. Give at least one tag.")
