"""Parquet and JSON Lines, read by DuckDB, which shares no code with the writer."""

import csv
import json
import re
from dataclasses import replace

import duckdb
import pytest

from fiftytwo import FiftyTwoError, bridge, freecell
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.jobs.parquet import TableWriter, arrow
from tests.jobs.support import EASY
from tests.support import ROOT


def query(sql, path):
    # DuckDB must use only what is built in, and fetch no extension.
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        result = database.execute(sql, [str(path)])
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def rows(path):
    return query("select * from read_parquet(?)", path)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_sweep_has_the_same_rows_in_every_format(run, tmp_path):
    outputs = ("-o", "a.parquet", "-o", "a.jsonl", "-o", "a.csv")
    run("freecell", "sweep", "11981-11983", "--moves", *outputs)
    table = rows(tmp_path / "a.parquet")
    assert table == lines(tmp_path / "a.jsonl")
    assert table[1] == {"deal": 11982, "verdict": "unsolvable", "length": None, "moves": []}
    cells = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert cells[1][:3] == ["11981", "solved", str(table[0]["length"])]


def test_solved_boards_have_the_same_rows_as_their_json(run, tmp_path):
    (tmp_path / "easy.dlr").write_text(EASY)
    run("bridge", "deal", "easy.dlr", "-n", 17, "--analyse", "-o", "a.parquet", "-o", "a.jsonl")
    table, boards = rows(tmp_path / "a.parquet"), lines(tmp_path / "a.jsonl")
    assert len(table) == 17
    for row, board in zip(table, boards, strict=True):
        assert "N:{north} {east} {south} {west}".format(**row) == board["deal"]
        assert all(row[key] == board[key] for key in ("number", "dealer", "vulnerable"))
        assert {"score": row["par_score"], "contracts": row["par_contracts"]} == board["par"]
        for seat, strains in board["tricks"].items():
            assert {name: row[f"tricks_{seat}_{name}".lower()] for name in strains} == strains
    assert list(read_boards(tmp_path / "a.parquet")) == list(read_boards(tmp_path / "a.jsonl"))


def test_the_quick_way_to_plain_deals_writes_the_same_table(run, tmp_path):
    deal = ("bridge", "deal", "-n", 40, "--seed", 1, "--dealer", "S", "--event", "=Été")
    run(*deal, "-o", "quick.parquet")
    run(*deal, "-o", "slow.parquet", "-o", "a.csv")
    assert rows(tmp_path / "quick.parquet") == rows(tmp_path / "slow.parquet")
    assert rows(tmp_path / "quick.parquet")[39]["event"] == "=Été"


def test_played_boards_and_lone_hands_read_back(tmp_path):
    [board] = bridge.deal_boards(EASY, 1, seed=1)
    calls = tuple(map(bridge.Call.parse, ["1S", "Pass", "Pass", "Pass"]))
    lead = next(iter(board.deal[bridge.Seat.EAST]))
    boards = [
        replace(board, auction=calls, play=(lead,), result=0, case="spades"),
        replace(board, deal=bridge.PartialDeal((board.deal[bridge.Seat.NORTH], None, None, None))),
    ]
    write_boards(boards, tmp_path / "a.parquet")
    with (tmp_path / "a.parquet").open("rb") as stream:
        assert list(read_boards(stream)) == boards


def test_the_manual_lists_every_column_with_its_type(tmp_path):
    write_boards(bridge.deal_boards(n=1), tmp_path / "boards.parquet")
    freecell.write_results([], tmp_path / "sweep.parquet", moves=True)
    manual = (ROOT / "docs" / "jobs.md").read_text()
    listed = {
        name: kind
        for names, kind in re.findall(r"^\| (`.*?) \| (\w+)[^|]* \|", manual, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", names)
    }
    for name in ("boards", "sweep"):
        for field in arrow().parquet.read_schema(tmp_path / f"{name}.parquet"):
            column = re.sub("^tricks_.*", "tricks_n_nt", field.name)
            assert listed[column] == str(field.type).partition("<")[0]


def test_a_file_does_not_depend_on_how_its_rows_arrive(tmp_path):
    for size in (3, 50):
        with (tmp_path / f"{size}.parquet").open("wb") as file:
            table = TableWriter(file, "numbers", {"n": arrow().int64()}, rows=20)
            for start in range(0, 150, size):
                table.add({"n": range(start, start + size)})
            table.finish()
    assert (tmp_path / "3.parquet").read_bytes() == (tmp_path / "50.parquet").read_bytes()
    assert [row["n"] for row in rows(tmp_path / "3.parquet")] == list(range(150))


def test_parquet_without_boards_is_refused(tmp_path):
    freecell.write_results(freecell.sweep(1, 2), tmp_path / "sweep.parquet")
    with pytest.raises(FiftyTwoError, match='"deal" must be text'):
        list(read_boards(tmp_path / "sweep.parquet"))
    (tmp_path / "cut.parquet").write_bytes((tmp_path / "sweep.parquet").read_bytes()[:-20])
    with pytest.raises(FiftyTwoError, match="not sound Parquet"):
        list(read_boards(tmp_path / "cut.parquet"))
