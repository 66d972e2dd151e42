"""Dealing a board again, or the part of it that is missing."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import CASE_TITLE, Board, PartialDeal
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.diagnosis import ImpossibleError
from fiftytwo.bridge.dealing.library import deals, filter_boards
from fiftytwo.bridge.dealing.mix import case_named
from fiftytwo.bridge.dealing.proposals import seed_for, settle_seed
from fiftytwo.bridge.dealing.request import DEFAULT_BUDGET
from fiftytwo.bridge.editing.revising import revised
from fiftytwo.bridge.script.model import Condition, Script, as_script, body_of
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn, quoted
from fiftytwo.files import StrPath
from fiftytwo.progress import OnProgress, Stop


@checked
def redealt(
    board: Board,
    condition: Condition = None,
    *,
    keep: Sequence[Seat] = (),
    case: str | None = None,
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
    script = as_script(condition)
    if case is None:
        source = wanted = _own_case(board, script, folder)
    else:
        source = script
        case, wanted = case_named(case, script, folder) if case else ("", script)
        tags = tuple(tag for tag in board.tags if tag.name != CASE_TITLE)
        board = replace(board, case=case, tags=tags)
        if title := body_of(wanted).titles.get(case):
            board = board.with_tag(CASE_TITLE, title)
    if not (wanted.has_condition or body_of(wanted).parts):
        warn(f"{name}: no condition is given and there is no case, so any deal may come")

    places = _turned_by(board, source, warn)
    home = board.rotated(-places)
    held = {seat: home.deal[seat] or () for seat in (each.clockwise(-places) for each in keep)}
    deal = _one_deal(home, wanted, held, seed, budget=budget, progress=progress, stop=stop)
    new = Board(board.number, deal, home.dealer, home.vulnerability).rotated(places)
    return revised(board, new, {"case"}, warn)


@checked
def filled(
    board: Board,
    condition: Condition = None,
    *,
    seed: int | None = None,
    budget: int = DEFAULT_BUDGET,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Board:
    """The board with its unknown hands dealt at random. One that has all four is left alone.

    The deal meets the `condition`, and agrees with any cards that were played.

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
    deal = _one_deal(board, script, held, seed, budget=budget, progress=progress, stop=stop)
    return revised(board, replace(board, deal=deal), (), warn)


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
    """The board has a say in the seed, or the set's own seed would deal its first board again."""
    seed = seed_for(settle_seed(seed), f"board {board.number} {board.deal}")
    script = script.with_settings(dealer=board.dealer, vulnerable=board.vulnerability)
    try:
        for seat, cards in held.items():
            script &= Script().predeal(seat, cards)
        found = list(deals(script, 1, seed=seed, **how))
    except FiftyTwoError as error:
        kind = type(error) if type(error) in (ImpossibleError, UnfinishedError) else FiftyTwoError
        raise kind(f"board {board.number}: {error}", remedy=error.remedy) from error
    if not found:
        raise UnfinishedError(f"stopped before board {board.number} was dealt")
    return found[0]
