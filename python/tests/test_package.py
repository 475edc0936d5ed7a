"""The package as it is installed, and the examples that come with it."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest

import hoopsnake


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_is_installed_outside_the_repository(repository):
    assert repository not in Path(hoopsnake.__file__).parents


def test_the_stubs_match_the_module():
    assert "Success" in run(sys.executable, "-m", "mypy.stubtest", "hoopsnake._native")


def test_the_commands_come_with_it(scripts):
    assert run(scripts / "hoopsnake", "count", "5x5") == "9349\n"
    assert run(sys.executable, "-m", "hoopsnake", "-V") == f"hoopsnake {hoopsnake.__version__}\n"
    Path("lake.in").write_text("3 5\n1 1 3 3\n1\n2 2\n1 1 3")
    assert run(scripts / "s52", "lake.in", "-") == "  0  1  2\n     #  3\n        4\n"
    assert subprocess.run([scripts / "hoopsnake", "count", "40x40"], check=False).returncode == 3


def test_the_commands_are_the_programs_themselves_and_not_part_of_the_module(scripts):
    assert not (scripts / "hoopsnake").read_bytes().startswith(b"#!")
    usage = b"Loops and snakes on grids: exact counts"
    assert usage in (scripts / "hoopsnake").read_bytes()
    assert usage not in Path(hoopsnake._native.__file__).read_bytes()


def test_the_module_runs_its_own_program_and_passes_on_input_and_status():
    command = [sys.executable, "-m", "hoopsnake", "solve", "-"]
    done = subprocess.run(command, input=b"mashu/3/3/000", capture_output=True, env={}, check=False)
    assert (done.returncode, b"multiple solutions" in done.stdout) == (1, True)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/cluster.md"])
def test_the_manuals_examples(repository, page):
    text = (repository / page).read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > failed == 0


def test_the_docstrings_examples():
    failed, attempted = doctest.testmod(hoopsnake)
    assert attempted > failed == 0


def test_the_manuals_slurm_set_up_makes_a_job_script(repository):
    manual = (repository / "docs/cluster.md").read_text(encoding="utf-8")
    set_up = re.search(r"from dask_jobqueue.*?\n\)\n", manual, re.DOTALL)[0]
    loopback = "scheduler_options={'host': '127.0.0.1', 'dashboard_address': None},\n)\n"
    script = run(sys.executable, "-c", f"{set_up[:-2]}{loopback}print(slurm.job_script())")
    assert "#SBATCH --cpus-per-task=64" in script
    assert "--nthreads 64" in script


def test_the_setters_example(repository):
    output = run(sys.executable, repository / "python/examples/setter.py")
    assert hoopsnake.Puzzle.parse(re.search(r"https:\S+", output)[0]).count() == 1
    for name in ["puzzle.svg", "map.svg", "nudge.svg"]:
        assert Path(name).read_text().startswith("<svg")


def test_the_sequence_hunters_example(repository):
    output = run(sys.executable, repository / "python/examples/sequence_hunter.py")
    assert output.startswith("1 1\n2 20\n")
    assert "[0, 1, 2, 6, 14, 37, 92, 236, 596, 1517]" in output


def test_the_dataset_builders_example(repository):
    run(sys.executable, repository / "python/examples/dataset_builder.py")
    links = pyarrow.parquet.read_table("puzzles.parquet")["link"].to_pylist()
    assert len(set(links)) == 120
