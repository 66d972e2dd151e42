"""A solved position as text."""

from collections.abc import Iterator

from fiftytwo.arguments import checked
from fiftytwo.bridge.formats.printed.text import beside, trick_lines
from fiftytwo.bridge.formats.printed.wording import by_suit
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.position import Position, Solution
from fiftytwo.cards import Suit
from fiftytwo.cards.card import LETTERS
from fiftytwo.errors import counted


@checked
def solution_text(found: Solution, *, symbols: bool = True) -> str:
    """The hands, the tricks for each card, and a best line."""
    position = found.position
    lines = [*_diagram(position), ""]
    if not found.cards:
        lines.append("The play is over.")
    else:
        side, left = "E-W" if position.turn % 2 else "N-S", position.tricks_left
        lines.append(f"{position.turn} to play, and {side} take {found.tricks} of {left}")
        for taken in sorted({*found.cards.values()}, reverse=True):
            cards = by_suit(card for card in found.cards if found.cards[card] == taken)
            lines.append(f"  {cards}: {counted(taken, 'trick')}")
        play = position.played + found.best_line
        seats = turns(play, position.leader, position.strain)
        lines += ["", "Best line", *trick_lines(play, seats, [])[len(position.played) // 4 :]]
    text = "\n".join(line.rstrip() for line in lines)
    return text if symbols else text.translate(LETTERS)


def _diagram(position: Position) -> Iterator[str]:
    north, east, south, west = ([str(seat), *_suits(position, seat)] for seat in Seat)
    trumps = position.strain.trumps
    facts = ["Notrump" if trumps is None else f"Trumps {trumps.symbol}"]
    if len(position.played) >= 4:
        facts += [f"N-S have {position.tricks_won(Seat.NORTH)}"]
        facts += [f"E-W have {position.tricks_won(Seat.EAST)}"]
    table = [
        f"  {position.turn.clockwise(place).letter} {by_suit([card])}"
        for place, card in enumerate(position.trick, 4 - len(position.trick))
    ]
    yield from beside(facts, north, [])
    yield from beside(west, ["", *table], east)
    yield from beside([], south, [])


def _suits(position: Position, seat: Seat) -> Iterator[str]:
    held = position.held(seat)
    for suit in Suit:
        ranks = "".join(card.rank.letter for card in held if card.suit is suit)
        yield f"{suit.symbol} {ranks or '-'}"
