"""Reading PBN as real programs write it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fiftytwo.bridge.auction import Call, is_over
from fiftytwo.bridge.board import Board, PartialDeal
from fiftytwo.bridge.contract import PASSED_OUT, Contract, read_result, split_result
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import read_deal, read_number
from fiftytwo.bridge.double_dummy import Par, TrickTable
from fiftytwo.bridge.formats.input_file import BadBoardError, BoardsRead, InputFile
from fiftytwo.bridge.formats.pbn import analysis
from fiftytwo.bridge.formats.pbn.records import SECTIONS, Entry, Record, records
from fiftytwo.bridge.formats.pbn.sections import read_auction, read_play
from fiftytwo.bridge.salvage import Salvage
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import MANDATORY, UNKNOWN, Tag
from fiftytwo.bridge.traveller import TAG as TRAVELLER, read_traveller
from fiftytwo.errors import FiftyTwoError, NotationError

_OF_A_TABLE = {"Auction", "Play", "Contract", "Result"}
_SHARED_BY_ROOMS = (
    *("Event", "Site", "Date", "Stage", "HomeTeam", "VisitTeam", "Scoring"),
    *("Board", "Dealer", "Vulnerable", "Deal"),
)
_MANDATORY = set(MANDATORY)
_BY_SIDE = re.compile(r"(NS|EW) +([0-9]{1,2})(?: +(?:NS|EW) +[0-9]{1,2})?")
_MOST_TAGS = 10_000  # names to remember
_TAGS = {"vulnerability": "Vulnerable", "number": "Board", "cell of the traveller": TRAVELLER}


def read(source: InputFile) -> BoardsRead:
    return (found for _, found in read_records(source))


def read_records(
    source: InputFile, *, check_travellers: bool = True
) -> Iterator[tuple[Record, Board | BadBoardError]]:
    """Each record with what comes of it."""
    previous: dict[str, Entry] = {}
    latest: dict[str, str] = {}
    standing: dict[str, Entry] = {}
    preface = Record()
    number = 0
    # That program never gives the tricks of a contract that fails.
    has_fillers = "dealmaster pro" in source.head_text[:2000].lower()
    for record in records(source):
        _inherit(record, latest, standing)
        if "Deal" not in record.names and record.names & _OF_A_TABLE:
            _share_deal(record, previous)
        previous = {entry.name: entry for entry in record.entries}
        if not record.names & {"Board", "Deal", *_OF_A_TABLE}:
            record.flaws[:0] = preface.flaws
            preface = record  # a title, which the next board takes in
            continue
        record.entries += [entry for entry in preface.entries if entry.name not in previous]
        record.comments[:0] = preface.comments
        record.flaws[:0] = preface.flaws
        preface = Record()

        reading = _Reading(source, record, number + 1, has_fillers)
        try:
            yield record, reading.board(check_travellers)
        except BadBoardError as error:
            yield record, error
        except FiftyTwoError as error:
            yield record, source.bad(reading.line, f"board {reading.number}: {error}")
        number, has_fillers = reading.number, reading.has_fillers


def _inherit(record: Record, latest: dict[str, str], standing: dict[str, Entry]) -> None:
    """`#` is the tag's latest value, and `##text` stands until the tag is given again."""
    for entry in record.entries:
        if entry.value[:1] == "#":
            if entry.value == "#":
                entry.value = latest.get(entry.name, "?")
            elif entry.value[1] == "#":
                entry.value = entry.value[2:]
                standing[entry.name] = entry
        elif standing:
            standing.pop(entry.name, None)
        latest[entry.name] = entry.value
    if len(latest) > _MOST_TAGS:
        latest.clear()
    record.entries += [each for name, each in standing.items() if name not in record.names]


def _share_deal(record: Record, previous: dict[str, Entry]) -> None:
    """The second room of a match may leave out what it shares with the first."""
    numbers = {entry.value for entry in record.entries if entry.name == "Board"}
    if numbers <= {previous["Board"].value if "Board" in previous else None}:
        shared = set(_SHARED_BY_ROOMS).difference(entry.name for entry in record.entries)
        record.entries += [
            previous[name] for name in _SHARED_BY_ROOMS if name in shared & previous.keys()
        ]


