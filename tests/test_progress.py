"""Long work tells of its progress, and gives what it has when it is stopped."""

import io

import pytest

from fiftytwo import FiftyTwoError, Stop, UnfinishedError, bridge, freecell
from fiftytwo.bridge import Dealing, Script, deal_boards, deals, simulate
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.jobs import Job, job_status
from tests.bridge.analysis.support import QUICK

FOR_EVER = 10**9


def stopping_at(done):
    stop, seen = Stop(), []

    def progress(at):
        seen.append(at)
        if at.done >= done:
            stop.set()

    return {"progress": progress, "stop": stop}, seen


@pytest.mark.parametrize(
    "call",
    [
        lambda n, **more: deals("hcp(north) > 22", n, seed=1, **more),
        lambda n, **more: deal_boards("hcp(north) > 22", n, seed=1, **more),
        lambda n, **more: bridge.mix_boards(
            {"a": ("1", 1), "b": ("hcp(ns) > 9", 2)}, n, seed=1, **more
        ),
        lambda n, **more: bridge.filter_boards(deal_boards(n=n, seed=1), "1", **more),
        lambda n, **more: freecell.sweep(1, n, **more),
    ],
)
def test_a_stopped_stream_is_the_start_of_the_whole(call):
    watched, seen = stopping_at(600)
    kept = list(call(FOR_EVER, **watched))
    assert len(kept) == seen[-1].done >= 600
    assert kept == list(call(len(kept)))


def test_a_stopped_simulation_is_that_of_the_deals_so_far():
    watched, seen = stopping_at(1000)
    script = "hcp(north) > 22 action average hcp(south)"
    found = simulate(script, FOR_EVER, seed=1, **watched)
    assert (found.produced, found.generated) == (seen[-1].done, seen[-1].tried)
    assert found == seen[-1].so_far()
    assert found.averages == simulate(script, found.produced, seed=1).averages


def test_a_stopped_job_is_not_finished_and_goes_on(tmp_path):
    watched, _ = stopping_at(300)
    job = Job(tmp_path / "job", note=(notes := []).append)
    boards = list(deal_boards(n=2000, seed=1))
    kept = list(bridge.filter_boards(boards, "hcp(north) > 5", job=job, **watched))
    assert kept and not job.finished and not job_status(job.path).finished
    whole = list(
        bridge.filter_boards(boards, "hcp(north) > 5", job=job, progress=(seen := []).append)
    )
    assert whole == list(bridge.filter_boards(boards, "hcp(north) > 5"))
    assert (seen[0].read_back, seen[-1].read_back, job.finished) == (True, False, True)
    assert notes[0].startswith("Going on after")


def test_stopped_odds_are_an_estimate_with_a_wider_error():
    watched, _ = stopping_at(1)
    rough = bridge.odds("rnd(4) == 0", seed=1, **watched)
    assert abs(rough.probability - 0.25) < 4 * rough.error
    assert rough.error > bridge.odds("rnd(4) == 0", seed=1).error
    with pytest.raises(UnfinishedError, match="stopped before"):
        bridge.odds("hcp(north) > 5", stop=watched["stop"])


def test_a_stopped_search_has_no_verdict():
    watched, seen = stopping_at(1)
    assert freecell.solve(freecell.deal(20410, 1), **watched).verdict == "unknown"
    assert seen[-1].done > 0


def test_a_stopped_comparison_has_its_deals_one_by_one():
    watched, _ = stopping_at(3)
    found = bridge.compare_contracts("4S-S 5D-N", QUICK, FOR_EVER, seed=1, **watched)
    assert list(found.sample) == list(deals(QUICK, 3, seed=1))
    tricks = [bridge.trick_table(deal)["S", "S"] for deal in found.sample]
    assert found.tricks("4s-s").tolist() == tricks
    assert found.scores("4S-S").tolist() == bridge.score("4S-S", tricks).tolist()
    with pytest.raises(FiftyTwoError, match="'3NT-S' was not compared"):
        found.tricks("3NT-S")
    nothing = bridge.compare_contracts("4S-S 5D-N", QUICK, stop=watched["stop"])
    assert (nothing.deals, nothing.clear, nothing.to_json()["best"]) == (0, False, None)


def test_a_stopped_analysis_has_its_first_boards():
    watched, seen = stopping_at(2)
    solved = list(bridge.analyse_boards(list(deals(QUICK, 50, seed=1)), **watched))
    assert [board.number for board in solved if board.par] == [1, 2]
    assert (seen[-1].done, seen[-1].total) == (2, 50)


@pytest.mark.parametrize("name", ["a.pbn", "a.lin"])
def test_a_stopped_write_leaves_a_whole_file_of_the_boards_so_far(tmp_path, name):
    watched, _ = stopping_at(100)
    count = write_boards(deal_boards(n=FOR_EVER, seed=1), tmp_path / name, **watched)
    assert [board.deal for board in read_boards(tmp_path / name)] == list(deals(n=count, seed=1))
    assert write_boards(deal_boards(n=5, **watched), tmp_path / "none.pbn", **watched) == 0
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_spent_budget_keeps_what_was_found_only_if_asked(tmp_path):
    def rare():
        first = iter([True] * 3)
        return deal_boards(n=999, seed=1, budget=1, where=lambda _: next(first, False))

    with pytest.raises(UnfinishedError, match="gave up"):
        write_boards(rare(), tmp_path / "a.pbn")
    assert not (tmp_path / "a.pbn").exists()
    with pytest.raises(UnfinishedError, match="gave up") as caught:
        write_boards(rare(), tmp_path / "a.pbn", partial=True)
    assert len(list(read_boards(tmp_path / "a.pbn"))) == caught.value.so_far == 3


@pytest.mark.parametrize("format", ["pbn", "parquet"])
@pytest.mark.parametrize("event", [None, 'The "Cup"'])
def test_writing_in_bulk_gives_the_same_file_as_board_by_board(format, event):
    def written(boards):
        write_boards(boards, stream := io.BytesIO(), format=format, event=event)
        return stream.getvalue()

    script = Script(dealer="west")
    assert written(deal_boards(script, 5000, seed=1)) == written(
        [*deal_boards(script, 5000, seed=1)]
    )
    whole = written(list(deals(n=5000, seed=1)))
    assert written(deals(n=5000, seed=1)) == written(bridge.deal_batches(n=5000, seed=1)) == whole
    begun = deal_boards(n=5000, seed=1)
    next(begun)
    assert written(begun) == written(list(deal_boards(n=5000, seed=1))[1:])


def test_a_dealing_gives_its_deals_once():
    dealing = Dealing(n=1)
    assert len(list(dealing.deals())) == dealing.result.produced == 1
    with pytest.raises(FiftyTwoError, match="have been taken"):
        dealing.boards()
