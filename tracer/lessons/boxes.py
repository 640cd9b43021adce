"""A question's options as people type them, rewritten in the one form that is then read.

A line is changed only where its meaning is sure. Otherwise it stays, and gets a warning.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from tracer.lessons import markup
from tracer.lessons.questions import OPTION
from tracer.lessons.source import Line
from tracer.phrases import quoted

Doubt = tuple[int, str]  # a line's number in the teacher's file, and what to do about it

_BULLET = r"(?:[-*+]|\d+[.)])"
_TICKS = "xXvV*\u221a\u2713\u2714\u2611\u2705"
_BOX = re.compile(rf"\s*({_BULLET})?\s*(\[ *([^\s\d\]]{{0,2}}) *\]|\( *([xX* ]) *\))\s+(\S.*)")
_EMPTY_AND_BARE = re.compile(r"\s*(\( \)|\[ ?\])")
_HINT = re.compile(r"[*_]*hint[*_]*\s*:", re.I)
_FINISHED = re.compile(r"[.?!:][)\"'*_\u201d]*$")
_CANNOT_END = re.compile(r"\S (the|an|and|or|than|because)$|,$")
_SELDOM_ENDS = re.compile(r"\S (a|of|to|by|in|for|with|that|which|is|are|[-+/=])$")
_FULL = 68  # an editor may have wrapped a line that is this long


def tidied(lines: list[Line]) -> tuple[list[Line], list[Doubt]]:
    """A lesson's lines, with each option on one line behind a plain box."""
    result, doubts = [*lines], list[Doubt]()
    for block in reversed(markup.parser().parse("\n".join(line.text for line in lines))):
        if markup.mark_of(block) != "question" or not block.map:
            continue
        start, texts = block.map[0] + 1, block.content.split("\n")[:-1]
        old = [Line(line.number, text) for line, text in zip(lines[start:], texts)]
        question = _Question(old)
        doubts += question.tidy()
        if question.lines != old:
            margin = markup.margin(block, lines[start - 1].text)
            new = [Line(number, margin + text) for number, text in question.lines]
            result[start : start + len(old)] = new
    return result, sorted(doubts)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


