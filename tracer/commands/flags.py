"""Options become the flags of a command, in the groups that --help shows."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import click

from tracer.kinds.kind import Command
from tracer.kinds.table import KINDS
from tracer.options.declaration import Option, Repeated
from tracer.options.groups import Groups
from tracer.options.guesses import instead_of
from tracer.options.not_offered import not_offered, not_offered_here
from tracer.phrases import listed


class Flag(click.Option):
    def __init__(self, declaration: Option, group: str) -> None:
        self.declaration, self.group = declaration, group
        flags = [*declaration.flags] or [declaration.flag]
        settings: dict[str, Any] = {"required": declaration.required, "hidden": declaration.hidden}
        settings |= {"multiple": True, "callback": self._value}
        if not declaration.metavar:
            if declaration.off:
                flags[-1] += f"/{declaration.off}"
            settings["is_flag"] = True
        elif declaration.key == "format":
            settings["type"] = click.Choice([*declaration.choices], case_sensitive=False)
        else:
            settings["metavar"] = declaration.metavar
        super().__init__([*flags, declaration.key], **settings)

    def _value(self, ctx: click.Context, _: click.Parameter, values: tuple[Any, ...]) -> object:
        """A repeated flag is used each time, or refused."""
        declared, different = self.declaration, [*dict.fromkeys(values)]
        if not values:
            return declared.default
        if declared.repeats:
            return Repeated(values)
        if len(different) == 1:
            return different[0]
        if declared.joins:
            return ",".join(different)
        if declared.off:
            ctx.fail(f"{self.opts[-1]} and {declared.off} contradict each other. Give one.")
        ctx.fail(f"{self.opts[-1]} takes one value, but was given {listed(different)}. Give one.")

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        text = self.declaration.help
        self.help = text if isinstance(text, str) else text()
        if (default := self.declaration.default) is not None:
            if isinstance(default, bool):
                default = (self.opts if default else self.secondary_opts)[-1].removeprefix("--")
            self.help += f"  [default: {default}]"
        return super().get_help_record(ctx)


class Grouped(click.Command):
    allow_extra_args = True  # to be refused below, in better words

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            ctx.fail(
                f"There is more than was expected: {listed(extra)}. Put quotes round a name or a "
                "list that has spaces in it."
            )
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
    from difflib import get_close_matches

    if line := not_offered_here(ctx.command.name or "", typed):
        return f" {line}"
    flags = {flag for each in ctx.command.params for flag in (*each.opts, *each.secondary_opts)}
    if (meant := instead_of(typed)) and meant[1].split()[0] in flags:
        column = f"{meant[1].removesuffix('s')}-column"
        return f" Use {meant[1]}" + (f", or for a file {column}." if column in flags else ".")
    if owners := [k.name for k in KINDS.values() if typed in (o.flag for o in k.options.values())]:
        return f" It belongs to {' and '.join(owners)}."
    starts = sorted(flag for flag in flags if flag.startswith(typed) and len(typed) > 4)
    alike = get_close_matches(typed, flags, 1, 0.8) or starts
    return f" Did you mean {alike[0]}?" if alike else ""
