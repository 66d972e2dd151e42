"""A board as a JSON object that holds all of it, for files and for jobs."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal_notation import read_deal, read_number
from fiftytwo.bridge.double_dummy import STRAINS, Par, TrickTable
from fiftytwo.bridge.review import Mistake, Review
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag
from fiftytwo.cards import Card
from fiftytwo.errors import NotationError, quoted

T = TypeVar("T")

_ALIASES = {
    **dict.fromkeys(("board", "board_number", "board_no", "no", "bd", "brd"), "number"),
    "dlr": "dealer",
    **dict.fromkeys(("vul", "vuln", "vulnerability"), "vulnerable"),
}
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def fields_of(board: Board) -> dict[str, Any]:
    """The board as JSON gives it. What is unknown is left out."""
    contract, table, par = board.contract, board.tricks, board.par
    return _given(
        number=board.number,
        dealer=board.dealer.letter,
        vulnerable=board.vulnerability.value,
        deal=str(board.deal),
        event=board.tag("Event"),
        case=board.case,
        auction=[
            _given(
                call=call.name, alerted=call.alerted, explanation=call.explanation, marks=call.marks
            )
            for call in board.auction
        ],
        contract=contract and contract.name,
        declarer=contract and contract.declarer.letter,
        play=[str(card) for card in board.play],
        result=board.result,
        tricks=table and tricks_fields(table),
        par=par and {"score": par.score, "contracts": list(par.contracts)},
        review=board.review and _review_fields(board.review),
        tags=[
            {"name": tag.name, "value": tag.value} | _given(rows=tag.rows)
            for tag in board.tags
            if tag.name != "Event"
        ],
        commentary=[comment._asdict() for comment in board.commentary],
    )


def tricks_fields(table: TrickTable) -> dict[str, dict[str, int]]:
    return {seat.letter: {str(strain): table[seat, strain] for strain in STRAINS} for seat in Seat}


def _review_fields(review: Review) -> dict[str, Any]:
    return {
        "contract": review.contract.name,
        "declarer": review.contract.declarer.letter,
        "tricks": review.tricks,
        "leads": {str(card): tricks for card, tricks in review.leads},
        "best_line": list(map(str, review.best_line)),
        "mistakes": [
            {"trick": each.trick, "seat": each.seat.letter, "card": str(each.card)}
            | {"cost": each.cost, "better": list(map(str, each.better))}
            for each in review.mistakes
        ],
        "revoke": review.revoke and str(review.revoke),
    }


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or type(value) is int}


def board_of(fields: Any, number: int) -> Board:
    """The board that `fields_of` gave these fields. Only the deal is needed."""
    fields = {field_name(key): each for key, each in _checked(fields, dict, "a board").items()}
    if not (deal := _get(fields, "deal", str)):
        raise NotationError('the board has no "deal"')
    if (given := fields.get("number")) is not None:
        number = read_number(str(given), "a board's number")
    dealer, sides = _get(fields, "dealer", str), _get(fields, "vulnerable", str)
    declarer = Seat.parse(seat) if (seat := _get(fields, "declarer", str)) else None
    contract = Contract.parse(name, declarer) if (name := _get(fields, "contract", str)) else None
    event = [Tag("Event", title)] if (title := _get(fields, "event", str)) else []
    return Board(
        number,
        read_deal(deal),
        Seat.parse(dealer) if dealer else Seat.dealer_of_board(number),
        Vulnerability.parse(sides) if sides else Vulnerability.of_board(number),
        auction=tuple(map(_call, _get(fields, "auction", list))),
        contract=contract,
        play=_cards(fields, "play"),
        result=None if fields.get("result") is None else _get(fields, "result", int),
        tricks=_table(table) if (table := _get(fields, "tricks", dict)) else None,
        par=_par(par) if (par := _get(fields, "par", dict)) else None,
        review=_review(review) if (review := _get(fields, "review", dict)) else None,
        case=_get(fields, "case", str),
        tags=(*event, *map(_tag, _get(fields, "tags", list))),
        commentary=tuple(map(_comment, _get(fields, "commentary", list))),
    )


@lru_cache(maxsize=256)
def field_name(heading: str) -> str:
    """Our name for a key or a column, however it was typed."""
    name = "_".join(re.findall(r"[a-z0-9]+", heading.lower()))
    return _ALIASES.get(name, name)


def _call(call: Any) -> Call:
    if isinstance(call, str):
        return Call.parse(call)
    call = _checked(call, dict, "a call")
    said = _get(call, "alerted", bool), _get(call, "explanation", str), _texts(call, "marks")
    return Call(_get(call, "call", str), *said)


def _table(table: dict[str, Any]) -> TrickTable:
    return TrickTable.of(
        lambda seat, strain: _checked(
            _get(table, seat.letter, dict).get(str(strain)), int, f"{seat}'s tricks in {strain}"
        )
    )


def _par(par: dict[str, Any]) -> Par:
    return Par(_checked(par.get("score"), int, "the par score"), _texts(par, "contracts"))


def _review(review: dict[str, Any]) -> Review:
    if not (leads := _get(review, "leads", dict)):
        raise NotationError('the review has no "leads"')
    return Review(
        Contract.parse(_get(review, "contract", str), Seat.parse(_get(review, "declarer", str))),
        tuple((Card.parse(card), _get(leads, card, int)) for card in leads),
        _cards(review, "best_line"),
        tuple(map(_mistake, _get(review, "mistakes", list))),
        Card.parse(card) if (card := _get(review, "revoke", str)) else None,
    )


def _mistake(mistake: Any) -> Mistake:
    fields = _checked(mistake, dict, "a mistake")
    played = Seat.parse(_get(fields, "seat", str)), Card.parse(_get(fields, "card", str))
    trick, cost = _get(fields, "trick", int), _get(fields, "cost", int)
    return Mistake(trick, *played, cost, _cards(fields, "better"))


def _cards(fields: Mapping[str, Any], name: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, _texts(fields, name)))


def _tag(tag: Any) -> Tag:
    tag = _checked(tag, dict, "a tag")
    return Tag(_get(tag, "name", str), _get(tag, "value", str), _texts(tag, "rows"))


def _comment(comment: Any) -> Comment:
    if isinstance(comment, str):
        return Comment(comment)
    fields = {"after": "Result"} | _checked(comment, dict, "a comment")
    return Comment(
        _get(fields, "text", str), _get(fields, "after", str), _get(fields, "place", int)
    )


def _texts(fields: Mapping[str, Any], name: str) -> tuple[str, ...]:
    return tuple(_checked(text, str, f'each of "{name}"') for text in _get(fields, name, list))


def _get(fields: Mapping[str, Any], name: str, kind: type[T]) -> T:
    """The field, or an empty value of its kind."""
    return kind() if fields.get(name) is None else _checked(fields[name], kind, f'"{name}"')


def _checked(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise NotationError(f"{what} must be {_KINDS[kind]}, not {quoted(json.dumps(value))}")
    return value
