"""Wins, streaks and bests."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.freecell.play.game import USUAL_RULES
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

    @classmethod
    @checked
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


@checked
def stats_json(records: Sequence[Record]) -> dict[str, Any]:
    """The games, and the tallies of those with and without help."""

    def plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {k: v.isoformat(timespec="seconds") if k == "updated" else v for k, v in fields}

    return {
        "unassisted": asdict(Stats.of(records), dict_factory=plain),
        "assisted": asdict(Stats.of(records, assisted=True), dict_factory=plain),
        "games": [asdict(record, dict_factory=plain) for record in records],
    }
