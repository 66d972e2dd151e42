"""Monte Carlo trials: each card, or each contract, on the same random deals."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.auctions import auction_contract, auction_script, last_bid, opener_for
from fiftytwo.bridge.analysis.ranking import Choice, Comparison, Measure, Scorecard, outcome
from fiftytwo.bridge.analysis.strategy import Strategy
from fiftytwo.bridge.analysis.view import View
from fiftytwo.bridge.bidding.system import SystemLike
from fiftytwo.bridge.conditions.double_dummy import questions
from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import Kind, node, number
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.library import deals
from fiftytwo.bridge.dealing.proposals import settle_seed
from fiftytwo.bridge.dealing.request import DEFAULT_BUDGET
from fiftytwo.bridge.hand import Hand, card_bit
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.script.model import Condition, Script, as_script, value_of
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.engines import EXACT, Solver
from fiftytwo.bridge.solver.position import natural_card
from fiftytwo.bridge.solver.state import NUMBERS, State
from fiftytwo.bridge.solver.tables import solve_each
from fiftytwo.cards import Card, Rank
from fiftytwo.errors import FiftyTwoError, UnfinishedError, quoted
from fiftytwo.jobs.executor import Executor
from fiftytwo.progress import OnProgress, Stop

DEFAULT_DEALS = 500
DEFAULT_DEALS_UNTIL_CLEAR = 5000
DEALS_A_CARD = 32  # for the computer player


@dataclass(frozen=True)
class Question:
    """What `player` must choose among, and how to find each choice's `outcome` on a deal."""

    script: Script
    player: Seat
    choices: Sequence[Choice]
    measures: Sequence[Measure]  # those that make sense, with the usual one first
    solve: Callable[[Solver, Deal], Sequence[int]]
    assumed: str = ""
    view: View | None = None

    def after(
        self,
        auction: str | None,
        system: SystemLike,
        vulnerable: Vulnerability | str | None,
        opener: Seat | None = None,
    ) -> "Question":
        """With what the auction shows of the hands that are not known.

        In the play, the auction is over if it has come to the contract's bid.
        """
        if auction is None:
            return self
        contract = self.choices[0].contracts[0]
        text = auction_script(
            auction,
            opener_for(auction, contract.declarer) if opener is None else opener,
            known=[seat for seat in Seat if len(self.script.predealt(seat)) == 13],
            system=system,
            vulnerable=Vulnerability.parse(vulnerable or self.script.vulnerable or "none"),
            finished=bool(self.view) and auction_contract(auction).name == contract.name,
        )
        return replace(
            self, script=self.script & Script.parse(text, name="the auction"), assumed=text
        )


def which_card(view: View, script: Script, quick: bool) -> Question:
    contract, played = view.contract, view.played
    finished = played[: len(played) - len(view.trick)]
    choices = [Choice(contract, cards) for cards in touching(view.legal_cards, finished)]
    defends, goal = (view.player - contract.declarer) % 2, contract.level + 6

    seats = turns(played, contract.declarer.clockwise(), contract.strain)
    won = sum(seat % 2 == view.player % 2 for seat in seats[4::4])
    need = (14 - goal if defends else goal) - won
    # If the result is settled already, the window shuts and nothing is searched.
    window = (max(need - 1, 0), max(need, 0)) if quick else EXACT
    gone, table = sum(map(card_bit, finished)), tuple(NUMBERS[card] for card in view.trick)

    def solve(solver: Solver, deal: Deal) -> list[int]:
        start = State.of(
            [hand.bits & ~gone for hand in deal], contract.strain, seats[len(finished)]
        )
        taken = solver.cards(start._replace(table=table), window)
        ours = [won + taken[choice.cards[0]] for choice in choices]
        return [13 - tricks if defends else tricks for tricks in ours]

    measures = [Measure.CHANCE] if quick else list(Measure)
    return Question(script & view.script, view.player, choices, measures, solve, view=view)


