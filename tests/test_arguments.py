"""A natural spelling of an argument works, and anything else gets a clear error."""

import datetime
import inspect
import io
import pickle
from collections.abc import Iterator
from enum import Enum
from itertools import islice

import numpy as np
import pytest

from fiftytwo import ArgumentError, FiftyTwoError, Stop, bridge, cards, freecell
from fiftytwo.bridge import (
    Batch,
    Board,
    Call,
    Contract,
    Deal,
    Hand,
    Script,
    Seat,
    Strain,
    arranging,
    deal_batches,
    deals,
    imps,
    north,
    score,
    tournament,
)
from fiftytwo.bridge.formats import Layout, Paper, Style, read_results, write_boards
from fiftytwo.cards import Card, Rank, Suit
from tests.bridge.formats.boards import full_board, written
from tests.surface import public_names

DEAL = next(deals(seed=1))
BOARD = full_board(1)
BATCH = next(deal_batches(n=5, seed=1))
START = freecell.deal(617)
TERMS = tournament.Terms(["Final:1-2"], "Lotto", "2999-03-15")


@pytest.mark.parametrize(
    ("natural", "exact"),
    [
        (lambda: Style(paper="A4", layout="lesson"), Style(paper=Paper.A4, layout=Layout.LESSON)),
        (lambda: Style(seats="NS").seats, (Seat.NORTH, Seat.SOUTH)),
        (lambda: Style(seats=Seat.WEST).seats + Style(seats=["east"]).seats, (3, 1)),
        (lambda: next(iter(deals(n=2.0, seed="1", budget=1e6))), DEAL),
        (lambda: next(deals(seed=np.int64(1))), DEAL),
        (lambda: list(Batch(BATCH.holdings)), list(BATCH)),
        (lambda: list(Batch(BATCH.holdings.astype(int))), list(Batch(BATCH.to_pbn()))),
        (lambda: Deal(*map(str, DEAL)), DEAL),
        (lambda: Hand(str(DEAL.north)), DEAL.north),
        (lambda: Card("A", "spades"), Card(Rank.ACE, Suit.SPADES)),
        (lambda: Contract(4, Suit.SPADES, "south"), Contract(4, Strain.SPADES, Seat.SOUTH)),
        (lambda: Board(1, DEAL, auction="1NT-P-P-P").contract, Contract.parse("1NT-N")),
        (lambda: Board(1, DEAL, auction=["P", Call("P")]).auction, (Call("Pass"),) * 2),
        (lambda: Board(1, DEAL, commentary="Two words").commentary[0].text, "Two words"),
        (lambda: arranging.with_dealer(Board(1, DEAL), "west").dealer, Seat.WEST),
        (lambda: [each.number for each in arranging.picked([Board(1, DEAL)], "1-8")], [1]),
        (lambda: Script(dealer="south", vulnerable="ns").dealer, Seat.SOUTH),
        (lambda: TERMS.date, datetime.date(2999, 3, 15)),
        (lambda: [name for name, _ in cards.deal_to_players("Ann Bo", 1)], ["Ann", "Bo"]),
        (lambda: (freecell.Game(617).start, freecell.Game("617").number), (START, 617)),
        (lambda: freecell.solve("617", budget=1e6), freecell.solve(START, budget=10**6)),
        (lambda: freecell.solve(str(START)), freecell.solve(617)),
        (lambda: freecell.Move("JD", 1, "a"), freecell.Move(Card.parse("JD"), "1", "a")),
    ],
)
def test_natural_spellings(natural, exact):
    assert natural() == exact


