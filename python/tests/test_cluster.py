import json
import os
import signal
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import hoopsnake
from hoopsnake.cluster import Cluster


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": "1GiB"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **options) as local,
        Client(local) as client,
    ):
        with Cluster(client) as cluster:
            yield cluster
        assert client.status == "running"


def killer(client):
    """A `progress` function that kills a worker, once, when it finds one at work."""
    pids, killed = client.run(os.getpid), []

    def kill(_):
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        if busy and not killed:
            killed.append(pids[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

    return kill, killed


def stamps():
    return {path: path.stat().st_mtime_ns for path in Path("residues").glob("*/*")}


def test_a_count_is_joined_from_residues_that_the_program_reads_too(cluster, program):
    expected = hoopsnake.count("12x12")
    assert cluster.count("12x12") == expected
    assert len(stamps()) == len(hoopsnake.Lines("12x12").moduli())
    assert program("join", *stamps()) == [{"count": str(expected)}]


def test_puzzles_queries_and_lengths_are_kept_apart(cluster):
    puzzle = hoopsnake.Puzzle.parse("masyu\n4 4\nb...\n....\n....\n....")
    assert cluster.count(puzzle) == puzzle.count()
    assert cluster.count("4x4") == 213
    assert cluster.count("4x4", hamiltonian=True) == 6
    assert cluster.count_by_length("4x4") == hoopsnake.Lines("4x4").count_by_length()


def test_a_second_run_repeats_no_residue(cluster):
    expected = cluster.count("12x12")
    lost, *_ = kept = stamps()
    lost.unlink()
    del kept[lost]
    assert cluster.count("12x12") == expected
    assert stamps().items() > kept.items()
    # With nothing left to count, no limit can matter.
    assert cluster.count("12x12", max_memory=1) == expected


def test_a_wrong_or_damaged_residue_is_noticed(cluster):
    cluster.count("9x9")
    path = max(stamps())
    path.write_text(json.dumps(json.loads(path.read_text()) | {"count": "7"}))
    with pytest.raises(hoopsnake.Error, match="count them anew"):
        cluster.count("9x9")
    path.write_text("{")
    with pytest.raises(hoopsnake.InputError, match=path.name):
        cluster.count("9x9")


def test_a_plane_that_no_worker_holds_is_refused(cluster):
    with pytest.raises(hoopsnake.MemoryLimitError, match="on this worker"):
        cluster.count("22x22")


def test_bulk_work_is_as_on_one_machine(cluster):
    series = {"genre": "masyu", "size": "4x4", "count": 30, "seed": 1, "difficulty": "easy"}
    made = list(hoopsnake.generate_many(**series, solving_paths=True, on=cluster))
    assert [each.record() for each in made] == [
        e.record() for e in hoopsnake.generate_many(**series)
    ]
    inputs = [*(each.puzzle for each in made), "https://puzz.link/p?mashu/4/4/000000", "nonsense"]
    for many in [hoopsnake.solve_many, hoopsnake.count_many]:
        assert list(many(inputs, on=cluster)) == list(many(inputs))


def test_a_killed_worker_changes_no_count(cluster):
    cluster.client.wait_for_workers(2)
    kill, killed = killer(cluster.client)
    assert cluster.count("16x30", progress=kill) == hoopsnake.count("16x30")
    assert killed


def test_a_killed_worker_changes_no_series(cluster):
    cluster.client.wait_for_workers(2)
    kill, killed = killer(cluster.client)
    series = {"genre": "country", "size": "9x9", "count": 60, "seed": 1}
    made = list(hoopsnake.generate_many(**series, on=cluster, progress=kill))
    assert made == list(hoopsnake.generate_many(**series))
    assert killed
