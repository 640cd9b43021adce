"""A page as its reader sees it: each step's numbers, lit cells and marks, read from the HTML."""

import math
import re
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import lxml.html
import numpy as np
import pytest
from bs4 import BeautifulSoup


def text_of(element):
    return " ".join(element.get_text().split())


def number(text):
    """The first number in some text, with its sign and without its separators."""
    return float(re.search(r"[+-]?\d[\d,]*\.?\d*", text)[0].replace(",", ""))


def printed(value):
    """What a value may be printed as: it is rounded to three places or more."""
    return pytest.approx(float(value), abs=0.0005001)


def placed(points):
    """What some points of a plot may be drawn at."""
    return [pytest.approx(point, abs=0.0001) for point in points]


def recount(actual, predicted):
    pairs = [(bool(a), bool(p)) for a, p in zip(actual, predicted, strict=True)]
    cells = {"TP": (True, True), "FP": (False, True), "FN": (True, False), "TN": (False, False)}
    return {cell: pairs.count(pair) for cell, pair in cells.items()}


def share(top, bottom):
    return Fraction(top, bottom) if bottom else math.nan


class Cell(NamedTuple):
    count: float
    states: set
    tokens: list


class Drawn(NamedTuple):
    points: list  # from 0 to 1, with y upwards
    tones: set
    text: str
    term: str
    shade: float

    @property
    def area(self):
        """Its share of the picture's area."""
        edges = zip(self.points, [*self.points[1:], self.points[0]])
        return abs(sum(x * to_y - to_x * y for (x, y), (to_x, to_y) in edges)) / 2


class Picture:
    """Takes an <svg> of a page, or the text of a figure's file."""

    def __init__(self, svg, moment=math.inf):
        self.svg = BeautifulSoup(svg, "html.parser").svg if isinstance(svg, str) else svg
        self.moment, self.alt = moment, self.svg["aria-label"]

    def texts(self, selector="text"):
        return [text_of(each) for each in self.svg.select(selector) if self._shows(each)]

    def scaled(self, selector):
        """The points of each mark, with heights as shares of the highest rule of the axis."""
        rules = re.findall(r"M0 ([\d.]+)h", self.svg.select_one(".axes + path")["d"])
        top = 1 - min(map(float, rules)) / int(self.svg.select_one(".axes")["height"])
        return [[(x, y / top) for x, y in mark.points] for mark in self.marks(selector)]

    def legend(self):
        """The words of each key, by its tone."""
        return {key["data-key"]: text_of(key) for key in self.svg.select("[data-key]")}

    def marks(self, selector):
        shown = filter(self._shows, self.svg.select_one(".marks").select(selector))
        return [*map(self._read, shown)]

    def _shows(self, mark):
        return int(mark.get("data-since", 0)) <= self.moment <= float(mark.get("data-until", "inf"))

    def _read(self, mark):
        area = self.svg.select_one(".axes")
        across, down = (mark.get(f"c{axis}") or mark.get(axis) for axis in "xy")
        pairs = [pair.split(",") for pair in (mark.get("points") or f"{across},{down}").split()]
        return Drawn(
            [(float(x) / int(area["width"]), 1 - float(y) / int(area["height"])) for x, y in pairs],
            {*mark.get("class", ())},
            mark.text,
            mark.get("data-term", ""),
            float(mark.get("fill-opacity") or mark.parent.get("fill-opacity", 1)),
        )


