"""What the coach says of a game, and which of its answers make the game an assisted one."""

from fiftytwo.errors import counted
from fiftytwo.freecell.play.coach import Coach
from fiftytwo.freecell.play.game import Game
from fiftytwo.freecell.session import pages
from fiftytwo.freecell.session.reply import Reply
from fiftytwo.freecell.solver.kernel import Verdict
from fiftytwo.progress import Stop

_VERDICTS = {
    Verdict.SOLVED: "This game can still be won.",
    Verdict.UNSOLVABLE: "This game can no longer be won.",
    Verdict.UNKNOWN: "The solver cannot tell whether this game can be won.",
}


def verdict(game: Game, coach: Coach) -> Reply:
    return Reply(_VERDICTS[coach.verdict(game.position)])


def rewind(game: Game, coach: Coach) -> Reply:
    game.check_open()
    mistake = coach.find_mistake(game)
    game.go_back(mistake.turns_before)
    game.assisted = True
    number = game.move_count + 1
    named = f"Move {number}, {mistake.turn}," if mistake.turn.move else "The shuffle"
    blame = "lost the game" if mistake.proven else "may have lost the game"
    return Reply(f"{named} {blame}. You are back just before it.")


def demonstration(game: Game, coach: Coach, stop: Stop | None = None) -> Game:
    """From here if there is still a win to show, else from the start."""
    start = game.position
    if game.is_won or coach.verdict(start, stop) is not Verdict.SOLVED:
        start = game.since_shuffle()[0].after
    return coach.demonstrate(start, autoplay=game.rules.autoplay, stop=stop)


def watch(game: Game, coach: Coach) -> Reply:
    solution = demonstration(game, coach)
    game.assisted |= not game.is_won
    where = "here" if solution.start == game.position else "the start"
    moves = counted(solution.move_count, "move")
    return Reply(f"The solver wins from {where} in {moves}.", solution=solution)


def compare(game: Game, coach: Coach) -> Reply:
    start, *yours = game.since_shuffle()
    solution = coach.demonstrate(start.after, autoplay=game.rules.autoplay)
    game.assisted |= not game.is_won
    page = pages.comparison_page(yours, solution.turns, is_won=game.is_won)
    origin = "the start" if start is game.opening else "the last shuffle"
    return Reply(page, title=f"You and the solver, from {origin}")
