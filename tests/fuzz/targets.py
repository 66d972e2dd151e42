"""Each parser as a function of bytes, with sound inputs to start from.

A target passes if it returns or raises our own error. What it reads must also be of use.
"""

import datetime
import io
import json
import string
import tempfile
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from fiftytwo import FiftyTwoError, freecell
from fiftytwo.bridge import Auction, Contract, Deal, Hand, Script, System, reports, score_session
from fiftytwo.bridge.dealing.request import DealRequest
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.engine.compiler import Reports
from fiftytwo.bridge.formats import read_results
from fiftytwo.bridge.script.model import example_names, example_text
from fiftytwo.bridge.tournament import BoardSet, Key, Terms, read_key, write_key
from fiftytwo.cards import parse_cards
from fiftytwo.files import decode
from fiftytwo.freecell.rules.drawing import draw_board
from fiftytwo.jobs.executor import Executor
from tests.bridge.formats.boards import (
    DEAL,
    PLAYED,
    essentials,
    full_board,
    plain_boards,
    read,
    written,
)
from tests.bridge.formats.test_cases import CASES
from tests.bridge.formats.test_records import RBN
from tests.bridge.results.sessions import SAMPLES

START = freecell.deal(617)


def hand(data):
    text = decode(data)
    with suppress(FiftyTwoError):
        parse_cards(text)
    for kind in (Hand, Deal, Contract):
        try:
            value = kind.parse(text)
        except FiftyTwoError:
            continue
        assert kind.parse(str(value)) == value


def script(data):
    read = Script.parse(decode(data))
    assert all(map(str, (*read.warnings, *read.not_on_bbo)))
    search = Search(read, DealRequest(reports=Reports(read._body.statistics)), Executor())
    # A predealt length needs a plan, which is too slow for the fuzzer.
    if not read._body.predeal.lengths:
        assert search.stream.shuffled.run(1, 0, 16).tries <= 16


def system(data):
    read = System.parse(decode(data))
    auction = Auction(read.bid(Deal.parse(DEAL)).auction)
    assert auction.is_over
    assert read.assume(auction).script


def boards(data):
    found = read(data, warn=len, on_bad=str)[:2]
    for format in ("pbn", "lin", "json", "csv"):
        assert essentials(read(written(found, format), warn=len)) == essentials(found)
    assert written(found, "text")


def results(data):
    session = read_results(io.BytesIO(data), warn=len, on_bad=str)
    for scoring in ("matchpoints", "cross-imps", "butler"):
        found = score_session(session, scoring, analyse=False)
        assert json.dumps(found.to_json(), allow_nan=False)
        assert reports.session_text(found, full=True)
    if session.scoring == "teams":
        assert reports.session_text(score_session(session, analyse=False), full=True)


def position(data):
    for layout in (None, "rows", "columns"):
        try:
            found = freecell.parse_position(decode(data), layout=layout, warn=len)
        except FiftyTwoError:
            continue
        rules = {"cells": len(found.cells), "variant": found.variant}
        assert freecell.parse_position(str(found), warn=len, **rules) == found


def solution(data):
    replay = freecell.read_notation(START, decode(data))
    assert START.after(replay.moves) == replay.end


def game(data):
    found = freecell.read_game(decode(data), freecell.Game(START))
    assert not found.turns or freecell.read_game(freecell.export_game(found)).turns == found.turns


