"""Play FreeCell. The game is a library session, and the page only asks for its commands."""

from collections.abc import Callable
from dataclasses import replace

from starlette.responses import Response

from fiftytwo import freecell
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.web.answers import sentence
from fiftytwo.web.areas import freecell_views as views
from fiftytwo.web.areas.freecell_tables import Table, Tables
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.pages import download, render
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/freecell")

_tables = Tables()
# A session has other commands, and some of them read or write a file.
_QUICK = {
    name: name
    for name in ("undo", "redo", "restart", "shuffle", "finish", "rules", "find", "mark", "back")
}
_SLOW = {name: name for name in ("hint", "rewind", "watch")}
_LONGEST_GAME_MILLISECONDS = 10**12
_GAMES_A_PAGE = 25
_DAILY = "daily"


@area.page("")
def page(asked: Asked) -> Response:
    try:
        settings = freecell.SavedGames().settings()
    except freecell.SavedGamesError:
        settings = freecell.Settings()  # the game, once it is open, says what is wrong
    return render(asked, "freecell/play.html", variants=freecell.VARIANTS, settings=settings)


@area.call("/remember")
def remember(asked: Asked) -> Json:
    """Keep one `setting`, or else the way in which games are dealt. The terminal shares them."""
    with freecell.SavedGames() as saves:
        before = saves.settings()
        if asked.has("setting"):
            settings = before.changed(asked.text("setting"), asked.text("value"))
        else:
            chosen = views.asked_settings(asked)
            dealing = {name: getattr(chosen, name) for name in views.DEALING}
            if chosen.cells == chosen.variant.cells:
                dealing["cells"] = None  # so that they follow the variant
            settings = replace(before, **dealing)
        saves.remember(settings, before)
    return {}


@area.page("/stats")
def stats(asked: Asked) -> Response:
    with freecell.SavedGames() as saves:
        records = saves.records()[::-1]
    played = {record.rules.variant.name: record.rules.variant for record in records}
    known = {variant.name: variant for variant in freecell.VARIANTS} | played
    variant = asked.choice("variant", known, next(iter(played or known)))
    games = [record for record in records if record.rules.variant == variant]
    shown = asked.number("games", _GAMES_A_PAGE, least=1)
    return render(
        asked,
        "freecell/stats.html",
        variants=known.values(),
        variant=variant,
        tallies=[
            freecell.Stats.of(games[::-1], assisted=assisted, variant=variant)
            for assisted in (False, True)
        ],
        games=games[:shown],
        more=shown * 4 if len(games) > shown else None,
        clock=freecell.clock,
    )


@area.page("/export")
def export(asked: Asked) -> Response:
    with freecell.SavedGames() as saves:
        game = saves.load(number := asked.number("game"))
    return download(f"{freecell.export_game(game)}\n".encode(), f"freecell-game-{number}.txt")


@area.call("/open")
def open_game(asked: Asked) -> Json:
    """The game that the fields name. With none named, the last unfinished one or a random deal."""
    session = _session(asked)
    view = _view(_tables.add(session)) | {"running": _is_unfinished(session)}
    if session.offer and session.offer is not session.game:
        view["offer"] = session.saves.id_of(session.offer)
    if asked.text("deal", "") == _DAILY:
        view["says"] = "Today's deal is the same for everyone."
    return view


def _is_unfinished(session: "freecell.Session") -> bool:
    saved = session.saves.id_of(session.game)
    return saved is not None and any(
        record.id == saved and record.outcome is freecell.Outcome.UNFINISHED
        for record in session.saves.records()
    )


