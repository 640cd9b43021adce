"""The values of ranked rows: the areas, the top rows, and the means over groups or queries."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tracer.analysis import Statistic
from tracer.count.cells import by_cell
from tracer.errors import InputError
from tracer.explain.blocks import Panel
from tracer.explain.group_values import mean_key, mean_value
from tracer.explain.roles import sizes_of_sides, text_value, two_sides
from tracer.explain.section import Section, panel_of
from tracer.explain.values import Value, Values, count_value
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.values import of_the_cells, totals_of
from tracer.kinds.sweep import areas, ranking
from tracer.kinds.sweep.analysis import Ranked, Rankings, Sweep
from tracer.kinds.sweep.groups import as_pooled, mean_of
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.top import Top
from tracer.measure.areas import AREAS, pairs
from tracer.measure.beyond_cells import LIFT
from tracer.measure.keys import Key
from tracer.measure.registry import PRECISION
from tracer.measure.results import Known, Result, measure, under_each_convention
from tracer.measure.rounding import score_text
from tracer.phrases import option

AUC, AP, MAP = Key("roc_auc"), Key("average_precision"), Key("map")


def sweep_values(analysis: Sweep) -> Values:
    tops = [value for top in analysis.tops for value in _of_the_top(analysis, top)]
    known = [value.key for value in tops if not value.result.lacks]
    main = [area_value(analysis, AUC), area_value(analysis, AP), *tops]
    aliases, sizes = {}, (analysis.trace.positives, analysis.trace.negatives)
    if analysis.ranked:
        at_the_end = ranking.at_the_end(analysis)
        main += [value for value in at_the_end if value.key not in analysis.statistics]
        leading = [*known, *(key for key in (AP, AUC) if not analysis.results[key.metric].lacks)]
        # The top items that were asked for take the place of the whole list.
        if not known:
            leading += [value.key for value in at_the_end]
    elif analysis.groups:
        main += _means(analysis, has_a_pool=True)
        leading = [*_leading_means(analysis), AUC, AP]
        aliases = {value.key: [mean_key(value.key)] for value in tops}
    else:
        leading = [*known, AUC, AP]
    return Values(
        main,
        leading,
        more=partial(_at_the_threshold, analysis),
        aliases=aliases,
        advice=_advice,
        in_prose=partial(_in_prose, analysis),
        roles=lambda: two_sides(analysis.positive, analysis.negative, *sizes),
        prose_advice=f"For the values at a threshold, give the block {option('threshold')}.",
    )


def _in_prose(analysis: Sweep) -> Iterator[Value]:
    """A value needs no word on its threshold only where the block asked for one."""
    if analysis.ranked:
        yield count_value(Key("actual_positives"), "actual positives", analysis.trace.positives)
        yield from _at_the_threshold(analysis)
        return
    yield from sizes_of_sides(analysis.trace.positives, analysis.trace.negatives)
    for key, count in zip(("ordered_pairs", "tied_pairs", "pairs"), pairs(analysis.trace)):
        yield count_value(Key(key), key, count)
    for named in analysis.named:
        text = score_text(named.threshold)
        yield from _at_a_point(analysis, named.point, text, text)
    best, goals = analysis.choices[0], analysis.goals
    for choice, at in [(best, "best"), *((goal, "") for goal in goals[-1:])]:
        if choice.point is not None:
            text = SweepScenery(analysis).written(choice.point)
            yield from _at_a_point(analysis, choice.point, text, at)
    if analysis.named and not goals:
        last = analysis.named[-1]
        yield from _at_a_point(analysis, last.point, score_text(last.threshold), "")
    for cell, cost in (analysis.options.costs or {}).items():
        yield count_value(Key(f"{cell.lower()}_cost"), f"{cell} cost", cost)


def _at_a_point(analysis: Sweep, point: int, threshold: str, at: str) -> Iterator[Value]:
    cut = _as_binary(analysis, by_cell(analysis.trace.counts(point)))
    found = [*of_the_cells(cut), *totals_of(cut), text_value("threshold", threshold)]
    return (replace(value, key=value.key._replace(threshold=at)) for value in found)


def _as_binary(analysis: Sweep, cells: Known) -> Binary:
    options = replace(analysis.options, positive=analysis.positive)
    return Binary.of_cells(cells, options, analysis.origin)


def rankings_values(analysis: Rankings) -> Values:
    """There is no pool, so a value's own key means its mean."""
    means = _means(analysis, has_a_pool=False)
    plain = [replace(v, key=v.key._replace(scope="")) for v in means if v.key != MAP]
    return Values([*means, *plain], _leading_means(analysis))


def _named(analysis: Sweep, name: str) -> str:
    return f"pooled {name}" if analysis.groups else name


def area_value(analysis: Sweep, key: Key) -> Value:
    def worked() -> Section:
        if key == AUC:
            return areas.roc_as_pairs(analysis)
        stepped = ranking.average_precision if analysis.ranked else areas.step_sum
        return stepped(analysis)

    def explain() -> Panel:
        return panel_of(as_pooled(worked()) if analysis.groups else worked())

    name = _named(analysis, AREAS[key.metric])
    return Value(key, name, analysis.results[key.metric], explain, sort="area", about=analysis)


def _of_the_top(analysis: Sweep, top: Top) -> Iterator[Value]:
    def over_the_list() -> dict[str, Result]:
        return {"over_the_list": measure(PRECISION, top.counts)}

    for each in top.statistics:
        rivals = over_the_list if each.metric is PRECISION else dict
        yield Value(each.key, _named(analysis, each.name), each.result, rivals=rivals)


def _at_the_threshold(analysis: Sweep) -> Iterator[Value]:
    """The counts and metrics of the answer's matrix, its last threshold, or a whole ranking."""
    point = len(analysis.trace.thresholds) if analysis.ranked else analysis.choices[-1].point
    named = analysis.named[-1] if analysis.named and not analysis.goals else None
    if named:
        point = named.point
    if point is None:
        return
    cells, threshold = by_cell(analysis.trace.counts(point)), analysis.threshold(point)
    if analysis.ranked:
        cells, where = {cell: cells[cell] for cell in ("TP", "FP", "FN")}, str(point)
    elif named:
        where = score_text(named.threshold)
    else:
        where = "the chosen threshold" if threshold is None else score_text(threshold)
    for value in of_the_cells(_as_binary(analysis, cells)):
        yield replace(value, name=_named(analysis, f"{value.name} at {where}"))


def _means(analysis: Ranked, has_a_pool: bool) -> list[Value]:
    def rivals(statistic: Statistic) -> dict[str, Result]:
        found = {"pooled": statistic.result} if has_a_pool else {}
        if statistic.key == AP and analysis.mean_of_groups(AP).guarded:
            found |= under_each_convention(analysis.mean_average_precision)
        return found

    def mean(statistic: Statistic) -> Value:
        return replace(
            mean_value(analysis, statistic),
            explain=lambda: panel_of(mean_of(analysis, statistic)),
            rivals=partial(rivals, statistic),
        )

    means = {key: mean(each) for key, each in analysis.statistics.items()}
    return [*means.values(), replace(means[AP], key=MAP, name="MAP", in_metrics=False)]


def _leading_means(analysis: Ranked) -> list[Key]:
    return [mean_key(each.key) for each in analysis.leading if each.key.metric != LIFT.key]


def _advice(key: Key, typed: str) -> InputError | None:
    if key == MAP:
        text = f"MAP is a mean over queries. Give {option('by')}, or several rankings."
        return InputError(text, "answers")
    return None
