"""Reading PBN as real programs write it."""

import re
from dataclasses import replace

from fiftytwo.bridge.auction import Call, final_contract, is_over
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal_notation import read_deal, read_number
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.pbn import analysis
from fiftytwo.bridge.formats.pbn.records import SECTIONS, Entry, Record, records
from fiftytwo.bridge.formats.pbn.sections import read_auction, read_play
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import MANDATORY, UNKNOWN, Tag
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

_OF_A_TABLE = {"Auction", "Play", "Contract", "Result"}
_SHARED_BY_ROOMS = (
    *("Event", "Site", "Date", "Stage", "HomeTeam", "VisitTeam", "Scoring"),
    *("Board", "Dealer", "Vulnerable", "Deal"),
)
_RESULT = re.compile(r"\^?(?:([0-9]{1,2})|(NS|EW) +([0-9]{1,2})(?: +(?:NS|EW) +[0-9]{1,2})?)")


def read(source: InputFile) -> BoardsRead:
    previous: dict[str, Entry] = {}
    preface = Record()
    number = 0
    for record in records(source):
        for entry in record.entries:
            if entry.value == "#":
                entry.value = previous[entry.name].value if entry.name in previous else "?"
        if "Deal" not in record.names and record.names & _OF_A_TABLE:
            _share_deal(record, previous)
        previous = {entry.name: entry for entry in record.entries}
        if not record.error and not record.names & {"Board", "Deal", *_OF_A_TABLE}:
            preface = record  # a title, which the next board takes in
            continue
        record.entries += [entry for entry in preface.entries if entry.name not in record.names]
        record.comments[:0] = preface.comments
        preface = Record()

        reading = _Reading(source, record, number + 1)
        try:
            found = record.error or reading.board()
        except FiftyTwoError as error:
            found = source.bad(reading.line, f"board {reading.number}: {error}")
        number = reading.number
        yield found


def _share_deal(record: Record, previous: dict[str, Entry]) -> None:
    """The second room of a match may leave out what it shares with the first."""
    numbers = {entry.value for entry in record.entries if entry.name == "Board"}
    if numbers <= {previous["Board"].value if "Board" in previous else None}:
        shared = (name for name in _SHARED_BY_ROOMS if name not in record.names)
        record.entries += [previous[name] for name in shared if name in previous]


