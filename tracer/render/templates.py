"""The Jinja2 environment that every format starts from."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from tracer import assets
from tracer.explain.words import advised, plain, sentence
from tracer.phrases import printable


class _Compiled(FileSystemBytecodeCache):
    """Compiling a page's templates takes longer than drawing it, so they are kept between runs."""

    def get_source_checksum(self, source: str) -> str:
        """The code also depends on Jinja2, and on the settings in this file."""
        stamps = [os.path.getmtime(path) for path in (jinja2.__file__, __file__)]
        return super().get_source_checksum(f"{stamps}{source}")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # as on a full disk
            super().dump_bytecode(bucket)


def environment(autoescape: bool, **filters: Callable[..., Any]) -> Environment:
    env = Environment(
        loader=FileSystemLoader(assets.folder("templates")),
        autoescape=autoescape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves in one run
    )
    with suppress(OSError, RuntimeError):  # there is no temporary folder that is the user's alone
        env.bytecode_cache = _Compiled(pattern=f"tracer-%s-{autoescape}.cache")
    env.filters.update(filters, kind=_kind, plain=plain, printable=printable, spans=sentence)
    env.globals.update(verbatim=_verbatim, advised=advised)
    env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return env


@cache
def _verbatim(name: str) -> Markup:
    """A stylesheet or a script, which is not a template and need not be compiled.

    Every page carries a copy, so its lines of comment and its spare spaces are left out.
    """
    text = (assets.folder("templates") / name).read_text("utf-8")
    text = re.sub(r"(?m)^ *(//.*\n|/\*.*\*/\n|\n)?", "", text)
    return Markup(re.sub(r" (?=[{}])|(?<=[{;:,]) ", "", text) if name.endswith(".css") else text)


def _kind(block: object) -> str:
    """The name of the macro that renders this block."""
    return type(block).__name__.lower()
