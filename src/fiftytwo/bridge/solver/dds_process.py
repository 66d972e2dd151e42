"""The program that holds one copy of DDS and answers questions with its `SolveBoard`.

Its arguments are libraries to try in turn. It writes one line, which is empty if one of them
loaded and otherwise says why not, and then answers questions until its input ends. It runs as a
script and imports nothing of ours, so that it starts in a few milliseconds.
"""

import ctypes
import os
import signal
import sys

_MEGABYTES = 160  # enough for the larger and faster of DDS's two kinds of table
_SUCCESS = 1
_ONE_CARD, _EVERY_CARD = 1, 3
_FRESH, _SAME_DEAL = 1, 2  # whether DDS may trust what it learnt in the last call


class _Position(ctypes.Structure):
    _fields_ = (
        ("trump", ctypes.c_int),
        ("first", ctypes.c_int),
        ("trick_suits", ctypes.c_int * 3),
        ("trick_ranks", ctypes.c_int * 3),
        ("holdings", ctypes.c_uint * 16),
    )


class _Question(ctypes.Structure):
    """The tricks with each seat on lead whose bit is in `leaders`, or with none, every card's."""

    _fields_ = (("position", _Position), ("leaders", ctypes.c_int), ("guess", ctypes.c_int))


class _RefusedError(Exception):
    """It holds DDS's status."""


def _solve(
    library: ctypes.CDLL, position: _Position, target: int, solutions: int, mode: int
) -> list[int]:
    """The number of cards that reach the target, and their suits, ranks, equals and tricks."""
    found = (ctypes.c_int * 54)()  # a `futureTricks`, which starts with a count of nodes
    status = library.SolveBoard(position, target, solutions, mode, found, 0)
    if status != _SUCCESS:
        raise _RefusedError(status)
    return found[1:]


def _answer(library: ctypes.CDLL, question: _Question) -> list[int]:
    """DDS only ever finds whether a side can take so many tricks, so step from a guess.

    The guess is for North-South, and each leader's answer is the guess for the next.
    """
    position, guess, mode = question.position, question.guess, _FRESH
    if not question.leaders:
        return _solve(library, position, -1, _EVERY_CARD, mode)
    taken = [0] * 4
    for leader in (seat for seat in (1, 3, 2, 0) if question.leaders >> seat & 1):
        position.first = leader
        least, most, target = 0, 13, 13 - guess if leader % 2 else guess
        while least < most:
            target = min(max(target, least + 1), most)
            if _solve(library, position, target, _ONE_CARD, mode)[0]:
                least = target
            else:
                most = target - 1
            mode = _SAME_DEAL
        taken[leader] = least
        guess = 13 - least if leader % 2 else least
    return taken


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
        try:
            answer = [_SUCCESS, *_answer(library, _Question.from_buffer_copy(asked))]
        except _RefusedError as refusal:
            answer = list(refusal.args)
        answers.write((ctypes.c_int * 54)(*answer))


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(0)  # some builds crash in their own clean-up
