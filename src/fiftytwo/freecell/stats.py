"""Wins, streaks and bests."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from fiftytwo.freecell.game import USUAL_RULES
from fiftytwo.freecell.saves import Outcome, Record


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

    @classmethod
    def of(cls, records: Iterable[Record], *, assisted: bool = False) -> "Stats":
        """Tally either the unassisted or the assisted games among records, given oldest first."""
        games = [record for record in records if record.assisted == assisted]
        ended = [game.outcome for game in games if game.outcome is not Outcome.UNFINISHED]
        streaks = [len(list(run)) * (outcome is Outcome.WON) for outcome, run in groupby(ended)]
        wins = [game for game in games if game.outcome is Outcome.WON]
        # A typed endgame or eight cells would set a record that no real game could beat.
        rivals = [game for game in wins if game.deal and game.rules == USUAL_RULES] or wins
        return cls(
            won=len(wins),
            given_up=len(ended) - len(wins),
            unfinished=len(games) - len(ended),
            streak=streaks[-1] if streaks else 0,
            best_streak=max(streaks, default=0),
            fastest=min(rivals, key=lambda game: game.seconds, default=None),
            shortest=min(rivals, key=lambda game: game.moves, default=None),
        )
