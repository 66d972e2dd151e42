"""Reading a hand in any of the ways that people type one."""

import re
from collections.abc import Collection

from fiftytwo.bridge.holding import lowest_spots, read_ranks
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.cards.card import SUIT_PATTERN, strip_invisible
from fiftytwo.errors import NotationError, quoted

MAX_LENGTH = 2000

_SUIT = re.compile(f"(spades?|hearts?|diamonds?|clubs?|!?{SUIT_PATTERN})", re.IGNORECASE)
# What our own commands print around a hand: a seat or a player before it, and its points after.
_SEAT = re.compile(r"\A(?:north|east|south|west)\b\s*:?", re.IGNORECASE)
_PLAYER = re.compile(r"\A([^:\n]+):")
_POINTS = re.compile(r"(?:\(\d+ points?\b[^()]*\)|(?<!\S)\d+ points?)\Z", re.IGNORECASE)


def read_hand(text: str, elsewhere: Collection[Card] = ()) -> list[Card]:
    """The cards that the text names. Their number and any repeats are the caller's to check.

    No `x` stands for a card that is `elsewhere`.
    """
    if len(text) > MAX_LENGTH:
        raise NotationError(f"{quoted(text)} is too long to be a hand")
    body = _without_labels(strip_invisible(text).strip())
    if not body:
        raise NotationError("the hand is empty; write one like KQJ.Q8642.AJT.75")
    pieces = _SUIT.split(body.replace(";", " "))
    if len(pieces) == 1:
        suits = list(zip(Suit, _four_holdings(body), strict=True))
    else:
        suits = _named_suits(pieces, body)

    cards = []
    for suit in Suit:
        typed = [holding for named, holding in suits if named is suit]
        # An x is settled last, since a later piece may name the card that it would have taken.
        spots = sum(holding.lower().count("x") for holding in typed)
        ranks: list[Rank] = []
        for holding in typed:
            ranks += read_ranks(re.sub("[xX]", " ", holding), body)
        taken = ranks + [card.rank for card in elsewhere if card.suit is suit]
        cards += [Card(rank, suit) for rank in ranks + lowest_spots(spots, taken)]
    return cards


def _without_labels(text: str) -> str:
    text = _POINTS.sub("", _SEAT.sub("", text)).strip()
    label = _PLAYER.match(text)
    if label and not _SUIT.fullmatch(label[1].strip()):
        # Only a label that holds no cards is a name; otherwise the colon is reported as stray.
        holds_cards = re.search(rf"[.♠♥♦♣]|\d{SUIT_PATTERN}\b", label[1], re.IGNORECASE)
        if not holds_cards:
            return text[label.end() :].strip()
    return text


def _four_holdings(text: str) -> list[str]:
    """Spades, hearts, diamonds and clubs, told apart by their order alone."""
    for separator in (r"\.", "[/|;]", r"\n+", ",", r"[\s,]+"):
        holdings = re.split(separator, text)
        if len(holdings) == 4:
            return holdings
        if len(holdings) > 1 and separator == r"\.":
            break
    for holding in holdings:
        read_ranks(holding, text)  # a stray character is the likelier cause, so name it first
    raise NotationError(
        f"a hand has four suits, but {quoted(text)} has {len(holdings)}; "
        "write one like KQJ.Q8642.AJT.75, with - for a void"
    )


def _named_suits(pieces: list[str], text: str) -> list[tuple[Suit, str]]:
    """Each suit's name with the ranks after it (`S KQJ`, `SK SQ`) or before it (`KS QS`)."""
    suits = [Suit.parse(name.lstrip("!")) for name in pieces[1::2]]
    holdings = [piece.strip().strip(",.:/|=").strip() for piece in pieces[0::2]]
    if holdings[0] and holdings[-1]:
        for holding in holdings:
            read_ranks(holding, text)
        raise NotationError(
            f"cannot tell the suit of {quoted(holdings[0])} or {quoted(holdings[-1])} in "
            f"{quoted(text)}: put every suit before its cards, or every suit after them"
        )
    return list(zip(suits, holdings[:-1] if holdings[0] else holdings[1:], strict=True))
