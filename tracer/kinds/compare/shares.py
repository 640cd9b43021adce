"""The section on each class's share of the change in a macro average."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tracer.explain import sheet
from tracer.explain.blocks import Grid, Mark, Panel, Paragraph, Plot
from tracer.explain.lettering import shortened
from tracer.explain.section import Section, beside
from tracer.explain.weakest import first_and_all
from tracer.explain.words import Sentence, Words, joined, name, noun, say, styled
from tracer.explain.working import shown, starred
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.compare.analysis import TwoModels
from tracer.kinds.compare.pair import Pair, Switch
from tracer.kinds.compare.sides import PHASE, names_of, signed
from tracer.measure.averages import FEW
from tracer.measure.metric import Metric
from tracer.measure.registry import F1
from tracer.measure.results import Result
from tracer.phrases import several


class Share(NamedTuple):
    """A class, its value in each model that has it, and what it adds to the macro change."""

    name: str
    old: Result | None
    new: Result | None
    amount: Fraction


def _metric(analysis: TwoModels) -> Metric:
    followed = analysis.followed[0]
    return followed.metric if followed.key.average else F1


def _shares(first: Multiclass, second: Multiclass, metric: Metric) -> tuple[list[Share], list[int]]:
    """The largest first, and the number of classes in each model's average."""
    values = [dict(zip(model.names, model.per_class[metric.key])) for model in (first, second)]
    sizes = [sum(part.exact is not None for part in each.values()) for each in values]
    shares = []
    for each in dict.fromkeys([*first.names, *second.names]):
        parts = [found.get(each) for found in values]
        old, new = (
            part.exact / size if part and part.exact else Fraction()
            for part, size in zip(parts, sizes)
        )
        shares.append(Share(each, parts[0], parts[1], new - old))
    return sorted(shares, key=lambda share: -abs(share.amount)), sizes


def _added_up(shares: Sequence[Share]) -> Fraction:
    return sum((each.amount for each in shares), Fraction())


def _bars(shares: Sequence[Share], metric: Metric) -> Plot:
    """A bar for each class: to the right if it adds to the average, and else to the left."""
    lines: list[tuple[Words, Fraction]] = [(name(each.name), each.amount) for each in shares[:FEW]]
    if rest := shares[FEW:]:
        lines.append((f"{len(rest):,} more", _added_up(rest)))
    lines.append((f"macro {metric.name}", _added_up(shares)))
    amounts = [0, *(float(amount) for _, amount in lines)]
    scale = 200 / (max(amounts) - min(amounts) or 1)
    zero, height = 150 - scale * min(amounts), 28 * len(lines)
    marks = [
        Mark("line", [(zero, 0), (zero, height)], "soft thin"),
        Mark("line", [(0, height - 28), (424, height - 28)], "rule"),
    ]
    for at, (text, amount) in enumerate(lines):
        y, tone = 28 * at + 14, "" if at == len(lines) - 1 else "quiet"
        bar = sheet.box(zero, y - 9, scale * float(amount), 18)
        marks += [
            sheet.label((0, y), shortened(text, 142, bold=not tone), f"{tone} start".strip()),
            Mark("area", bar, "first bar" if amount > 0 else "third hatched"),
            sheet.label((424, y), signed(amount), f"{tone} end".strip(), room=68),
        ]
    title = f"What each class adds to macro {metric.name}"
    each = joined((say("{} {}", text, signed(amount)) for text, amount in lines), ", ")
    return sheet.plot("changes", title, marks, height, alt=say("{}: {}.", title, each))


def _move(move: Switch) -> Sentence:
    one = move.rows == 1
    rows = say("{} of {}", several(move.rows, "row"), noun(move.label))
    was, now = ("was", "is") if one else ("were", "are")
    old = "right" if move.old == move.label else say("predicted {}", noun(move.old))
    new = "right" if move.new == move.label else say("predicted {}", noun(move.new))
    return say("{} {} {}, and {} now {}.", rows, was, old, now, new)


def shares_section(analysis: TwoModels, pair: Pair | None = None) -> Iterator[Section]:
    first, second = analysis.models
    if not (isinstance(first, Multiclass) and isinstance(second, Multiclass)):
        return
    metric = _metric(analysis)
    shares, sizes = _shares(first, second, metric)

    def table(listed: Sequence[Share]) -> Grid:
        lines: list[list[Words]] = [
            [
                name(s.name),
                *(shown(part) if part else "absent" for part in (s.old, s.new)),
                signed(s.amount),
            ]
            for s in listed
        ]
        if rest := shares[len(listed) :]:
            lines.append([f"{len(rest):,} more", "", "", signed(_added_up(rest))])
        macros = (shown(model.averages["macro"][metric.key]) for model in (first, second))
        lines.append([styled(f"macro {metric.name}", "strong"), *macros, signed(_added_up(shares))])
        return Grid("What each class adds", ["class", *names_of(analysis), "adds"], lines)

    rule = f"A class adds its change in {metric.name}, divided by the {sizes[0]:,} classes."
    if sizes[0] != sizes[1] or any(not (s.old and s.new) for s in shares):
        rule = (
            f"The old average has {several(sizes[0], 'class', 'classes')} and the new has "
            f"{sizes[1]:,}. So a class adds its new value / {sizes[1]:,}, minus its old value / "
            f"{sizes[0]:,}. A class that is absent or left out counts as 0."
        )
    lead = f"{rule} The amounts add up to the change in macro {metric.name}."
    blocks = first_and_all(shares, table, "classes", "the largest effect")
    blocks += starred(part for share in shares for part in (share.old, share.new) if part)
    if pair:
        moves = [Paragraph(_move(move)) for move in pair.moves(5)]
        blocks.append(Panel("The commonest moves", moves, 6, titled=True))
    yield Section(
        "classes",
        PHASE,
        "Which classes changed",
        lead,
        blocks=blocks,
        scenery=lambda: beside("Each class", _bars(shares, metric)),
    )
