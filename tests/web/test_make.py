"""Making boards, as a teacher and a director would."""

import re

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import points
from fiftytwo.bridge.sets import SetStore
from tests.web.support import check_looks


def dealt(page):
    page.locator("#deal").click()
    page.wait_for_url(re.compile(r"/sets/\d+"))
    return SetStore().open(SetStore().summaries()[0].id)


def test_topics_are_dealt_in_their_shares(page):
    page.goto("/make")
    expect(page.locator("#deal")).to_be_disabled()
    page.get_by_role("button", name="Stayman").click()
    page.get_by_label("Find a topic").fill("jacoby tr")
    page.keyboard.press("Enter")
    page.get_by_label("Share of Stayman").fill("2")
    for case in ("Sign-off", "Choice of games", "Six-card suit"):
        page.get_by_label(case).uncheck()
    page.get_by_label("Boards", exact=True).fill("6")
    expect(page.locator("#chosen output")).to_have_text(["4 boards", "2 boards"])
    page.reload()
    expect(page.locator(".sample")).to_have_count(4)
    check_looks(page, "make-lessons")
    saved = dealt(page)
    assert saved.name == "Stayman, Jacoby transfers"
    transfers = [board for board in saved.boards if board.auction[2].name != "2C"]
    assert [board.case for board in transfers] == ["Invitation"] * 2 and len(saved.boards) == 6


def test_an_auction_is_typed_or_picked(page):
    page.goto("/make?way=auction&n=3")
    page.locator("[name=auction]").fill("1S")
    expect(page.locator("#shows")).to_contain_text("South has")
    page.locator("[data-call=X]").click()
    expect(page.locator("#shows")).to_contain_text("West has")
    expect(page.locator("#odds:not(.stale)")).to_contain_text("1 in")
    check_looks(page, "make-auction")
    starts = {(each.dealer.letter, *map(str, each.auction[:2])) for each in dealt(page).boards}
    assert starts == {("S", "1S", "X")}


def test_the_odds_follow_the_form_which_becomes_a_script(page):
    page.goto("/make?way=hands")
    page.get_by_label("South's spades").fill("7")
    # C(13,7) C(39,6) / C(52,13)
    expect(page.locator("#odds")).to_contain_text("0.8817% of all deals, counted exactly")
    page.get_by_label("South's points").fill("17-5")
    expect(page.get_by_role("alert")).to_contain_text("South's points: '17-5' must run upwards")
    page.get_by_label("South's points").fill("22+")
    expect(page.locator("#odds")).to_contain_text("1 in 53,250")
    check_looks(page, "make-hands")
    page.get_by_role("button", name="Edit as a script").click()
    expect(page.locator("#script")).to_have_value(re.compile(r"hcp\(south\) >= 22"))
    assert all(points.hcp(board.deal.south) >= 22 for board in dealt(page).boards)


def test_a_script_shows_its_error_in_place(page):
    page.goto("/make?way=script")
    page.get_by_label("Start from an example").select_option("stayman")
    expect(page.locator(".sample")).to_have_count(4)
    page.locator("#script").fill("# 🂡\ncondition hcp(nrth) > 3")
    expect(page.locator("#marks mark")).to_have_text("nrth")
    expect(page.locator("#remarks")).to_contain_text("Line 2")
    check_looks(page, "make-script")


def test_tournament_boards_take_one_click(page):
    page.goto("/make?way=tournament")
    boards = dealt(page).boards
    assert [board.dealer.letter for board in boards] == list("NESW" * 4)
    assert len({board.deal for board in boards}) == 16


@pytest.mark.parametrize("field", ["script", "system"])
def test_the_page_can_name_no_file(client, tmp_path, field):
    (file := tmp_path / "own.dlr").write_text("condition hcp(north) > 20")
    given = {"script": f'include "{file.as_posix()}"', "system": str(file)}[field]
    fields = {"way": "script", "bid": True, "number of boards": 1, field: given}
    assert re.search("include|no system", client.refusal("/make/deal", **fields), re.I)
    assert SetStore().summaries() == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"way": "tournament", "number of boards": 5001}, "from 1 to 5,000"),
        ({"way": "lessons", "shares": {"nothing": 1}}, "no lesson 'nothing'"),
        ({"way": "auction", "auction": "2S-1H"}, "not higher than 2S"),
        ({"way": "hands", "north-points": "30+", "south-points": "20+"}, "[Nn]o deal"),
    ],
)
def test_what_cannot_be_dealt_is_refused_in_words(client, fields, message):
    assert re.search(message, client.refusal("/make/deal", **{"number of boards": 1} | fields))
