"""Options become the flags of a command, in the groups that --help shows."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import Any

import click

from tracer.errors import Note
from tracer.kinds.kind import Command
from tracer.kinds.table import KINDS
from tracer.options.declaration import Option, Repeated
from tracer.options.groups import Groups
from tracer.options.guesses import instead_of
from tracer.options.not_offered import not_offered, not_offered_here
from tracer.phrases import listed, quoted


class Flag(click.Option):
    def __init__(self, declaration: Option, group: str) -> None:
        self.declaration, self.group = declaration, group
        flags, default = [*declaration.flags] or [declaration.flag], declaration.default
        settings: dict[str, Any] = {"required": declaration.required, "hidden": declaration.hidden}
        if not declaration.metavar:
            flags[-1] += f"/{declaration.off}" if declaration.off else ""
            settings |= {"is_flag": True, "default": default}
        elif declaration.key == "format":
            settings["type"] = click.Choice([*declaration.choices], case_sensitive=False)
        else:
            settings |= {"metavar": declaration.metavar, "multiple": True, "callback": self._value}
            settings |= {"default": [default]} if default else {}
        super().__init__([*flags, declaration.key], show_default=default is not None, **settings)

    def _value(self, ctx: click.Context, _: click.Parameter, values: tuple[str, ...]) -> object:
        if self.declaration.repeats or not values:
            return Repeated(values) or None
        if len({*values}) > 1:
            text = f"{self.opts[-1]} takes one value, so only {quoted(values[-1])} was used and "
            note = Note(f"{text}{listed(values[:-1])} was ignored.", True)
            ctx.meta.setdefault("given twice", []).append(note)
        return values[-1]

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        text = self.declaration.help
        self.help = text if isinstance(text, str) else text()
        return super().get_help_record(ctx)


class Grouped(click.Command):
    allow_extra_args = True  # to be refused below, in better words

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            ctx.fail(
                f"There is more than was expected: {listed(extra)}. Put quotes round a name or a "
                "list that has spaces in it."
            )
        doubts = tuple(ctx.meta.pop("given twice", ()))
        if "file" in ctx.params:
            ctx.params["doubts"] = doubts
        for doubt in doubts if "file" not in ctx.params else ():
            click.echo(f"Warning: {doubt.text}", err=True)
        return extra

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for title, members in groupby(options, lambda each: getattr(each, "group", "Help")):
            with formatter.section(title):
                formatter.write_dl([*filter(None, (each.get_help_record(ctx) for each in members))])


def command(
    example: str, groups: Groups, files: Sequence[str] = ("file",), **settings: Any
) -> Callable[[Callable[..., Any]], Grouped]:
    """It takes the files, or none, if it has the group Input."""
    parameters: list[click.Parameter] = (
        [click.Argument([key], required=False) for key in files] if "Input" in groups else []
    )
    parameters += [Flag(each, title) for title, members in groups.items() for each in members]
    return click.command(
        cls=Grouped, params=parameters, epilog=f"Example: tracer {example}", **settings
    )


def command_for(made: Command) -> Callable[[Callable[..., Any]], Grouped]:
    return command(made.example, made.groups, made.files, name=made.name, help=made.help)


def usage_message(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        return f"There is no option {error.option_name}.{_instead(error.option_name, error.ctx)}"
    unknown = re.match(r"No such command '(.*?)'", error.message)
    return (unknown and not_offered(unknown[1])) or " ".join(error.format_message().split())


def _instead(typed: str, ctx: click.Context) -> str:
    """Only a flag that is spelled nearly alike, or that means the same, is offered."""
    if line := not_offered_here(ctx.command.name or "", typed):
        return f" {line}"
    flags = {flag for each in ctx.command.params for flag in (*each.opts, *each.secondary_opts)}
    if (meant := instead_of(typed)) and meant[1].split()[0] in flags:
        column = f"{meant[1].removesuffix('s')}-column"
        return f" Use {meant[1]}" + (f", or for a file {column}." if column in flags else ".")
    if owners := [k.name for k in KINDS.values() if typed in (o.flag for o in k.options.values())]:
        return f" It belongs to {' and '.join(owners)}."
    starts = sorted(flag for flag in flags if flag.startswith(typed) and typed[4:])
    alike = get_close_matches(typed, flags, 1, 0.8) or starts
    return f" Did you mean {alike[0]}?" if alike else ""
