"""A teacher's multiple-choice question: a fenced block of Markdown, with a box for each option."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from textwrap import dedent, indent
from typing import NamedTuple

from markdown_it.token import Token

from tracer.errors import InputError
from tracer.lessons import markup
from tracer.render import html

OPTION = re.compile(r"(\s*)(?:[-*+]|\d+[.)])\s*\[\s*([xX]?)\s*\](?!\()\s*(.*)")


class Part(NamedTuple):
    line: int  # where it starts in the block, from 0
    text: str


class Box(NamedTuple):
    letter: str
    is_right: bool
    text: Part
    feedback: Part


class MultipleChoice(NamedTuple):
    prompt: Part
    options: list[Box]
    trial: Part  # what follows the options, such as a What if to try the answer in

    @property
    def right(self) -> list[str]:
        return [option.letter for option in self.options if option.is_right]

    @property
    def answer(self) -> str:
        return f"The answer is {' and '.join(self.right)}."


def read_question(text: str) -> MultipleChoice | None:
    """None if the block has no options."""
    lines = text.split("\n")
    found = {at: box for at, line in enumerate(lines) if (box := OPTION.fullmatch(line))}
    if not found:
        return None
    if len(found) > len(ascii_uppercase):
        raise InputError(f"The question has {len(found)} options. Give it at most 26.")
    first, last = min(found), max(found)
    end = last + 1
    while end < len(lines) and _is_feedback(lines[end], lines[end - 1]):
        end += 1

    def part(start: int, stop: int) -> Part:
        return Part(start, dedent("\n".join(lines[start:stop])))

    options = [
        Box(letter, bool(box[2]), Part(at, box[3]), part(at + 1, stop))
        for letter, (at, box), stop in zip(ascii_uppercase, found.items(), [*found, end][1:])
    ]
    if not any(option.is_right for option in options):
        raise InputError("The question has no right option. Mark one with [x].")
    if empty := [option.letter for option in options if not option.text.text]:
        raise InputError(f"Option {empty[0]} is empty. Write its text after its box.")
    return MultipleChoice(part(0, first), options, part(end, len(lines)))


def _is_feedback(line: str, before: str) -> bool:
    """As in a Markdown list, it is indented, or goes straight on from the line before."""
    goes_on = bool(before.strip()) and not line.startswith(("~~~", "```"))
    return not line[:1].strip() or goes_on


def tokens_of(question: MultipleChoice, start: int, number: int) -> Iterator[Token]:
    """The question's own Markdown as a lesson's tokens, between the pieces of its template."""
    parts = [question.prompt, *(p for o in question.options for p in (o.text, o.feedback))]
    labels = [option.text for option in question.options]
    pieces = str(html.macros("question").question(question, number, "\0")).split("\0")
    for piece, part in zip(pieces, [*parts, question.trial]):
        yield markup.made(piece)
        tokens = markup.parse_line(part.text) if part in labels else markup.parse(part.text)
        for token in tokens:
            token.map = token.map and [start + part.line + line for line in token.map]
        yield from tokens
    yield markup.made(pieces[-1])


def as_markdown(question: MultipleChoice) -> str:
    def item(head: str, body: str = "") -> str:
        return f"- {head} {indent(body.strip(), '  ').lstrip()}".rstrip()

    options = (item(f"**{each.letter}.**", each.text.text) for each in question.options)
    feedback = (
        item(f"**{each.letter} is {'right' if each.is_right else 'wrong'}.**", each.feedback.text)
        for each in question.options
    )
    blocks: Sequence[str] = (
        question.prompt.text,
        "Choose all that apply." if len(question.right) > 1 else "",
        "\n".join(options),
        "<details>\n<summary>Answer</summary>",
        question.answer,
        "\n".join(feedback),
        question.trial.text,
        "</details>",
    )
    return "\n\n".join(block.strip() for block in blocks if block.strip())
