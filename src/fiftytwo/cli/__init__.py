"""The `fiftytwo` command: thin commands over the library."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

from fiftytwo.errors import FiftyTwoError, UnfinishedError

INTERRUPTED = 130  # what a shell reports for Ctrl-C


def main() -> NoReturn:
    """Run `fiftytwo`."""

    def start() -> None:
        from fiftytwo.cli.app import app

        app(prog_name="fiftytwo")

    _run(start)


def bridge_game_main() -> NoReturn:
    """Run `bridge_game`, which is `fiftytwo bridge game`."""

    def start() -> None:
        from fiftytwo.cli.app import load_command

        load_command("bridge_game:game")(prog_name="bridge_game")

    _run(start)


def _run(start: Callable[[], None]) -> NoReturn:
    """Turn each way of failing into a message and an exit status."""
    # We do no linear algebra, and OpenBLAS's idle threads would slow NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and parsing make many objects and few cycles, so the usual threshold wastes a fifth.
    gc.set_threshold(100_000)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:  # nohup has one ignored
            signal.signal(number, _as_ctrl_c)
    try:
        try:
            start()
        finally:
            gc.freeze()  # spares the collection at exit
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except UnfinishedError as error:
        _fail(str(error), 1)
    except FiftyTwoError as error:
        _fail(str(error), 2)
    except MemoryError:
        _fail("out of memory", 1)
    except OSError as error:
        # Python flushes standard output again as it exits, and would fail again aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}", 1)
    sys.exit(0)


def _as_ctrl_c(_number: int, frame: FrameType | None) -> None:
    """Being asked to end keeps the results so far too, and leaves no half-written file."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _fail(message: str, status: int) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
