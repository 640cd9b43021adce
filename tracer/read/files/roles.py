"""Which columns hold the labels, the predictions and the scores.

An option wins, then a usual header, then a telling word in just one header.
"""

from collections.abc import Collection

from tracer.errors import InputError, Note, choice
from tracer.options.not_offered import NOT_OFFERED
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.files.candidates import which_column
from tracer.read.files.headers import Header
from tracer.read.files.plan import Needs, Plan
from tracer.read.files.set_columns import choose_for_sets
from tracer.read.files.words import fit_of, is_id, may_weigh, roles_by_words, target_of, usual_role
from tracer.read.values.names import TRUTH, is_number, plain
from tracer.read.values.score_classes import class_of, finder, held
from tracer.read.values.weighing import unused_weights

_CARRIED = 4  # the most columns that are read without being asked for, as keys or to be shown


class Planner:
    def __init__(self, header: Header, source: Source, needs: Needs) -> None:
        self.header, self.source, self.needs = header, source, needs
        self.plan, self.notes = Plan(), list[Note]()
        self.ids = list[int]()  # unlike other keys, these can have no other role
        self.usual = [usual_role(name) for name in header.names]
        self.told = [None if source.verbatim else role for role in roles_by_words(header.names)]

    def choose(self) -> Plan:
        plan, source = self.plan, self.source
        if len(self.header.names) == 6 and {*self.header.values(1, 20)} == {"Q0"}:
            raise InputError(NOT_OFFERED["trec"])
        self._from_options()
        choose_for_sets(plan, self.header, source, self.needs)
        if self.needs.labels and not plan.labels:
            plan.labels = self._label()
        if plan.models:
            self._what_the_models_hold()
        elif self.needs.outputs:
            self._outputs(self.needs.scores or bool(plan.scores))
        self._weights()
        if source.guesses:
            self._ask_about_two_ids()
            self._ask_about_other_labels()
            self._unused_scores()
            plan.ids += self._other_keys()
        return plan

    def _from_options(self) -> None:
        plan, source, header = self.plan, self.source, self.header
        two_files = source.truth is not None

        def locate(key: str) -> list[int]:
            return [header.locate(given, key) for given in getattr(source, key)]

        def is_here(given: str) -> bool:
            """Of two files, either may hold a column that is named."""
            by_position = self.needs.outputs and given.isdecimal()
            return not two_files or by_position or bool(header.named(given))

        def locate_if_here(given: str | None, key: str) -> int | None:
            return header.locate(given, key) if given is not None and is_here(given) else None

        plan.labels = locate("label_column") if self.needs.labels else []
        plan.ids = locate("on")
        sentence = locate_if_here(source.sentence, "sentence")
        plan.sentences = [] if sentence is None else [sentence]
        plan.weight = locate_if_here(source.weight_column, "weight_column")
        plan.shown = [header.locate(given, "show") for given in source.show if is_here(given)]
        if self.needs.outputs:
            plan.predictions, plan.scores = locate("prediction_column"), locate("score_column")
            plan.models = dict.fromkeys(locate("model"), False)
        plan.group = locate_if_here(source.group_column, "by")
        if two_files and not plan.ids:
            ids = [at for at, name in enumerate(header.names) if is_id(name)]
            has_an_index = header.present and not header.names[0]  # as pandas writes one
            plan.ids = ids[:1] or ([0] if has_an_index else [])
        self.ids = [*plan.ids]
        twice = self.needs.outputs and len(plan.models) < len(source.model)
        if twice or len({*plan.taken}) < len(plan.taken):
            raise InputError("Two options name the same column. Give each its own column.")

    def _free(self, roles: list[str | None] | None = None, role: str = "") -> list[int]:
        taken = {*self.plan.taken, *self.ids, *self.plan.sentences}
        if self.plan.group is not None and not self.usual[self.plan.group]:
            taken.add(self.plan.group)
        places = range(len(self.header.names))
        return [at for at in places if at not in taken and (roles is None or roles[at] == role)]

    def _the_only_column(self) -> list[int]:
        """One of two files may hold nothing else, but for ids or row numbers."""
        free = [at for at in self._free() if self.header.names[at] or not self.header.present]
        return free if self.source.truth is not None and len(free) == 1 else []

    def _label(self) -> list[int]:
        if usual := self._free(self.usual, "label") or self._the_only_column():
            return self.only("label", usual)
        outputs = [at for at, role in enumerate(self.told) if role in ("prediction", "score")]
        targets = {target_of(self.header.names[at]) for at in outputs}
        others = [at for at in self._free() if at not in outputs]
        about = [at for at in others if plain(self.header.names[at]) in targets]
        told = [at for at in self._free(self.told, "label") if not self.header.holds_scores(at)]
        self.plan.doubted_labels = True
        return self.only("label", told if len(told) == 1 else about or told)

    def _what_the_models_hold(self) -> None:
        plan, header = self.plan, self.header
        fractional = any(map(header.holds_scores, plan.labels[:1]))
        for at in plan.models:
            asked = self.needs.scores and header.holds_numbers(at)
            plan.models[at] = asked or (header.holds_scores(at) and not fractional)

    def _outputs(self, need_scores: bool) -> None:
        plan, header = self.plan, self.header
        guesses = self._free(self.usual, "prediction")
        fractional = any(map(header.holds_scores, plan.labels[:1]))
        hard = [at for at in guesses if fractional or not header.holds_scores(at)]
        usual_scores = self._free(self.usual, "score")
        may_be_hard = hard or (guesses and not usual_scores and self.needs.labels)
        if not plan.predictions and need_scores:
            plan.predictions = hard if len(hard) == 1 else []
        elif not plan.predictions and may_be_hard:
            plan.predictions = self.only("prediction", hard or guesses)
        if plan.scores or (plan.predictions and not need_scores):
            return
        if usual := usual_scores or [at for at in guesses if at not in hard]:
            plan.scores = self.only("score", usual)
        elif not (lone := self._the_only_column()):
            self._by_words(need_scores)
        elif need_scores or header.holds_scores(lone[0]):
            plan.scores = lone
        else:
            plan.predictions = lone

    def _by_words(self, need_scores: bool) -> None:
        """Columns named after classes come before a telling word, unless that names its target."""
        plan, header = self.plan, self.header
        labels = {*self.needs.classes, *(header.values(plan.labels[0]) if plan.labels else [])}
        told = [at for at in self._free(self.told, "prediction") if self._may_predict(at, labels)]
        numbers = [at for at in self._free() if header.names[at] and header.holds_numbers(at)]
        find = finder(labels)
        graded = (at for at in numbers if at not in told or header.holds_scores(at))
        by_class = any(class_of(header.names[at], find) for at in graded)
        if len(told) == 1 and (not by_class or "(" in header.names[told[0]]):
            plan.predictions = plan.predictions or told
        if need_scores or not plan.predictions:
            lists = [at for at in numbers if header.holds_lists_of_scores(at)]
            plan.maybe = [at for at in numbers if at not in (*plan.predictions[:1], *lists)]
            if lists := [at for at in lists if self.told[at] in ("score", "prediction")]:
                plan.scores, plan.maybe = self.only("score", lists), []

    def _may_predict(self, at: int, labels: set[str]) -> bool:
        alien_ids = is_id(self.header.names[at]) and labels.isdisjoint(self.header.values(at))
        return not (alien_ids or self.header.holds_scores(at))

    def scores_among(self, classes: Collection[str]) -> list[int]:
        """Once every class is known: the columns named after one, and others of the same form."""
        plan, names, find = self.plan, self.header.names, finder(classes)
        named = [at for at in plan.maybe if class_of(names[at], find)]
        forms = {parts[0] for at in named if (parts := held(names[at])) and not find(names[at])}
        alike = [at for at in plan.maybe if (held(names[at]) or [""])[0] in forms - {""}]
        if named:
            return sorted({*named, *alike})
        told = [at for at in plan.maybe if self.told[at] in ("score", "prediction")]
        told = [at for at in told if self.told[at] == "score" or self.header.holds_scores(at)]
        if told or self.needs.scores:
            return self.only("score", told)
        rivals = self._free(self.told, "prediction")
        return self.only("prediction", rivals if len(rivals) > 1 else [])

    def _weights(self) -> None:
        source, header = self.source, self.header
        if source.weight_column is not None or source.sample_weight is not None:
            return
        tallies = [at for at in self._free(self.usual, "tally") if header.holds_numbers(at)]
        if self.needs.labels and self.needs.outputs and not source.verbatim:
            self.plan.tally = next(iter(tallies), None)
        named = [at for at in self._free() if may_weigh(header.names[at])]
        for at in named or (tallies if self.plan.tally is None else []):
            if header.holds_numbers(at) and at not in self.plan.shown:
                numbers = [float(value) for value in header.values(at) if is_number(value)]
                self.notes.append(unused_weights(header.names[at], numbers, header.names, source))

    def _ask_about_other_labels(self) -> None:
        """Some tools call the predicted class `label`, and their confidence in it `score`."""
        plan, header = self.plan, self.header
        others = self._free(self.usual, "label")
        if plan.group in others:  # it is only the groups, unless it holds the classes too
            labels = {value for at in plan.labels for value in header.values(at)}
            if labels.isdisjoint(header.values(plan.group)):
                others.remove(plan.group)
        if plan.predictions or len(plan.scores) != 1 or not others:
            return
        scores = [float(value) for value in header.values(plan.scores[0]) if is_number(value)]
        least = 1 / max(len({*header.values(others[0])}), 2)  # that the likeliest class can have
        if scores and least <= min(scores) <= max(scores) <= 1:
            keywords: dict[str, object] = {"prediction_column": header.spelt(others[0])}
            if self.needs.scores or self.source.score_column:
                keywords["confidence"] = True
            self.source.ask(
                f"Beside the scores is {header.title(others[0])}, which is not used.",
                "Is it the predicted class?",
                choice("Yes, and each score is the model's confidence in it", **keywords),
                stands=("scores", "No, each score is for the positive class"),
            )

    def _ask_about_two_ids(self) -> None:
        """Two files pasted side by side each bring their ids, which must then agree."""
        first: dict[str, int] = {}
        for at, name in enumerate(self.header.names):
            other = first.setdefault(plain(name.removesuffix(".1")), at) if is_id(name) else at
            pairs = zip(self.header.values(other), self.header.values(at)) if other != at else ()
            if differ := next((pair for pair in pairs if pair[0] != pair[1]), None):
                self.source.ask(
                    f"There are two columns {quoted(name)}, and their ids disagree "
                    f"({listed(differ)}).",
                    "Is each row about one example?",
                    stands=("position", "Yes, whatever its ids"),
                    more=f"If not, keep two files, and give one with {option('truth')}.",
                )

    def _unused_scores(self) -> None:
        """They are named in a note, and shown where the user has picked rows to look at."""
        plan, header = self.plan, self.header
        if not plan.predictions or plan.scores or self.needs.scores:
            return
        scores = [at for at in self._free() if "score" in (self.usual[at], self.told[at])]
        if unused := [at for at in scores if header.holds_scores(at) and at not in plan.shown]:
            names = listed((header.names[at] for at in unused), _CARRIED)
            self.notes.append(Note(f"The scores in {names} were not used for the predictions."))
            if self.source.picks_rows and len(unused) <= _CARRIED:
                plan.shown += unused

    def _other_keys(self) -> list[int]:
        """Of two files: the columns that may tell whether their rows are in the same order."""
        header, source = self.header, self.source
        keys = [*zip(*map(header.values, self.plan.ids))]
        if source.truth is None or (source.on and len({*keys}) == len(keys)):
            return []
        places = {*self._free(), self.plan.group, *self.plan.sentences} - {*self.ids}
        shared = {*map(plain, header.names if self.needs.beside is None else self.needs.beside)}
        others = [
            at
            for at, name in enumerate(header.names[:100])
            if at in places and plain(name) in shared and self._may_be_a_key(at)
        ]
        return sorted(others, key=lambda at: -len({*header.values(at)}))[:_CARRIED]

    def _may_be_a_key(self, at: int) -> bool:
        """What a model wrote is no key, nor is another column of classes."""
        header, name = self.header, self.header.names[at]
        if self.usual[at] or self.told[at] or fit_of(name, "prediction") > 0 or (at and not name):
            return False
        sides = [*self.plan.labels[:1], *self.plan.predictions[:1]]
        classes = {value for side in sides for value in header.values(side) if not is_number(value)}
        values = header.values(at)
        are_marks = {*map(plain, values)} <= {*TRUTH}
        return classes.isdisjoint(values) and not (are_marks or header.holds_scores(at))

    def only(self, role: str, found: list[int]) -> list[int]:
        """The one candidate for a role. With none or several, the user must choose."""
        if len(found) == 1:
            return found
        raise which_column(
            role, found, self.header, self.source, self.needs, self.plan, self._free()
        )
