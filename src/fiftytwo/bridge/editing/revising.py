"""What an edit means for the rest of a board: what is worked out again, removed or in doubt."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.pbn.analysis import PAR_TAGS, TABLE_TAGS
from fiftytwo.bridge.formats.printed.wording import REVIEW_MARK
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.par import par
from fiftytwo.bridge.solver.tables import trick_table
from fiftytwo.bridge.tags import Tag
from fiftytwo.bridge.traveller import TAG as TRAVELLER
from fiftytwo.cards import Card
from fiftytwo.errors import Warn, listed

_SETTING = {"cards", "dealer", "vulnerability"}
_OUTCOME = {"cards", "vulnerability", "contract", "result"}
# The tags that a change to any of these parts makes untrue.
_RESTS_ON = {
    **{name: {"cards"} for name in (*TABLE_TAGS, "DealId")},
    **dict.fromkeys((*PAR_TAGS, TRAVELLER, "InstantScoreTable"), _SETTING),
    **dict.fromkeys(("Score", "ScoreIMP", "ScoreMP", "ScorePercentage", "ScoreRubber"), _OUTCOME),
    **{name: {"auction"} for name in ("Auction", "AuctionTimeTable")},
    **{name: {"play", "cards"} for name in ("Play", "PlayTimeTable")},
    **{name: {"contract"} for name in ("Contract", "Declarer")},
    "OptimumPlayTable": {"cards", "contract"},
    "Result": {"cards", "contract", "result"},
}


def revised(old: Board, new: Board, given: Collection[str], warn: Warn) -> Board:
    """`old` with the cards, dealer, vulnerability, auction, contract and play of `new`.

    `given` names the parts that the teacher has just set, which need no warning.
    """
    changes = _changes(old, new, given)
    board = replace(
        old,
        deal=new.deal,
        dealer=new.dealer,
        vulnerability=new.vulnerability,
        auction=new.auction,
        contract=new.contract,
        play=new.play,
        result=None if "result" in changes else old.result,
        review=None if changes & {"cards", "contract", "play"} else old.review,
        tags=tuple(_true_tags(old.tags, changes)),
        commentary=tuple(_commentary(old, new, changes)),
    )
    if changes & _SETTING:
        board = _analysed(board, has_new_cards="cards" in changes)

    had, has = _parts(old), _parts(board)
    gone = [part for part in had if part not in has and part not in given]
    if board.play and len(board.play) < len(old.play) and "play" not in given:
        gone.append(f"play after {f'card {len(board.play)}' if board.play[1:] else 'the lead'}")
    if gone:
        warn(f"board {board.number}: removed what no longer fits: the {listed(gone)}")
    doubts = {
        "auction": old.deal != new.deal or "vulnerability" in changes,
        "contract": "cards" in changes and "auction" not in has,
        "play": "cards" in changes and (bool(board.play[1:]) or "lead" not in given),
        "case": "cards" in changes,
        "commentary": bool(changes),
    }
    if kept := [part for part in has if doubts.get(part) and part not in given]:
        warn(f"board {board.number}: kept the {listed(kept)} from before this change: please check")
    return board


def has_auction(board: Board) -> bool:
    """An irregular one is kept among the tags."""
    return bool(board.auction or board.tag("Auction"))


def shared_start(one: Sequence[Call | Card], other: Sequence[Call | Card]) -> int:
    """For how many calls or cards the two agree, whatever was said of them."""
    names = ([getattr(each, "name", each) for each in steps] for steps in (one, other))
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*names, strict=False))))


def _changes(old: Board, new: Board, given: Collection[str]) -> set[str]:
    """Filling in a hand that was unknown changes no card."""
    differs = {
        "cards": any(old.deal[seat] not in (None, new.deal[seat]) for seat in Seat),
        "dealer": old.dealer is not new.dealer,
        "vulnerability": old.vulnerability is not new.vulnerability,
        "auction": old.auction != new.auction,
        "contract": old.contract != new.contract,
        "play": old.play != new.play,
    }
    if old.tag("Auction") and not old.auction:  # irregular, so there are no calls to compare
        differs["auction"] |= "auction" in given or any(
            differs[part] for part in ("cards", "dealer", "contract")
        )
    if old.passed_out:
        differs["contract"] |= differs["auction"] or (differs["cards"] and not new.auction)
    same_game = old.strain is new.strain and (
        (old.contract and old.contract.declarer) is (new.contract and new.contract.declarer)
    )
    differs["play"] |= not same_game
    differs["result"] = differs["cards"] or differs["play"]
    return {part for part, changed in differs.items() if changed}


def _true_tags(tags: Sequence[Tag], changes: set[str]) -> Iterator[Tag]:
    section = ""
    for tag in tags:
        section = tag.name if tag.name in ("Auction", "Play") else section
        if changes.isdisjoint(_RESTS_ON.get(section if tag.name == "Note" else tag.name, ())):
            yield tag


def _commentary(old: Board, new: Board, changes: set[str]) -> Iterator[Comment]:
    """The teacher's words all stay. Those about a call or card that has gone move to the end."""
    reach = {
        "Auction": shared_start(old.auction, new.auction) if "auction" in changes else None,
        "Play": shared_start(old.play, new.play) if "play" in changes else None,
    }
    for comment in old.commentary:
        if comment.text.startswith(REVIEW_MARK) and changes & {*_OUTCOME, "play"}:
            continue
        same = reach.get(comment.after)
        yield comment if same is None or 0 < comment.place <= same else Comment(comment.text)


def _analysed(board: Board, *, has_new_cards: bool) -> Board:
    """With a true table and par, where it had them at all."""
    table = None if has_new_cards else board.tricks
    if (board.tricks or board.par) and not table and isinstance(board.deal, Deal):
        table = trick_table(board.deal)
    score = par(table, board.dealer, board.vulnerability) if table and board.par else None
    return replace(board, tricks=table if board.tricks else None, par=score)


def _parts(board: Board) -> list[str]:
    names = {tag.name for tag in board.tags}
    reviews = [each.text.startswith(REVIEW_MARK) for each in board.commentary]
    there = {
        "auction": has_auction(board),
        "contract": board.contract,
        "play": board.play or "Play" in names,
        "result": board.result is not None,
        "score": any(name.startswith("Score") for name in names - {TRAVELLER}),
        "traveller": TRAVELLER in names,
        "double-dummy table": board.tricks or names.intersection(TABLE_TAGS),
        "par": board.par or names.intersection(PAR_TAGS),
        "review of the play": board.review or any(reviews),
        "case": board.case,
        "commentary": not all(reviews),
    }
    return [part for part, value in there.items() if value]