def test_a_style_in_words_gives_the_same_page():
    pages = [written([BOARD], "html", style=Style(layout=way)) for way in ("lesson", Layout.LESSON)]
    assert pages[0] == pages[1] != written([BOARD], "html")
    assert b"595.2756 841.8898" in written([BOARD], "pdf", style=Style(paper="a4"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Style(layout="nonsense"), "layout must be one of club, lesson, not 'nonsense'"),
        (lambda: deals(seed=0.3), "seed must be a whole number, not 0.3"),
        (lambda: deals(10), "condition must be a Script or an Expression or text, not 10"),
        (lambda: write_boards([DEAL], io.StringIO()), "files must be text or a path or a binary"),
        (lambda: write_boards(iter([1]), io.BytesIO()), "each item must be a Board"),
        (lambda: write_boards([DEAL], io.BytesIO(), force="no"), "force must be True or False"),
        (lambda: Batch(BATCH.holdings[:, :3]), "by deal, seat and suit"),
        (lambda: Batch(BATCH.holdings[:, [0, 0, 2, 3]]), "row 0 of the holdings is not 52 cards"),
        (lambda: score("3NT-S", [9, 9.5]), "tricks must be a whole number, not 9.5"),
        (lambda: score("3NT-S", np.array([-1])), "cannot take -1 tricks"),
    ],
)
def test_errors_name_the_argument_and_what_it_takes(call, message):
    with pytest.raises(FiftyTwoError, match=message) as caught:
        call()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_wrong_kind_is_still_a_type_error():
    assert issubclass(ArgumentError, TypeError)


def test_scores_and_imps_of_arrays_are_those_of_their_items():
    tricks = np.arange(14, dtype=np.uint8).reshape(2, 7)
    scores = score("4SX-W", tricks, "ew")
    assert scores.tolist() == [[score("4SX-W", n, True) for n in row] for row in tricks.tolist()]
    assert imps(scores).tolist() == [list(map(imps, row)) for row in scores.tolist()]
    assert type(imps(np.int64(500))) is int


class Junk:
    def __repr__(self):
        return "junk"


def sound_arguments(folder):
    """By a parameter's name, or by its function's and its own."""
    game = freecell.Game(617)
    key = tournament.Key.create(TERMS)
    tournament.write_key(key, folder / "a.key")
    job = folder / "job"
    found = bridge.simulate("action average hcp(north)", 5, seed=1, job=job)
    table = bridge.TrickTable([6] * 20)
    (stopped := Stop()).set()
    move = freecell.Move("JD", "1", "a")
    ending = bridge.Position.parse("A... K... Q... J...", "NT", "N")
    view = bridge.View("3NT-S", DEAL.west)
    session = read_results(io.BytesIO(b"board,ns,ew,score\n1,1,2,50"))
    scored, wild = bridge.score_session(session), bridge.check_randomness([DEAL])
    instances = [
        scored,
        bridge.practice.Practice(BOARD),
        *(DEAL, DEAL.north, DEAL.north["S"], BOARD, BATCH, START, TERMS, key, game, table, north),
        *(north.hcp, Seat.NORTH, bridge.Vulnerability.NS, Script(), cards.Deck(), BOARD.tags[0]),
        *(freecell.Coach(), freecell.SavedGames(), freecell.Session(617), bridge.Par(0)),
        freecell.Settings(),
        *(cards.GlibcRandom(1), bridge.Dealing(n=1), ending),
    ]
    return {type(each): each for each in instances}, {
        **dict.fromkeys(("number", "first", "last", "n", "count", "seed", "level", "places"), 1),
        **dict.fromkeys(("text", "name", "value", "source", "file", "cause"), "1"),
        **dict(zip(("north", "east", "south", "west"), DEAL, strict=True)),
        **{"deal": DEAL, "hand": DEAL.north, "holding": DEAL.north["S"], "board": BOARD},
        **{"boards": [BOARD], "seat": 0, "dealer": 0, "declarer": 0, "strain": 0, "suit": 0},
        **{"rank": 2, "card": "AS", "cards": "AS", "contract": "3NT-S", "vulnerability": "ns"},
        **{"position": START, "start": START, "game": game, "move": move, "moves": [move]},
        **{"target": "a", "place": "1", "key": key, "terms": TERMS, "table": table, "job": job},
        **{"condition": "1", "path": folder / "new.png", "simulation": found, "found": found},
        **{"contracts": "3NT-S 4S-S", "cases": {"a": ("1", 1)}, "players": 2, "tricks": 9},
        **{"generator": cards.GlibcRandom(1), "items": [1], "ranges": "1", "results": []},
        **{"sets": TERMS.sets, "date": TERMS.date, "secret": bytes(32), "digest": "0"},
        **{
            "commitment": key.commitment,
            "auction": "1NT",
            "records": [],
            "rules": freecell.Rules(),
        },
        **{"low": 1, "high": 2, "if_true": 1, "if_false": 1, "of_holding": len, "stop": 3},
        **{"settings": freecell.Settings(), "changed.name": "cells", "choices.name": "cells"},
        **{"columns": START.columns, "solution": game, "turns": 0, "accepted": False},
        **{"deal_to_players.players": ["a"], "points.count": "hcp", "think.stop": stopped},
        **{"points_text.count": "hcp", "Tag.value": "", "Call.name": "P", "Par.score": 0},
        **{"joined.files": [BOARD], "of.sets": [], "of.date": "", "load_position.start": "1"},
        **{"comparison_text.found": bridge.Comparison(1, 0, "ns", "imps", (), {})},
        **{"view": view, "leader": 0, "solution_text.found": ending.solve(), "parse.hand": "A..."},
        **{"change": lambda board: board, "questions": [], "write_lesson.file": io.BytesIO()},
        **{"score_session.session": session, "session_text.result": scored, "line": 0},
        **{"write_session.result": scored, "played.place": 0, "randomness_text.found": wild},
        **{"plot_randomness.found": wild, "lesson": bridge.Lesson.named("stayman")},
        **{"session_outline.result": scored, "randomness_json.found": wild},
        **{"comparison_json.found": bridge.Comparison(1, 0, "ns", "imps", (), {})},
        **{"Strategy.rules": [], "otherwise": "3NT-S"},
        **{"Review.leads": [], "best_line": [], "Key.secret": bytes(32), "hands": []},
    }


