"""An area's routes: pages, short calls and long work."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fiftytwo.errors import FiftyTwoError
from fiftytwo.web.answers import answer, failure
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.pages import failed_page
from fiftytwo.web.work import Work, WorkResponse

T = TypeVar("T")
Page = Callable[[Asked], Response]
Call = Callable[[Asked], Json]
LongCall = Callable[[Asked, Work], Json]


class Area:
    """A call that the library refuses is still answered with 200, as bad input is no fault."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.routes: list[Route] = []

    def page(self, path: str) -> Callable[[Page], Page]:
        async def respond(asked: Asked, route: Page) -> Response:
            try:
                return await run_in_threadpool(route, asked)
            except Exception as error:
                status = 400 if isinstance(error, FiftyTwoError) else 500
                return failed_page(asked.request, failure(error)["error"]["message"], status)

        return self._decorator("GET", path, respond)

    def call(self, path: str) -> Callable[[Call], Call]:
        async def respond(asked: Asked, route: Call) -> Response:
            return await run_in_threadpool(
                lambda: JSONResponse(answer(asked, lambda: route(asked)))
            )

        return self._decorator("POST", path, respond)

    def work(self, path: str) -> Callable[[LongCall], LongCall]:
        async def respond(asked: Asked, route: LongCall) -> Response:
            return WorkResponse(asked, route)

        return self._decorator("POST", path, respond)

    def _decorator(
        self, method: str, path: str, respond: Callable[[Asked, T], Awaitable[Response]]
    ) -> Callable[[T], T]:
        def add(route: T) -> T:
            async def endpoint(request: Request) -> Response:
                try:
                    asked = await Asked.read(request)
                except FiftyTwoError as error:
                    return JSONResponse(failure(error))
                except ClientDisconnect:
                    return Response(status_code=400)
                return await respond(asked, route)

            self.routes.append(Route(self._prefix + path, endpoint, methods=[method]))
            return route

        return add
