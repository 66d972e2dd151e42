"""Ask a question: the best lead, card or contract, or the count of a hand."""

import json
from dataclasses import replace
from urllib.parse import urlencode

from starlette.responses import RedirectResponse, Response

from fiftytwo import Progress
from fiftytwo.bridge import (
    Board,
    Choice,
    Comparison,
    Contract,
    Hand,
    Measure,
    Seat,
    View,
    compare_contracts,
    next_to_play,
    odds,
    points,
    rank_cards,
    reports,
    south,
    system_names,
    teaching,
)
from fiftytwo.cards import parse_cards, spell_cards
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.web import limits
from fiftytwo.web.answers import sentence
from fiftytwo.web.areas.question import KINDS, ROLES, Question
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.boards import board_json, call_json, contract_json, study_link, unpacked
from fiftytwo.web.pages import render
from fiftytwo.web.recent import Recent
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/ask")

_ANSWERS = Recent[Comparison](16)
_MEASURES = {measure.value: measure for measure in Measure}
_COUNTS = (
    *(points.hcp, points.total, points.protected, points.shortness, points.distribution),
    *(points.losers, points.ltc, points.controls, points.stoppers, points.cccc),
)


@area.page("")
def page(asked: Asked) -> Response:
    return render(asked, "ask/page.html", kinds=KINDS, systems=system_names())


@area.page("/board")
def about_a_board(asked: Asked) -> Response:
    """The form, filled in with what the player to play could see after the cards `played`."""
    board = unpacked(asked.text("board"))
    if asked.has("contract"):
        board = replace(board, auction=(), play=(), contract=Contract.parse(asked.text("contract")))
    view = View.of(replace(board, play=tuple(parse_cards(asked.text("played", "")))))
    roles = {view.contract.declarer.clockwise(places): role for role, places in ROLES.items()}
    fields = {
        "question": "card" if view.played else "lead",
        "auction": " ".join(call.name for call in board.auction).replace("Pass", "P"),
        "contract": "" if board.auction else view.contract,
        **{"dealer": board.dealer.letter, "vulnerable": board.vulnerability.lower()},
        **{"role": roles[view.player], "hand": view.hand, "dummy": view.dummy},
        "played": spell_cards(view.played),
    }
    return RedirectResponse(f"/ask?{urlencode({k: v for k, v in fields.items() if v})}", 303)


@area.call("/read")
def read(asked: Asked) -> Json:
    """What the form means so far, and what it still lacks."""
    question = Question(asked)
    calls, wanting = question.auction, question.wanting
    meanings = question.system.explain(calls, question.sides)
    return {
        "faults": {name: sentence(fault) for name, fault in question.faults.items()},
        "wanting": wanting and sentence(wanting),
        "doubts": list(map(sentence, question.doubts)),
        "board": {
            **(board_json(question.board) if question.board else {"play": [], "points": {}}),
            "dealer": calls.dealer.letter,
            "vulnerable": "".join(seat.letter for seat in Seat if question.sides.includes(seat)),
            "auction": [call_json(meaning.call) for meaning in meanings],
            "contract": question.contract and contract_json(question.contract),
        },
        "calls": [call.name for call in question.typed.calls],
        "legalCalls": [call.name for call in question.typed.legal_calls],
        "seats": {name: seat.letter for name, seat in question.seats.items()},
        "cards": {name: list(map(str, cards)) for name, cards in question.cards.items()},
        "contracts": list(map(str, question.plans)),
        "play": _play(question.board) if question.kind == "card" else None,
        "count": _count(question) if question.kind == "count" and not wanting else None,
    }


@area.work("/answer")
def answer(asked: Asked, work: Work) -> Json:
    return reports.comparison_json(_compared(asked, work))


@area.work("/deals")
def deals(asked: Asked, work: Work) -> Json:
    """For each of two choices, a deal on which it does better, and how many such there are."""
    found, question = _compared(asked, work), Question(asked.part("form"))
    choices = {str(each.choice): each.choice for each in found.standings}
    pair = asked.choice("one", choices), asked.choice("other", choices)
    by, turn = asked.choice("by", _MEASURES), asked.number("turn", 0)

    def sample(place: int) -> Json:
        boards = [question.with_auction(found.played(choice, place)) for choice in pair]
        return board_json(boards[0]) | {"outcomes": list(map(_outcome, pair, boards))}

    favouring = [found.favouring(one, other, by) for one, other in (pair, pair[::-1])]
    sides = [
        {"deals": len(places), "sample": sample(places[turn % len(places)]) if places else None}
        for places in favouring
    ]
    return {"sides": sides, "any": None if any(favouring) else sample(turn % found.deals)}


def _compared(asked: Asked, work: Work) -> Comparison:
    """With the seed, and the number of deals that were `solved`, an answer is the same again."""
    form, seed = asked.part("form"), asked.number("seed")
    key = json.dumps(form.fields, sort_keys=True), seed
    solved = asked.number("solved", 0, most=limits.DEALS)
    if found := _ANSWERS.get((key, solved)):
        return found
    question = Question(form)
    if question.wanting or question.kind == "count":
        raise FiftyTwoError(question.wanting or "a count needs no deals")

    def progress(at: Progress) -> None:
        if at.done and (so_far := at.so_far):
            work.progress(at, lambda: reports.comparison_json(so_far()))

    until_clear = form.text("deals", "") == "clear"
    n = limits.DEALS if until_clear else form.number("deals", 500, least=1, most=limits.DEALS)
    how: Json = {"vulnerable": question.sides, "until_clear": until_clear, "seed": seed}
    how |= {"n": solved or n, "progress": progress, "stop": work.stop}
    quick = question.is_play and form.flag("quick")
    if until_clear and not quick and asked.text("by", "") in ("imps", "matchpoints"):
        how["by"] = asked.text("by")
    try:
        if question.is_play:
            found = rank_cards(question.view, question.condition, quick=quick, **how)
        else:
            found = compare_contracts(question.plans, question.condition, **how)
    except UnfinishedError as error:
        if not ((found := error.so_far) and found.deals):
            raise
        asked.warn(str(error))
    if not found.deals:
        raise UnfinishedError("stopped before any deal was solved")
    _ANSWERS.put((key, found.deals), found)
    return found


def _outcome(choice: Choice, board: Board) -> Json:
    assert board.contract
    link = study_link(replace(board, result=None), len(board.play))
    played = {"contract": contract_json(board.contract), "tricks": board.result}
    return {"name": str(choice), "link": link, **played}


def _play(board: Board | None) -> Json | None:
    """Who has played each card and who is next, once both hands are known."""
    if not (board and board.contract) or sum(map(bool, board.deal)) < 2:
        return None
    turn, legal = next_to_play(board)
    seats = [seat.letter for seat in board.turns]
    return {"seats": seats, "turn": turn.letter if legal else None, "legal": list(map(str, legal))}


def _count(question: Question) -> Json:
    seat, calls = question.seats["hand"], question.auction
    assert question.board
    hand = Hand.of(question.cards["hand"])
    [counted] = teaching.counting_questions([question.board], _COUNTS, seats=[seat])
    call = None if calls.is_over else question.system.call(hand, calls, question.sides)
    return {
        "counts": [{"title": each.title, "rows": each.rows} for each in counted.working],
        "call": call and call_json(call),
        "stronger": odds(south.hcp > points.hcp(hand)).probability,
    }
