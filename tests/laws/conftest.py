"""The cases in which a law is known not to hold."""

import re

import pytest

KNOWN = {
    r"a brief page-": "a brief page has no answer",
    r"the answer-.*(--by site|--beta 0.5 --|--min-recall 0.9|--top 10|compare.*--interval)": (
        "one option pushes out another's value"
    ),
    r"a brief text-.*--top 10,25%": "a brief text lacks the precision of the top rows",
}


def pytest_collection_modifyitems(items):
    for item in items:
        for pattern, reason in KNOWN.items():
            if item.path.parent.name == "laws" and re.search(pattern, item.name):
                item.add_marker(pytest.mark.xfail(reason=reason, strict=False))
