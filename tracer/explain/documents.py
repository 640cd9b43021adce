"""Which walkthrough explains which analysis."""

from functools import singledispatch

from tracer.explain.binary import walkthrough as binary
from tracer.explain.blocks import Document
from tracer.explain.compare import walkthrough as compare
from tracer.explain.multiclass import walkthrough as multiclass
from tracer.explain.stream import walkthrough as stream
from tracer.explain.sweep import classes
from tracer.explain.sweep import walkthrough as sweep


@singledispatch
def document_of(subject: object) -> Document:
    """A fresh document each time, since rendering one uses up its generators."""
    raise NotImplementedError(type(subject))


for _kind in (binary, classes, compare, multiclass, stream, sweep):
    document_of.register(_kind.document)
