"""The tree of commands. A command's module is imported only when it is needed."""

from importlib import import_module
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperCommand, TyperGroup

from fiftytwo import FiftyTwoError

_SETTINGS = {"help_option_names": ["-h", "--help"]}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value is refused a second, which would replace the first."""
        single = [each for each in self.params if each.opts[0][0] == "-" and not each.multiple]
        for option in single:
            option.multiple = True
        try:
            given = self.make_parser(ctx).parse_args(args=list(args))[0]
        finally:
            for option in single:
                option.multiple = False
        for option in single:
            values = list(dict.fromkeys(given.get(option.name or "", ())))
            if len(values) > 1 and not ctx.resilient_parsing:
                hint = f"; --mix {','.join(values)} deals some of each" * (option.name == "example")
                raise FiftyTwoError(
                    f"{option.opts[0]} takes one value, but is given {values[0]!r} and "
                    f"{values[1]!r}{hint if ctx.info_name == 'deal' else ''}"
                )
        return super().parse_args(ctx, args)


def load_command(place: str, name: str | None = None) -> Any:
    """Make a command of `module:function`, where the module is in this package."""
    module_name, function = place.split(":")
    module = import_module(f"{__package__}.{module_name}")
    holder = typer.Typer(add_completion=False)
    command = getattr(module, function)
    settings = _SETTINGS | getattr(command, "context_settings", {})
    holder.command(name, cls=_Command, context_settings=settings)(command)
    return typer.main.get_command(holder)


class _LazyGroup(TyperGroup):
    places: ClassVar[dict[str, str]]

    def list_commands(self, ctx: Any) -> list[str]:
        return list(dict.fromkeys([*self.places, *self.commands]))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            # A misspelt name loads them all, so that Typer can suggest the nearest.
            for name in [cmd_name] if cmd_name in self.places else self.places:
                self.commands[name] = load_command(self.places[name], name)
        return self.commands.get(cmd_name)


def _group(summary: str, places: dict[str, str], *, completion: bool = False) -> typer.Typer:
    return typer.Typer(
        cls=type("Group", (_LazyGroup,), {"places": places}),
        help=summary,
        no_args_is_help=True,
        add_completion=completion,
        context_settings=_SETTINGS,
        pretty_exceptions_enable=False,
    )


app = _group(
    "Deal, count and analyse bridge hands; play and solve FreeCell.",
    {
        "deal": "deal:deal",
        "dealer": "bridge.dealer:dealer",
    },
    completion=True,
)
app.add_typer(
    _group(
        "Deal, count and analyse bridge hands.",
        {
            "game": "bridge.game:game",
            "count": "bridge.count:count",
            "deal": "bridge.deal:deal",
            "odds": "bridge.odds:odds",
            "check": "bridge.scripts:check",
            "examples": "bridge.scripts:examples",
            "analyse": "bridge.analyse:analyse",
            "leads": "bridge.compare:leads",
            "compare": "bridge.compare:compare",
            "auctions": "bridge.compare:auctions",
            "convert": "bridge.convert:convert",
            "show": "bridge.convert:show",
            "boards": "bridge.boards:boards",
            "verify": "bridge.boards:verify",
            "number": "bridge.boards:number",
        },
    ),
    name="bridge",
)
app.add_typer(
    _group(
        "Play and solve FreeCell.",
        {
            "play": "freecell.play:play",
            "show": "freecell.games:show",
            "stats": "freecell.games:stats",
            "export": "freecell.games:export",
            "solve": "freecell.solve:solve",
            "verify": "freecell.solve:verify",
            "sweep": "freecell.sweep:sweep",
        },
    ),
    name="freecell",
)
app.add_typer(
    _group(
        "Look into the folder of a long job.",
        {"show": "job:show", "export": "job:export"},
    ),
    name="job",
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"fiftytwo {version('fiftytwo')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass
