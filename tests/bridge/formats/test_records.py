"""USEBIO, RBN, BigDeal's other formats, travellers, and the encodings that files come in."""

import string

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Board, Contract, Deal, Seat, TableResult, TrickTable, Vulnerability
from fiftytwo.bridge.formats import diagram
from fiftytwo.cards import Card, Rank, Suit
from tests.bridge.formats.boards import DEAL, essentials, losses, plain_boards, read, written
from tests.bridge.formats.test_cases import CASES

CLUB = (CASES / "club.xml").read_text(encoding="utf-8")
PACK = [Card(rank, suit) for suit in Suit for rank in reversed(Rank)]
RBN = f"""% RBN
E Spring:: teams
K Otters:Herons
B 5
H {DEAL.replace(" ", ":")}
A NN:1SP2S*P:4S^1A
1 Hopeful
P CQ328:DJ4A3
R 9

B 6
A WZ:1CA
"""


def test_usebio_has_each_board_with_its_traveller():
    [board] = read(CLUB)
    assert (board.dealer, board.vulnerability) == (Seat.EAST, Vulnerability.NS)
    assert (board.tag("Site"), board.tag("Date")) == ("Town & Gown", "2026.02.03")
    assert board.results == (
        TableResult(
            ns="1",
            ew="4",
            ns_names=("North One", "South Öne"),
            contract=Contract.parse("4SX-W"),
            lead=Card.parse("AC"),
            tricks=8,
            score=300,
        ),
        TableResult(ns="2", ew="5", passed_out=True, score=0),
        TableResult(ns="3", ew="6", awarded=(60, 40)),
    )
    assert "300" in diagram(board)


@pytest.mark.parametrize("declared", ['"text"', 'SYSTEM "secret.txt"'])
def test_usebio_expands_no_entity(declared):
    text = CLUB.replace('SYSTEM "usebio_v1_2.dtd"', f"[<!ENTITY e {declared}>]")
    with pytest.raises(FiftyTwoError, match="the entity e is refused"):
        read(text.replace("Tuesday", "&e;"))


def test_a_traveller_is_kept_or_its_loss_is_told():
    boards = read(CLUB)
    for format in ("pbn", "json", "jsonl"):
        assert read(written(boards, format))[0].results == boards[0].results
    for format in ("lin", "csv", "dup", "oneline"):
        assert "traveller" in losses(boards, format)


def test_a_traveller_turns_with_its_board():
    first = read(CLUB)[0].rotated(1).results[0]
    assert (first.ew, first.contract.declarer, first.score) == ("1", Seat.NORTH, -300)


def test_a_score_table_may_have_any_columns_in_any_order():
    [board] = read(
        f'[Deal "{DEAL}"]\n[ScoreTable "Result\\2R;-Score_EW;Own;Declarer;Contract;Score_NS"]\n'
        '10 "430" x W 3N - 9 - "y z"\nN 4S "-50"\n'
    )
    assert [(str(each.contract), each.tricks, each.score) for each in board.results] == [
        ("3NT-W", 10, -430),
        ("4S-N", 9, -50),
    ]


def test_rbn_carries_its_header_and_hands_over_but_not_its_play():
    first, second = read(RBN)
    assert (str(first.contract), first.result, first.vulnerability) == ("4S-N", 9, Vulnerability.NS)
    assert " ".join(map(str, first.play)) == "QC 3C 2C 8C JD 4D AD 3D"
    assert (first.auction[2].alerted, first.auction[4].explanation) == (True, "Hopeful")
    assert (second.number, second.deal, str(second.contract)) == (6, first.deal, "1C-W")
    assert (second.play, second.result, second.tag("Event")) == ((), None, "Spring: teams")


def test_bigdeals_formats_read_as_an_independent_writer_means_them():
    boards = plain_boards(18)
    letters = dict(zip(PACK, string.ascii_uppercase + string.ascii_lowercase, strict=True))
    ber = "".join(str(board.holder(card) + 1) for board in boards for card in PACK)
    bhg = "\r\n" + "".join(
        "".join(letters[card] for n in range(4) for card in board.deal[board.dealer.clockwise(n)])
        + "\r\n"
        for board in boards
    )
    sides = dict(zip(Vulnerability, ("-", "NS", "EW", "All"), strict=True))
    csv = "".join(
        ",".join(f'"{suit}"' for hand in board.deal for suit in str(hand).split("."))
        + f',"{board.number}","{board.dealer.letter}/{sides[board.vulnerability]}"\n'
        for board in boards
    )
    for text in (ber, bhg, csv):
        assert essentials(read(text)) == essentials(boards)


@pytest.mark.parametrize(
    ("event", "encoding"),
    [
        ("Café des Champs-Élysées", "cp1252"),
        ("Tromsø “åpen” – 2€", "cp1252"),
        ("Первенство клуба по бриджу", "cp1251"),
        ("Mistrzostwa Śląska, Łódź i Będzin", "cp1250"),
        ("Łódź ♠", "utf-8-sig"),
        ("Łódź ♠", "utf-16"),
        ("Łódź ♠", "utf-16-le"),
        ("Łódź ♠", "utf-16-be"),
    ],
)
def test_text_is_read_in_its_own_encoding(event, encoding):
    text = f'[Event "{event}"]\r\n[Deal "{DEAL}"]\r\n'
    assert read(text.encode(encoding), warn=len)[0].tag("Event") == event


def test_a_format_may_be_named_where_the_content_misleads():
    text = f'Send md|... as a link\n\n[Deal "{DEAL}"]\n'
    assert str(read(text, format="pbn", warn=len)[0].deal) == DEAL


@pytest.mark.parametrize(
    ("auction", "contract", "result", "tricks"),
    [
        ("1NT - P - 3NT - all pass", "", "+1", 10),
        ("1N P 3N X XX AP", "3NR", "=", 9),
        ("1NT Pass 3NT Pass Pass Pass Pass", "3NT", "9.0", 9),
        ("", "3NT-1", "", 8),
    ],
)
def test_ordinary_spellings_work_in_every_format(auction, contract, result, tricks):
    texts = (
        f"deal,auction,contract,declarer,result\n{DEAL},{auction},{contract},N,{result}\n",
        f'[Deal "{DEAL}"]\n[Declarer "N"]\n[Contract "{contract}"]\n[Result "{result}"]\n'
        f'[Auction "N"]\n{auction}\n',
        f'[{{"deal": "{DEAL}", "auction": "{auction}", "contract": "{contract}", '
        f'"declarer": "N", "result": "{result}"}}]',
    )
    for text in texts:
        [board] = read(text)
        assert (board.contract.name[:3], board.result) == ("3NT", tricks)


def test_the_command_says_when_hands_are_not_hidden_or_numbers_repeat(run):
    pbn = CASES / "all-pass.pbn"
    told = run("bridge", "convert", pbn, "--seat", "south", "-o", "a.pdf", "-o", "a.lin").stderr
    assert "a.lin hides no hands" in told
    assert "numbers repeat" in run("bridge", "convert", pbn, CASES / "odd-keys.lin").stderr
    assert "numbers repeat" not in run("bridge", "convert", pbn, pbn, "--renumber").stderr
    run("bridge", "convert", CASES / "odd-call.pbn", "--strict", status=2)


def test_the_true_table_of_a_freak_deal_is_not_taken_for_fillers():
    deal = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
    boards = [
        Board(
            1,
            deal,
            tricks=TrickTable.of(
                lambda seat, strain: (
                    13 * (strain.trumps is not None and (strain.trumps - seat) % 2 == 0)
                )
            ),
        )
    ]
    for format in ("pbn", "json", "csv"):
        assert read(written(boards, format)) == boards


def test_a_bare_ampersand_or_an_unknown_entity_does_not_cost_the_hands():
    [board] = read(CLUB.replace("Town &amp; Gown", "Town & Gown&nbsp;"))
    assert board.tag("Site") == "Town & Gown&nbsp;"


def test_an_rbn_diagram_with_no_whole_hand_does_not_stop_the_file():
    warnings = []
    assert read(f"% RBN\nH S:AKxx.Qxx.xxx.Kxx\n\n{RBN}", warnings.append) == read(RBN)
    assert "line 2: no hand names every card" in warnings[0]
