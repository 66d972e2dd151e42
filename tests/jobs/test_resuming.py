"""Wherever a job stops, and whichever chunk it loses, it ends with an undisturbed run's rows."""

import json
import warnings
from hashlib import sha256

import pytest

from fiftytwo import FiftyTwoError, Stop, UnfinishedError, bridge, freecell
from fiftytwo.bridge import Script, north, south
from fiftytwo.bridge.dealing import request as stream
from fiftytwo.freecell.solver import _search
from fiftytwo.freecell.sweeps import checkpoints as sweeps
from fiftytwo.jobs import Job, checkpoints, job_status
from tests.jobs.support import EASY, chunks, damage, take
from tests.jobs.work import BOARDS, CASES, EASY_BOARDS, RARE, WORK


@pytest.fixture
def job(tmp_path, monkeypatch):
    """A folder for a job that saves a chunk at every step."""
    monkeypatch.setattr(checkpoints, "_MOST_BYTES", 0)
    return tmp_path / "job"


def exported(job):
    read = freecell.job_results if "sweep" in job_status(job).command else bridge.job_boards
    return list(read(job))


def upgrade(monkeypatch):
    """A release whose stream is another."""
    monkeypatch.setattr(stream, "STREAM_VERSION", stream.STREAM_VERSION + 1)
    monkeypatch.setattr(sweeps, "STREAM_VERSION", sweeps.STREAM_VERSION + 1)


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_stopping_and_damage_change_no_row(work, job):
    rows = list(work())
    assert len(rows) > 3
    for count in (1, len(rows) // 3, len(rows) - 1):
        assert take(work(job=job), count) == rows[:count]
        so_far = exported(job)
        assert len(so_far) >= count and so_far == rows[: len(so_far)]
    assert list(work(job=job)) == rows == exported(job)
    assert job_status(job).finished

    files = chunks(job)
    for path in {files[0], files[len(files) // 2], files[-1]}:
        damage(path)
    assert not job_status(job).finished
    with pytest.warns(UserWarning, match="is damaged .* will be redone"):
        assert list(work(job=job)) == rows
    # Once more, from the cursors of the chunks that were redone.
    for path in chunks(job)[1::2]:
        path.unlink()
    assert list(work(job=job)) == rows == exported(job)


def test_saved_work_is_not_done_again(job, monkeypatch):
    rows = list(WORK["sweep"]())
    take(WORK["sweep"](job=job), 300)
    solved, solve = [], _search.solve_deals
    monkeypatch.setattr(
        _search, "solve_deals", lambda *given: solved.append(given[0]) or solve(*given)
    )
    assert list(WORK["sweep"](job=job)) == rows
    assert sorted(solved) == [12000, 12250]


@pytest.mark.parametrize("limit", ["produce 900000", "generate 6000000"])
def test_statistics_survive_the_loss_of_any_chunk(job, limit):
    script = Script.parse(f"{limit} condition hcp(north) > 13 action average rnd(50) * 1000000")

    def simulate(**more):
        tables = {"fit": (north.spades + south.spades, 4, 9)}
        return bridge.simulate(script, frequencies=tables, seed=2, **more)

    def figures(found):
        return found.produced, found.generated, found.averages, found.frequencies[0].counts.tolist()

    whole = figures(simulate())
    assert figures(simulate(job=job)) == whole
    for lost in (slice(0, None, 3), slice(1, None, 3), slice(-2, None)):
        for path in chunks(job)[lost]:
            path.unlink()
        assert figures(simulate(job=job)) == whole == figures(bridge.job_statistics(job))


def test_a_job_keeps_the_seed_that_it_chose(job):
    first = take(bridge.deal_boards(RARE, 30, job=job), 2)
    seed = job_status(job).work["seed"]
    rows = list(bridge.deal_boards(RARE, 30, job=job))
    assert rows[:2] == first and rows == list(bridge.deal_boards(RARE, 30, seed=seed))


@pytest.mark.parametrize("name", ["sweep", "rare", "solved", "mix"])
def test_a_changed_stream_goes_on_from_a_recorded_boundary(name, job, monkeypatch):
    work = WORK[name]
    before = list(work())
    take(work(job=job), len(before) // 200 + 2)
    kept = exported(job)
    upgrade(monkeypatch)
    with pytest.warns(UserWarning, match=f"stream has changed.*boundary after {len(kept):,} "):
        rows = list(work(job=job))
    assert rows[: len(kept)] == kept and len({row.deal for row in rows}) == len(before)
    assert [boundary["start"] for boundary in job_status(job).boundaries] == [len(kept)]
    if name == "mix":
        assert [row.case for row in rows] == [row.case for row in before]

    # The new stream's chunks can be redone exactly, and the boundary is not news twice.
    next(path for path in chunks(job) if f"-{len(kept):013}." in path.name).unlink()
    with warnings.catch_warnings(action="error"):
        assert list(work(job=job)) == rows


def test_a_lost_chunk_of_an_old_stream_is_replaced_and_its_tables_follow(job, monkeypatch):
    def work():
        script = Script.parse(EASY + "condition rnd(100000) == 0")
        return list(bridge.deal_boards(script, 12, seed=1, analyse=True, job=job))

    before = work()
    chunks(job, "deals")[0].unlink()
    lost = int(chunks(job, "deals")[0].name[6:19])
    upgrade(monkeypatch)
    with pytest.warns(UserWarning, match="stream has changed"):
        rows = work()
    assert rows[lost:] == before[lost:]
    assert not {row.deal for row in rows[:lost]} & {row.deal for row in before}
    assert rows == list(bridge.analyse_boards(rows)) == exported(job)


def test_unconditioned_deals_have_no_boundary(job, monkeypatch):
    def batches(**more):
        return bridge.deal_batches(n=270_000, seed=1, **more)

    take(batches(job=job), 1)
    upgrade(monkeypatch)
    for ours, theirs in zip(batches(job=job), batches(), strict=True):
        assert (ours.holdings == theirs.holdings).all()
    assert not job_status(job).boundaries


@pytest.mark.parametrize("name", ["sweep", "rare", "generate", "analysed", "mix", "filter"])
def test_putting_the_work_first_changes_no_row_and_mends_damage(name, job):
    work = WORK[name]
    rows = list(work())
    take(work(job=job), 3 * len(rows) // 4)
    damage(chunks(job)[0])
    with pytest.warns(UserWarning, match="damaged"):
        assert list(work(job=Job(job, work_first=True))) == rows == exported(job)
    assert job_status(job).finished


@pytest.mark.parametrize(
    ("name", "count"), [("sweep", 600), ("rare", 5), ("analysed", 8), ("mix", 2500)]
)
def test_a_job_that_puts_its_work_first_goes_on_from_its_last_chunk(name, count, job):
    work, stop, reports = WORK[name], Stop(), []
    take(work(job=job), count)
    before = job_status(job).rows
    earlier = chunks(job, "tables" if name == "analysed" else "")[:-1]
    whole = {path: path.read_bytes() for path in earlier}
    assert whole
    for path in earlier:
        damage(path)  # which would be noticed if it were read

    def report(at):
        reports.append(at)
        if at.done > before:
            stop.set()

    assert list(work(job=Job(job, work_first=True), progress=report, stop=stop)) == []
    assert [at.done for at in reports if at.read_back][-1] == before < reports[-1].done
    assert not list(job.glob("chunks/*.damaged"))
    for path, data in whole.items():
        path.write_bytes(data)
    assert job_status(job).rows > before
    assert list(work(job=job)) == list(work())


def test_statistics_and_a_spent_budget_come_out_the_same_with_the_work_first(job):
    def dealing(**more):
        return bridge.Dealing(f"{RARE} action average hcp(south)", 400, seed=1, **more)

    take(dealing(job=job).boards(), 300)
    resumed = dealing(job=Job(job, work_first=True))
    assert len(list(resumed.boards())) == 400
    assert resumed.result == dealing().simulate()

    def rare(budget, job):
        return bridge.deals("rnd(300000) == 0", 200, seed=1, budget=budget, job=job)

    kept, given = take(rare(10**9, job.with_name("rare")), 6), []
    with pytest.raises(UnfinishedError, match="budget"):
        given.extend(rare(1, Job(job.with_name("rare"), work_first=True)))
    assert given[:6] == kept


def test_the_stream_versions_are_true():
    """If this fails, rows have changed: raise that STREAM_VERSION, and pin the pair afresh."""

    def digest(rows):
        return sha256("\n".join(map(str, rows)).encode()).hexdigest()[:12]

    dealt = [board.deal for name in ("rare", "solved", "mix") for board in WORK[name]()]
    dealt += list(bridge.deals(Script.example("slam").where("hcp(west) < 2"), 300, seed=1))
    assert (stream.STREAM_VERSION, digest(dealt)) == (3, "69d023f04cd3")
    results = [*WORK["sweep"](), *WORK["moves"](), *freecell.sweep(1, 1, effort=3000)]
    rows = [(each.verdict.value, each.length, *map(str, each.moves)) for each in results]
    assert (sweeps.STREAM_VERSION, digest(rows)) == (2, "48e9b389443c")


def test_a_spent_budget_can_be_raised(job):
    condition = "rnd(700000) == 0"
    with pytest.raises(UnfinishedError, match="budget"):
        list(bridge.deals(condition, 20, seed=1, budget=1, job=job))
    assert list(bridge.deals(condition, 20, seed=1, job=job)) == list(
        bridge.deals(condition, 20, seed=1)
    )


@pytest.mark.parametrize("condition", ["9 / hcp(north)", EASY + "tricks(north, spades) / rnd(6)"])
def test_resuming_does_not_step_over_a_division_by_zero(job, condition):
    for _ in range(2):
        with pytest.raises(FiftyTwoError, match="by zero"):
            list(bridge.deals(condition, 5000, seed=1, job=job))
        with pytest.raises(FiftyTwoError, match="by zero") as plain:
            list(bridge.deals(condition, 5000, seed=1))
        with pytest.raises(FiftyTwoError) as again:
            list(bridge.deals(condition, 5000, seed=1, job=job))
        assert str(again.value) == str(plain.value)


@pytest.mark.parametrize(
    ("made", "other", "reason"),
    [
        ("sweep", "rare", "it is for `freecell sweep`, not `bridge deal`"),
        ("sweep", "moves", "first is 11500 there, but 1 here"),
        ("rare", lambda job: bridge.deals(RARE, 400, seed=2, job=job), "seed is 1 there, but 2"),
        ("rare", lambda job: bridge.deals(RARE, 401, job=job), "n is 400 there, but 401"),
        ("rare", lambda job: bridge.deals("hcp(north) > 9", 400, job=job), r"script is \["),
        ("mix", lambda job: bridge.mix_boards({"weak": CASES["weak"]}, 3300, job=job), "mix"),
        ("analyse", lambda job: bridge.analyse_boards(BOARDS, job=job), "first deal"),
        ("analyse", lambda job: bridge.analyse_boards(EASY_BOARDS[:5], job=job), "more boards"),
        ("analyse", lambda job: bridge.analyse_boards(EASY_BOARDS * 2, job=job), "fewer boards"),
        (
            "analyse",
            lambda job: bridge.analyse_boards(EASY_BOARDS[:4] + BOARDS[4:], job=job),
            "board 5, at place 5",
        ),
        (
            "filter",
            lambda job: bridge.filter_boards(BOARDS[:300] * 2, "hcp(north) > rnd(20)", job=job),
            "place 301",
        ),
    ],
)
def test_other_work_is_refused_and_changes_nothing(job, made, other, reason):
    list(WORK[made](job=job))
    files = {path: path.read_bytes() for path in job.rglob("*.*")}
    with pytest.raises(FiftyTwoError, match=f"made for different work: .*{reason}"):
        list(WORK.get(other, other)(job=job))
    assert files == {path: path.read_bytes() for path in job.rglob("*.*")}


def test_a_script_is_known_by_its_words_and_a_count_by_its_values(job, tmp_path):
    (tmp_path / "main.dlr").write_text('include "part.dlr"\ncondition strong')
    (tmp_path / "part.dlr").write_text("strong = hcp(north) > 20")
    rows = list(bridge.deals(Script.load(tmp_path / "main.dlr"), 3, job=job))
    same = Script.parse("# A comment\nstrong   = hcp(north) > 20\n\ncondition strong")
    assert list(bridge.deals(same, 3, job=job)) == rows
    (tmp_path / "part.dlr").write_text("strong = hcp(north) > 21")
    with pytest.raises(FiftyTwoError, match="different work"):
        list(bridge.deals(Script.load(tmp_path / "main.dlr"), 3, job=job))

    def long_suits(beyond):
        count = bridge.PointCount("length", lambda holding: max(0, len(holding) - beyond))
        return list(bridge.deals(north.points(count) > 2, 3, job=tmp_path / "counted"))

    assert long_suits(4) == long_suits(4)
    with pytest.raises(FiftyTwoError, match="different work"):
        long_suits(5)


def test_what_would_not_repeat_is_refused(job):
    with pytest.raises(FiftyTwoError, match="time limit"):
        next(freecell.sweep(1, 9, time_limit=5, job=job))
    with pytest.raises(FiftyTwoError, match="test in Python"):
        next(bridge.deals(n=1, where=bool, job=job))


def test_a_folder_in_use_is_refused_but_can_be_read(job):
    running = WORK["sweep"](job=job)
    first = next(running)
    with pytest.raises(FiftyTwoError, match="in use by another run"):
        next(WORK["sweep"](job=job))
    assert exported(job)[0] == first
    running.close()
    assert next(WORK["sweep"](job=job)) == first


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda text: text[:40], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"cells": 4', '"cells": 3'), "is damaged"),
        (lambda text: json.dumps(json.loads(text) | {"boundaries": [1]}), "is damaged"),
        (lambda text: json.dumps(json.loads(text) | {"tracks": []}), "is damaged"),
        (lambda text: '{"format": 2}', "has format 2.*upgrade"),
    ],
)
def test_a_bad_manifest_is_refused(job, edit, reason):
    list(freecell.sweep(1, 3, job=job))
    (job / "manifest.json").write_text(edit((job / "manifest.json").read_text()))
    with pytest.raises(FiftyTwoError, match=reason):
        list(freecell.sweep(1, 3, job=job))


def test_a_chunk_in_the_wrong_place_is_noticed(job, tmp_path):
    rows = list(WORK["sweep"](job=job))
    list(freecell.sweep(1, 250, job=tmp_path / "other"))
    first, second, third, fourth = chunks(job)[:4]
    third.write_bytes(second.read_bytes())
    first.write_bytes(chunks(tmp_path / "other")[0].read_bytes())
    fourth.write_bytes(b"")
    with pytest.warns(UserWarning) as said:
        assert list(WORK["sweep"](job=job)) == rows
    reasons = ["another job", "another chunk's name", "cut short"]
    assert all(reason in str(each.message) for reason, each in zip(reasons, said, strict=True))
