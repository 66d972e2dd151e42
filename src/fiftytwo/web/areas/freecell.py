"""Play FreeCell. The game is a library session, and the page only asks for its commands."""

from collections.abc import Callable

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
# A session has other commands, and one of them writes a file.
_QUICK = {name: name for name in ("undo", "redo", "restart", "shuffle", "finish", "rules")}
_SLOW = {name: name for name in ("hint", "rewind", "watch")}
_LONGEST_GAME_MILLISECONDS = 10**12
_GAMES_A_PAGE = 25


@area.page("")
def page(asked: Asked) -> Response:
    return render(asked, "freecell/play.html", variants=freecell.VARIANTS)


@area.page("/stats")
def stats(asked: Asked) -> Response:
    with freecell.SavedGames() as saves:
        records = saves.records()
    shown = asked.number("games", _GAMES_A_PAGE, least=1)
    return render(
        asked,
        "freecell/stats.html",
        tallies=[freecell.Stats.of(records), freecell.Stats.of(records, assisted=True)],
        games=records[::-1][:shown],
        more=shown * 4 if len(records) > shown else None,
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
    rules = views.asked_rules(asked)
    if asked.has("cards"):
        game = freecell.Game(views.asked_position(asked), autoplay=rules.autoplay)
        return freecell.Session(game, rules)
    if asked.has("deal"):
        if (number := freecell.typed_number(text := asked.text("deal"))) is None:
            if not text.strip().removeprefix("-").isdecimal() or len(text) > 30:
                raise FiftyTwoError(f"{quoted(text)} is not the number of a deal")
            number = int(text)  # the library has its own words for these
        return freecell.Session(number, rules)
    if asked.fields:
        levels = {"any": None, **{str(level): level for level in freecell.Difficulty}}
        return freecell.Session(
            None, rules, difficulty=asked.choice("level", levels, "any"), new=True
        )
    session = freecell.Session()
    if session.offer:
        session.game = session.offer
    return session


def _view(table: Table, reply: "freecell.Reply | None" = None) -> Json:
    session, game = table.session, table.session.game
    position, rules = game.position, views.rules_fields(game.rules)
    start = {"deal": str(game.number)} if game.number else {"cards": views.spelt(game.start)}
    saved = session.saves.id_of(game)
    choices = {} if game.is_won else views.choices(position)
    view = {
        "table": table.name,
        "address": {"game": str(saved)} if saved else start | rules,
        "start": start,
        "title": f"Deal {game.number}" if game.number else "Your position",
        "kind": ", ".join(filter(None, ("FreeCell", str(game.rules)))),
        "rules": rules,
        "number": game.number,
        "cards": views.spelt(position),
        "piles": views.piles(position),
        "moves": choices,
        "needed": [str(card) for card in map(position.needed, freecell.FOUNDATION_ORDER) if card],
        "turns": list(map(str, game.turns + game.undone)),
        "played": len(game.turns),
        "count": game.move_count,
        "seconds": game.seconds,
        "assisted": game.assisted,
        "won": game.is_won,
        "stuck": not (game.is_won or any(choices.values())),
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
    return view | {"says": reply.text, "steps": views.steps(reply.turns)}


def _command(asked: Asked, run: "Callable[[freecell.Session], freecell.Reply]") -> Json:
    table = _tables[asked.text("table")]
    session = table.session

    def command() -> Json:
        _set_clock(asked, session)
        game, saved = session.game, session.saves.id_of(session.game)
        view = _view(table, run(session))
        if saved and game is session.game and saved != (now := session.saves.id_of(game)):
            asked.warn(
                f"this game has gone another way in another window. Both are kept: that one as "
                f"game {saved}, and this one as game {now}"
            )
        return view

    return table.do(command)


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
    return _command(asked, lambda session: session.run(asked.choice("command", _QUICK)))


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
    tally = freecell.Stats.of(records, assisted=game.assisted)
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
    return table.do(lambda: views.solution(table.session.game))


@area.call("/behind")
def behind(asked: Asked) -> Json:
    """Whether another window has played on in this saved game."""
    table = _tables[asked.text("table")]
    session = table.session

    def is_behind() -> bool:
        game = session.game
        if session.trouble or not (saved := session.saves.id_of(game)):
            return False
        latest = session.saves.load(saved)
        return (latest.turns, latest.undone) != (game.turns, game.undone)

    return {"behind": table.do(is_behind)}


@area.call("/leave")
def leave(asked: Asked) -> Json:
    """Save the clock of a game that the page is turning from, and with `give_up` give it up."""
    table = _tables[asked.text("table")]
    session = table.session

    def save() -> None:
        game = session.game
        _set_clock(asked, session)
        if (game.turns or game.undone) and not game.is_won:
            try:
                session.saves.save(game, given_up=asked.flag("give_up"))
            except freecell.SavedGamesError as error:
                asked.warn(str(error))

    table.do(save)
    return {}
