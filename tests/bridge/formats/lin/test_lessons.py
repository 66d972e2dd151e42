"""Lessons, links and matches, which use far more of LIN than a hand download does."""

import textwrap
from dataclasses import replace
from urllib.parse import quote

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Board, Comment, Contract, Deal, Seat, Strain
from fiftytwo.bridge.formats import BadBoardError
from tests.bridge.formats.boards import DEAL, losses, plain_boards, read, written
from tests.bridge.formats.lin.test_lin import HANDS, LINE

SOUTH, WEST, NORTH = HANDS.split(",")
LINK = "https://www.bridgebase.com/tools/handviewer.html?"
FIELDS = f"{LINK}s={SOUTH}&w={WEST}&n={NORTH}"
GAME = f"md|3{HANDS}|mb|1Sp4Sppp|"


def cards(board):
    return " ".join(map(str, board.play))


def said(board):
    return [comment.text for comment in board.commentary]


def test_hands_revealed_step_by_step_make_one_deal():
    [board] = read(
        f"qx|intro|md|2{SOUTH}|sv|b|at|Your hand.|pg||qx|dummy|md|0,,{NORTH}|pg||"
        "md|0,sj,0,0|nt|The jack falls.|pg||md|0,hak62da862cak72|"
    )
    assert (str(board.deal), board.dealer) == (DEAL, Seat.WEST)
    assert said(board) == ["Your hand.", "The jack falls."]


def test_a_deal_laid_out_again_with_more_hands_is_the_same_board():
    [board] = read(f"md|3{SOUTH}|mb|1Sp|nt|Your call?|pg||md|3{HANDS}|mb|1Sp4Sppp|")
    assert (str(board.deal), str(board.contract)) == (DEAL, "4S-N")


def test_another_lie_of_the_cards_is_another_board():
    first, second = read(GAME + "at|As dealt.|pg||md|0,s9|pg||md|0,,,sj|nt|Suppose instead.|")
    assert str(first.deal) == DEAL
    assert str(second.deal[Seat.EAST]) == "J4.T543.KJT7.QJ4"
    assert second.auction == first.auction
    assert "Suppose instead." in said(second)[-1]


def test_new_deals_with_no_dealer_are_not_taken_for_amendments():
    boards = plain_boards(3)
    text = written(boards, "lin").decode()
    for digit in "1234":
        text = text.replace(f"md|{digit}", "md|0")
    assert read(text) == boards


def test_a_rewind_keeps_the_last_line_and_all_the_text():
    [board] = read(
        GAME + "pc|cq|pc|c3|pc|c2|pc|c8|nt|Too passive.|mc|9|pg||up|52|nt|Again.|pc|djd4dad3|"
    )
    assert (cards(board), board.result) == ("JD 4D AD 3D", None)
    assert said(board) == ["After call 6: Too passive.", "After call 6: Again."]


def test_calls_taken_back_take_the_play_with_them():
    [board] = read(GAME + "pc|cq|ub|4|mb|2Sppp|")
    assert (str(board.contract), board.play) == ("2S-N", ())


def test_a_bare_suit_is_its_lowest_card_and_a_bare_rank_follows_suit():
    assert cards(read(GAME + "pc|cq|pc|c|pc|k|pc|c|pc|ha|pc|hhh|")[0]) == "QC 3C KC 8C AH 7H 3H 9H"


def test_pages_without_a_deal_lend_their_text_to_a_board():
    [board] = read(
        f"qx|title|at|Welcome.|pg||qx|blank|md|1|nt|Ready?|mb|1Np|pg||qx|o4|{GAME}"
        "qx|lead|pc|cq|pg||qx|end|nt|Goodbye.|"
    )
    assert (board.number, cards(board)) == (4, "QC")
    assert [text.rpartition(": ")[2] for text in said(board)] == ["Welcome.", "Ready?", "Goodbye."]


def test_text_codes_become_plain_text():
    [board] = read(
        f"md|3{HANDS}|NT|^b@2^*BPlan^*N @- lead {{@sA}}^^@. see ^*Hhttp://a.example,this|"
        "lg|3|AT|^*n, or ask@@club 2@^3|"
    )
    assert said(board) == ["Plan — lead \\SA\n• see this, or ask@club 2^3"]


@pytest.mark.parametrize("text", ["a^b ^^ @- @@ @^a", "bob@club.example at @7 {sharp}"])
def test_text_that_looks_like_a_code_stays_text(text):
    board = Board(1, Deal.parse(DEAL), commentary=(Comment(text),))
    assert said(read(written([board], "lin"))[0]) == [text]


