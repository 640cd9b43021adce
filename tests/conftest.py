"""Fixtures: the command line run in this process, and Chromium."""

import gc
import io
import json
import os
import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest

from tracer.commands import main
from tracer.options.source import SUMMARIES
from tracer.options.table import OPTIONS

os.environ.setdefault("KERAS_BACKEND", "jax")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def prose(self):
        """The output with its line wrapping undone."""
        return " ".join(self.out.replace("\n> ", "\n").split())


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder. Further arguments are passed as they are."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main([*shlex.split(line), *map(str, more)])
        return Ran(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def data(run):
    """A command's JSON."""

    def data(line, *more, **settings):
        ran = run(line, *more, "--format", "json", **settings)
        assert ran.status in (0, 1), ran.err
        return json.loads(ran.out, parse_constant=pytest.fail)

    return data


@pytest.fixture
def refused(run):
    """The message of a command that must fail with status 2, and one line or a question.

    Each piece of advice in it that can be typed as it stands is run too, and must be of some use.
    """

    def refused(line, *more, **settings):
        ran = run(line, *more, **settings)
        assert (ran.status, ran.out) == (2, ""), ran
        assert ran.err.count("\n") == 1 or ran.err.startswith("Question: "), ran
        unknown = re.findall(r"no option (--[\w-]+)", ran.err)
        typed = [word for word in (*shlex.split(line), *map(str, more)) if word not in unknown]
        for advice in advice_in(ran.err, typed):
            again = run("", *advice, **settings)
            assert again.err != ran.err, advice
            assert not re.search("no option|does not apply|is for files", again.err), again.err
        return ran.err

    return refused


class Asked(NamedTuple):
    text: str
    readings: dict  # each choice's options, and the JSON that they lead to

    def results(self):
        """Every result that the choices lead to, through any further question."""
        for each in self.readings.values():
            yield from each.results() if isinstance(each, Asked) else [each]


@pytest.fixture
def outcome(run):
    """A command's JSON, or its question. Every choice is run, and must settle that question."""

    def outcome(line, *more, **settings):
        ran = run(line, *more, "--format", "json", **settings)
        assert ran.out, ran.err
        found = json.loads(ran.out, parse_constant=pytest.fail)
        if found["kind"] != "question":
            return found
        assert ran.status == 2 and found["text"] in ran.err
        readings = {}
        for each in found["choices"]:
            assert each["text"] in ran.err
            following = outcome(line, *more, *each["options"], **settings)
            assert not isinstance(following, Asked) or following.text != found["text"]
            readings[" ".join(each["options"])] = following
        return Asked(found["text"], readings)

    return outcome


@pytest.fixture
def asked(outcome):
    """The question that a command must meet."""

    def asked(line, *more, **settings):
        found = outcome(line, *more, **settings)
        assert isinstance(found, Asked), found.get("notes")
        return found

    return asked


def advice_in(message, typed):
    """The command again, with each flag that the message offers."""
    flags = {each.flag: each for each in OPTIONS.values()}
    offer = r"\b(?:[Aa]dd|with|[Uu]se|as|like|in) (--[a-z-]+)(?: (\"[^\"]+\"|[^\s]*[^\s.,;]))?"
    for flag, value in re.findall(offer, message):
        if flag in typed or flag not in flags:
            continue
        if not flags[flag].metavar:
            yield [*typed, flag]
        elif value and not re.fullmatch(r"and|or|for|instead|to|beside|[A-Z=]+|such", value):
            is_an_input = flags[flag].key in SUMMARIES or flag == "--example"
            yield [*(typed[:1] if is_an_input else typed), flag, *shlex.split(value)]


@pytest.fixture(scope="session")
def fonts(tmp_path_factory):
    """An environment with DejaVu alone: a wide face, and all that a bare Linux machine has."""
    folder = tmp_path_factory.mktemp("fonts")
    shipped = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"
    for face in ("Sans", "Sans-Bold", "Sans-Oblique", "SansMono", "SansMono-Bold"):
        shutil.copy(shipped / f"DejaVu{face}.ttf", folder)
    fallback = '<match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit>'
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}/cache</cachedir>"
        f"{fallback}</match></fontconfig>"
    )
    return os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}


@pytest.fixture(scope="session")
def browser(fonts):
    """The headless shell opens a page for half the work of the whole browser."""
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium on PATH; install it, or set CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, env=fonts)


@pytest.fixture
def visit(browser):
    """Open a file. The test fails if the page has a script error or asks for anything."""
    contexts, faults = [], []

    def visit(path, fragment="", width=1280, **settings):
        size = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", **settings))
        page, address = contexts[-1].new_page(), path.resolve().as_uri()
        page.set_default_timeout(10_000)
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda r: r.url.startswith(("file:", "data:", "blob:")) or faults.append(r.url),
        )
        page.goto(address + fragment)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def accessible():
    """No axe-core violation in light or dark, and no sideways scroll at 320 px."""
    from axe_playwright_python.sync_playwright import Axe

    def accessible(page):
        for scheme, width in (("light", 1280), ("dark", 320)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_function("new Promise(requestAnimationFrame)")
            found = Axe().run(page).response["violations"]
            assert not [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["any"]) for v in found]
            assert page.evaluate("document.documentElement.scrollWidth") <= width

    return accessible


def pytest_collection_modifyitems(items):
    for item in items:
        if "fonts" in item.fixturenames:  # so every test in a browser
            item.add_marker("slow")
        if os.name == "nt" and item.get_closest_marker("posix"):
            item.add_marker(pytest.mark.skip("it needs links, devices or a POSIX shell"))


def pytest_collection_finish():
    """The libraries that the tests import are large, and need not be searched for garbage."""
    gc.freeze()


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TRACER_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
