"""What the scores of one board are worth, by each method.

A board has few different scores however many tables play it, so each is worked out once.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from fiftytwo.bridge.analysis.session.rules import ClubRules, Divisor, Halves
from fiftytwo.bridge.formats.results.session import Scoring, Traveller
from fiftytwo.bridge.scoring import imps

AVERAGE_PLUS_IMPS = 3


class Field:
    """The scores of a board, one for each line of its traveller, or None for an artificial one.

    Matchpoints are on the English scale, with a top for `usual` results.
    """

    def __init__(
        self,
        traveller: Traveller,
        scores: Sequence[int | None],
        scoring: Scoring,
        rules: ClubRules,
        usual: int,
    ) -> None:
        self._scores, self._scoring, self._rules = scores, scoring, rules
        self._lines = lines = traveller.lines
        self._par = traveller.board and traveller.board.par
        self._counts = Counter[int]()
        for line, score in zip(lines, scores, strict=True):
            if score is not None:
                self._counts[score] += line.result.tables
        self._ties = played(traveller) - self._counts.total() if rules.averages_tie else 0
        self._usual = usual if rules.neuberg else played(traveller)
        self._table_of = {line.teams: place for place, line in enumerate(lines) if line.teams}
        self._known: dict[tuple[int, int], float] = {}
        self.top = 2 * (self._usual - 1) if scoring is Scoring.MATCHPOINTS else 0
        is_butler = scoring is Scoring.BUTLER and self._counts
        self.datum = self._datum(self._counts) if is_butler else None

    def points(self, place: int) -> tuple[float, float] | None:
        """North-South's and East-West's on a line, if there is anything to compare it with."""
        awarded = self._lines[place].result.awarded
        if self._scoring is Scoring.TEAMS and not awarded:
            other = self._other_table(place)
            theirs = None if other is None else self._lines[other].result.awarded
            awarded = theirs and (theirs[1], theirs[0])
        if awarded and self._scoring is Scoring.MATCHPOINTS:
            return awarded[0] * self.top / 100, awarded[1] * self.top / 100
        if awarded:
            ns, ew = (AVERAGE_PLUS_IMPS * ((share > 50) - (share < 50)) for share in awarded)
            return ns, ew
        ours = self.worth(place, self._scores[place])
        return None if ours is None else (ours, self.top - ours)

    def worth(self, place: int, score: int | None) -> float | None:
        """What North-South would get on a line with this score in place of their own."""
        own = self._scores[place]
        if score is None or own is None:
            return None
        if self._scoring is Scoring.PAR:
            return imps(score - self._par.score) if self._par else None
        if self._scoring is Scoring.TEAMS:
            other = self._other_table(place)
            theirs = None if other is None else self._scores[other]
            return None if theirs is None else imps(score - theirs)
        if (own, score) not in self._known:
            self._known[own, score] = self._against(self._counts - Counter([own]), score)
        return self._known[own, score]

    def _other_table(self, place: int) -> int | None:
        teams = self._lines[place].teams
        return self._table_of.get((teams[1], teams[0])) if teams else None

    def _against(self, others: Counter[int], score: int) -> float:
        results = others.total() + 1
        if self._scoring is Scoring.MATCHPOINTS:
            earned = others[score] + 2 * sum(n for each, n in others.items() if each < score)
            earned, results = earned + self._ties, results + self._ties
            return (earned + 1) * self._usual / results - 1  # Neuberg's formula
        if self._scoring is Scoring.BUTLER:
            return imps(score - self._datum(others + Counter([score])))
        total = sum(n * imps(score - each) for each, n in others.items())
        by = {Divisor.OTHERS: results - 1, Divisor.RESULTS: results}.get(self._rules.divisor, 1)
        return total / max(1, by)

    def _datum(self, counts: Counter[int]) -> int:
        results = counts.total()
        drop = min(self._rules.butler_drop, (results - 1) // 2)
        total = below = 0
        for score, count in sorted(counts.items()):
            total += score * max(0, min(below + count, results - drop) - max(below, drop))
            below += count
        tens = Fraction(abs(total), 10 * (results - 2 * drop))
        half = Fraction(1, 2)
        rounded = {Halves.AWAY: floor(tens + half), Halves.TOWARDS: ceil(tens - half)}
        return 10 * rounded.get(self._rules.halves, round(tens)) * (-1 if total < 0 else 1)


def played(traveller: Traveller) -> int:
    """How many tables have a result, artificial or not."""
    return sum(line.result.tables for line in traveller.lines)
