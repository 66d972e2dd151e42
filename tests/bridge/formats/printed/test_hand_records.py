"""Hand records, as poppler and Chromium see them."""

import json
import os
import re
import subprocess
from dataclasses import replace
from html import unescape

import pytest

from fiftytwo.bridge import Board, Comment, Deal, Seat
from fiftytwo.bridge.formats import Layout, Paper, Style, diagram
from tests.bridge.formats.boards import (
    DEAL,
    PLAYED,
    full_board,
    losses,
    plain_boards,
    read,
    written,
)
from tests.support import peer

TITLE = "Été à Łódź ♥ <b>&amp; </title><script>x</script>"
LONG_SUITS = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")


def poppler(tool, data, *options):
    command = [peer(tool), *options, "-", *["-"] * (tool == "pdftotext")]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


def pages(boards, **style):
    return poppler("pdftotext", written(boards, "pdf", style=Style(**style)), "-raw").split("\f")[
        :-1
    ]


def words(boards, format, **style):
    if format == "pdf":
        return "".join(pages(boards, **style))
    text = written(boards, format, style=Style(**style)).decode().replace("\ufe0e", "")
    return unescape(re.sub(r"(?s)<style>.*</style>|<.*?>", "", text)) if format == "html" else text


def suits(hand):
    return [
        suit + ("".join(rank.face for rank in holding) or "–")
        for suit, holding in zip("♠♥♦♣", hand.holdings, strict=True)
    ]


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, "(A4)"), (Paper.LETTER, "(letter)")])
def test_the_club_sheet_has_18_boards_a_page(paper, size):
    boards = plain_boards(37)
    numbers = [re.findall(r"Board (\d+)", page) for page in pages(boards, paper=paper)]
    assert list(map(len, numbers)) == [18, 18, 1]
    data = written(boards, "pdf", style=Style(paper=paper))
    assert size in poppler("pdfinfo", data)
    assert all(" yes " in font for font in poppler("pdffonts", data).splitlines()[2:])


@pytest.mark.parametrize("format", ["pdf", "html"])
@pytest.mark.parametrize("layout", Layout)
def test_every_card_and_the_title_are_printed(format, layout):
    boards = [board.with_tag("Event", TITLE) for board in plain_boards(3)]
    text = words(boards, format, layout=layout)
    assert TITLE in text
    hands = ["".join(suits(hand)) for board in boards for hand in board.deal]
    assert all(hand in "".join(text.split()) for hand in hands)


@pytest.mark.parametrize("format", ["pdf", "html", "text"])
def test_one_seats_sheet_gives_nothing_else_away(format):
    board = replace(read(PLAYED)[0], tricks=full_board(1).tricks, par=full_board(1).par, case="Fit")
    secrets = ["AK62", "Four trumps", "Lead the ♠A", "4♥ by West", "Par ", "Fit"]
    assert all(secret in words([board], format, layout=Layout.LESSON) for secret in secrets)
    text = words([board], format, layout=Layout.LESSON, seats=(Seat.SOUTH,))
    assert "K7652" in text
    assert not any(secret in text for secret in secrets)


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_a_heading_a_club_and_a_date_replace_the_boards_own(format):
    boards = [replace(read(PLAYED)[0].with_tag("Site", "Vienna"), case="major_fit")]
    text = words(boards, format, layout="lesson", heading=TITLE, club="Riverside", date="3 May")
    assert all(each in text for each in (TITLE, "Riverside · 3 May", "Major fit"))
    assert not any(each in text for each in ("Monday", "Vienna", "major_fit"))


@pytest.mark.parametrize("format", ["pdf", "html", "text"])
@pytest.mark.parametrize("seats", ["west", "NESW"])
def test_points_can_be_left_out(format, seats):
    boards, style = [Board(1, DEAL)], {"seats": seats, "layout": "lesson"}
    assert "19" in words(boards, format, **style)
    assert "19" not in words(boards, format, **style, points=False)


def test_long_commentary_runs_on_to_the_next_page():
    story = Comment(" ".join(f"word{count}" for count in range(1500)))
    printed = pages([replace(read(PLAYED)[0], commentary=(story,))], layout=Layout.LESSON)
    assert len(printed) > 1
    assert re.findall(r"word\d+", "".join(printed)) == story.text.split()


def test_what_a_pdf_leaves_out_is_a_warning():
    [board] = plain_boards(1)
    assert "letters that it cannot print" in losses([board.with_tag("Event", "桥牌")], "pdf")
    assert "not the repeat of board 1" in losses([board, board], "pdf")


def test_a_diagram_has_no_control_characters_and_can_be_ascii():
    board = replace(read(PLAYED)[0].with_tag("North", "\x1b[2J"), commentary=(Comment("\x07"),))
    text = diagram(board, Style(symbols=False))
    assert "2H!(1)" in text
    assert re.fullmatch(r"[ -~\n]+", text)


# The page allows no scripts, so a page of frames measures it from outside.
MEASURE = """<body><script>
const results = [];
onload = () => {
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, root = page.documentElement;
    const spills = [...page.querySelectorAll(".hand p")].filter(suit => {
      const text = page.createRange();
      text.selectNodeContents(suit);
      return text.getBoundingClientRect().right > suit.parentNode.getBoundingClientRect().right + 4;
    });
    const lefts = [...page.querySelectorAll("article")].map(box => box.offsetLeft);
    results.push({
      scrolls: root.scrollWidth > root.clientWidth, spills: spills.length,
      columns: new Set(lefts).size, title: page.querySelector("h1").textContent,
      foreign: page.querySelectorAll("script, [src], [href]").length,
    });
  }
  document.body.textContent = JSON.stringify(results);
};
</script>"""


def chromium(tmp_path, *arguments):
    quiet = "disable-gpu no-first-run disable-background-networking disable-component-update"
    flags = ["headless", "allow-file-access-from-files", *quiet.split()]
    flags += ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [peer("chromium"), f"--user-data-dir={tmp_path}/profile"]
    command += [*(f"--{flag}" for flag in flags), *arguments]
    return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()


def test_the_page_fits_a_phone_and_a_desktop(tmp_path):
    boards = [Board(1, LONG_SUITS).with_tag("Event", TITLE), *plain_boards(8), *read(PLAYED)]
    frames = ""
    for layout in Layout:
        (tmp_path / f"{layout}.html").write_bytes(
            written(boards, "html", style=Style(layout=layout))
        )
        frames += "".join(f'<iframe src="{layout}.html" width={w}></iframe>' for w in (320, 1280))
    (tmp_path / "frames.html").write_text(MEASURE + frames)
    dom = chromium(tmp_path, "--dump-dom", (tmp_path / "frames.html").as_uri())
    results = json.loads(unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert [result.pop("columns") for result in results] == [1, 3, 1, 2]
    title = TITLE.replace("♥", "♥\ufe0e")
    assert results == [{"scrolls": False, "spills": 0, "title": title, "foreign": 0}] * 4


def test_the_page_prints_18_boards_on_the_shorter_paper(tmp_path):
    analysis = full_board(1)
    boards = [
        replace(board, tricks=analysis.tricks, par=analysis.par) for board in plain_boards(36)
    ]
    page = tmp_path / "page.html"
    page.write_bytes(written(boards, "html", style=Style(paper=Paper.LETTER)))
    chromium(tmp_path, f"--print-to-pdf={tmp_path}/page.pdf", page.as_uri())
    sheets = poppler("pdftotext", (tmp_path / "page.pdf").read_bytes()).split("\f")[:-1]
    assert [sheet.count("Board ") for sheet in sheets] == [18, 18]
