"""A small change to a model solution fails, unless a wider comparison finds no difference."""

import ast
import copy
from random import Random

import numpy as np
import pytest
from exercises.learners import attempt, loaded

from tracer.exercises.judge import examine
from tracer.exercises.ladder import LADDER
from tracer.exercises.recognition import recognise

OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult, ast.Div),
    (ast.Eq, ast.NotEq, ast.Gt, ast.GtE, ast.Lt),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
]


def changes(tree):
    """Every change of one operator, name or constant: the node's place, a field and its value."""
    local = {
        node: sorted(
            {
                n.id
                for n in ast.walk(function)
                if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
            }
            | {a.arg for a in function.args.args}
        )
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for statement in function.body
        for node in ast.walk(statement)
    }
    for at, node in enumerate(ast.walk(tree)):
        operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
        for kind in (k for group in OPERATORS if type(operator) in group for k in group):
            if kind is not type(operator):
                yield (at, "ops", [kind()]) if isinstance(node, ast.Compare) else (at, "op", kind())
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            yield from ((at, "value", node.value + step) for step in (-1, 1))
        if isinstance(node, ast.Name) and node.id in local.get(node, ()):
            others = [name for name in local[node] if name != node.id]
            yield from ((at, "id", name) for name in Random(at).sample(others, min(1, len(others))))


def mutants(source, count):
    tree = ast.parse(source)
    every = [*changes(tree)]
    for at, field, value in Random(34).sample(every, min(count, len(every))):
        changed = copy.deepcopy(tree)
        setattr([*ast.walk(changed)][at], field, value)
        yield ast.unparse(changed)


def result(name, function, seed):
    """On an input that is made here, and owes nothing to the judge's own."""
    random = Random(seed)
    rows = random.choice([2, 3, 5, 8, 20, 60])

    def column(values):
        return random.choices(values, [random.random() ** 2 for _ in values], k=rows)

    scores = [round(random.random(), random.randint(0, 2)) for _ in range(rows)]
    if name == "classification_metrics":
        classes = random.sample(range(-4, 9), random.randint(1, 6))
        options = {"average": random.choice(["micro", "macro", "weighted", "binary"])}
        options |= {"pos_label": random.choice([*classes, 1])}
        given = dict(random.sample(sorted(options.items()), random.randint(0, 2)))
        return function(column(classes), column(classes), **given)
    if name == "Precision":
        metric, results = function(*random.choice([(), (random.choice(scores),)])), []
        for _ in range(4):
            results.append(metric.result())
            metric.update_state(column([0, 1]), random.sample(scores, rows))
            results.append(metric.result())
            if random.random() < 0.3:
                metric.reset_state()
        return results
    if name in ("roc_auc", "average_precision"):
        return function(
            random.sample([1, int(name != "roc_auc"), *column([0, 1])[2:]], rows), scores
        )
    form = np.array if name == "binary_metrics" else list
    return function(form(column([0, 1])), form(column([0, 1])))


@pytest.mark.parametrize("exercise", LADDER, ids=lambda each: each.name)
@pytest.mark.parametrize("count", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_a_changed_solution_fails_or_is_equivalent(exercise, count):
    name = exercise.name
    model = loaded(exercise.solution)[name]
    assert examine(recognise(name, model), attempt).passed
    failed = 0
    for source in mutants(exercise.solution, count):
        changed = loaded(source)[name]
        if not examine(recognise(name, changed), attempt).passed:
            failed += 1
            continue
        for seed in range(500):
            right = pytest.approx(result(name, model, seed), abs=1e-6)
            assert result(name, changed, seed) == right, source
    assert failed >= count // 3
