"""Studying a board: the tricks on each card, the record's mistakes, and any other line."""

import io
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import Board, PartialDeal, Position, bid_boards, review_play
from fiftytwo.bridge.formats import write_boards
from fiftytwo.web.boards import study_link
from tests.web.support import DEAL, check_looks, pick_card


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

    page.locator("#mistakes button").last.click()
    before = Position.of(board, after=board.play.index(mistakes[-1].card))
    expect_worth(page, before)
    pick_card(page, better := mistakes[-1].better[0])
    expect_worth(page, before.play(better))
    page.reload()
    expect_worth(page, before.play(better))
    page.get_by_label("Forward to the end").click()
    expect(page.locator("#tricks button")).to_have_count(52)
    page.get_by_role("button", name="Back to the record").click()
    expect_worth(page, before)


def test_a_board_with_no_contract_is_played_in_par_or_any_other(page):
    page.goto(study_link(Board(4, DEAL)))
    expect(page.locator("#outcome")).to_contain_text("East takes 11 tricks makes +1, +650")
    page.get_by_label("South takes 6 tricks in S").click()
    expect(page.locator("#outcome")).to_contain_text("South takes 6 tricks 1 down, −100")


def test_a_revoke_ends_the_study_of_the_record(page):
    page.goto(study_link(Board(4, DEAL, contract="4H-E", play="KS AH")))
    expect(page.locator("#mistakes")).to_contain_text("was a revoke")
    page.keyboard.press("End")
    expect(page.locator("[data-seat=W] button")).to_have_count(1)


def test_one_hand_is_shown_without_play(page):
    page.goto(study_link(Board(1, PartialDeal([None, None, "AKQ2.K32.Q32.J32", None]))))
    expect(page.locator("card-table")).to_contain_text("It takes all four hands to play")
    page.get_by_role("button", name="Keep as a set").click()
    page.get_by_role("button", name="Deal again").click()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("card-table [data-card]")).to_have_count(52)


@pytest.mark.parametrize("query", ["board=abc", "set=7", "set=x"])
def test_a_bad_link_says_so(client, query):
    response = client.get(f"/study?{query}")
    assert response.status_code == 400 and "cannot be shown" in response.text
