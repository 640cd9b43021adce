"""The command line. Exit status: 0; 1 for a wrong answer in `check`; 2 for bad input or usage."""

import sys

import click

from tracer.commands import homework, lessons, practice, walkthroughs
from tracer.commands.flags import usage_message
from tracer.commands.output import prepare_streams
from tracer.errors import InputError
from tracer.options.table import as_flag
from tracer.phrases import options_spelt, printable, quoted

tracer = click.Group(
    "tracer",
    [*walkthroughs.COMMANDS, *practice.COMMANDS, *homework.COMMANDS, *lessons.COMMANDS],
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
    click.echo(f"Error: {printable(message)}", err=True)
    return 2
