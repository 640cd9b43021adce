"""Which columns hold the labels, the predictions and the scores.

An option wins, then a usual header, then a telling word in just one header.
"""

from collections.abc import Collection, Iterator

from tracer.errors import InputError, Note
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.files.headers import Header
from tracer.read.files.plan import Needs, Plan
from tracer.read.files.set_columns import choose_for_sets
from tracer.read.files.words import is_id, may_weigh, role_by_words, target_of, usual_role
from tracer.read.values.names import is_number, plain
from tracer.read.values.score_classes import class_of, finder, held


class Planner:
    def __init__(self, header: Header, source: Source, needs: Needs) -> None:
        self.header, self.source, self.needs = header, source, needs
        self.plan, self.notes = Plan(), list[Note]()
        self.usual = [usual_role(name) for name in header.names]
        self.told = [None if source.verbatim else role_by_words(name) for name in header.names]

    def choose(self) -> Plan:
        plan, source = self.plan, self.source
        self._from_options()
        choose_for_sets(plan, self.header, source, self.needs)
        if self.needs.labels and plan.label is None:
            plan.label = self._label()
        if self.needs.outputs:
            if plan.models:
                self._what_the_models_hold()
            else:
                self._outputs(self.needs.scores or bool(plan.scores))
        self._weights()
        if not source.verbatim:
            self.notes += [*self._ids_that_disagree(), *self._other_labels()]
        return plan

    def _from_options(self) -> None:
        plan, source, header = self.plan, self.source, self.header
        two_files = source.truth is not None

        def locate(key: str, wanted: bool = True) -> int | None:
            given = getattr(source, key)
            return header.locate(given, key) if wanted and given is not None else None

        def is_here(given: str | None) -> bool:
            """Of two files, either may hold a column that is named."""
            return (
                not two_files
                or bool(header.named(given or ""))
                or (self.needs.outputs and (given or "").isdecimal())
            )

        def side(key: str) -> tuple[int | None, list[int]]:
            places = [header.locate(given, key) for given in getattr(source, key)]
            return next(iter(places), None), places if len(places) > 1 else []

        if self.needs.labels:
            plan.label, plan.label_marks = side("label_column")
        plan.ids = [header.locate(given, "on") for given in source.on]
        plan.sentence = locate("sentence", is_here(source.sentence))
        plan.weight = locate("weight_column", is_here(source.weight_column))
        plan.shown = [header.locate(given, "show") for given in source.show if is_here(given)]
        if self.needs.outputs:
            plan.prediction, plan.prediction_marks = side("prediction_column")
            plan.scores = [header.locate(given, "score_column") for given in source.score_column]
            plan.models = {header.locate(given, "model"): False for given in source.model}
        if (by := source.group_column) is not None and is_here(by):
            plan.group = header.locate(by, "by")
        if two_files and not plan.ids:
            ids = [at for at, name in enumerate(header.names) if is_id(name)]
            has_an_index = header.present and not header.names[0]  # as pandas writes one
            plan.ids = ids[:1] or ([0] if has_an_index else [])
        twice = self.needs.outputs and len(plan.models) < len(source.model)
        if twice or len({*plan.taken}) < len(plan.taken):
            raise InputError("Two options name the same column. Give each its own column.")

    def _free(self, roles: list[str | None] | None = None, role: str = "") -> list[int]:
        taken = {*self.plan.taken, *self.plan.ids, self.plan.sentence}
        if self.plan.group is not None and not self.usual[self.plan.group]:
            taken.add(self.plan.group)
        places = range(len(self.header.names))
        return [at for at in places if at not in taken and (roles is None or roles[at] == role)]

    def _the_only_column(self) -> list[int]:
        """One of two files may hold nothing else, but for ids or row numbers."""
        free = [at for at in self._free() if self.header.names[at] or not self.header.present]
        return free if self.source.truth is not None and len(free) == 1 else []

    def _label(self) -> int:
        if usual := self._free(self.usual, "label") or self._the_only_column():
            return self.only("label", usual)
        outputs = [at for at, role in enumerate(self.told) if role in ("prediction", "score")]
        targets = {target_of(self.header.names[at]) for at in outputs}
        about = [
            at
            for at in self._free()
            if plain(self.header.names[at]) in targets and at not in outputs
        ]
        told = [at for at in self._free(self.told, "label") if not self.header.holds_scores(at)]
        self.plan.doubted_labels = True
        return self.only("label", told if len(told) == 1 else about or told)

    def _what_the_models_hold(self) -> None:
        plan, header = self.plan, self.header
        fractional = plan.label is not None and header.holds_scores(plan.label)
        for at in plan.models:
            asked = self.needs.scores and header.holds_numbers(at)
            plan.models[at] = asked or (header.holds_scores(at) and not fractional)

    def _outputs(self, need_scores: bool) -> None:
        plan, header = self.plan, self.header
        guesses = self._free(self.usual, "prediction")
        fractional = plan.label is not None and header.holds_scores(plan.label)
        hard = [at for at in guesses if fractional or not header.holds_scores(at)]
        usual_scores = self._free(self.usual, "score")
        if plan.prediction is None and need_scores:
            plan.prediction = hard[0] if len(hard) == 1 else None
        elif plan.prediction is None and (
            hard or (guesses and not usual_scores and self.needs.labels)
        ):
            plan.prediction = self.only("prediction", hard or guesses)
        if not plan.scores and (plan.prediction is None or need_scores):
            self._scores(usual_scores or [at for at in guesses if at not in hard], need_scores)

    def _scores(self, usual: list[int], need_scores: bool) -> None:
        plan, header = self.plan, self.header
        if usual:
            plan.scores = [self.only("score", usual)]
        elif lone := self._the_only_column():
            if need_scores or header.holds_scores(lone[0]):
                plan.scores = lone
            else:
                plan.prediction = lone[0]
        else:
            self._by_words(need_scores)

    def _by_words(self, need_scores: bool) -> None:
        """Columns named after classes come before a telling word, unless that names its target."""
        plan, header = self.plan, self.header
        labels = {*self.needs.classes, *([] if plan.label is None else header.values(plan.label))}
        told = [at for at in self._free(self.told, "prediction") if self._may_predict(at, labels)]
        numbers = [at for at in self._free() if header.names[at] and header.holds_numbers(at)]
        find = finder(labels)
        by_class = any(
            class_of(header.names[at], find)
            for at in numbers
            if at not in told or header.holds_scores(at)
        )
        if (
            len(told) == 1
            and (not by_class or "(" in header.names[told[0]])
            and plan.prediction is None
        ):
            plan.prediction = told[0]
        if need_scores or plan.prediction is None:
            plan.maybe = [at for at in numbers if at != plan.prediction]

    def _may_predict(self, at: int, labels: set[str]) -> bool:
        alien_ids = is_id(self.header.names[at]) and labels.isdisjoint(self.header.values(at))
        return not (alien_ids or self.header.holds_scores(at))

    def scores_among(self, classes: Collection[str]) -> list[int]:
        """Once every class is known: the columns named after one, and others of the same form."""
        plan, names, find = self.plan, self.header.names, finder(classes)
        named = [at for at in plan.maybe if class_of(names[at], find)]
        forms = {parts[0] for at in named if (parts := held(names[at])) and not find(names[at])}
        chosen = {*named} | {
            at for at in plan.maybe if (held(names[at]) or [""])[0] in forms - {""}
        }
        if chosen:
            return sorted(chosen)
        told = [at for at in plan.maybe if self.told[at] in ("score", "prediction")]
        told = [at for at in told if self.told[at] == "score" or self.header.holds_scores(at)]
        if told or self.needs.scores:
            return [self.only("score", told)]
        rivals = self._free(self.told, "prediction")
        return [self.only("prediction", rivals if len(rivals) > 1 else [])]

    def _weights(self) -> None:
        source, header = self.source, self.header
        if source.weight_column is not None or source.sample_weight is not None:
            return
        tallies = [at for at in self._free(self.usual, "tally") if header.holds_numbers(at)]
        if self.needs.labels and self.needs.outputs and not source.verbatim:
            self.plan.tally = next(iter(tallies), None)
        named = [
            at for at in self._free() if may_weigh(header.names[at]) and header.holds_numbers(at)
        ]
        for at in (named or ([] if self.plan.tally is not None or source.verbatim else tallies))[
            :1
        ]:
            text = (
                f"Each row counted once, and {header.title(at)} was not used. To weight the "
                f"rows by it, add {option('weight_column', header.names[at])}."
            )
            may_be_a_feature = plain(header.names[at]) in ("w", "weight") and len(header.names) > 6
            self.notes.append(Note(text, not may_be_a_feature))

    def _other_labels(self) -> Iterator[Note]:
        """Some tools call the predicted class `label`, and their confidence in it `score`."""
        if self.plan.prediction is None and len(self.plan.scores) == 1:
            for at in self._free(self.usual, "label")[:1]:
                fix = option("prediction_column", self.header.names[at])
                fix += f" and {option('confidence', True)}" if self.needs.scores else ""
                text = (
                    "The scores were read as scores for the positive class, and "
                    f"{self.header.title(at)} was not used. If that is the predicted class, and "
                    f"each score the model's confidence in it, add {fix}."
                )
                yield Note(text, True)

    def _ids_that_disagree(self) -> Iterator[Note]:
        """Two files pasted side by side each bring their ids, which must then agree."""
        first: dict[str, int] = {}
        for at, name in enumerate(self.header.names):
            other = first.setdefault(plain(name.removesuffix(".1")), at) if is_id(name) else at
            pairs = zip(self.header.values(other), self.header.values(at)) if other != at else ()
            if differ := next((pair for pair in pairs if pair[0] != pair[1]), None):
                yield Note(
                    f"There are two columns {quoted(name)}, and their ids disagree "
                    f"({listed(differ)}), "
                    "so a row may join different examples. Keep two files, and match them with "
                    f"{option('truth')} and {option('on')}.",
                    True,
                )

    def only(self, role: str, found: list[int]) -> int:
        """The one candidate for a role. With none or several, the user must choose."""
        if len(found) == 1:
            return found[0]
        header = self.header
        if self._is_a_matrix() and not is_id(header.names[0]):
            raise InputError(
                "This looks like a confusion matrix, and not rows. Give it with "
                f"{option('matrix')}."
            )
        rivals = listed(header.names[at] for at in found)
        what = "labels" if role == "label" else f"{role}s"
        problem = f"The {what} could be any of {rivals}" if found else f"No header names the {what}"
        also = f" (or {option('score_column')})" if role == "prediction" else ""
        if role == "label" and self.needs.outputs:
            also = f", or give them in a second file with {option('truth')}"
            if not (self.plan.models or {"prediction", "score"} & {*self.usual, *self.told}):
                also = (
                    f", and the model's column with {option('prediction_column')} or "
                    f"{option('score_column')}"
                )
        if self._has_one_side_only() and self.source.truth is None:
            raise InputError(
                f"{problem}. {header.listing(role)} That is only one side. Give the file of "
                f"predictions, and the file of labels with {option('truth')}."
            )
        raise InputError(
            f"{problem}. {header.listing(role)} Choose with {option(role + '_column')}{also}."
        )

    def _has_one_side_only(self) -> bool:
        """Whether it has one column, or an id and one column, as a competition's files have."""
        names = self.header.names
        has_an_id = is_id(names[0]) or (self.header.present and not names[0])
        return len(names) == 1 or (len(names) == 2 and (has_an_id or is_id(names[1])))

    def _is_a_matrix(self) -> bool:
        """Whether there are about as many rows as columns, and all hold numbers but the first."""
        width, height = len(self.header.names), len(self.header.sample(0))
        if self.source.verbatim or "score" in self.told or not 1 < height <= width <= height + 2:
            return False
        body = (value for at in range(1, width) for value in self.header.values(at))
        return all(is_number(value) and value[0] != "-" for value in body)