class _Reading:
    """One record on its way to a board. Tags that are understood are taken; the rest are kept."""

    def __init__(self, source: InputFile, record: Record, number: int, has_fillers: bool) -> None:
        self.has_fillers = has_fillers
        self.number = number
        self.line = record.entries[0].line if record.entries else 0
        self._source = source
        self._record = record
        self._named = {entry.name: entry for entry in record.entries}
        self._taken: set[int] = set()

    @property
    def _salvage(self) -> Salvage:
        """Not kept: the cycle would leave every record to the garbage collector, which is slow."""
        return self._source.salvage(self._line_of, lambda: f"board {self.number}: ")

    def board(self, check_travellers: bool) -> Board:
        salvage = self._salvage
        for line, cause, outcome in self._record.flaws:
            if self._source.strict:
                raise self._source.bad(line, cause)
            self._source.warn(line, f"{cause}; {outcome}", kind=outcome)
        self._read_number()
        if not (text := self._take("Deal")):
            raise FiftyTwoError("the record has no deal")
        deal = read_deal(text)
        dealer = salvage.read("dealer", Seat.parse, self._take("Dealer"))
        vulnerability = self._vulnerability()
        if self._is_bare():
            return Board(self.number, deal, dealer, vulnerability)  # type: ignore[arg-type]
        calls, dealer, reached = self._auction(dealer)
        contract = self._contract(reached)
        if contract is None and is_over(calls):
            self._take("Contract")
        result, case, play = self._result(contract), self._take("Case"), self._section("Play")
        tags = self._kept()
        board = salvage.board(
            self.number,
            deal,
            dealer,
            vulnerability,
            auction=calls,
            contract=contract,
            tags=tuple(tag for tag in tags if tag.name == "Trumps"),
        )
        if play:
            board, tags = self._with_play(board, play), self._kept()
        tricks, par, tags = self._analysis(deal, tags)
        for tag in (tag for tag in tags if tag.name == TRAVELLER and check_travellers):
            read_traveller(
                tag,
                lambda cause: salvage.remark(
                    "cell of the traveller", cause, "that cell of the traveller is passed over"
                ),
            )
        return replace(
            board,
            result=result,
            tricks=tricks,
            par=par,
            case=case,
            tags=tuple(tags),
            commentary=tuple(self._record.comments),
        )

    def _is_bare(self) -> bool:
        """Most records of a large file have nothing more, and are spared the rest."""
        known = [id(entry) for entry in self._record.entries if entry.value not in UNKNOWN]
        return (
            not self._record.comments
            and self._named.keys() <= _MANDATORY
            and self._taken.issuperset(known)
        )

    def _kept(self) -> list[Tag]:
        return [
            Tag(entry.name, entry.value, tuple(entry.rows))
            for entry in self._record.entries
            if id(entry) not in self._taken
            and not (entry.name in MANDATORY and entry.value.strip() in UNKNOWN)
        ]

    def _analysis(
        self, deal: Deal | PartialDeal, tags: list[Tag]
    ) -> tuple[TrickTable | None, Par | None, list[Tag]]:
        tricks, par = analysis.first_table(tags), analysis.read_par(tags)
        if tricks and not self._salvage.table(tricks, deal, self.has_fillers):
            self.has_fillers, untrue = True, analysis.TABLE_TAGS + analysis.PAR_TAGS
            return (
                None,
                None,
                [tag for tag in tags if tag.name not in untrue] + analysis.making_tag(tricks),
            )
        # Analysis in another spelling than ours stays among the tags too.
        for names, ours in (
            (analysis.TABLE_TAGS, analysis.table_tags(tricks)),
            (analysis.PAR_TAGS, analysis.par_tags(par)),
        ):
            if {tag for tag in tags if tag.name in names} == set(ours):
                tags = [tag for tag in tags if tag.name not in names]
        return tricks, par, tags

    def _line_of(self, item: str) -> int:
        names = analysis.TABLE_TAGS if item == "table" else [_TAGS.get(item, item.title())]
        return next((self._named[name].line for name in names if name in self._named), self.line)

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

    def _vulnerability(self) -> Vulnerability | None:
        """PBN's `-` means that nobody is vulnerable; an empty value means that it is unknown."""
        self._take("Vulnerable")
        text = self._named["Vulnerable"].value.strip() if "Vulnerable" in self._named else ""
        return self._salvage.read("vulnerability", Vulnerability.parse, text.strip("?"))

    def _auction(self, dealer: Seat | None) -> tuple[tuple[Call, ...], Seat, Contract | None]:
        assumed = Seat.dealer_of_board(self.number) if dealer is None else dealer
        section = self._section("Auction")
        if section is None:
            return (), assumed, None
        first = self._salvage.read("first caller", Seat.parse, section.value)
        self._named["Auction"].value = (assumed if first is None else first).letter
        notes = self._auction_notes()
        texts = {key: note.value.partition(":")[2].strip() for key, note in notes.items()}
        bidding = read_auction(replace(section, value=self._named["Auction"].value), texts)
        opener, is_whole = bidding.dealer, True
        if dealer is not None and dealer is not opener:
            # Whichever of the two the declarer agrees with is likelier to be right.
            theirs = Salvage(lambda *_: None).auction(bidding.calls, dealer)[1]
            opener = (
                dealer if theirs and theirs.declarer.letter == self._look("Declarer") else opener
            )
            cause = f"{dealer} is the dealer, but {bidding.dealer} calls first"
            self._salvage.flaw("auction", cause, f"{opener} is taken to deal")
            is_whole = opener is bidding.dealer
        calls, reached = self._salvage.auction(bidding.calls, opener)
        self._taken.update(id(notes[key]) for key in bidding.notes_used)
        if not (bidding.inexact and is_whole and len(calls) == len(bidding.calls)):
            self._take("Auction")
        return calls, opener, reached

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
        salvage, seat = self._salvage, self._look("Declarer")
        declarer = salvage.read("declarer", Seat.parse, seat.lstrip("^"))
        if declarer is None:
            self._take("Declarer")
            declarer = reached.declarer if reached else None
        name = split_result(self._look("Contract"))[0] or (reached.name if reached else "")
        if name.upper() in PASSED_OUT and not reached:
            self._named["Contract"].value = "Pass"
            return None
        if name.upper() in PASSED_OUT:
            salvage.flaw(
                "contract",
                f"the contract is {name}, but the auction ends in {reached}",
                "the auction's contract is taken",
            )
            name = ""
        elif not name or (declarer is None and not re.search(r"(?i)(?:-|by )[NESW]", name)):
            return None
        contract = salvage.read("contract", Contract.parse, name, declarer) or reached
        self._take("Contract")
        if not seat.startswith("^"):
            self._take("Declarer")
        return contract

    def _result(self, contract: Contract | None) -> int | None:
        text = self._look("Result") or split_result(self._look("Contract"))[1]
        if not text or contract is None:
            return None
        if "Play" in self._named and "+" in "".join(self._named["Play"].rows):
            self._salvage.remark(
                "result", "the play is unfinished", "its tricks so far are not taken for the result"
            )
            self._take("Result")
            return None
        # A caret marks a result that was agreed or ruled, and so the tag stays.
        marked, by_side = text.startswith("^"), _BY_SIDE.fullmatch(text.lstrip("^").upper())
        tricks = self._salvage.read(
            "result", read_result, by_side[2] if by_side else text.lstrip("^"), contract
        )
        if tricks is not None and by_side and contract.declarer.letter not in by_side[1]:
            tricks = 13 - tricks
        if marked and tricks is not None:
            self._named["Result"].value = f"^{tricks}"
        else:
            self._take("Result")
        return tricks

    def _with_play(self, board: Board, section: Tag) -> Board:
        expected = board.contract.declarer.clockwise() if board.contract else None
        leader = (
            self._salvage.read("play", Seat.parse, section.value) if section.value else expected
        )
        if leader is None:
            if not section.value:
                self._salvage.flaw("play", "there is no telling who led")
            self._take("Play")
            return board
        self._named["Play"].value = leader.letter
        cards, inexact, unread = read_play(replace(section, value=leader.letter), board)
        holder, flaw = board.holder(cards[0]) if cards else None, str(unread or "")
        if not cards:
            if not flaw and board.deal[leader] and re.match(r"\s*[A-Za-z]", section.rows[0]):
                flaw = f"{leader} does not hold the opening lead"
        elif holder is None and board.deal[leader] is None:
            if expected is not leader:  # only the tag says who led
                cards, inexact = (), True
        elif holder != leader:
            flaw = f"{leader} leads {cards[0]}, but does not hold it"
            cards = ()
        if flaw:
            self._salvage.flaw("play", flaw)
        board = self._salvage.with_play(board, cards)
        if flaw or len(board.play) < len(cards) or (cards and not inexact):
            self._take("Play")
        return board
