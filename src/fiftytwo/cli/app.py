"""The tree of commands. A command's module is imported only when it is needed."""

from importlib import import_module
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperCommand, TyperGroup

from fiftytwo import FiftyTwoError
from fiftytwo.cli import contents
from fiftytwo.cli.man_page import man_page
from fiftytwo.cli.options import option

_SETTINGS = {"help_option_names": ["-h", "--help"]}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value is refused a second, which would replace the first."""
        args = self._with_joke_deals(args)
        single = [each for each in self.params if each.opts[0][0] == "-" and not each.multiple]
        for param in single:
            param.multiple = True
        try:
            given = self.make_parser(ctx).parse_args(args=list(args))[0]
        finally:
            for param in single:
                param.multiple = False
        for param in single:
            values = list(dict.fromkeys(given.get(param.name or "", ())))
            if len(values) > 1 and not ctx.resilient_parsing:
                hint = f"; --mix {','.join(values)} deals some of each" * (param.name == "example")
                raise FiftyTwoError(
                    f"{param.opts[0]} takes one value, but is given {values[0]!r} and "
                    f"{values[1]!r}{hint if ctx.info_name == 'deal' else ''}"
                )
        return super().parse_args(ctx, args)

    def _with_joke_deals(self, args: list[str]) -> list[str]:
        """FreeCell's deals -1 and -2 would pass for options, and get no message of their own."""
        if not any(
            each.metavar in ("N", "N|FILE") and each.opts[0][0] != "-" for each in self.params
        ):
            return args
        valued = {
            flag for each in self.params if not getattr(each, "is_flag", True) for flag in each.opts
        }
        return [
            f"#{word}" if word in ("-1", "-2") and before not in valued else word
            for before, word in zip(["", *args], args, strict=False)
        ]


def load_command(place: str, name: str | None = None, **listing: Any) -> Any:
    """Make a command of `module:function`, where the module is in this package."""
    module_name, function = place.split(":")
    module = import_module(f"{__package__}.{module_name}")
    holder = typer.Typer(add_completion=False)
    command = getattr(module, function)
    settings = _SETTINGS | getattr(command, "context_settings", {})
    holder.command(name, cls=_Command, context_settings=settings, **listing)(command)
    return typer.main.get_command(holder)


class _LazyGroup(TyperGroup):
    entries: ClassVar[dict[str, tuple[str, str, str]]]

    def list_commands(self, ctx: Any) -> list[str]:
        """The first of our own, then the groups within, and then the rest."""
        names = list(self.entries)
        groups = [name for name in self.commands if name not in names]
        return [*names[:1], *groups, *names[1:]]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            # A misspelt name loads them all, so that Typer can suggest the nearest.
            for name in [cmd_name] if cmd_name in self.entries else self.entries:
                place, heading, purpose = self.entries[name]
                self.commands[name] = load_command(
                    place, name, rich_help_panel=heading, short_help=purpose
                )
        return self.commands.get(cmd_name)


def _group(summary: str, table: contents.Contents, **more: Any) -> typer.Typer:
    entries = {
        place.partition(":")[2]: (place, heading, purpose)
        for heading, commands in table.items()
        for place, purpose in commands.items()
    }
    return typer.Typer(
        cls=type("Group", (_LazyGroup,), {"entries": entries}),
        help=summary,
        no_args_is_help=True,
        context_settings=_SETTINGS,
        pretty_exceptions_enable=False,
        **more,
    )


app = _group(
    "Deal, bid, count and analyse bridge hands; play and solve FreeCell.",
    contents.MAIN,
    epilog="Every command has its own --help, with an example: try fiftytwo bridge deal --help.",
)
app.add_typer(
    _group("Deal, teach, bid, analyse and score bridge.", contents.BRIDGE),
    name="bridge",
    rich_help_panel="Start here",
)
app.add_typer(
    _group("Play and solve FreeCell.", contents.FREECELL),
    name="freecell",
    rich_help_panel="Start here",
)
app.add_typer(
    _group("Look into the folder of a long job.", contents.JOB), name="job", rich_help_panel="More"
)


def _version() -> str:
    from importlib.metadata import version

    return version("fiftytwo")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fiftytwo {_version()}")
        raise typer.Exit


def _show_man_page(context: typer.Context, asked: bool) -> None:
    if asked:
        print(man_page(context.command, _version()), end="")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, option("--version", "Show the version.", callback=_show_version, is_eager=True)
    ] = False,
    manual: Annotated[
        bool,
        option(
            "--man-page", "Print the manual page, for man.", callback=_show_man_page, is_eager=True
        ),
    ] = False,
) -> None:
    pass
