"""Richard Pavlicek's RBN: a label and its data on each line, and an empty line after a record."""

import re
from collections.abc import Iterator
from contextlib import suppress

from fiftytwo.bridge.auction import ALL_PASS, Call
from fiftytwo.bridge.board import Board, Comment, PartialDeal
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import read_hands, read_number
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag
from fiftytwo.cards import Card, Suit
from fiftytwo.errors import NotationError, quoted

_Record = dict[str, tuple[int, str]]  # each label's line and data; `{` has the commentary

_CARRIED = "TDLESFKNBH"
_LABELS = {"auction": "A", "contract": "C", "play": "P", "result": "R", "number": "B"}
_SIDES = dict(zip("ZNEB", Vulnerability, strict=True))
_SCORING = {"I": "IMP", "M": "MP", "X": "IMP;Cross", "B": "BAM", "T": "Total", "R": "Rubber"}
_CALL = re.compile(r"([1-7][NSHDC]T?|[^:;\s])([!?*]*)(?:\^([0-9]))?")
_NAMED_HAND = r"[:;](?:[. ]*(?:[2-9TJQKA]|10)){13}[. ]*(?:[:;]|$)"
_LEFT_OUT = "the diagram is left out"
_CARD = re.compile(r"([SHDC]?)(10|[^:;\s])[!?*]*(?:\^[0-9])?")


def read(source: InputFile) -> BoardsRead:
    carried: _Record = {}
    number, preface = 0, ""
    for record in _records(source):
        carried |= {label: record[label] for label in _CARRIED if label in record}
        text = "\n\n".join(filter(None, [preface, record.get("{", (0, ""))[1]]))
        if "H" not in carried or record.keys().isdisjoint("HACPR"):
            preface = text
            continue
        number += "H" in record
        line, hands = carried["H"]
        if re.search("[xX?]", hands) and not re.search(_NAMED_HAND, hands):
            source.warn(line, f"no hand names every card; {_LEFT_OUT}", kind=_LEFT_OUT)
            preface = text
            continue
        reading = _Reading(source, carried | record, number)
        yield source.attempt(line, reading.board, text)
        preface = ""


def _records(source: InputFile) -> Iterator[_Record]:
    record: _Record = {}
    within = False
    for line, text in source.lines():
        if within or text.startswith("{"):
            said = record.get("{", (0, ""))[1]
            gap = "\n" if within else "\n\n" * bool(said)
            record["{"] = line, said + gap + text.removeprefix("{").rstrip().removesuffix("}")
            within = not text.rstrip().endswith("}")
        elif found := re.fullmatch(r"\s*([A-Za-z0-9])(?:[ \t]+(.*))?", text.rstrip()):
            if (label := found[1].upper()) in record and label in "BH":  # the empty line is lost
                yield record
                record = {}
            record[label] = line, found[2] or ""
        elif not text.strip() and record:
            yield record
            record = {}
    yield record


