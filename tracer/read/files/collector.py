"""Gathers the columns that a plan chose, a batch at a time."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import ColumnsTaken, InputError, Note
from tracer.options.source import Source
from tracer.phrases import listed, quoted
from tracer.read.files.headers import Header
from tracer.read.files.plan import Needs
from tracer.read.files.roles import Planner
from tracer.read.origin import Origin
from tracer.read.values import slips
from tracer.read.values.arrays import are_vectors, score_columns
from tracer.read.values.cell_lists import names_in, side_by_side
from tracer.read.values.columns import Cells, ClassCollector, ClassColumn, Columns, ScoreCollector
from tracer.read.values.groups import refuse_too_many_groups
from tracer.read.values.tags import sentences_by_ids

progress = logging.getLogger("tracer.progress")


def _as_text(cells: Cells) -> NDArray[Any]:
    with suppress(TypeError, UnicodeError):  # a cell is not text, or has a lone surrogate
        "".join(cells).encode()
        return np.array(cells, "T")
    texts = ("" if cell is None else str(cell) for cell in cells)
    return np.array([text.encode(errors="replace").decode() for text in texts], "T")


def _chosen(*places: int | None) -> list[int]:
    return [at for at in places if at is not None]


class Collector:
    def __init__(self, header: Header, source: Source, needs: Needs, origin: Origin) -> None:
        self.header, self.source, self.needs, self.origin = header, source, needs, origin
        self.planner = Planner(header, source, needs)
        plan = self.plan = self.planner.choose()
        hard = [at for at, gave_scores in plan.models.items() if not gave_scores]
        self.soft = [at for at in plan.models if at not in hard]
        sides = [*plan.labels, *plan.predictions, *hard]
        numbers = _chosen(*plan.scores, *plan.maybe, *self.soft, plan.weight, plan.tally)
        keys = _chosen(plan.group, *plan.sentences)
        self.keys = {at: ClassCollector(header.title(at)) for at in keys}
        self.classes = {at: ClassCollector(header.title(at)) for at in sides}
        self.vectors = {at: list[Any]() for at in plan.scores if are_vectors(header.sample(at))}
        self.numbers = {
            at: ScoreCollector(header.title(at), header.names[at])
            for at in numbers
            if at not in self.vectors
        }
        self.texts: dict[int, list[NDArray[Any]]] = {at: [] for at in (*plan.shown, *plan.ids)}
        collected = self.classes, self.numbers, self.vectors, self.texts, self.keys
        self.places, self.rows = [*dict.fromkeys(chain(*collected))], 0
        if not (self.classes or self.numbers or self.vectors):
            self.planner.only("prediction", [])

    def add(self, batch: Sequence[Cells]) -> None:
        for at, cells in zip(self.places, batch):
            if classes := self.classes.get(at):
                classes.add(cells)
                if not (classes.has_lists or self.source.multilabel or self.source.entities):
                    are_labels = at in self.plan.labels[:1]
                    slips.refuse_too_many(classes.name, classes.seen, limits.CLASSES, are_labels)
            if numbers := self.numbers.get(at):
                numbers.add(cells)
            if at in self.vectors:
                self.vectors[at].extend(cells)
            if keys := self.keys.get(at):
                keys.add(cells)
                if at == self.plan.group:
                    refuse_too_many_groups(keys.name, len(keys.seen) // 4)
            if at in self.texts:
                self.texts[at].append(_as_text(cells))
        self.rows += len(batch[0])
        limits.check_rows(self.rows)
        progress.debug(f"{self.rows:,} rows read")

    def columns(self, tab: str = "") -> Columns:
        if not self.rows:
            raise InputError("There is a header but no data. Give at least one row below it.")
        plan, header = self.plan, self.header
        classes = [collector.column() for collector in self.classes.values()]
        scores = self._scores(classes)
        said = [*plan.predictions, *(at for at in plan.models if at not in scores)]
        taken = (*plan.labels,), (*said,), (*scores,)
        origin = self.origin._replace(headers=(*header.names,), taken=taken)
        found = Columns(classes, [], [self._what_was_taken(said, scores, tab)], origin)
        for at in scores:
            if at in self.vectors:
                cells = np.fromiter(self.vectors[at], object)
                found.scores += score_columns(cells, header.title(at))
            else:
                found.scores.append(self.numbers[at].column())
        found.weights, found.tallies = (
            None if at is None else self.numbers[at].column() for at in (plan.weight, plan.tally)
        )
        texts = {at: np.concatenate(parts) for at, parts in self.texts.items()}
        found.shown = [(header.name(at), texts[at]) for at in plan.shown]
        found.ids = [(header.names[at], texts[at]) for at in plan.ids]
        found.groups = None if plan.group is None else self.keys[plan.group].column()
        if plan.sentences:
            found.tokens = sentences_by_ids([self.keys[at].column() for at in plan.sentences])
        found.models = [(header.name(at), int(scored)) for at, scored in plan.models.items()]
        found.doubted_labels = plan.doubted_labels
        found.notes += self.planner.notes
        return found

    def joined(self, classes: Sequence[ClassColumn]) -> list[ClassColumn]:
        """One column for each side, though the file may have one for each label."""
        read, joined = dict(zip(self.classes, classes)), list[ClassColumn]()
        for what, places in (("labels", self.plan.labels), ("predictions", self.plan.predictions)):
            found = [read.pop(at) for at in places]
            headers = [self.header.names[at] for at in places] if self.header.present else []
            joined += [side_by_side(found, f"the {what}", headers)] if len(found) > 1 else found
        return [*joined, *read.values()]

    def _scores(self, classes: Sequence[ClassColumn]) -> list[int]:
        plan = self.plan
        scores = plan.scores + self.soft
        wanted = self.needs.outputs and (self.needs.scores or not plan.predictions)
        if scores or plan.models or not wanted:
            return scores
        names = names_in(self.joined(classes), self.source)
        return self.planner.scores_among({*names, *self.needs.classes})

    def _what_was_taken(self, said: list[int], scores: list[int], tab: str) -> Note:
        plan = self.plan
        roles = {
            "labels": plan.labels,
            "predictions": said,
            "weights": _chosen(plan.weight),
            "groups": _chosen(plan.group),
            "sentences": plan.sentences,
            "scores": scores,
        }
        parts = [
            f"{what} from {listed(places, 6, self.header.title)}"
            for what, places in roles.items()
            if places
        ]
        taken = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        sheet = f" of sheet {quoted(tab)}" if tab else ""
        bare = "" if self.header.present else " There is no header, so the first row is data."
        return ColumnsTaken(f"Took {taken}{sheet}.{bare}")
