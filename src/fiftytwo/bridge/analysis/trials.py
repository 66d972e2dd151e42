"""Trying each lead, or each contract, on the same random deals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

from fiftytwo.bridge.analysis.dds import Position, Solver
from fiftytwo.bridge.analysis.ranking import Choice, Comparison, Measure, Scorecard
from fiftytwo.bridge.analysis.tables import solve_each
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.library import deals
from fiftytwo.bridge.dealing.run import DEFAULT_BUDGET
from fiftytwo.bridge.dealing.sources import settle_seed
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.script.model import Condition, Script, as_script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, quoted

DEFAULT_DEALS = 500
DEFAULT_DEALS_UNTIL_CLEAR = 5000


@dataclass(frozen=True)
class Question:
    """What `player` must choose among, and how to find declarer's tricks for each choice."""

    script: Script
    player: Seat
    choices: Sequence[Choice]
    measures: Sequence[Measure]  # those that make sense, with the usual one first
    solve: Callable[[Solver, Deal], Sequence[int]]


def which_lead(hand: Hand, contract: Contract, script: Script) -> Question:
    leader = contract.declarer.clockwise()
    choices = [Choice(contract, cards) for cards in touching(hand)]
    if len(choices) == 1:
        raise FiftyTwoError(f"all the cards of {hand} touch, so there is only one lead")

    def solve(solver: Solver, deal: Deal) -> list[int]:
        taken = solver.cards(Position(deal, contract.strain, leader))
        return [13 - taken[choice.cards[0]] for choice in choices]

    script = script._and(Script().predeal(leader, hand))
    return Question(script, leader, choices, list(Measure), solve)


def which_contract(contracts: Sequence[Contract], script: Script) -> Question:
    """Scores are for the side that declares the first contract."""
    if len(contracts) < 2:
        raise FiftyTwoError("name at least two contracts to compare, such as 3NT-S and 4S-N")
    if twice := next((each for each in contracts if contracts.count(each) > 1), None):
        raise FiftyTwoError(f"{twice} is named twice")
    cells = [(contract.declarer, contract.strain) for contract in contracts]

    def solve(solver: Solver, deal: Deal) -> list[int]:
        taken = solver.tricks(deal, cells)
        return [taken[cell] for cell in cells]

    measures = [Measure.IMPS, Measure.MATCHPOINTS]
    if len({contract.declarer % 2 for contract in contracts}) == 1:
        measures += [Measure.CHANCE, Measure.TRICKS]
    return Question(script, contracts[0].declarer, list(map(Choice, contracts)), measures, solve)


def touching(cards: Iterable[Card]) -> list[tuple[Card, ...]]:
    """Cards in a hand's order, grouped into unbroken sequences."""
    runs = groupby(enumerate(cards), lambda each: (each[1].suit, each[1].rank + each[0]))
    return [tuple(card for _, card in run) for _, run in runs]


class Trial:
    """Iterate once to solve the deals. `result` covers those solved so far, at any time."""

    def __init__(
        self,
        question: Question,
        n: int | None = None,
        *,
        vulnerable: Vulnerability | str | None = None,
        by: Measure | str | None = None,
        until_clear: bool = False,
        seed: int | None = None,
        threads: int | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        script, measures = question.script, question.measures
        if by is not None and by not in measures:
            raise FiftyTwoError(
                f"these choices can be ranked by {', '.join(measures)}, but not {quoted(str(by))}"
            )
        usual = DEFAULT_DEALS_UNTIL_CLEAR if until_clear else DEFAULT_DEALS
        self.n = (script.produce or usual) if n is None else n
        self.seed = settle_seed(seed)
        self.by = Measure(by or measures[0])
        self.until_clear = until_clear
        self._question, self._threads = question, threads
        self._vulnerability = Vulnerability.parse(vulnerable or script.vulnerable or "none")
        self._deals = deals(script, self.n, seed=self.seed, threads=threads, budget=budget)
        self._card = Scorecard(question.choices, question.player, self._vulnerability, until_clear)

    @property
    def solved(self) -> int:
        return len(self._card.rows)

    def __iter__(self) -> Iterator[int]:
        look = 20
        with closing(solve_each(self._question.solve, self._deals, self._threads)) as rows:
            for row in rows:
                self._card.rows.append(row)
                yield self.solved
                if self.until_clear and self.solved == look:
                    if self._card.verdict(self.by).clear:
                        return
                    # Any number of looks is valid, but each takes time.
                    look += max(10, look // 50)

    def result(self) -> Comparison:
        card = self._card
        standings = tuple(map(card.standing, card.order(self.by)))
        verdicts = {measure: card.verdict(measure) for measure in self._question.measures}
        return Comparison(self.seed, self.solved, self._vulnerability, self.by, standings, verdicts)

    def run(self) -> Comparison:
        for _ in self:
            pass
        return self.result()


def rank_leads(
    hand: Hand | str,
    contract: Contract | str,
    condition: Condition = None,
    n: int | None = None,
    *,
    vulnerable: Vulnerability | str | None = None,
    by: Measure | str = Measure.CHANCE,
    until_clear: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Comparison:
    """Try every opening lead from a hand on `n` deals that meet the condition, by default 500.

    `until_clear` stops as soon as one lead is clearly best, and `n` is then the most deals to
    try, by default 5,000.
    """
    hand = Hand.parse(hand) if isinstance(hand, str) else hand
    question = which_lead(hand, _contract(contract), as_script(condition))
    return Trial(
        question, n, vulnerable=vulnerable, by=by, until_clear=until_clear, seed=seed,
        threads=threads, budget=budget,
    ).run()  # fmt: skip


def compare_contracts(
    contracts: Iterable[Contract | str],
    condition: Condition = None,
    n: int | None = None,
    *,
    vulnerable: Vulnerability | str | None = None,
    by: Measure | str = Measure.IMPS,
    until_clear: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Comparison:
    """Play each contract on the same deals, scored for the side that declares the first.

    `n` and `until_clear` are as for `rank_leads`.
    """
    listed = contracts.split() if isinstance(contracts, str) else contracts
    question = which_contract(list(map(_contract, listed)), as_script(condition))
    return Trial(
        question, n, vulnerable=vulnerable, by=by, until_clear=until_clear, seed=seed,
        threads=threads, budget=budget,
    ).run()  # fmt: skip


def _contract(contract: Contract | str) -> Contract:
    return Contract.parse(contract) if isinstance(contract, str) else contract
