"""Monte Carlo trials: each lead, or each contract, on the same random deals."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.auctions import auction_script, last_bid
from fiftytwo.bridge.analysis.ranking import Choice, Comparison, Measure, Scorecard
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.library import deals
from fiftytwo.bridge.dealing.proposals import settle_seed
from fiftytwo.bridge.dealing.request import DEFAULT_BUDGET
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.script.model import Condition, Script, as_script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.dds import Position, Solver
from fiftytwo.bridge.solver.tables import solve_each
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, UnfinishedError, quoted
from fiftytwo.jobs.executor import Executor
from fiftytwo.progress import OnProgress, Stop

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
    assumed: str = ""

    def after(self, auction: str | None, opener: Seat) -> "Question":
        """With what the auction shows of the hands that are not known."""
        if auction is None:
            return self
        known = [seat for seat in Seat if len(self.script.predealt(seat)) == 13]
        text = auction_script(auction, opener, known=known)
        return replace(
            self, script=self.script & Script.parse(text, name="the auction"), assumed=text
        )


def which_lead(hand: Hand, contract: Contract, script: Script) -> Question:
    leader = contract.declarer.clockwise()
    choices = [Choice(contract, cards) for cards in touching(hand)]
    if len(choices) == 1:
        raise FiftyTwoError(f"all the cards of {hand} touch, so there is only one lead")

    def solve(solver: Solver, deal: Deal) -> list[int]:
        taken = solver.cards(Position(deal, contract.strain, leader))
        return [13 - taken[choice.cards[0]] for choice in choices]

    script &= Script().predeal(leader, hand)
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


def run_trial(
    question: Question,
    executor: Executor,
    n: int | None,
    vulnerable: Vulnerability | str | None,
    by: Measure | str,
    until_clear: bool,
    seed: int | None,
    budget: int,
) -> Comparison:
    script, measures = question.script, question.measures
    if by.lower() not in measures:
        raise FiftyTwoError(
            f"these choices can be ranked by {', '.join(measures)}, but not {quoted(str(by))}"
        )
    usual = DEFAULT_DEALS_UNTIL_CLEAR if until_clear else DEFAULT_DEALS
    n, seed, by = (
        (script.produce or usual) if n is None else n,
        settle_seed(seed),
        Measure(by.lower()),
    )
    sides = Vulnerability.parse(vulnerable or script.vulnerable or "none")
    card = Scorecard(question.choices, question.player, sides, until_clear)
    dealt = deals(script, n, seed=seed, threads=executor.threads, budget=budget, stop=executor.stop)
    sample: list[Deal] = []

    def result() -> Comparison:
        standings = tuple(map(card.standing, card.order(by))) if sample else ()
        verdicts = {measure: card.verdict(measure) for measure in measures if sample}
        return Comparison(
            *(seed, len(sample), sides, by, standings, verdicts, card.by_deal()),
            sample=Batch(sample),
            assumed=question.assumed,
            until_clear=until_clear,
        )

    Solver().check()
    look = 20
    executor.report(0, n, so_far=result)
    rows = solve_each(lambda solver, deal: (deal, question.solve(solver, deal)), dealt, executor)
    try:
        with executor.opened(), closing(rows):
            for deal, row in rows:
                sample.append(deal)
                card.rows.append(row)
                executor.report(len(sample), n, so_far=result)
                if until_clear and len(sample) == look:
                    if card.verdict(by).clear:
                        break
                    # Any number of looks is valid, but each takes time.
                    look += max(10, look // 50)
    except UnfinishedError as error:
        error.so_far = result()
        raise
    return result()


@checked
def rank_leads(
    hand: Hand | str,
    contract: Contract | str,
    condition: Condition = None,
    n: int | None = None,
    *,
    auction: str | None = None,
    vulnerable: Vulnerability | str | None = None,
    by: Measure | str = Measure.CHANCE,
    until_clear: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Comparison:
    """Try every opening lead from a hand on `n` deals that meet the condition, by default 500.

    `auction` adds what declarer's side has shown. `until_clear` stops as soon as one lead is
    clearly best, and `n` is then the most deals to try, by default 5,000.
    """
    hand, contract = Hand.parse(hand) if isinstance(hand, str) else hand, _contract(contract)
    question = which_lead(hand, contract, as_script(condition)).after(auction, contract.declarer)
    executor = Executor(threads, progress=progress, stop=stop)
    return run_trial(question, executor, n, vulnerable, by, until_clear, seed, budget)


@checked
def compare_contracts(
    contracts: str | Iterable[Contract | str],
    condition: Condition = None,
    n: int | None = None,
    *,
    auction: str | None = None,
    opener: Seat | None = None,
    vulnerable: Vulnerability | str | None = None,
    by: Measure | str = Measure.IMPS,
    until_clear: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Comparison:
    """Play each contract on the same deals, scored for the side that declares the first.

    The `opener` of the `auction` is by default the declarer in its strain, or else the first
    declarer. `n` and `until_clear` are as for `rank_leads`.
    """
    listed = [*map(_contract, contracts.split() if isinstance(contracts, str) else contracts)]
    question = which_contract(listed, as_script(condition))
    if opener is None:
        strain = Strain.parse(last_bid(auction)[1:]) if auction else None
        opener = min(listed, key=lambda contract: contract.strain is not strain).declarer
    executor = Executor(threads, progress=progress, stop=stop)
    question = question.after(auction, opener)
    return run_trial(question, executor, n, vulnerable, by, until_clear, seed, budget)


def _contract(contract: Contract | str) -> Contract:
    return Contract.parse(contract) if isinstance(contract, str) else contract
