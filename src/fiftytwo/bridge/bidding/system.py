"""A bidding system in use: it bids hands, explains auctions and describes their deals."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from fiftytwo.arguments import checked
from fiftytwo.bridge.auction import Call, final_contract
from fiftytwo.bridge.bidding.assumptions import Assumptions, Step, assume
from fiftytwo.bridge.bidding.calls import NAMES, NOTRUMP, NUMBERS, is_game, suit_of
from fiftytwo.bridge.bidding.checking import unreachable
from fiftytwo.bridge.bidding.grid import Held
from fiftytwo.bridge.bidding.leads import conventional_lead
from fiftytwo.bridge.bidding.meaning import Advice, Meaning, meaning_of
from fiftytwo.bridge.bidding.players import PARTNER, State
from fiftytwo.bridge.bidding.reading import (
    SUFFIX,
    Book,
    bundled_names,
    bundled_text,
    is_system,
    read_book,
)
from fiftytwo.bridge.bidding.rulebook import Option, Rulebook
from fiftytwo.bridge.bidding.situation import Basis, Situation
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board, as_boards
from fiftytwo.bridge.conditions.diagnostics import Remark
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand, ShortHand
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import ArgumentError, FiftyTwoError, counted
from fiftytwo.files import StrPath, read_text
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop

USUAL = "sayc"
_PASS = Call("Pass")
_MOST_KEPT = 20_000  # situations, which take about 3 KB each


class System:
    """Both sides play it. Make one with `load` or `parse`.

    >>> system = System.load("sayc")
    >>> call = system.call("KQ765.T843.7.983", "1NT P")
    >>> call.name, call.explanation
    ('2H', 'Transfer: five or more spades')
    """

    def __init__(self, _book: Book, /) -> None:
        if not isinstance(_book, Book):
            raise ArgumentError("make a system with System.load or System.parse")
        self._rulebook, room = Rulebook(_book), [_MOST_KEPT]
        sides = [(ours, theirs) for ours in (False, True) for theirs in (False, True)]
        self._roots = {each: Situation(self._rulebook, State(each), room) for each in sides}

    @classmethod
    @checked
    def load(cls, name: StrPath = USUAL) -> "System":
        """One that comes with the package, or a file in any common encoding."""
        text, path = os.fspath(name), Path(name)
        if text in bundled_names() or not (path.suffix or path.exists() or text == "-"):
            return _bundled(text)
        shown = "standard input" if text == "-" else text
        return cls._compiled(read_book(shown, read_text(name), path.parent, (path.resolve(),)))

    @classmethod
    @checked
    def parse(cls, text: str, *, name: str = "system", folder: StrPath | None = None) -> "System":
        """The text can extend a file only if it is given a `folder` to look in."""
        return cls._compiled(read_book(name, text, None if folder is None else Path(folder)))

    @classmethod
    def _compiled(cls, book: Book) -> "System":
        system = cls(book)
        system._rulebook.compile_all()
        return system

    @property
    def title(self) -> str:
        return self._rulebook.book.title

    def check(self) -> tuple[Remark, ...]:
        """The calls in its own file that no hand can ever make."""
        return unreachable(self._rulebook, list(self._roots.values()))

    @checked
    def call(
        self,
        hand: Hand,
        auction: Auction | str = "",
        vulnerable: Vulnerability = Vulnerability.NONE,
    ) -> Call:
        """What this hand calls next, with the reason as its explanation."""
        return self._choose(hand, _as_auction(auction), vulnerable).told

    @checked
    def advise(
        self,
        hand: Hand,
        auction: Auction | str = "",
        vulnerable: Vulnerability = Vulnerability.NONE,
    ) -> Advice:
        """That call, with the rule that gave it and what has been shown before it."""
        auction = _as_auction(auction)
        chosen = self._choose(hand, auction, vulnerable)
        rule = str(chosen.rule.place) if chosen.rule else ""
        return Advice(auction.turn, chosen.told, rule, self.explain(auction, vulnerable))

    @checked
    def choices(
        self, auction: Auction | str = "", vulnerable: Vulnerability = Vulnerability.NONE
    ) -> tuple[Meaning, ...]:
        """Each call that the system might make next, from a pass upwards."""
        auction = _as_auction(auction)
        at = self._next(auction, vulnerable)
        readings = {call: at.read(call) for call in sorted({each.call for each in at.options})}
        made = {call: each for call, each in readings.items() if each.basis is Basis.SYSTEM}
        return tuple(meaning_of(auction.turn, NAMES[call], each) for call, each in made.items())

    @checked
    def explain(
        self, auction: Auction | str, vulnerable: Vulnerability = Vulnerability.NONE
    ) -> tuple[Meaning, ...]:
        """What each call showed."""
        auction = _as_auction(auction)
        return tuple(
            meaning_of(auction.dealer.clockwise(turn), NAMES[call], at.read(call))
            for turn, (at, call) in enumerate(self._steps(auction, vulnerable))
        )

    @checked
    def assume(
        self,
        auction: Auction | str,
        vulnerable: Vulnerability = Vulnerability.NONE,
        *,
        known: Collection[Seat] = (),
    ) -> Assumptions:
        """The deals that are bid so. Nothing is assumed of the `known` seats."""
        auction = _as_auction(auction)
        steps, meanings = self._steps(auction, vulnerable), self.explain(auction, vulnerable)
        names = self._rulebook.compiler.names
        return assume(auction, steps, meanings, vulnerable, known, self.title, names)

    @checked
    def bid(self, board: Board | Deal, start: Auction | None = None) -> Board:
        """Carry a board's auction on while the hand whose turn it is is known, and add a lead.

        A board that already has its contract stays as it is. Calls to `start` from take the place
        of its auction, contract, play and result; `Auction()` bids it afresh.
        """
        board = Board(1, board) if isinstance(board, Deal) else board
        if start is not None and start.calls and start.dealer is not board.dealer:
            raise FiftyTwoError(f"{board.dealer} deals board {board.number}, not {start.dealer}")
        if start is None and _is_settled(board):
            return board
        hands = [None if hand is None or len(hand) < 13 else Held(hand) for hand in board.deal]
        given, calls = board.auction if start is None else start.calls, list[Call]()
        at, dealer = self._root(board.dealer, board.vulnerability), board.dealer
        while not at.is_over:
            hand, turn = hands[(dealer + len(calls)) % 4], len(calls)
            call = None if hand is None else at.choose(hand).told
            if turn < len(given):
                call = _explained(given[turn], call, at)
            elif call is None:
                break
            elif _is_routine(call, at.state) and hands[(dealer + turn + 1) % 4] is not None:
                call = _PASS
            calls.append(call)
            at = at.after(NUMBERS[call.name])
        if not calls:
            return board
        contract = final_contract(calls, dealer)
        lead = _lead(board, contract, at.state) if contract else ()
        tags = tuple(tag for tag in board.tags if start is None or tag.name not in _OF_THE_TABLE)
        return replace(
            board,
            auction=tuple(calls),
            contract=contract,
            play=lead,
            result=None,
            review=None,
            tags=tags,
        )

    def _choose(self, hand: Hand, auction: Auction, vulnerable: Vulnerability) -> Option:
        if isinstance(hand, ShortHand):
            raise FiftyTwoError("a hand needs all its 13 cards to bid")
        return self._next(auction, vulnerable).choose(Held(hand))

    def _root(self, dealer: Seat, vulnerable: Vulnerability) -> Situation:
        return self._roots[vulnerable.includes(dealer), vulnerable.includes(dealer.clockwise())]

    def _steps(self, auction: Auction, vulnerable: Vulnerability) -> Sequence[Step]:
        at, steps = self._root(auction.dealer, vulnerable), []
        for call in auction.calls:
            steps.append((at, NUMBERS[call.name]))
            at = at.after(NUMBERS[call.name])
        return steps

    def _next(self, auction: Auction, vulnerable: Vulnerability) -> Situation:
        if auction.is_over:
            raise FiftyTwoError("the auction is over, so there is no call to make")
        steps = self._steps(auction, vulnerable)
        return steps[-1][0].after(steps[-1][1]) if steps else self._root(auction.dealer, vulnerable)

    def __repr__(self) -> str:
        return f"<system {self.title}>"


_OF_THE_TABLE = {
    "Contract",
    "Declarer",
    "Result",
    "Score",
    "ScoreIMP",
    "ScoreMP",
    "ScorePercentage",
}
SystemLike = System | StrPath | None


@cache
def _bundled(name: str) -> System:
    return System(read_book(name, bundled_text(name), None))


def as_system(system: SystemLike) -> System:
    return system if isinstance(system, System) else System.load(system or USUAL)


def _as_auction(auction: Auction | str) -> Auction:
    return Auction.parse(auction) if isinstance(auction, str) else auction


def _is_settled(board: Board) -> bool:
    return bool(board.contract or board.passed_out or board.play)


def _is_routine(call: Call, state: State) -> bool:
    """Whether it is a pass whose reason would only bury those of the calls that matter.

    The passes that matter answer partner's call below game.
    """
    if call.name != "Pass" or call.alerted:
        return False
    partner = state.players[PARTNER]
    return partner.passed or not partner.turns or is_game(state.bid)


def _explained(given: Call, own: Call | None, at: Situation) -> Call:
    """A call that was already made gains an explanation, if the system has one for it."""
    if own is not None and own.name != given.name:
        return given
    if own is None and (reading := at.read(NUMBERS[given.name])).basis is Basis.SYSTEM:
        own = meaning_of(Seat.NORTH, given.name, reading).call
    if own is None or given.explanation or _is_routine(own, at.state):
        return given
    return replace(given, alerted=given.alerted or own.alerted, explanation=own.explanation)


def _lead(board: Board, contract: Contract, state: State) -> tuple[Card, ...]:
    leader = contract.declarer.clockwise()
    if (hand := board.deal[leader]) is None:
        return ()
    first = leader - board.dealer - len(state.calls)
    _, dummy, partner, declarer = (
        {suit_of(x) for x in state.players[(first + at) % 4].named if x != NOTRUMP}
        for at in range(4)
    )
    trumps = None if contract.strain == NOTRUMP else suit_of(contract.strain)
    return (conventional_lead(hand, trumps, partner, dummy | declarer),)


@checked
def read_source(path: StrPath, *, parameters: Mapping[int, str] | None = None) -> System | Script:
    """A system or a script, whichever the file holds. A bundled system's name will do."""
    name = os.fspath(path)
    if name in bundled_names() and not Path(name).exists():
        return _bundled(name)
    text, shown = read_text(path), "standard input" if name == "-" else name
    if name.endswith(SUFFIX) or is_system(text):
        return System.parse(text, name=shown, folder=Path(name).parent)
    if name == "-":
        return Script.parse(text, name=shown, parameters=parameters)
    return Script.load(path, parameters=parameters)


def system_names() -> dict[str, str]:
    """The systems that come with the package, each with its title."""
    return {name: _bundled(name).title for name in bundled_names()}


@checked
def system_text(name: str) -> str:
    """The text of one of them, to read or to edit."""
    return bundled_text(name)


@checked
def bid_boards(
    boards: Iterable[Board | Deal],
    system: SystemLike = None,
    *,
    start: Auction | None = None,
    warn: Callable[[str], object] | None = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Board]:
    """Each board as `System.bid` gives it, by default in Standard American Yellow Card.

    `warn` is told at the end if any were left as they were because they had a contract.
    """
    bidder, monitor = as_system(system), Monitor(progress, stop)

    def bid() -> Iterator[Board]:
        settled = 0
        for done, board in enumerate(as_boards(boards), 1):
            if monitor.stopped():
                break
            settled += start is None and _is_settled(board)
            yield bidder.bid(board, start)
            monitor.progress(Progress(done))
        if settled and warn:
            warn(f"the bidding was already over on {counted(settled, 'board')}")

    return bid()
