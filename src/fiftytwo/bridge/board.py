"""A deal as it comes to the table: numbered, with a dealer, and perhaps a record of its play."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import NamedTuple, cast

from fiftytwo.arguments import checked
from fiftytwo.bridge.auction import Call, final_contract, is_over
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import Par, TrickTable, rotate_sides
from fiftytwo.bridge.hand import Hand, ShortHand
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.review import Review
from fiftytwo.bridge.seats import Seat, Vulnerability, as_seat
from fiftytwo.bridge.tags import UNKNOWN, Tag, in_order
from fiftytwo.bridge.traveller import TAG as TRAVELLER, TableResult, read_traveller
from fiftytwo.cards import Card
from fiftytwo.cards.card import repeated, spell_cards
from fiftytwo.errors import FiftyTwoError, NotationError

CASE_TITLE = "CaseTitle"


@checked
@dataclass(frozen=True, slots=True)
class PartialDeal:
    """A deal of which only some hands are known, as in a bidding exercise. The rest are None.

    In an ending, every hand that is known is a `ShortHand` of the same length.
    """

    hands: tuple[Hand | None, ...]

    def __post_init__(self) -> None:
        if len(self.hands) != 4 or not any(self.hands):
            raise NotationError("a deal has four seats, and at least one hand must be given")
        if twice := repeated(card for hand in self.hands if hand for card in hand):
            raise NotationError(f"the deal has {spell_cards(twice)} more than once")
        if len({len(hand) for hand in self.hands if hand}) > 1:
            raise NotationError("the hands of a deal must have the same number of cards")

    @property
    def is_ending(self) -> bool:
        return any(isinstance(hand, ShortHand) for hand in self.hands)

    def __getitem__(self, seat: Seat | str) -> Hand | None:
        return self.hands[as_seat(seat)]

    def __iter__(self) -> Iterator[Hand | None]:
        return iter(self.hands)

    def __str__(self) -> str:
        return "N:" + " ".join(str(hand or "-") for hand in self.hands)


def deal_of(hands: list[Hand | None]) -> Deal | PartialDeal:
    """The deal with these hands, clockwise from North. Three hands settle the fourth."""
    known = [hand for hand in hands if hand is not None]
    if known and len(known[0]) < 13:
        return PartialDeal(tuple(hands))
    if len(known) == 4:
        return Deal(*known)
    if len(known) == 3:
        rest = (1 << 52) - 1 & ~(known[0].bits | known[1].bits | known[2].bits)
        if rest.bit_count() == 13:
            return Deal(*(hand or Hand(rest) for hand in hands))
    return PartialDeal(tuple(hands))


class Comment(NamedTuple):
    """Commentary, and where it stands in a PBN record.

    `after` names the tag that it follows, and is empty before the first. Within `Auction` and
    `Play`, `place` counts the calls or cards before it.
    """

    text: str
    after: str = "Result"
    place: int = 0

    @classmethod
    @checked
    def parse(cls, text: str) -> "Comment":
        """The text as a comment in the usual place."""
        return cls(text)


@checked
@dataclass(frozen=True, slots=True)
class Board:
    """A numbered deal. Dealer and vulnerability follow the number unless they are given.

    `result` is declarer's tricks, `play` is in the order played, and `case` names the kind of
    deal in a mixed lesson. `tags` holds whatever else a file said, under PBN's names.
    `numbered_by_place` marks a board of a dealing machine's file, which gives no numbers.

    >>> deal = Deal.parse("N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72")
    >>> board = Board(2, deal)
    >>> board.dealer, board.vulnerability
    (Seat.EAST, Vulnerability.NS)
    >>> turned = board.rotated(1)
    >>> turned.dealer, turned.vulnerability, turned.deal[Seat.NORTH]
    (Seat.SOUTH, Vulnerability.EW, Hand.parse('J.AK62.A862.AK72'))
    """

    number: int
    deal: Deal | PartialDeal
    # Neither is ever None once the board is made.
    dealer: Seat = cast(Seat, None)  # noqa: RUF009
    vulnerability: Vulnerability = cast(Vulnerability, None)  # noqa: RUF009
    _: KW_ONLY
    auction: tuple[Call, ...] = ()
    contract: Contract | None = None
    play: tuple[Card, ...] = ()
    result: int | None = None
    tricks: TrickTable | None = None
    par: Par | None = None
    review: Review | None = None
    case: str = ""
    tags: tuple[Tag, ...] = ()
    commentary: tuple[Comment, ...] = ()
    numbered_by_place: bool = field(default=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.number < 0:
            raise FiftyTwoError(f"a board cannot have the number {self.number}")
        if self.dealer is None:
            object.__setattr__(self, "dealer", Seat.dealer_of_board(self.number))
        if self.vulnerability is None:
            object.__setattr__(self, "vulnerability", Vulnerability.of_board(self.number))
        if self.tags:
            object.__setattr__(self, "tags", in_order(self.tags))
        if self.auction:
            reached = final_contract(self.auction, self.dealer)
            object.__setattr__(self, "contract", self.contract or reached)
        if self.play:
            self._check_play()
        if self.result is not None and not 0 <= self.result <= 13:
            raise FiftyTwoError(f"declarer cannot take {self.result} tricks")

    def _check_play(self) -> None:
        """Revokes pass, since they happen at real tables."""
        if twice := repeated(self.play):
            raise FiftyTwoError(f"the play has {spell_cards(twice)} more than once")
        if self.strain is None and len(self.play) > 4:
            raise FiftyTwoError("the play goes beyond one trick, but there is no contract")
        for count, (card, seat) in enumerate(zip(self.play, self.turns, strict=True)):
            holder = self.holder(card)
            if holder != seat and (holder is not None or self.deal[seat]):
                raise FiftyTwoError(
                    f"{card} is played at {seat}'s turn in trick {count // 4 + 1}, "
                    f"but {seat} does not hold it"
                )

    @property
    def full_deal(self) -> Deal:
        """The deal, for work that needs all four hands. Raises if some are unknown."""
        if isinstance(self.deal, Deal):
            return self.deal
        if self.deal.is_ending:
            raise FiftyTwoError(f"board {self.number} is an ending, not a whole deal")
        unknown = " or ".join(str(seat) for seat in Seat if self.deal[seat] is None)
        raise FiftyTwoError(f"board {self.number} has no hand for {unknown}")

    @property
    def turns(self) -> list[Seat]:
        """Who played each card of `play`. An opening lead out of turn stands."""
        if not self.play:
            return []
        leader = self.holder(self.play[0])
        if leader is None:
            if self.contract is None:
                raise FiftyTwoError(f"there is no telling who led {self.play[0]}")
            leader = self.contract.declarer.clockwise()
        return turns(self.play, leader, Strain.NOTRUMP if self.strain is None else self.strain)[:-1]

    @property
    def strain(self) -> Strain | None:
        """The contract's, or in an ending with none, that of the tag `Trumps`."""
        if self.contract:
            return self.contract.strain
        return next((each for each in Strain if str(each) == self.tag("Trumps")), None)

    @property
    def results(self) -> tuple[TableResult, ...]:
        """The traveller: what happened at each table, if the file said."""
        return tuple(
            each for tag in self.tags if tag.name == TRAVELLER for each in read_traveller(tag)
        )

    @property
    def case_title(self) -> str:
        """The case for people: the tag `CaseTitle`, or else `major_fit` as `Major fit`."""
        if title := self.tag(CASE_TITLE):
            return title
        if " " in self.case:
            return self.case[0].upper() + self.case[1:]
        words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda hump: f" {hump[0].lower()}", self.case)
        words = re.sub(r"_+|(?<=[A-Za-z])-|-(?=[A-Za-z])", " ", words).strip()
        words = re.sub(r"\b[1-7]nt\b", lambda bid: bid[0].upper(), words)
        return words[:1].upper() + words[1:]

    @property
    def passed_out(self) -> bool:
        return not self.contract and (is_over(self.auction) or self.tag("Contract") == "Pass")

    @checked
    def holder(self, card: Card) -> Seat | None:
        for seat, hand in zip(Seat, self.deal, strict=True):
            if hand is not None and card in hand:
                return seat
        return None

    @checked
    def tag(self, name: str) -> str:
        """The value of a tag such as `Event` or `North`, or nothing if it is unknown."""
        for tag in self.tags:
            if tag.name == name:
                return "" if tag.value in UNKNOWN else tag.value
        return ""

    @checked
    def with_tag(self, name: str, value: str) -> "Board":
        others = (tag for tag in self.tags if tag.name != name)
        return replace(self, tags=(Tag(name, value), *others))

    @checked
    def rotated(self, places: int) -> "Board":
        """The same board with every player, and all that is theirs, moved clockwise."""
        if places % 4 == 0:
            return self
        contract = self.contract
        return replace(
            self,
            deal=deal_of([self.deal[seat.clockwise(-places)] for seat in Seat]),
            dealer=self.dealer.clockwise(places),
            vulnerability=rotate_sides(self.vulnerability, places),
            contract=contract and replace(contract, declarer=contract.declarer.clockwise(places)),
            tricks=self.tricks and self.tricks.rotated(places),
            par=self.par and self.par.rotated(places),
            review=self.review and self.review.rotated(places),
            tags=tuple(tag.rotated(places) for tag in self.tags),
        )


def as_boards(boards: Iterable[Board | Deal]) -> Iterator[Board]:
    """A bare deal becomes the board of its place."""
    for number, each in enumerate(boards, 1):
        yield Board(number, each) if isinstance(each, Deal) else each
