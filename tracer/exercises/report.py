"""The report on a learner's code, in every format. It opens with the answer."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracer.analysis import Analysis
from tracer.count.cells import CELLS
from tracer.exercises.causes import lesson_for
from tracer.exercises.findings import Cause, Failure, Finding, Raised
from tracer.exercises.ladder import TO_DO
from tracer.exercises.prefixes import Prefixes
from tracer.exercises.quoting import pasteable, quote, side_by_side, strict
from tracer.explain.blocks import Block, Code, Document, Facts, Grid, Heading, Paragraph
from tracer.explain.words import Span, Words, advised, joined, say, styled
from tracer.kinds.kind import Kind
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import printable, several, shortened
from tracer.read.origin import Origin
from tracer.render.data import envelope
from tracer.render.spreadsheet import Lines

_CALL_LINES = 12  # a longer call is folded
_EVIDENCE = "That is good evidence, but not proof: an input that was not tried could still fail."


def report(
    findings: Sequence[Finding], paths: Sequence[Path] = (), lessons: Collection[str] | None = None
) -> "Report":
    """`paths` are the files that were read, and so must not be written.

    `lessons` has the stems of the lessons beside the report's page. It is None for a reader who
    has the command line, and so can build the course.
    """
    analysis = Analysis(options=Options(), origin=Origin(paths=tuple(paths)), size=None)
    return Report(analysis, tuple(findings), lessons)


@dataclass(frozen=True)
class Report(Kind[Analysis]):
    findings: tuple[Finding, ...]
    lessons: Collection[str] | None

    @property
    def passed(self) -> bool:
        return all(finding.passed for finding in self.findings)

    @property
    def _has_several(self) -> bool:
        return len(self.findings) > 1

    @property
    def _faults(self) -> list[tuple[Finding, Failure]]:
        return [(finding, each) for finding in self.findings for each in finding.failures]

    def title(self) -> Words:
        first, *others = self.findings
        if of_the_file := [finding for finding in self.findings if not finding.exercise]:
            return say("{} has an error", _name(of_the_file[0]))
        if others:
            passed = sum(finding.passed for finding in self.findings)
            return f"{passed} of {len(self.findings)} functions passed"
        return say("{} {}", _name(first), "passed" if first.passed else "failed")

    def facts(self) -> Sequence[Words]:
        first, *others = self.findings
        return [] if others or not _tried_as(first) else [_tried_as(first)]

    def answer(self) -> Sequence[Block]:
        blocks: list[Block] = [_verdicts(self.findings)] if self._has_several else []
        if self.passed:
            tried = several(sum(finding.cases for finding in self.findings), "input")
            text = f"Your code gave the right value on all {tried} that tracer tried."
            return [Paragraph(text), *blocks, Paragraph(_EVIDENCE)]
        first, *others = self._faults
        blocks += self._fault(*first)
        if others:
            more = several(len(others), "more fault")
            blocks.append(Paragraph(f"Fix this fault first. The report has {more} below."))
        return blocks

    def document(self, format: str = "html") -> Document:
        # The end is what stays in view in a terminal.
        is_long = format == "text" and any(_has_a_trace(each) for _, each in self._faults)
        closing = say("{}. Start at the top of this report.", self.title()) if is_long else ""
        return Document(
            self.title(), self.facts(), self._details(), answer=self.answer(), headline=closing
        )

    def _details(self) -> Iterator[Block]:
        faults = self._faults
        are_numbered = len(faults) > 1
        for number, (finding, failure) in enumerate(faults, 1):
            if number == 1 and not _has_a_trace(failure):
                continue  # the answer has all of it
            if are_numbered:
                yield Heading(say(f"Fault {number} of {len(faults)}, in {{}}", _name(finding)))
            if number > 1:
                yield from self._fault(finding, failure)
            elif are_numbered:
                yield Paragraph("This is the fault at the top of the report.")
            if _has_a_trace(failure):
                yield from Prefixes(finding.exercise, failure).blocks(2 if are_numbered else 1)
        if remarked := [finding for finding in self.findings if finding.remarks]:
            yield Heading("Remarks")
            for finding in remarked:
                for remark in finding.remarks:
                    yield Paragraph(self._about(finding, printable(remark)), "remark")
        if tested := [finding for finding in self.findings if finding.edges]:
            yield Heading("Edge cases that passed")
            if self._has_several:
                yield Facts([(_name(each), joined(each.edges, "; ")) for each in tested])
            else:
                yield Grid("Edge cases", ["edge case"], [[edge] for edge in tested[0].edges], "l")

    def _about(self, finding: Finding, words: Words) -> Words:
        return say("{}: {}", _name(finding), words) if self._has_several else words

    def _fault(self, finding: Finding, failure: Failure) -> Iterator[Block]:
        if failure.error and _is_unwritten(failure):
            yield Paragraph(say("{} is not written yet.", _name(finding)))
            yield from _raised(failure.error)
            return
        if not finding.exercise:
            yield Paragraph("Python could not run your whole file.")
            if failure.call and not (failure.error and failure.error.line):
                yield Code([printable(shortened(failure.call, 200))], 0)
        elif failure.call:
            smallest = ", the smallest that tracer found" if failure.rows else ""
            yield Paragraph(say("{} fails on this input{}:", _name(finding), smallest))
            yield from _call(failure.call)
            if failure.error or failure.got != failure.expected or not failure.note:
                yield _values(finding.exercise, failure)
        if failure.error:
            yield from _raised(failure.error)
        if failure.note:
            yield Paragraph(printable(failure.note))
        if cause := failure.cause:
            yield Paragraph(
                joined([styled("Cause:", "strong"), printable(cause.sentence)]), "remark"
            )
            yield from self._lesson(cause)
        elif failure.common:
            yield Paragraph(printable(failure.common), "remark")

    def _lesson(self, cause: Cause) -> Iterator[Block]:
        beside = self.lessons or ()
        title, stem = lesson_for(cause, beside)
        page = f"{stem}.html"
        read = say('See the lesson "{}".', (Span(title, link=page if stem in beside else ""),))
        if self.lessons is not None:
            yield Paragraph(read)
            return
        yield Paragraph(joined([read, "To read it:"]))
        yield Facts([("run", "`tracer build -o course`"), ("then open", f"`course/{page}`")])

    def data(self) -> Data:
        return envelope("verify", functions=[*map(_finding_data, self.findings)])

    def rows(self) -> Lines:
        """A line for each fault, and one for each function that has none."""
        yield "function", "exercise", "passed", "cases", "call", "expected", "got", "error", "cause"
        for finding in self.findings:
            name = shortened(finding.name, 60)
            start = name, finding.exercise, str(finding.passed).lower(), finding.cases
            if not finding.failures:
                yield *start, *[""] * 5
            for each in finding.failures:
                values = (each.expected, each.got)
                texts = ("" if v is None else shortened(repr(v), 200) for v in values)
                data = _failure_data(each)
                yield *start, data["call"], *texts, data["error"], data["cause"]


def _name(finding: Finding) -> Words:
    return quote(finding.name)


def _tried_as(finding: Finding) -> str:
    return "" if finding.exercise in ("", finding.name) else f"tested as {finding.exercise}"


def _is_unwritten(failure: Failure) -> bool:
    """Whether it is a starter's own error, which no input is to blame for."""
    return failure.error is not None and failure.error.message == TO_DO


