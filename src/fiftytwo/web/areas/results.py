"""Go over a session: its ranking, travellers and scorecards, each leading to the play."""

import io
from dataclasses import replace
from itertools import accumulate, pairwise

from starlette.responses import RedirectResponse, Response

from fiftytwo import Stop
from fiftytwo.bridge import Deal, Scoring, SessionResult, check_randomness, reports, score_session
from fiftytwo.bridge.formats import Format, Paper, write_boards
from fiftytwo.bridge.sets import SessionStore, SetStore
from fiftytwo.errors import FiftyTwoError
from fiftytwo.web import limits
from fiftytwo.web.answers import sentence
from fiftytwo.web.areas.sets import recent_sets
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.boards import board_json, study_link
from fiftytwo.web.pages import download, render
from fiftytwo.web.recent import Recent
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/results")

# The latest result of each session, whose solved boards serve for any way of scoring it.
_SCORED = Recent[SessionResult](4)
_MOST_FILES = 100
_DOWNLOADS: dict[str, tuple[str, Json]] = {
    "pdf": ("PDF, in full", {"format": Format.PDF}),
    "summary.pdf": ("PDF, the ranking only", {"format": Format.PDF, "full": False}),
    "html": ("Web page", {"format": Format.HTML}),
    "ranking.csv": ("Spreadsheet of the ranking", {"format": Format.CSV}),
    "travellers.csv": (
        "Spreadsheet of the travellers",
        {"format": Format.CSV, "rows": "travellers"},
    ),
    "txt": ("Plain text", {"format": Format.TEXT}),
    "json": ("JSON", {"format": Format.JSON}),
}


@area.page("")
def page(asked: Asked) -> Response:
    sessions = SessionStore().summaries(warn=asked.warn)
    faults = list(map(sentence, asked.warnings))
    return render(asked, "results/list.html", sessions=sessions, faults=faults)


@area.call("/open")
def open_files(asked: Asked) -> Json:
    """The upload is so many `files`, end to end. They or a `set` may go `into` a session.

    That makes another session, so that adding the wrong file loses nothing.
    """
    store, files = SessionStore(), list[tuple[str, bytes]]()
    count = asked.number("files", 0, most=_MOST_FILES)
    sizes = (asked.number(f"size{n}", most=len(asked.upload)) for n in range(count))
    for n, (start, end) in enumerate(pairwise(accumulate(sizes, initial=0))):
        files.append((asked.text(f"name{n}", "Pasted results")[:200], asked.upload[start:end]))
    if asked.has("set"):
        saved = SetStore().open(asked.number("set"))
        hands = [
            replace(board, auction=(), contract=None, play=(), result=None)
            for board in saved.boards
        ]
        write_boards(hands, stream := io.BytesIO(), format=Format.PBN, warn=asked.warn)
        files.append((saved.name, stream.getvalue()))
    before = asked.text("into", "")
    files = [*(store.files(before) if before else ()), *files]
    if sum(len(data) for _, data in files) > limits.UPLOAD_BYTES:
        raise FiftyTwoError(
            f"a session may have at most {limits.UPLOAD_BYTES // 10**6} MB of files"
        )
    # The session's own page tells of any rows that were skipped.
    id = store.add(files, most=limits.RESULTS, warn=lambda _: None).id
    return {"url": f"/results/{id}"}


@area.page("/{id}")
def session_page(asked: Asked) -> Response:
    return render(
        asked,
        "results/session.html",
        data={"id": asked.text("id")},
        saved=SessionStore().summary(asked.text("id")),
        sets=recent_sets(),
        downloads={name: title for name, (title, _) in _DOWNLOADS.items()},
    )


@area.work("/{id}/score")
def score(asked: Asked, work: Work) -> Json:
    """The ranking comes at once, and again when the boards are solved."""
    id, faults = asked.text("id"), list[str]()
    session, how = SessionStore().open(id, warn=faults.append), _options(asked)
    earlier = _SCORED.get(id)
    is_solved = earlier and all(each.board.par for each in earlier.boards if each.board)
    if not is_solved and (how["scoring"] or session.scoring) is not Scoring.PAR:
        work.send(_report(asked, score_session(session, analyse=False, **how), faults))
    result = score_session(session, earlier=earlier, progress=work.progress, stop=work.stop, **how)
    _SCORED.put(id, result)
    return _report(asked, result, faults)


@area.work("/{id}/wild")
def wild(asked: Asked, work: Work) -> Json:
    session = SessionStore().open(asked.text("id"), warn=lambda _: None)
    boards = [each.board for each in session.travellers if each.board]
    return reports.randomness_json(check_randomness(boards, stop=work.stop))


@area.page("/{id}/play")
def play(asked: Asked) -> Response:
    result = _SCORED.get(asked.text("id")) or _unsolved(asked)
    board = result.played(asked.number("place"), asked.number("line"))
    return RedirectResponse(study_link(board, asked.number("after", 0)), 303)


@area.page("/{id}/download")
def download_report(asked: Asked) -> Response:
    """It has the analysis that the page has, and solves nothing more."""
    if not (earlier := _SCORED.get(asked.text("id"))):
        raise FiftyTwoError("the session is not solved yet: go back, and reload its page")
    (stop := Stop()).set()
    result = score_session(earlier.session, earlier=earlier, stop=stop, **_options(asked))
    _, how = asked.choice("file", _DOWNLOADS)
    paper = asked.choice("paper", {each.value: each for each in Paper}, Paper.A4.value)
    how = how | {"paper": paper, "acbl": asked.flag("acbl"), "warn": asked.warn}
    reports.write_session(result, stream := io.BytesIO(), **how)
    name = SessionStore().summary(asked.text("id")).name[:100]
    return download(stream.getvalue(), f"{name}.{asked.text('file')}")


@area.call("/{id}/delete")
def delete(asked: Asked) -> Json:
    SessionStore().delete(asked.text("id"))
    return {}


@area.call("/{id}/restore")
def restore(asked: Asked) -> Json:
    SessionStore().restore(asked.text("id"))
    return {}


def _options(asked: Asked) -> Json:
    """What is not chosen is as the files say."""
    return {
        "scoring": Scoring.parse(asked.text("scoring")) if asked.has("scoring") else None,
        "winners": asked.number("winners") if asked.has("winners") else None,
    }


def _unsolved(asked: Asked) -> SessionResult:
    session = SessionStore().open(asked.text("id"), warn=lambda _: None)
    return score_session(session, Scoring.MATCHPOINTS, analyse=False)


def _report(asked: Asked, result: SessionResult, faults: list[str]) -> Json:
    boards = [each.board for each in result.boards]
    return reports.session_outline(result, acbl=asked.flag("acbl")) | {
        "scoring": result.scoring.value,
        "winners": result.winners,
        "boards": [board and board_json(board) for board in boards],
        "pairs": [{"pair": each.pair, "names": each.names} for each in result.pairs],
        "hasHands": any(board and isinstance(board.deal, Deal) for board in boards),
        "faults": list(map(sentence, dict.fromkeys(faults))),
    }
