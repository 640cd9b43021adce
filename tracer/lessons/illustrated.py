"""On a lesson's page, a still picture and its text are wrapped together, to stand side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from markdown_it.token import Token

from tracer.lessons import markup

Block = list[Token]
Role = Literal["text", "picture", "other"]
_TEXT = ("paragraph_open", "bullet_list_open", "ordered_list_open", "blockquote_open", "table_open")


def illustrated(tokens: Sequence[Token]) -> Iterator[Token]:
    """A picture takes the text before it, and the text after it unless a block follows that."""
    runs = [*_runs(tokens)]
    roles = [role for role, _ in runs]
    starts, ends, taken = set(), set(), -1
    for at in (at for at, role in enumerate(roles) if role == "picture"):
        has_before = at - 1 > taken and roles[at - 1] == "text"
        has_after = roles[at + 1 : at + 2] == ["text"]
        if has_before and at + 2 < len(runs) and runs[at + 2][1][0].type != "heading_open":
            has_after = False
        if has_before or has_after:
            taken = at + 1 if has_after else at
            starts.add(at - 1 if has_before else at)
            ends.add(taken)
    for at, (_, run) in enumerate(runs):
        if at in starts:
            yield markup.made('<div class="illustrated">')
        yield from run
        if at in ends:
            yield markup.made("</div>")


def _runs(tokens: Sequence[Token]) -> Iterator[tuple[Role, Block]]:
    """Each block, with neighbouring blocks of text joined."""
    for role, blocks in groupby(_blocks(tokens), _role):
        if role == "text":
            yield role, [token for block in blocks for token in block]
        else:
            yield from ((role, block) for block in blocks)


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    block, depth = [], 0
    for token in tokens:
        block.append(token)
        depth += token.nesting
        if depth == 0:
            yield block
            block = []


def _role(block: Block) -> Role:
    first = block[0]
    inner = (child for token in block for child in token.children or ())
    if any(_is_a_fold(child) for child in inner):
        return "other"
    if first.meta.get("is_still"):
        return "picture"
    is_a_formula = first.type == "made" and first.markup == "$$"
    return "text" if first.type in _TEXT or is_a_formula else "other"


def _is_a_fold(token: Token) -> bool:
    return token.type == "made" and token.content.startswith(("<details", "</details"))
