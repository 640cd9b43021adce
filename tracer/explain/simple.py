"""The simple walkthrough is the full one without its code and without what is marked as extra."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tracer.explain.blocks import Block, Code, Facts, Panel, Paragraph, Step, Steps, Working
from tracer.explain.words import gist


def _is_extra(block: Block) -> bool:
    if isinstance(block, Paragraph):
        return not gist(block.text)
    if isinstance(block, Working):
        return bool(block.name) and not gist(block.name)
    return isinstance(block, Code) or (isinstance(block, Panel) and block.extra)


def simple_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if _is_extra(block):
            continue
        if isinstance(block, Paragraph):
            block = replace(block, text=gist(block.text))
        elif isinstance(block, Facts):
            block = Facts([(label, value) for label, value in block.items if gist(label)])
        elif isinstance(block, Panel):
            block = replace(block, blocks=[*simple_blocks(block.blocks)])
        elif isinstance(block, Steps):
            block = replace(block, steps=map(simple_step, block.steps))
        yield block


def simple_step(step: Step) -> Step:
    """Where panels have gone, those that are left share the width."""
    body = [b for b in simple_blocks(step.body) if not isinstance(b, Panel) or b.blocks]
    if len(body) < len(step.body):
        beside = [block for block in body if isinstance(block, Panel) and block.width < 12]
        width = {1: 12, 3: 4}.get(len(beside), 6)
        body = [
            replace(b, width=width) if isinstance(b, Panel) and b in beside else b for b in body
        ]
    return replace(step, lead=gist(step.lead), body=body)
