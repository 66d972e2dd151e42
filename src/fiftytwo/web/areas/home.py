"""The first screen, and the call that stops any area's long work."""

from starlette.responses import RedirectResponse, Response

from fiftytwo.web.areas.sets import recent_sets
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area

area = Area("")


@area.page("/")
def page(asked: Asked) -> Response:
    return render(asked, "home/page.html", sets=recent_sets())


@area.page("/favicon.ico")
def icon(_asked: Asked) -> Response:
    """A browser asks for this when it shows a PDF."""
    return RedirectResponse("/static/shared/icon.svg")


@area.call("/stop")
def stop(asked: Asked) -> Json:
    if work := asked.request.app.state.running.get(asked.text("work")):
        work.stop.set()
    return {}
