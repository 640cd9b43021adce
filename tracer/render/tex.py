"""A working as TeX, in the few commands that GitHub, pandoc and LaTeX all know.

Only our own symbols and numbers go in. A working's name may be the user's, and stays outside.
"""

import re

from tracer.explain.blocks import Working
from tracer.measure.formula import Expr

_BETWEEN = {"+": " + ", "-": " - ", "x": r" \times "}
_NUMBER = re.compile(r"(-?[\d,.]+)(?:e(-?\d+))?(\*?)")
_SIGNS = {" x ": r"} \times \text{", "^2": r"}^{2}\text{", "_": " "}


def _leaf(text: str) -> str:
    if found := _NUMBER.fullmatch(text):
        digits, power, star = found.groups()
        scale = rf" \times 10^{{{power}}}" if power else ""
        return digits.replace(",", "{,}") + scale + (r"^{\ast}" if star else "")
    if text == "beta":
        return r"\beta"
    for sign, written in _SIGNS.items():
        text = text.replace(sign, written)
    return rf"\text{{{text}}}"


def tex(formula: Expr) -> str:
    parts = [
        rf"\left({tex(arg)}\right)" if formula.brackets(place, stacked=True) else tex(arg)
        for place, arg in enumerate(formula.args)
    ]
    if formula.op == "/":
        return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
    if formula.op == "sqrt":
        return rf"\sqrt{{{parts[0]}}}"
    if formula.op == "squared":
        return f"{{{parts[0]}}}^{{2}}"
    return _BETWEEN[formula.op].join(parts) if formula.op else _leaf(formula.text)


def equation(working: Working) -> str:
    """All that follows the first equals sign. LibreOffice cannot open a formula with one."""
    result = [_leaf(working.result)] if working.result else []
    return "$" + " = ".join([*map(tex, working.forms), *result]) + "$"
