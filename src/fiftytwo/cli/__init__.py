"""The `fiftytwo` command: thin commands over the library."""

from fiftytwo.cli.entry import bridge_game_main, main

__all__ = ["bridge_game_main", "main"]
