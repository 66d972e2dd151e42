"""Against a real scheduler and real worker processes."""

import os
import socket
from itertools import count

import pytest

from fiftytwo import FiftyTwoError, bridge, freecell
from fiftytwo.jobs.cluster import _TASKS_A_THREAD, Cluster, connect
from tests.jobs.clusters import LoopbackCluster, wait_until
from tests.jobs.support import EASY, chunks, read_until, short_of_disk, started, take
from tests.jobs.work import EASY_BOARDS, WORK

SWEEP = ("freecell", "sweep", "1-6000", "--format", "jsonl")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture(scope="module")
def swept():
    """The rows of an undisturbed run."""
    from io import BytesIO

    freecell.write_results(freecell.sweep(1, 6000), text := BytesIO())
    return text.getvalue().decode()


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_a_cluster_gives_the_rows_of_threads(cluster, work):
    assert list(work(client=cluster.client)) == list(work())


def test_one_thread_many_and_a_cluster_agree_on_statistics_and_play(cluster):
    boards = [board for board in EASY_BOARDS[:3] for _table in range(2)]
    found = [
        (
            bridge.simulate(
                "hcp(north) > 19", 90_000, averages={"": "hcp(south)"}, seed=1, **where
            ),
            list(bridge.analyse_boards(boards, review=bridge.Contract.parse("3N-E"), **where)),
        )
        for where in ({"threads": 1}, {"threads": 3}, {"client": cluster.client})
    ]
    assert found[0] == found[1] == found[2] and found[0][1][5].review


def test_the_bridge_commands_solve_on_the_workers(cluster, run, tmp_path):
    (tmp_path / "easy.dlr").write_text(EASY)
    deal = ("bridge", "deal", "easy.dlr", "-n", 9, "--seed", 1, "--format", "jsonl")
    solved = run(*deal, "--analyse").stdout
    no_solver = {"env": os.environ | {"FIFTYTWO_DDS": str(tmp_path / "absent.so")}}
    there = ("--scheduler", cluster.address)
    assert run(*deal, "--analyse", *there, "--job", "job", **no_solver).stdout == solved
    analyse = ("bridge", "analyse", "-", "--format", "jsonl")
    assert run(*analyse, *there, input=run(*deal).stdout, **no_solver).stdout == solved


def test_endless_work_stays_near_its_reader_and_is_dropped_at_the_end(cluster):
    numbers = count(1 << 22)  # results so large that each is a task of its own
    results = Cluster(cluster.client).run_in_order(bytes, numbers)
    assert [len(each) - (1 << 22) for each in take(results, 20)] == list(range(20))
    assert next(numbers) - (1 << 22) <= 20 + 2 * _TASKS_A_THREAD
    assert take(freecell.sweep(1, 2**33 - 1, client=cluster.client), 1)[0].deal == 1
    wait_until(lambda: not any([*cluster.client.has_what().values()]))


def test_an_error_on_a_worker_comes_after_the_rows_before_it(cluster):
    from fiftytwo.bridge import Seat

    results = Cluster(cluster.client).run_in_order(Seat.parse, ["N"] * 200 + ["?", "E"])
    assert [next(results) for _ in range(200)] == [Seat.NORTH] * 200
    with pytest.raises(FiftyTwoError, match="'\\?'"):
        next(results)


def test_a_worker_is_killed_in_mid_run(cluster, swept, tmp_path):
    victim = cluster.workers.pop(0)
    with started(tmp_path, *SWEEP, "--scheduler", cluster.address) as process:
        rows = read_until(process, lambda: cluster.is_busy(victim))
        victim.kill()
        cluster.workers.append(cluster.add_worker())
        rows += process.stdout.read()
        assert process.wait() == 0, process.stderr.read()
    cluster.wait_for(2)
    assert rows == swept


def test_the_client_is_killed_and_then_short_of_disk(cluster, swept, run, tmp_path):
    command = (*SWEEP, "--scheduler", cluster.address, "--job", "job")
    with started(tmp_path, *command) as process:
        read_until(process, lambda: chunks(tmp_path / "job"))
    kept = chunks(tmp_path / "job")
    assert "cannot write to the job" in run(*command, status=1, preexec_fn=short_of_disk(99)).stderr
    assert chunks(tmp_path / "job") == kept
    resumed = run(*command)
    assert "Going on after" in resumed.stderr and resumed.stdout == swept


@pytest.mark.filterwarnings("ignore:the cluster has no workers; waiting for one to join")
def test_another_version_is_refused_and_a_lost_scheduler_loses_nothing(swept, run, tmp_path):
    other = tmp_path / "other" / "fiftytwo-99.0.dist-info"
    other.mkdir(parents=True)
    (other / "METADATA").write_text("Metadata-Version: 2.1\nName: fiftytwo\nVersion: 99.0\n")
    with LoopbackCluster(tmp_path, workers=0) as cluster:
        checked_too_early = Cluster(cluster.client)
        results = checked_too_early.run_in_order(abs, [1])
        stranger = cluster.add_worker(PYTHONPATH=str(other.parent))
        with pytest.raises(FiftyTwoError, match=r"a worker has fiftytwo 99\.0"):
            next(results)
        command = (*SWEEP, "--scheduler", cluster.address, "--job", "job")
        assert "has fiftytwo 99.0" in run(*command, status=2).stderr

        stranger.kill()
        cluster.wait_for(0)
        cluster.add_worker()
        cluster.wait_for(1)
        cluster.client.close()
        with started(tmp_path, *command) as process:
            read_until(process, lambda: chunks(tmp_path / "job"))
            cluster.scheduler.kill()
            said = process.communicate()[1]
    assert process.returncode == 1 and "Traceback" not in said
    assert said.endswith("error: lost the connection to the Dask scheduler\n")
    assert run(*SWEEP, "--job", "job").stdout == swept


@pytest.mark.parametrize("listens", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler_is_a_clear_error(listens, monkeypatch):
    monkeypatch.setattr("fiftytwo.jobs.cluster.CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if listens:
            reserved.listen()
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(FiftyTwoError, match=f"cannot reach a Dask scheduler at {address}"):
            connect(address).__enter__()


def test_a_workers_address_is_not_taken_for_a_schedulers(cluster, run):
    worker = min(cluster.client.nthreads())
    refused = run("freecell", "sweep", "1-9", "--scheduler", worker, status=2)
    assert refused.stderr.endswith("what answers there is a Worker\n")
