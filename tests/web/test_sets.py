"""Working on a set: opening, editing, undoing, downloading, and losing nothing."""

import io
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import Board, Comment, Seat, trick_table
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.bridge.sets import BoardSpec, SetStore
from fiftytwo.web.areas.handouts import HANDOUTS
from fiftytwo.web.boards import packed
from tests.web.support import DEAL, NASTY, SIZES, button, check_looks, pick_card


@pytest.fixture(scope="module")
def entries():
    return list(BoardSpec(lessons={"stayman": 1}).deal(8, seed=1))


@pytest.fixture
def saved(entries):
    return SetStore().create("Tuesday class", entries)


def stored(page, id=1):
    expect(page.locator("#saved")).to_have_text(re.compile("· saved"))
    return SetStore().open(id)


def test_a_file_is_opened_and_its_words_stay_text(page):
    board = Board(3, DEAL, auction="1D P", case=NASTY, commentary=NASTY).with_tag("North", NASTY)
    write_boards([board, replace(board, number=4)], file := io.BytesIO(), format="json")
    page.goto("/sets")
    upload = {"name": "<b>week.json", "mimeType": "application/json", "buffer": file.getvalue()}
    page.set_input_files("[type=file]", {**upload, "buffer": b"no boards here"})
    expect(page.get_by_role("alert")).to_contain_text("<b>week.json")
    page.set_input_files("[type=file]", upload)
    expect(page.get_by_label("The set's name")).to_have_value("<b>week")
    expect(page.get_by_role("option").first).to_contain_text(NASTY)
    page.locator("#study").click()
    expect(page.get_by_label("The board's text")).to_have_text(NASTY)
    expect(page.locator("[data-seat=N] .plate")).to_contain_text(NASTY)


def test_boards_are_edited_moved_undone_and_dealt_again(page, saved):
    first = saved.boards[0]
    ours, theirs = (str(next(iter(first.deal[seat]))) for seat in "NW")
    page.goto("/sets/1")
    check_looks(page, "editor")
    pick_card(page, ours)
    pick_card(page, theirs)
    swapped = stored(page).boards[0]
    assert swapped.holder(ours) is Seat.WEST
    solved = trick_table(swapped.deal)
    expect(page.locator("#table tbody td")).to_have_text(
        [str(solved[seat, strain]) for seat in "NSEW" for strain in ("C", "D", "H", "S", "NT")]
    )

    page.get_by_label("Text").fill("Count your winners. ")
    page.locator("bridge-auction button").nth(2).click()
    page.get_by_label("What this call shows").fill("Asks for a major")
    page.get_by_label("Alert").check()
    board = stored(page).boards[0]
    assert board.commentary == (Comment("Count your winners."),)
    assert (str(board.auction[2]), board.auction[2].explanation) == ("2C!", "Asks for a major")

    button(page, "Bid again from here").click()
    page.get_by_label("Level 3").click()
    page.locator("[data-call='3NT']").click()
    for _ in range(3):
        page.locator("[data-call=Pass]").click()
    assert str(stored(page).boards[0].contract) == "3NT-S"

    rows = page.locator("#boards [role=option]")
    rows.nth(0).drag_to(rows.nth(2))
    expect(rows.nth(2)).to_have_attribute("aria-selected", "true")
    page.locator("#boards").press("Shift+ArrowDown")
    assert [board.number for board in stored(page).boards][:5] == [2, 3, 4, 1, 5]
    button(page, "Remove this board").click()
    expect(rows).to_have_count(7)

    page.reload()
    while stored(page).undoes:
        page.keyboard.press("Control+z")
    assert stored(page).boards == saved.boards

    rows.first.click()
    expect(page.locator("#board-name")).to_have_text("Board 1")
    button(page, "Deal again").click()
    button(page, "Deal").click()
    old, new = saved.boards[0], stored(page).boards[0]
    assert new.deal != old.deal and (new.case, new.auction[2].name) == (old.case, "2C")
    button(page, "Whole set").click()
    check_looks(page, "editor-tools")
    page.get_by_role("button", name="Everyone declares").click()
    assert {board.contract.declarer for board in stored(page).boards[:4]} == set(Seat)


def test_a_long_list_shows_any_board(page):
    SetStore().create("Long", [Board(number, DEAL) for number in range(1, 301)])
    page.goto("/sets/1")
    page.locator("#boards").press("End")
    for size in ("phone", "laptop"):
        page.set_viewport_size(SIZES[size])
        page.locator("#boards").press("ArrowUp")
        expect(page.locator("#boards [aria-selected=true]")).to_be_in_viewport()
        expect(page.locator("[aria-posinset='295']")).to_be_attached()
    expect(page.locator("#board-name")).to_have_text("Board 298")
    assert page.locator("#boards [role=option]").count() < 60


