"""A step for each row or sentence: its two sets, and the cell that each member falls into."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tracer.count import plain
from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Cell, Grid, Panel, Paragraph, Spans, Step, Stretch
from tracer.explain.code import source_of
from tracer.explain.moves import we_skip
from tracer.explain.narrator import Narrator
from tracer.explain.rows import shown_facts
from tracer.explain.section import Section
from tracer.explain.words import Words, is_are, joined, name, say, styled
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.members import SetStep
from tracer.kinds.sets.naming import RowNames, view_of
from tracer.kinds.sets.overlap import overlap
from tracer.kinds.sets.rows import Tagged
from tracer.phrases import several

_IN = {"TP": "in both sets", "FP": "only predicted", "FN": "missed"}
_ACTUAL, _PREDICTED = ("TP", "FN"), ("TP", "FP")
_MOST = 12  # members in a step's table
_STRETCHES = 40
_CONTEXT = 4  # tokens that are kept on each side of a long stretch with no entity


class SetNarrator(Narrator[SetStep]):
    def __init__(self, analysis: Sets) -> None:
        self.analysis, self.options, self.selection = analysis, analysis.options, analysis.selection
        self.unit, self.tagged = analysis.unit, analysis.rows.tagged
        self.loop = plain.weigh_sets if analysis.weighted else plain.count_sets

    def input(self) -> Section:
        member = "An entity" if self.tagged else "A label"
        goal = (
            f"Each {self.unit} has an actual set and a predicted set. {member} in both sets is a "
            "TP. One that is only predicted is an FP, and one that is only actual is an FN."
        )
        if self.tagged:
            goal += " Two entities are the same only if their type, start and end are the same."
        if self.analysis.weighted:
            goal += f" {member} adds the weight of its {self.unit} to the count."
        lead = joined([goal, self.coverage()])
        start = Step(
            "Start with every count at 0", lead, [self._counts(None), self._code()], moment=0
        )
        return Section("input", "Count", "The sets", lead=goal, steps=[start])

    def steps(self) -> Iterable[SetStep]:
        return self.analysis.members.steps(self.selection)

    def gap(self, skipped: int, last: SetStep | None, step: SetStep) -> Words:
        tp, fp, fn, _ = self.analysis.members.added(step.at - skipped, step.at)
        return we_skip(
            several(skipped, self.unit), say("TP grew by {}, FP by {} and FN by {}", tp, fp, fn)
        )

    def tell(self, step: SetStep, after_a_gap: bool) -> Step:
        names, text = RowNames(self.analysis, step.at), "{} {} {}, so {} grows by {}."
        said = [
            say(text, names.of_cells([cell]), is_are(count), _IN[cell], cell, count * step.weight)
            for cell, count in zip(CELLS, step.own)
            if count
        ]
        errors = step.own.fp + step.own.fn
        outcome = several(int(errors), "error") if errors else "the two sets are the same"
        lead = joined(said) or "Both sets are empty, so no count changes."
        if self.analysis.weighted:
            lead = joined([say("The {}'s weight is {}.", self.unit, step.weight), lead])
        title = f"{'Sentence' if self.tagged else 'Index'} {step.at}: {outcome}"
        totals = Paragraph(say("So far: TP={} FP={} FN={}", *step.after[:3]), "quiet")
        body = [*shown_facts(self.analysis.rows.table, step.at), self._picture(step), totals]
        return Step(title, joined([lead, self._lesson(step)]), body, bool(errors))

    def _lesson(self, step: SetStep) -> Words:
        if self.tagged:
            extra, missed = (
                [self.tagged.span(each.place) for each in step.members if each.cell == cell][:50]
                for cell in ("FP", "FN")
            )
            if any(a < d and c < b for a, b in extra for c, d in missed):
                return "An entity with the wrong end or the wrong type is both an FP and an FN."
        elif not step.own.tp + step.own.fp:
            return "Nothing is predicted, so this row's own precision is 0/0."
        return ""

    def _picture(self, step: SetStep) -> Block:
        if self.tagged:
            return Spans([*_stretches(self.analysis, self.tagged, step)])
        lines: list[list[Words]] = [
            [
                RowNames(self.analysis, step.at).of(each),
                *("yes" if each.cell in side else "no" for side in (_ACTUAL, _PREDICTED)),
                each.cell,
            ]
            for each in step.members[:_MOST]
        ]
        if len(step.members) > _MOST:
            lines.append([f"{len(step.members) - _MOST:,} more", "", "", ""])
        if rest := len(self.analysis.names) - len(step.members):
            lines.append([several(rest, "other label"), "no", "no", "TN"])
        return Grid("This row's labels", ["label", "actual", "predicted", "cell"], lines, "llll")

    def _counts(self, step: SetStep | None) -> Panel:
        lines: list[list[Words]] = [
            [
                cell,
                _IN[cell],
                say("+{}", step.own[at] * step.weight) if step and step.own[at] else "",
                step.after[at] if step else 0,
            ]
            for at, cell in enumerate(_IN)
        ]
        head = ["cell", "meaning", f"this {self.unit}", "so far"]
        return Panel("The counts", [Grid("The running counts", head, lines, "ll")], 5)

    def _code(self) -> Panel:
        return Panel("The code", [source_of(self.loop)], 7, extra=True)

    def panels(self, step: SetStep, told: Step) -> list[Panel]:
        if self.tagged:
            sentence = Panel("The sentence", [self._picture(step)], 12, main=True)
            return [sentence, self._counts(step)]
        panels = [
            Panel("", [overlap(RowNames(self.analysis, step.at))], 7, main=True),
            Panel("This row", shown_facts(self.analysis.rows.table, step.at), 5),
            self._counts(step),
        ]
        return [panel for panel in panels if panel.blocks]

    def table(self) -> Grid:
        view = view_of(self.analysis, {"actual": _ACTUAL, "predicted": _PREDICTED})
        steps = self.analysis.members.steps(self.selection.listed)
        lines = ([*view.cells(step.at), *step.after[:3]] for step in steps)
        grid = view.grid(f"The counts after each {self.unit}", lines, "all TP", "all FP", "all FN")
        return replace(grid, wide=False)  # a set is long, and reads well wrapped

    def closing(self) -> Iterator[Block]:
        yield self.invariant(f"the {self.unit}s so far")


def _stretches(analysis: Sets, tagged: Tagged, step: SetStep) -> Iterator[Stretch]:
    """The sentence, cut wherever an entity starts or ends. A very long one starts near an error."""
    tokens = tagged.tokens(step.at)
    spans = [(*tagged.span(member.place), member) for member in step.members]
    wrong = next((at for at, (_, _, member) in enumerate(spans) if member.cell != "TP"), 0)
    start = max(0, wrong - 2) if len(spans) > _STRETCHES else 0
    kept = spans[start : start + _STRETCHES]
    cuts = sorted({0, len(tokens), *(end for span in kept for end in span[:2])})

    def over(low: int, high: int, cells: Sequence[str]) -> Cell | None:
        for first, stop, member in kept:
            if first <= low < stop and member.cell in cells:
                label = name(analysis.names[member.code]) if first == low else ""
                return Cell(label, member.cell, state="last" if stop == high else "")
        return None

    for low, high in pairwise(cuts):
        words = tokens[low:high]
        above, below = over(low, high, _ACTUAL), over(low, high, _PREDICTED)
        is_before = low == 0 and start > 0
        is_after = high == len(tokens) and len(spans) > start + _STRETCHES and not (above or below)
        if is_before or is_after:
            words = ["..."]
        elif len(words) > 2 * _CONTEXT + 1:
            words = [*words[:_CONTEXT], "...", *words[-_CONTEXT:]]
        yield Stretch(styled(" ".join(words), "data"), above, below)
