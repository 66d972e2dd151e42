"""Playing FreeCell in Chromium."""

import re
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from fiftytwo import freecell
from fiftytwo.web.areas import freecell as routes
from tests.web.support import SIZES, check_looks

LOSING_MOVES = ("JD", "4S", "4C", "KD")


def opened(page, query="deal=617"):
    page.goto(f"/freecell?{query}")
    expect(page.locator("#kind")).not_to_have_text("Dealing…")
    return page


def piece(page, card):
    return page.locator(f".piece[data-card='{card}']")


def lies(page, card, place):
    expect(piece(page, card)).to_have_attribute("data-in", place)


def corner(page, name):
    """Of a card or a place. The next card covers the middle."""
    box = page.locator(f"[data-card='{name}'], [data-place='{name}']").bounding_box()
    return box["x"] + 12, box["y"] + 8


def drag(page, card, place):
    page.mouse.move(*corner(page, card))
    page.mouse.down()
    page.mouse.move(*corner(page, place))
    page.mouse.up()


def counts(page, moves):
    expect(page.locator("#count")).to_have_text(str(moves))


def winning_turns(number, variant):
    """Those that a player makes, before the game finishes by itself."""
    solution = freecell.Coach().demonstrate(freecell.deal(number, variant=variant))
    return takewhile(lambda turn: not freecell.Game(turn.before).is_decided, solution.turns)


def landing(move):
    return str(move.card.suit) if move.target == freecell.HOME else move.target


def check_won(page, variant):
    expect(page.get_by_role("heading", name="You won")).to_be_visible()
    ((record, game),) = saved()
    assert (game.is_won, record.assisted, record.rules.variant.name) == (True, False, variant)
    figures = [str(record.moves), freecell.clock(record.seconds), "1", re.compile(r"\d+")]
    expect(page.locator("#won-figures dd")).to_have_text(figures)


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


