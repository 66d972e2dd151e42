"""A set's sheets and files: each is made in memory, and then previewed or downloaded."""

import io
import re
import secrets
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from starlette.responses import HTMLResponse, Response

from fiftytwo.bridge import Board, Deal, Seat, analyse_boards, arranging, teaching
from fiftytwo.bridge.formats import Format, Layout, Paper, Style, write_boards
from fiftytwo.bridge.sets import SetStore
from fiftytwo.errors import FiftyTwoError
from fiftytwo.web import limits
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.pages import download, render
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/sets")

_PREVIEW_BOARDS = 36
# A preview has styles and a script of its own, so it is given no way to reach the app.
_PREVIEW_POLICY = (
    "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


class Handout(NamedTuple):
    """`options` names the fields of the form that apply to it."""

    group: str
    title: str
    about: str
    options: str = ""


_PRINT, _TEACH, _FILES, _MACHINES = "To print", "For pupils", "Files", "Dealing machines"
_SHEET = "type paper heading"
HANDOUTS = {
    "club": Handout(_PRINT, "Hand record", "18 boards to a page.", f"{_SHEET} hands tables"),
    "lesson": Handout(
        _PRINT, "Lesson handout", "Large, with auctions and text.", f"{_SHEET} hands tables"
    ),
    "bidding": Handout(_TEACH, "Bidding sheet", "What do you call?", f"{_SHEET} key pupil"),
    "leads": Handout(_TEACH, "Lead sheet", "What do you lead?", f"{_SHEET} key"),
    "play": Handout(_TEACH, "Play sheet", "How many tricks can you take?", f"{_SHEET} key"),
    "counting": Handout(_TEACH, "Counting sheet", "Count each hand.", f"{_SHEET} key pupil count"),
    "quiz": Handout(_TEACH, "Quiz for tablets", "One page that needs no network.", "heading pupil"),
    "pbn": Handout(_FILES, "PBN", "For most bridge programs, and for scoring.", "tables"),
    "lin": Handout(_FILES, "LIN", "To upload to Bridge Base Online."),
    "handviewer": Handout(_FILES, "BBO links", "A handviewer link for each board."),
    "csv": Handout(_FILES, "CSV", "For a spreadsheet.", "tables"),
    "json": Handout(_FILES, "JSON", "All that is known of each board.", "tables"),
    "text": Handout(_FILES, "Text", "Diagrams to paste into a message.", "hands tables"),
    **{
        kind: Handout(_MACHINES, kind.upper(), "The machine's program says which kind it reads.")
        for kind in ("dup", "bri", "dge", "dlm")
    },
}
_QUESTIONS: dict[str, Callable[..., Iterable[teaching.Question]]] = {
    "bidding": teaching.bidding_questions,
    "leads": teaching.lead_questions,
    "play": teaching.play_questions,
    "counting": teaching.counting_questions,
}


class _Made(NamedTuple):
    token: str
    content: bytes
    name: str  # empty for a preview, or a PDF to print


_recent = deque[_Made](maxlen=12)
_solved: dict[Board, Board] = {}


@area.page("/{id:int}/download")
def page(asked: Asked) -> Response:
    saved, groups = SetStore().open(asked.number("id")), dict[str, dict[str, Handout]]()
    for kind, handout in HANDOUTS.items():
        groups.setdefault(handout.group, {})[kind] = handout
    data = {"id": saved.id, "handouts": {kind: each._asdict() for kind, each in HANDOUTS.items()}}
    return render(asked, "sets/download.html", data=data, saved=saved, groups=groups)


@area.work("/{id:int}/preview")
def preview(asked: Asked, work: Work) -> Json:
    boards = _boards(asked)[1]
    content, extension = _written(asked, boards[:_PREVIEW_BOARDS], "html", work)
    shown = {"shown": min(len(boards), _PREVIEW_BOARDS), "boards": len(boards)}
    if extension == "html":
        return shown | {"url": _kept(content, "")}
    return shown | {"text": re.sub(r"[^\S\n]|[\0-\10]", " ", content.decode(errors="replace"))}


@area.work("/{id:int}/write")
def write(asked: Asked, work: Work) -> Json:
    name, boards = _boards(asked)
    page_type = asked.choice("type", {"pdf": "pdf", "html": "html"}, "pdf")
    content, extension = _written(asked, boards, page_type, work)
    if asked.flag("print"):
        return {"url": _kept(content, "")}
    handout = asked.choice("kind", HANDOUTS)
    name = " ".join(re.sub(r'[\0-\37<>:"/\\|?*]', " ", name).split()).strip(".") or "Boards"
    name += f" - {handout.title.lower()}" * (handout.group in (_PRINT, _TEACH))
    name += " key" * (asked.flag("key") and asked.text("kind") in _QUESTIONS)
    return {"url": _kept(content, f"{name}.{extension}")}


@area.page("/made/{token}")
def made(asked: Asked) -> Response:
    for each in list(_recent):
        if each.token == asked.text("token"):
            if each.name:
                return download(each.content, each.name)
            if each.content.startswith(b"%PDF"):
                # The usual policy would keep the browser's own viewer from loading.
                policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
                return Response(each.content, 200, policy, "application/pdf")
            return HTMLResponse(each.content, 200, {"Content-Security-Policy": _PREVIEW_POLICY})
    raise FiftyTwoError("that file is no longer kept: make it again from its set")


def _kept(content: bytes, name: str) -> str:
    _recent.append(new := _Made(secrets.token_hex(12), content, name))
    return f"/sets/made/{new.token}"


def _boards(asked: Asked) -> tuple[str, list[Board]]:
    saved, wanted = SetStore().open(asked.number("id")), asked.text("boards", "").strip()
    if not saved.entries:
        raise FiftyTwoError("this set has no boards yet")
    return saved.name, list(arranging.picked(saved.boards, wanted)) if wanted else saved.boards


def _with_tables(boards: list[Board], work: Work) -> list[Board]:
    """They are remembered, as each change of the form draws the same boards again."""
    solved = {board: _solved.get(board) for board in boards}
    unsolved = [
        board
        for board, known in solved.items()
        if isinstance(board.deal, Deal) and not (known or (board.tricks and board.par))
    ]
    if len(_solved) > limits.BOARDS:
        _solved.clear()
    made = analyse_boards(unsolved, progress=work.progress, stop=work.stop)
    for new, board in zip(made, unsolved, strict=False):
        solved[board] = _solved[board] = new
    return [solved[board] or board for board in boards]


def _written(asked: Asked, boards: list[Board], page_type: str, work: Work) -> tuple[bytes, str]:
    """The file, and its extension."""
    options, kind = asked.choice("kind", HANDOUTS).options.split(), asked.text("kind")
    style = Style(
        layout=Layout.LESSON if kind == "lesson" else Layout.CLUB,
        paper=asked.choice("paper", {each.value: each for each in Paper}, "a4"),
        seats=Seat.several(asked.text("hands", "NESW") if "hands" in options else "NESW"),
        heading=asked.text("heading", ""),
        club=asked.text("club", ""),
        date=asked.text("date", ""),
    )
    how: dict[str, Any] = {"warn": asked.warn, "progress": work.progress, "stop": work.stop}
    if "tables" in options and asked.flag("tables"):
        boards = _with_tables(boards, work)
    how |= {"seats": Seat.several(asked.text("pupil", "S"))} if "pupil" in options else {}
    how |= {"counts": [asked.text("count", "hcp")]} if "count" in options else {}
    file, key, extension = io.BytesIO(), io.BytesIO(), page_type
    if kind in _QUESTIONS:
        questions = _QUESTIONS[kind](boards, **how)
        teaching.write_sheets(
            questions, file, keys=[key], format=page_type, style=style, warn=asked.warn
        )
        file = key if asked.flag("key") else file
    elif kind == "quiz":
        teaching.write_lesson(boards, file, style=style, **how)
        extension = "html"
    else:
        format = Format.parse(page_type if "type" in options else kind)
        write_boards(boards, file, format=format, style=style, **how)
        extension = "txt" if format in (Format.TEXT, Format.HANDVIEWER) else format.value
    if work.stop.is_set():
        raise FiftyTwoError("stopped, so no file was made")
    return file.getvalue(), extension
