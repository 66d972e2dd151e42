"""Running the solver behind the screen, one question at a time."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from textual.app import App

from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import Stop

# A search begins and ends in Python, so the key's own frame is let out before it starts.
_HEAD_START_SECONDS = 0.03
_NICENESS = 10


class Thinker:
    """The work leaves its answer with the coach, where `then` finds it."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._stop: Stop | None = None

    def start(self, work: Callable[[Stop], object], then: Callable[[], object]) -> None:
        """Drop the last question for this one. `then` is not called if this is dropped too."""
        self.cancel()
        stop = self._stop = Stop()

        def think() -> None:
            _give_way()
            with suppress(FiftyTwoError):  # `then` meets the same refusal, and shows it
                work(stop)
            self._app.call_later(finish)

        def finish() -> None:
            if self._stop is stop:
                self._stop = None
                then()

        def launch() -> None:
            if self._stop is stop:
                self._app.run_worker(think, thread=True)

        asyncio.get_running_loop().call_later(_HEAD_START_SECONDS, launch)

    def cancel(self) -> None:
        if self._stop is not None:
            self._stop.set()
            self._stop = None


def _give_way() -> None:
    """Let the screen have the core first. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
