"""The tree of commands. A command's module is imported only when it is needed."""

from importlib import import_module
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperCommand, TyperGroup

from fiftytwo import FiftyTwoError
from fiftytwo.cli.options import option

_SETTINGS = {"help_option_names": ["-h", "--help"]}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value is refused a second, which would replace the first."""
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


def _group(summary: str, modules: dict[str, str], *, completion: bool = False) -> typer.Typer:
    """`modules` lists the commands of each, which are its functions of those names."""
    places = {name: f"{at}:{name}" for at, names in modules.items() for name in names.split()}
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
    {"web": "web", "deal": "deal", "bridge.dealer": "dealer"},
    completion=True,
)
_BRIDGE = {
    "bridge.game": "game",
    "bridge.count": "count",
    "bridge.deal": "deal",
    "bridge.bid": "lesson bid explain systems",
    "bridge.odds": "odds",
    "bridge.scripts": "check examples",
    "bridge.analyse": "analyse",
    "bridge.solve": "solve",
    "bridge.compare": "leads card compare auctions",
    "bridge.results": "results",
    "bridge.wild": "wild",
    "bridge.convert": "convert show",
    "bridge.edit": "edit",
    "bridge.teach": "sheet quiz",
    "bridge.boards": "boards verify number",
}
_FREECELL = {
    "freecell.play": "play",
    "freecell.games": "show stats export",
    "freecell.solve": "solve verify",
    "freecell.sweep": "sweep",
}
app.add_typer(_group("Deal, count and analyse bridge hands.", _BRIDGE), name="bridge")
app.add_typer(_group("Play and solve FreeCell.", _FREECELL), name="freecell")
app.add_typer(_group("Look into the folder of a long job.", {"job": "show export"}), name="job")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"fiftytwo {version('fiftytwo')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, option("--version", "Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass
