"""Which exercise a function answers, and what each of its parameters takes. Nothing is run."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import CodeType
from typing import Any

from tracer.errors import InputError, InputQuestion, choice
from tracer.exercises.tasks import METRIC, SIX, TASKS, Task, no_such_exercise
from tracer.measure.averages import AVERAGES
from tracer.options.metrics import find_metric
from tracer.phrases import listed, option, quoted

_PADDING = re.compile(
    r"calc(ulate)?|compute|get|my|find|and|of|score|metric|func(tion)?|fn|v?\d+|"
    r"manual|custom|scratch|from|numpy|np|fast|slow|naive|binary|index|coef(ficient)?"
)
_OTHER_NAMES = {
    "counts": ("counts", "confusion counts", "count cells", "cell counts", "tp fp tn"),
    "binary_metrics": ("binary metrics",),
    "classification_metrics": ("classification metrics", "multiclass metrics"),
    "roc_auc": ("roc auc", "auc roc", "auc", "auroc", "area under roc", "area under roc curve"),
    "average_precision": ("average precision", "avg precision", "ap"),
    "f1": ("f1", "f", "f measure", "f1 measure", "dice"),
    "mcc": ("mcc", "phi", "phi corr", "matthews", "matthews corrcoef", "matthews correlation"),
    "kappa": ("kappa", "cohen kappa", "cohens kappa"),
}
_PREDICTED = re.compile(
    r"pred|hat\b|guess|said|score|prob|output|estimate|hyp|\b(yp|ps?|s|sys(tem)?|response)\b"
)
_ACTUAL = re.compile(
    r"true|truth|actual|label|target|gold|real|expected|observed|\b(ref(erence)?s?|gt|yt|t|test)\b"
)
_NOT_ROWS = re.compile(
    r"\b([tf][pn][sr]?|(true|false) (pos|neg)\w*|prec(ision)?s?|rec(all)?s?|r|cm|matrix|confusion|"
    r"counts?|cells|num(erator)?|den(om(inator)?)?|total|n|points|rows|pairs|path)\b"
)
_OPTIONS = {
    "average": ("average", "avg", "averaging"),
    "pos_label": ("pos_label", "positive_label", "positive_class", "pos_class", "positive", "pos"),
    "beta": ("beta", "b"),
    "threshold": ("threshold", "thresh"),
}
_ROWS = ("labels", "said")
Parameter = inspect.Parameter


@dataclass(frozen=True)
class Subject:
    name: str
    function: Callable[..., Any]
    task: Task
    parameters: dict[str, Parameter]  # by what each takes: labels, said, or an option's key
    is_order_known: bool = True  # whether anything says which argument has the labels

    @property
    def exercise(self) -> str:
        return self.task.exercise


def recognise(name: str, function: Any, exercise: str | None = None) -> Subject | None:
    """None for a helper. Raises an InputQuestion if its name says what it is, but no more."""
    meant = _meant(name, function)
    task = meant
    if exercise is not None:
        task = _task_named(exercise, function)
        if meant and meant.exercise == task.exercise:
            task = replace(task, defaults=meant.defaults)  # as for macro_f1
    elif task and name != task.exercise:
        task = task.loosened()
    if task is None or (parameters := _parameters(function)) is None:
        return None
    if task.takes == "batches":
        return _of_a_class(name, function, task) if inspect.isclass(function) else None
    if inspect.isclass(function) or not (taken := _roles(parameters, task)):
        return None
    if task.exercise == "classification_metrics" and not task.feed and "average" not in taken:
        return None  # a name like the exercise's, for some other task
    if task.exercise == "f1" and "beta" in taken:
        task = replace(TASKS["fbeta"], defaults=task.defaults)
    if unknown := [p.name for p in parameters if _is_required(p) and p not in taken.values()]:
        raise InputQuestion(
            f"{quoted(name)} needs {listed(unknown)} as well as the two lists.",
            "tracer cannot tell what to pass there.",
            otherwise="Give each extra parameter a default value.",
        )
    if task.exercise == "fbeta" and "beta" not in taken:
        raise InputError(f"{quoted(name)} has no parameter for beta. Add one, named beta.")
    is_known = exercise is not None or name in SIX or any(_side(taken[r]) for r in _ROWS)
    return Subject(name, function, task, taken, is_known)


def choose(functions: Mapping[str, Any], exercise: str | None = None) -> list[Subject]:
    """What to test among these. Raises an InputQuestion if there is nothing."""
    found, doubts = _recognised(functions, None)
    if exercise is not None:
        key = _task_named(exercise, None).exercise
        named = {s.name: s.function for s in found if s.exercise.lower() == key.lower()}
        found, doubts = _recognised(named or functions, exercise)
        found = found if named else _outermost(found, functions)
        if len(found) > 1 and not named:
            raise InputQuestion(
                f"There are several functions that could be {key}.",
                "Which one should be tested?",
                (choice(each.name, function=each.name) for each in found),
                option="function",
            )
    if found := [*_without_helpers(found, functions)]:
        return found
    raise doubts[0] if doubts else _nothing_to_test(functions, exercise)


def names_in(function: Any) -> set[str]:
    """Every name that its source uses."""
    if inspect.isclass(function):
        return {name for each in vars(function).values() for name in _names(code_of(each))}
    return _names(code_of(function))


def unwrapped(function: Any) -> Any:
    while isinstance(function := inspect.unwrap(function), partial):
        function = function.func
    return function


def code_of(function: Any) -> CodeType | None:
    return getattr(unwrapped(function), "__code__", None)


def _names(code: CodeType | None) -> set[str]:
    if code is None:
        return set()
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names, *code.co_freevars}.union(*inner)


# A function's name


def _words(name: str) -> list[str]:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower().replace("_", " ").split()


def _meant(name: str, function: Any) -> Task | None:
    words = _words(name)
    if inspect.isclass(function):
        return SIX["Precision"] if "precision" in words else None
    if "binarymetrics" in "".join(words):
        return SIX["binary_metrics"]
    average = next((word for word in words if word in AVERAGES), None)
    rest = [word for word in words if word != average and not _PADDING.fullmatch(word)]
    key = find_metric(name, _OTHER_NAMES) or find_metric(" ".join(rest), _OTHER_NAMES)
    if key not in TASKS or words == ["f"]:  # f_score is F1, but f could be anything
        return None
    if average is None:
        return TASKS[key]
    can_average = key in METRIC and METRIC[key].averages
    return replace(TASKS[key], defaults={"average": average}) if can_average else None


def _task_named(exercise: str, function: Any) -> Task:
    key = exercise if exercise in TASKS else find_metric(exercise, _OTHER_NAMES)
    if key not in TASKS:
        raise no_such_exercise(exercise)
    return SIX["Precision"] if key == "precision" and inspect.isclass(function) else TASKS[key]


# Its parameters


def _parameters(function: Any) -> list[Parameter] | None:
    """A decorator that hides them is looked through, or else taken to pass two lists on."""
    try:
        every = [*inspect.signature(function).parameters.values()]
    except (TypeError, ValueError):
        return None
    named = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if named or not any(p.kind is p.VAR_POSITIONAL for p in every):
        return named
    held = inspect.getclosurevars(function).nonlocals if inspect.isfunction(function) else {}
    inner = [each for each in held.values() if inspect.isfunction(each) and each is not function]
    if len(inner) == 1:
        return _parameters(inner[0])
    return [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("labels", "predictions")]


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is Parameter.empty


def _side(parameter: Parameter) -> int:
    """1 if its name says predicted, -1 if it says actual, and otherwise 0."""
    text = " ".join(_words(parameter.name))
    if _PREDICTED.search(text):
        return 1
    return -1 if _ACTUAL.search(text) else 0


def _roles(parameters: list[Parameter], task: Task) -> dict[str, Parameter] | None:
    """In the order of the signature. None unless it takes two lists."""
    rows, rest = parameters[:2], parameters[2:]
    if rest and rows[0].name == "beta":
        rows, rest = parameters[1:3], [parameters[0], *parameters[3:]]
    if len(rows) < 2 or any(_NOT_ROWS.search(" ".join(_words(p.name))) for p in rows):
        return None
    order = _ROWS[::-1] if _side(rows[0]) > _side(rows[1]) else _ROWS
    names = {p.name: role for p, role in zip(rows, order)}
    names |= {p.name: key for p in rest for key, usual in _OPTIONS.items() if p.name in usual}
    for key, parameter in zip(task.defaults if task.exercise in SIX else (), rest):
        if key not in names.values():
            names.setdefault(parameter.name, key)
    return {names[p.name]: p for p in parameters if p.name in names}


def _of_a_class(name: str, cls: type, task: Task) -> Subject:
    update = _parameters(getattr(cls, "update_state", None)) or []
    usual = [Parameter(each, Parameter.POSITIONAL_ONLY) for each in ("y_true", "scores")]
    taken = _roles(update[1:3], task) or dict(zip(_ROWS, usual))
    made_with = sorted(_parameters(cls) or [], key=lambda p: "thresh" not in p.name)
    return Subject(name, cls, task, taken | dict(zip(["threshold"], made_with)))


# Among several


def _recognised(
    functions: Mapping[str, Any], exercise: str | None
) -> tuple[list[Subject], list[InputError]]:
    found, doubts = [], []
    for name, function in functions.items():
        if name.startswith("_") and len(functions) > 1:
            continue
        try:
            if subject := recognise(name, function, exercise):
                found.append(subject)
        except InputError as doubt:
            doubts.append(doubt)
    return found, doubts


def _used_by(name: str, functions: Mapping[str, Any]) -> set[str]:
    """The others that it calls, directly or not."""
    used, waiting = {name}, [name]
    while waiting:
        new = (names_in(functions[waiting.pop()]) & functions.keys()) - used
        used |= new
        waiting += new
    return used - {name}


def _outermost(found: list[Subject], functions: Mapping[str, Any]) -> list[Subject]:
    used = {name for each in found for name in _used_by(each.name, functions)}
    return [each for each in found if each.name not in used]


def _without_helpers(found: list[Subject], functions: Mapping[str, Any]) -> Iterator[Subject]:
    """A function that serves another is tested only if it is plainly an answer of its own."""
    for subject in found:
        served = [each for each in found if subject.name in _used_by(each.name, functions)]
        serves_an_exercise = any(each.exercise in SIX for each in served)
        if not served:
            yield subject
        elif subject.name in SIX:
            if subject.name != "counts" or _has_four_counts(subject.function):
                yield replace(subject, task=subject.task.loosened())
        elif subject.exercise in METRIC and subject.is_order_known and not serves_an_exercise:
            yield subject


def _has_four_counts(function: Any) -> bool:
    """As a helper, `counts` often has no TN, or has an order of its own."""
    try:
        returned = re.findall(r"return (.*)", inspect.getsource(function))
    except (OSError, TypeError):
        return False
    return any(re.search(r"\btp\b.*\bfp\b.*\bfn\b.*\btn\b", line, re.I) for line in returned)


def _nothing_to_test(functions: Mapping[str, Any], exercise: str | None) -> InputError:
    if not functions:
        return InputError("There is no function to test. Define one with def.")
    names = listed(functions)
    if exercise is not None:
        needs = (
            "a class with update_state, result and reset_state"
            if exercise == "Precision"
            else "a function that takes the labels, and the predictions or scores"
        )
        return InputError(f"The exercise {quoted(exercise)} needs {needs}. Found only {names}.")
    return InputQuestion(
        f"tracer cannot tell what to test from the names and parameters of {names}.",
        "Which exercise is this?",
        (choice(key, exercise=key) for key in SIX if _recognised(functions, key)[0]),
        f"For one metric, give its key, as in {option('exercise', 'recall')}.",
        "exercise",
    )
