"""Changes to a set. Each is saved before it is answered, and names the revision that it changes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import sample
from typing import Any

from fiftytwo.bridge import Auction, Board, Deal, Seat, analyse_boards, arranging, bid_boards
from fiftytwo.bridge.editing import edited, filled
from fiftytwo.bridge.sets import BoardSpec, SavedSet, SetEntry, SetStore
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.web.areas.sets import check_room, next_number, set_json
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/sets/{id:int}")

# What `edited` takes as it is typed, and the words for that in the history.
_PARTS = {
    "swap": "cards",
    "dealer": "dealer",
    "vulnerability": "vulnerability",
    "auction": "auction",
    "contract": "contract",
    "play": "play",
    "title": "title",
    "text": "text",
}


@area.call("/rename")
def rename(asked: Asked) -> Json:
    opened = _opened(asked)
    saved = SetStore().save(opened, "Rename the set", name=asked.text("name", ""))
    return set_json(asked, saved, opened)


@area.call("/undo")
def undo(asked: Asked) -> Json:
    return _travelled(asked, SetStore().undo)


@area.call("/redo")
def redo(asked: Asked) -> Json:
    return _travelled(asked, SetStore().redo)


@area.call("/move")
def move(asked: Asked) -> Json:
    opened, entries, place = _picked(asked)
    entry = entries.pop(place)
    entries.insert(asked.number("place", most=len(entries)), entry)
    return _saved(asked, opened, f"Move board {entry.board.number}", entries)


@area.call("/remove")
def remove(asked: Asked) -> Json:
    opened, entries, place = _picked(asked)
    return _saved(asked, opened, f"Remove board {entries.pop(place).board.number}", entries)


@area.call("/repeat")
def repeat(asked: Asked) -> Json:
    opened, entries, place = _picked(asked)
    check_room(opened, 1)
    board, number = entries[place].board, next_number(opened)
    entries.insert(place + 1, SetEntry(replace(board, number=number), entries[place].spec))
    saved = SetStore().save(opened, f"Copy board {board.number}", entries)
    return set_json(asked, saved, opened, saved.entries[place + 1].key or 0)


@area.call("/borrow")
def borrow(asked: Asked) -> Json:
    """Copies of another set's boards, which are numbered on from this one's."""
    opened, source = _opened(asked), SetStore().open(asked.number("source"))
    if not (wanted := _numbered(asked, source)):
        raise FiftyTwoError(f"{source.name} has no boards")
    check_room(opened, len(wanted))
    boards = arranging.renumbered([entry.board for entry in wanted], next_number(opened))
    copies = [SetEntry(board, entry.spec) for board, entry in zip(boards, wanted, strict=True)]
    change = f"Add {counted(len(copies), 'board')} from {source.name}"
    saved = SetStore().save(opened, change, [*opened.entries, *copies])
    return set_json(asked, saved, opened, saved.entries[len(opened.entries)].key or 0)


@area.call("/only")
def only(asked: Asked) -> Json:
    opened = _opened(asked)
    kept = _numbered(asked, opened)
    gone = counted(len(opened.entries) - len(kept), "board")
    return _saved(asked, opened, f"Remove {gone}", kept)


@area.call("/edit")
def edit(asked: Asked) -> Json:
    part = asked.choice("part", {name: name for name in _PARTS})
    change: dict[str, Any] = {part: asked.text("value", "")}

    def changed(entry: SetEntry) -> Board:
        board = entry.board
        if part == "text" and any(comment.place for comment in board.commentary):
            asked.warn("the remarks on single calls and cards are now part of the one text")
        if part == "contract" and not change[part].strip():
            return edited(board, auction=(), warn=asked.warn)
        return edited(board, **change, warn=asked.warn)

    return _one(asked, f"Change the {_PARTS[part]} of", changed)


@area.call("/explain")
def explain(asked: Asked) -> Json:
    def changed(entry: SetEntry) -> Board:
        calls = list(entry.board.auction)
        place, words = asked.number("call", most=len(calls) - 1), asked.text("value", "").split()
        calls[place] = replace(
            calls[place], alerted=asked.flag("alert"), explanation=" ".join(words)
        )
        return replace(entry.board, auction=tuple(calls))

    return _one(asked, "Explain a call of", changed)


@area.call("/bid")
def bid(asked: Asked) -> Json:
    """An auction that was begun is finished, and one that was finished is made afresh."""

    def changed(entry: SetEntry) -> Board:
        calls = Auction(entry.board.auction, entry.board.dealer)
        bare = edited(entry.board, auction=(), warn=lambda _: None)
        return asked.system().bid(bare, Auction() if calls.is_over else calls)

    return _one(asked, "Bid", changed)


@area.call("/turn")
def turn(asked: Asked) -> Json:
    return _one(asked, "Turn", lambda entry: entry.board.rotated(1))


@area.work("/again")
def again(asked: Asked, work: Work) -> Json:
    def changed(entry: SetEntry) -> Board:
        if (like := asked.text("like")) == "unknown":
            return filled(entry.board, warn=asked.warn, stop=work.stop)
        own = entry.spec if like == "spec" else None
        spec = BoardSpec.bid_like(entry.board) if like == "auction" else own or BoardSpec()
        keep = [Seat.parse(seat) for seat in asked.items("keep", str)]
        # That any deal may come is just what was asked for.
        return spec.again(entry.board, keep=keep, warn=_except(asked, "any deal"), stop=work.stop)

    return _one(asked, "Deal again", changed)


@area.work("/all")
def change_all(asked: Asked, work: Work) -> Json:
    """A stop keeps the boards that were done, and leaves the rest as they were."""
    opened = _opened(asked)
    entries, boards, tool = list(opened.entries), opened.boards, asked.text("tool")
    if tool == "shuffle":
        return _saved(asked, opened, "Shuffle the boards", sample(entries, len(entries)))
    places: Iterable[int] = range(len(boards))
    how: dict[str, Any] = {"progress": work.progress, "stop": work.stop}
    made: Iterable[Board]
    if tool == "analyse":
        places = [place for place in places if isinstance(boards[place].deal, Deal)]
        if partial := len(boards) - len(places):
            asked.warn(f"there is no table for {counted(partial, 'board')} without all 52 cards")
        change, made = "Add the tables", analyse_boards([boards[at] for at in places], **how)
    elif tool == "bid":
        change, made = "Bid the boards", bid_boards(boards, asked.system(), warn=asked.warn, **how)
    elif tool == "renumber":
        change, made = "Renumber the boards", arranging.renumbered(boards)
    elif tool == "fit":
        change, made = "Fit the boards", arranging.turned(boards, fit=True, warn=asked.warn)
    elif tool in ("S", "NS", "NESW"):
        if bare := [each.number for each in boards if not (each.contract or each.passed_out)]:
            raise FiftyTwoError(f"bid {arranging.name_boards(bare)[:200]} first, for a declarer")
        change, made = "Turn the boards", arranging.turned(boards, declarer=tool, warn=asked.warn)
    else:
        raise FiftyTwoError("there is no such change")
    done = 0
    for board, place in zip(made, places, strict=False):
        entries[place], done = replace(entries[place], board=board), done + 1
    if work.stop.is_set():
        asked.warn(f"stopped after {counted(done, 'board')}; the rest are as they were")
    return _saved(asked, opened, change, entries)


def _opened(asked: Asked) -> SavedSet:
    return SetStore().open(asked.number("id"), asked.number("revision"))


def _picked(asked: Asked) -> tuple[SavedSet, list[SetEntry], int]:
    opened = _opened(asked)
    return opened, list(opened.entries), opened.place_of(asked.number("key"))


def _numbered(asked: Asked, saved: SavedSet) -> list[SetEntry]:
    """The entries that the field `boards` names, as in `1-8,12`, or else all."""
    if not (ranges := asked.text("boards", "").strip()):
        return list(saved.entries)
    numbers = {board.number for board in arranging.picked(saved.boards, ranges)}
    return [entry for entry in saved.entries if entry.board.number in numbers]


def _saved(asked: Asked, opened: SavedSet, change: str, entries: list[SetEntry]) -> Json:
    return set_json(asked, SetStore().save(opened, change, entries), opened)


def _one(asked: Asked, verb: str, changed: Callable[[SetEntry], Board]) -> Json:
    opened, entries, place = _picked(asked)
    entries[place] = entry = replace(entries[place], board=changed(entries[place]))
    return _saved(asked, opened, f"{verb} board {entry.board.number}", entries)


def _travelled(asked: Asked, step: Callable[[SavedSet], SavedSet]) -> Json:
    """If just one board is changed by an undo or a redo, it is the one to show."""
    opened = _opened(asked)
    saved, old = step(opened), {entry.key: entry for entry in opened.entries}
    changed = [entry.key or 0 for entry in saved.entries if old.get(entry.key) not in (entry,)]
    return set_json(asked, saved, opened, changed[0] if len(changed) == 1 else 0)


def _except(asked: Asked, words: str) -> Callable[[str], None]:
    return lambda warning: None if words in warning else asked.warn(warning)
