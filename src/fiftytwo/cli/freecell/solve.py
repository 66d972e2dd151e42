"""`fiftytwo freecell solve` and `verify`."""

import json
import sys
from dataclasses import replace
from typing import Annotated, Any

from fiftytwo.cli.console import ProgressBar, note
from fiftytwo.cli.freecell import options
from fiftytwo.cli.options import Json, Threads, argument, earlier_name, option, refuse_together
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted
from fiftytwo.files import read_text
from fiftytwo.freecell import (
    DEFAULT_BUDGET,
    FREECELL,
    SHORTEST_BUDGET,
    FewestCells,
    Position,
    ShortestWin,
    Solution,
    Verdict,
    draw_board,
    fewest_cells,
    read_notation,
    shortest_win,
    solution_steps,
    solve as solve_position,
    typed_number,
    write_notation,
)


def solve(
    start: options.Start,
    variant: options.VariantName = None,
    cells: options.Cells = None,
    relaxed: options.Relaxed = False,
    rows: options.Rows = False,
    columns: options.Columns = False,
    fewest: Annotated[bool, option("--fewest-cells", "Find how many cells are needed.")] = False,
    notation: Annotated[
        bool, option("--notation", "Print the moves in standard notation.")
    ] = False,
    positions: Annotated[bool, option("--positions", "Draw each position.")] = False,
    boards: Annotated[bool, earlier_name("--boards", of="--positions")] = False,
    as_json: Json = False,
    short: options.Short = False,
    effort: options.Effort = None,
    shortest: Annotated[
        bool,
        option(
            "--shortest",
            "Prove the shortest win, counting every move of one card, those home too.",
            options.SEARCH,
        ),
    ] = False,
    whole_runs: Annotated[
        bool, option("--whole-runs", "With --shortest, a run counts as one move.", options.SEARCH)
    ] = False,
    budget: Annotated[
        int | None,
        option(
            "--budget N",
            "Positions after which the search gives up. Each takes about 50 bytes.",
            options.SEARCH,
            usual=f"{DEFAULT_BUDGET}; --shortest {SHORTEST_BUDGET}",
        ),
    ] = None,
    time_limit: options.TimeLimit = None,
    threads: Threads = None,
) -> None:
    """Win a deal or a typed position, or prove that it cannot be won.

    Example: fiftytwo freecell solve 617 --short
    """
    refuse_together({"--fewest-cells": fewest, "--cells": cells})
    for other in ({"--fewest-cells": fewest}, {"--short": short}, {"--effort": effort}):
        refuse_together({"--shortest": shortest, **other})
    if whole_runs and not shortest:
        raise FiftyTwoError("--whole-runs says how --shortest counts, so give that too")
    if budget is None:
        budget = SHORTEST_BUDGET if shortest else DEFAULT_BUDGET
    drawing, boards = "--boards" if boards else "--positions", boards or positions
    refuse_together({drawing: boards, "--notation" if notation else "--json": notation or as_json})
    position = options.load_start(
        start, cells, relaxed=relaxed, rows=rows, columns=columns, variant=variant
    )
    limits: dict[str, Any] = {
        "short": short,
        "effort": effort,
        "budget": budget,
        "time_limit": time_limit,
        "threads": threads,
    }
    # Standard output holds nothing but the notation or the JSON, so that programs can read it.
    say = note if notation or as_json else print
    number = typed_number(start)
    if number is None or boards:
        say(f"{draw_board(position)}\n")
        sys.stdout.flush()  # a misread board should be seen before a long search

    least = best = None
    if fewest:
        least = fewest_cells(position, **limits)
        position, solution = least.position, least.solution
    elif shortest:
        with ProgressBar("steps") as bar:
            best = shortest_win(
                position, whole_runs=whole_runs, budget=budget, time_limit=time_limit, progress=bar
            )
        solution = best.solution
    else:
        solution = solve_position(position, **limits)

    if as_json:
        print(json.dumps((least or best or solution).to_json()))
    else:
        subject = _subject(position, number)
        if least and least.cells is not None:
            say(f"{subject} {_need(least)}.")
        say(f"{subject} {_outcome(position, solution, best)}.")
        if notation and solution.length:
            note("Auto-play is left out. A move to an empty column takes as much as can go.")
            print(write_notation(position, solution.moves))
        elif not notation:
            # The shortest win counts the automatic moves, so it lists them.
            moves = [replace(move, auto=False) if best else move for move in solution.moves]
            for line in solution_steps(position, moves, boards=boards):
                print(line)
    if solution.verdict is Verdict.UNKNOWN:
        limit = "--budget" if solution.positions >= budget else "--time-limit"
        raise UnfinishedError(f"the search ended without a verdict; raise {limit} to go further")
    if least and not least.proven:
        raise UnfinishedError("fewer cells were not ruled out; raise --budget to go further")
    if best and best.total_moves and not best.proven:
        limit = "--budget" if time_limit is None else "--budget or --time-limit"
        raise UnfinishedError(f"a shorter win was not ruled out; raise {limit} to go further")