def test_a_game_is_won_by_dragging_and_then_counted(page):
    opened(page, "deal=46")
    for count, turn in enumerate(winning_turns(46, "freecell")):
        counts(page, count)
        drag(page, turn.move.card, landing(turn.move))
    check_won(page, "freecell")
    page.get_by_role("button", name="Replay yours").click()
    expect(page.locator("#player")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Deal 47").click()
    expect(page.locator("h1")).to_have_text("Deal 47")
    page.keyboard.type("1an")
    expect(page.locator("#stake")).to_contain_text("streak of 1 win")
    page.goto("/freecell/stats")
    expect(page.locator(".tally").first).to_contain_text("100%")
    check_looks(page, "freecell-stats")


def test_eight_off_is_won_by_tapping_on_a_phone(page):
    page.set_viewport_size(SIZES["phone"])
    opened(page, "deal=2&variant=eight-off")
    for part in ("freecell-board", ".tools", ".coach"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    choose(page, "Settings")
    page.get_by_label("One tap").uncheck()
    page.get_by_label("Say whether").uncheck()
    expect(page.locator("#verdict")).to_have_text("The verdict is off")
    page.reload()
    expect(page.locator("#verdict")).to_have_text("The verdict is off")
    assert not freecell.SavedGames().settings().verdict
    for count, turn in enumerate(winning_turns(2, "eight-off")):
        counts(page, count)
        page.mouse.click(*corner(page, turn.move.card))
        page.mouse.click(*corner(page, landing(turn.move)))
    check_won(page, "eight-off")


def test_seahaven_is_won_by_keyboard(page):
    opened(page, "deal=3&variant=seahaven")
    for turn in winning_turns(3, "seahaven"):
        move = turn.move
        page.keyboard.press(move.source[-1])
        for _ in range(turn.before.run_at(move.source).index(move.card)):
            page.keyboard.press("ArrowDown")
        page.keyboard.press(move.target[-1])
    check_won(page, "seahaven")
    expect(page.get_by_role("button", name="Another deal")).to_be_focused()


def test_moves_are_refused_undone_bookmarked_and_saved(page):
    opened(page)
    expect(page.locator("#verdict")).to_have_text("You can still win")
    for key in ("ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter", "m"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Cell b: jack of diamonds")).to_be_focused()
    expect(page.locator("#announced")).to_have_text("jack of diamonds to cell b.")
    expect(page.locator("#bookmarks")).to_contain_text("Move 1")
    drag(page, "KS", "3")
    expect(page.locator("#says")).to_contain_text("ranks must go down by one")
    page.keyboard.type("ch")  # an empty cell, and then home: no hint is meant
    expect(page.locator("#says")).to_have_text("Cell c is empty.")
    page.mouse.click(*corner(page, "QH"))
    page.keyboard.type("4 /k")
    expect(page.locator(".found")).to_have_count(4)
    check_looks(page, "freecell-play")
    ((record, game),) = saved()
    assert (record.moves, record.assisted) == (3, False)
    for place in game.position.places:
        shown = page.locator(f".piece[data-in='{place}']").evaluate_all(
            "all => all.sort((a, b) => a.style.zIndex - b.style.zIndex).map(e => e.dataset.card)"
        )
        assert shown == list(map(str, game.position.pile(place)))

    page.keyboard.type("uuurr")
    expect(page.locator("#says")).to_contain_text("Made Q")
    page.reload()
    counts(page, 2)
    page.locator("#moves button").last.click()
    counts(page, 3)
    page.locator("#bookmarks button").click()
    counts(page, 1)
    page.keyboard.type("p")
    expect(piece(page, "JD")).to_be_hidden()
    page.keyboard.type("p?")
    expect(page.locator("#rules li").first).to_contain_text("foundations")


def test_the_coach_rewinds_hints_and_shows_a_win(page):
    opened(page, f"game={save(lost_game())}")
    page.locator("#verdict").get_by_role("button", name="Rewind").click()
    expect(page.locator("#says")).to_contain_text("lost the game")
    expect(page.locator("#verdict")).to_have_text("You can still win")
    count = int(page.locator("#count").inner_text())
    page.keyboard.press("h")
    expect(page.locator("#kind")).to_contain_text("1 hint")
    page.keyboard.press("Enter")
    counts(page, count + 1)
    page.keyboard.press("w")
    expect(page.locator("#player")).to_be_visible()
    page.locator("#moves button").nth(2).click()
    page.get_by_role("button", name="Take over here").click()
    counts(page, count + 4)
    assert saved()[0][0].assisted

    choose(page, "Step through written moves")
    page.get_by_role("textbox", name="Moves").fill("Game #1\n1a 2b")
    page.get_by_role("button", name="Step through them").click()
    expect(page.locator("h1")).to_have_text("Deal 1")
    expect(page.locator("#player-says")).to_contain_text("The moves end here")


def test_a_new_game_gives_up_the_old_only_when_asked(page):
    opened(page, "game=7")
    expect(page.locator("#unopened")).to_contain_text("There is no saved game 7.")
    page.locator("#unopened").get_by_role("button", name="New game").click()
    page.get_by_label("Today’s").check()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("h1")).to_have_text(f"Deal {freecell.daily_deal()}")
    page.keyboard.type("1an")
    page.get_by_label("By number").check()
    page.get_by_role("textbox", name="Number").fill("-1")
    page.get_by_role("button", name="Give it up").click()
    expect(page.locator("#new-form .fault")).to_contain_text("jokes")
    assert saved()[0][0].outcome == "unfinished"
    page.get_by_role("textbox", name="Number").fill("1,941")
    page.locator("[name=variant]").select_option("bakers")
    page.locator("[name=cells]").select_option("2")
    page.get_by_label("Remember").check()
    page.get_by_role("button", name="Give it up").click()
    expect(page.locator("#new-dialog")).to_be_hidden()
    expect(page).to_have_title("Deal 1941 · Baker's Game, 2 cells · fiftytwo")
    assert saved()[0][0].outcome == "given up"
    assert freecell.SavedGames().settings().rules == freecell.Rules(2, variant="bakers")
    page.go_back()
    counts(page, 1)
    page.go_forward()
    expect(page.locator(".place.cell")).to_have_count(2)


def test_two_tabs_and_a_forgetful_server_lose_nothing(tabs, monkeypatch):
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
    monkeypatch.setattr(routes, "_tables", routes.Tables())
    second.keyboard.type("5d")
    counts(second, 4)
    assert [record.moves for record, _ in saved()] == [3, 4]


def test_a_game_that_cannot_be_saved_says_so(page):
    path = freecell.SavedGames().path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"not a database")
    opened(page).keyboard.type("1a")
    lies(page, "JD", "a")
    expect(page.locator("#trouble")).to_contain_text("is damaged")
    assert path.read_bytes() == b"not a database"


def test_a_position_is_picked_card_by_card_and_solved(page):
    page.goto("/freecell/solve")
    expect(page.locator("#progress")).to_contain_text("Pick the cards")
    start = freecell.deal(46)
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
    page.locator("#moves button").last.click()
    expect(page.locator("#player-says")).to_contain_text("Every card is home")
    page.go_back()
    page.get_by_role("button", name="Play it").click()
    expect(page.locator("h1")).to_have_text("Your position")

    page.go_back()
    page.get_by_role("button", name="Text or number").click()
    text = page.get_by_label("Position or number")
    text.fill("KS KS <b>")
    page.get_by_role("button", name="Lay it out").click()
    expect(page.locator(".fault")).to_contain_text("<b>")
    text.fill("11982")
    page.get_by_role("button", name="Lay it out").click()
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("work-status")).to_contain_text(re.compile("cannot be won.* 5 cells"))


@pytest.mark.parametrize("variant", freecell.VARIANTS, ids=str)
def test_each_variant_is_read_solved_and_played(client, variant):
    asked = {"variant": variant.name}
    start = freecell.deal(2, variant=variant)
    asked |= client.result("/freecell/solve/read", text=str(start), **asked)
    solved = client.result("/freecell/solve/run", **asked)
    assert freecell.read_notation(start, solved["notation"]).end.is_won
    view = client.result("/freecell/open", **asked)
    assert (view["kind"], view["piles"]) == (variant.title, solved["solution"]["start"])


def test_the_shortest_win_is_proven(client):
    """Paul and Helmert give 73 for this deal."""
    asked = client.result("/freecell/solve/read", text="3")
    solved = client.result("/freecell/solve/run", shortest="on", **asked)
    assert solved["says"] == "Won in 73 moves, counting those home. No win is shorter."
    assert (len(solved["solution"]["turns"]), solved["solution"]["won"]) == (73, True)


def test_a_page_can_name_no_file(client, tmp_path):
    (moves := tmp_path / "moves.txt").write_text("1a")
    table = client.result("/freecell/open", deal="617")["table"]
    for command in ("load", "export"):
        refusal = client.refusal("/freecell/do", table=table, command=command, argument=str(moves))
        assert "is one of undo" in refusal
    assert client.refusal("/freecell/load", table=table, text=str(moves))
    assert client.refusal("/freecell/solve/read", text=str(moves))
