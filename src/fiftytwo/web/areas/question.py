"""The form of a question, read as far as it goes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from fiftytwo.bridge import (
    Auction,
    Board,
    Contract,
    Hand,
    PartialDeal,
    Script,
    Seat,
    Strategy,
    View,
    Vulnerability,
    next_to_play,
)
from fiftytwo.cards import Card, parse_cards
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.web import limits
from fiftytwo.web.asked import Asked

KINDS = {"lead": "Best lead", "card": "Best card", "contract": "Best contract", "count": "Count"}
ROLES = {"declarer": 0, "left": 1, "right": 3}  # places to declarer's left


class Question:
    """A field that cannot be read is taken as empty, and `faults` says what is wrong with it.

    `seats` and `cards` go by the names of the hands' fields. `board` has the hands that are whole,
    if any are.
    """

    def __init__(self, asked: Asked) -> None:
        self._asked = asked
        self.faults: dict[str, str] = {}
        self.kind = asked.choice("question", {kind: kind for kind in KINDS}, "lead")
        self.is_play = self.kind in ("lead", "card")
        self.system = asked.system()
        self.sides = Vulnerability.parse(asked.text("vulnerable", "none"))
        self.auction = Auction((), Seat.parse(asked.text("dealer", "S")))
        with self._field("auction"):
            self.auction = Auction.parse(asked.text("auction", ""), self.auction.dealer)
        self.typed = self.auction  # without the passes that end it
        self.contract = self._contract() if self.is_play else None
        if self.contract and self.contract == self.auction.finished().contract:
            self.auction = self.auction.finished()
        self.seats = self._seats()
        self.cards = self._cards()
        self.board = self._board()
        self.plans = self._plans() if self.kind == "contract" else []
        self.known = self._known()

    @property
    def wanting(self) -> str:
        """What the user must do before it can be asked, if anything."""
        if self.faults:
            return next(iter(self.faults.values()))
        for name, cards in self.cards.items():
            if len(cards) < 13 and self.kind != "contract":
                whose = "your" if name == "hand" else "dummy's"
                lacking = counted(13 - len(cards), "more card") if cards else "the 13 cards"
                return f"give {lacking} of {whose} hand"
        if self.is_play and not self.contract:
            return "give the auction, or else the contract"
        if self.kind == "contract" and len(self.plans) < 2:
            return "pick at least two contracts to compare"
        if self.kind == "card" and self.board:
            turn, legal = next_to_play(self.board)
            if not legal:
                return "the play is over, so take a card back"
            is_declarer = self.contract and self.contract.declarer is self.seats["hand"]
            if turn is not self.seats["hand"] and not (is_declarer and turn is self.seats["dummy"]):
                return f"give the card that {turn} played"
        return ""

    @property
    def doubts(self) -> list[str]:
        """What may make the answer misleading."""
        if self.kind == "count":
            return []
        doubts = self.system.assume(self.auction, self.sides, known=set(Seat)).doubts
        reached = self.auction.finished().contract
        if self.contract and reached and reached != self.contract:
            doubts.append(f"the auction ends in {reached}, but the contract is {self.contract}")
        if not (self.wanting or self.auction.calls or self.known.has_condition):
            doubts.append("with no auction, the hidden hands may be any hands at all")
        return doubts

    @property
    def view(self) -> View:
        assert self.board
        return View.of(self.board)

    @property
    def condition(self) -> Script:
        """The cards given, and what the auction and the rest of the form say of the others."""
        whole = [seat for seat in Seat if self.board and self.board.deal[seat]]
        script = self.known & self.system.assume(self.auction, self.sides, known=whole).script
        for name, cards in self.cards.items() if self.kind == "contract" else ():
            script = script.predeal(self.seats[name], cards)
        return script

    def with_auction(self, board: Board) -> Board:
        """A sample deal, with the calls if they lead to its contract."""
        calls = self.auction.calls if self.auction.contract == board.contract else ()
        return replace(board, dealer=self.auction.dealer, auction=calls)

    @contextmanager
    def _field(self, name: str) -> Iterator[None]:
        try:
            yield
        except FiftyTwoError as error:
            self.faults[name] = str(error)

    def _contract(self) -> Contract | None:
        reached = self.auction.finished().contract
        with self._field("contract"):
            if text := self._asked.text("contract", "").strip():
                return Contract.parse(text, reached.declarer if reached else Seat.SOUTH)
        return reached

    def _seats(self) -> dict[str, Seat]:
        declarer = self.contract.declarer if self.contract else Seat.SOUTH
        if self.kind == "lead":
            return {"hand": declarer.clockwise()}
        if self.kind == "card":
            places = self._asked.choice("role", ROLES, "declarer")
            return {"hand": declarer.clockwise(places), "dummy": declarer.partner}
        if self.kind == "contract":
            return {"hand": Seat.SOUTH, "partner": Seat.NORTH}
        return {"hand": self.auction.turn}

    def _cards(self) -> dict[str, list[Card]]:
        script, texts = Script(), {name: self._asked.text(name, "").strip() for name in self.seats}
        # An x takes a card that no hand has, so those with named cards go first.
        for name in sorted(filter(texts.get, texts), key=lambda name: "x" in texts[name].lower()):
            with self._field(name):
                script = script.predeal(self.seats[name], texts[name])
        return {name: script.predealt(seat) for name, seat in self.seats.items()}

    def _board(self) -> Board | None:
        whole = {self.seats[name]: cards for name, cards in self.cards.items() if len(cards) == 13}
        if not whole:
            return None
        deal = PartialDeal(tuple(Hand.of(whole[at]) if at in whole else None for at in Seat))
        board = Board(1, deal, self.auction.dealer, self.sides, contract=self.contract)
        if self.kind == "card" and self.contract and len(whole) == 2:
            with self._field("played"):
                for card in parse_cards(self._asked.text("played", "")):
                    turn, legal = next_to_play(board)
                    after = replace(board, play=(*board.play, card))
                    if card not in legal:
                        raise FiftyTwoError(f"{turn}'s {card} would show a revoke")
                    board = after
        return board

    def _plans(self) -> list[Contract | Strategy]:
        """A strategy has spaces and commas within it, so only semicolons part those."""
        text, plans = self._asked.text("contracts", ""), list[Contract | Strategy]()
        words = re.split(";" if "?" in text else r"(?<!by)[\s,;]+(?!\s*by\b)", text)
        with self._field("contracts"):
            for word in filter(str.strip, words):
                if len(plans) == limits.CONTRACTS:
                    raise FiftyTwoError(f"compare at most {limits.CONTRACTS} contracts at once")
                plans.append((Strategy if "?" in word else Contract).parse(word, Seat.SOUTH))
        return list(dict.fromkeys(plans))

    def _known(self) -> Script:
        script = Script.parse("", includes=False)
        if self.kind != "count":
            with self._field("ranges"):
                script &= Script.parse(self._asked.hands(), includes=False)
            with self._field("condition"):
                script &= self._asked.script("condition")
        return script
