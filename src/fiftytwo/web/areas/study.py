"""Study a board."""

from starlette.responses import Response

from fiftytwo.web.asked import Asked
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area

area = Area("/study")


@area.page("")
def page(asked: Asked) -> Response:
    return render(asked, "study/page.html")