def _has_a_trace(failure: Failure) -> bool:
    """Rows help only if one of them gives a wrong value."""
    return failure.parts_at is not None and not _is_unwritten(failure)


def _verdicts(findings: Sequence[Finding]) -> Grid:
    def verdict(finding: Finding) -> Words:
        if finding.passed:
            return f"passed on {several(finding.cases, 'input')}"
        return styled(f"failed, with {several(len(finding.failures), 'fault')}", "strong")

    lines = [
        [joined([_name(each), _tried_as(each)], ", "), verdict(each)]
        for each in findings
        if each.exercise
    ]
    return Grid("Your functions", ["function", "result"], lines, "ll")


def _call(call: str) -> Iterator[Block]:
    lines = pasteable(call)
    if len(lines) <= _CALL_LINES:
        yield Code(lines)
        return
    yield Code([*lines[:2], "    ..."])
    text = "The input is too long to show here. {} gives the whole call."
    yield Paragraph(say(text, advised("format", "json")))


def _values(exercise: str, failure: Failure) -> Block:
    """Their value beside the right one, a part at a time where both have the same parts."""
    got, expected = failure.got, failure.expected
    if exercise == "counts" and isinstance(got, list | tuple) and len(got) == len(CELLS):
        got, expected = (dict(zip(map(str.lower, CELLS), each)) for each in (got, expected))
    are_dicts = isinstance(got, dict) and isinstance(expected, dict)
    if are_dicts and failure.differs and got.keys() >= expected.keys():
        lines = [_part(key, got[key], expected[key], key in failure.differs) for key in expected]
        head = ["result", "your value", "right value", "verdict"]
        return Grid("Your values and the right values", head, lines, "lrrl")
    theirs, right = side_by_side(got, expected)
    any_value = "any value, because a denominator is 0"
    yours = "none (an error)" if failure.error else quote(theirs, 200, "code")
    ours = any_value if expected is None else quote(right, 200, "code")
    return Facts([("Your value", yours), ("Right value", ours)])


def _part(key: str, got: object, expected: object, differs: bool) -> list[Words]:
    theirs, right = side_by_side(got, expected, differs)
    if differs:
        return [styled(key, "strong"), quote(theirs, 24), right, styled("WRONG", "strong")]
    return [key, quote(theirs, 24), right, "right"]


def _error_text(error: Raised) -> str:
    return shortened(": ".join(filter(None, [error.type, error.message])), 400)


def _raised(error: Raised) -> Iterator[Block]:
    if error.line:
        yield Paragraph(f"The error is at line {error.line}:")
        if error.text:
            yield Code([printable(shortened(error.text.strip(), 200))], 0)
    yield Paragraph(quote(_error_text(error), 400), "guard")


def _finding_data(finding: Finding) -> Data:
    return {
        "name": finding.name,
        "exercise": finding.exercise or None,
        "passed": finding.passed,
        "cases": finding.cases,
        "failures": [*map(_failure_data, finding.failures)],
        "edge_cases": finding.edges,
        "remarks": finding.remarks,
    }


def _failure_data(failure: Failure) -> Data:
    return {
        "arguments": strict(failure.arguments),
        "expected": strict(failure.expected),
        "got": strict(failure.got),
        "error": failure.error and _error_text(failure.error),
        "cause": failure.cause and failure.cause.key,
        "line": failure.error and failure.error.line,
        "call": "\n".join(pasteable(failure.call)),
    }
