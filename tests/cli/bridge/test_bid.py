import json

from fiftytwo.bridge.formats import read_boards

HAND = "QT84.J73.K9652.4"


def calls(board):
    return [call.name for call in board.auction]


def test_boards_dealt_to_an_auction_are_bid_back_in_every_format(run, tmp_path):
    done = run("bridge", "deal", "--auction", "1S 2H X", "-n", 3, "--seed", 1, "-o", "a.pbn")
    assert "East (2H)" in done.stderr
    run("bridge", "bid", "a.pbn", "--again", "-o", "b.lin", "-o", "b.json")
    dealt = list(read_boards(tmp_path / "a.pbn"))
    assert [calls(board)[:3] for board in dealt] == [["1S", "2H", "X"]] * 3
    for name in ("b.lin", "b.json"):
        for old, new in zip(dealt, read_boards(tmp_path / name), strict=True):
            assert (calls(new), new.contract, new.play) == (calls(old), old.contract, old.play)
            assert new.auction[2].explanation.startswith("Negative")


def test_a_file_with_one_hand_gains_one_call(run):
    pbn = '[Board "1"]\n[Dealer "N"]\n[Deal "S:A863.KQ73.876.74 - - -"]\n[Auction "N"]\n1D 2C\n'
    [board] = json.loads(run("bridge", "bid", "-", "--json", input=pbn).stdout)
    assert [call["call"] for call in board["auction"]] == ["1D", "2C", "X"]


def test_what_is_assumed_can_be_saved_and_used_in_its_place(run, tmp_path):
    (tmp_path / "mine.dlr").write_text(run("bridge", "auctions", "1S 2H X").stdout, "utf-8")
    options = "-n", 2, "--seed", 1, "--format", "oneline"
    saved = run("bridge", "deal", "mine.dlr", *options)
    assert saved.stdout == run("bridge", "deal", "--auction", "1S 2H X", *options).stdout


def test_leads_against_an_auction_that_the_system_would_not_bid(run):
    options = "--hand", HAND, "-n", 2, "--seed", 1, "--quick", "--json"
    done = run("bridge", "leads", "--auction", "1C P 5D", *options)
    assert "taken as natural" in done.stderr
    assert json.loads(done.stdout)["standings"][0]["contract"] == "5D"


def test_a_users_system_is_checked_and_used(run, tmp_path):
    (tmp_path / "mine.sys").write_text('extends sayc\nopening\n  2NT: hcp >= 23  "Big"\n')
    assert "line 3: this call can never be made" in run("bridge", "check", "mine.sys").stdout
    done = run("bridge", "bid", "--hand", "AKQ3.AK5.Q94.K72", "--system", "mine.sys", "--json")
    assert json.loads(done.stdout)["call"] == "1C"
