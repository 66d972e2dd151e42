"""Diagrams for the terminal."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import CASE_TITLE, Board, as_boards
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.double_dummy import DECLARERS, STRAINS
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.writer import Style, Writer
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Suit

_COLUMN = 17
_WIDTH = 78
_LETTERS = str.maketrans("♠♥♦♣⁰¹²³⁴⁵⁶⁷⁸⁹", "SHDC0123456789")


class TextWriter(Writer):
    draws = True

    def write(self, board: Board) -> None:
        self.put(("\n" if self.count else "") + diagram(board, self.style) + "\n")


@checked
def diagram(board: Board | Deal, style: Style | None = None) -> str:
    """The board as text, with whatever is known of its analysis, auction and play.

    >>> deal = Deal.parse("N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72")
    >>> print(diagram(Board(2, deal)))
    Board 2          North (7)
    Dealer East      ♠ AQT83
    N-S vul          ♥ J87
                     ♦ 53
                     ♣ T98
    West (19)                         East (7)
    ♠ J                               ♠ 94
    ♥ AK62                            ♥ T543
    ♦ A862                            ♦ KJT7
    ♣ AK72                            ♣ QJ4
                     South (7)
                     ♠ K7652
                     ♥ Q9
                     ♦ Q94
                     ♣ 653
    """
    board, style = next(as_boards([board])), style or Style()
    north, east, south, west = (_hand(board, seat, style) for seat in Seat)
    facts = [
        f"Board {board.number}",
        f"Dealer {board.dealer}",
        wording.VULNERABLE[board.vulnerability],
    ]
    lines = [
        *beside(facts, north, []),
        *beside(west, [], east),
        *beside([], south, list(_analysis(board)) if style.shows_all else []),
    ]
    if style.shows_all:
        for part in (
            _people(board),
            _auction(board),
            _play(board),
            _traveller(board),
            *_commentary(board),
        ):
            if more := list(part):
                lines += ["", *more]
    text = "\n".join(line.rstrip() for line in lines)
    if not style.symbols:
        return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"(\g<0>)", text).translate(_LETTERS)
    return re.sub("[♥♦]", "\x1b[31m\\g<0>\x1b[0m", text) if style.colour else text


def _hand(board: Board, seat: Seat, style: Style) -> list[str]:
    hand = board.deal[seat]
    if hand is None or seat not in style.seats:
        return []
    suits = zip(Suit, hand.holdings, strict=True)
    name = f"{seat} ({hcp(hand)})" if style.points else str(seat)
    return [name, *(f"{suit.symbol} {str(held) or '-'}" for suit, held in suits)]


def beside(*columns: list[str]) -> Iterator[str]:
    for row in range(max(map(len, columns))):
        cells = (column[row] if row < len(column) else "" for column in columns)
        yield "".join(cell.ljust(_COLUMN - 1) + " " for cell in cells)


def _analysis(board: Board) -> Iterator[str]:
    if table := board.tricks:
        yield " " + "".join(f"{strain.symbol:>3}" for strain in STRAINS)
        for seat in DECLARERS:
            yield seat.letter + "".join(f"{table[seat, strain]:3}" for strain in STRAINS)
    if board.par:
        score, *contracts = wording.par_lines(board.par)
        yield f"{score}: {', '.join(contracts)}" if contracts else score


def _people(board: Board) -> Iterator[str]:
    if board.case:
        title = board.tag(CASE_TITLE)
        yield one_line(f"Case: {board.case} ({title})" if title else f"Case: {board.case}")
    players = [f"{seat.letter} {name}" for seat in Seat if (name := board.tag(str(seat)))]
    yield from textwrap.wrap(one_line(", ".join(players)), _WIDTH)


def _auction(board: Board) -> Iterator[str]:
    rows, notes = wording.auction_rows(board)
    if rows:
        for row in [list(map(str, wording.AUCTION_COLUMNS)), *rows]:
            yield "".join(f"{cell:<9}" for cell in row)
    for note in notes:
        yield from textwrap.wrap(note, _WIDTH, subsequent_indent="  ")
    if outcome := wording.outcome(board):
        yield outcome


def _play(board: Board) -> Iterator[str]:
    """A lone lead is already given with the contract. A review adds its best line alongside."""
    review = board.review
    marked = [each.card for each in review.mistakes] if review else []
    played = (
        trick_lines(board.play, board.turns, marked) if board.play[bool(board.contract) :] else []
    )
    if not review:
        yield from played
        return
    contract = review.contract
    seats = turns(review.best_line, contract.declarer.clockwise(), contract.strain)
    best = ["Best line", *trick_lines(review.best_line, seats, [])]
    yield f"Double dummy, {wording.review_heading(review, board.vulnerability)}"
    yield from (f"  {line}" for line in wording.lead_lines(review))
    yield ""
    flawless = bool(played) and review.best_line[: len(board.play)] == board.play
    if flawless and len(board.play) == len(review.best_line):
        best = played
    elif played:
        rows = zip_longest(["As played", *played], best, fillvalue="")
        best = [left.ljust(2 * _COLUMN) + right for left, right in rows]
    yield from best
    if flawless:
        yield "No card that was played cost a trick."
    for _, remark in wording.remarks_on_play(review):
        yield from textwrap.wrap(f"? {remark}", _WIDTH, subsequent_indent="  ")


def trick_lines(play: Sequence[Card], seats: Sequence[Seat], marked: Sequence[Card]) -> list[str]:
    """A line a trick, from its leader."""
    width = 3 if marked else 2
    cards = [(wording.by_suit([card]) + "?" * (card in marked)).ljust(width) for card in play]
    return [
        f"{start // 4 + 1:2}. {seats[start].letter}  {' '.join(cards[start : start + 4])}"
        for start in range(0, len(play), 4)
    ]


def _traveller(board: Board) -> Iterator[str]:
    rows = [wording.traveller_row(result) for result in board.results]
    rows = [("NS", "EW", "Contract", "Lead", "Tricks", "NS score"), *rows] if rows else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)) for row in rows)


def _commentary(board: Board) -> list[list[str]]:
    return [
        textwrap.wrap(paragraph, _WIDTH)
        for paragraph in wording.paragraphs(board)
        if not (board.review and paragraph.startswith(wording.REVIEW_MARK))  # shown with the play
    ]
