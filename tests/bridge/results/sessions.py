"""Small sessions in each format, and short ways to read and score them."""

import io

from fiftytwo.bridge import score_session
from fiftytwo.bridge.formats import read_results
from tests.bridge.formats.test_cases import CASES

DEAL = "N:T85.KJ862.7.AQJ5 K2.A97.K5.KT6432 A97.Q3.QJ96432.9 QJ643.T54.AT8.87"
SHEET = """\
Board,NS,EW,NS names,EW names,Contract,By,Lead,Tricks,Score
1,1,4,Renée & Bo,Gus & Ida,4S,N,HK,10,420
1,2,5,Cy & Di,Jo & Kit,3NT,S,D4,8,-50
1,3,6,Ed & Flo,Mo & Pia,5HX,W,SA,8,500
2,1,5,Renée & Bo,Jo & Kit,6C,N,ST,12,1370
2,2,6,Cy & Di,Mo & Pia,Pass,,,,0
2,3,4,Ed & Flo,Gus & Ida,,,,,A6040
"""
TRAVELLER = f"""\
[Event "Tuesday"]
[Board "2"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "{DEAL}"]
[Scoring "MP"]
[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;Lead;Score_NS;Score_EW"]
1 4 4SX W 8 CA "300" -
2 5 2H N 7 CK - "100"
3 6 3C E 9 DQ - "110"
"""
TEAMS = """\
board,ns team,ew team,score
1,Reds,Blues,620
1,Blues,Reds,140
2,Reds,Blues,-100
2,Blues,Reds,-50
3,Reds,Blues,400
3,Blues,Reds,410
"""
MATCH = """\
vg|Cup,1,I,1,2,Reds,5,Blues,0|
rs|4SN=,3SN+1,3NE-1,PASS|
pn|Sue,Wes,Nan,Eve,Sam,Wyn,Ned,Eli|
qx|o1|md|3SA97HQ3DQJ96432C9,SQJ643HT54DAT8C87,ST85HKJ862D7CAQJ5,|sv|o|mb|4S|mb|p|mb|p|mb|p|mc|10|
"""
SAMPLES = {
    "sheet": SHEET,
    "traveller": TRAVELLER,
    "teams": TEAMS,
    "match": MATCH,
    "usebio": (CASES / "club.xml").read_text(encoding="utf-8"),
    "rooms": (CASES / "match.pbn").read_text(encoding="utf-8"),
}


def read(*texts, **how):
    return read_results(*(io.BytesIO(text.encode()) for text in texts), **how)


def scored(text, *scoring, analyse=False, **how):
    return score_session(read(text), *scoring, analyse=analyse, **how)


def boards_of(*travellers):
    """From North-South's scores. Pair 1 meets pair 101, and so on."""
    rows = (
        f"{board},{table},{100 + table},{score}"
        for board, scores in enumerate(travellers, 1)
        for table, score in enumerate(scores, 1)
    )
    return "\n".join(["board,ns,ew,score", *rows])


def earned(result, place=0, side=0):
    return [each.points[side] for each in result.boards[place].lines]
