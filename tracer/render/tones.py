"""The tones of a picture's marks: their SVG attributes, and their colours on a dark page."""

from functools import cache
from typing import NamedTuple


class Colour(NamedTuple):
    light: str
    dark: str
    dashes: str = ""  # of its lines, so that colour is not the only cue


# Each is also a CSS variable of every page. The four cells stay apart for colour-blind readers.
COLOURS = {
    "tp": Colour("#005fbf", "#63baee"),
    "fp": Colour("#9c4d00", "#f0b429"),
    "fn": Colour("#7d1550", "#f58aa4"),
    "tn": Colour("#5a5e66", "#d0d3d9"),
    "first": Colour("#00707a", "#4fd1c5"),
    "second": Colour("#6b3fc4", "#bda6ff", "7 6"),
    "third": Colour("#b3300f", "#ff9a76", "11 5 1 5"),
    "fourth": Colour("#4d6b00", "#b5d65a", "2 5"),
    "ink": Colour("#1b1f27", "#eceef2"),
    "soft": Colour("#555c68", "#aab0bb"),
    "line": Colour("#dedfe2", "#363a42"),
    "card": Colour("#fff", "#1a1c21"),  # the paper, as for a label on a solid area
}

Paint = dict[str, str | float]
OWN = "own"  # stands for the mark's colour
_PAPER = COLOURS["card"].light

_SHAPES: dict[str, Paint] = {
    "area": {"fill": OWN, "fill-opacity": 0.15},
    "line": {"fill": "none", "stroke": OWN, "stroke-width": 2.5},
    "dot": {"fill": OWN, "stroke": _PAPER, "stroke-width": 1},
    "label": {"fill": OWN, "font-weight": "bold"},
}
_EDGE: Paint = {"stroke": OWN, "stroke-width": 1}
_MANNERS: dict[str, dict[str, Paint]] = {
    "area": {
        "solid": {"fill-opacity": 0.85},
        "bar": {"fill-opacity": 0.25, **_EDGE},
        "hatched": {"fill-opacity": 0.1},
        "hollow": {"fill-opacity": 0.08, **_EDGE},
        "outline": {"fill-opacity": 0, "stroke": OWN, "stroke-width": 2},
        "dashed": {"stroke-dasharray": "5 4"},
    },
    "line": {
        "thin": {"stroke-width": 1.5},
        "bold": {"stroke-width": 4},
        "solid": {"stroke-dasharray": ""},
        "dashed": {"stroke-dasharray": "6 6"},
        "dotted": {"stroke-dasharray": "0.1 5"},
        "chance": {"stroke-width": 1.2, "stroke-dasharray": "3 5"},
        "rule": {"stroke-width": 1},
        "outline": {"stroke": "none"},
    },
    "dot": {
        "hollow": {"fill": _PAPER, "stroke": OWN, "stroke-width": 1.8},
        "outline": {"fill": "none", "stroke": OWN, "stroke-width": 2},
    },
    "label": {
        "start": {"text-anchor": "start"},
        "end": {"text-anchor": "end"},
        "quiet": {"font-weight": ""},
    },
}

# What a word means besides itself. A colour that the mark names comes first.
_MEANS = {
    "chance": "soft",
    "rule": "line",
    "quiet": "soft",
    "gap": "dotted",
    "whisker": "thin",
    "tail": "third solid",
    "size": "soft",
}


def _words(tone: str) -> list[str]:
    own = tone.split()
    return [*own, *(more for word in own for more in _MEANS.get(word, "").split())]


def colour_of(shape: str, tone: str) -> Colour:
    usual = "ink" if shape == "label" else "first"
    return COLOURS[next((word for word in _words(tone) if word in COLOURS), usual)]


def paint(shape: str, tone: str) -> Paint:
    """A mark's attributes. A word that no table has is only a class, for a script or a test."""
    colour, words = colour_of(shape, tone), _words(tone)
    found = _SHAPES[shape] | {"stroke-dasharray": colour.dashes if shape == "line" else ""}
    for manner, attributes in _MANNERS[shape].items():
        if manner in words:
            found |= attributes
    return {
        key: colour.light if value == OWN else value for key, value in found.items() if value != ""
    }


@cache
def palette() -> str:
    """The CSS that names each colour, and gives a picture its dark ones."""
    light = "".join(f"--{name}:{colour.light};" for name, colour in COLOURS.items())
    dark = "".join(f"--{name}:{colour.dark};" for name, colour in COLOURS.items())
    swaps = "".join(
        f'[{part}="{colour.light}"]{{{part}:var(--{name})}}'
        for name, colour in COLOURS.items()
        for part in ("fill", "stroke")
    )
    terms = "".join(f"[data-term|={name}]{{--term:var(--{name})}}" for name in COLOURS)
    on_a_dark_screen = "@media screen and (prefers-color-scheme:dark)"
    return f":root{{{light}}}{terms}{on_a_dark_screen}{{:root{{{dark}}}{swaps}}}"
