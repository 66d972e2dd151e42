"""The first screen, and the components that the areas share."""

import pytest
from playwright.sync_api import expect

from fiftytwo.bridge import Board, Position, analyse_boards, bid_boards
from fiftytwo.errors import FiftyTwoError
from fiftytwo.web.boards import board_json, packed, position_json, unpacked
from fiftytwo.web.pages import PLACES
from tests.web.support import DEAL, check_looks, pick_card

SHOW = """async ([board, position, worth]) => {
    const [{ CardTable }, { BridgeAuction, BiddingBox }, small, { h, fill, find }, { cardFace }] =
        await Promise.all(["table", "auction", "diagram", "dom", "cards"].map(
            (name) => import(`/static/shared/${name}.js`)));
    const [table, auction, box] = [new CardTable(), new BridgeAuction(), new BiddingBox()];
    const side = [auction, box, small.diagram(board, "Board 4"), small.trickTable(board.table)];
    const stacked = ["KS", "QH", "JC", "TD", "5S"].map((card) => cardFace(card, { stacked: true }));
    fill(find("main"), h("div", { class: "split" },
        h("div", { class: "stack" }, table, h("div", { class: "row" }, stacked)),
        h("div", { class: "panel stack" }, side, small.parText(board.par))));
    table.show({ ...board, ...position, hands: { ...position.hands, E: 12 }, worth });
    auction.show(board);
    box.show(["Pass", "X", "6NT", "7C", "7NT"]);
    window.picked = [];
    table.addEventListener("card", (event) => picked.push(event.detail));
    box.addEventListener("call", (event) => picked.push(event.detail));
}"""


@pytest.fixture(scope="module")
def board():
    return next(analyse_boards(bid_boards([Board(4, DEAL)])))


def test_the_first_screen_leads_to_every_area(page):
    page.goto("/")
    check_looks(page, "home")
    for place in PLACES:
        page.get_by_role("navigation", name="Areas").get_by_text(place.label).click()
        expect(page.locator(".bar [aria-current=page]")).to_have_text(place.label)
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_cards_and_calls_are_picked_by_pointer_and_by_key(page, board):
    position = Position.of(board.full_deal, "NT", "north").play("3S 4S")
    worth = {str(card): tricks for card, tricks in position.card_tricks().items()}
    page.goto("/")
    page.evaluate(SHOW, [board_json(board), position_json(position), worth])
    check_looks(page, "components")
    expect(page.locator("card-table button")).to_have_count(5)
    pick_card(page, "KS")
    page.keyboard.type("s7hq2")  # the queen of hearts would be a revoke
    page.get_by_label("Level 7").click()
    page.locator("[data-call='7C']").click()
    assert page.evaluate("picked") == ["KS", "7S", "2S", "7C"]


def test_a_link_holds_a_whole_board(board):
    assert unpacked(packed(board)) == board
    with pytest.raises(FiftyTwoError, match="damaged or cut short"):
        unpacked(packed(board)[:-40])
