"""The tree of commands. A command's module is imported only when it is needed."""

from importlib import import_module
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperGroup

_SETTINGS = {"help_option_names": ["-h", "--help"]}


def load_command(place: str, name: str | None = None) -> Any:
    """Make a command of `module:function`, where the module is in this package."""
    module_name, function = place.split(":")
    module = import_module(f"{__package__}.{module_name}")
    holder = typer.Typer(add_completion=False)
    command = getattr(module, function)
    settings = _SETTINGS | getattr(command, "context_settings", {})
    holder.command(name, context_settings=settings)(command)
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
        "dealer": "dealer:dealer",
    },
    completion=True,
)
app.add_typer(
    _group(
        "Deal, count and analyse bridge hands.",
        {
            "game": "bridge_game:game",
            "count": "bridge_count:count",
            "deal": "bridge_deal:deal",
            "odds": "bridge_odds:odds",
            "check": "bridge_scripts:check",
            "examples": "bridge_scripts:examples",
            "analyse": "bridge_analyse:analyse",
            "leads": "bridge_compare:leads",
            "compare": "bridge_compare:compare",
            "auctions": "bridge_compare:auctions",
            "convert": "bridge_convert:convert",
            "show": "bridge_convert:show",
            "boards": "bridge_boards:boards",
            "verify": "bridge_boards:verify",
            "number": "bridge_boards:number",
        },
    ),
    name="bridge",
)
app.add_typer(
    _group(
        "Play and solve FreeCell.",
        {
            "play": "freecell_play:play",
            "show": "freecell_games:show",
            "stats": "freecell_games:stats",
            "export": "freecell_games:export",
            "solve": "freecell_solve:solve",
            "verify": "freecell_solve:verify",
            "sweep": "freecell_sweep:sweep",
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
