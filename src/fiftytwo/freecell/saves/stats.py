"""Wins, streaks and bests."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.freecell.rules.variants import FREECELL, VARIANTS, Variant
from fiftytwo.freecell.saves.games import Outcome, Record


@dataclass(frozen=True)
class Stats:
    """A tally of games. An unfinished game neither adds to a streak nor ends one."""

    won: int
    given_up: int
    unfinished: int
    streak: int
    best_streak: int
    fastest: Record | None
    shortest: Record | None
    hints: int = 0

    @classmethod
    @checked
    def of(
        cls, records: Iterable[Record], *, assisted: bool = False, variant: Variant = FREECELL
    ) -> "Stats":
        """Tally one variant's unassisted or assisted games among records, given oldest first."""
        games = [
            each for each in records if (each.assisted, each.rules.variant) == (assisted, variant)
        ]
        ended = [game.outcome for game in games if game.outcome is not Outcome.UNFINISHED]
        streaks = [len(list(run)) * (outcome is Outcome.WON) for outcome, run in groupby(ended)]
        wins = [game for game in games if game.outcome is Outcome.WON]
        # A typed endgame or eight cells would set a record that no real game could beat.
        rivals = [game for game in wins if game.deal and not game.rules.changes] or wins
        return cls(
            won=len(wins),
            given_up=len(ended) - len(wins),
            unfinished=len(games) - len(ended),
            streak=streaks[-1] if streaks else 0,
            best_streak=max(streaks, default=0),
            fastest=min(rivals, key=lambda game: game.seconds, default=None),
            shortest=min(rivals, key=lambda game: game.moves, default=None),
            hints=sum(game.hints for game in games),
        )

    def to_json(self) -> dict[str, Any]:
        bests = {"fastest": self.fastest, "shortest": self.shortest}
        return vars(self) | {name: best and best.to_json() for name, best in bests.items()}


def variants_played(records: Iterable[Record]) -> list[Variant]:
    played = dict.fromkeys(record.rules.variant for record in records)
    return [variant for variant in dict.fromkeys([*VARIANTS, *played]) if variant in played]


@checked
def stats_json(records: Sequence[Record], *, variant: Variant | None = None) -> dict[str, Any]:
    """The games, FreeCell's tallies with and without help, and the same for each variant played.

    With a `variant`, the first tallies are its own, and the other variants are left out.
    """
    records = [record for record in records if variant in (None, record.rules.variant)]

    def tallies(variant: Variant) -> dict[str, Any]:
        return {
            "unassisted": Stats.of(records, variant=variant).to_json(),
            "assisted": Stats.of(records, assisted=True, variant=variant).to_json(),
        }

    return tallies(variant or FREECELL) | {
        "games": [record.to_json() for record in records],
        "variants": {each.name: tallies(each) for each in variants_played(records)},
    }
