"""Ranking cards or contracts from the tricks that each gave on the same deals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from math import inf, isnan, nan
from typing import Any

import numpy as np

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.intervals import Estimate, Sample, estimate
from fiftytwo.bridge.analysis.strategy import Strategy
from fiftytwo.bridge.analysis.view import View
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.conditions.tables import Ints
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.scoring import imps, score
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card, Rank
from fiftytwo.errors import FiftyTwoError, NotationError, UnfinishedError, counted, quoted

_TRICKS = np.arange(14)
_TRICK_SWING = 4  # larger surprises are too rare to move a mean
_TAKEN, _SCORE, _CHANCE, _REACHED = range(4)  # the rows of a choice's results, deal by deal
_UNMEASURED = Estimate(nan, nan, nan)


class Measure(StrEnum):
    """What a choice is judged by. `CHANCE` is that of beating, or of making, the contract."""

    CHANCE = "chance"
    TRICKS = "tricks"
    IMPS = "imps"
    MATCHPOINTS = "matchpoints"


_COMPARED = {Measure.CHANCE: _CHANCE, Measure.TRICKS: _TAKEN}


@dataclass(frozen=True, slots=True)
class Choice:
    """A contract to play in, touching `cards` to play in it, or a `strategy` that may end in it."""

    contract: Contract
    cards: tuple[Card, ...] = ()
    strategy: Strategy | None = None

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """All that it may end in."""
        return self.strategy.contracts if self.strategy else (self.contract,)

    def __str__(self) -> str:
        if not self.cards:
            return str(self.strategy or self.contract)
        return self.cards[0].suit.letter + "".join(card.rank.letter for card in self.cards)

    def _is_like(self, other: "Choice") -> bool:
        """Spot cards of one suit differ so seldom that hardly any sample could separate them."""
        tops = [*self.cards[:1], *other.cards[:1]]
        return len({card.suit for card in tops}) == 1 and all(card.rank < Rank.TEN for card in tops)


@dataclass(frozen=True, slots=True)
class Standing:
    """How a choice fared. For a defender's card, `chance` and `tricks` are the defenders'.

    `imps` and `matchpoints` (from 0 to 1) are a deal's average against all the other choices.
    After a quick trial all but `chance` are not a number. `reached` gives the share of the deals
    on which a strategy ended in each of its contracts.
    """

    choice: Choice
    chance: Estimate
    tricks: Estimate
    score: Estimate
    imps: Estimate
    matchpoints: Estimate
    reached: tuple[tuple[Contract, float], ...] = ()

    def to_json(self) -> dict[str, Any]:
        choice = self.choice
        found: dict[str, Estimate] = {name: getattr(self, name) for name in ("score", *Measure)}
        return {
            "name": str(choice),
            "contract": choice.contract.name,
            "declarer": choice.contract.declarer.letter,
            **({"cards": list(map(str, choice.cards))} if choice.cards else {}),
            **({"reached": {str(a): b for a, b in self.reached}} if self.reached else {}),
            **{name: None if isnan(each.mean) else asdict(each) for name, each in found.items()},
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

    `sample` has those deals, and `assumed` the script that an auction was taken to mean. `view`
    is what the player saw, if the choices are cards. A `quick` trial measures only the chance.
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
    quick: bool = field(default=False, kw_only=True)
    view: View | None = field(default=None, kw_only=True)
    _by_deal: Mapping[Choice, Ints] = field(default_factory=dict, compare=False, repr=False)

    @property
    def best(self) -> Choice:
        if not self.standings:
            raise UnfinishedError("no deal has been solved, so no choice is best")
        return self.standings[0].choice

    @property
    def clear(self) -> bool:
        """Whether the sample separates the best choice from every rival."""
        return len(self.standings) == 1 or (bool(self.deals) and self.verdicts[self.by].clear)

    def tricks(self, choice: Choice | Contract | Strategy | Card | str) -> Ints:
        """What a contract took, or the side that played a card, on each deal of the `sample`."""
        return np.array(self._rows(choice)[_TAKEN])

    def scores(self, choice: Choice | Contract | Strategy | Card | str) -> Ints:
        """What the side that chooses scored on each deal of the `sample`."""
        return np.array(self._rows(choice)[_SCORE])

    @checked
    def boards(self, *, differing: bool = False) -> Iterator[Board]:
        """The `sample` as boards, with what each choice gave as commentary.

        `differing` keeps only those on which the choice mattered, by the measure `by`.
        """
        choices = [each.choice for each in self.standings]
        compared = _COMPARED.get(self.by, _SCORE)
        for at, deal in enumerate(self.sample):
            results = [self._by_deal[choice][:, at].tolist() for choice in choices]
            if not differing or len({result[compared] for result in results}) > 1:
                said = map(self._result, choices, results)
                yield Board(
                    at + 1,
                    deal,
                    vulnerability=self.vulnerability,
                    contract=self.view.contract if self.view else None,
                    play=self.view.played if self.view else (),
                    commentary=(Comment(". ".join(said) + "."),),
                )

    @checked
    def favouring(self, one: Choice, other: Choice, by: Measure | None = None) -> list[int]:
        """The places in the `sample` of the deals on which `one` does better than the `other`."""
        if (by := by or self.by) not in self.verdicts:
            raise FiftyTwoError(f"these choices were not compared by {by}")
        ours, theirs = (self._found(each)[_COMPARED.get(by, _SCORE)] for each in (one, other))
        gains = imps(ours - theirs) if by is Measure.IMPS else ours - theirs
        return list(map(int, np.flatnonzero(gains > 0)))

    @checked
    def played(self, choice: Choice, place: int) -> Board:
        """A deal of the `sample` with the choice made: in its contract, and after its card.

        Unless the trial was quick, the board's `result` is what best play then gives declarer.
        """
        if not 0 <= place < self.deals:
            raise FiftyTwoError(f"the sample has no deal at place {place}")
        taken, _, _, reached = self._found(choice)[:, place].tolist()
        view, contract = self.view, choice.contracts[reached]
        defends = view and (view.player - contract.declarer) % 2
        return Board(
            place + 1,
            self.sample[place],
            vulnerability=self.vulnerability,
            contract=contract,
            play=(*view.played, choice.cards[-1 if view.trick else 0]) if view else (),
            result=None if self.quick else 13 - taken if defends else taken,
        )

    def _result(self, choice: Choice, result: list[int]) -> str:
        if self.quick:
            assert self.view
            defends = (self.view.player - choice.contract.declarer) % 2
            return f"{choice}: {'makes' if result[_CHANCE] != defends else 'goes down'}"
        name = (
            f"{choice} reaches {choice.contracts[result[_REACHED]]}" if choice.strategy else choice
        )
        return f"{name}: {counted(result[_TAKEN], 'trick')}, {result[_SCORE]:+}"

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
            "quick": self.quick,
            **({"turn": self.view.turn.letter} if self.view else {}),
        }

    def _rows(self, wanted: object) -> Ints:
        if self.quick:
            raise FiftyTwoError("a quick trial finds only whether the contract makes")
        return self._found(wanted)

    def _found(self, wanted: object) -> Ints:
        for choice, rows in self._by_deal.items():
            if str(wanted).upper() == str(choice).upper():
                return rows
            with suppress(NotationError):
                if choice.strategy:
                    named: object = Strategy.parse(str(wanted), choice.contract.declarer)
                else:
                    named = (Card if choice.cards else Contract).parse(str(wanted))
                if named in (choice.strategy or choice.contract, *choice.cards):
                    return rows
        choices = ", ".join(map(str, self._by_deal))
        raise FiftyTwoError(f"{quoted(str(wanted))} was not compared; the choices are {choices}")


def outcome(contract: int, tricks: int) -> int:
    """One number for which of a choice's contracts was reached, and what declarer took in it."""
    return len(_TRICKS) * contract + tricks