class _Reading:
    def __init__(self, source: InputFile, record: _Record, number: int) -> None:
        self._data = {label: text for label, (_, text) in record.items()}
        self._number = number
        self._hidden = ""
        self._salvage = source.salvage(
            lambda item: record.get(_LABELS.get(item, "A"), record["H"])[0],
            lambda: f"board {self._number}: ",
        )

    def board(self, commentary: str) -> Board:
        data, salvage = self._data, self._salvage
        given = salvage.read("number", read_number, data.get("B", "").partition(":")[0], "a number")
        self._number = self._number if given is None else given
        deal, (dealer, sides, words) = self._deal(), self._auction()
        calls, reached = salvage.auction(words, dealer)
        tags = self._tags()
        contract = (
            salvage.read("contract", _contract, data.get("C", "").upper(), reached, tags) or reached
        )
        result = re.match(r"[0-9]*", data.get("R", ""))
        board = salvage.board(
            self._number,
            deal,
            dealer,
            sides,
            auction=calls,
            contract=contract,
            result=result[0] if result and contract else None,
            tags=tuple(Tag(name, value) for name, value in tags.items() if value),
            commentary=(Comment(commentary),) * bool(commentary),
        )
        return salvage.with_play(board, self._play(board))

    def _deal(self) -> Deal | PartialDeal:
        first, *pieces = re.split("([:;])", self._data["H"].replace(" ", ""))
        seat, hands = Seat.parse(first), []
        for place, (mark, text) in enumerate(zip(pieces[:8:2], pieces[1::2], strict=False)):
            self._hidden += seat.clockwise(place).letter * (mark == ";")
            if re.search("[xX?]", text):
                cause = f"{seat.clockwise(place)}'s hand does not name every card"
                self._salvage.remark("hands", cause, "that hand is left out")
                text = ""
            hands.append(text + "." * (3 - text.count(".")))
        return read_hands(hands, seat)

    def _auction(self) -> tuple[Seat, Vulnerability | None, list[Call | str]]:
        text = self._data.get("A", "").upper()
        dealer = Seat.WEST if text else Seat.dealer_of_board(self._number)
        sides = None
        if start := re.match(r"([NESW])([ZNEB?])(?::|$)", text):
            dealer, sides, text = Seat.parse(start[1]), _SIDES.get(start[2]), text[start.end() :]
        calls: list[Call | str] = []
        for name, marks, note in _CALL.findall(text):
            call: Call | str = ALL_PASS if name == "A" else name
            with suppress(NotationError):
                call = Call(
                    name,
                    "*" in marks,
                    self._data.get(note, ""),
                    tuple(re.findall("[!?]{2}|\\?", marks)),
                )
            calls += [call] * (name != "Y")  # Y is where a quiz stops to ask
        return dealer, sides, calls

    def _tags(self) -> dict[str, str]:
        data = self._data
        fields = {
            label: [
                each.replace("\0", ":")
                for each in data.get(label, "").replace("::", "\0").split(":")
            ]
            for label in "TLES"
        }
        ns, ew, room, *_ = [*data.get("N", "").split(":"), "", ""]
        players = [*[*ns.split("+"), ""][:2], *[*ew.split("+"), ""][:2]]
        teams = [*data.get("K", "").split(":"), ""]
        return {
            "Event": ", ".join(filter(None, fields["E"])) or fields["T"][0],
            "Site": ", ".join(filter(None, fields["L"])),
            "Date": re.sub(r"^(\d{4})(\d\d)(\d\d).*", r"\1.\2.\3", data.get("D", "")),
            "Stage": ", ".join(filter(None, fields["S"])),
            "Description": ", ".join(filter(None, fields["T"])),
            "Scoring": _SCORING.get(data.get("F", "")[:1], ""),
            **{"HomeTeam": teams[0], "VisitTeam": teams[1]},
            **dict(zip(("North", "South", "West", "East"), players, strict=True)),
            "Room": {"O": "Open", "C": "Closed"}.get(room, ""),
            "Table": room * room.isdigit(),
            "Hidden": self._hidden,
            "Contract": "Pass" * (data.get("R", "")[:1] == "P" and "A" not in data),
        }

    def _play(self, board: Board) -> list[Card | str]:
        """A card with no suit follows the lead, and `-` and `+` are the lowest and the highest."""
        cards: list[Card] = []
        leader = board.contract.declarer.clockwise() if board.contract else None
        leader = Seat.parse(board.tag("Leader")) if board.tag("Leader") else leader
        for trick in re.split("[:;]", self._data.get("P", "").upper().rstrip("Y")):
            for suit, rank in _CARD.findall(trick):
                led = cards[len(cards) // 4 * 4].suit.letter if len(cards) % 4 else ""
                if (
                    rank in "-~+"
                    and (suit or led)
                    and leader is not None
                    and board.strain is not None
                ):
                    hand = board.deal[turns(cards, leader, board.strain)[-1]] or ()
                    held = [c for c in hand if c.suit is Suit.parse(suit or led) and c not in cards]
                    rank = (max if rank == "+" else min)(held).rank.letter if held else rank
                try:
                    cards.append(Card.parse((suit or led) + rank))
                except NotationError:
                    cause = (
                        f"{quoted(suit + rank)} in trick {len(cards) // 4 + 1} names no one card"
                    )
                    self._salvage.remark("play", cause, "the play is cut short there")
                    return [*cards]
            if len(cards) % 4:
                break
        return [*cards]


def _contract(text: str, reached: Contract | None, tags: dict[str, str]) -> Contract | None:
    """An ending has only a strain, which goes into the tags with its leader."""
    name, declarer, leader, *_ = [*text.split(":"), "", ""]
    seat = Seat.parse(declarer) if declarer else reached.declarer if reached else None
    if ending := re.fullmatch(r"([NSHDC])T?[0-9]*M?", name):
        first = Seat.parse(leader) if leader else seat if seat is None else seat.clockwise()
        tags |= {
            "Trumps": str(Strain.parse(ending[1])),
            "Leader": "" if first is None else first.letter,
        }
        return None
    return None if name in ("", "P") else Contract.parse(re.sub(r"(?<=\D)[0-9]+$", "", name), seat)
