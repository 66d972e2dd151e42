"""Long work: it runs on a thread, streams lines of JSON, and ends when its page goes away."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fiftytwo import Progress, Stop
from fiftytwo.errors import FiftyTwoError
from fiftytwo.web import limits
from fiftytwo.web.answers import answer, failure
from fiftytwo.web.asked import Asked, Json

_REPORT_SECONDS = 0.15


class Work:
    """Give the library `progress` and `stop`. What the route returns is the last line."""

    def __init__(self, emit: Callable[[Json], object]) -> None:
        self.stop = Stop()
        self.is_abandoned = False  # its page has gone, and so will not hear the result
        self._emit = emit
        self._due = 0.0

    def send(self, partial: Json) -> None:
        """Give the page part of the result."""
        self._emit({"partial": partial})

    def progress(self, at: Progress, partial: Callable[[], Json] | None = None) -> None:
        """A few times a second, tell the page how far the work is, and what `partial` gives."""
        if (now := time.monotonic()) >= self._due:
            self._due = now + _REPORT_SECONDS
            self._emit({"progress": {"done": at.done, "total": at.total, "tried": at.tried}})
            if partial:
                self.send(partial())


class WorkResponse(Response):
    """The first line names the work, so that the page can stop it and still hear the result."""

    def __init__(self, asked: Asked, route: Callable[[Asked, Work], Json]) -> None:
        self._asked = asked
        self._route = route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(line: Json, *, is_last: bool = False) -> None:
            body = json.dumps(line).encode() + b"\n"
            await send({"type": "http.response.body", "body": body, "more_body": not is_last})

        headers = [(b"content-type", b"application/x-ndjson"), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        running: dict[str, Work] = scope["app"].state.running
        if len(running) >= limits.WORK_AT_ONCE:
            busy = f"{limits.WORK_AT_ONCE} long jobs are running already: stop one in another tab"
            return await write(failure(FiftyTwoError(busy)), is_last=True)

        loop, lines = asyncio.get_running_loop(), asyncio.Queue[Json | None]()

        def emit(line: Json) -> None:
            with suppress(RuntimeError):  # the server has ended
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def run() -> None:
            outcome = answer(self._asked, lambda: self._route(self._asked, work))
            emit(outcome | {"stopped": work.stop.is_set()})

        def out_of_time() -> None:
            self._asked.warn(f"work stops at the limit of {limits.WORK_SECONDS // 60} minutes")
            work.stop.set()

        async def watch_the_page() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            work.is_abandoned = True
            lines.put_nowait(None)

        running[name := secrets.token_hex(8)] = work = Work(emit)
        timer = loop.call_later(limits.WORK_SECONDS, out_of_time)
        watcher = loop.create_task(watch_the_page())
        try:
            Thread(target=run, name=f"work {scope['path']}", daemon=True).start()
            await write({"work": name})
            while line := await lines.get():
                await write(line, is_last="stopped" in line)
                if "stopped" in line:
                    break
        finally:
            work.stop.set()
            timer.cancel()
            watcher.cancel()
            del running[name]
