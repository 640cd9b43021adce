"""Options become an empty stream, which the Keras-style classes and `tracer stream` then feed."""

from dataclasses import replace

import numpy as np

from tracer.count.batches import Rule
from tracer.count.selection import select
from tracer.errors import InputError, InputQuestion, choice, does_not_apply
from tracer.kinds.stream import TAKES, TALLIES
from tracer.kinds.stream.analysis import Stream
from tracer.kinds.stream.readouts import Area, BestUnder, Ratio, Readout, Tally
from tracer.measure.registry import PRECISION, RECALL
from tracer.options.settings import Options
from tracer.options.typed import one_of, whole_number
from tracer.phrases import listed, option, quoted
from tracer.read.batch import read_batch
from tracer.read.examples import opened
from tracer.read.rows import read_table
from tracer.read.table import Table
from tracer.read.values.scoring import check_default_threshold, scored

_RATIOS = {"precision": PRECISION, "recall": RECALL}
_TARGETS = {"precision_at_recall": (PRECISION, RECALL), "recall_at_precision": (RECALL, PRECISION)}


def empty_stream(options: Options, name: str | None = None) -> Stream:
    metric = one_of(options.metric, option("metric"), TAKES)
    others = sorted({key for keys in TAKES.values() for key in keys} - {*TAKES[metric]})
    for key in others:
        if getattr(options, key) is not None and getattr(options, key) is not False:
            raise does_not_apply(key, f"The metric is {metric}")
    thresholds, readout = _reading(metric, options)
    class_id = (
        None if options.class_id is None else whole_number(options.class_id, option("class_id"))
    )
    cuts = np.array(thresholds, np.float32)
    rule = Rule(cuts, options.top_k, class_id, options.inclusive, options.from_logits)
    return Stream(name or metric, options, rule, readout)


def _reading(metric: str, options: Options) -> tuple[list[float], Readout]:
    """The thresholds, and how the result is read from the counts at them."""
    given = [*(options.thresholds or [0.5 if options.top_k is None else -np.inf])]
    if metric in _RATIOS:
        return given, Ratio(_RATIOS[metric])
    if metric in TALLIES:
        return given, Tally(TALLIES[metric])
    size = options.num_thresholds or 200
    grid = [0.5] if size == 1 else [at / (size - 1) for at in range(size)]
    if metric in _TARGETS:
        best, held = _TARGETS[metric]
        key = f"min_{held.key}"
        if getattr(options, key) is None:
            raise InputError(
                f"The metric {metric} needs a target. Add one, as in {option(key, 0.9)}."
            )
        return grid, BestUnder(best, held, float(getattr(options, key)))
    if options.thresholds is None:
        whole_number(size, option("num_thresholds"), 2)
    inner = sorted(options.thresholds or grid[1:-1])
    # The ends lie just outside 0 and 1, so that the curve reaches both corners.
    return [-1e-7, *inner, 1 + 1e-7], Area(options.curve or "ROC")


def analyse_stream(options: Options) -> Stream:
    """Cuts the input into batches, and adds each."""
    source, story = opened(options.source)
    table = read_table(source, True, story)
    is_cut = one_of(options.metric, option("metric"), TAKES) in (*_RATIOS, *TALLIES)
    at_half = is_cut and not (options.thresholds or options.top_k or options.from_logits)
    if table.scores is not None and table.scores.ndim > 1 and options.positive is None:
        codes, scores = table.score_classes, table.scores
        if at_half:
            check_default_threshold(scores, source)
        if options.class_id is not None:
            options = replace(options, class_id=_column_of(table, options.class_id))
    else:
        options.refuse(["class_id"], "There is one score per row")
        table, code = table.with_positive(options.positive, "One score per row")
        table = scored(table, code, options, default_threshold=at_half)
        codes, scores = (code,), table.scores_for(code)

    size = min(options.batch_size or table.origin.batch_size or 32, len(table))
    starts = range(0, len(table), size)
    asked = select(len(starts), options.steps, lambda: range(0, len(starts), len(starts) // 16))
    names = tuple(table.classes[code] for code in codes)
    stream = replace(empty_stream(options), asked=asked, table=table, names=names)
    if stream.on_a_grid and not options.from_logits and not 0 <= scores.min() <= scores.max() <= 1:
        raise InputQuestion(
            f"The scores lie between {scores.min():g} and {scores.max():g}, but the thresholds of "
            f"{stream.name} cover 0 to 1.",
            "Are the scores logits?",
            [choice("They are logits, so put them through a sigmoid", from_logits=True)],
            "Any other scores must first be made into probabilities.",
        )
    weights = table.weights and table.weights.floats()
    for start in starts:
        rows = slice(start, start + size)
        one_hot = (table.labels[rows, None] == np.array(codes)).reshape(scores[rows].shape)
        stream.add(read_batch(one_hot, scores[rows], None if weights is None else weights[rows]))
    return stream


def _column_of(table: Table, class_id: object) -> int:
    """A class's score column, by the class's name, or else by its position from 0."""
    code = table.find(class_id)
    if code in table.score_classes:
        return table.score_classes.index(code)
    if str(class_id) in map(str, range(len(table.score_classes))):
        return int(str(class_id))
    names = listed(table.classes[code] for code in table.score_classes)
    raise InputError(
        f"{option('class_id')} {quoted(class_id)} fits no score column. Choose from {names}."
    )