def which_contract(plans: Sequence[Contract | Strategy], script: Script) -> Question:
    """Scores are for the side that declares the first contract."""
    if len(plans) < 2:
        raise FiftyTwoError("name at least two contracts to compare, such as 3NT-S and 4S-N")
    if twice := next((each for each in plans if plans.count(each) > 1), None):
        raise FiftyTwoError(f"{twice} is named twice")
    choices = [
        Choice(plan) if isinstance(plan, Contract) else Choice(plan.otherwise, strategy=plan)
        for plan in plans
    ]
    pickers = [_picker(each.strategy, script) if each.strategy else None for each in choices]

    def solve(solver: Solver, deal: Deal) -> list[int]:
        picks = [0 if each is None else int(Batch([deal]).evaluate(each)[0]) for each in pickers]
        reached = [choice.contracts[pick] for choice, pick in zip(choices, picks, strict=True)]
        cells = [(contract.declarer, contract.strain) for contract in reached]
        taken = solver.tricks(deal, cells)
        return [outcome(pick, taken[cell]) for pick, cell in zip(picks, cells, strict=True)]

    measures = [Measure.IMPS, Measure.MATCHPOINTS]
    if len({contract.declarer % 2 for choice in choices for contract in choice.contracts}) == 1:
        measures += [Measure.CHANCE, Measure.TRICKS]
    return Question(script, choices[0].contracts[0].declarer, choices, measures, solve)


def _picker(strategy: Strategy, script: Script) -> Expression:
    """Which of its contracts a strategy reaches. Its conditions may use the script's variables."""
    tree = number(strategy.contracts.index(strategy.otherwise))
    for condition, contract in reversed(strategy.rules):
        place = number(strategy.contracts.index(contract))
        tree = node(Kind.CHOOSE, value_of(script, condition), place, tree)
    if tree.is_random or questions([tree]):
        raise FiftyTwoError(
            f"a strategy depends on the hands alone, unlike {quoted(str(strategy))}"
        )
    return Expression(tree)


