"""Drawing a page from its template, inside the app's navigation."""

from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from fiftytwo.errors import counted
from fiftytwo.web import limits
from fiftytwo.web.asked import Asked


class Place(NamedTuple):
    """An area in the navigation. Its `name` is also its address and its icon."""

    name: str
    label: str
    title: str
    summary: str


PLACES = (
    Place("make", "Make", "Make boards", "For a lesson, any auction, or a tournament."),
    Place("sets", "Sets", "Work on a set", "Edit, print or download your boards."),
    Place("study", "Study", "Study a board", "Play any card, and see the tricks that it takes."),
    Place("ask", "Ask", "Ask a question", "Find the best lead, card or contract."),
    Place("practise", "Practise", "Practise", "Bid and play with three computer players."),
    Place("results", "Results", "Go over a session", "Rankings, travellers and each table's play."),
    Place("freecell", "FreeCell", "Play FreeCell", "With a coach who knows if you can still win."),
)

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(places=PLACES, limits=limits, counted=counted)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(asked: Asked, template: str, *, data: object = None, **values: Any) -> Response:
    """`values` are for the template, and `data` is for the script, which calls `pageData`."""
    return HTMLResponse(_filled(asked.request, template, data=data, **values))


def failed_page(request: Request, message: str, status: int) -> Response:
    return HTMLResponse(_filled(request, "shared/failed.html", data=None, message=message), status)


def download(content: bytes, name: str) -> Response:
    """A file for the browser to save."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, "application/octet-stream")


def _filled(request: Request, template: str, **values: Any) -> str:
    here, theme = request.url.path.split("/")[1], request.cookies.get("fiftytwo-theme", "")
    return _TEMPLATES.get_template(template).render(here=here, theme=theme, **values)
