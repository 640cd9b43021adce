"""What is particular to a table of sets or of tags: where it starts, and which columns it has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tracer.options.source import Source
from tracer.read import looks
from tracer.read.files.headers import Header
from tracer.read.files.plan import Needs, Plan
from tracer.read.files.sheet import Row
from tracer.read.files.words import is_id, usual_role
from tracer.read.values.columns import Cells
from tracer.read.values.names import TRUTH, is_fractional, plain, spelling
from tracer.read.values.tags import TAG

_TOKENS = ("token", "tokens", "word", "words")
_SENTENCES = re.compile(r"(sent|sentence|doc|document)(id|idx|index|no|nr|num|number)?")
_SETS = ("tags", "genres", "categories", "topics", "classes")


def is_a_mark(cell: object) -> bool:
    """A 0 or a 1, however it is written, or a score."""
    return spelling(cell).lower() in TRUTH or is_fractional(spelling(cell))


def holds_marks(cells: Cells) -> bool:
    """A column that counts the rows does not."""
    sample = [*filter(None, map(spelling, cells[:50]))]
    numberings = ([*map(str, range(start, start + len(sample)))] for start in (0, 1))
    counts = len(sample) > 2 and sample in numberings
    return not counts and 2 * sum(map(is_a_mark, sample)) > len(sample)


def ends_with_tags(row: Row, count: int) -> bool:
    return len(row) >= count and all(TAG.fullmatch(str(cell)) for cell in row[-count:])


def has_tags(cells: Iterable[object]) -> bool:
    return looks.are_tags({*filter(TAG.fullmatch, map(str, cells))})


def heads_sets(cell: object) -> bool:
    return bool(usual_role(cell)) or plain(cell) in _SETS


def top_of(rows: Sequence[Row], source: Source) -> tuple[int, bool] | None:
    """Where the table starts and whether that is a header, if only its cells can tell."""
    if source.header is not None or source.verbatim:
        return None
    width = Counter(map(len, rows[:200])).most_common(1)[0][0]
    at = next(at for at, row in enumerate(rows) if len(row) == width)
    if ends_with_tags(rows[at], 1) and has_tags(cell for row in rows for cell in row[-2:]):
        return at, False
    if source.truth is None or not (source.multilabel or source.entities):
        return None
    if width == 1:
        headers = [at for at, row in enumerate(rows[:5]) if heads_sets(row[0])]
        return (headers[0], True) if headers else (0, False)
    if len(rows[-1]) == width and is_a_mark(rows[-1][-1]) and not source.columns:
        are_marks = (len(r) == width and r[0] != "" and all(map(is_a_mark, r[1:])) for r in rows)
        first = next((n for n, is_data in enumerate(are_marks) if is_data), at + 1)
        return (first - 1, True) if first > at else (at, False)
    return None


def choose_for_sets(plan: Plan, header: Header, source: Source, needs: Needs) -> None:
    """Fills what the options left open, and the usual headers would not settle."""
    if not (source.label_column or source.prediction_column or source.score_column or source.model):
        _choose_tags(plan, header, source, needs)
    if source.entities:
        _choose_sentences(plan, header)
    elif source.multilabel:
        _choose_marks(plan, header, source, needs)


def _choose_tags(plan: Plan, header: Header, source: Source, needs: Needs) -> None:
    """With no header they are the last columns, as in a CoNLL file."""
    sides = 2 if needs.labels and needs.outputs else 1
    last = [*range(len(header.names))][-sides:]
    if header.present or len(last) < sides:
        return
    if source.entities or has_tags(tag for at in last for tag in header.values(at)):
        plan.labels = last[:1] if needs.labels else []
        plan.predictions = last[-1:] if needs.outputs else []


def _choose_sentences(plan: Plan, header: Header) -> None:
    free = [at for at in range(len(header.names)) if at not in plan.taken]
    tokens = [at for at in free if plain(header.names[at]) in _TOKENS or not (at or header.present)]
    plan.shown = plan.shown or tokens[:1]
    ids = [at for at in free if _SENTENCES.fullmatch(plain(header.names[at]))]
    if not plan.sentences and any(plain(header.names[at]).startswith("sent") for at in ids):
        plan.sentences = ids


def _choose_marks(plan: Plan, header: Header, source: Source, needs: Needs) -> None:
    """One of two files may have a column for each label."""
    others = {*plan.taken, *plan.ids, *plan.shown, plan.group}
    free = [at for at in range(len(header.names)) if at not in others]
    if needs.outputs and not (plan.predictions or plan.scores):
        said = [at for at in free if usual_role(header.names[at]) == "prediction"]
        plan.scores = said if len(said) == 1 and header.holds_scores(said[0]) else []
    is_chosen = plan.labels if needs.labels else plan.predictions or plan.scores
    if source.truth is None or is_chosen:
        return
    if not (header.present or plan.ids) and len(free) > 2 and not holds_marks(header.sample(0)):
        plan.ids, free = [0], free[1:]
    marked = [at for at in free if holds_marks(header.sample(at)) and not is_id(header.names[at])]
    if len(marked) < 2:
        return
    if needs.labels:
        plan.labels = marked
    elif needs.scores or any(map(header.holds_scores, marked)):
        plan.scores = marked
    else:
        plan.predictions = marked
