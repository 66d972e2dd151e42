"""Making boards, as a teacher and a director would."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import points, trick_table
from fiftytwo.bridge.formats import read_boards
from fiftytwo.bridge.sets import SetStore
from tests.web.support import button, check_looks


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
    expect(page.locator("#odds-stayman-major-fit")).to_contain_text("1 in")
    check_looks(page, "make-lessons")
    saved = dealt(page)
    assert saved.name == "Stayman, Jacoby transfers"
    transfers = [board for board in saved.boards if board.auction[2].name != "2C"]
    assert [board.case for board in transfers] == ["Invitation"] * 2 and len(saved.boards) == 6


def test_an_auction_a_form_and_a_script_each_give_odds_and_boards(page):
    page.goto("/make?way=auction&n=3")
    page.locator("[name=auction]").fill("1S")
    expect(page.locator("#shows")).to_contain_text("South has")
    page.locator("[data-call=X]").click()
    expect(page.locator("#shows")).to_contain_text("West has")
    expect(page.locator("#odds:not(.stale)")).to_contain_text("1 in")
    check_looks(page, "make-auction")
    starts = {(each.dealer.letter, *map(str, each.auction[:2])) for each in dealt(page).boards}
    assert starts == {("S", "1S", "X")}

    page.go_back()
    expect(page.locator("[name=auction]")).to_have_value("1S X")
    page.get_by_label("Hands", exact=True).check()
    page.get_by_label("South's spades").fill("7")
    # C(13,7) C(39,6) / C(52,13)
    expect(page.locator("#odds")).to_contain_text("0.8817% of all deals, counted exactly")
    page.get_by_label("South's points").fill("17-5")
    expect(page.get_by_role("alert")).to_contain_text("South's points: '17-5' must run upwards")
    expect(page.locator("[aria-invalid=true]")).to_have_attribute("name", "south-points")
    check_looks(page, "make-hands")
    page.get_by_label("South's points").fill("22+")
    expect(page.locator("#odds")).to_contain_text("1 in 53,250")
    button(page, "Edit as a script").click()
    expect(page.locator("#script")).to_have_value(re.compile(r"hcp\(south\) >= 22"))

    saved = "# 🂡\r\ncondition hcp(nrth) > 19".encode("utf-16")
    page.set_input_files("#script-file", {"name": "a.dlr", "mimeType": "", "buffer": saved})
    expect(page.locator("#marks mark")).to_have_text("nrth")
    expect(page.locator(".sample")).to_have_count(0)
    check_looks(page, "make-script")
    page.get_by_role("button", name="Line 2").click()
    page.keyboard.type("north")
    assert all(points.hcp(board.deal.north) > 19 for board in dealt(page).boards)


def test_tournament_boards_take_one_click_and_come_with_their_tables(page):
    page.goto("/make?way=tournament&n=2&event=Monday")
    boards = dealt(page).boards
    assert [(each.dealer.letter, each.tag("Event")) for each in boards] == [
        ("N", "Monday"),
        ("E", "Monday"),
    ]
    page.get_by_label("PBN").check()
    with page.expect_download() as started:
        button(page, "Download").click()
    tables = [(each.deal, each.tricks) for each in read_boards(started.value.path())]
    assert tables == [(each.deal, trick_table(each.deal)) for each in boards]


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


def test_dealing_that_is_stopped_is_kept_but_not_if_its_page_has_gone(client):
    fields = {"way": "script", "bid": True, "system": "sayc", "number of boards": 5000}
    for is_closed in (True, False):
        with client.stream("POST", "/make/deal", json=fields) as response:
            lines = map(json.loads, response.iter_lines())
            work, _ = next(lines)["work"], next(lines)
            workers = [each for each in threading.enumerate() if each.name == "work /make/deal"]
            if not is_closed:
                client.result("/stop", work=work)
                assert "of the 5,000 boards were dealt" in list(lines)[-1]["warnings"][0]
        for worker in workers:
            worker.join()
        assert len(SetStore().summaries()) == (not is_closed)
