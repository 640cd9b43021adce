"""No command, kind or option can skip the laws."""

import pkgutil
from importlib import import_module

from cases import CASES

import tracer
from tracer.kinds.kind import Kind
from tracer.kinds.table import KINDS


def descendants(parent):
    for child in parent.__subclasses__():
        yield child
        yield from descendants(child)


def test_every_command_has_a_case():
    assert {*KINDS} <= {case.small.split()[0] for case in CASES.values()}


def test_every_kind_has_a_case():
    for module in pkgutil.walk_packages(tracer.__path__, "tracer."):
        import_module(module.name)
    assert {each.__name__ for each in descendants(Kind)} == {case.kind for case in CASES.values()}
