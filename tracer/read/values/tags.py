"""Tags: each token becomes a row that knows its sentence, and each value must be a tag."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tracer.errors import InputError, InputQuestion, choice
from tracer.numbers import Codes
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted, several
from tracer.read.values.cell_lists import as_lists, members_of
from tracer.read.values.columns import ClassColumn, Columns, ListColumn, Tokens
from tracer.read.values.names import in_order

TAG = re.compile(r"O|([BIESLU])(?:[-_](.+))?", re.I)
NO_TAGS = "(no tags)"  # holds the place of an empty sentence, and is never counted


def type_of(tag: str) -> str:
    """Of entity. O has none."""
    found = TAG.fullmatch(tag)
    return found[2] or "entity" if found and found[1] else ""


def _types(tags: Iterable[str]) -> list[str]:
    return in_order({*map(type_of, tags)} - {""})


def sentences_by_ids(columns: Sequence[ClassColumn]) -> Tokens:
    """A sentence ends where any id changes. An empty cell continues the sentence above."""
    starts = []
    for column in columns:
        names = column.spelled().values
        places = {name: at for at, name in enumerate(names)}
        ids = np.array([places[name] for name in names])[column.codes]
        named = np.flatnonzero(ids != places.get("", -1))
        starts.append(named[1:][np.diff(ids[named]) != 0])
    return Tokens.of(np.diff(np.unique(np.concatenate(starts)), prepend=0, append=len(ids)))


def sentences_by_breaks(lines: Codes, breaks: Sequence[int], source: Source) -> Tokens | None:
    """A sentence ends at an empty line, unless the file is double-spaced."""
    before = np.bincount(lines.searchsorted(breaks), minlength=len(lines) + 1)[1:-1]
    is_double_spaced = source.assumes("double-spaced")
    if before.size and 0 < before.min() < before.max() and not is_double_spaced:
        source.ask(
            "An empty line follows every token, and more follow some.",
            "Where does a sentence end?",
            choice("Only at the longer gaps", assume="double-spaced"),
            stands=("rows", "At every empty line"),
        )
    ends = before > (1 if is_double_spaced else 0)
    if not ends.any():
        return None
    return Tokens.of(np.diff(np.flatnonzero(ends) + 1, prepend=0, append=len(lines)))


def as_tokens(columns: Columns) -> None:
    """A row for each token, whether the input had one or a row for each sentence."""
    if len(columns.classes) < 2:
        raise InputError(
            f"Tags are not scores. Give the predicted tags with {option('predictions')}."
        )
    words = columns.shown[0][1] if columns.shown else None
    columns.shown = []
    by_sentence = any(isinstance(side, ListColumn) for side in columns.classes)
    if by_sentence:
        lists = [as_lists(side) for side in columns.classes]
        refuse_other_lengths(lists[0].sizes, lists[1].sizes, columns.where)
        lists = [side.filled(np.ones(side.rows, bool), NO_TAGS) for side in lists]
        columns.tokens, sizes = None, lists[0].sizes
        columns.item_by_item(lists)
        columns.tokens = Tokens.of(sizes)
    else:
        if columns.tokens is None and columns.origin.headers:
            columns.note(
                "No sentence ends are marked, so all the tokens were read as one sentence. "
                f"Name the column of sentences with {option('sentence')}, or put an empty line "
                "after each."
            )
        sizes = columns.tokens.sizes if columns.tokens else np.array([len(columns)])
        columns.tokens = Tokens.of(sizes)
    ends = sizes.cumsum()

    def words_of(at: int) -> list[str]:
        if words is None:
            return []
        end = ends[at]
        found = members_of(words[at], r"\s+") if by_sentence else words[end - sizes[at] : end]
        return [*map(str, found)] if len(found) == sizes[at] else []

    columns.tokens = columns.tokens._replace(words=words_of)


def refuse_other_lengths(actual: Codes, said: Codes, where: Callable[[int], str]) -> None:
    """`where` gives the place of a sentence."""
    shared = min(len(actual), len(said))
    if len(differ := np.flatnonzero(actual[:shared] != said[:shared])):
        at = int(differ[0])
        raise InputError(
            f"Sentence {at}, which starts at {where(at)}, has {several(actual[at], 'actual tag')} "
            f"but {said[at]:,} predicted. Give one of each for every token."
        )


def check(columns: Columns, source: Source) -> None:
    """Once each value is a name."""
    labels, said = columns.classes
    _ask_about_other_values(columns, labels, ["ignore_label"])
    _ask_about_other_values(columns, said, ["wrong_prediction", "ignore_prediction"])
    ours, theirs = _types(labels.values), _types(said.values)
    folded = [{name.casefold() for name in side} for side in (ours, theirs)]
    if not source.ignore_case and len(folded[0] | folded[1]) < len({*ours, *theirs}):
        source.ask(
            f"Some types of entity differ only in letter case: {listed(sorted({*ours, *theirs}))}.",
            "Are they the same types?",
            choice("Yes: ignore letter case", ignore_case=True),
            stands=("distinct", "No: keep them apart"),
        )
    both = sorted(folded[0] | folded[1])
    is_telling = len(both) > 2 or (len(both) == 2 and both[1].startswith(both[0]))
    if ours and theirs and folded[0].isdisjoint(folded[1]) and is_telling:
        source.ask(
            f"The tags in {labels.name} ({listed(ours, 3)}) and in {said.name} "
            f"({listed(theirs, 3)}) have no type in common.",
            "Are these the actual and the predicted tags?",
            stands=("distinct", "Yes: every entity is wrong"),
            more=f"If the other tags are in a second file, give it with {option('truth')}.",
        )
    _refuse_changes_in_a_sentence(columns)


_WAYS = {
    "ignore_label": "It is padding: leave those tokens out",
    "wrong_prediction": "It is no entity: count it as O",
    "ignore_prediction": "Leave those tokens out",
}


def _ask_about_other_values(columns: Columns, side: ClassColumn, keys: list[str]) -> None:
    known = {NO_TAGS, *columns.wrong}
    odd = [name for name in side.values if name not in known and not TAG.fullmatch(name)]
    if not odd:
        return
    place = columns.where(int(side.rows_with({odd[0]}).argmax()), side.name)
    evidence = f"{quoted(odd[0])} at {place} is no BIO, BIOES or BILOU tag."
    renaming = "map_labels" if side is columns.classes[0] else "map_predictions"
    fix = f"To make it a tag such as B-PER, rename it with {option(renaming)}."
    if 2 * len(odd) > len(side.values) + 1:
        raise InputError(
            f"{evidence} Check the columns. {fix} {option(keys[0])} takes out what is no tag."
        )
    choices = [choice(_WAYS[key], **{key: odd}) for key in keys]
    if renaming == "map_labels":
        choices.append(choice("It stands for O", map_labels=dict.fromkeys(odd, "O")))
    raise InputQuestion(evidence, "What does it stand for?", choices, fix)


def _refuse_changes_in_a_sentence(columns: Columns) -> None:
    assert columns.tokens  # as_tokens has made them
    goes_on = np.diff(columns.tokens.sentence) == 0
    for column in (each for each in (columns.groups, columns.weights) if each):
        values = column.codes if isinstance(column, ClassColumn) else column.values
        if (changes := goes_on & (values[1:] != values[:-1])).any():
            raise InputError(
                f"The value at {columns.where(int(changes.argmax()) + 1, column.name)} differs "
                "from the one before it, in the same sentence. Give one value for each sentence."
            )
