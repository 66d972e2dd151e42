"""Dealing a session's games, under the rules that the player last chose."""

from dataclasses import dataclass, replace

from fiftytwo.cards import Generator
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.play.game import Game
from fiftytwo.freecell.play.picking import (
    Difficulty,
    check_difficulty,
    daily_deal,
    is_winnable,
    random_deal,
)
from fiftytwo.freecell.play.rules import Rules
from fiftytwo.freecell.rules.variants import Variant
from fiftytwo.freecell.saves.settings import Settings
from fiftytwo.freecell.session.wishes import DAILY, NEXT, Wish


@dataclass
class Dealer:
    rules: Rules
    difficulty: Difficulty | None  # asked for in this sitting, and so ahead of the settings'
    settings: Settings
    winnable: bool
    generator: Generator

    def game(self, number: int | None = None) -> Game:
        return Game.numbered(self._random(self.rules) if number is None else number, self.rules)

    def wished(self, wish: Wish, last: Game) -> Game:
        """A variant that is named holds for the games after this one too."""
        rules = _under(self.rules, wish.variant or self.rules.variant)
        if isinstance(wish.deal, Difficulty) or wish.deal == "":
            number = self._random(rules, Difficulty(wish.deal) if wish.deal else None)
        elif wish.deal == DAILY:
            number = daily_deal(variant=rules.variant)
        elif wish.deal == NEXT:
            if not last.number:
                raise FiftyTwoError("a typed position has no next deal")
            number = last.number + 1
        else:
            number = int(wish.deal)
        game = Game.numbered(number, rules)
        self.rules = rules
        return game

    def again(self, game: Game) -> Game:
        """A game that has not begun, under new rules. It keeps its number unless they lose it."""
        again = self.game(game.number)
        is_same = (game.rules.variant, game.rules.cells) == (self.rules.variant, self.rules.cells)
        return again if is_same or not self.winnable or is_winnable(again.start) else self.game()

    def follow(self, game: Game) -> None:
        """Let new games be like this one. A typed position's cells may be too few for a deal."""
        self.rules = game.rules if game.number else _under(self.rules, game.rules.variant)

    def adopt(self, name: str, settings: Settings) -> bool:
        """Take up a setting that has just been made. Gives whether it bears on new games."""
        self.settings, new, rules = settings, settings.rules, self.rules
        if name == "variant":
            self.rules = replace(rules, variant=new.variant, cells=new.cells)
        elif name == "cells":
            variant = rules.variant
            cells = variant.cells if settings.cells is None else settings.cells
            self.rules = replace(rules, cells=max(cells, len(variant.dealt_cells)))
        elif name == "relaxed":
            self.rules = replace(rules, relaxed=new.relaxed)
        elif name == "autoplay":
            self.rules = replace(rules, autoplay=new.autoplay, greedy=new.greedy)
        elif name == "difficulty":
            self.difficulty = None
        return self.rules != rules or name == "difficulty"

    def _random(self, rules: Rules, difficulty: Difficulty | None = None) -> int:
        return random_deal(
            rules.cells,
            difficulty or self.difficulty or self._remembered_difficulty(rules),
            winnable=self.winnable,
            generator=self.generator,
            variant=rules.variant,
        )

    def _remembered_difficulty(self, rules: Rules) -> Difficulty | None:
        """It gives way to a game with too few cells for it."""
        try:
            check_difficulty(self.settings.difficulty, rules.cells, rules.variant)
        except FiftyTwoError:
            return None
        return self.settings.difficulty


def _under(rules: Rules, variant: Variant) -> Rules:
    same = variant == rules.variant
    return rules if same else replace(rules, variant=variant, cells=variant.cells)
