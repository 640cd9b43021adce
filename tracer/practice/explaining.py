"""The fewest slips that reproduce every answer on a sheet.

A student works from some table of counts, which a slip may have changed. Each wrong answer then
comes from that table, or from their own other answers, or has a slip of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block
from tracer.practice.answers import NEAR_MISSES, Answer
from tracer.practice.questions.question import Own, Question, Verdict, Wrong, followed
from tracer.practice.questions.ranking import Rank
from tracer.practice.questions.tables import Altered, Table, cells_of, miscounted, misread, table_of

# What a slip costs. One unexplained answer is likelier than two slips that give it by chance.
_SLIP, _FAR_FETCHED, _UNEXPLAINED = 10, 14, 15
_MISCOUNT = 2  # a count further out than this is unexplained
_MOST_TRIED = 2000  # explanations for one table
_WHOLE_SHEET = ("swapped", "other-class")
OF_COUNTING = ("misplaced-row", "miscount")


class Given(NamedTuple):
    """A readable answer."""

    question: Question
    answer: Answer
    verdict: Verdict  # on it alone


class Reason(NamedTuple):
    """One way to account for one wrong answer."""

    id: str = ""  # of its slip; none if it follows from other answers
    cost: int = 0
    of_table: bool = False  # whether the slip changed the table, and not this answer alone
    wrong: Wrong | None = None
    needs: Sequence[int] = ()  # the wrong answers that it follows from
    working: Sequence[Block] = ()  # from those
    place: int = 0  # among equals, the lowest is named


# The slips that changed the student's table, in turn.
Reading = Sequence[Altered]


class Explanation(NamedTuple):
    cost: int
    preference: tuple[int, ...]  # among those of one cost, the lowest is told
    reasons: Mapping[int, Reason]
    reading: Reading

    def root(self, at: int) -> int:
        """The answer that this one follows from in the end, which may be itself."""
        needs = self.reasons[at].needs
        return self.root(needs[0]) if needs else at


class Sheet:
    """The readable answers, by their places."""

    def __init__(self, given: Mapping[int, Given], own: Sequence[Mapping[str, Own]]) -> None:
        self.given = given
        self.own = {symbol: each for at in given for symbol, each in own[at].items()}
        self.places = {symbol: at for at in given for symbol in own[at]}
        self.wrong = [at for at in given if not given[at].verdict.right]
        sources = {at: source for at in given if (source := given[at].question.source)}
        self.source = next(iter(sources.values()), None)
        table = self.source and self.source.table
        self.sources = {at: source for at, source in sources.items() if source.table == table}
        self.shows_counts = self.own.keys() >= {*CELLS}
        self.follows = {at: [*self._follows(at)] for at in self.wrong}

    def explanations(self) -> list[Explanation]:
        """All that cost the least. The first is the one to tell."""
        found = [*self._explained([])]
        for reading in self._readings():
            if _SLIP * len(reading) > min(each.cost for each in found):
                break
            if self._is_borne_out(reading[-1].table):
                found += self._explained(reading)
        least = min(each.cost for each in found)
        return sorted((each for each in found if each.cost == least), key=lambda e: e.preference)

    def _readings(self) -> Iterator[Reading]:
        """Those of one slip, and then of two. With many classes, two rows could give anything."""
        if not self.source:
            return
        true = self.source.table
        firsts = [step for step in chain(misread(true), self._counted(true)) if step.table != true]
        yield from ([first] for first in firsts)
        seen = {true, *(table for _, table in firsts)}
        for first in firsts:
            if len(true) > 2 and first.id != "swapped":
                continue
            for second in self._counted(first.table):
                if second.table not in seen or first.id in _WHOLE_SHEET:
                    seen.add(second.table)
                    yield [first, second]

    def _counted(self, table: Table) -> Iterator[Altered]:
        """A miscount that is on view is a slip of that answer, and not of the table."""
        if not (self.source and self.source.is_counted):
            return
        for other in miscounted(table):
            if not (other.id == "miscount" and self.shows_counts):
                yield other

    def _gives(self, table: Table, at: int) -> bool:
        return at in self.sources and self.given[at].answer.is_right(self.sources[at].result(table))

    def _is_borne_out(self, table: Table) -> bool:
        """Whether it leaves the right answers right, and gives a wrong one."""
        keeps_the_right = all(
            self._gives(table, at)
            for at in self.sources
            if at not in self.wrong and (self.given[at].question.is_count or not self.shows_counts)
        )
        return keeps_the_right and any(self._gives(table, at) for at in self.wrong)

    def _follows(self, at: int) -> Iterator[Reason]:
        question, answer, _ = self.given[at]
        others = {symbol: own for symbol, own in self.own.items() if self.places[symbol] != at}
        ways = dict(followed(question.routes, answer, others))
        for symbols, working in ways.items():
            if needs := [self.places[symbol] for symbol in symbols]:
                later = sum(self.given[need].question.turn > question.turn for need in needs)
                yield Reason(needs=needs, working=working, place=later)

    def _explained(self, reading: Reading) -> Iterator[Explanation]:
        options = [self._reasons(at, reading) for at in self.wrong]
        of_table = [id for id, _ in reading]
        for chosen in islice(product(*options), _MOST_TRIED):
            reasons = dict(zip(self.wrong, chosen))
            if _is_circular(reasons):
                continue
            slips = {slip_key(at, r): r.cost for at, r in reasons.items() if r.cost}
            detour = self._detour(reasons)
            cost = _SLIP * len(of_table) + sum(slips.values()) + detour
            preference = (
                detour,
                sum(id in OF_COUNTING for id in of_table) + sum(r.id == "miscount" for r in chosen),
                sum(id == "miscount" for id in of_table),
                -sum(bool(reason.needs) for reason in chosen),
                len(of_table),
                sum(reason.place for reason in chosen),
            )
            yield Explanation(cost, preference, reasons, reading)

    def _detour(self, reasons: Mapping[int, Reason]) -> int:
        """The cost of finding counts in another order than the facts give them."""
        if not any(reason.needs and reason.place for reason in reasons.values()):
            return 0
        is_patchy = any(self._is_contradicted(at, reason.id) for at, reason in reasons.items())
        return (_UNEXPLAINED if is_patchy else _FAR_FETCHED) - _SLIP

    def _reasons(self, at: int, reading: Reading) -> list[Reason]:
        question, follows = self.given[at].question, self.follows[at]
        if follows and not question.is_count:
            return follows[:1]
        if reading and self._gives(reading[-1].table, at):
            id = next(id for id, table in reading if self._gives(table, at))
            return [*follows, Reason(id, of_table=True)]
        return [*follows, *self._slips(at, reading)]

    def _as_they_saw_it(self, at: int, reading: Reading) -> Question:
        """The question on the student's table, which for a rate has their own counts."""
        question, source = self.given[at].question, self.sources.get(at)
        if not source:
            return question
        table = reading[-1].table if reading else source.table
        counts = {cell: self.own[cell].value for cell in CELLS if cell in self.own}
        if counts and len(table) == 2 and not question.is_count:
            table = table_of(cells_of(table) | counts)
        if table == source.table:
            return question
        theirs = question.worked_on(source.result(table), source.symbols(table))
        on_the_data = () if reading else question.wrongs  # they may have gone back to it
        return replace(theirs, wrongs=[*theirs.wrongs, *on_the_data])

    def _slips(self, at: int, reading: Reading) -> Iterator[Reason]:
        """Those of this answer alone."""
        question, answer = self._as_they_saw_it(at, reading), self.given[at].answer
        verdict = question.judged(answer)
        for note in NEAR_MISSES.intersection(verdict.notes):
            yield Reason(note, _SLIP)
        rivals = [w for w in question.fitting(answer.padded) if w.rank is not Rank.RARE]
        is_precise = answer.places is None or answer.places > 2
        causes = [*verdict.causes, *(w for w in rivals if w not in verdict.causes)]
        for place, wrong in enumerate(causes, 1):
            is_weak = "loose" in verdict.notes or (wrong.rank is Rank.RARE and not is_precise)
            cost = _FAR_FETCHED if is_weak else _SLIP
            yield Reason(wrong.mistake.id, cost, wrong=wrong, place=place)
        is_near = False
        if question.is_count and answer.value is not None and question.exact is not None:
            gap = abs(answer.value - question.exact)
            is_near = gap.denominator == 1 and 0 < gap <= _MISCOUNT
        yield Reason("miscount", _SLIP) if is_near else Reason("unexplained", _UNEXPLAINED)

    def is_sure(self, at: int, equals: Sequence[Explanation]) -> bool:
        """Whether the slip that the first explanation has at this answer is a fact."""
        best, reason = equals[0], equals[0].reasons[at]
        keys = {slip_key(each.root(at), each.reasons[each.root(at)]) for each in equals}
        if len(keys) > 1 or reason.cost > _SLIP or self._is_unseen(at, best):
            return False
        if reason.of_table and self.shows_counts:
            return True
        if self._is_contradicted(at, reason.id) or self._detour(best.reasons):
            return False
        # Beside an answer that nothing on view explains, one match may be chance.
        matches = sum(best.reasons[best.root(each)].id == reason.id for each in self.wrong)
        is_murky = any(
            each.id == "unexplained" or self._is_unseen(other, best)
            for other, each in best.reasons.items()
        )
        return not is_murky or matches > 1 or reason.id == "miscount"

    def _is_unseen(self, at: int, explanation: Explanation) -> bool:
        """Whether it is put down to a slip in counting, which only the rates would show."""
        reason = explanation.reasons[at]
        return reason.of_table and reason.id in OF_COUNTING and not self.shows_counts

    def _is_contradicted(self, at: int, id: str) -> bool:
        """Whether an answer of the same sort is right, though this slip would make it wrong."""
        is_count = self.given[at].question.is_count
        touches_all = id in _WHOLE_SHEET or (is_count and id == "prevalence-ignored")
        return touches_all and any(
            wrong.mistake.id == id and answer.distance(wrong.value) is None
            for question, answer, verdict in self.given.values()
            if verdict.right and question.is_count == is_count
            for wrong in question.wrongs
        )


def slip_key(at: int, reason: Reason) -> tuple[str, int | None]:
    """One formula, or one way of writing numbers, is one slip however many answers have it."""
    is_its_own = reason.id in ("miscount", "unexplained", "other-metric") and not reason.of_table
    return "swapped" if reason.id == "transposed" else reason.id, at if is_its_own else None


def _is_circular(reasons: Mapping[int, Reason]) -> bool:
    left = {*reasons}
    while ready := {at for at in left if left.isdisjoint(reasons[at].needs)}:
        left -= ready
    return bool(left)
