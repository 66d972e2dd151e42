"""From the state of play to the scene that shows it."""

from dataclasses import replace

from fiftytwo.errors import counted
from fiftytwo.freecell import Game, Verdict, clock, game_progress
from fiftytwo.ui.commands import CONGRATULATIONS
from fiftytwo.ui.screen.lifted import Lifted
from fiftytwo.ui.screen.look import Ink, Look
from fiftytwo.ui.screen.play import Play
from fiftytwo.ui.screen.scene import Scene
from fiftytwo.ui.screen.show import Show

_KEYS = (
    ("u", "Undo"),
    ("r", "Redo"),
    ("o", "Restart"),
    ("n", "New"),
    ("p", "Pick"),
    ("m", "Shuffle"),
    ("l", "Rules"),
    ("?", "Keys"),
    ("q", "Quit"),
)
_COACH_KEYS = (
    ("h", "Hint"),
    ("z", "Rewind"),
    ("w", "Watch a win"),
    ("=", "Compare moves"),
    ("v", "Verdict on/off"),
    ("y", "Statistics"),
    ("x", "Export"),
)
_VERDICTS = {
    None: ("Thinking", Ink.BAR_FAINT),
    Verdict.SOLVED: ("Winnable", Ink.GOOD),
    Verdict.UNSOLVABLE: ("Lost", Ink.BAD),
    Verdict.UNKNOWN: ("Unknown", Ink.BAR_FAINT),
}
_NO_VERDICT = ("-", Ink.BAR_FAINT)


def stage(play: Play, look: Look, prompt: str | None) -> Scene:
    if play.is_offering and play.session.offer:
        return _offer(play.session.offer)
    scene = replace(
        _plain(play.session.game),
        verdict=_verdict(play),
        message=play.message,
        coach_keys=_COACH_KEYS,
        scroll=play.scroll,
        unsaved=play.session.trouble is not None,
    )
    if play.show:
        scene = _watching(scene, play.show, play.session.game, look)
    elif prompt is not None:
        keys = (("Enter", "Done"), ("Esc", "Cancel"))
        scene = replace(scene, message=(prompt + look.glyph("█", "_"), Ink.KEY), keys=keys)
    elif play.hand:
        scene = replace(_holding(scene, play.hand), dragged_to=play.dragged_to)
    elif play.session.game.is_won:
        scene = replace(scene, banner=_victory(play))
    elif not play.message[0] and scene.verdict == _VERDICTS[Verdict.UNSOLVABLE]:
        news = "can no longer be won. z rewinds." if play.session.game.turns else "cannot be won."
        scene = replace(scene, message=(f"This game {news}", Ink.BAD))
    if play.frames:
        scene = replace(scene, position=play.frames[0], held=(), targets=frozenset(), banner=())
    return scene


def _plain(game: Game) -> Scene:
    return Scene(
        game.position,
        title=f"Deal {game.number}" if game.number else "Typed position",
        notes=tuple(filter(None, [str(game.rules), "assisted" * game.assisted])),
        moves=str(game.move_count),
        time=clock(game.seconds),
        verdict=_NO_VERDICT,
        message=("", Ink.BAR),
        keys=_KEYS,
    )


def _verdict(play: Play) -> tuple[str, Ink]:
    if play.session.game.is_won:
        return "Won", Ink.GOOD
    if not play.live_verdict:
        return "Off", Ink.BAR_FAINT
    # Looked up by position at each frame, a verdict cannot outlive the position that it is about.
    return _VERDICTS[play.session.coach.known_verdict(play.session.game.position)]


def _holding(scene: Scene, hand: Lifted) -> Scene:
    return replace(scene, held=hand.cards, targets=hand.targets)


def _offer(game: Game) -> Scene:
    return replace(
        _plain(game),
        banner=(f"You left {game.title}", f"after {game_progress(game)}.", "", "Resume it? (y/n)"),
        keys=(("y", "Resume"), ("n", "Give it up"), ("Esc", "Keep it for later"), ("q", "Quit")),
    )


def _victory(play: Play) -> tuple[str, ...]:
    game = play.session.game
    best = play.session.solvers_count()
    return (
        CONGRATULATIONS,
        "",
        game_progress(game),
        f"The solver takes {best}" if best and game.since_shuffle()[0] is game.opening else "",
        "",
        "n New deal    = Compare moves",
    )


def _watching(scene: Scene, show: Show, game: Game, look: Look) -> Scene:
    total = show.solution.move_count
    keys = (
        ("Space", "Play " if show.is_paused else "Pause"),
        ("Left", "Back"),
        ("Right", "Step"),
        *[("Enter", "Take over")] * (not game.is_won),
        ("Esc", "Your game"),
    )
    scene = replace(
        scene,
        position=show.position,
        notes=("the solver's game",),
        moves=f"{show.shown} of {total}",
        verdict=_NO_VERDICT,
        keys=keys,
        coach_keys=(
            ("+", "Faster"),
            ("-", "Slower"),
            ("=", "Compare moves"),
        ),
    )
    if (turn := show.coming) and turn.move:
        message = look.spell(f"Move {show.shown + 1} of {total}: {turn}.")
        scene = _holding(scene, Lifted.showing(turn.before, turn.move))
        return replace(scene, message=(message, Ink.BAR))
    yours = len(game.since_shuffle()) - 1
    is_sequel = show.solution.start == game.position
    banner = (
        f"The solver wins in {counted(total, 'more move' if is_sequel and yours else 'move')}",
        f"You {'won in' if game.is_won else 'have made'} {yours}",
        "",
        "= Compare moves    Esc Your game",
    )
    return replace(scene, banner=banner, message=("", Ink.BAR))
