"""Asking a question: the page's answers are the library's, and lead to their deals."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import Board, Seat, System, rank_leads
from fiftytwo.web.boards import study_link
from fiftytwo.web.work import Work
from tests.bridge.analysis.support import QUICK
from tests.web.support import DEAL, check_looks, pick_card

HAND = "3.KQJ98642.Q7.T9"  # West's, with the eight hearts that QUICK asks for


def test_a_lead_is_ranked_stopped_and_followed_to_a_deal(page, server, monkeypatch):
    def wait_to_be_stopped(work, at, partial):
        # A quick machine would solve every deal before the button was pressed.
        if at.done >= 30:
            work.send(partial())
            work.stop.wait(60)

    monkeypatch.setattr(Work, "progress", wait_to_be_stopped)
    page.goto("/ask")
    expect(page.locator("#wanting")).to_have_text("Give the 13 cards of your hand.")
    page.get_by_label("Your hand").first.fill(HAND[:-1])
    expect(page.locator("#wanting")).to_have_text("Give 1 more card of your hand.")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    for key in ["ArrowDown"] * 3 + ["ArrowRight"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("[name=hand]")).to_have_value(HAND)
    page.locator("[name=contract]").fill("7S")
    page.locator("#more summary").click()
    page.locator("[name=condition]").fill(QUICK)
    page.get_by_label("Deals to try").select_option("2000")
    page.get_by_role("button", name="Find the best lead").click()
    expect(page.locator("#clear")).to_contain_text(re.compile(r"So far, on ([3-9]\d|\d{3})"))
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#samples article")).to_have_count(2)
    check_looks(page, "ask-lead")

    kept = dict(parse_qsl(urlsplit(page.url).query))
    solved = int(kept["solved"])
    assert solved < 2000
    condition = System.load().assume("", known=[Seat.WEST]).script.where(QUICK)
    found = rank_leads(HAND, "7S-S", condition, solved, seed=int(kept["seed"]))
    chances = sorted((f"{each.chance.mean:.1%}" for each in found.standings), reverse=True)
    assert sorted(page.locator("#standings strong").all_inner_texts(), reverse=True) == chances

    page.locator("#measures").get_by_label("Tricks").check()
    expect(page.locator("#verdict")).to_contain_text("For tricks")
    page.locator("#standings button").last.click()
    expect(page.locator("#samples h3").first).to_contain_text("does better on")
    page.locator("#samples a").first.click()
    expect(page.locator("card-table .middle .card")).to_have_count(1)
    page.go_back()
    expect(page.locator("#clear")).to_contain_text(f"on {solved:,} deals")
    expect(page.locator("#verdict")).to_contain_text("For tricks")


def test_a_card_comes_from_study_and_a_hand_is_counted(page):
    board = Board(4, DEAL, contract="4H-E", play="6S JS AS")
    page.goto(study_link(board, 1))
    page.locator("#controls").get_by_role("link", name="Ask").click()
    expect(page.locator("[name=hand]")).to_have_value("94.T543.KJT7.QJ4")
    pick_card(page, "JS")
    expect(page.locator("#wanting")).to_have_text("Give the card that North played.")
    page.locator("[name=played]").focus()
    page.locator("[data-entry=played]").get_by_label("ace of spades").click()
    expect(page.locator("#wanting")).to_contain_text("Ready")
    page.get_by_label("Count", exact=True).check()
    expect(page.locator("#count section").first).to_contain_text("High-card points7")
    check_looks(page, "ask-count")


def test_contracts_and_a_strategy_are_compared(client):
    contracts = "4S; 3NT by north; hcp(south) > 12 ? 6S : 4S"
    form = {"question": "contract", "contracts": contracts, "condition": QUICK, "deals": "6"}
    found = client.result("/ask/answer", form=form, seed=1)
    assert {each["label"] for each in found["standings"]} == {"4♠-S", "3NT-N", "Strategy"}
    asked = {"form": form, "seed": 1, "solved": 6, "by": "imps", "one": "4S-S", "other": "3NT-N"}
    spades, notrump = client.result("/ask/deals", **asked)["sides"][0]["sample"]["outcomes"]
    assert (spades["contract"]["name"], notrump["contract"]["declarer"]) == ("4S", "N")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hand": "AKZ.Q.J.T"}, "'Z' is not a rank"),
        ({"auction": "1NT 1C P"}, "1C"),
        ({"condition": 'include "secret.dlr"'}, "include"),
        ({"north-points": "30+", "south-points": "20+"}, "[Nn]o deal"),
        ({"question": "card", "dummy": HAND}, "3S"),
        ({"question": "contract", "contracts": "4S"}, "at least two"),
        ({"deals": "5001"}, "from 1 to 5,000"),
    ],
)
def test_a_bad_question_is_refused(client, fields, words):
    form = {"hand": HAND, "contract": "4S"} | fields
    assert re.search(words, client.refusal("/ask/answer", form=form, seed=1))
