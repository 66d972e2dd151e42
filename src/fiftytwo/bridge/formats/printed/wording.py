"""The words that diagrams and hand records share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal_notation import SUIT_CODE, one_line
from fiftytwo.bridge.double_dummy import Par
from fiftytwo.bridge.review import Review
from fiftytwo.bridge.scoring import score
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.traveller import TableResult
from fiftytwo.cards import Card
from fiftytwo.errors import counted

REVIEW_MARK = "Double dummy: "  # begins each comment that is made from a review

VULNERABLE = {
    Vulnerability.NONE: "None vul",
    Vulnerability.NS: "N-S vul",
    Vulnerability.EW: "E-W vul",
    Vulnerability.ALL: "Both vul",
}
AUCTION_COLUMNS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)


def with_symbols(text: str) -> str:
    """Bids and contracts with suit symbols: `4SX` becomes `4♠X`, and `3N` becomes `3NT`."""
    return re.sub(r"(?<=[1-7])(NT?|[SHDC])", lambda found: Strain.parse(found[0]).symbol, text)


def card_name(card: Card) -> str:
    return card.suit.symbol + card.rank.face


def contract_name(contract: Contract) -> str:
    return f"{with_symbols(contract.name)} by {contract.declarer}"


def prose(text: str) -> str:
    """Commentary on one line, with symbols for the suits' codes, and no font tags."""
    text = re.sub(r"</?[biu]>", "", " ".join(one_line(text).split()))
    return SUIT_CODE.sub(lambda code: Strain.parse(code[0][1]).symbol, text)


def paragraphs(board: Board) -> list[str]:
    return paragraphs_of(board.commentary)


def paragraphs_of(comments: Iterable[Comment]) -> list[str]:
    pieces = (piece for each in comments for piece in re.split(r"\n\s*\n", each.text))
    return list(filter(None, map(prose, pieces)))


def outcome(board: Board) -> str:
    """The contract, lead and result, such as `4♠ by West, lead ♥K, made 11 tricks`."""
    if board.contract is None and board.strain is not None:
        trumps = (
            "Notrump" if board.strain is Strain.NOTRUMP else f"{board.strain.symbol} are trumps"
        )
        leader = next((seat for seat in Seat if seat.letter == board.tag("Leader")), None)
        return trumps if leader is None else f"{trumps}, {leader} to lead"
    if board.contract is None:
        return "Passed out" if board.passed_out else ""
    parts = [contract_name(board.contract)]
    if board.play:
        parts.append(f"lead {card_name(board.play[0])}")
    if board.result is not None:
        parts.append(result(board.contract, board.result))
        parts[-1] += " by agreement or ruling" * board.tag("Result").startswith("^")
    if board.tag("Declarer").startswith("^"):
        parts.append("declarer and dummy changed places")
    return ", ".join(parts)


def traveller_row(line: TableResult) -> tuple[str, ...]:
    contract = line.contract
    played = (
        f"{with_symbols(contract.name)} {contract.declarer.letter}"
        if contract
        else "Pass" * line.passed_out
    )
    score = "" if line.score is None else f"{line.score:+}" if line.score else "0"
    return (
        *(one_line(line.ns), one_line(line.ew), played, by_suit(filter(None, [line.lead]))),
        "" if line.tricks is None else str(line.tricks),
        ("{:g}%/{:g}%".format(*line.awarded) if line.awarded else score)
        + f" ({line.tables} tables)" * (line.tables > 1),
    )


def result(contract: Contract, tricks: int) -> str:
    over = tricks - 6 - contract.level
    return f"down {-over}" if over < 0 else f"made +{over}" if over else "made"


def by_suit(cards: Iterable[Card]) -> str:
    """Cards as in a hand: `♠AK2 ♦5`."""
    suits = groupby(sorted(cards, reverse=True), lambda card: card.suit)
    return " ".join(suit.symbol + "".join(str(card.rank) for card in held) for suit, held in suits)


def review_heading(review: Review, vulnerability: Vulnerability) -> str:
    contract, tricks = review.contract, counted(review.tricks, "trick")
    points = score(contract, review.tricks, vulnerability)
    return f"{contract_name(contract)} takes {tricks}, for {points:+}"


def lead_rows(review: Review) -> Iterator[tuple[str, str]]:
    """The leads that give declarer each number of tricks, from the best for the defence."""
    for taken in sorted({tricks for _, tricks in review.leads}):
        cards = by_suit(card for card, tricks in review.leads if tricks == taken)
        yield cards, f"{counted(taken, 'trick')}, {result(review.contract, taken)}"


def lead_lines(review: Review) -> Iterator[str]:
    return (f"Lead {cards}: {outcome}" for cards, outcome in lead_rows(review))


def remarks_on_play(review: Review) -> Iterator[tuple[Card, str]]:
    for each in review.mistakes:
        played = f"{each.seat}'s {by_suit([each.card])} at trick {each.trick}"
        yield (
            each.card,
            f"{played} cost {counted(each.cost, 'trick')}; best was {by_suit(each.better)}",
        )
    if review.revoke:
        yield review.revoke, f"{by_suit([review.revoke])} was a revoke, so the rest is not judged"


def par_lines(par: Par) -> list[str]:
    """The score for the side that gains it, and then each contract."""
    score = f"{'NS' if par.score > 0 else 'EW'} +{abs(par.score)}" if par.score else "0"
    return [f"Par {score}", *(with_symbols(one_line(text)) for text in par.contracts)]


def auction_rows(board: Board) -> tuple[list[list[str]], list[str]]:
    return call_rows(board.auction, board.dealer)


def call_rows(
    calls: Sequence[Call], dealer: Seat, *, asking: bool = False
) -> tuple[list[list[str]], list[str]]:
    """The calls in rows that start with West, and the explanations that their numbers point to.

    `asking` puts a question mark for the next call.
    """
    notes: list[str] = []

    def cell(call: Call) -> str:
        if not call.explanation:
            return with_symbols(str(call))
        notes.append(prose(call.explanation))
        number = str(len(notes)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
        notes[-1] = f"{number} {notes[-1]}"
        return with_symbols(str(call)) + number

    if not (calls or asking):
        return [], []
    cells = [""] * AUCTION_COLUMNS.index(dealer) + [*map(cell, calls)] + ["?"] * asking
    cells += [""] * (-len(cells) % 4)
    return [cells[start : start + 4] for start in range(0, len(cells), 4)], notes