def touching(cards: Iterable[Card], gone: Sequence[Card] = ()) -> list[tuple[Card, ...]]:
    """Cards in a hand's order, grouped into sequences that only cards now `gone` have broken."""

    def run(each: tuple[int, Card]) -> tuple[int, int]:
        place, card = each
        return card.suit, place - sum(Card(r, card.suit) not in gone for r in Rank if r > card.rank)

    return [tuple(card for _, card in cards) for _, cards in groupby(enumerate(cards), run)]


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
        settle_seed(script.seed if seed is None else seed),
        Measure(by.lower()),
    )
    sides = Vulnerability.parse(vulnerable or script.vulnerable or "none")
    quick = list(measures) == [Measure.CHANCE]
    card = Scorecard(question.choices, question.player, sides, until_clear, quick)
    dealt = deals(script, n, seed=seed, threads=executor.threads, budget=budget, stop=executor.stop)
    sample: list[Deal] = []

    def result() -> Comparison:
        standings = tuple(map(card.standing, card.order(by))) if sample else ()
        judged = measures if sample and len(question.choices) > 1 else ()
        verdicts = {measure: card.verdict(measure) for measure in judged}
        return Comparison(
            *(seed, len(sample), sides, by, standings, verdicts, card.by_deal()),
            sample=Batch(sample),
            assumed=question.assumed,
            until_clear=until_clear,
            quick=quick,
            view=question.view,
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
                    if len(question.choices) == 1 or card.verdict(by).clear:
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
    system: SystemLike = None,
    vulnerable: Vulnerability | str | None = None,
    by: Measure | str = Measure.CHANCE,
    quick: bool = False,
    until_clear: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Comparison:
    """Try every opening lead from a hand on `n` deals that meet the condition, by default 500.

    `auction` adds what the calls show in the `system`; see `auction_script`.
    `until_clear` stops as soon as one lead is
    clearly best, and `n` is then the most deals to try, by default 5,000. `quick` asks
    only which leads beat the contract, which is many times sooner answered.
    """
    hand = Hand.parse(hand) if isinstance(hand, str) else hand
    contract = Contract.parse(contract) if isinstance(contract, str) else contract
    question = which_card(View(contract, hand), as_script(condition), quick)
    if len(question.choices) == 1:
        raise FiftyTwoError(f"all the cards of {hand} touch, so there is only one lead")
    question = question.after(auction, system, vulnerable)
    executor = Executor(threads, progress=progress, stop=stop)
    return run_trial(question, executor, n, vulnerable, by, until_clear, seed, budget)


@checked
def rank_cards(
    view: View,
    condition: Condition = None,
    n: int | None = None,
    *,
    auction: str | None = None,
    system: SystemLike = None,
    vulnerable: Vulnerability | str | None = None,
    by: Measure | str = Measure.CHANCE,
    quick: bool = False,
    until_clear: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Comparison:
    """Try every legal card on `n` deals that fit what the player has seen, and the condition.

    The condition is on the hands as they were dealt. The rest are as for `rank_leads`.
    """
    sides = vulnerable or view.vulnerability
    question = which_card(view, as_script(condition), quick).after(auction, system, sides)
    executor = Executor(threads, progress=progress, stop=stop)
    return run_trial(question, executor, n, sides, by, until_clear, seed, budget)


@checked
def choose_card(
    view: View,
    condition: Condition = None,
    n: int = DEALS_A_CARD,
    *,
    auction: str | None = None,
    system: SystemLike = None,
    by: Measure | str = Measure.IMPS,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Card:
    """A computer player: the card that `rank_cards` puts first on a small sample.

    Among equals, and if it is stopped before any deal is solved, it plays as a player would.
    """
    cards, trick = view.legal_cards, view.trick
    if len(touching(cards, view.played[: len(view.played) - len(trick)])) > 1:
        question = which_card(view, as_script(condition), quick=False)
        executor = Executor(threads, progress=progress, stop=stop)
        question = question.after(auction, system, view.vulnerability)
        found = run_trial(question, executor, n, view.vulnerability, by, False, seed, budget)
        if found.deals:
            best = found.tricks(found.best)
            equals = [each.choice for each in found.standings]
            cards = tuple(
                card for each in equals if (found.tricks(each) == best).all() for card in each.cards
            )
    return natural_card(cards, trick, view.contract.strain)


@checked
def compare_contracts(
    contracts: str | Iterable[Contract | Strategy | str],
    condition: Condition = None,
    n: int | None = None,
    *,
    auction: str | None = None,
    system: SystemLike = None,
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

    A `Strategy`, or its text, may stand for a contract. Beside one, a contract that names no
    declarer has the first that is named, or else South.

    The `opener` of the `auction` is by default whoever would make its declarer the one in its
    strain, or else the first. `n` and `until_clear` are as for `rank_leads`.
    """
    given = contracts.split() if isinstance(contracts, str) else list(contracts)
    question = which_contract(_plans(given), as_script(condition))
    if opener is None and auction is not None:
        listed = [contract for choice in question.choices for contract in choice.contracts]
        strain = Strain.parse(last_bid(auction)[1:])
        declarer = min(listed, key=lambda contract: contract.strain is not strain).declarer
        opener = opener_for(auction, declarer)
    executor = Executor(threads, progress=progress, stop=stop)
    question = question.after(auction, system, vulnerable, opener)
    return run_trial(question, executor, n, vulnerable, by, until_clear, seed, budget)


def _plans(given: Sequence[Contract | Strategy | str]) -> list[Contract | Strategy]:
    def read(plan: Contract | Strategy | str, declarer: Seat | None) -> Contract | Strategy:
        if not isinstance(plan, str):
            return plan
        return (Strategy if "?" in plan else Contract).parse(plan, declarer)

    if not any("?" in str(plan) for plan in given):
        return [read(plan, None) for plan in given]
    # A contract names its declarer if it reads the same whichever one is offered.
    readings = ([read(plan, seat) for plan in given] for seat in (Seat.SOUTH, Seat.NORTH))
    south, north = ([each for plan in plans for each in _written(plan)] for plans in readings)
    named = (one.declarer for one, other in zip(south, north, strict=True) if one == other)
    declarer = next(named, Seat.SOUTH)
    return [read(plan, declarer) for plan in given]


def _written(plan: Contract | Strategy) -> list[Contract]:
    if isinstance(plan, Contract):
        return [plan]
    return [*(contract for _, contract in plan.rules), plan.otherwise]
