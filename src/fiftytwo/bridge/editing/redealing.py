"""Dealing a board again, or the part of it that is missing."""

import warnings
from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.lessons import Lesson
from fiftytwo.bridge.bidding.system import System, SystemLike, as_system
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import CASE_TITLE, Board, PartialDeal
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.diagnosis import ImpossibleError
from fiftytwo.bridge.dealing.library import deals, filter_boards
from fiftytwo.bridge.dealing.mix import case_named
from fiftytwo.bridge.dealing.proposals import seed_for, settle_seed
from fiftytwo.bridge.dealing.request import DEFAULT_BUDGET
from fiftytwo.bridge.editing.origins import Topic, is_bid_by, lesson_of, topic_of
from fiftytwo.bridge.editing.revising import revised
from fiftytwo.bridge.script.model import Condition, Script, as_script, body_of
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn, quoted
from fiftytwo.files import StrPath
from fiftytwo.progress import OnProgress, Stop

_MOST_SOLVED = 500  # deals that are tried for a lesson's point
_BIDDING = {"auction", "contract", "lead"}


@checked
def redealt(
    board: Board,
    condition: Condition = None,
    *,
    keep: Sequence[Seat] = (),
    case: str | None = None,
    auction: str | None = None,
    lesson: Lesson | str | None = None,
    bid: bool = False,
    system: SystemLike = None,
    folder: StrPath = ".",
    seed: int | None = None,
    budget: int = DEFAULT_BUDGET,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Board:
    """The board with new cards for all but the seats to `keep`.

    They meet the `condition` that it was dealt under, and its own case or else `case`, which is
    found as by `mix_cases`. If the board has been turned since, the condition turns with it.

    A board of a `lesson`, which is known by its teaching or title, is dealt as that lesson deals.
    With an `auction`, the `system` would begin so. A bid board with nothing else to go by is dealt
    for its whole auction. All these are bid, as is any that the system had bid, or with `bid`.

    >>> from fiftytwo.bridge import deal_boards, points
    >>> [board] = deal_boards("hcp(south) > 20", 1)
    >>> again = redealt(board, "hcp(south) > 20", keep="north")
    >>> again.deal.north == board.deal.north, points.hcp(again.deal.south) > 20
    (True, True)
    """
    name = f"board {board.number}"
    _refuse_an_ending(board)
    if len(set(keep)) > 2:
        raise FiftyTwoError("three hands settle the fourth, so keep at most two")
    if unknown := [seat for seat in keep if not board.deal[seat]]:
        raise FiftyTwoError(f"{name} has no hand for {unknown[0]} to keep")
    script, bidder = as_script(condition), as_system(system)
    how: dict[str, Any] = {"budget": budget, "progress": progress, "stop": stop}
    if lesson is None and case != "" and auction is None:
        lesson = lesson_of(board)
    if lesson:
        if auction is not None:
            raise FiftyTwoError("a lesson has its own auctions, so give only one of the two")
        topics = topic_of(board, Lesson.named(lesson) if isinstance(lesson, str) else lesson, case)
        return _for_lesson(board, topics, script, keep, bidder, seed, warn, how)
    if case is None:
        source = wanted = _own_case(board, script, folder)
    else:
        source = script
        case, wanted = case_named(case, script, folder) if case else ("", script)
        tags = tuple(tag for tag in board.tags if tag.name != CASE_TITLE)
        board = replace(board, case=case, tags=tags)
        if title := body_of(wanted).titles.get(case):
            board = board.with_tag(CASE_TITLE, title)
    was_bid = bool(board.auction) and is_bid_by(bidder, board)
    if not (wanted.has_condition or body_of(wanted).parts or auction is not None):
        if board.auction:
            auction = " ".join(call.name for call in board.auction)
            warn(f"{name}: no condition is given, so it is dealt for the same auction")
        else:
            warn(f"{name}: no condition is given and there is no case, so any deal may come")

    places = _turned_by(board, source, warn)
    home = board.rotated(-places)
    held = {seat: home.deal[seat] or () for seat in (each.clockwise(-places) for each in keep)}
    start = Auction() if auction is None else _start(auction, home)
    if fault := _contradiction(home, held, start, bidder):
        raise FiftyTwoError(f"{name}: {fault}")
    if start.calls:
        wanted = _shown(home, wanted, start, bidder, (), warn)
    deal = _one_deal(home, wanted, held, seed, **how)
    new = Board(board.number, deal, home.dealer, home.vulnerability)
    if bid or was_bid or start.calls:
        return _bid_anew(board, bidder.bid(new, start).rotated(places), {"case"}, warn)
    return revised(board, new.rotated(places), {"case"}, warn)


@checked
def filled(
    board: Board,
    condition: Condition = None,
    *,
    auction: str | None = None,
    system: SystemLike = None,
    seed: int | None = None,
    budget: int = DEFAULT_BUDGET,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Board:
    """The board with its unknown hands dealt at random. One that has all four is left alone.

    The deal meets the `condition`, and agrees with any cards that were played. With an `auction`,
    the new hands are such that the `system` would begin so, and the board is then bid.

    >>> board = Board(1, PartialDeal([None, None, "AKQ2.K32.Q32.J32", None]))
    >>> filled(board, "spades(north) == 9").deal.north["S"]
    Holding.parse('JT9876543')
    """
    if isinstance(board.deal, Deal):
        return board
    _refuse_an_ending(board)
    script, held = as_script(condition), {seat: list(board.deal[seat] or ()) for seat in Seat}
    for place, (card, seat) in enumerate(zip(board.play, board.turns, strict=True)):
        if not board.deal[seat]:
            held[seat].append(card)
            if (led := board.play[place - place % 4].suit) is not card.suit:
                length = sum(each.suit is led for each in held[seat])
                shown_out = f"{led.name}({seat}) == {length}".lower()
                script &= Script.parse(shown_out, name="the play")
    if auction is not None:
        start, known = _start(auction, board), [seat for seat in Seat if board.deal[seat]]
        script = _shown(board, script, start, as_system(system), known, warn)
    deal = _one_deal(board, script, held, seed, budget=budget, progress=progress, stop=stop)
    new = replace(board, deal=deal)
    if auction is not None:
        return _bid_anew(board, as_system(system).bid(new, start), set(), warn)
    return revised(board, new, (), warn)


def _start(auction: str, board: Board) -> Auction:
    if not (start := Auction.parse(auction, board.dealer)).calls:
        raise FiftyTwoError("the auction to deal for is empty")
    return start


def _shown(
    board: Board, script: Script, start: Auction, system: System, known: Sequence[Seat], warn: Warn
) -> Script:
    """The script with what the calls show."""
    shown = system.assume(start, board.vulnerability, known=known)
    for doubt in shown.doubts:
        warn(f"board {board.number}: {doubt}")
    return script.with_settings(dealer=board.dealer, vulnerable=board.vulnerability) & shown.script


def _contradiction(board: Board, kept: Collection[Seat], start: Auction, system: System) -> str:
    """Why a kept hand rules the auction out, which a search would take its whole budget to find."""
    for place, meaning in enumerate(system.explain(start, board.vulnerability)):
        if meaning.seat in kept and not meaning.doubt and (hand := board.deal[meaning.seat]):
            before = Auction(start.calls[:place], start.dealer)
            if (own := system.call(hand, before, board.vulnerability)).name != meaning.call.name:
                return f"a kept hand calls {own.name}, not {meaning.call.name}"
    return ""


def _bid_anew(old: Board, new: Board, given: set[str], warn: Warn) -> Board:
    if old.play[1:]:
        warn(f"board {old.number}: removed what no longer fits: the play")
    return revised(old, new, {*given, *_BIDDING, "play"}, warn)


def _for_lesson(
    board: Board,
    topics: Sequence[Topic],
    script: Script,
    keep: Sequence[Seat],
    system: System,
    seed: int | None,
    warn: Warn,
    how: dict[str, Any],
) -> Board:
    held = {seat: board.deal[seat] or () for seat in keep}
    for topic in topics:
        if _contradiction(board, held, topic.start, system):
            continue
        wanted = _shown(board, script & topic.condition, topic.start, system, (), lambda _: None)
        with suppress(ImpossibleError), closing(_deals(board, wanted, held, seed, **how)) as found:
            for deal in islice(found, _MOST_SOLVED):
                new = Board(board.number, deal, board.dealer, board.vulnerability)
                if topic.finding(new := system.bid(new, topic.start)) is not None:
                    given = {"case", "commentary"} if topic.has_only_own_words(board) else {"case"}
                    text = topic.commentary(board, new)
                    old = replace(board, case=topic.case.title, commentary=text)
                    if old.case != board.case:
                        old = replace(old, tags=tuple(t for t in old.tags if t.name != CASE_TITLE))
                    return _bid_anew(old, new, given, warn)
    raise UnfinishedError(
        f"board {board.number}: found no deal{' with the kept hands' * bool(keep)} for the case "
        f"{quoted(topics[0].case.title)} of the lesson {topics[0].lesson.name}"
    )


def _refuse_an_ending(board: Board) -> None:
    if isinstance(board.deal, PartialDeal) and board.deal.is_ending:
        raise FiftyTwoError(f"board {board.number} is an ending, so its cards cannot be dealt")


def _own_case(board: Board, script: Script, folder: StrPath) -> Script:
    if not board.case:
        return script
    unknown = FiftyTwoError(
        f"board {board.number} is of the case {quoted(board.case)}, "
        "so it needs the script that defines that case",
        remedy="condition",
    )
    # The name comes from a file, which must not send us to read whatever other file it likes.
    if Path(board.case).name != board.case or len(board.case) > 200:
        raise unknown
    try:
        return case_named(board.case, script, folder)[1]
    except FiftyTwoError as error:
        raise (unknown if type(error) is FiftyTwoError else error) from None


def _turned_by(board: Board, script: Script, warn: Warn) -> int:
    """How far the board has been turned since it was dealt, judged by its dealer and its cards."""
    by_dealer = 0 if script.dealer is None else (board.dealer - script.dealer) % 4
    ways = list(dict.fromkeys([by_dealer, *range(4)]))
    fitting = (places for places in ways if _meets(board.rotated(-places), script))
    found = next(fitting, None) if isinstance(board.deal, Deal) else by_dealer
    name = f"board {board.number}"
    if found is None:
        warn(f"{name}: the old deal did not meet this condition, which the new one does")
        found = by_dealer
    elif found and script.dealer is None and not board.case:
        # Nothing says that this is where the board came from, so the seats are as written.
        warn(f"{name}: the old deal met this condition only in other seats than it names")
        found = 0
    if found:
        south = Seat.SOUTH.clockwise(found)
        warn(f"{name}: it has been turned, so the condition's South is its {south}")
    return found


def _meets(board: Board, script: Script) -> bool:
    with suppress(ImpossibleError):
        return bool(list(filter_boards([board], script, seed=0)))
    return False


def _one_deal(
    board: Board, script: Script, held: Mapping[Seat, Iterable[Card]], seed: int | None, **how: Any
) -> Deal:
    [deal] = _deals(board, script, held, seed, 1, **how)
    return deal


def _deals(
    board: Board,
    script: Script,
    held: Mapping[Seat, Iterable[Card]],
    seed: int | None,
    n: int | None = None,
    **how: Any,
) -> Generator[Deal, None, None]:
    """The board has a say in the seed, or the set's own seed would deal its first board again."""
    seed = seed_for(settle_seed(seed), f"board {board.number} {board.deal}")
    script = script.with_settings(dealer=board.dealer, vulnerable=board.vulnerability)
    try:
        for seat, cards in held.items():
            script &= Script().predeal(seat, cards)
        count = 0
        for deal in deals(script, n, seed=seed, **how):
            count += 1
            yield deal
    except FiftyTwoError as error:
        kind = type(error) if type(error) in (ImpossibleError, UnfinishedError) else FiftyTwoError
        raise kind(f"board {board.number}: {error}", remedy=error.remedy) from error
    if count != n:
        raise UnfinishedError(f"stopped before board {board.number} was dealt")
