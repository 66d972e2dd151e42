"""The program that holds one copy of DDS and passes calls of `SolveBoard` to it.

Its arguments are libraries to try in turn. It writes one line, which is empty if one of them
loaded and otherwise says why not, and then answers questions until its input ends. It runs as a
script and imports nothing of ours, so that it starts in a few milliseconds.
"""

import ctypes
import os
import signal
import sys

_MEGABYTES = 160  # enough for the larger and faster of DDS's two kinds of table


class _Position(ctypes.Structure):
    _fields_ = (
        ("trump", ctypes.c_int),
        ("first", ctypes.c_int),
        ("trick_suits", ctypes.c_int * 3),
        ("trick_ranks", ctypes.c_int * 3),
        ("holdings", ctypes.c_uint * 16),
    )


class _Question(ctypes.Structure):
    _fields_ = (
        ("position", _Position),
        ("target", ctypes.c_int),
        ("solutions", ctypes.c_int),
        ("mode", ctypes.c_int),
    )


def _load(names: list[str]) -> ctypes.CDLL | str:
    """The first library that loads, or else the reasons why none did."""
    reasons = []
    for name in names:
        try:
            library = ctypes.CDLL(name)
            library.SetResources(_MEGABYTES, 1)
        except (OSError, AttributeError) as error:
            reasons.append(" ".join(str(error).split()))
        else:
            return library
    return "; ".join(reasons)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # DDS prints when it is unhappy, which must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    library = _load(sys.argv[1:])
    if isinstance(library, str):
        answers.write(library.encode(errors="replace") + b"\n")
        return
    answers.write(b"\n")
    size = ctypes.sizeof(_Question)
    while len(asked := sys.stdin.buffer.read(size)) == size:
        question = _Question.from_buffer_copy(asked)
        found = (ctypes.c_int * 54)()  # a `futureTricks`
        status = library.SolveBoard(
            question.position, question.target, question.solutions, question.mode, found, 0
        )
        answers.write(bytes(ctypes.c_int(status)) + bytes(found))


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(0)  # some builds crash in their own clean-up
