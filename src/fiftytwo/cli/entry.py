"""Starting a command, and turning each way of failing into a message and an exit status."""

import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Callable
from glob import glob
from pathlib import Path
from typing import NoReturn

from fiftytwo import FiftyTwoError, UnfinishedError
from fiftytwo.cli import ending
from fiftytwo.cli.app import app, load_command
from fiftytwo.cli.console import explained, is_closed_pipe, note, warn
from fiftytwo.system import allow_escapes

_WRITING = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)


def main() -> NoReturn:
    """Run `fiftytwo`."""
    _run(lambda: app(_arguments(), prog_name="fiftytwo"))


def bridge_game_main() -> NoReturn:
    """Run `bridge_game`, which is `fiftytwo bridge game`."""
    _run(lambda: load_command("bridge.game:game")(prog_name="bridge_game"))


def _arguments() -> list[str]:
    """Windows leaves `*.pbn` and `~` to us. Typer would also rewrite `$$`, `%%` and `[1]`."""
    if sys.platform != "win32":
        return sys.argv[1:]
    words = []
    for word in sys.argv[1:]:
        if word.startswith(("~/", "~\\")):
            word = str(Path.home() / word[2:])
        is_pattern = "*" in word or "?" in word
        found = glob(word.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        words += sorted(found) or [word]
    return words


def _run(start: Callable[[], None]) -> NoReturn:
    # We do no linear algebra, and OpenBLAS's idle threads would slow NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and parsing make many objects and few cycles, so the usual threshold wastes a fifth.
    gc.set_threshold(100_000)
    _mend_streams()
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    try:
        with ending.signals_handled():
            try:
                start()
            finally:
                gc.freeze()  # spares the collection at exit
                sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(ending.INTERRUPTED)
    except FiftyTwoError as error:
        _fail(explained(error), 1 if isinstance(error, UnfinishedError) else 2)
    except MemoryError:
        _fail("out of memory", 1)
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        _fail("the system will not start another thread", 1)
    except OSError as error:
        # Python flushes standard output again as it exits, and would fail again aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):
            sys.exit(1)
        # Our files name themselves.
        name = error.filename or ("standard output" if error.errno in _WRITING else "")
        _fail(f"{name}: {error.strerror}" if name else error.strerror or str(error), 1)
    sys.exit(0)


def _mend_streams() -> None:
    """A closed input is empty, a closed output cannot be written, and notes may go unheard.

    Each gets its descriptor back, or else the next file to be opened would take its place.
    """
    ways = {"stdin": os.O_RDONLY, "stdout": os.O_RDONLY, "stderr": os.O_WRONLY}
    for name, flags in ways.items():
        if getattr(sys, name) is None:
            mode = "r" if name == "stdin" else "w"
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
            setattr(sys, f"__{name}__", getattr(sys, name))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if sys.platform == "win32":
            # A pipe would get a code page with no suit symbols. It gets what our files hold.
            encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
            stream.reconfigure(encoding=encoding, errors=stream.errors)
            if stream is not sys.stdin:
                stream.reconfigure(newline="\n")
                allow_escapes(stream)
        if stream is not sys.stderr:
            stream.reconfigure(errors="replace")


def _fail(message: str, status: int) -> NoReturn:
    note(f"error: {message}")
    sys.exit(status)
