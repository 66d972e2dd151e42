"""Files that other programs wrote, and other programs reading ours."""

import re
import subprocess
from dataclasses import replace

import pytest

from fiftytwo.bridge import Seat, Strain
from fiftytwo.bridge.formats import read_boards
from tests.bridge.formats.boards import essentials, full_board, plain_boards, read, written
from tests.support import missing, peer

RECORDS = {
    "pbn/bridgecomposer-lesson.pbn": 4,
    "pbn/comments.pbn": 1,
    "pbn/hand-record.pbn": 36,
    "pbn/one-board.pbn": 2,
    "pbn/paired-rooms.pbn": 4,
    "pbn/realbridge.pbn": 299,
    "lin/club-match.lin": 8,
    "lin/download.lin": 1,
    "lin/vugraph.lin": 30,
}


@pytest.fixture(scope="module")
def endplay():
    try:
        from endplay import parsers
        from endplay.parsers import lin, pbn  # noqa: F401
    except ImportError:
        missing("endplay is not installed")
    return parsers


@pytest.fixture(scope="module")
def records(samples):
    return {name: read((samples / name).read_bytes()) for name in RECORDS}


def as_we_see(board):
    calls = [call.name for call in board.auction]
    play = [card.suit.letter + card.rank.letter for card in board.play]
    return board.number, board.dealer.letter, board.vulnerability.name, str(board.deal), calls, play


def as_endplay_sees(board):
    from endplay.config import suppress_unicode

    with suppress_unicode():
        calls = [str(call).rstrip("!*").replace("P", "Pass") for call in board.auction]
        play = [str(card) for card in board.play]
    sides = board.vul.name.upper().replace("BOTH", "ALL")
    return board.board_num, board.dealer.abbr, sides, board.deal.to_pbn(), calls, play


@pytest.mark.parametrize("source", ["pbn", "lin", "dup", "bri", "dge", "dlm"])
def test_machine_files_equal_big_deals(samples, source):
    boards = read((samples / f"machine/club.{source}").read_bytes())
    for format in ("dup", "bri", "dge", "lin"):
        assert written(boards, format) == (samples / f"machine/club.{format}").read_bytes()

    def without_free_text(data):
        return [row for row in data.splitlines() if not re.match(rb"%|Headline|\[Generator", row)]

    for format in ("dlm", "pbn"):
        theirs = (samples / f"machine/club.{format}").read_bytes()
        assert without_free_text(written(boards, format)) == without_free_text(theirs)


@pytest.mark.parametrize("name", RECORDS)
def test_every_record_is_read_and_survives_pbn(records, name):
    boards = records[name]
    assert len(boards) == RECORDS[name]
    for board, again in zip(boards, read(written(boards, "pbn")), strict=True):
        assert sorted(again.commentary) == sorted(board.commentary)
        assert replace(again, commentary=board.commentary) == board


@pytest.mark.parametrize("name", [name for name in RECORDS if name.startswith("lin")])
def test_lin_survives_pbn(records, name):
    assert written(read(written(records[name], "pbn")), "lin") == written(records[name], "lin")


def test_results_agree_with_the_match_header(samples, records):
    listed = re.search(r"rs\|(.*?)\|", (samples / "lin/vugraph.lin").read_text())[1].split(",")
    for board, result in zip(records["lin/vugraph.lin"], listed, strict=True):
        contract = board.contract
        over = f"{board.result - 6 - contract.level:+}".replace("+0", "=")
        assert (
            result == f"{contract.name[:2]}{contract.declarer.letter}{'x' * contract.doubled}{over}"
        )


def test_tables_and_par_are_read(records):
    board = records["pbn/hand-record.pbn"][2]
    assert [board.tricks[Seat.EAST, strain] for strain in Strain] == [7, 7, 10, 6, 9]
    assert (board.par.score, board.par.contracts) == (-500, ("NS 4SX-3",))


@pytest.mark.parametrize("name", [name for name in RECORDS if "comments" not in name])
def test_endplay_reads_our_pbn_of_each_record(endplay, records, name):
    # A play whose columns are wrong is passed on as it is, and endplay goes by the columns.
    boards = [board for board in records[name][:60] if not board.tag("Play")]
    assert boards
    theirs = endplay.pbn.loads(written(boards, "pbn").decode())
    assert list(map(as_endplay_sees, theirs)) == list(map(as_we_see, boards))


def test_endplay_reads_our_lessons_and_played_boards(endplay):
    lesson = [replace(board, dealer=Seat.SOUTH) for board in plain_boards(16)]
    boards = lesson + [full_board(seed).rotated(1) for seed in range(40)]
    theirs = endplay.pbn.loads(written(boards, "pbn").decode())
    assert list(map(as_endplay_sees, theirs)) == list(map(as_we_see, boards))


def test_lin_goes_both_ways_with_endplay(endplay, samples, records):
    boards = records["lin/club-match.lin"]
    theirs = endplay.lin.loads(written(boards, "lin").decode())
    assert list(map(as_endplay_sees, theirs)) == list(map(as_we_see, boards))
    assert list(map(as_we_see, read(endplay.lin.dumps(theirs)))) == list(map(as_we_see, boards))


@pytest.mark.parametrize(
    "action", ["printoneline", "printoneline(hcp(north))", "printcompact", "printcompact(1)"]
)
def test_dealers_output_is_read(tmp_path, action):
    def dealt(action):
        script = f'/* a note */ produce 50\naction {action}, average "n 1.2" hcp(north)\n'
        command = [peer("dealer"), "-s", "1"]
        done = subprocess.run(command, input=script.encode(), capture_output=True, check=True)
        (tmp_path / "out").write_bytes(done.stdout)
        return essentials(read_boards(tmp_path / "out"))

    assert len(dealt(action)) == 50
    assert dealt(action) == dealt("printpbn")