def _session(asked: Asked) -> "freecell.Session":
    if asked.has("game"):
        return freecell.Session(game_id=asked.number("game", least=1))
    if not asked.fields:
        return _resumed(freecell.Session())
    settings = views.asked_settings(asked)
    rules = settings.rules
    if asked.has("cards"):
        position = views.asked_position(asked)
        game = freecell.Game(position, autoplay=rules.autoplay, greedy=rules.greedy)
        return freecell.Session(game, rules)
    if not (deal := asked.text("deal", "")):
        return freecell.Session(None, rules, new=True, settings=settings)
    if deal == _DAILY:
        return _resumed(freecell.Session(freecell.daily_deal(variant=rules.variant), rules))
    if (number := freecell.typed_number(deal)) is None:
        raise FiftyTwoError(f"{quoted(deal)} is not the number of a deal")
    return freecell.Session(number, rules)


def _resumed(session: "freecell.Session") -> "freecell.Session":
    session.game = session.offer or session.game
    return session


def _view(table: Table, reply: "freecell.Reply | None" = None) -> Json:
    session, game = table.session, table.session.game
    position = game.position
    start = {"deal": str(game.number)} if game.number else {"cards": views.spelt(game.start)}
    start |= views.unusual_fields(game.rules)
    saved = session.saves.id_of(game)
    view: Json = {
        "table": table.name,
        "address": {"game": str(saved)} if saved else start,
        "start": start,
        "title": f"Deal {game.number}" if game.number else "Your position",
        "kind": ", ".join((game.rules.variant.title, *game.rules.changes)),
        "rules": views.rules_fields(game.rules),
        "number": game.number,
        "cards": views.spelt(position),
        "piles": views.piles(position),
        "moves": {} if game.is_won else views.choices(position),
        "needed": [str(card) for card in map(position.needed, freecell.FOUNDATION_ORDER) if card],
        "turns": list(map(str, game.turns + game.undone)),
        "played": len(game.turns),
        "count": game.move_count,
        "seconds": game.seconds,
        "assisted": game.assisted,
        "hints": game.hints,
        "bookmarks": [
            {"name": name, "count": sum(turn.move is not None for turn in turns)}
            for name, turns in game.bookmarks.items()
        ],
        "won": game.is_won,
        "decided": game.is_decided,
        "stuck": game.is_stuck,
        "verdict": session.coach.known_verdict(position),
        "trouble": session.trouble and sentence(session.trouble),
        "says": "",
    }
    if not reply:
        return view
    if reply.hint:
        cards = list(map(str, position.check(reply.hint)))
        wish = {"card": cards[0], "target": reply.hint.target, "exact": True}
        view["hint"] = {"cards": cards, "wish": wish, "target": views.target_of(reply.hint)}
    if reply.solution:
        table.watched = reply.solution
        view["solution"] = views.solution(reply.solution)
    found = list(map(str, reply.found))
    return view | {"says": reply.text, "steps": views.steps(reply.turns), "found": found}


def _command(asked: Asked, run: "Callable[[freecell.Session], freecell.Reply]") -> Json:
    table = _tables[asked.text("table")]
    session = table.session
    with table.lock:
        _set_clock(asked, session)
        game, saved = session.game, session.saves.id_of(session.game)
        view = _view(table, run(session))
        if saved and game is session.game and saved != (now := session.saves.id_of(game)):
            asked.warn(
                f"this game has gone another way in another window. Both are kept: that one as "
                f"game {saved}, and this one as game {now}"
            )
    return view


def _set_clock(asked: Asked, session: "freecell.Session") -> None:
    """The page keeps the time, as only it knows when it is paused or hidden."""
    session.tick(counted=False)
    seconds = asked.number("clock", 0, most=_LONGEST_GAME_MILLISECONDS) / 1000
    if not session.game.is_won:
        session.game.seconds = max(session.game.seconds, seconds)


@area.call("/move")
def move(asked: Asked) -> Json:
    return _command(asked, lambda session: session.play(_meant(asked, session)))


def _meant(asked: Asked, session: "freecell.Session") -> "freecell.Move":
    session.game.check_open()
    position = session.game.position
    card = Card.parse(asked.text("card")) if asked.has("card") else None
    source = position.place_of(card) if card else asked.text("source")
    if card:
        position.lift(card, source)
    if not asked.has("target"):
        return freecell.obvious_move(position, source, card)
    if card and asked.flag("exact"):
        return freecell.Move(card, source, asked.text("target"))
    return freecell.move_between(position, source, asked.text("target"), card)


