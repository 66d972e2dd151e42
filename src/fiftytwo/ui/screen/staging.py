"""From the state of play to the scene that shows it."""

from dataclasses import replace

from fiftytwo.errors import counted
from fiftytwo.freecell import Game, Settings, Verdict, clock, game_progress
from fiftytwo.ui.commands import CONGRATULATIONS
from fiftytwo.ui.screen.lifted import Lifted
from fiftytwo.ui.screen.look import Ink, Look
from fiftytwo.ui.screen.play import Play
from fiftytwo.ui.screen.question import Question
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
    ("w", "Watch"),
    ("=", "Compare"),
    ("M", "Mark"),
    ("B", "Back"),
    ("/", "Find"),
    ("P", "Pause"),
    ("v", "Verdict"),
    ("O", "Options"),
    ("y", "Stats"),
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
        scene = _offer(play.session.offer)
        return _asking(scene, play.question) if play.question else scene
    scene = replace(
        _plain(play.session.game),
        verdict=_verdict(play),
        message=play.message,
        coach_keys=_COACH_KEYS,
        scroll=play.scroll,
        unsaved=play.session.trouble is not None,
        cursor=play.cursor,
        found=play.found,
    )
    if play.question:
        scene = _asking(scene, play.question)
    elif play.session.is_paused:
        banner = ("Paused", "", "Any key goes on")
        scene = replace(scene, banner=banner, is_hidden=True, keys=(("P", "Go on"),), coach_keys=())
    elif play.is_setting:
        scene = _setting(scene, play.session.settings)
    elif play.show:
        scene = _watching(scene, play.show, play.session.game, look)
    elif prompt is not None:
        keys = (("Enter", "Done"), ("Esc", "Cancel"))
        scene = replace(scene, message=(prompt + look.glyph("█", "_"), Ink.KEY), keys=keys)
    elif play.hand:
        scene = replace(_holding(scene, play.hand), dragged_to=play.dragged_to)
    elif play.session.game.is_won:
        scene = replace(scene, banner=_victory(play))
    elif play.is_stuck and not play.message[0]:
        ways = "u undoes, z rewinds, " * bool(play.session.game.turns)
        scene = replace(scene, message=(f"No move is left: {ways}m shuffles, n deals.", Ink.BAD))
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
        notes=(*game.rules.changes, *["assisted"] * game.assisted),
        hints=game.hints,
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
        keys=(("y", "Resume"), ("n", "Not now"), ("g", "Give it up"), ("q", "Quit")),
    )


def _asking(scene: Scene, question: Question) -> Scene:
    keys = (*((key, label) for key, (label, _) in question.answers.items()), ("Esc", "Cancel"))
    answers = "   ".join(" ".join(each) for each in keys)
    return replace(scene, banner=(*question.lines, "", answers), keys=keys, coach_keys=())


def _setting(scene: Scene, settings: Settings) -> Scene:
    lines = [f"{at}  {line}" for at, line in enumerate(str(settings).splitlines(), 1)]
    width = max(map(len, lines))
    return replace(
        scene,
        banner=(
            "A number changes its option, which is remembered",
            "",
            *(line.ljust(width) for line in lines),
        ),
        banner_keys="  " + "".join(line[0] for line in lines),
        keys=(("Esc", "Done"),),
        coach_keys=(),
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
        "n New deal   " + "N Next   " * bool(game.number) + "= Compare moves",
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
        notes=("a loaded game" if show.is_loaded else "the solver's game",),
        cursor=None,
        moves=f"{show.shown} of {total}",
        verdict=_NO_VERDICT,
        keys=keys,
        coach_keys=(
            ("+", "Faster"),
            ("-", "Slower"),
            ("=", "Compare"),
        ),
    )
    if (turn := show.coming) and turn.move:
        message = look.spell(f"Move {show.shown + 1} of {total}: {turn}.")
        scene = _holding(scene, Lifted.showing(turn.before, turn.move))
        return replace(scene, message=(message, Ink.BAR))
    yours = len(game.since_shuffle()) - 1
    is_sequel = show.solution.start == game.position
    moves = counted(total, "more move" if is_sequel and yours else "move")
    loaded = "The loaded game is won in" if show.solution.is_won else "The loaded game stops after"
    banner = (
        f"{loaded if show.is_loaded else 'The solver wins in'} {moves}",
        f"You {'won in' if game.is_won else 'have made'} {yours}",
        "",
        "= Compare moves    Esc Your game",
    )
    return replace(scene, banner=banner, message=("", Ink.BAR))
