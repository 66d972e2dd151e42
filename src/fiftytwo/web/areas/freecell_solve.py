"""Entering a FreeCell position, and solving it."""

from starlette.responses import Response

from fiftytwo import freecell
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.web.answers import sentence
from fiftytwo.web.areas import freecell_views as views
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/freecell/solve")

_POSITIONS_A_CELL = 200_000  # nobody has asked how many cells it needs, so nobody should wait
_POSITIONS_A_PROOF = 9_000_000  # half a gigabyte, as several tabs may be proving


@area.page("")
def page(asked: Asked) -> Response:
    return render(asked, "freecell/solve.html", variants=freecell.VARIANTS)


@area.call("/shape")
def shape(asked: Asked) -> Json:
    """The places of a game, and the order in which a deal fills them."""
    model = freecell.Game.numbered(1, views.asked_settings(asked).rules).start
    spots = [(place, depth) for place in model.places for depth in range(len(model.pile(place)))]
    spots.sort(key=lambda spot: (spot[0] in freecell.CELLS, spot[1]))
    return {"places": model.places, "dealt": [{"place": at, "depth": deep} for at, deep in spots]}


@area.call("/check")
def check(asked: Asked) -> Json:
    try:
        return {"piles": views.piles(views.asked_position(asked))}
    except FiftyTwoError as error:
        return {"fault": sentence(str(error))}


@area.call("/read")
def read(asked: Asked) -> Json:
    """A typed position or a deal's number. The text is never taken for a path."""
    rules, text = views.asked_settings(asked).rules, asked.text("text")
    if (number := freecell.typed_number(text)) is not None:
        position = freecell.Game.numbered(number, rules).start
    else:
        position = freecell.parse_position(
            text, relaxed=rules.relaxed, variant=rules.variant, warn=asked.warn
        )
    return {"cells": str(len(position.cells)), "cards": views.spelt(position)}


@area.work("/run")
def run(asked: Asked, work: Work) -> Json:
    position = views.asked_position(asked)
    best = None
    if asked.flag("shortest"):
        best = freecell.shortest_win(
            position,
            whole_runs=position.relaxed,
            budget=_POSITIONS_A_PROOF,
            progress=work.progress,
            stop=work.stop,
        )
        found = best.solution
    else:
        found = freecell.solve(position, short=True, progress=work.progress, stop=work.stop)
    searched = counted(found.positions, "position")
    if found.verdict is freecell.Verdict.UNSOLVABLE:
        says = f"This cannot be won: the solver has ruled out every way, in {searched}."
        cells = freecell.fewest_cells(position, budget=_POSITIONS_A_CELL, stop=work.stop).cells
        return {"says": f"{says} With {counted(cells, 'cell')} it can." if cells else says}
    if found.verdict is freecell.Verdict.UNKNOWN:
        return {"says": f"After {searched} the solver has found no win, and has not ruled one out."}
    game = freecell.Game(position, autoplay=not best)
    for move in found.moves:
        if not (game.is_won or (move.auto and not best)):
            game.play(move)
    return {
        "says": _proof(best) if best else f"Won in {counted(game.move_count, 'move')}.",
        "solution": views.solution(game),
        "notation": freecell.write_notation(position, found.moves),
    }


def _proof(best: "freecell.ShortestWin") -> str:
    won = f"Won in {counted(len(best.solution.moves), 'move')}, counting those home."
    if best.proven:
        return f"{won} No win is shorter."
    return f"{won} That is not proven shortest, but no win has fewer than {best.lower_bound}."
