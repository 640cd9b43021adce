"""Which walkthrough explains which analysis."""

from functools import singledispatch
from importlib import import_module

from tracer.explain.blocks import Document

# By name, so that a command imports only the walkthrough that it shows.
_WALKTHROUGHS = {
    "Binary": "binary.walkthrough",
    "Multiclass": "multiclass.walkthrough",
    "Sweep": "sweep.walkthrough",
    "ClassSweeps": "sweep.classes",
    "Comparison": "compare.walkthrough",
    "Stream": "stream.walkthrough",
}


@singledispatch
def document_of(subject: object) -> Document:
    """A fresh document each time, since rendering one uses up its generators."""
    walkthrough = import_module(f"tracer.explain.{_WALKTHROUGHS[type(subject).__name__]}")
    document: Document = walkthrough.document(subject)
    return document
