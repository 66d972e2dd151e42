"""Running the solver behind the screen, one question at a time."""

from collections.abc import Callable
from contextlib import suppress

from textual.app import App

from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.solver import Stop


class Thinker:
    """The work leaves its answer with the coach, where `then` finds it."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._stop: Stop | None = None

    @property
    def is_busy(self) -> bool:
        return self._stop is not None

    def start(self, work: Callable[[Stop], object], then: Callable[[], object]) -> None:
        """Drop the last question for this one. `then` is not called if this is dropped too."""
        self.cancel()
        stop = self._stop = Stop()

        def think() -> None:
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

        # The search begins and ends in Python, so it waits until the key's own frame is drawn.
        self._app.call_after_refresh(launch)

    def cancel(self) -> None:
        if self._stop is not None:
            self._stop.set()
            self._stop = None
