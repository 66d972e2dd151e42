"""One board as LIN builds it up: cards are laid out, and calls and cards made and taken back."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from fiftytwo.bridge.auction import Call, completed, final_contract, is_over, read_calls
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.formats.lin.hands import NO_CARDS, Held, Layout, whole
from fiftytwo.bridge.formats.lin.pairs import STRAY, TEXT, Pair
from fiftytwo.bridge.hand import card_bit
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.errors import FiftyTwoError

_CARDS = {suit.letter + rank.letter: Card(rank, suit) for suit in Suit for rank in Rank}
_RANK = "[2-9TJQKA]"
_CONTRACT = re.compile(r"-([1-7](?:NT?|[SHDC]))(X{0,2})([NESW])(X{0,2})")
_ENDING = re.compile(r"-([NESW])(NT?|[SHDC])?")


@dataclass
class Remark:
    text: str
    calls: int
    cards: int


@dataclass
class Table:
    """Nothing is held against the rules here, since a lesson may yet take it back."""

    layout: Layout = field(default_factory=Layout)  # as first laid out
    held: Held = NO_CARDS
    named: dict[str, Pair] = field(default_factory=dict)  # each key's latest pair
    calls: list[Call | str] = field(default_factory=list)  # text is what could not be read
    cards: list[Card | str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    strays: list[Pair] = field(default_factory=list)
    contract: Contract | None = None  # given in place of an auction
    ending: tuple[Seat, Strain] | None = None  # the leader and trumps
    was_whole: Held | None = None  # before a lesson began to move cards about
    unread: dict[str, Pair] = field(default_factory=dict)  # the first call and card in doubt
    _after_text: bool = False
    _lost_a_call: bool = False

    def value(self, key: str) -> str:
        return self.named[key].value if key in self.named else ""

    def amend(self, layout: Layout) -> None:
        self.was_whole = whole(self.held) or self.was_whole
        self.held = layout.laid_over(whole(self.held) or self.held)
        self.layout = self.layout._replace(digit=layout.digit.strip("0") or self.layout.digit)

    def forked(self) -> "Table":
        """The same table, for another lie of the cards."""
        named = {key: pair for key, pair in self.named.items() if key not in ("vg", "rs")}
        calls, cards = [*self.calls], [*self.cards]
        return replace(self, named=named, calls=calls, cards=cards, remarks=[], strays=[])

    def take(self, page: list[Pair]) -> None:
        for pair in page:
            key, value = pair.key, pair.value
            if key != "qx" or key not in self.named:  # a lesson's later pages are no boards
                self.named[key] = pair
            if key == "pc":
                self._play(pair)
            elif key == "mb":
                self._call(pair)
            elif key == "an" and self.calls and isinstance(last := self.calls[-1], Call):
                said = "; ".join(filter(None, (last.explanation, value)))
                self.calls[-1] = replace(last, explanation=said)
            elif key in TEXT or key == "an":
                self._say(value, goes_on=key == "at")
            elif key in ("ub", "up"):
                self._take_back(key, int(value[:9]) if value.isdecimal() else 1)
            elif key == STRAY:
                self.strays.append(pair)
                # With a call gone, the rest might still be legal, and reach another contract.
                is_open = self.calls and not is_over(self._sound_calls())
                self._lost_a_call |= bool(not self._after_text and (is_open or "mb" in value))
            self._after_text = key in TEXT or key == "an" or (key == STRAY and self._after_text)

    def _call(self, pair: Pair) -> None:
        text = pair.value.upper()
        if text[:1] == "-" and (found := _CONTRACT.fullmatch(text)):
            self.contract = Contract.parse(found[1] + (found[2] or found[4]), Seat.parse(found[3]))
        elif text[:1] == "-" and (found := _ENDING.fullmatch(text)):
            self.ending = Seat.parse(found[1]), Strain.parse(found[2] or "N")
        elif not self._lost_a_call:
            calls = read_calls(text)
            if str in map(type, calls):
                calls = completed(self.calls + calls)[len(self.calls) :]
                self.unread.setdefault("auction", pair)
            self.calls += calls

    def _play(self, pair: Pair) -> None:
        text = pair.value.upper().replace("10", "T")
        if text in _CARDS:
            self.cards.append(_CARDS[text])
        elif re.fullmatch(rf"(?:{_RANK}[SHDC♠♥♦♣]\W*)+", text):
            self.cards += map(Card.parse, re.findall(rf"{_RANK}.", text))
        else:
            for word in re.findall(rf"[SHDC♠♥♦♣]{_RANK}|[SHDC](?![01])|{_RANK}|[^\s,.-]\S?", text):
                try:
                    self.cards.append(Card.parse(word) if word[1:] else self._card_meant(word))
                except FiftyTwoError:
                    self.cards.append(word)
                    self.unread.setdefault("play", pair)

    def _card_meant(self, letter: str) -> Card:
        """A bare rank follows suit, and a bare suit is the player's lowest card of it."""
        cards = [card for card in self.cards if isinstance(card, Card)]
        if letter not in "SHDC":
            trick = cards[len(cards) // 4 * 4 :]
            return Card.parse(trick[0].suit.letter + letter if trick else letter)
        start = self.ending
        with suppress(FiftyTwoError):
            dealer = self.layout.dealer or Seat.NORTH
            if contract := self.contract or final_contract(self._sound_calls(), dealer):
                start = contract.declarer.clockwise(), contract.strain
        held = (whole(self.held) or self.held)[turns(cards, *start)[-1]] if start else 0
        suit = (Card(rank, Suit.parse(letter)) for rank in Rank)
        left = (card for card in suit if held & card_bit(card) and card not in cards)
        return next(left, None) or Card.parse(letter)

    def _sound_calls(self) -> list[Call]:
        return [call for call in completed(self.calls) if isinstance(call, Call)]

    def _say(self, text: str, goes_on: bool) -> None:
        now = len(self.calls), len(self.cards)
        if goes_on and self.remarks and (self.remarks[-1].calls, self.remarks[-1].cards) == now:
            self.remarks[-1].text += text
        else:
            self.remarks.append(Remark(text, *now))

    def _take_back(self, key: str, count: int) -> None:
        """What was said of the old line stays, at the point where the lines part."""
        steps = self.calls if key == "ub" else self.cards
        del steps[max(0, len(steps) - count) :]
        if key == "ub" and count:
            self.cards.clear()
        self.named.pop("mc", None)
        for remark in reversed(self.remarks):
            if remark.calls <= len(self.calls) and remark.cards <= len(self.cards):
                break
            remark.calls = min(remark.calls, len(self.calls))
            remark.cards = min(remark.cards, len(self.cards))