def _subject(position: Position, number: int | None) -> str:
    game = "" if position.variant == FREECELL else f" of {position.variant.title}"
    return ("This position" if number is None else f"Deal {number}") + game


def _need(least: FewestCells) -> str:
    cells = counted(least.cells, "cell") if least.cells else "no cells"
    return f"needs {cells}" if least.proven else f"needs at most {cells}"


def _outcome(position: Position, solution: Solution, best: ShortestWin | None) -> str:
    rules = f"with {counted(len(position.cells), 'cell')}" + " and relaxed runs" * position.relaxed
    positions = counted(solution.positions, "position")
    if solution.verdict is Verdict.UNSOLVABLE:
        return f"is unsolvable {rules}: a complete search of {positions} found no win"
    if solution.verdict is Verdict.UNKNOWN:
        return f"has an unknown verdict {rules}: no win and no proof after {positions}"
    if best and solution.moves:
        moves = counted(len(solution.moves), "move") + " of one card" * (not best.whole_runs)
        doubt = f"That is not proven shortest, but no win has fewer than {best.lower_bound}"
        proof = "No win is shorter" if best.proven else doubt
        return f"is solved {rules} in {moves}, counting those home. {proof}"
    if not solution.length:
        return "is solved: every card goes home by itself"
    return f"is solved {rules} in {counted(solution.length, 'move')}, not counting auto-play"


def verify(
    start: options.Start,
    solution: Annotated[str, argument("[SOLUTION]", "A file of moves; - is standard input.")] = "-",
    variant: options.VariantName = None,
    cells: options.Cells = None,
    relaxed: options.Relaxed = False,
    rows: options.Rows = False,
    columns: options.Columns = False,
    as_json: Json = False,
) -> None:
    """Replay a solution, and name its first illegal move.

    It reads standard notation, whatever solve prints, and the moves that fc-solve -m prints.

    Example: fiftytwo freecell verify 617 solution.txt
    """
    if start == solution == "-":
        raise FiftyTwoError("the position and the solution cannot both be standard input")
    position = options.load_start(
        start, cells, relaxed=relaxed, rows=rows, columns=columns, variant=variant
    )
    if typed_number(start) is None:
        note(f"{draw_board(position)}\n")
    text = read_text(solution)
    try:
        replay = read_notation(position, text)
    except FiftyTwoError as error:
        name = "standard input" if solution == "-" else solution
        raise FiftyTwoError(f"{name}: {error}", remedy=error.remedy) from error

    if as_json:
        print(json.dumps(replay.to_json()))
    elif replay.is_won:
        home = "auto-play left out" if replay.autoplay else "every move written"
        run = "as much as can go" if replay.whole_runs else "one card"
        print(f"The solution wins in {counted(replay.length, 'move')}.")
        taking = f", and a move to an empty column taking {run}" * replay.in_notation
        print(f"Read with {home}{taking}.")
    else:
        print(draw_board(replay.end))
    if not replay.is_won:
        left = counted(52 - sum(replay.end.foundations), "card")
        raise UnfinishedError(f"every move is legal, but the game is not won: {left} left to go")
