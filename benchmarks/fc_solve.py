"""fc-solve's library, since its own range solver deals only FreeCell's layout."""

import ctypes
import ctypes.util
import sys
import time

from fiftytwo.freecell import deal

GAMES = {"bakers": "bakers_game", "eight-off": "eight_off"}  # the rest have our names
_VERDICTS = {0: "solved", 1: "unsolvable"}


def solve_deals(variant: str, deals: range, *options: object) -> tuple[float, list[str]]:
    """The processor time of the searches alone, and what each said. Most presets miss some wins."""
    path = ctypes.util.find_library("freecell-solver")
    library = ctypes.CDLL(path or sys.exit("fc-solve is not installed; .ci/run lists the packages"))
    library.freecell_solver_user_alloc.restype = ctypes.c_void_p
    solver = ctypes.c_void_p(library.freecell_solver_user_alloc())
    words = [str(word).encode() for word in ("-g", GAMES.get(variant, variant), *options)]
    error, last = ctypes.c_char_p(), ctypes.c_int()
    if library.freecell_solver_user_cmd_line_parse_args(
        *(solver, len(words), (ctypes.c_char_p * len(words))(*words), 0),
        *((ctypes.c_char_p * 1)(), None, None, ctypes.byref(error), ctypes.byref(last)),
    ):
        sys.exit(f"fc-solve refuses {options}: {error.value}")
    boards = [f"{deal(number, variant=variant)}\n".encode() for number in deals]
    started, verdicts = time.process_time(), []
    for board in boards:
        answer = library.freecell_solver_user_solve_board(solver, board)
        verdicts.append(_VERDICTS.get(answer, "unknown"))
        library.freecell_solver_user_recycle(solver)
    seconds = time.process_time() - started
    library.freecell_solver_user_free(solver)
    return seconds, verdicts
