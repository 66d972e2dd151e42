"""The lesson, driven in Chromium as on a tablet with no network."""

import io
from dataclasses import replace

import pytest

from fiftytwo import FiftyTwoError, Stop
from fiftytwo.bridge import Board, Call, Comment, PartialDeal, Position, Seat
from fiftytwo.bridge.auction import final_contract
from fiftytwo.bridge.formats import Style
from fiftytwo.bridge.teaching import write_lesson
from tests.bridge.formats.boards import DEAL, played_board, read
from tests.bridge.formats.printed.test_hand_records import LONG_SUITS
from tests.bridge.teaching.support import BOARD, NASTY, course
from tests.support import ROOT, missing

pytestmark = pytest.mark.filterwarnings("ignore:.*no reason is given")

SYMBOLS = str.maketrans("SHDC", "♠♥♦♣")


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a lesson. Any error, dialog or request on the way fails the test."""
    context, faults = browser.new_context(has_touch=True, offline=True), []

    def opened(boards, **how):
        write_lesson(boards, path := tmp_path / "lesson.html", **how)
        page = context.new_page()
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda sent: sent.url.startswith(path.as_uri()) or faults.append(sent))
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert faults == []


def text(page, selector):
    return " ".join(page.inner_text(selector).replace("\ufe0e", "").split())


def call(page, name):
    page.click(f'#box [value="{name.translate(SYMBOLS)}"]')
    said = text(page, "#message")
    page.click("#continue")
    return said


def test_a_pupil_bids_is_told_why_and_steps_through_the_play(opened):
    board = replace(BOARD, commentary=(*BOARD.commentary, Comment("A safe lead.", "Play", 1)))
    page = opened(
        [board, replace(BOARD, number=5)],
        seats="west",
        other_calls=lambda board, made: {"1n": "That shows 15-17."} if made == 0 else {},
    )
    seen = text(page, "body")
    assert "♥A K 6 2" in seen
    assert not any(secret in seen for secret in ("♠A Q 10", "Major fit", "finesse", "Longer"))
    assert call(page, "1NT") == "Not 1NT. That shows 15-17. The call is 1♦. Longer minor"
    assert text(page, "#notes") == "South, 3♠: Weak raise"
    assert call(page, "4H") == "Right: 4♥. Game with the fit"
    assert text(page, "#score") == "Right first time: 1 of 2"
    assert all(each in text(page, "body") for each in ("♠A Q 10", "Major fit", "finesse"))

    page.tap("#card")
    assert text(page, "#message").startswith("North leads ♣10. A safe lead. From here")
    assert text(page, ".middle") == "♣10" and "♣9 8" in text(page, ".hand.north")
    for _ in range(13):
        page.click("#trick")
    tricks = Position.of(BOARD, after=1).tricks()
    assert f"E-W tricks: {tricks}" in text(page, ".tally") and page.is_disabled("#card")
    assert f"Declarer took {tricks} of" in text(page, "#message")
    page.keyboard.press("ArrowLeft")
    assert page.locator(".middle p").count() == 3

    page.click("#again")
    assert call(page, "1D").startswith("Right") and "1 of 2" in text(page, "#score")
    page.click("#next")
    page.reload()
    assert text(page, "h2") == "Board 5" and page.is_disabled("#next")


def test_a_bare_board_is_bid_explained_and_played(opened):
    page = opened([Board(4, DEAL)], seats="west", system="sayc")
    said = call(page, "1S")
    assert "five or more spades”" in said and "You have 1 spade." in said and "call is 1♦" in said
    assert "no use for that call" in call(page, "7NT")
    while page.is_visible("#box"):
        call(page, "Pass")
    for _ in range(13):
        page.click("#trick")
    assert "of the 13 tricks" in text(page, "#message")


def test_a_double_tap_does_not_skip_the_reason(opened):
    page = opened([BOARD], seats="west")
    page.click('#box [value="1♦"]')
    page.dispatch_event("#continue", "click", {"detail": 2})
    assert text(page, "#message").startswith("Right")


def test_the_box_offers_just_the_legal_calls(opened):
    def is_legal(calls, name):
        try:
            final_contract([*calls, Call(name)], Seat.NORTH)
        except FiftyTwoError:
            return False
        return True

    board = Board(1, DEAL, auction="P 1H X P P XX 7S 7NT AP")
    page = opened([board], seats="NESW")
    names = ["Pass", "X", "XX", *(f"{n}{s}" for n in range(1, 8) for s in [*"CDHS", "NT"])]
    for count, made in enumerate(board.auction):
        offered = page.eval_on_selector_all("#box :enabled", "all => all.map(one => one.value)")
        legal = [name for name in names if is_legal(board.auction[:count], name)]
        assert offered == [name.translate(SYMBOLS) for name in legal]
        assert call(page, made.name).startswith("Right")


def test_a_teachers_words_stay_words(opened):
    calls = [replace(each, alerted=True, explanation=NASTY) for each in BOARD.auction]
    page = opened(
        [replace(BOARD, auction=calls, case=NASTY, commentary=NASTY)],
        other_calls=lambda *_: {"pass": NASTY},
        style=Style(heading=NASTY, club=NASTY),
    )
    assert call(page, "Pass").count(NASTY) == 2
    call(page, "Pass")
    assert page.title() == NASTY and text(page, "body").count(NASTY) == 12
    assert page.locator("img").count() == 0


def test_odd_boards_go_to_their_end(opened):
    one_hand = PartialDeal([None, None, BOARD.deal.south, None])
    [ending] = read('[Deal "N:AQ... J.2.. 32... K4..."]\n[Trumps "NT"]\n[Leader "S"]\n')
    boards = [
        Board(3, DEAL, auction="AP"),
        Board(7, one_hand, auction="P"),
        Board(8, DEAL, contract="3NT-W"),
        ending,
        next(each for each in map(played_board, range(99)) if len(each.play) > 20),
    ]
    page, endings = opened(boards), []
    for place in range(len(boards)):
        page.select_option("#boards", index=place)
        while page.is_visible("#box"):
            call(page, "Pass")
        while page.is_visible("#trick") and page.is_enabled("#trick"):
            page.evaluate("document.getElementById('trick').click()")
        endings.append(text(page, "#message"))
    assert endings[:2] == ["Passed out.", "The auction stops here."]
    assert "Declarer took" in endings[2] and endings[4].endswith("The record ends here.")


@pytest.mark.parametrize(("width", "with_axe"), [(320, False), (768, True), (1180, False)])
def test_it_fits_and_is_accessible(opened, width, with_axe):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if with_axe and not axe.exists():
        missing("axe-core is not installed; `make lint` does that")
    page = opened([replace(BOARD, deal=LONG_SUITS, play=()).with_tag("Event", "W" * 80)])
    page.set_viewport_size({"width": width, "height": 800})
    if with_axe:
        page.evaluate(axe.read_text())

    def check():
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        sizes = page.eval_on_selector_all(
            "button:visible", "all => all.flatMap(one => [one.offsetWidth, one.offsetHeight])"
        )
        assert min(sizes) >= 44
        if with_axe:
            assert [each["id"] for each in page.evaluate("axe.run()")["violations"]] == []

    check()
    call(page, "3S")
    page.click('#box [value="5♠"]')
    check()
    page.click("#continue")
    page.click("#trick")
    check()


def test_refusals_and_a_stop_leave_no_file(tmp_path):
    with pytest.raises(FiftyTwoError, match="boards 1-2: no auction"):
        unknown = PartialDeal([None, None, "KQ32.K32.A32.J32", None])
        write_lesson([Board(1, unknown), Board(2, unknown)], tmp_path / "a.html")
    with pytest.raises(FiftyTwoError, match=r"in \.html"):
        write_lesson([BOARD], tmp_path / "a.pdf")
    stop = Stop()
    assert write_lesson(course(4), io.BytesIO(), progress=lambda _: stop.set(), stop=stop) == 1
    assert write_lesson(course(4), tmp_path / "a.html", stop=stop) == 0
    assert not list(tmp_path.iterdir())