@area.call("/do")
def do(asked: Asked) -> Json:
    command, argument = asked.choice("command", _QUICK), asked.text("argument", "")
    return _command(asked, lambda session: session.run(command, argument))


@area.call("/load")
def load(asked: Asked) -> Json:
    """Written moves, to be stepped through."""
    text = asked.text("text")
    return _command(asked, lambda session: session.show(freecell.read_game(text, session.game)))


@area.call("/stake")
def stake(asked: Asked) -> Json:
    return {"streak": _tables[asked.text("table")].session.streak_at_stake()}


@area.call("/go")
def go(asked: Asked) -> Json:
    """Undo or redo until so many turns are played."""

    def run(session: "freecell.Session") -> "freecell.Reply":
        game = session.game
        played = asked.number("played", most=len(game.turns) + len(game.undone))
        # The last step is the session's, which saves the game.
        if played < len(game.turns):
            game.go_back(played + 1)
            session.run("undo")
        elif played > len(game.turns):
            while len(game.turns) < played - 1:
                game.redo()
            session.run("redo")
        return freecell.Reply()

    return _command(asked, run)


@area.work("/coach")
def coach(asked: Asked, work: Work) -> Json:
    """Do a command's slow part, which changes nothing. `advice` then takes no time."""
    _tables[asked.text("table")].session.think(asked.choice("command", _SLOW), work.stop)
    return {}


@area.call("/advice")
def advice(asked: Asked) -> Json:
    return _command(asked, lambda session: session.run(asked.choice("command", _SLOW)))


@area.call("/follow")
def follow(asked: Asked) -> Json:
    """Take over from the solver, after so many of its moves."""
    if not (watched := _tables[asked.text("table")].watched):
        raise FiftyTwoError("no solution is being watched")
    return _command(asked, lambda session: session.follow(watched, asked.number("played")))


@area.work("/verdict")
def verdict(asked: Asked, work: Work) -> Json:
    session = _tables[asked.text("table")].session
    return {"verdict": session.coach.verdict(session.game.position, work.stop)}


@area.work("/won")
def won(asked: Asked, work: Work) -> Json:
    """How a win stands: the tally that it joins, and then the solver's count of moves."""
    session = _tables[asked.text("table")].session
    game = session.game
    if not game.is_won:
        raise FiftyTwoError("this game is not won")
    saved = session.saves.id_of(game)
    records = session.saves.records() if saved else []
    tally = freecell.Stats.of(records, assisted=game.assisted, variant=game.rules.variant)
    bests = {"Your fastest win": tally.fastest, "Your fewest moves": tally.shortest}
    work.send(
        {
            "streak": tally.streak,
            "bests": [name for name, best in bests.items() if best and best.id == saved]
            * (tally.won > 1),
        }
    )
    session.think("compare", work.stop)
    return {"solver": session.solvers_count()}


@area.call("/replay")
def replay(asked: Asked) -> Json:
    table = _tables[asked.text("table")]
    return views.solution(table.session.game)


@area.call("/behind")
def behind(asked: Asked) -> Json:
    """Whether another window has played on in this saved game."""
    table = _tables[asked.text("table")]
    session = table.session
    with table.lock:
        game = session.game
        if session.trouble or not (saved := session.saves.id_of(game)):
            return {"behind": False}
        latest = session.saves.load(saved)
        return {"behind": (latest.turns, latest.undone) != (game.turns, game.undone)}


@area.call("/leave")
def leave(asked: Asked) -> Json:
    """Save the clock of a game that the page is turning from, and with `give_up` give it up."""
    table = _tables[asked.text("table")]
    session = table.session
    with table.lock:
        game = session.game
        _set_clock(asked, session)
        if game.is_under_way:
            try:
                session.saves.save(game, given_up=asked.flag("give_up"))
            except freecell.SavedGamesError as error:
                asked.warn(str(error))
    return {}