class _Reading:
    """One record on its way to a board. Tags that are understood are taken; the rest are kept."""

    def __init__(self, source: InputFile, record: Record, number: int) -> None:
        self.number = number
        self.line = record.entries[0].line if record.entries else 0
        self._source = source
        self._record = record
        self._named = {entry.name: entry for entry in record.entries}
        self._taken: set[int] = set()

    def board(self) -> Board:
        self._read_number()
        if not (text := self._take("Deal")):
            raise FiftyTwoError("the record has no deal")
        deal = read_deal(text)
        dealer = Seat.parse(text) if (text := self._take("Dealer")) else None
        vulnerability = self._vulnerability()
        calls, dealer = self._auction(dealer)
        contract = self._contract(final_contract(calls, dealer))
        if contract is None and is_over(calls):
            self._take("Contract")
        result = self._result(contract)
        board = Board(self.number, deal, dealer, vulnerability, auction=calls, contract=contract)
        board = self._with_play(board)
        case = self._take("Case")

        tags = [
            Tag(entry.name, entry.value, tuple(entry.rows))
            for entry in self._record.entries
            if id(entry) not in self._taken
            and not (entry.name in MANDATORY and entry.value.strip() in UNKNOWN)
        ]
        if not (tags or case or self._record.comments or result is not None):
            return board
        tricks, par = analysis.first_table(tags), analysis.read_par(tags)
        # Analysis in another spelling than ours stays among the tags too.
        for names, ours in (
            (analysis.TABLE_TAGS, analysis.table_tags(tricks)),
            (analysis.PAR_TAGS, analysis.par_tags(par)),
        ):
            if {tag for tag in tags if tag.name in names} == set(ours):
                tags = [tag for tag in tags if tag.name not in names]
        return replace(
            board,
            result=result,
            tricks=tricks,
            par=par,
            case=case,
            tags=tuple(tags),
            commentary=tuple(self._record.comments),
        )

    def _look(self, name: str) -> str:
        """The tag's value if it is known. An error from now on is on that tag's line."""
        if name not in self._named:
            return ""
        self.line = self._named[name].line
        value = self._named[name].value.strip()
        return "" if value in UNKNOWN else value

    def _take(self, name: str) -> str:
        self._taken.add(id(self._named.get(name)))
        return self._look(name)

    def _section(self, name: str) -> Tag | None:
        seat = self._look(name)
        if name in self._named and "".join(self._named[name].rows).strip("*- "):
            return Tag(name, seat, tuple(self._named[name].rows))
        self._take(name)
        return None

    def _read_number(self) -> None:
        if text := self._take("Board"):
            try:
                self.number = read_number(text, "a number")
            except NotationError as error:
                self._source.warn(self.line, f"{error}, so this is board {self.number}")

    def _vulnerability(self) -> Vulnerability:
        """PBN's `-` means that nobody is vulnerable; an empty value means that it is unknown."""
        self._take("Vulnerable")
        text = self._named["Vulnerable"].value.strip() if "Vulnerable" in self._named else ""
        return Vulnerability.of_board(self.number) if text in "?" else Vulnerability.parse(text)

    def _auction(self, dealer: Seat | None) -> tuple[tuple[Call, ...], Seat]:
        assumed = Seat.dealer_of_board(self.number) if dealer is None else dealer
        section = self._section("Auction")
        if section is None:
            return (), assumed
        self._named["Auction"].value = section.value or assumed.letter
        notes = self._auction_notes()
        texts = {key: note.value.partition(":")[2].strip() for key, note in notes.items()}
        bidding = read_auction(replace(section, value=self._named["Auction"].value), texts)
        if dealer not in (None, bidding.dealer):
            raise FiftyTwoError(f"{dealer} is the dealer, but {bidding.dealer} calls first")
        self._taken.update(id(notes[key]) for key in bidding.notes_used)
        if not bidding.inexact:
            self._take("Auction")
        return bidding.calls, bidding.dealer

    def _auction_notes(self) -> dict[str, Entry]:
        """The play numbers its notes afresh, so those right after the auction come first."""
        notes: dict[str, Entry] = {}
        section = ""
        for entry in self._record.entries:
            if entry.name in SECTIONS:
                section = entry.name
            elif entry.name == "Note":
                key = entry.value.partition(":")[0].strip()
                if section == "Auction" or key not in notes:
                    notes[key] = entry
        return notes

    def _contract(self, reached: Contract | None) -> Contract | None:
        """The tags beat the auction, which fills in what they leave out."""
        seat = self._look("Declarer")
        declarer = Seat.parse(seat.lstrip("^")) if seat else reached.declarer if reached else None
        name = self._look("Contract") or (reached.name if reached else "")
        if name.upper() in ("PASS", "P", "AP", "ALL PASS", "PASSED OUT"):
            if reached:
                raise FiftyTwoError(f"the contract is {name}, but the auction ends in {reached}")
            self._named["Contract"].value = "Pass"
            return None
        if not name or declarer is None:
            return None
        contract = Contract.parse(name, declarer)
        self._take("Contract")
        if not seat.startswith("^"):
            self._take("Declarer")
        return contract

    def _result(self, contract: Contract | None) -> int | None:
        text = self._look("Result")
        if not text or contract is None:
            return None
        found = _RESULT.fullmatch(text.upper())
        if not found or (tricks := int(found[1] or found[3])) > 13:
            raise NotationError(f"{quoted(text)} is not a result: give declarer's tricks, 0 to 13")
        self._take("Result")
        return 13 - tricks if found[2] and contract.declarer.letter not in found[2] else tricks

    def _with_play(self, board: Board) -> Board:
        section = self._section("Play")
        if section is None:
            return board
        if not section.value and board.contract:
            self._named["Play"].value = board.contract.declarer.clockwise().letter
        leader = Seat.parse(self._named["Play"].value)
        playing = read_play(replace(section, value=leader.letter), board)
        if not playing.cards:
            if board.deal[leader] and section.rows[0].split()[0][0].isalpha():
                raise FiftyTwoError(f"{leader} does not hold the opening lead")
            return board
        holder = board.holder(playing.cards[0])
        if holder is None and board.deal[leader] is None:
            if not board.contract or board.contract.declarer.clockwise() != leader:
                return board  # only the tag can say who led
        elif holder != leader:
            raise FiftyTwoError(f"{leader} leads {playing.cards[0]}, but does not hold it")
        if not playing.inexact:
            self._take("Play")
        return replace(board, play=playing.cards)
