"""No command, kind or option can skip the laws."""

import pkgutil
from importlib import import_module

from cases import CASES, REQUESTS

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
    kinds = {each.__name__ for each in descendants(Kind)}
    kinds.remove("Report")  # of a learner's code: it reads no rows, and tests/exercises covers it
    assert kinds == {case.kind for case in CASES.values()}


def test_every_option_that_asks_for_a_value_has_a_case():
    """A new option goes in REQUESTS, or here."""
    changes_values = "positive classes threshold inclusive zero_division bins batch_size top_k"
    changes_values += " class_id num_thresholds curve from_logits"
    changes_the_view = "only sections brief simple steps figure title"
    asks_for_none = {*changes_values.split(), *changes_the_view.split()}
    offered = {
        (command.name, option.key)
        for command in KINDS.values()
        for group, options in command.groups.items()
        for option in options
        if group not in ("Input", "Reading", "Output") and option.key not in asks_for_none
    }
    offered.add(("sweep", "threshold"))  # elsewhere it only changes the values
    offered.remove(("calibration", "interval"))  # it sets the level of the bins' intervals
    assert offered == {*REQUESTS}
