"""A game in words: its rules, its solution, statistics and comparisons."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from fiftytwo.arguments import checked
from fiftytwo.errors import counted
from fiftytwo.freecell.play.game import Game, Rules, Turn, title_of
from fiftytwo.freecell.rules.choosing import describe_move
from fiftytwo.freecell.rules.drawing import draw_board
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.saves.games import Record
from fiftytwo.freecell.saves.stats import Stats

PAGE_WIDTH = 72

_RECENT_GAMES = 5


@checked
def clock(seconds: float) -> str:
    """`1:30`, or `1:01:30`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@checked
def titled(number: int | None, rules: Rules) -> str:
    """`deal 617`, or `deal 617 (2 cells, relaxed)`."""
    return f"{title_of(number)} ({rules})" if str(rules) else title_of(number)


@checked
def game_progress(game: Game) -> str:
    """`12 moves in 1:30`."""
    return f"{counted(game.move_count, 'move')} in {clock(game.seconds)}"


@checked
def solution_steps(
    position: Position, moves: Sequence[Move], *, boards: bool = False
) -> Iterator[str]:
    """A line for each move that the player makes. A board follows once auto-play has finished."""
    count = 0
    for move, following in zip(moves, (*moves[1:], None), strict=False):
        if not move.auto:
            count += 1
            yield f"{count:>3}. {describe_move(position, move)}"
        position = position.play(move)
        if boards and not (following and following.auto):
            yield f"\n{draw_board(position)}\n"


def rules_page(rules: Rules) -> str:
    limit = (
        "In this game a run of any length can move."
        if rules.relaxed
        else "At most (free cells + 1) x 2^(empty columns) cards move at once, not counting "
        "the column that they go to."
    )
    points = [
        "Win by sending every card home to the four foundations, top right. Each takes one suit, "
        "from the ace up to the king, and gives nothing back.",
        "Four columns that each run from king to ace in alternating colours also win.",
        f"A cell, top left, holds any one card. This game has {counted(rules.cells, 'cell')}.",
        "The exposed card of a column, or a card in a cell, can go on a card that is one higher "
        "and of the other colour: 7H on 8S or 8C. Any card can go to an empty column.",
        f"Cards that go down by one in alternating colours are a run, and move together. {limit}",
        "Aces and twos go home by themselves, and so does any card once both lower cards that "
        "could lie on it are home."
        if rules.autoplay
        else "In this game no card goes home by itself.",
        "At a deadlock you may shuffle the cards in the columns. The game then counts as assisted.",
    ]
    return "\n".join(
        textwrap.fill(point, PAGE_WIDTH, initial_indent="- ", subsequent_indent="  ")
        for point in points
    )


def comparison_page(yours: Sequence[Turn], solvers: Sequence[Turn], *, is_won: bool) -> str:
    heading = f"You: {counted(len(yours), 'move')}{'' if is_won else ' so far'}"
    lines = [f"     {heading:<32}The solver: {counted(len(solvers), 'move')}", ""]
    for number, (your, its) in enumerate(zip_longest(yours, solvers, fillvalue=""), 1):
        lines.append(f"{number:>3}  {your!s:<32}{its}".rstrip())
    return "\n".join(lines)


@checked
def stats_page(records: Sequence[Record], *, every_game: bool = False) -> str:
    """Wins, streaks and bests, and then the latest games."""
    if not records:
        return "No games yet."
    tallies = [Stats.of(records), Stats.of(records, assisted=True)]
    rows = {
        "": ["Unassisted", "Assisted"],
        "Won": [_wins(stats) for stats in tallies],
        "Given up": [str(stats.given_up) for stats in tallies],
        "Unfinished": [str(stats.unfinished) for stats in tallies],
        "Streak": [str(stats.streak) for stats in tallies],
        "Best streak": [str(stats.best_streak) for stats in tallies],
        "Fastest win": [
            f"{clock(best.seconds)}, {titled(best.deal, best.rules)}" if best else "-"
            for best in (stats.fastest for stats in tallies)
        ],
        "Fewest moves": [
            f"{best.moves}, {titled(best.deal, best.rules)}" if best else "-"
            for best in (stats.shortest for stats in tallies)
        ],
    }
    width = max(len(unassisted) for unassisted, _ in rows.values()) + 4
    lines = [f"{label:<15}{left:<{width}}{right}" for label, (left, right) in rows.items()]
    lines += ["", "Game  Played      Moves     Time  Outcome"]
    lines += [
        f"{game.id:>4}  {game.updated:%Y-%m-%d}  {game.moves:>5}  {clock(game.seconds):>7}  "
        f"{game.outcome}{', assisted' * game.assisted}: {titled(game.deal, game.rules)}"
        for game in reversed(records if every_game else records[-_RECENT_GAMES:])
    ]
    return "\n".join(lines)


def _wins(stats: Stats) -> str:
    ended = stats.won + stats.given_up
    return f"{stats.won} of {ended} ({100 * stats.won // ended}%)" if ended else "0"
