"""The command line. Exit status: 0; 1 for a wrong answer or code; 2 for bad input or usage."""

import sys
from collections.abc import Iterator, Mapping
from importlib import import_module

import click

from tracer.commands.flags import usage_message
from tracer.commands.output import prepare_streams, tell
from tracer.commands.walkthroughs import walkthrough
from tracer.errors import InputError
from tracer.kinds.table import KINDS
from tracer.options.table import as_flag
from tracer.phrases import options_spelt, quoted

_MODULES = {  # of the commands that are not in the table of kinds
    "examples": "walkthroughs",
    "check": "practice",
    "quiz": "practice",
    "exercise": "exercises",
    "verify": "exercises",
    "worksheet": "homework",
    "mark": "homework",
    "init": "lessons",
    "build": "lessons",
    "playground": "lessons",
}


class _Commands(Mapping[str, click.Command]):
    """Each is declared only when it is asked for, so that a run loads no other."""

    def __getitem__(self, name: str) -> click.Command:
        if name in KINDS:
            return walkthrough(name)
        found: click.Command = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter([*KINDS, *_MODULES])

    def __len__(self) -> int:
        return len(KINDS) + len(_MODULES)


tracer = click.Group(
    "tracer",
    _Commands(),  # type: ignore[arg-type]  # no command is ever added
    help="Show, row by row, where a classification metric comes from.",
    epilog="Example: tracer trace --example spam",
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(package_name="metric-tracer")(tracer)


@options_spelt(as_flag)
def main(arguments: list[str] | None = None) -> None:
    prepare_streams()
    try:
        status = tracer.main(arguments, "tracer", standalone_mode=False, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
        status = 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tracer"
        status = _fail(f"{usage_message(error)} See '{command} --help'.")
    except InputError as error:
        status = _fail(str(error))
    except OSError as error:
        where = quoted(error.filename) if error.filename else "a file"
        status = _fail(f"Cannot use {where}: {error.strerror}. Check the path.")
    except MemoryError:
        status = _fail("There is not enough memory for this input. Take a sample of it.")
    except click.Abort:
        status = 130
    sys.exit(status or 0)


def _fail(message: str) -> int:
    tell(f"Error: {message}")
    return 2
