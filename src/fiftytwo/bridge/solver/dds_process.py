"""The program that holds one copy of DDS, and calls its `SolveBoard` for each line of numbers.

Its first line of output is the library's version, or why it did not load. It imports nothing of
ours, so that it starts in a few milliseconds.
"""

import ctypes
import os
import sys


class _Deal(ctypes.Structure):
    _fields_ = (("numbers", ctypes.c_int * 24),)


def _serve(name: str) -> None:
    # DDS prints when it is unhappy, which must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    try:
        library, about = ctypes.CDLL(name), (ctypes.c_int * 1024)()
        library.SetResources(160, 1)  # megabytes enough for the faster of its two tables
        library.GetDDSInfo(about)
    except (OSError, AttributeError) as error:
        answers.write(" ".join(f"failed: {error}".split()) + "\n")
        return
    answers.write("{}.{}.{}\n".format(*about))
    for line in sys.stdin:
        solutions, *numbers = map(int, line.split())
        found = (ctypes.c_int * 54)()  # a `futureTricks`, which starts with a count of nodes
        status = library.SolveBoard(_Deal(tuple(numbers)), -1, solutions, 1, found, 0)
        answers.write(" ".join(map(str, [status, *found[1:]])) + "\n")


if __name__ == "__main__":
    try:
        _serve(sys.argv[1])
    finally:
        os._exit(0)  # some builds crash in their own clean-up
