"""Choosing a lead and planning the play. The solver says what each is worth."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.system import SystemLike
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.wording import card_name
from fiftytwo.bridge.play import tricks_won, turns
from fiftytwo.bridge.review import Review
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.position import Position, Values, best_line
from fiftytwo.bridge.teaching.calls import as_heard
from fiftytwo.bridge.teaching.material import UnsuitableError, from_each, ready_to_teach
from fiftytwo.bridge.teaching.question import Question, Topic, Working
from fiftytwo.bridge.teaching.tutor import Tutor
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.errors import Warn, counted
from fiftytwo.progress import Monitor, OnProgress, Stop

_SOLVED = "if everyone sees all four hands and plays perfectly"


@checked
def lead_questions(
    boards: Iterable[Board | Deal],
    *,
    system: SystemLike = None,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Question]:
    """The auction and the hand on lead. The answer is the board's lead, or else the solver's.

    The `system` bids a board that has no contract, and gives it the usual lead.

    >>> deal = "N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72"
    >>> [question] = lead_questions([Board(1, deal, contract="4H-W", play="CT")])
    >>> question.seat, question.answer
    (Seat.NORTH, '♣10, the top of a sequence')
    """
    return _questions(_lead_question, boards, Tutor(system), warn, Monitor(progress, stop))


@checked
def play_questions(
    boards: Iterable[Board | Deal],
    *,
    system: SystemLike = None,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Question]:
    """The auction, declarer, dummy and the lead. The answer is the tricks, with a best line."""
    return _questions(_play_question, boards, Tutor(system), warn, Monitor(progress, stop))


def _questions(
    ask: Callable[[Board, Monitor], Question],
    boards: Iterable[Board | Deal],
    tutor: Tutor,
    warn: Warn,
    monitor: Monitor,
) -> Iterator[Question]:
    yield from from_each(boards, lambda board: ask(tutor.for_play(board), monitor), warn, monitor)
    tutor.report(warn)


def _lead_question(board: Board, monitor: Monitor) -> Question:
    board, contract, record = _in_contract(board)
    leader = contract.declarer.clockwise()
    if not board.deal[leader]:
        raise UnsuitableError("no hand for the opening leader")
    answer, working = _described(board, record[0], leader) if record else "", list[Working]()
    if isinstance(board.deal, Deal):
        values = Values(Solver(monitor.check))(Position.of(board.deal, contract.strain, leader))
        review = Review(contract, tuple((card, 13 - won) for card, won in values.items()), ())
        rows = tuple((cards.replace("T", "10"), won) for cards, won in wording.lead_rows(review))
        working.append(Working("Declarer’s tricks, with perfect play", rows))
        if not record:
            answer = f"Best, double dummy: {rows[0][0] if rows[1:] else 'any card'}"
    elif not record:
        raise UnsuitableError("no lead, and too few hands to work one out")
    return Question(
        topic=Topic.LEADS,
        board=board,
        seat=leader,
        shown=(leader,),
        calls=as_heard(board, leader, len(board.auction)),
        instructions="Which card do you lead, and why?",
        prompt=f"You are on lead against {wording.contract_name(contract)}.",
        blanks=("Your lead", "Why"),
        answer=answer,
        reasons=tuple(wording.paragraphs(board)),
        working=tuple(working),
    )


def _play_question(board: Board, monitor: Monitor) -> Question:
    board, contract, record = _in_contract(board)
    declarer, leader = contract.declarer, contract.declarer.clockwise()
    if not (board.deal[declarer] and board.deal[declarer.partner]):
        raise UnsuitableError("no hand for declarer or for dummy")
    needed, sure = contract.level + 6, _top_tricks(board, declarer)
    suits = ", ".join(f"{suit.symbol} {count}" for suit, count in sure.items() if count) or "none"
    reasons = [f"Top tricks: {sum(sure.values())} ({suits}), of {needed} needed."]
    reasons += wording.paragraphs(board)
    lines = {"As recorded": record} if record[1:] else {}
    if isinstance(board.deal, Deal):
        start = Position.of(board.deal, contract.strain, leader, after=0).play(record[:1])
        best = (*record[:1], *best_line(Values(Solver(monitor.check)), start, record[1:]))
        taken = tricks_won(best, leader, contract)
        answer = f"{counted(taken, 'trick')}: {wording.result(contract, taken)}"
        reasons.insert(0, f"That is after the {card_name(best[0])} lead, {_SOLVED}.")
        lines = ({} if best[: len(record)] == record else lines) | {"A best line": best}
        record = record or best
    elif record[1:] or reasons[1:]:
        answer = f"Declarer needs {needed} tricks"
    else:
        raise UnsuitableError("no play or commentary, and too few hands to work out a line")
    led = f" {leader} leads {card_name(record[0])}." if record else ""
    return Question(
        topic=Topic.PLAY,
        board=board,
        seat=declarer,
        shown=(declarer.partner, declarer),
        calls=as_heard(board, declarer, len(board.auction)),
        instructions="Count your top tricks, and plan the play.",
        prompt=f"You are {declarer}, in {wording.with_symbols(contract.name)}.{led}",
        blanks=("Top tricks", "Your plan"),
        answer=answer,
        reasons=tuple(reasons),
        working=tuple(Working(name, _tricks(line, contract)) for name, line in lines.items()),
    )


def _in_contract(board: Board) -> tuple[Board, Contract, tuple[Card, ...]]:
    """With its play, unless that began out of turn."""
    board = ready_to_teach(board)
    if not (contract := board.contract):
        raise UnsuitableError("passed out" if board.passed_out else "no contract")
    if any(hand and len(hand) < 13 for hand in board.deal):
        raise UnsuitableError("an ending")
    if board.play and board.turns[0] is not contract.declarer.clockwise():
        board = replace(board, play=())
    return board, contract, board.play


def _described(board: Board, lead: Card, leader: Seat) -> str:
    """The lead, with what the textbooks call it if it is one of theirs."""
    hand = board.deal[leader]
    ranks = list(hand[lead.suit]) if hand else []
    place, trumps = ranks.index(lead.rank), board.contract and board.contract.strain.trumps
    kinds = {
        "a trump": lead.suit is trumps,
        "a singleton": len(ranks) == 1,
        "the top of a doubleton": len(ranks) == 2 and place == 0,
        "from the ace and king": lead.rank >= Rank.KING and ranks[:2] == [Rank.ACE, Rank.KING],
        "the top of a sequence": place == 0 and lead.rank >= Rank.TEN and lead.rank - 1 in ranks,
        "the top of an inner sequence": (
            lead.rank >= Rank.TEN and lead.rank - 1 in ranks and lead.rank + 1 not in ranks
        ),
        "the fourth highest": place == 3,
        "low from an honour": len(ranks) == 3 and place == 2 and lead.rank < Rank.TEN <= ranks[0],
        "the top of nothing": place == 0 and lead.rank < Rank.TEN,
    }
    return ", ".join([card_name(lead), *[kind for kind, fits in kinds.items() if fits][:1]])


def _top_tricks(board: Board, declarer: Seat) -> dict[Suit, int]:
    """The side's unbroken run from the ace down, as far as its longer hand can play to them."""
    hands = [hand for seat in (declarer, declarer.partner) if (hand := board.deal[seat])]
    found = {}
    for suit in Suit:
        held = {rank for hand in hands for rank in hand[suit]}
        run = len(list(takewhile(held.__contains__, reversed(Rank))))
        # Once the opponents have followed with all that they have, the small cards are good too.
        longer = max(len(hand[suit]) for hand in hands)
        found[suit] = longer if run >= 13 - len(held) else min(run, longer)
    return found


def _tricks(line: Sequence[Card], contract: Contract) -> tuple[tuple[str, ...], ...]:
    """A row a trick: its number, its leader, and its cards in the order played."""
    seats = turns(line, contract.declarer.clockwise(), contract.strain)
    cards = [*map(card_name, line), *[""] * (-len(line) % 4)]
    return tuple(
        (str(at // 4 + 1), seats[at].letter, *cards[at : at + 4]) for at in range(0, len(line), 4)
    )
