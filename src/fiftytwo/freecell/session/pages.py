"""A game in words: its rules, its solution, statistics and comparisons."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from fiftytwo.arguments import checked
from fiftytwo.errors import counted
from fiftytwo.freecell.play.game import Game, Turn, title_of
from fiftytwo.freecell.play.rules import Rules
from fiftytwo.freecell.rules.choosing import describe_move
from fiftytwo.freecell.rules.drawing import draw_board
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.rules.variants import FREECELL, Variant
from fiftytwo.freecell.saves.games import Record
from fiftytwo.freecell.saves.stats import Stats, variants_played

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
    """`12 moves in 1:30`, or `12 moves in 1:30, with 2 hints`."""
    hints = f", with {counted(game.hints, 'hint')}" * bool(game.hints)
    return f"{counted(game.move_count, 'move')} in {clock(game.seconds)}{hints}"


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
    variant = rules.variant
    order = "in one suit" if variant.by_suit else "in alternating colours"
    holder = "the same suit: 7H on 8H" if variant.by_suit else "the other colour: 7H on 8S or 8C"
    filler = "Only a king" if variant.kings_only else "Any card"
    dealt = f" The last {len(variant.dealt_cells)} cards of the deal start in them."
    if rules.relaxed:
        limit = "In this game a run of any length can move."
    elif variant.kings_only:
        limit = "At most (free cells + 1) cards move at once."
    else:
        limit = (
            "At most (free cells + 1) x 2^(empty columns) cards move at once, not counting "
            "the column that they go to."
        )
    if not rules.autoplay:
        autoplay = "In this game no card goes home by itself."
    elif variant.by_suit:
        autoplay = "A card goes home by itself as soon as it can, since no other could need it."
    elif rules.greedy:
        autoplay = (
            "After each move every card that can go home does, even one that you still need. "
            "After a hint's move, only the safe ones go."
        )
    else:
        autoplay = (
            "Aces and twos go home by themselves, and so does any card once both lower cards that "
            "could lie on it are home."
        )
    points = [
        "Win by sending every card home to the four foundations, top right. Each takes one suit, "
        "from the ace up to the king, and gives nothing back.",
        f"Four columns that each run from king to ace {order} also win.",
        f"A cell, top left, holds any one card. This game has {counted(rules.cells, 'cell')}."
        + dealt * bool(variant.dealt_cells),
        "The exposed card of a column, or a card in a cell, can go on a card that is one higher "
        f"and of {holder}. {filler} can go to an empty column.",
        f"Cards that go down by one {order} are a run, and move together. {limit}",
        autoplay,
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


def bookmarks_page(game: Game) -> str:
    lines = []
    for name, turns in game.bookmarks.items():
        moves = sum(turn.move is not None for turn in turns)
        where = f"after {counted(moves, 'move')}: {turns[-1]}" if turns else "at the start"
        lines.append(f"{name:<10} {where}")
    return "\n".join(lines)


@checked
def stats_page(
    records: Sequence[Record], *, every_game: bool = False, variant: Variant | None = None
) -> str:
    """Wins, streaks and bests in each variant played, or in one, and then the latest games."""
    records = [record for record in records if variant in (None, record.rules.variant)]
    if not records:
        return f"No games of {variant.title} yet." if variant else "No games yet."
    played, lines = variants_played(records), []
    for each in played:
        lines += [*_tallies(records, each, each.title * (played != [FREECELL])), ""]
    lines.append("Game  Played      Moves     Time  Outcome")
    lines += [
        f"{game.id:>4}  {game.updated:%Y-%m-%d}  {game.moves:>5}  {clock(game.seconds):>7}  "
        f"{game.outcome}{_help_had(game)}: {titled(game.deal, game.rules)}"
        for game in reversed(records if every_game else records[-_RECENT_GAMES:])
    ]
    return "\n".join(lines)


def _help_had(game: Record) -> str:
    return ", assisted" * game.assisted + f", {counted(game.hints, 'hint')}" * bool(game.hints)


def _best_game(best: Record) -> str:
    changes = ", ".join(best.rules.changes)
    return title_of(best.deal) + f" ({changes})" * bool(changes)


def _tallies(records: Sequence[Record], variant: Variant, heading: str) -> list[str]:
    tallies = [Stats.of(records, assisted=flag, variant=variant) for flag in (False, True)]
    rows = {
        heading: ["Unassisted", "Assisted"],
        "Won": [_wins(stats) for stats in tallies],
        "Given up": [str(stats.given_up) for stats in tallies],
        "Unfinished": [str(stats.unfinished) for stats in tallies],
        "Streak": [str(stats.streak) for stats in tallies],
        "Best streak": [str(stats.best_streak) for stats in tallies],
        "Fastest win": [
            f"{clock(best.seconds)}, {_best_game(best)}" if best else "-"
            for best in (stats.fastest for stats in tallies)
        ],
        "Fewest moves": [
            f"{best.moves}, {_best_game(best)}" if best else "-"
            for best in (stats.shortest for stats in tallies)
        ],
    }
    if tallies[1].hints:
        rows["Hints"] = ["-", str(tallies[1].hints)]
    indent = max(15, len(heading) + 2)
    width = max(len(unassisted) for unassisted, _ in rows.values()) + 4
    return [f"{label:<{indent}}{left:<{width}}{right}" for label, (left, right) in rows.items()]


def _wins(stats: Stats) -> str:
    ended = stats.won + stats.given_up
    return f"{stats.won} of {ended} ({100 * stats.won // ended}%)" if ended else "0"
