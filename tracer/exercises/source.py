"""A learner's file, as they have it: run a statement at a time, and then its functions tried.

A finding with no exercise is about the file itself, which Python could not run to its end.
"""

import __future__

import ast
import inspect
import linecache
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from types import CodeType, ModuleType
from typing import Any

from tracer.errors import InputError
from tracer.exercises.findings import Call, Finding, Raised
from tracer.exercises.recognition import choose
from tracer.exercises.running import OnCall, judged, module_of, outcome, stopped
from tracer.phrases import listed, option, quoted, shortened

_MODULE = "__learner__"  # neither __main__, nor a name that a library could have
_DEFINITIONS = ast.FunctionDef | ast.ClassDef
# Below the last function, these are no fault: the file runs well for someone at a keyboard.
_OF_A_DEMO = {"EOFError": "waits for someone to type", "SystemExit": "ends the program"}
_MOVE_IT = (
    "tracer runs the whole file. If this line is part of your own tests, you can move it into a "
    'block that tracer does not run. That block starts with: if __name__ == "__main__":'
)


def examine_source(
    text: str,
    filename: str,
    function: str | None = None,
    exercise: str | None = None,
    on_call: OnCall = lambda _: None,
    given_up: Sequence[Finding] = (),
) -> list[Finding]:
    """Runs the text in this process. Raises an InputError if it cannot tell what to test.

    `on_call` hears of each statement and each call before it runs. Whoever ends the process
    during one passes it to `running.stopped`. They may then start again with that finding in
    `given_up`, to have the rest of the file judged.
    """
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = filename
    slips, is_loaded = _load(text, filename, vars(module), on_call, given_up)
    if not is_loaded:
        return slips[-1:]
    try:
        own = _own(vars(module), filename, on_call)
        subjects = choose(_named(own, function) if function else own, exercise)
    except InputError:
        if slips and not slips[0].passed:  # which may be why there is nothing to test
            return slips[:1]
        raise
    known = {each.name: each for each in given_up if each.exercise}
    findings = [known.get(each.name) or judged(each, _MODULE, on_call) for each in subjects]
    return _with_slip(findings, slips[0]) if slips else findings


def _load(
    text: str, filename: str, names: dict[str, Any], on_call: OnCall, given_up: Sequence[Finding]
) -> tuple[list[Finding], bool]:
    """The statements that failed, and whether the functions can be tried all the same.

    They can after a learner's own test, which often fails on the very fault that is sought.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    linecache.cache[filename] = (len(text), None, [f"{line}\n" for line in lines], filename)
    try:
        statements = _compiled(text, filename)
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None)
        wrong = linecache.getline(filename, line or 0).strip()
        why = Raised(type(error).__name__, getattr(error, "msg", str(error)), line, wrong)
        return [stopped(_step(filename, wrong), why)], False
    hung = {each.failures[0].call: each for each in given_up if not each.exercise}
    slips: list[Finding] = []
    definitions = (each for each, _ in statements if isinstance(each, _DEFINITIONS))
    foot = max((each.lineno for each in definitions), default=len(lines))
    for statement, code in statements:
        step = _step(filename, lines[statement.lineno - 1].strip())
        if step.text in hung:
            slips.append(hung[step.text])
        elif hung and slips and _is_a_test(statement):
            continue  # it may well hang too
        else:
            on_call(step)
            if not (raised := outcome(partial(exec, code, names), _MODULE)):
                continue
            is_a_demo = statement.lineno > foot and raised.type in _OF_A_DEMO
            slips.append(replace(stopped(step, raised), passed=is_a_demo))
        if _is_needed_import(statement, [each for each, _ in statements]):
            return slips, False
    return slips, True


def _is_needed_import(statement: ast.stmt, every: list[ast.stmt]) -> bool:
    """A library that only their own tests use is no reason to leave the functions untried."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    nodes = (node for each in every if not _is_a_test(each) for node in ast.walk(each))
    used = {"*", *(node.id for node in nodes if isinstance(node, ast.Name))}
    return any((each.asname or each.name.partition(".")[0]) in used for each in statement.names)


def _is_a_test(statement: ast.stmt) -> bool:
    is_main = isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)
    return is_main or isinstance(statement, ast.Expr | ast.Assert)


def _compiled(text: str, filename: str) -> list[tuple[ast.stmt, CodeType]]:
    with warnings.catch_warnings(action="ignore"):
        whole = compile(text, filename, "exec", dont_inherit=True)
        flags = whole.co_flags & __future__.annotations.compiler_flag
        return [
            (each, compile(ast.Module([each], []), filename, "exec", flags, dont_inherit=True))
            for each in ast.parse(text, filename).body
        ]


def _step(filename: str, text: str) -> Call:
    return Call(PurePath(filename).name, "", 0, {}, text, None)


def _own(names: dict[str, Any], filename: str, on_call: OnCall) -> dict[str, Any]:
    """What the file defines and does not merely import, with a practice site's methods."""
    own = {
        name: each for name, each in names.items() if callable(each) and module_of(each) == _MODULE
    }
    if not inspect.isclass(site := own.get("Solution")):
        return own
    del own["Solution"]
    on_call(_step(filename, "Solution()"))
    if isinstance(solution := outcome(site, _MODULE), Raised):
        raise InputError(
            f"Solution() raised {solution.type}: {solution.message}. Its methods can be tried "
            "only if Solution() works with no arguments."
        )
    methods = inspect.getmembers(solution, inspect.isroutine)
    return own | {name: each for name, each in methods if not name.startswith("__")}


def _named(own: dict[str, Any], function: str) -> dict[str, Any]:
    name = function.removeprefix("Solution.")
    if name not in own:
        instead = f"Give {option('function')} one of {listed(own)}." if own else "Write it first."
        raise InputError(f"The file defines no function {quoted(function)}. {instead}", "function")
    return {name: own[name]}


def _with_slip(findings: list[Finding], slip: Finding) -> list[Finding]:
    """A line of the file that failed is a fault of its own, unless a function may be to blame."""
    failure = slip.failures[0]
    first = next((each for each in findings if not each.passed), findings[0])
    if slip.passed and failure.error:
        remark = f"tracer skipped this line, because it {_OF_A_DEMO[failure.error.type]}: "
    elif first.passed:
        return [*findings, replace(slip, failures=(replace(failure, note=_MOVE_IT),))]
    else:
        remark = "This line of your file fails too: "
    remark += shortened(failure.call, 200)
    return [
        replace(each, remarks=(*each.remarks, remark)) if each is first else each
        for each in findings
    ]
