"""A board as a JSON object that holds all of it, for files and for jobs."""

import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from fiftytwo.bridge.auction import Call, read_calls, read_written_calls
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.contract import PASSED_OUT, Contract, split_result
from fiftytwo.bridge.deal_notation import read_deal, read_number
from fiftytwo.bridge.double_dummy import STRAINS, Par, TrickTable
from fiftytwo.bridge.review import Mistake, Review
from fiftytwo.bridge.salvage import STRICT, Salvage
from fiftytwo.bridge.scoring import score
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag
from fiftytwo.bridge.traveller import TAG as TRAVELLER, traveller_tag
from fiftytwo.cards import Card
from fiftytwo.errors import NotationError, quoted

T = TypeVar("T")

_BARE = {"number", "dealer", "vulnerable", "deal"}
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
        results=[each.to_json() for each in board.results],
        review=board.review and _review_fields(board.review, board.vulnerability),
        tags=[
            {"name": tag.name, "value": tag.value} | _given(rows=tag.rows)
            for tag in board.tags
            if tag.name != "Event"
        ],
        commentary=[comment._asdict() for comment in board.commentary],
    )


def tricks_fields(table: TrickTable) -> dict[str, dict[str, int]]:
    return {seat.letter: {str(strain): table[seat, strain] for strain in STRAINS} for seat in Seat}


def _review_fields(review: Review, vulnerability: Vulnerability) -> dict[str, Any]:
    return {
        "contract": review.contract.name,
        "declarer": review.contract.declarer.letter,
        "tricks": review.tricks,
        "score": score(review.contract, review.tricks, vulnerability),
        "leads": {str(card): tricks for card, tricks in review.leads},
        "best_line": list(map(str, review.best_line)),
        "mistakes": [
            {"trick": each.trick, "seat": each.seat.letter, "card": str(each.card)}
            | {"cost": each.cost, "better": list(map(str, each.better))}
            | _given(player=each.from_dummy and each.player.letter)
            for each in review.mistakes
        ],
        "revoke": review.revoke and str(review.revoke),
    }


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or type(value) is int}


def board_of(fields: Any, number: int, salvage: Salvage = STRICT) -> Board:
    """The board that `fields_of` gave these fields. Only the deal is needed."""
    fields = {field_name(key): each for key, each in _checked(fields, dict, "a board").items()}
    if not (deal := _get(fields, "deal", str)):
        raise NotationError('the board has no "deal"')
    cards = read_deal(deal)

    def take(
        item: str, name: str, kind: Any, read: Callable[[Any], Any] = lambda same: same
    ) -> Any:
        if not (value := fields.get(name)):
            return None
        return salvage.read(item, lambda value: read(_checked(value, kind, f'"{name}"')), value)

    given = salvage.read(
        "number", lambda n: read_number(str(n), "a board's number"), fields.get("number")
    )
    number = number if given is None else given
    dealer = take("dealer", "dealer", str, Seat.parse)
    dealer = Seat.dealer_of_board(number) if dealer is None else dealer
    vulnerability = take("vulnerability", "vulnerable", str, Vulnerability.parse)
    # Most boards of a large file have nothing more, and are spared the rest.
    if all(name in _BARE or value in (None, "", []) for name, value in fields.items()):
        return Board(number, cards, dealer, vulnerability)
    calls, reached = salvage.auction(
        salvage.read("auction", _calls, fields.get("auction")) or (), dealer
    )
    declarer = take("declarer", "declarer", str, Seat.parse)
    name, result = take("contract", "contract", str, split_result) or ("", "")
    tags = [Tag("Event", title)] if (title := take("event", "event", str)) else []
    if name.upper() in PASSED_OUT:
        name, tags = "", tags + [Tag("Contract", "Pass")] * (not calls)
    declarer = reached.declarer if declarer is None and reached else declarer
    tags += filter(
        None, (salvage.read("tag", _tag, each) for each in take("tag", "tags", list) or ())
    )
    if all(tag.name != TRAVELLER for tag in tags):
        tags += filter(None, [take("traveller", "results", list, _traveller)])
    table = take("table", "tricks", dict, _table)
    is_sound = salvage.table(table, cards) is table
    play = fields.get("play")
    return salvage.board(
        number,
        cards,
        dealer,
        vulnerability,
        auction=calls,
        contract=salvage.read("contract", Contract.parse, name, declarer) or reached,
        play=Card._words(play) if isinstance(play, str) else take("play", "play", list, _texts_in),
        result=result if fields.get("result") in (None, "") else fields["result"],
        tricks=is_sound and table,
        par=is_sound and take("par", "par", dict, _par),
        review=take("review", "review", dict, _review),
        case=take("case", "case", str),
        tags=tuple(tags),
        commentary=take("commentary", "commentary", list, lambda said: tuple(map(_comment, said))),
    )


@lru_cache(maxsize=256)
def field_name(heading: str) -> str:
    """Our name for a key or a column, however it was typed."""
    name = "_".join(re.findall(r"[a-z0-9]+", heading.lower()))
    return _ALIASES.get(name, name)


def _calls(auction: Any) -> list[Call | str]:
    if isinstance(auction, str):
        return read_written_calls(auction)
    listed = _checked(auction, list, '"auction"')
    return [
        call
        for each in listed
        for call in (read_calls(each) if isinstance(each, str) else [_call(each)])
    ]


def _traveller(results: list[Any]) -> Tag:
    try:
        return traveller_tag([row | {"more": {}} for row in results])
    except (AttributeError, TypeError, ValueError):
        raise NotationError(
            'each of "results" must be an object, as fiftytwo writes them'
        ) from None


def _texts_in(listed: list[Any]) -> list[str]:
    return [_checked(each, str, "a card") for each in listed]


def _call(call: Any) -> Call | str:
    call = _checked(call, dict, "a call")
    said = _get(call, "alerted", bool), _get(call, "explanation", str), _texts(call, "marks")
    [read, *more] = read_calls(name := _get(call, "call", str)) or [name]
    return name if more else Call(read.name, *said) if isinstance(read, Call) else read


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
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not kind:
        raise NotationError(f"{what} must be {_KINDS[kind]}, not {quoted(json.dumps(value))}")
    return value
