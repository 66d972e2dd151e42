"""Scores and par, against the Laws' tables, endplay, DDS and a club's hand record."""

import random
import re
from itertools import product

import pytest

from fiftytwo.bridge import (
    Contract,
    Seat,
    Strain,
    TrickTable,
    Vulnerability,
    imps,
    matchpoints,
    par,
    score,
)
from fiftytwo.bridge.formats import read_boards
from fiftytwo.errors import FiftyTwoError
from tests.bridge.analysis.support import endplay


@pytest.mark.parametrize(
    ("contract", "tricks", "not_vulnerable", "vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("2NT", 9, 150, 150),
        ("3NT", 9, 400, 600),
        ("5D", 12, 420, 620),
        ("2DX", 8, 180, 180),
        ("2HX", 9, 570, 870),
        ("1NTXX", 8, 760, 1160),
        ("6S", 12, 980, 1430),
        ("7NTXX", 13, 2280, 2980),
        ("1NTXX", 13, 1760, 3160),
        ("4S", 7, -150, -300),
        ("4SX", 9, -100, -200),
        ("4SX", 7, -500, -800),
        ("4SX", 6, -800, -1100),
        ("7NTXX", 0, -7000, -7600),
    ],
)
def test_well_known_scores(contract, tricks, not_vulnerable, vulnerable):
    played = Contract.parse(contract, Seat.WEST)
    assert score(played, tricks) == score(played, tricks, Vulnerability.NS) == not_vulnerable
    assert score(played, tricks, True) == score(played, tricks, Vulnerability.EW) == vulnerable


def test_every_score_agrees_with_endplay():
    types = endplay().types
    for level, strain, doubled, tricks in product(range(1, 8), Strain, range(3), range(14)):
        ours = Contract(level, strain, Seat.NORTH, doubled)
        theirs = types.Contract(f"{level}{strain}N{'x' * doubled}")
        theirs.result = tricks - 6 - level
        assert score(ours, tricks, False) == theirs.score(types.Vul.none)
        assert score(ours, tricks, True) == theirs.score(types.Vul.both)


@pytest.mark.parametrize("tricks", [-1, 14])
def test_tricks_that_cannot_be_taken(tricks):
    with pytest.raises(FiftyTwoError, match=f"cannot take {tricks} tricks"):
        score(Contract.parse("3NT-S"), tricks)


def test_the_imp_scale_of_law_78():
    starts = [20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300]
    starts += [1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000]
    for difference in range(0, 16_000, 10):
        assert imps(difference) == -imps(-difference) == sum(difference >= at for at in starts)


def test_matchpoints_count_each_pair_of_results():
    scores = random.Random(1).choices([-100, -50, 140, 170, 420, 450], k=15)
    beaten = [sum((ours > other) + (ours == other) / 2 for other in scores) for ours in scores]
    assert matchpoints(iter(scores)) == [count - 0.5 for count in beaten]
    assert matchpoints([]) == []
    assert matchpoints([420]) == [0]


def test_par_agrees_with_dds_list(list100):
    for entry in list100:
        found = par(entry.table, entry.board.dealer, entry.board.vulnerability)
        assert found.score == entry.par_score
        for theirs in entry.par_contracts:
            bid, doubled, seats, result = re.fullmatch(r"(..)(\*?)-([A-Z]+)(.*)", theirs).groups()
            assert f"{seats} {bid}{'X' * len(doubled)}{result or '='}" in found.contracts


def test_par_agrees_with_a_club_hand_record(samples):
    boards = list(read_boards(samples / "pbn/hand-record.pbn"))
    assert len(boards) == 36
    for board in boards:
        assert par(board.tricks, board.dealer, board.vulnerability).score == board.par.score


def test_par_agrees_with_endplay_for_every_dealer_and_vulnerability(list100):
    peer = endplay()
    sides = {name: peer.types.Vul.find(name) for name in Vulnerability}
    for entry in list100:
        table = peer._dds.ddTableResults()
        for seat, strain in product(Seat, Strain):
            row = 4 if strain.trumps is None else strain.trumps
            table.resTable[row][seat] = entry.table[seat, strain]
        for dealer, vulnerable in product(Seat, Vulnerability):
            theirs = peer.dds.par(
                peer.dds.ddtable.DDTable(table), sides[vulnerable], peer.types.Player(dealer)
            )
            assert par(entry.table, dealer, vulnerable).score == theirs.score


def test_par_when_nothing_makes_and_when_both_sides_make_the_same():
    found = par(TrickTable((6,) * 20), Seat.NORTH, Vulnerability.NONE)
    assert (found.score, found.contracts) == (0, ())
    # Whoever bids 1NT first keeps it, since 2NT doubled would cost 100.
    notrump = TrickTable((5, 5, 5, 5, 7) * 4)
    assert str(par(notrump, Seat.SOUTH, Vulnerability.NONE)) == "NS +90: NS 1N="
    assert str(par(notrump, Seat.WEST, Vulnerability.NONE)) == "NS -90: EW 1N="