class Scorecard:
    """The `outcome` of each deal and choice, scored for the side of the player who chooses.

    Every measure is a table over the outcomes, so its bounds are known before any deal is seen.
    """

    def __init__(
        self,
        choices: Sequence[Choice],
        player: Seat,
        vulnerability: Vulnerability,
        watched: bool,
        quick: bool = False,
    ) -> None:
        self.choices = choices
        self.rows: list[Sequence[int]] = []
        self._watched = watched
        self._quick = quick
        own: dict[str, list[Sample]] = {"chance": [], "tricks": [], "score": []}
        most = max(len(choice.contracts) for choice in choices)
        for choice in choices:
            # Repeats fill the table out, and leave its bounds alone.
            for contract in (choice.contracts * most)[:most]:
                theirs = (contract.declarer - player) % 2
                defends = theirs and choice.cards
                made = contract.level + 6 <= _TRICKS
                scores = score(contract, _TRICKS, vulnerability).astype(float)
                own["chance"].append((~made if defends else made).astype(float))
                own["tricks"].append((13 - _TRICKS if defends else _TRICKS).astype(float))
                own["score"].append(-scores if theirs else scores)
        self._own = {name: np.reshape(tables, (len(choices), -1)) for name, tables in own.items()}
        # What one choice gains on another: [one, other, one's outcome, other's outcome].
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
        # Where there is nothing else to play, the choice among spot cards is the whole question.
        unlike = [other for other in others if not chosen._is_like(self.choices[other])] or others
        following = next((other for other in unlike if margins[other].low <= 0), unlike[0])
        close = [other for other in others if margins[other].low <= 0]
        return Verdict(
            chosen,
            self.choices[following],
            margins[following],
            rivals=tuple(self.choices[other] for other in close if other in unlike),
            alike=tuple(self.choices[other] for other in close if other not in unlike),
        )

    def standing(self, one: int) -> Standing:
        taken = np.array(self.rows)[:, one]
        chance, tricks, points = (
            self._estimate(name, tables[one, taken], tables[one])
            for name, tables in self._own.items()
        )
        choice, others = self.choices[one], len(self.choices) - 1
        if self._quick:
            return Standing(choice, chance, _UNMEASURED, _UNMEASURED, _UNMEASURED, _UNMEASURED)
        if not others:
            return Standing(
                choice, chance, tricks, points, Estimate(0, 0, 0), Estimate(0.5, 0.5, 0.5)
            )
        won, beaten = (
            self._against(measure, one).sum(axis=1) / others
            for measure in (Measure.IMPS, Measure.MATCHPOINTS)
        )
        swings = np.delete(self._gains[Measure.IMPS][one], one, axis=0)
        shares = np.bincount(taken // len(_TRICKS), minlength=len(choice.contracts)) / len(taken)
        return Standing(
            choice,
            chance,
            tricks,
            points,
            imps=self._estimate(Measure.IMPS, won, swings),
            matchpoints=self._estimate(Measure.MATCHPOINTS, (1 + beaten) / 2, np.array([0.0, 1.0])),
            reached=tuple(zip(choice.contracts, shares.tolist(), strict=True))
            * bool(choice.strategy),
        )

    def by_deal(self) -> dict[Choice, Ints]:
        """For each choice, rows of tricks, scores, successes and the contracts reached."""
        taken = np.array(self.rows, int).reshape(-1, len(self.choices)).T
        own = [self._own[name] for name in ("tricks", "score", "chance")]
        reached = np.indices(own[0].shape)[1] // len(_TRICKS)
        tables = np.stack([*own, reached], axis=1).astype(np.int64)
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