def key(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.key")
        path.write_bytes(data)
        assert read_key(path).commitment.digest


def _key_file():
    terms = Terms((BoardSet("Final", 1, 3),), "Lotto", datetime.date(2999, 3, 15))
    with tempfile.TemporaryDirectory() as folder:
        write_key(Key(terms, bytes(32)), Path(folder, "event.key"))
        return Path(folder, "event.key").read_bytes()


def _board_files(*formats):
    played = [*read(PLAYED), full_board(3)]
    return [written(some, name) for name in formats for some in (plain_boards(2), played)]


def _cases(*endings):
    return [path.read_bytes() for path in sorted(CASES.iterdir()) if path.suffix in endings]


_SCRIPTS = [
    *map(example_text, example_names()),
    "generate 9 produce 2 vulnerable ns pointcount 6 4 -2 altcount 3 1 1\n"
    "predeal north SAK2, H9 east DQ /* cards */ x = rnd(3) ? hcp(ns, spades) % 3 : -1\n"
    "condition !x || cccc(west) / quality(east, clubs) != 2 && hascard(south, TD)\n"
    'action printes("a", x, \\n), print(north), printoneline(imps(score(vul, x3N, 9))),\n'
    "frequency (x, 0, 2, top3(north), -1, 4), average points(west, protected)",
    "predeal spades(north) == 5 condition tricks(south, notrump) > 8 and par(ew) < 0",
    'title "Games" seed 5 opener west altcount 9 6.25 425 1.5  ns = ltc(north, clubs) $1\n'
    "shape{west, 5M(332) + 4+s[24-6]h(xx):d>c,h+s==10 or m<2 - 2-xxx} and ns < .5\n"
    'action printrpt("a", ns, NS, deal), csvrpt(north), export(EW), printside(NS),\n'
    'bktfreq "b" (cccc(north), 5.0, 20., 250, hcp(east), 0, 9, 3), average score(nv, z4Hx, 9)',
    "dds(south, notrump) > 8 and par(NS, all) > 0\n"
    "action evalcontract(NS, z3Nxx, vul), printrpt(trix(deal))",
]
_SYSTEMS = [
    'title "Ours"\nlong(x) = x >= 5 and top3(x) > 0\nopening\n  1M: long(M) "Five {M}" forcing\n'
    "  1NT: balanced or shape(any 5422 - 5xxx) ? hcp / 2 > 4 : hascard(AS)\n"
    "after 1M (*) | ... (1x) Dbl when said(partner, forcing) or level < 3\n"
    "  jump u: u + least(partner, u) * 2 >= 8 and not named(they, u)\n  Pass: otherwise\n"
    "unexpected\n  *x: x >= 4",
]
_HANDS = [
    DEAL,
    "KQJ.Q8642.AJT.75",
    "North: ♠ K Q J ♥ Qxxxx ♦ A J 10 ♣ 7 5 (13 points)",
    "5C 7C TD JD AD 2H 4H 6H 8H QH JS QS KS",
    "4SX-N",
]
_POSITIONS = [
    str(START),
    draw_board(START),
    "# stuck\nFree cells: K♠ 10h\nFoundations: H-9\nColumn 1: QS JS KH QH\nColumn 2: jh, KD",
    "Cells: KS TH\n1  2  3  4  5  6  7  8\nQS JH\nJS KD\nKH --\nQH",
    " ".join(str(card) for row in zip_longest(*START.columns) for card in row if card),
    "Cell one: the ten of Hearts\nColumn 1: King Spades, Queen of Hearts and jack ♥\nColumn 2: KH",
    f"{' KS     10H':24}H-9 C-K D-K S-Q\n--- --- --- --- \n\n\n{' -- ' * 8}\n KH      QH\n JH",
]
_WIN = freecell.solve(START)
_SOLUTIONS = [
    freecell.write_notation(START, _WIN.moves),
    "Game #617\n1. 8a 2. 83v2 # note",
    "\n".join(freecell.solution_steps(START, _WIN.moves)),
    "\n".join(freecell.solution_steps(START, _WIN.moves[:2], boards=True)),
    json.dumps({"moves": _WIN.to_json()["moves"][:4]}),
    "Move a card from stack 0 to freecell 1\n====\nMove 2 cards from stack 3 to stack 7",
]


def _encoded(texts):
    return [text.encode() for text in texts]


TARGETS = {
    "hand": (hand, _encoded(_HANDS)),
    "script": (script, _encoded(_SCRIPTS)),
    "system": (system, _encoded(_SYSTEMS)),
    "pbn": (boards, [PLAYED.encode(), *_board_files("pbn"), *_cases(".pbn")]),
    "lin": (boards, _board_files("lin", "handviewer") + _cases(".lin", ".txt")),
    "usebio": (boards, _cases(".xml")),
    "rbn": (boards, [RBN.encode(), *_cases(".rbn")]),
    "bigdeal": (boards, [b"\n" + string.ascii_letters.encode(), *_cases(".ber", ".csv")]),
    "machine": (boards, [written(plain_boards(2), name) for name in ("dup", "bri", "dge", "dlm")]),
    "table": (boards, _board_files("json", "jsonl", "csv", "oneline")),
    "results": (results, _encoded(SAMPLES.values())),
    "position": (position, _encoded(_POSITIONS)),
    "solution": (solution, _encoded(_SOLUTIONS)),
    "game": (game, _encoded([*_SOLUTIONS, "# FreeCell, deal 5, Seahaven Towers, won\n10a 1d"])),
    "key": (key, [_key_file()]),
}


def attempt(name, data):
    with suppress(FiftyTwoError):
        TARGETS[name][0](data)
