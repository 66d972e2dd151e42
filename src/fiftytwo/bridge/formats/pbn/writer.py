"""Writing PBN 2.1."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from fiftytwo.bridge.auction import is_over
from fiftytwo.bridge.bare_boards import BareBoards, Setting
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.deal_notation import escaped, one_line
from fiftytwo.bridge.formats.pbn import analysis
from fiftytwo.bridge.formats.pbn.sections import read_auction, read_play, spell_call
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import MANDATORY, Tag

# `% EXPORT` would promise CRLF, short lines, sorted tags and deals that start with the dealer.
HEADER = "% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n"


class PbnWriter(Writer):
    takes_bare = True

    def add_bare(self, boards: BareBoards) -> None:
        parts = _fixed_parts(boards.setting, boards.event or "")
        texts = [] if self.count else [HEADER]
        for number, deal in zip(boards.numbers, boards.deals.to_pbn(), strict=True):
            start, middle, end = parts[number % 16]
            texts.append(f"{start}{number}{middle}{deal}{end}")
        self.put("".join(texts))
        self.count += len(boards.numbers)

    def write(self, board: Board) -> None:
        self.put(record(board) if self.count else HEADER + record(board))


@lru_cache(maxsize=4)
def _fixed_parts(setting: Setting, event: str) -> list[tuple[str, ...]]:
    """What stands before, between and after a number and its cards. It repeats every 16 boards."""
    parts = []
    for number in range(16, 32):
        text = plain_record(number, *setting.of(number), "\0", event)
        start, _, rest = text.rpartition(f'[Board "{number}')
        parts.append((start + '[Board "', *rest.split("\0")))
    return parts


def plain_record(
    number: int, dealer: Seat, vulnerability: Vulnerability, deal: str, event: str = ""
) -> str:
    """The record of a board that has only its cards, with the blank line that ends it."""
    return (
        f'[Event "{escaped(event) if event else "?"}"]\n[Site "?"]\n[Date "?"]\n'
        f'[Board "{number}"]\n[West "?"]\n[North "?"]\n[East "?"]\n[South "?"]\n'
        f'[Dealer "{dealer.letter}"]\n[Vulnerable "{vulnerability}"]\n[Deal "{deal}"]\n'
        '[Scoring "?"]\n[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n'
        f"{_dealer_reminder(number, dealer)}\n"
    )


def _dealer_reminder(number: int, dealer: Seat) -> str:
    """Without a contract or an auction, endplay goes by the number and not the Dealer tag."""
    return "" if dealer == (number - 1) % 4 else f'[Auction "{dealer.letter}"]\n*\n'


def record(board: Board) -> str:
    details = board.auction or board.contract or board.play or board.commentary or board.case
    if not (details or board.tricks or board.par or board.result is not None) and all(
        tag.name == "Event" for tag in board.tags
    ):
        event = board.tags[0].value if board.tags else ""
        return plain_record(board.number, board.dealer, board.vulnerability, str(board.deal), event)

    auction, play = list(_auction(board)), list(_play(board))
    tags = [*_mandatory(board), *_supplemental(board)]
    names = {"", *(tag.name for tag in tags), "Auction" * bool(auction), "Play" * bool(play)}
    following: dict[str, list[Comment]] = {}
    for comment in board.commentary:
        following.setdefault(comment.after if comment.after in names else "Result", []).append(
            comment
        )
    lines = list(_commentary(following.get("", [])))
    for tag in tags:
        lines += [*_tag_lines(tag), *_commentary(following.pop(tag.name, []))]
    lines += auction + play
    reminder = "" if auction or board.contract else _dealer_reminder(board.number, board.dealer)
    return "\n".join(lines) + f"\n{reminder}\n"


def _mandatory(board: Board) -> list[Tag]:
    values = dict.fromkeys(MANDATORY, "?")
    values |= {tag.name: tag.value for tag in board.tags if tag.name in values}
    values |= {
        "Board": str(board.number),
        "Dealer": board.dealer.letter,
        "Vulnerable": board.vulnerability,
        "Deal": str(board.deal),
    }
    if board.contract:
        values["Contract"] = board.contract.name
        # A caret says that declarer and dummy changed places.
        if values["Declarer"] != f"^{board.contract.declarer.letter}":
            values["Declarer"] = board.contract.declarer.letter
    elif board.passed_out:
        values["Contract"] = "Pass"
        values |= {name: "" for name in ("Declarer", "Result") if values[name] == "?"}
    if board.result is not None and values["Result"] != f"^{board.result}":
        values["Result"] = str(board.result)
    return [Tag(name, value) for name, value in values.items()]


def _supplemental(board: Board) -> list[Tag]:
    """Analysis keeps the spelling that it was read in, as long as that is still true."""
    left_out = {*MANDATORY, "Auction", "Play", "Note"}
    tags = [Tag("Case", board.case)] if board.case else []
    if board.par != analysis.read_par(board.tags):
        left_out.update(analysis.PAR_TAGS)
        tags += analysis.par_tags(board.par)
    if board.tricks != analysis.first_table(board.tags):
        left_out.update(analysis.TABLE_TAGS)
        tags += analysis.table_tags(board.tricks)
    kept = [tag for tag in board.tags if tag.name not in left_out]
    return kept + tags + _kept_section(board, "")[1]


def _kept_section(board: Board, name: str) -> tuple[Tag | None, list[Tag]]:
    """A section that stayed among the tags, and the notes that follow it there."""
    section, notes, within = None, [], ""
    for tag in board.tags:
        if tag.name in ("Auction", "Play"):
            within = tag.name
            section = tag if within == name else section
        elif tag.name == "Note" and within == name:
            notes.append(tag)
    return section, notes


def _auction(board: Board) -> Iterator[str]:
    comments = [comment for comment in board.commentary if comment.after == "Auction"]
    kept, notes = _kept_section(board, "Auction")
    names = [call.name for call in board.auction]
    if kept and names == [getattr(call, "name", "") for call in read_auction(kept, {}).calls]:
        yield from _verbatim([kept, *notes], comments)
    elif board.auction:
        taken = {tag.value.partition(":")[0].strip() for tag in board.tags if tag.name == "Note"}
        free = (number for number in count(1) if str(number) not in taken)
        words, notes = [], []
        for call in board.auction:
            word, note = spell_call(call)
            if note:
                number = next(free)
                word += f" ={number}="
                notes.append(Tag("Note", f"{number}:{note}"))
            words.append(word)
        yield from _section(
            Tag("Auction", board.dealer.letter), words, is_over(board.auction), notes, comments
        )


def _play(board: Board) -> Iterator[str]:
    comments = [comment for comment in board.commentary if comment.after == "Play"]
    kept, notes = _kept_section(board, "Play")
    if kept and board.play in ((), read_play(kept, board).cards):
        yield from _verbatim([kept, *notes], comments)
    elif board.play:
        seats = board.turns
        words = ["-"] * (len(seats) + -len(seats) % 4)
        for turn, (card, seat) in enumerate(zip(board.play, seats, strict=True)):
            words[turn - turn % 4 + (seat - seats[0]) % 4] = card.suit.letter + card.rank.letter
        yield from _section(Tag("Play", seats[0].letter), words, len(seats) == 52, [], comments)


def _section(
    tag: Tag, words: list[str], complete: bool, notes: list[Tag], comments: list[Comment]
) -> Iterator[str]:
    """Four entries a row, with each comment where it was made."""
    yield from _tag_lines(tag)
    row: list[str] = []
    for place, word in enumerate(words):
        here = [comment for comment in comments if comment.place == place]
        if row and (here or place % 4 == 0):
            yield " ".join(row)
            row = []
        yield from _commentary(here)
        row.append(word)
    yield " ".join(row)
    if not complete:
        yield "*"
    yield from _verbatim(notes, [each for each in comments if not 0 <= each.place < len(words)])


def _verbatim(tags: list[Tag], comments: list[Comment]) -> Iterator[str]:
    for tag in tags:
        yield from _tag_lines(tag)
    yield from _commentary(comments)


def _tag_lines(tag: Tag) -> list[str]:
    # Outside quotation marks, these would start a tag or a comment.
    rows = (
        re.sub(r'("[^"]*")|[\[{;]|^%|(?<=")\]', lambda found: found[1] or " ", one_line(row))
        for row in tag.rows
    )
    return [f'[{tag.name} "{escaped(tag.value)}"]', *filter(str.strip, rows)]


def _commentary(comments: Iterable[Comment]) -> Iterator[str]:
    for comment in comments:
        lines = [one_line(line) for line in comment.text.split("\n")]
        if re.search(r'[{}]|\[\w+ *"', comment.text):
            # Braces cannot be escaped, but a semicolon's comment ends only with its line.
            yield from (f";{line}" for line in lines)
        else:
            yield "{" + "\n".join(lines) + "}"
