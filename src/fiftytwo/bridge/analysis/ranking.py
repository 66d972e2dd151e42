"""Ranking leads or contracts from the tricks that each gave on the same deals."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from math import inf
from typing import Any

import numpy as np

from fiftytwo.bridge.analysis.intervals import Estimate, Sample, estimate
from fiftytwo.bridge.conditions.tables import Ints
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.scoring import imps, score
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card, Rank
from fiftytwo.errors import FiftyTwoError, NotationError, UnfinishedError, quoted

_TRICKS = np.arange(14)
_TRICK_SWING = 4  # larger surprises are too rare to move a mean


class Measure(StrEnum):
    """What a choice is judged by. `CHANCE` is that of beating, or of making, the contract."""

    CHANCE = "chance"
    TRICKS = "tricks"
    IMPS = "imps"
    MATCHPOINTS = "matchpoints"


@dataclass(frozen=True, slots=True)
class Choice:
    """A contract to play in, or touching `cards` to lead against it."""

    contract: Contract
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        if not self.cards:
            return str(self.contract)
        return self.cards[0].suit.letter + "".join(card.rank.letter for card in self.cards)

    def _is_like(self, other: "Choice") -> bool:
        """Spot cards of one suit differ so seldom that hardly any sample could separate them."""
        tops = [*self.cards[:1], *other.cards[:1]]
        return len({card.suit for card in tops}) == 1 and all(card.rank < Rank.TEN for card in tops)


@dataclass(frozen=True, slots=True)
class Standing:
    """How a choice fared. For a lead, `chance` and `tricks` are the defenders'.

    `imps` and `matchpoints` (from 0 to 1) are a deal's average against all the other choices.
    """

    choice: Choice
    chance: Estimate
    tricks: Estimate
    score: Estimate
    imps: Estimate
    matchpoints: Estimate

    def to_json(self) -> dict[str, Any]:
        choice = self.choice
        return {
            "name": str(choice),
            "contract": choice.contract.name,
            "declarer": choice.contract.declarer.letter,
            **({"cards": list(map(str, choice.cards))} if choice.cards else {}),
            **{name: asdict(getattr(self, name)) for name in ("score", *Measure)},
        }


@dataclass(frozen=True, slots=True)
class Verdict:
    """The best choice by one measure, and its margin over its first rival, or else over the next.

    `rivals` are the choices that the sample cannot separate from the best. If the best is the
    lead of a spot card, the suit's other spot cards are neither `next` nor rivals: those that
    cannot be separated from it are `alike`. A margin in matchpoints is the share of deals won
    less the share lost.
    """

    best: Choice
    next: Choice
    margin: Estimate
    rivals: tuple[Choice, ...]
    alike: tuple[Choice, ...]

    @property
    def clear(self) -> bool:
        return not self.rivals

    def to_json(self) -> dict[str, Any]:
        return {
            "best": str(self.best),
            "next": str(self.next),
            "margin": asdict(self.margin),
            "clear": self.clear,
            "rivals": list(map(str, self.rivals)),
            "alike": list(map(str, self.alike)),
        }


@dataclass(frozen=True, slots=True)
class Comparison:
    """Choices tried on the same deals, with `standings` from best to worst by the measure `by`.

    `sample` has those deals, and `assumed` the script that an auction was taken to mean.
    """

    seed: int
    deals: int
    vulnerability: Vulnerability
    by: Measure
    standings: tuple[Standing, ...]
    verdicts: Mapping[Measure, Verdict]
    sample: Batch = field(default_factory=Batch, compare=False, kw_only=True)
    assumed: str = field(default="", kw_only=True)
    until_clear: bool = field(default=False, kw_only=True)
    _by_deal: Mapping[Choice, Ints] = field(default_factory=dict, compare=False, repr=False)

    @property
    def best(self) -> Choice:
        if not self.standings:
            raise UnfinishedError("no deal has been solved, so no choice is best")
        return self.standings[0].choice

    @property
    def clear(self) -> bool:
        """Whether the sample separates the best choice from every rival."""
        return bool(self.deals) and self.verdicts[self.by].clear

    def tricks(self, choice: Choice | Contract | Card | str) -> Ints:
        """What a contract took, or the defenders after a lead, on each deal of the `sample`."""
        return np.array(self._rows(choice)[0])

    def scores(self, choice: Choice | Contract | Card | str) -> Ints:
        """What the side that chooses scored on each deal of the `sample`."""
        return np.array(self._rows(choice)[1])

    def to_json(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "deals": self.deals,
            "vulnerable": self.vulnerability,
            "by": self.by,
            "best": str(self.best) if self.deals else None,
            "clear": self.clear,
            "standings": [each.to_json() for each in self.standings],
            "verdicts": {measure: each.to_json() for measure, each in self.verdicts.items()},
            "until_clear": self.until_clear,
            "assumed": self.assumed or None,
        }

    def _rows(self, wanted: object) -> Ints:
        for choice, rows in self._by_deal.items():
            if str(wanted).upper() == str(choice):
                return rows
            with suppress(NotationError):
                named = (Card if choice.cards else Contract).parse(str(wanted))
                if named in (choice.contract, *choice.cards):
                    return rows
        choices = ", ".join(map(str, self._by_deal))
        raise FiftyTwoError(f"{quoted(str(wanted))} was not compared; the choices are {choices}")


class Scorecard:
    """Declarer's tricks for each deal and choice, scored for the side of the player who chooses.

    Every measure is a table over the tricks, so its bounds are known before any deal is seen.
    """

    def __init__(
        self, choices: Sequence[Choice], player: Seat, vulnerability: Vulnerability, watched: bool
    ) -> None:
        self.choices = choices
        self.rows: list[Sequence[int]] = []
        self._watched = watched
        own: dict[str, list[Sample]] = {"chance": [], "tricks": [], "score": []}
        for choice in choices:
            contract = choice.contract
            made = contract.level + 6 <= _TRICKS
            scores = score(contract, _TRICKS, vulnerability).astype(float)
            own["chance"].append((~made if choice.cards else made).astype(float))
            own["tricks"].append((13 - _TRICKS if choice.cards else _TRICKS).astype(float))
            own["score"].append(-scores if (contract.declarer - player) % 2 else scores)
        self._own = {name: np.array(tables) for name, tables in own.items()}
        # What one choice gains on another: [one, other, one's tricks, other's tricks].
        ahead = {
            name: table[:, None, :, None] - table[None, :, None, :]
            for name, table in self._own.items()
        }
        self._gains = {
            Measure.CHANCE: ahead["chance"],
            Measure.TRICKS: ahead["tricks"],
            Measure.IMPS: imps(ahead["score"]).astype(float),
            Measure.MATCHPOINTS: np.sign(ahead["score"]),
        }

    def order(self, measure: Measure) -> list[int]:
        """Best first: by wins head to head, by the total gain on the others, and then by IMPs."""

        def merit(one: int) -> tuple[int, float, float]:
            gains = self._against(measure, one).sum(axis=0)
            return (gains > 0).sum(), gains.sum(), self._against(Measure.IMPS, one).sum()

        return sorted(range(len(self.choices)), key=merit, reverse=True)

    def verdict(self, measure: Measure) -> Verdict:
        best, *others = self.order(measure)
        gains = self._against(measure, best)
        # Any of the choices might be wrongly proclaimed, so they share the risk.
        margins = {
            other: self._estimate(
                measure, gains[:, other], self._gains[measure][best, other], len(self.choices)
            )
            for other in others
        }
        chosen = self.choices[best]
        unlike = [other for other in others if not chosen._is_like(self.choices[other])]
        following = next((other for other in unlike if margins[other].low <= 0), unlike[0])
        close = [self.choices[other] for other in others if margins[other].low <= 0]
        return Verdict(
            chosen,
            self.choices[following],
            margins[following],
            rivals=tuple(choice for choice in close if not chosen._is_like(choice)),
            alike=tuple(filter(chosen._is_like, close)),
        )

    def standing(self, one: int) -> Standing:
        taken = np.array(self.rows)[:, one]
        own = {
            name: self._estimate(name, tables[one, taken], tables[one])
            for name, tables in self._own.items()
        }
        won, beaten = (
            self._against(measure, one).sum(axis=1) / (len(self.choices) - 1)
            for measure in (Measure.IMPS, Measure.MATCHPOINTS)
        )
        swings = np.delete(self._gains[Measure.IMPS][one], one, axis=0)
        return Standing(
            self.choices[one],
            **own,
            imps=self._estimate(Measure.IMPS, won, swings),
            matchpoints=self._estimate(Measure.MATCHPOINTS, (1 + beaten) / 2, np.array([0.0, 1.0])),
        )

    def by_deal(self) -> dict[Choice, Ints]:
        """For each choice, a row of tricks and a row of scores."""
        taken = np.array(self.rows, int).reshape(-1, len(self.choices)).T
        tables = np.stack([self._own["tricks"], self._own["score"]], axis=1).astype(np.int64)
        return {choice: tables[at][:, taken[at]] for at, choice in enumerate(self.choices)}

    def _against(self, measure: Measure, one: int) -> Sample:
        """What a choice gained on each deal against each choice, itself included."""
        rows = np.array(self.rows)
        others = np.arange(len(self.choices))
        gains: Sample = self._gains[measure][one, others, rows[:, [one]], rows]
        return gains

    def _estimate(self, name: str, sample: Sample, possible: Sample, claims: int = 2) -> Estimate:
        bounds = float(possible.min()), float(possible.max())
        swing = _TRICK_SWING if name == Measure.TRICKS else inf
        return estimate(sample, bounds, watched=self._watched, claims=claims, swing=swing)
