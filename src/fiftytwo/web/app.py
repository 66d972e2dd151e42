"""The areas, put together behind the guard."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from fiftytwo.web.areas import (
    ask,
    freecell,
    freecell_solve,
    handouts,
    home,
    make,
    practise,
    results,
    set_changes,
    sets,
    study,
)
from fiftytwo.web.guard import Guard
from fiftytwo.web.pages import failed_page

AREAS = (
    home,
    make,
    sets,
    set_changes,
    handouts,
    study,
    ask,
    practise,
    results,
    freecell,
    freecell_solve,
)

# Windows takes these from its registry, where other programs often leave them wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(port: int) -> Starlette:
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    static = Mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app = Starlette(
        routes=[static, *(route for module in AREAS for route in module.area.routes)],
        middleware=[Middleware(Guard, port)],
        exception_handlers={404: _not_found},
    )
    app.state.running = {}
    return app


def _not_found(request: Request, _error: Exception) -> Response:
    return failed_page(request, "There is no page at this address.", 404)
