"""Work on a set: the list of sets, opening files, and what the editor is told of a set."""

from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath

from starlette.responses import Response

from fiftytwo import bridge
from fiftytwo.bridge import Auction, Board, system_names
from fiftytwo.bridge.sets import SavedSet, SavedSetsError, SetEntry, SetStore, SetSummary
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.web import limits
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.boards import board_json, contract_json, entered_board, study_link
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area

area = Area("/sets")


@area.page("")
def page(asked: Asked) -> Response:
    return render(asked, "sets/list.html", sets=SetStore().summaries())


@area.call("/open")
def open_file(asked: Asked) -> Json:
    """Given boards become a set, or go `into` one. With `study`, one board needs none."""
    into = SetStore().open(asked.number("into")) if asked.has("into") else None
    boards = [entered_board(asked, next_number(into))] if asked.has("hands") else asked.boards()
    if asked.flag("study") and len(boards) == 1:
        return {"study": study_link(boards[0])}
    if into:
        saved = add_to_set(into.id, boards)
    else:
        name = PurePosixPath(asked.text("name", "")).stem.strip() or boards[0].tag("Event").strip()
        saved = SetStore().create(name[:100] or "Pasted boards", boards)
    key = saved.entries[-len(boards)].key
    return {"id": saved.id, "key": key, "study": f"/study?set={saved.id}&key={key}"}


@area.page("/{id:int}")
def editor(asked: Asked) -> Response:
    saved = SetStore().open(asked.number("id"))
    data = set_json(asked, saved)
    others = {each.id: each.name for each in recent_sets(None) if each.id != saved.id}
    values = {"saved": saved, "others": others, "systems": system_names()}
    return render(asked, "sets/editor.html", data=data, **values)


@area.call("/{id:int}/read")
def read(asked: Asked) -> Json:
    """The set as it now is, which is told in full only if the page's `revision` is out of date."""
    saved = SetStore().open(asked.number("id"))
    return set_json(asked, saved, saved if saved.revision == asked.number("revision", 0) else None)


@area.call("/{id:int}/copy")
def copy(asked: Asked) -> Json:
    saved = SetStore().open(asked.number("id"))
    return {"id": SetStore().create(f"{saved.name[:100]} (copy)", saved.entries).id}


@area.call("/{id:int}/delete")
def delete(asked: Asked) -> Json:
    SetStore().delete(asked.number("id"))
    return {}


@area.call("/{id:int}/restore")
def restore(asked: Asked) -> Json:
    SetStore().restore(asked.number("id"))
    return {}


def recent_sets(most: int | None = 4) -> list[SetSummary]:
    """For pages that can do without them. The list of sets says what is wrong with the store."""
    try:
        return [each for each in SetStore().summaries() if not each.deleted][:most]
    except SavedSetsError:
        return []


def next_number(saved: SavedSet | None) -> int:
    return max((board.number for board in saved.boards), default=0) + 1 if saved else 1


def add_to_set(id: int, boards: Sequence[SetEntry | Board]) -> SavedSet:
    """To the set as it is now, which may have changed while they were read or dealt."""
    check_room(saved := SetStore().open(id), len(boards))
    return SetStore().save(saved, f"Add {counted(len(boards), 'board')}", [*saved.entries, *boards])


def check_room(saved: SavedSet, more: int) -> None:
    if len(saved.entries) + more > limits.BOARDS:
        raise FiftyTwoError(f"a set may have at most {limits.BOARDS:,} boards")


def set_json(asked: Asked, saved: SavedSet, known: SavedSet | None = None, key: int = 0) -> Json:
    """The set's order, the `lines` of the list that are not `known`, and the chosen board whole."""
    key, before = key or asked.number("board", 0), known.entries if known else ()
    old = {entry.key: entry for entry in before}
    chosen = next((each for each in saved.entries if each.key == key), None)
    if chosen is None and saved.entries:  # it has gone, so the one in its place is shown
        place = next((place for place, each in enumerate(before) if each.key == key), 0)
        chosen = saved.entries[min(place, len(saved.entries) - 1)]
    fresh = (each for each in saved.entries if old.get(each.key) not in (each,))
    return {
        "id": saved.id,
        "revision": saved.revision,
        "name": saved.name,
        "undoes": saved.undoes,
        "redoes": saved.redoes,
        "order": [entry.key for entry in saved.entries],
        "lines": {entry.key: _line(entry) for entry in fresh},
        "board": chosen and _whole(chosen),
    }


def topic_of(entry: SetEntry) -> str:
    """The lesson that the board is for, or the room in which it was played."""
    names, room = entry.spec.lessons if entry.spec else (), entry.board.tag("Room")
    return next((_titles().get(name, "") for name in names), room and f"{room} room")


@cache
def _titles() -> dict[str, str]:
    return {lesson.name: lesson.title for lesson in bridge.lessons()}


def _line(entry: SetEntry) -> Json:
    board = entry.board
    return {
        "topic": topic_of(entry),
        "number": board.number,
        "dealer": board.dealer.letter,
        "title": board.case_title,
        "contract": board.contract and contract_json(board.contract),
    }


def _whole(entry: SetEntry) -> Json:
    board, calls = entry.board, Auction(entry.board.auction, entry.board.dealer)
    return board_json(board) | {
        "key": entry.key,
        "explanations": [call.explanation for call in board.auction],
        "hasSpec": entry.spec is not None,
        "legalCalls": [call.name for call in calls.legal_calls],
    }