class Part:
    """Any part of a page."""

    def __init__(self, soup, moment=math.inf):
        self.soup, self.moment = soup, moment

    @property
    def text(self):
        return text_of(self.soup)

    def matrices(self):
        """Each matrix, as its rows of cells."""

        def cell(td):
            tokens = [int(token.text) for token in td.select(".tokens i")]
            return Cell(number(text_of(td.select_one(".count span") or td)), {*td["class"]}, tokens)

        return [
            [[*map(cell, row.select("td"))] for row in table.select("tr")[1:]]
            for table in self.soup.select("table.matrix")
        ]

    def axes(self):
        """The names down the side of the first matrix, and those across its top."""
        table = self.soup.select_one("table.matrix")
        return [[*map(text_of, table.select(f"th[scope={side}]"))] for side in ("row", "col")]

    def cells(self, place=0):
        """A 2 by 2 matrix by the names of its cells, each checked to stand in its own corner."""
        (tp, fn), (fp, tn) = self.matrices()[place]
        cells = {"TP": tp, "FP": fp, "FN": fn, "TN": tn}
        assert all(name.lower() in cell.states for name, cell in cells.items())
        return cells

    def counts(self, place=0):
        return {name: cell.count for name, cell in self.cells(place).items()}

    def marked(self, state):
        return {name for name, cell in self.cells().items() if state in cell.states}

    def lit(self):
        """The row and column of each lit cell of the first matrix."""
        rows = enumerate(self.matrices()[0])
        return [(a, b) for a, row in rows for b, cell in enumerate(row) if "lit" in cell.states]

    def values(self):
        """Each working's value by its name. It is nan where the working gives none."""
        found = {}
        for working in self.soup.select(".working"):
            value = working.select_one(".math > span > strong")
            found[text_of(working.select_one(".of"))] = number(value.text) if value else math.nan
        return found

    def table(self, *headings):
        """The first table that has these headings, as a dictionary for each row."""
        for table in self.soup.select("table"):
            head = [*map(text_of, table.select("thead th"))]
            if head and {*headings} <= {*head}:
                rows = table.select(":scope > tr, :scope > tbody > tr")
                return [dict(zip(head, map(text_of, row.select("td")))) for row in rows]
        raise AssertionError(f"No table has {headings}")

    def picture(self, name):
        return Picture(self.soup.select_one(f"figure.{name} > svg"), self.moment)

    def marks(self, plot, selector):
        """The points of each mark that shows at this moment."""
        return [mark.points for mark in self.picture(plot).marks(selector)]


class Step(Part):
    """It is parsed only when it is looked at, and so is a page."""

    def __init__(self, attributes, status, panels):
        found = dict(re.findall(r'data-([\w-]+)(?:="([^"]*)")?', attributes))
        self._status, self._panels = status, [panels[int(at)] for at in found["panels"].split()]
        self.moment, self.is_error = float(found.get("moment", "inf")), "error" in found
        self.works = found.get("works", "").split()

    @cached_property
    def soup(self):
        return BeautifulSoup("".join(self._panels), "lxml")

    def _says(self, part):
        [found] = lxml.html.fromstring(self._status).find_class(part)
        return " ".join(found.text_content().split())

    @cached_property
    def title(self):
        return self._says("title")

    @cached_property
    def lead(self):
        return self._says("lead")


class Page(Part):
    """Takes a walkthrough, or its HTML."""

    moment = math.inf

    def __init__(self, walkthrough):
        self.html = walkthrough if isinstance(walkthrough, str) else walkthrough.to_html()

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "lxml")

    @cached_property
    def steps(self):
        panels = re.findall(r"(?s)<template data-panel>(.*?)</template>", self.html)
        frames = re.findall(r"(?s)<template([^>]* data-panels=[^>]*)>(.*?)</template>", self.html)
        return [Step(attributes, status, panels) for attributes, status in frames]

    def _part(self, path):
        """Only this part becomes soup, which is slow to make."""
        found = lxml.html.fromstring(self.html).xpath(path)[0]
        return Part(BeautifulSoup(lxml.html.tostring(found, encoding=str, with_tail=False), "lxml"))

    @cached_property
    def article(self):
        return self._part("//article")

    @cached_property
    def answer(self):
        return self._part("//*[@aria-label='Answer']")

    def behind(self, door):
        """The panel that opens when this link is pressed."""
        return self._part(f"//*[@id='{door['href'].removeprefix('#')}']")

    def titled(self, pattern):
        """The steps whose titles match. There must be some."""
        found = [step for step in self.steps if re.search(pattern, step.title, re.I)]
        assert found, f"No {pattern} in {[step.title for step in self.steps]}"
        return found


def agrees(shown, expected):
    """Whether each expected value is shown under its name. nan stands for no value."""
    for name, value in expected.items():
        assert math.isnan(shown[name]) if math.isnan(value) else shown[name] == printed(value), name
    return True


def solved(given):
    """The one table of a `backwards` problem. Its facts are linear, so NumPy finds it."""
    sums = {
        "TP": "1000", "FP": "0100", "FN": "0010", "TN": "0001", "total": "1111", "errors": "0110",
        "actual positives": "1010", "predicted positives": "1100", "predicted negatives": "0011",
        "recall": "1000/1010", "precision": "1000/1100", "specificity": "0001/0101",
        "NPV": "0001/0011", "accuracy": "1001/1111", "prevalence": "1010/1111",
    }  # fmt: skip
    rows, sides = [], []
    for name, text in given.items():
        top, *bottom = (np.array([*map(int, part)]) for part in sums[name].split("/"))
        rows.append(top - float(text) * bottom[0] if bottom else top)
        sides.append(0 if bottom else float(text))
    tp, fp, fn, tn = map(round, np.linalg.solve(rows, sides))
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "f1": 2 * tp / (2 * tp + fp + fn)}