def test_neither_a_second_tab_nor_a_lost_server_loses_words(tabs, saved, faults):
    page, other = tabs.new_page(), tabs.new_page()
    for each in (page, other):
        each.goto("/sets/1")
    page.get_by_label("Title").fill("From the first tab")
    expect(other.get_by_label("Title")).to_have_value("From the first tab")
    other.close()

    SetStore().save(stored(page), "Rename the set", name="Renamed elsewhere")
    page.get_by_label("Text").fill("Typed meanwhile")
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(page.get_by_label("Text")).to_have_value("Typed meanwhile")
    button(page, "Save what I typed").click()
    now = stored(page)
    assert (now.name, now.boards[0].commentary[0].text) == ("Renamed elsewhere", "Typed meanwhile")

    page.route("**/edit", lambda route: route.abort())
    page.get_by_label("Text").fill("Typed in the dark")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator("#saved")).to_contain_text("not saved")
    assert "ERR_FAILED" in faults.pop()
    page.unroute("**/edit")
    button(page, "Save what I typed").click()
    assert stored(page).boards[0].commentary[0].text == "Typed in the dark"


def test_a_set_is_deleted_restored_previewed_and_downloaded(page, saved):
    page.goto("/sets")
    check_looks(page, "sets")
    page.get_by_label("Delete Tuesday class").click()
    expect(button(page, "Undo")).to_be_visible()
    page.get_by_text("Deleted, and kept").click()
    page.get_by_label("Restore Tuesday class").click()
    page.get_by_label("Download Tuesday class").click()
    expect(page.frame_locator("iframe").get_by_text("Tuesday class").last).to_be_visible()
    check_looks(page, "download")
    page.get_by_label("Quiz for tablets").check()
    expect(page.frame_locator("iframe").locator("#box")).to_be_visible()
    page.get_by_label("PBN").check()
    expect(page.locator("#preview pre")).to_contain_text('[Board "8"]')
    with page.expect_download() as started:
        button(page, "Download").click()
    assert started.value.suggested_filename == "Tuesday class.pbn"
    assert [each.deal for each in read_boards(started.value.path())] == [
        each.deal for each in saved.boards
    ]


@pytest.mark.parametrize("kind", HANDOUTS)
def test_every_handout_is_made(client, saved, kind):
    assert client.result("/sets/1/preview", kind=kind, boards="1")["shown"] == 1
    file = client.get(client.result("/sets/1/write", kind=kind, boards="1")["url"]).content
    if "type" in HANDOUTS[kind].options:
        assert file.startswith(b"%PDF")
        shown = client.get(client.result("/sets/1/write", kind=kind, boards="1", print=True)["url"])
        assert shown.headers["content-type"] == "application/pdf"
    elif kind not in ("quiz", "text"):
        assert next(read_boards(io.BytesIO(file))).deal == saved.boards[0].deal


@pytest.mark.parametrize("tool", ["analyse", "bid", "renumber", "fit", "S"])
def test_the_whole_set_is_changed(client, entries, tool):
    board = Board(2, DEAL, "N", auction="1S P P P" * (tool == "S"))
    SetStore().create("One", [board])
    client.result("/sets/1/all", revision=1, tool=tool)
    [new] = SetStore().open(1).boards
    assert {
        "analyse": new.par,
        "bid": new.contract,
        "renumber": new.number == 1,
        "fit": new.dealer is Seat.EAST,
        "S": str(new.contract) == "1S-S",
    }[tool]


def test_boards_are_gathered_from_other_sets_and_links(client, saved):
    SetStore().create("Next week", [Board(5, DEAL)])
    client.result("/sets/2/borrow", revision=1, source=1, boards="2-3,8")
    client.result("/study/keep", board=packed(saved.boards[0]), into=2)
    assert "no board 99" in client.refusal("/sets/2/only", revision=3, boards="6,99")
    client.result("/sets/2/only", revision=3, boards="6,8-9")
    gathered = SetStore().open(2)
    assert gathered.boards == [
        replace(saved.boards[place], number=number) for place, number in ((1, 6), (7, 8), (0, 9))
    ]
    assert gathered.entries[0].spec == saved.entries[1].spec
