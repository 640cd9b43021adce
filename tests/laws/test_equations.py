"""Every printed equation is true to the places printed, and no table is empty."""

import ast
import math
import operator
import re
from fractions import Fraction

import pytest
from cases import LINES, each_case, output, page_of

NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?"
ARITHMETIC = rf"(?:{NUMBER}|sqrt|ln|\bx\b|[-+/^()*% ])+"
AFTER_WORDS = rf".*?[a-z]{{2}} (\(*\d[^a-wyzA-Z]* [-+x/] {ARITHMETIC})"
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def evaluate(side):
    """Exact but for roots and logarithms. None stands for a division by 0."""

    def value(node):
        match node:
            case ast.Constant(text):
                return Fraction(text)
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, sign, right):
                return OPERATORS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name(name), [argument]):
                return {"sqrt": math.sqrt, "ln": math.log}[name](value(argument))
        raise SyntaxError(side)

    source = re.sub(NUMBER, lambda found: repr(found[0].replace(",", "")), side.replace("*", ""))
    source = re.sub(r"('[^']*')%", r"(\1/'100')", source).replace("x", "*").replace("^", "**")
    try:
        return value(ast.parse(source.strip(), mode="eval").body)
    except ZeroDivisionError:
        return None


def equations_in(text):
    """The sides of each equation that are all arithmetic, where there are two or more."""
    for clause in re.split(r"\n|[.,;:] |\.$| {2,}| \| | and | \((?=[\d.]+ to)", text, flags=re.M):
        if " = " not in clause:
            continue
        first, *sides = clause.strip(" |").split(" = ")
        if after_words := re.fullmatch(AFTER_WORDS, first):
            first = after_words[1]
        sides[-1] = re.sub(r"(?<=[\d*]) [a-z]{2}.*", "", sides[-1])
        sides = [each for each in (first, *sides) if re.fullmatch(ARITHMETIC, each)]
        if len(sides) > 1:
            yield sides


def is_true(sides):
    """As a reader would find with a calculator, taking each number as it is printed."""
    *values, result = map(evaluate, sides)
    if None in (*values, result):
        return {*values} == {None} and (result is None or "*" in sides[-1])
    rounded = re.fullmatch(r"-?[\d,]+\.(\d+)\*?", sides[-1])
    margin = 0.500001 * 10 ** -(len(rounded[1]) if rounded else 3)
    whole = [evaluate(each) for each in sides if not re.search(r"\.|sqrt|ln", each)]
    return len({*whole}) <= 1 and all(abs(each - result) <= margin for each in values)


def as_set(element):
    """A working as it is drawn on a page, with its fractions stacked."""
    parts = [as_set(each) + (each.tail or "") for each in element]
    match element.get("class") or element.tag:
        case "frac":
            return "(({}) / ({}))".format(*parts)
        case "root":
            return f"sqrt({parts[1]})"
        case "sup":
            return f"^{element.text}"
        case "of":
            return f"{element.text_content()} "
    return (element.text or "") + "".join(parts)


def page_text(line):
    page = page_of(line)
    workings = page.xpath("//*[@role='math']")
    lines = [each.get("aria-label") for each in workings]  # what a screen reader says
    lines += map(as_set, workings)
    lines += map(as_set, page.xpath("(//p|//td|//dd)[not(.//*[@role])]"))
    signs = str.maketrans({"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "x", "²": "^2"})
    return "\n".join({" ".join(each.split()).translate(signs): None for each in lines})


def unwrapped(text):
    text = re.sub(r"(?<= [-+x/=])\n[ >]*", " ", text)
    return re.sub(r"\n[ >]*(?=[-+x/=] )", " ", text)


READERS = {
    "text": lambda line: unwrapped(output(line, "text")),
    "markdown": lambda line: re.sub(r"\\(.)|\*\*|`", r"\1", output(line, "markdown")),
    "html": page_text,
}


@each_case(lambda line: line != "formulas")
@pytest.mark.parametrize("format", READERS)
def test_every_equation_is_true(name, format):
    found = [*equations_in(READERS[format](LINES[name]))]
    assert found or (name.startswith(("compare", "quiz")) and format != "html")
    assert not [" = ".join(sides) for sides in found if not is_true(sides)]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("F1 = 2 x TP / (2 x TP + FP) = 2 x 1 / (2 x 1 + 1) = 2/3 = 0.667", True),
        ("F1 = 2/3 = 0.666", False),
        ("F1 = 2 x 1 / (2 x 1 + 2) = 2/3 = 0.667", False),
        ("F1 = 66,667 / 100,000 = 2/3 = 0.667", False),
        ("It gave ham a probability of 1 - 0.62 = 0.48. Then", False),
        ("precision at 5 = 3/5 = 0.600, standard deviation 0.1", True),
        ("MCC = -7 / sqrt(2^8) = -0.438", True),
        ("log penalty = -ln(0.5) = 0.301", False),
        ("precision = 0 / (0 + 0) = 0.000", False),
    ],
)
def test_the_calculator_tells_true_from_false(text, verdict):
    assert [*map(is_true, equations_in(text))] == [verdict]


@each_case()
def test_no_table_is_empty(name):
    line = LINES[name]
    tables = page_of(line).iter("table")
    assert not [each.text_content() for each in tables if not each.xpath(".//td")]
    assert not re.findall(r"(?m)^.*\n\|[-:|]+\|\n(?!\|)", output(line, "markdown"))
    assert not re.findall(r"(?m)^.*\n +-+  [- ]+\n(?! )", output(line, "text"))
