"""Sheets and keys, as poppler and Chromium see them."""

import io
import re
from dataclasses import replace
from html import unescape

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Comment, teaching
from fiftytwo.bridge.formats import Paper, Style
from tests.bridge.formats.printed.test_hand_records import LONG_SUITS, chromium, poppler, suits
from tests.bridge.teaching.support import BOARD, NASTY, course

ASK = {
    "counting": lambda boards: teaching.counting_questions(boards, "protected", seats="west"),
    "bidding": lambda boards: teaching.bidding_questions(boards, seats="west"),
    "leads": teaching.lead_questions,
    "play": teaching.play_questions,
}
SHOWN = {"counting": "W", "bidding": "W", "leads": "N", "play": "EW"}
SECRETS = {
    "counting": ["20", "unprotected jack"],
    "bidding": ["4♥", "Game with the fit", "Longer minor", "Major fit"],
    "leads": ["top of a sequence", "marked finesse", "Major fit", "tricks"],
    "play": ["A best line", "marked finesse", "Major fit", "made"],
}


def sheets(questions, format, **style):
    sheet, key = io.BytesIO(), io.BytesIO()
    teaching.write_sheets(questions, sheet, keys=[key], format=format, style=Style(**style))
    return sheet.getvalue(), key.getvalue()


def text_of(data):
    if data.startswith(b"%PDF"):
        return poppler("pdftotext", data, "-raw")
    return unescape(re.sub(r"(?s)<style>.*</style>|<.*?>|\ufe0e", "", data.decode()))


def has_hand(text, hand):
    return "".join(suits(hand)) in "".join(text.split())


@pytest.mark.parametrize("format", ["pdf", "html"])
@pytest.mark.parametrize("topic", ASK)
def test_the_answers_are_in_the_key_and_nowhere_in_the_sheet(topic, format):
    sheet, key = map(text_of, sheets(ASK[topic]([BOARD]), format))
    assert [has_hand(sheet, BOARD.deal[seat]) for seat in "NESW"] == [
        seat in SHOWN[topic] for seat in "NESW"
    ]
    assert [secret for secret in SECRETS[topic] if secret in sheet or secret not in key] == []
    assert "HCP" not in sheet and "major_fit" not in key
    if topic in ("leads", "play"):
        assert all(has_hand(key, hand) for hand in BOARD.deal)


@pytest.mark.parametrize("topic", ASK)
def test_a_teachers_words_stay_words(topic):
    calls = [replace(call, alerted=True, explanation=NASTY) for call in BOARD.auction]
    board = replace(BOARD, auction=calls, case=NASTY, commentary=NASTY)
    for page in sheets(ASK[topic]([board]), "html", heading=NASTY, club=NASTY, date=NASTY):
        assert not re.search(b"<img|<!--|<script", page) and text_of(page).count(NASTY) >= 3


@pytest.mark.filterwarnings("ignore:.*no reason is given")
@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("topic", ASK)
def test_every_word_is_on_the_page_and_none_is_on_another(topic, paper):
    longest = " ".join(f"{n}{s} P P X P P XX P P" for n in "1234567" for s in "CDHSN") + " P"
    story = Comment(" ".join(f"word{count}" for count in range(1500)))
    boards = [
        replace(BOARD, number=9, auction=longest, contract=None, play=(), commentary=[story]),
        replace(BOARD, number=10, deal=LONG_SUITS, play=(), case="A long title " * 9),
        *course(1),
    ]
    style = {"paper": paper, "heading": "Week one " * 8, "club": "Riverside " * 6}
    both = sheets(ASK[topic](boards), "pdf", **style)
    for data in both:
        for page in poppler("pdftotext", data, "-bbox").split("<page")[1:]:
            width, height = map(float, re.findall(r'"([\d.]+)"', page)[:2])
            found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', page)
            boxes = [tuple(map(float, box)) for box in found]
            assert all(a > 18 < b and c < width - 18 and d < height - 18 for a, b, c, d in boxes)
            for at, (a, b, c, d) in enumerate(boxes):
                near = (o for o in boxes[:at] if o[1] < d - 3 and b < o[3] - 3)
                assert not any(o[0] < c - 1.5 and a < o[2] - 1.5 for o in near)
    if topic in ("leads", "play"):
        assert re.findall(r"word\d+", text_of(both[1])) == story.text.split()


@pytest.mark.filterwarnings("ignore:.*no reason is given")
def test_a_later_call_is_on_a_later_page_in_both_formats(tmp_path):
    questions = list(teaching.bidding_questions(course(4), seats="west", turn="all"))
    (tmp_path / "a.html").write_bytes(sheets(questions, "html", paper="letter")[0])
    chromium(tmp_path, f"--print-to-pdf={tmp_path}/a.pdf", (tmp_path / "a.html").as_uri())
    for data in ((tmp_path / "a.pdf").read_bytes(), sheets(questions, "pdf")[0]):
        assert [page.count("Board ") for page in text_of(data).split("\f")[:-1]] == [4, 4]


def test_a_key_goes_beside_its_sheet_and_neither_comes_alone(tmp_path):
    questions = list(ASK["counting"]([BOARD]))
    assert teaching.write_sheets(questions, tmp_path / "a.pdf") == [tmp_path / "a-key.pdf"]
    (tmp_path / "a.pdf").unlink()
    for files, how, message in [
        ([tmp_path / "a.pdf"], {}, "a-key.pdf already exists"),
        ([tmp_path / "b.pdf"], {"keys": [tmp_path / "b.pdf"]}, "named twice"),
        ([tmp_path / "b.pbn"], {}, "PDF or HTML"),
        ([io.BytesIO()], {"format": "pdf"}, "give the keys"),
    ]:
        with pytest.raises(FiftyTwoError, match=message):
            teaching.write_sheets(questions, *files, **how)
    assert [path.name for path in tmp_path.iterdir()] == ["a-key.pdf"]
    with pytest.warns(UserWarning, match="letters that it cannot print"):
        sheets(questions, "pdf", club="桥牌")
