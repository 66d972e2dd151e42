"""A game written out for other people and programs."""

from fiftytwo.arguments import checked
from fiftytwo.freecell.play.game import Game
from fiftytwo.freecell.rules.notation import write_notation


@checked
def export_game(game: Game) -> str:
    """The moves in standard notation, under comments that say how to read them.

    The notation has no way to write a shuffle, so after one it starts from the shuffled board.
    """
    first, *turns = game.since_shuffle()
    is_shuffled = first is not game.opening
    facts = [
        "FreeCell",
        game.title,
        str(game.rules),
        "from the last shuffle" * is_shuffled,
        "assisted" * game.assisted,
        "won" if game.is_won else "not won",
    ]
    home = "Auto-play (Horne's rule) is left out" if game.rules.autoplay else "Every move is listed"
    home += ", but the other cards that greedy auto-play sent home are listed" * game.rules.greedy
    lines = [
        f"# {', '.join(filter(None, facts))}",
        f"# {home}.",
        "# A move to an empty column takes as much as can go, or v and a count.",
    ]
    if is_shuffled or not game.number:
        lines.append(str(first.made))
    moves = [move for turn in turns for move in (turn.move, *turn.auto) if move]
    return "\n".join([*lines, write_notation(first.after, moves)]).rstrip()
