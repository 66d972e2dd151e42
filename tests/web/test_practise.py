"""Practising: a board is bid and played by keyboard, and then reviewed."""

import json
import re

from playwright.sync_api import expect

from fiftytwo.bridge import Board, Deal
from fiftytwo.bridge.sets import SetStore
from fiftytwo.web.boards import packed
from tests.web.support import DEAL, NASTY, check_looks


def test_a_topics_board_is_bid_played_and_reviewed(page):
    def await_turn(words):
        expect(page.locator("#prompt")).to_contain_text(words)

    page.goto("/practise")
    check_looks(page, "practise-topics")
    page.goto(page.get_by_role("link", name="Stayman").first.get_attribute("href") + "&seed=1")
    await_turn("Your call")
    page.get_by_label("Play quickly").check()
    page.keyboard.type("7n")
    expect(page.locator("#auction td").nth(3)).to_have_text("7NT")
    page.get_by_role("button", name="Take back").click()
    await_turn("Your call")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#advice")).to_contain_text("1NT")
    page.keyboard.type("1n")
    expect(page.locator("#auction dd").nth(1)).to_contain_text("Stayman")
    await_turn("Your call")
    page.locator("#choices summary").click()
    expect(page.locator("#choices dt")).to_have_count(3)
    expect(page.locator("card-table [data-card]")).to_have_count(13)
    check_looks(page, "practise-bidding")
    page.keyboard.type("7n")

    for played in (1, 3):
        expect(page).to_have_url(re.compile(f"played=(..){{{played}}}(&|$)"))
        await_turn("Your card")
        page.locator("card-table button").first.press("Enter")
    expect(page).to_have_url(re.compile("played=(..){4}"))
    page.reload()
    await_turn("Your card")
    page.get_by_role("button", name="Review now").click()
    expect(page.locator("#result")).to_contain_text(re.compile(r"7NT.* by South, \d down"))
    expect(page.locator("#calls .bad").first).to_contain_text("The system calls 2")
    check_looks(page, "practise-review")
    page.locator("#study").click()
    expect(page.locator("#tricks button").nth(3)).to_be_visible()
    page.go_back()
    page.locator("#onward").click()
    expect(page.locator("#number")).to_have_text("Board 2")


def test_the_page_is_sent_no_hidden_card(client):
    game = {"board": packed(Board(3, DEAL)), "calls": ["2S", "P", "P", "P"]}
    deal = Deal.parse(DEAL)
    for played, hidden in (([], "NEW"), (["AH"], "EW")):
        sent = json.dumps(client.result("/practise/show", **game, played=played))
        cards = {str(card) for seat in hidden for card in deal[seat]} - {*played, "2S"}
        assert [card for card in cards if f'"{card}"' in sent] == []


def test_a_sets_boards_are_played_in_turn(client):
    saved = SetStore().create(NASTY, [Board(9, DEAL, auction="P P 2S P P P")])
    assert "<img src=x" not in client.get(f"/practise/table?set={saved.id}").text
    assert client.result("/practise/deal", set=saved.id)["calls"] == []
    game = client.result("/practise/deal", set=saved.id, bid=True)
    assert client.result("/practise/computer", **game)["hands"]["W"] == 12
    assert "no more boards" in client.refusal("/practise/deal", set=saved.id, number=2)
    assert "West does not hold" in client.refusal("/practise/show", **game, played=["AS"])
