"""What the screen asks before a key may cost the player something."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fiftytwo.errors import counted
from fiftytwo.freecell import Game, Reply, Session, game_progress

Action = Callable[[], Reply | None]


@dataclass(frozen=True)
class Question:
    """Any key but those of its answers leaves all as it was."""

    lines: tuple[str, ...]
    answers: Mapping[str, tuple[str, Action]]  # each key's label and action


def giving_up(session: Session, game: Game, give_up: Action, keep: Action) -> Question:
    streak = session.streak_at_stake(game)
    cost = f"That ends your streak of {counted(streak, 'win')}." if streak else "That is a loss."
    lines = (f"Give up {game.title}", f"after {game_progress(game)}?", cost)
    return Question(lines, {"y": ("Give it up", give_up), "k": ("Keep it for later", keep)})


def shuffling(shuffle: Action) -> Question:
    lines = ("Shuffle the columns?", "The game then counts as assisted.")
    # Not y, or the word "my" would do it.
    return Question(lines, {"Enter": ("Shuffle", shuffle)})