@pytest.mark.parametrize(
    "diagram", ["SAKxxHQxxDxxxCKxx", "SAK2,SQ,S43", f"{SOUTH},SJ", "SAA2H?", f"{SOUTH},{SOUTH}"]
)
def test_a_diagram_of_some_cards_does_not_stop_a_lesson(diagram):
    warnings = []
    boards = read(f"qx|1|md|1{diagram}|at|Look.|qx|2|{GAME}", warnings.append)
    assert str(boards[-1].deal) == DEAL
    assert said(boards[0]) == ["Look."]
    assert "hands that are not whole are left out" in warnings[0]


def test_an_impossible_deal_is_an_error_even_in_a_lesson():
    with pytest.raises(BadBoardError, match="more than once"):
        read(f"md|1{SOUTH},{SOUTH},{NORTH}|at|Look.|")


def test_a_hand_is_filled_only_with_exactly_what_it_lacks():
    assert str(read(f"md|1{HANDS},S94|at|Look.|")[0].deal) == DEAL


@pytest.mark.parametrize(
    "change",
    [
        lambda text: quote(text, safe=","),
        lambda text: "%% a | comment\n" + text,
        lambda text: text.replace("mb|", "MB|").replace("pc|", "n^|1|Pc|"),
        *(
            lambda text, width=width, margin=margin: textwrap.indent(
                "\n".join(text[at : at + width] for at in range(0, len(text), width)), margin
            )
            for width in (7, 30, 72)
            for margin in ("", "> ")
        ),
    ],
)
def test_what_mail_and_browsers_do_changes_nothing(change):
    text = f"md|2{HANDS}|sv|n|mb|1N|mb|p|mb|3N|mb|p|mb|p|mb|p|pc|SA|pc|S4|pc|S2|pc|SJ|mc|10|pg||"
    assert read(change(text)) == read(text)


@pytest.mark.parametrize("damage", ["pg| ", "nt|Look at this ", "mb|"])
def test_a_lost_bar_does_not_cost_the_deal_after_it(damage):
    assert str(read(f"qx|o1|{damage}{GAME}", len)[0].deal) == DEAL


def test_a_call_lost_to_a_stray_bar_cannot_change_the_declarer():
    warnings = []
    [board] = read(f"md|3{HANDS}|mb|p|mbb|1C|mb|1N|mb|p|mb|p|mb|p|", warnings.append)
    assert (board.contract, len(board.auction)) == (None, 1)
    assert warnings


def test_a_flaw_costs_only_its_item_and_many_are_summed_up():
    warnings = []
    boards = read(LINE.replace("mc|11", "mc|14") * 10, warnings.append)
    assert boards == [replace(read(LINE)[0], result=None)] * 10
    assert "line 3: board 7: '14' is not a result" in warnings[2]
    assert warnings[3:] == [
        "the input, the result is left out in 7 more places, the last on line 10"
    ]


def test_a_link_with_no_dealer_is_dealt_by_north():
    assert read(f"{FIELDS}&b=2")[0].dealer is Seat.NORTH


def test_a_link_may_have_comments_a_contract_or_an_ending():
    [board] = read(f"{FIELDS}&a=-4sxn&p={{Lead}}{{+ high}}cq")
    assert (str(board.contract), cards(board), said(board)) == ("4SX-N", "QC", ["Lead high"])
    [ending] = read(f"{LINK}n=saqh2&e=skjha&s=s3h3da&w=s54h4&a=-sh&p=da")
    for board in (ending, *read(written([ending], "lin")), *read(written([ending], "pbn"))):
        assert (board.tag("Leader"), board.strain, cards(board)) == ("S", Strain.HEARTS, "AD")


def test_a_link_may_be_wrapped_or_encoded_twice():
    link = written(read(LINE), "handviewer").decode().strip()
    wrapped = "\n".join(link[at : at + 72] for at in range(0, len(link), 72))
    assert read(f"Look:\n{wrapped}\n\nThanks\n") == read(link.replace("%", "%25")) == read(LINE)


@pytest.mark.parametrize(
    ("link", "why"),
    [
        (f"{LINK}bbo=y&myhand=M-123-456", "only says where on BBO's site"),
        (f"{LINK}linurl=https://a.example/b.lin", "only says where"),
        ("https://short.example/abc", "a short link"),
    ],
)
def test_a_link_without_cards_says_why(link, why):
    with pytest.raises(FiftyTwoError, match=why):
        read(link)


def test_results_without_auctions_go_through_the_header_of_a_match():
    def played(board, room, contract, result):
        board = replace(board, contract=Contract.parse(contract), result=result)
        return board.with_tag("Room", room).with_tag("HomeTeam", "A").with_tag("VisitTeam", "B")

    one, two, three = plain_boards(3)
    boards = [played(one, "Open", "3NT-W", 11), played(two, "Closed", "7DX-S", 7), three]
    again = read(written(boards, "lin"))
    assert losses(boards, "lin") == ""
    assert [(b.contract, b.result, b.tag("Room"), b.tag("HomeTeam")) for b in again] == [
        (b.contract, b.result, b.tag("Room"), b.tag("HomeTeam")) for b in boards
    ]
