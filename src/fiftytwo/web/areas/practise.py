"""Practise with three computer players. The address holds the board and its calls and cards."""

from dataclasses import replace
from itertools import groupby
from urllib.parse import urlencode

from starlette.responses import Response

from fiftytwo.bridge import Board, Call, Lesson, Mistake, Seat, lessons, tournament
from fiftytwo.bridge.practice import Practice
from fiftytwo.bridge.sets import SetStore
from fiftytwo.cards import Card, spell_cards
from fiftytwo.errors import FiftyTwoError
from fiftytwo.web.areas.sets import recent_sets
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.boards import (
    board_json,
    call_json,
    packed,
    position_json,
    study_link,
    unpacked,
)
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/practise")


@area.page("")
def page(asked: Asked) -> Response:
    groups = [(group, list(each)) for group, each in groupby(lessons(), lambda one: one.group)]
    return render(asked, "practise/topics.html", groups=groups, sets=recent_sets())


@area.page("/table")
def table_page(asked: Asked) -> Response:
    title, text, boards = "Any boards", "", None
    if asked.has("topic"):
        lesson = Lesson.named(asked.text("topic"))
        title, text = lesson.title, lesson.text
    elif asked.has("set"):
        saved = SetStore().open(asked.number("set"))
        title, boards = saved.name, len(saved.entries)
    return render(asked, "practise/table.html", data={"boards": boards}, title=title, text=text)


@area.work("/deal")
def deal(asked: Asked, work: Work) -> Json:
    """The board at a `number` from 1: of a topic, of a set, or at random."""
    number = asked.number("number", 1, least=1, most=10**6)
    if asked.has("topic"):
        seed = asked.number("seed") if asked.has("seed") else None
        lesson = Lesson.named(asked.text("topic"))
        table = Practice.of_lesson(lesson, number, seed=seed, stop=work.stop)
    elif asked.has("set"):
        saved = SetStore().open(asked.number("set"))
        if number > len(saved.entries):
            raise FiftyTwoError(f"{saved.name} has no more boards")
        board = saved.boards[number - 1]
        table = Practice.after_auction(board) if asked.flag("bid") else Practice(board)
    else:
        table = Practice(next(tournament.random_boards(1, number)))
    calls = [call.name for call in table.calls]
    return {"board": packed(replace(table.board, play=())), "calls": calls, "given": table.given}


@area.call("/show")
def show(asked: Asked) -> Json:
    table = _table(asked)
    return _seen(table.undo() if asked.flag("undo") else table)


@area.work("/computer")
def computer(asked: Asked, work: Work) -> Json:
    table = _table(asked)
    return _seen(table.after(table.suggestion(stop=work.stop)))


@area.work("/hint")
def hint(asked: Asked, work: Work) -> Json:
    move = _table(asked).suggestion(stop=work.stop)
    return {"card": str(move)} if isinstance(move, Card) else call_json(move)


@area.call("/choices")
def choices(asked: Asked) -> Json:
    """What each call that the system might make here would show."""
    table = _table(asked)
    meanings = table.system.choices(table.auction, table.board.vulnerability)
    return {"calls": [call_json(meaning.call) for meaning in meanings]}


@area.work("/review")
def review(asked: Asked, work: Work) -> Json:
    table = _table(asked)
    found = table.review(stop=work.stop)
    # Study would take the result for one that was reached at the table.
    played = replace(found.board, result=None)
    return {
        "board": board_json(found.board) | {"text": board_json(table.board)["text"]},
        "model": board_json(found.model),
        "score": found.score,
        "study": study_link(played),
        "calls": [
            {"made": call_json(found.board.auction[each.place]), "advice": call_json(each.advice)}
            | {"agrees": each.agrees}
            for each in found.calls
        ],
        "mistakes": [
            _mistake(each, played) | {"isYours": each.seat in table.pupils_seats}
            for each in found.mistakes
        ],
    }


def _table(asked: Asked) -> Practice:
    return Practice(
        unpacked(asked.text("board")),
        tuple(map(Call, asked.items("calls", str))),
        tuple(map(Card.parse, asked.items("played", str))),
        asked.number("given", 0),
    )


def _seen(table: Practice) -> Json:
    """What the pupil may see, so that the page is never sent a hidden card."""
    board, position, seen = board_json(table.record), table.position, table.seen
    view: Json = board | {"title": "", "last": [], "trumps": ""}
    if position:
        view |= position_json(position)
        if cards := len(table.played) // 4 * 4:
            before = replace(table, played=table.played[:cards]).position
            view["last"] = before and position_json(before)["trick"]
    for letter in (seat.letter for seat in Seat if seat not in seen):
        view["hands"][letter], view["points"][letter] = len(view["hands"][letter]), None
    is_yours = table.is_pupils_turn
    return view | {
        "turn": None if table.turn is None else table.turn.letter,
        "isYours": is_yours,
        "legal": view.get("legal", []) if is_yours else [],
        "legalCalls": [call.name for call in table.auction.legal_calls] if is_yours else [],
        "canUndo": table.undo() != table,
    }


def _mistake(mistake: Mistake, board: Board) -> Json:
    before = board.play.index(mistake.card)
    question = {"board": packed(board), "played": spell_cards(board.play[:before])}
    return {
        **{"trick": mistake.trick, "seat": mistake.player.letter, "card": str(mistake.card)},
        **{"cost": mistake.cost, "better": list(map(str, mistake.better))},
        "fromDummy": mistake.from_dummy,
        **{"study": study_link(board, before), "ask": f"/ask/board?{urlencode(question)}"},
    }
