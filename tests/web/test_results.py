"""Going over a session: from its files to the ranking, a traveller, and the play of a card."""

import csv
import re

from playwright.sync_api import expect

from fiftytwo.bridge import Board
from fiftytwo.bridge.sets import SetStore
from tests.bridge.formats.boards import written
from tests.bridge.results.sessions import DEAL, SHEET, TRAVELLER, scored
from tests.web.support import NASTY, check_looks


def opened(client, text, **fields):
    data = text.encode()
    return client.result("/results/open", data, files=1, size0=len(data), name0="a", **fields)[
        "url"
    ]


def test_a_session_is_ranked_rescored_and_followed_to_a_card(page):
    sheet = SHEET.replace("Cy & Di", f"Cy & {NASTY.split(' & ')[0]}") + "3,1,6,,,9S,N,,10,"
    files = {"Monday.csv": sheet.encode(), "hands.pbn": written([Board(1, DEAL)], "pbn")}
    page.goto("/results")
    page.get_by_label("Choose files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator("#view")).to_contain_text("v Par")
    percentages = [f"{each.percentage:.2f}" for each in scored(SHEET).ranking]
    assert page.locator("#view td.total").all_inner_texts()[:6] == percentages
    expect(page.locator("#view")).to_contain_text("<img src=x")
    expect(page.locator("#faults")).to_contain_text("Monday.csv, line 8")
    check_looks(page, "results-ranking")

    page.get_by_role("button", name="Scoring").click()
    page.get_by_label("Method").select_option("cross-imps")
    page.get_by_role("button", name="Score it so").click()
    expect(page.locator("#view h2")).to_contain_text("Cross-IMPs")
    page.get_by_role("button", name="Download").click()
    page.get_by_label("File", exact=False).last.select_option("ranking.csv")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the file").click()
    rows = csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [row["pair"] for row in rows] == [e.pair for e in scored(SHEET, "cross-imps").ranking]

    page.get_by_role("link", name="Boards").click()
    expect(page.locator("#view .diagram")).to_be_visible()
    check_looks(page, "results-board")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#view h2")).to_have_text("Board 2")
    page.go_back()
    page.locator("#view").get_by_role("link", name="6", exact=True).click()
    page.reload()
    expect(page.locator("#view h2")).to_contain_text("Pair 6, Mo & Pia")
    page.locator("a.play").first.click()
    expect(page.locator("#outcome")).to_contain_text("West takes")
    page.go_back()
    page.get_by_role("link", name="Wild deals?").click()
    expect(page.locator(".tallies tbody tr")).to_have_count(32)

    page.goto("/results")
    page.get_by_label("Delete Monday").click()
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".sessions a")).to_be_visible()


def test_a_costly_card_leads_to_the_moment_before_it(client):
    board = Board(2, DEAL, contract="2H-N", play="KS AS 3S 5S 3H 4H KH", result=7)
    url = opened(client, written([board], "pbn").decode())
    tables = client.result(f"{url}/score")["sections"][0]["tables"]
    cards = [cell for row in tables[-1]["rows"] for cell in row if cell[2]]
    assert cards
    for text, _, (place, line, after) in cards:
        assert text.startswith(board.play[after].suit.symbol + board.play[after].rank.letter)
        link = client.get(f"{url}/play?place={place}&line={line}&after={after}").headers["location"]
        assert re.fullmatch(r"/study\?board=[\w-]+" + f"&after={after}" * bool(after), link)


def test_the_hands_can_come_from_a_set(client):
    url, saved = opened(client, SHEET), SetStore().create("Monday", [Board(1, DEAL)])
    assert not client.result(f"{url}/score")["hasHands"]
    joined = client.result("/results/open", into=url.split("/")[-1], set=saved.id)["url"]
    ranked, *_, solved = client.lines(f"{joined}/score")[1:]
    assert ranked["partial"]["boards"][0]["par"] is None
    assert solved["result"]["boards"][0]["par"]["contracts"]
    assert client.get(f"{joined}/download?file=pdf&paper=letter").content.startswith(b"%PDF")


def test_what_cannot_be_scored_says_why(client):
    hands = written([Board(1, DEAL)], "pbn")
    assert "no results" in client.refusal("/results/open", hands, files=1, size0=len(hands))
    assert "not teams" in client.refusal(f"{opened(client, TRAVELLER)}/score", scoring="teams")
    assert "no longer saved" in client.get("/results/0123456789abcdef").text