class _Question:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = [*lines]

    @property
    def options(self) -> list[int]:
        return [at for at, line in enumerate(self.lines) if OPTION.fullmatch(line.text)]

    @property
    def margin(self) -> int:
        """How far the options are indented."""
        return min((_indent(self.lines[at].text) for at in self.options), default=3)

    def text(self, at: int) -> str:
        return self.lines[at].text.rstrip() if 0 <= at < len(self.lines) else ""

    def under(self, option: int) -> list[str]:
        """The lines that go straight on from an option."""
        rest = (line.text for line in self.lines[option + 1 :])
        ends = re.compile(rf"\s*($|~~~|```)|{OPTION.pattern}")
        return [*takewhile(lambda text: not ends.match(text), rest)]

    def tidy(self) -> Iterator[Doubt]:
        yield from self._plain_boxes()
        if not self.options:
            return
        yield from self._hints()
        yield from self._bullets_with_no_box()
        for option in reversed(self.options):
            yield from self._unwrapped(option)

    def _plain_boxes(self) -> Iterator[Doubt]:
        margin, is_code = self.margin, False
        # With no bullet, (x) may start a sentence. It is a box if the other lines call for one.
        texts = [line.text for line in self.lines]
        has_a_right_one = any(box[2] for box in map(OPTION.fullmatch, texts) if box)
        expects_bare = not has_a_right_one or any(map(_EMPTY_AND_BARE.match, texts))
        for at, (number, text) in enumerate(self.lines):
            is_code ^= text.lstrip().startswith(("~~~", "```"))
            box = _BOX.fullmatch(text)
            if not box or is_code or _indent(text) > margin or OPTION.fullmatch(text):
                continue
            mark = (box[3] or box[4] or "").strip(" \ufe0f")  # which follows an emoji
            if mark in _TICKS and (box[1] or expects_bare):
                plain = f"- [{'x' if mark else ' '}] {box[5]}"
                self.lines[at] = Line(number, " " * _indent(text) + plain)
            elif box[1] or mark in _TICKS:
                advice = "Start a wrong option with - [ ], and a right one with - [x]."
                yield number, f"{quoted(box[2])} is not read as an option's box. {advice}"

    def _hints(self) -> Iterator[Doubt]:
        """A hint that is level with the options is for the whole question, so it goes before them.

        One that is indented is an option's feedback.
        """
        indented = []
        for option in reversed(self.options):
            texts = self.under(option)
            nth = next((n for n, text in enumerate(texts) if _HINT.match(text.lstrip())), None)
            if nth is None:
                continue
            start, stop = option + 1 + nth, option + 1 + len(texts)
            if _indent(texts[nth]) > self.margin:
                indented.append((option, self.lines[start].number))
                continue
            hint = [Line(number, text.strip()) for number, text in self.lines[start:stop]]
            del self.lines[start:stop]
            first = self.options[0]
            self.lines[first:first] = [Line(hint[0].number, ""), *hint]
            yield from self._hints()  # every later line has moved
            return
        if [option for option, _ in indented] == self.options[-1:]:
            advice = "If it is for the whole question, put it before the options."
            yield indented[0][1], f"This hint is read as the last option's feedback. {advice}"

    def _bullets_with_no_box(self) -> Iterator[Doubt]:
        options = self.options
        is_spaced = len(options) > 1 and not self.text(options[1] - 1)
        reach = 2 if is_spaced else 1  # how far the next item of their list would be
        after = options[-1] + len(self.under(options[-1])) + (reach if is_spaced else 0)
        for at in range(options[0] - reach, after + 1):
            has_a_box = at in options or _BOX.fullmatch(self.text(at))
            if self._is_an_item(self.text(at)) and not has_a_box:
                advice = "To make it one, start it with - [ ]."
                yield self.lines[at].number, f"This item is not an option. {advice}"

    def _is_an_item(self, text: str) -> bool:
        return bool(re.match(rf"\s*{_BULLET}\s", text)) and _indent(text) <= self.margin

    def _unwrapped(self, option: int) -> Iterator[Doubt]:
        number, last = self.lines[option].number, self.text(option)
        while (texts := self.under(option)) and not self._is_an_item(texts[0]):
            if not self._surely_goes_on(self.text(option), last, texts):
                yield from self._doubts_under(option, last, texts)
                return
            last = self.lines.pop(option + 1).text.rstrip()
            self.lines[option] = Line(number, f"{self.text(option)} {last.strip()}")

    def _surely_goes_on(self, option: str, last: str, texts: list[str]) -> bool:
        """`option` is all of it so far, `last` is its latest line, and `texts` are under that."""
        words = OPTION.sub(r"\3", option)
        indent, *later = map(_indent, texts[:2])
        lines_up = indent == len(option) - len(words)
        if lines_up and later and self.margin < later[0] < indent:
            return True  # it is under the option's words, and the feedback is further left
        if _FINISHED.search(last):
            return False
        if _CANNOT_END.search(last) or words.count("`") % 2:
            return True
        # A small letter tells nothing about a writer who uses no capitals.
        uses_capitals = any(each.lstrip()[:1].isupper() for each in (words, *texts[1:]))
        is_cut = len(last) >= _FULL or bool(_SELDOM_ENDS.search(last))
        return is_cut and uses_capitals and texts[0].lstrip()[0].islower()

    def _doubts_under(self, option: int, last: str, texts: list[str]) -> Iterator[Doubt]:
        words = markup.CODE.sub("code", OPTION.sub(r"\3", last)).split()
        is_small = texts[0].lstrip()[0].islower() and len(words) > 2
        may_go_on = len(last) >= _FULL or _SELDOM_ENDS.search(last) or is_small
        if may_go_on and not _FINISHED.search(last):
            yield (
                self.lines[option + 1].number,
                "This line is read as feedback. If it is part of the option, put the option on "
                "one line. If it is feedback, put an empty line before it.",
            )
            return
        for at, text in enumerate(texts, option + 1):
            starts_afresh = at == option + 1 or _FINISHED.search(self.text(at - 1))
            if starts_afresh and _indent(text) <= self.margin and not self._is_an_item(text):
                yield (
                    self.lines[at].number,
                    "This line is read as the feedback of the option above it. If it is, indent "
                    "it. If it is not, put it before the options.",
                )
                return
