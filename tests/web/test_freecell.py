"""Playing FreeCell in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from fiftytwo import freecell
from fiftytwo.web.areas import freecell as routes
from tests.web.support import SIZES, check_looks

# The queen to a cell uncovers the jack, and then every card goes home.
NEARLY_WON = "1.KSJSQS_2.KH"
LOSING_MOVES = ("JD", "4S", "4C", "KD")


def opened(page, query="deal=617"):
    page.goto(f"/freecell?{query}")
    expect(page.locator("#kind")).not_to_have_text("Dealing…")
    return page


def piece(page, card):
    return page.locator(f".piece[data-card='{card}']")


def lies(page, card, place):
    expect(piece(page, card)).to_have_attribute("data-in", place)


def tap(page, card, **how):
    piece(page, card).click(position={"x": 12, "y": 8}, **how)


def drag(page, card, place):
    start = piece(page, card).bounding_box()
    end = page.locator(f"[data-place='{place}']").bounding_box()
    page.mouse.move(start["x"] + 12, start["y"] + 8)
    page.mouse.down()
    page.mouse.move(end["x"] + 20, end["y"] + 20, steps=2)
    page.mouse.up()


def choose(page, name):
    page.get_by_role("button", name="More").click()
    page.locator("#menu").get_by_text(name).click()


def saved():
    with freecell.SavedGames() as saves:
        return [(record, saves.load(record.id)) for record in saves.records()]


def save(game):
    with freecell.SavedGames() as saves:
        return saves.save(game)


def lost_game():
    game = freecell.Game.numbered(617)
    for move in LOSING_MOVES:
        game.play(move)
    assert freecell.solve(game.position).verdict is freecell.Verdict.UNSOLVABLE
    return game


def test_cards_move_by_drag_tap_and_key_and_the_terminal_has_the_game(page):
    opened(page)
    expect(page.locator("#verdict")).to_have_text("You can still win")
    drag(page, "JD", "3")
    expect(page.locator("#says")).to_contain_text("ranks must go down by one")
    lies(page, "JD", "1")
    drag(page, "JD", "c")
    lies(page, "JD", "c")
    page.keyboard.type("4a")
    tap(page, "QH")
    expect(page.locator("#count")).to_have_text("3")
    check_looks(page, "freecell-play")
    ((_, game),) = saved()
    assert len(game.turns) == 3
    for place in game.position.places:
        shown = page.locator(f".piece[data-in='{place}']").evaluate_all(
            "all => all.sort((a, b) => a.style.zIndex - b.style.zIndex).map(e => e.dataset.card)"
        )
        assert shown == list(map(str, game.position.pile(place)))

    page.keyboard.type("uuur")
    expect(page.locator("#count")).to_have_text("1")
    page.reload()
    expect(page.locator("#moves button")).to_have_count(3)
    page.locator("#moves button").last.click()
    expect(page.locator("#count")).to_have_text("3")


def test_the_arrow_keys_are_enough(page):
    opened(page)
    for key in ("ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    lies(page, "JD", "b")
    expect(page.get_by_role("button", name="Cell b: jack of diamonds")).to_be_focused()
    expect(page.locator("#announced")).to_have_text("jack of diamonds to cell b.")


def test_no_stray_key_gives_up_a_game_or_makes_it_assisted(page):
    opened(page)
    page.keyboard.type("1a")
    page.keyboard.type("bh")  # an empty cell, and then home
    expect(page.locator("#says")).to_have_text("Cell b is empty.")
    page.keyboard.type("n")
    expect(page.locator("#new-dialog")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#new-dialog")).to_be_hidden()
    ((record, _),) = saved()
    assert (record.outcome, record.assisted) == ("unfinished", False)


def test_the_coach_rewinds_hints_and_shows_a_win(page):
    opened(page, f"game={save(lost_game())}")
    page.locator("#verdict").get_by_role("button", name="Rewind").click()
    expect(page.locator("#says")).to_contain_text("lost the game")
    expect(page.locator("#verdict")).to_have_text("You can still win")
    count = int(page.locator("#count").inner_text())
    page.keyboard.press("h")
    expect(page.locator("#says")).to_contain_text("Hint")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text(str(count + 1))
    page.keyboard.press("w")
    expect(page.locator("#player")).to_be_visible()
    page.locator("#moves button").nth(2).click()
    page.get_by_role("button", name="Take over here").click()
    expect(page.locator("#count")).to_have_text(str(count + 4))
    assert saved()[0][0].assisted


def test_a_win_is_summed_up_and_counted(page):
    opened(page, f"cards={NEARLY_WON}")
    tap(page, "QS")
    expect(page.get_by_role("heading", name="You won")).to_be_visible()
    expect(page.locator("#won-figures dd")).to_have_text(["1", re.compile(r"0:\d\d"), "1", "1"])
    check_looks(page, "freecell-won")
    page.get_by_role("button", name="Replay yours").click()
    expect(page.locator("#player")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Statistics", exact=True).click()
    expect(page.locator(".tally").first).to_contain_text("100%")
    check_looks(page, "freecell-stats")


def test_a_new_game_gives_up_the_old_and_back_returns_to_it(page):
    opened(page).keyboard.type("1a")
    page.get_by_role("button", name="New", exact=True).click()
    page.get_by_label("By number").check()
    page.get_by_role("textbox", name="Number").fill("-1")
    page.get_by_role("button", name="Give it up").click()
    expect(page.locator("#new-fault")).to_contain_text("jokes")
    check_looks(page, "freecell-new")
    assert saved()[0][0].outcome == "unfinished"
    page.get_by_role("textbox", name="Number").fill("1,941")
    page.get_by_label("Cells").select_option("2")
    page.get_by_role("button", name="Give it up").click()
    expect(page.locator("h1")).to_have_text("Deal 1941")
    expect(page.locator(".place.cell")).to_have_count(2)
    assert saved()[0][0].outcome == "given up"
    page.go_back()
    lies(page, "JD", "a")
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Deal 1941")


def test_two_tabs_on_one_game_lose_nothing(tabs):
    first = opened(tabs.new_page())
    first.keyboard.type("1a")
    expect(first).to_have_url(re.compile("game=1"))
    second = opened(tabs.new_page(), "game=1")
    second.keyboard.type("2b")
    expect(second.locator("#count")).to_have_text("2")
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.locator("#says")).to_contain_text("another window")
    first.keyboard.type("3c")
    expect(first.locator("#count")).to_have_text("3")
    second.keyboard.type("4c")
    expect(second.locator(".toast")).to_contain_text("Both are kept")
    assert sorted(game.turns[-1].move.source for _, game in saved()) == ["3", "4"]


def test_play_goes_on_after_the_server_has_forgotten_the_game(page, monkeypatch):
    opened(page).keyboard.type("1a")
    lies(page, "JD", "a")
    monkeypatch.setattr(routes, "_tables", routes.Tables())
    page.keyboard.type("2b")
    expect(page.locator("#count")).to_have_text("2")
    assert [record.moves for record, _ in saved()] == [2]


def test_a_game_that_cannot_be_saved_says_so(page):
    path = freecell.SavedGames().path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"not a database")
    opened(page).keyboard.type("1a")
    lies(page, "JD", "a")
    expect(page.locator("#trouble")).to_contain_text("is damaged")
    assert path.read_bytes() == b"not a database"


def test_a_bad_address_leads_to_a_new_game(page):
    opened(page, "game=7")
    expect(page.locator("#unopened")).to_contain_text("There is no saved game 7.")
    page.locator("#unopened").get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator(".piece")).to_have_count(52)


def test_settings_are_remembered_and_a_pause_hides_the_cards(page):
    opened(page)
    choose(page, "Settings")
    page.get_by_label("One tap").uncheck()
    page.get_by_label("Say whether").uncheck()
    page.reload()
    expect(page.locator("#verdict")).to_have_text("The verdict is off")
    tap(page, "JD")
    page.locator("[data-place=d]").click()
    lies(page, "JD", "d")
    page.keyboard.type("/k")
    expect(page.locator(".found")).to_have_count(4)
    page.keyboard.type("p")
    expect(piece(page, "JD")).to_be_hidden()
    page.get_by_role("button", name="Go on").click()
    page.keyboard.type("?")
    expect(page.locator("#rules li").first).to_contain_text("foundations")


def test_a_position_is_picked_card_by_card_and_solved(page):
    page.goto("/freecell/solve")
    expect(page.locator("#progress")).to_contain_text("Pick the cards")
    start = freecell.deal(617)
    cards = [str(pile[row]) for row in range(7) for pile in start.columns if row < len(pile)]
    for card in cards[:3]:
        page.locator(f"[data-pick='{card}']").click()
    page.keyboard.type("".join(cards[3:20]).lower())
    lies(page, cards[19], "4")
    check_looks(page, "freecell-enter")
    page.reload()
    lies(page, cards[19], "4")
    page.keyboard.type("".join(cards[20:]))
    expect(page.locator("#progress")).to_have_text("All 52 cards are in place.")
    page.get_by_role("button", name="Solve").click()
    length = freecell.solve(start, short=True).length
    expect(page.locator("#moves button")).to_have_count(length)
    page.locator("#moves button").nth(5).click()
    check_looks(page, "freecell-solved")
    page.locator("#moves button").last.click()
    expect(page.locator("#player-says")).to_contain_text("Every card is home")
    page.go_back()
    page.get_by_role("button", name="Play it").click()
    expect(page.locator("h1")).to_have_text("Your position")


def test_a_typed_position_is_read_and_an_impossible_one_is_told(page):
    page.goto("/freecell/solve")
    page.get_by_role("button", name="Text or number").click()
    text = page.get_by_label("Position or number")
    text.fill("KS KS <b>")
    page.get_by_role("button", name="Lay it out").click()
    expect(page.locator("#unread")).to_contain_text("<b>")
    text.fill("11982")
    page.get_by_role("button", name="Lay it out").click()
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("work-status")).to_contain_text("cannot be won")


@pytest.mark.parametrize("size", SIZES)
def test_the_table_and_its_tools_are_in_sight_together(page, size):
    page.set_viewport_size(SIZES[size])
    opened(page)
    for part in ("freecell-board", ".tools", ".coach"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
