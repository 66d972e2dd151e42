"""The report in each format, and the command."""

import csv
import io
import json
import os
import re

import pytest

from benchmarks.bench_results import club_night
from fiftytwo import FiftyTwoError
from fiftytwo.bridge import reports, score_session
from fiftytwo.bridge.formats import read_results
from tests.bridge.formats.printed.test_hand_records import poppler
from tests.bridge.results.sessions import DEAL, SAMPLES, SHEET, TRAVELLER, read, scored


def written(result, format, **how):
    reports.write_session(result, stream := io.BytesIO(), format=format, **how)
    return stream.getvalue()


@pytest.fixture(scope="module")
def thirty_tables():
    return score_session(read(club_night(30, 2, 1).decode()))


@pytest.mark.parametrize(("paper", "size"), [("a4", "A4"), ("letter", "letter")])
def test_the_whole_ranking_is_on_the_first_page(thirty_tables, paper, size):
    data = written(thirty_tables, "pdf", paper=paper)
    assert f"({size})" in poppler("pdfinfo", data)
    first, second, *_ = poppler("pdftotext", data, "-layout").split("\f")
    for each in thirty_tables.ranking:
        assert re.search(rf"{each.place}=? +{each.pair} +{each.percentage:.2f} ", first)
    assert "Board 1" in second and "Par " in second and "NS score" in second


def test_text_leads_with_the_ranking_alone(thirty_tables):
    page = reports.session_text(thirty_tables)
    assert len(page.splitlines()) < 75
    assert reports.session_text(thirty_tables, full=True).startswith(page)
    assert reports.session_text(thirty_tables, full=True, symbols=False).isascii()


def test_every_link_in_the_page_leads_somewhere(thirty_tables):
    page = written(thirty_tables, "html").decode()
    assert set(re.findall(r'href="#(.*?)"', page)) | {"ranking"} == set(
        re.findall(r' id="(.*?)"', page)
    )


def test_names_stay_text():
    result = scored(SHEET.replace("Renée", "=1+<script>alert(1)</script>\x1b[2J"))
    assert b"<script" not in written(result, "html")
    assert b"\x1b" not in written(result, "text")
    assert b",'=1+<script>" in written(result, "csv")


@pytest.mark.parametrize("name", SAMPLES)
def test_travellers_in_csv_read_back_to_the_same_ranking(name):
    result = scored(SAMPLES[name])
    again = score_session(
        read_results(io.BytesIO(written(result, "csv", rows="travellers"))), analyse=False
    )
    assert [(each.pair, each.score) for each in again.ranking] == [
        (each.pair, each.score) for each in result.ranking
    ]


def test_one_pairs_scorecard():
    text = reports.session_text(scored(SHEET), pairs=["renée"])
    assert "Pair 1, Renée & Bo: 68.75%, place 2 NS" in text and "Flo" not in text
    with pytest.raises(FiftyTwoError, match="no pair or player 'Zed'"):
        reports.session_text(scored(SHEET), pairs=["Zed"])


def test_the_commands_json(run):
    found = json.loads(run("bridge", "results", "-", "--json", input=SHEET).stdout)
    first = found["ranking"][0]
    assert (first["pair"], first["names"], first["percentage"]) == ("3", ["Ed", "Flo"], 80)
    assert [board["number"] for board in found["boards"]] == [1, 2]
    done = run("bridge", "results", "-", "--json", "--scoring", "butler", input=TRAVELLER)
    assert json.loads(done.stdout)["ranking"][0]["imps"] == 9


def test_the_command_writes_files_from_results_and_hands(run, tmp_path):
    (tmp_path / "hands.pbn").write_text(f'[Board "2"]\n[Deal "{DEAL}"]\n')
    run("bridge", "results", "-", "hands.pbn", "-o", "a.csv", "-o", "a.html", input=SHEET)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [row["percentage"] for row in rows[:3]] == ["80.0", "68.75", "6.25"]
    assert "Double-dummy tricks" in (tmp_path / "a.html").read_text("utf-8")


def test_the_command_names_a_bad_rows_line(run):
    sheet = SHEET + "2,7,8,,,4S,N,,14,"
    assert re.search(
        "line 8: .*--skip-bad", run("bridge", "results", "-", input=sheet, status=2).stderr
    )
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run("bridge", "results", "-", "--skip-bad", "--full", input=sheet, env=plain)
    assert "line 8" in done.stderr and "80.00" in done.stdout
