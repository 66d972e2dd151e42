"""A lesson as one web page that needs no network. Python settles every rule, and the page shows."""

import json
import re
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.system import SystemLike
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.printed.html import macros
from fiftytwo.bridge.formats.printed.record import occasion
from fiftytwo.bridge.formats.writer import Style
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching import lesson_data, material
from fiftytwo.bridge.teaching.calls import warn_of_bare_calls
from fiftytwo.bridge.teaching.question import Role
from fiftytwo.bridge.teaching.sheet_html import PAGES
from fiftytwo.bridge.teaching.tutor import Tutor
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import File, check_outputs, is_path, open_outputs
from fiftytwo.progress import Monitor, OnProgress, Stop

_SCRIPTS = ("draw.js", "lesson.js")


@checked
def write_lesson(
    boards: Iterable[Board | Deal],
    file: File,
    *,
    seats: Sequence[Seat] = (Seat.SOUTH,),
    roles: Sequence[Role] = (),
    system: SystemLike = None,
    other_calls: Callable[[Board, int], Mapping[str, str]] | None = None,
    style: Style | None = None,
    force: bool = False,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> int:
    """Write a page on which a pupil makes each call of `seats`, and then steps through the play.

    Any `roles` take the place of the `seats`. The `system` bids a board that has no auction, and
    says what a wrong call would have shown; `other_calls(board, n)` may say so instead, by call,
    after `n` calls. The solver finishes a play that stops short. `style` gives the heading, club
    and date. It returns the number of boards, which after a `stop` are those so far.
    """
    if is_path(file) and Format.of_path(file) is not Format.HTML:
        raise FiftyTwoError(f"a lesson is a web page, so end the name {file} in .html")
    if not seats:
        raise FiftyTwoError("name at least one seat")
    check_outputs([file], force=force)
    monitor, style, tutor = Monitor(progress, stop), style or Style(), Tutor(system)

    def make(board: Board) -> tuple[Board, lesson_data.Json]:
        board = tutor.explained(material.ready_to_teach(tutor.for_play(board)))
        pupils = material.seats_of(board, seats, roles)
        return board, lesson_data.of_board(board, pupils, tutor, other_calls, monitor)

    if not (made := list(material.from_each(boards, make, warn, monitor))):
        return 0
    tutor.report(warn)
    warn_of_bare_calls([board.number for board, data in made if _has_bare_bid(data)], warn)
    script = _script()
    page = macros("lesson.html.jinja", PAGES).page(
        title=material.title_of(made[0][0], style, "") or "Bridge lesson",
        subtitle=occasion(made[0][0], style),
        data=_embedded({"calls": lesson_data.CALLS, "boards": [data for _, data in made]}),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with open_outputs([file], force=force) as [stream]:
        stream.write(page.encode(errors="replace"))
    return len(made)


def _has_bare_bid(data: lesson_data.Json) -> bool:
    return any("ask" in c and c["name"] != "Pass" and not c["reasons"] for c in data["auction"])


def _script() -> str:
    """The modules as one, since a page that is opened from a file can import nothing."""
    text = "".join((PAGES / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    return re.sub(r"(?m)^import [^;]*;\n", "", text)


def _embedded(data: object) -> str:
    """With no `<`, no text in it can end its element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