def public_calls():
    """Results and errors are made by the library, so their constructors are left out."""
    made_for_us = (Exception, Enum, tuple)
    for name, value in public_names():
        if inspect.isfunction(value):
            yield name, None, value
        elif inspect.isclass(value) and value.__module__.startswith("fiftytwo"):
            is_result = value.__name__ in RESULTS or value is bridge.Session
            if not issubclass(value, made_for_us) and not is_result:
                yield name, None, value
            for member in vars(value):
                if member[0] != "_" and inspect.isroutine(method := getattr(value, member)):
                    yield f"{name}.{member}", None if inspect.ismethod(method) else value, method


RESULTS = {
    *("Average", "Choice", "Comparison", "Estimate", "FewestCells", "Frequency", "Generator"),
    *("Mistake", "Odds", "Progress", "Record", "Remark", "Replay", "Reply", "Simulation"),
    *("Advice", "Assumptions", "Lesson", "LessonCase", "Meaning", "SavedSet", "SetSummary"),
    *("ShortestWin", "Question", "CallCheck", "PracticeReview", "SessionSummary"),
    *("Pair", "Placing", "Player", "Randomness", "ScoredBoard", "ScoredLine"),
    *("SessionResult", "Slip", "Tally", "TeamMatch", "Traveller", "TravellerLine"),
    *("ScriptText", "Solution", "Standing", "Stats", "Sweep", "TableResult", "Turn", "Verdict"),
}


def test_every_public_argument_refuses_junk_with_our_own_error(tmp_path):
    instances, sound = sound_arguments(tmp_path)
    unclear, tried = [], 0
    for name, owner, call in public_calls():
        if owner and owner not in instances:
            continue
        call = getattr(instances[owner], call.__name__) if owner else call
        parameters = [
            each
            for each in inspect.signature(call).parameters.values()
            if each.name[0] != "_" and each.kind is not each.VAR_KEYWORD
        ]
        for victim in parameters:
            args, kwargs = [], {}
            for each in parameters:
                usual = sound.get(
                    f"{call.__name__}.{each.name}", sound.get(each.name, io.BytesIO())
                )
                value = Junk() if each is victim else usual
                if each.default is each.empty and each.kind is not each.KEYWORD_ONLY:
                    args.append(value)
                elif each is victim or each.default is each.empty:
                    kwargs[each.name] = value
            tried += 1
            try:
                if isinstance(result := call(*args, **kwargs), Iterator):
                    list(islice(result, 1))
                elif hasattr(result, "__enter__"):
                    result.__enter__()
                unclear.append(f"{name}({victim.name}) is accepted")
            except Exception as error:
                if not (isinstance(error, FiftyTwoError) and "junk" in str(error)):
                    unclear.append(f"{name}({victim.name}): {error!r}")
    assert not unclear, "\n".join(unclear)
    assert tried > 400
