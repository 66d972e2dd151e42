"""Studying a board: the tricks on each card, the record's mistakes, and any other line."""

import io
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import Board, Comment, PartialDeal, Position, bid_boards, review_play
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.bridge.sets import SetStore
from fiftytwo.web.boards import packed
from tests.web.support import DEAL, button, check_looks, pick_card


@pytest.fixture(scope="module")
def board():
    """Everybody plays their first legal card, which is often a mistake."""
    [bid] = bid_boards([Board(4, DEAL)])
    position = Position.of(bid)
    for _ in range(28):
        position = position.play(position.legal_cards[0])
    return replace(bid, play=position.played)


def expect_worth(page, position):
    won = position.tricks_won(position.turn)
    for card, tricks in position.card_tricks().items():
        expect(page.locator(f"[data-card='{card}'] .worth")).to_have_text(str(won + tricks))
    expect(page.locator(".worth")).to_have_count(len(position.legal_cards))


def test_a_pasted_link_is_stepped_through_and_varied(page, board):
    write_boards([board], link := io.BytesIO(), format="handviewer")
    page.goto("/study")
    check_looks(page, "study-start")
    page.get_by_label("A BBO link or a deal").fill(link.getvalue().decode().strip())
    page.keyboard.press("Enter")
    expect_worth(page, Position.of(board))
    mistakes = review_play(board).mistakes
    expect(page.locator("#tricks .mistake")).to_have_count(len(mistakes))
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect_worth(page, Position.of(board, after=6))
    check_looks(page, "study")

    page.locator("#tricks .slip").last.click()
    before = Position.of(board, after=board.play.index(mistakes[-1].card))
    expect_worth(page, before)
    pick_card(page, better := mistakes[-1].better[0])
    expect_worth(page, before.play(better))
    page.reload()
    expect_worth(page, before.play(better))
    page.get_by_label("Forward to the end").click()
    expect(page.locator("#tricks button:not(.slip)")).to_have_count(52)
    page.get_by_role("button", name="Back to the record").click()
    expect_worth(page, before)


def test_a_deal_is_entered_played_in_any_contract_and_kept(page):
    page.goto("/study")
    button(page, "Enter a deal").click()
    page.keyboard.type("sAQ1083 hJ87 d53 c1098 94.T543.KJT7.")
    button(page, "queen of clubs").click()
    check_looks(page, "study-entry")
    button(page, "Study it").click()
    expect(page.get_by_role("alert")).to_have_text("East has 11 cards, and needs 13 or none.")
    page.keyboard.type("J4 K7652.Q9.Q94.653")
    page.get_by_label("Vulnerable").select_option("all")
    button(page, "Study it").click()
    expect(page.locator("#outcome")).to_contain_text("East takes 11 tricks makes +1, +650")
    page.get_by_label("South takes 6 tricks in S").click()
    expect(page.locator("#outcome")).to_contain_text("South takes 6 tricks 1 down, −100")
    button(page, "Keep it").click()
    page.wait_for_url("**/sets/1*")
    assert SetStore().open(1).boards == [Board(1, DEAL, "N", "all")]


def test_a_set_is_shown_to_a_class_whatever_its_boards_lack(page):
    remarks = ["Plan the play.", "After card 1: Why not a \\H?"]
    boards = [
        Board(1, DEAL, contract="4H-E", play="KS", commentary=tuple(map(Comment, remarks))),
        Board(2, DEAL, contract="4H-E", play="KS AH"),
        Board(3, PartialDeal([None, None, "AKQ2.K32.Q32.J32", None])),
    ]
    SetStore().create("Class", boards)
    page.goto("/study?set=1")
    page.get_by_label("The hands that are shown").select_option("S")
    expect(page.locator("[data-card]")).to_have_count(13)
    expect(page.locator("#text")).to_have_text("Plan the play.")
    pick_card(page, "KS")
    expect(page.locator("#text .now").get_by_label("hearts")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(12 + 13)
    pick_card(page, "JS")
    with page.expect_navigation(url=lambda url: "line" not in url and "after=2" in url):
        button(page, "Save this play").click()
    assert list(map(str, SetStore().open(1).boards[0].play)) == ["KS", "JS"]

    page.get_by_label("Next board").click()
    expect(page.locator("h1")).to_have_text("Board 2")
    expect(page.locator("[data-card]")).to_have_count(13)
    page.get_by_label("The hands that are shown").select_option("")
    expect(page.locator("#tricks")).to_contain_text("was a revoke")
    page.get_by_label("Forward to the end").click()
    expect(page.locator("[data-seat=W] button")).to_have_count(1)

    page.get_by_label("Go to a board").select_option(label="Board 3")
    expect(page.locator("card-table")).to_contain_text("It takes all four hands to play")
    page.get_by_role("link", name="Edit").click()
    button(page, "Deal again").click()
    button(page, "Deal").click()
    expect(page.locator("card-table [data-card]")).to_have_count(52)


def test_the_link_to_share_holds_the_board(client, board):
    link = client.result("/study/link", board=packed(board))["link"]
    [read] = read_boards(io.BytesIO(link.encode()))
    assert (read.deal, read.play) == (board.deal, board.play)


@pytest.mark.parametrize("query", ["board=abc", "set=7", "set=x"])
def test_a_bad_link_says_so(client, query):
    response = client.get(f"/study?{query}")
    assert response.status_code == 400 and "cannot be shown" in response.text
