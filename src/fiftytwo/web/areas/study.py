"""Study a board, which a link holds whole, or names as one of a set."""

import io
from dataclasses import replace

from starlette.responses import RedirectResponse, Response

from fiftytwo.bridge import (
    Auction,
    Board,
    Contract,
    Deal,
    Position,
    Seat,
    Strain,
    analyse_boards,
    review_play,
    score,
    tournament,
)
from fiftytwo.bridge.formats import commentary_by_card, write_boards
from fiftytwo.bridge.sets import SetStore
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError
from fiftytwo.web.areas.sets import add_to_set, next_number, recent_sets, topic_of
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.boards import (
    board_json,
    call_json,
    entered_board,
    packed,
    position_json,
    study_link,
    unpacked,
)
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/study")


@area.page("")
def page(asked: Asked) -> Response:
    if asked.has("board"):
        board, sets = unpacked(asked.text("board")), recent_sets(None)
        return _page(asked, board, None, saved=None, topic="", sets=sets)
    if not asked.has("set"):
        return render(asked, "study/start.html", sets=recent_sets())
    saved = SetStore().open(asked.number("set"))
    if not (keys := [entry.key for entry in saved.entries]):
        raise FiftyTwoError(f"{saved.name} has no boards yet")
    place = saved.place_of(asked.number("key", keys[0]))
    around, entry = [None, *keys, None][place : place + 3], saved.entries[place]
    kept = {"id": saved.id, "revision": saved.revision, "key": entry.key}
    return _page(asked, entry.board, kept, saved=saved, keys=around, topic=topic_of(entry))


@area.page("/random")
def random(asked: Asked) -> Response:
    [board] = tournament.random_boards(1)
    return RedirectResponse(study_link(asked.system().bid(board)), 303)


@area.call("/keep")
def keep(asked: Asked) -> Json:
    """As a new set, or as the last board of the one that it goes `into`."""
    board = unpacked(asked.text("board"))
    if asked.has("into"):
        into = SetStore().open(asked.number("into"))
        saved = add_to_set(into.id, [replace(board, number=next_number(into))])
        return {"url": f"/sets/{saved.id}?board={saved.entries[-1].key}"}
    name = board.tag("Event").strip()[:100] or f"Board {board.number}"
    return {"url": f"/sets/{SetStore().create(name, [board]).id}"}


@area.call("/explain")
def explain(asked: Asked) -> Json:
    """What the calls would mean in our system. The players' own explanations stand."""
    board = unpacked(asked.text("board"))
    meanings = asked.system().explain(Auction(board.auction, board.dealer), board.vulnerability)
    calls = [
        call if call.explanation else replace(call, explanation=told.doubt or told.call.explanation)
        for call, told in zip(board.auction, meanings, strict=True)
    ]
    return {"auction": list(map(call_json, calls))}


@area.call("/link")
def link(asked: Asked) -> Json:
    """For Bridge Base Online's handviewer, which anybody can open."""
    written = io.BytesIO()
    write_boards([unpacked(asked.text("board"))], written, format="handviewer", warn=asked.warn)
    return {"link": written.getvalue().decode().strip()}


@area.call("/position")
def position(asked: Asked) -> Json:
    return position_json(_position(asked))


@area.work("/worth")
def worth(asked: Asked, work: Work) -> Json:
    """The tricks with which the side to play ends after each card, and what declarer then does."""
    now = _position(asked)
    won, found = now.tricks_won(now.turn), now.card_tricks(stop=work.stop)
    cards = {str(card): won + tricks for card, tricks in found.items()}
    if not asked.has("contract"):
        return {"cards": cards}
    contract, best = Contract.parse(asked.text("contract")), max(cards.values(), default=won)
    tricks = best if (contract.declarer - now.turn) % 2 == 0 else 13 - best
    points = score(contract, tricks, asked.flag("vulnerable"))
    return {"cards": cards, "outcome": {"tricks": tricks, "score": points}}


@area.work("/line")
def line(asked: Asked, work: Work) -> Json:
    return {"cards": list(map(str, _position(asked).solve(stop=work.stop).best_line))}


@area.work("/table")
def table(asked: Asked, work: Work) -> Json:
    """For cards that are being edited."""
    for solved in analyse_boards([entered_board(asked)], stop=work.stop):
        return board_json(solved)
    raise FiftyTwoError("stopped before the board was solved")


@area.work("/analyse")
def analyse(asked: Asked, work: Work) -> Json:
    """The table and par come first, and then the mistakes of the recorded play."""
    board = unpacked(asked.text("board"))
    for solved in analyse_boards([board], stop=work.stop):
        work.send(board_json(solved))
    if not (board.contract and board.play) or work.stop.is_set():
        return {"mistakes": [], "revoke": None}
    review = review_play(board)
    mistakes = [
        {"seat": each.seat.letter, "card": str(each.card), "cost": each.cost}
        | {"better": list(map(str, each.better))}
        for each in review.mistakes
    ]
    return {"mistakes": mistakes, "revoke": review.revoke and str(review.revoke)}


def _page(asked: Asked, board: Board, kept: Json | None, **values: object) -> Response:
    data = {
        "kept": kept,
        "remarks": commentary_by_card(board),
        "board": board_json(board),
        "packed": packed(board),
        "start": _own_start(board),
        "isWhole": isinstance(board.deal, Deal),
    }
    return render(asked, "study/page.html", data=data, board=board, **values)


def _own_start(board: Board) -> Json | None:
    """The trumps and leader of the board's own play, if it can be played."""
    try:
        start = Position.of(board)
    except FiftyTwoError:
        return None
    return {"trumps": str(start.strain), "leader": start.leader.letter}


def _position(asked: Asked) -> Position:
    hands = asked.part("hands")
    return Position(
        tuple(tuple(map(Card.parse, hands.items(seat.letter, str))) for seat in Seat),
        Strain.parse(asked.text("trumps")),
        Seat.parse(asked.text("leader")),
        tuple(map(Card.parse, asked.items("played", str))),
    )
