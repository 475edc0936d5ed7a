import json
from itertools import count, islice
from pathlib import Path

import pyarrow.parquet
import pytest

import hoopsnake
from hoopsnake import InputError, Puzzle


def test_results_keep_their_order_and_an_error_its_place():
    sizes = [f"{rows}x{cols}" for rows in range(9, 0, -1) for cols in range(1, 9)]
    results = list(hoopsnake.count_many([*sizes, "40x40", "##\n#q", "5x5"], threads=3))
    assert results[:-3] == list(map(hoopsnake.count, sizes))
    assert list(map(type, results[-3:])) == [hoopsnake.MemoryLimitError, InputError, int]


def test_an_input_of_the_wrong_type_is_an_error_in_its_place():
    link = "https://puzz.link/p?mashu/3/3/i02"
    Path("puzzle.txt").write_text(link)
    for many in [hoopsnake.solve_many, hoopsnake.count_many]:
        first, *errors, last = many([link, None, 7, float("nan"), Path("puzzle.txt")])
        assert [isinstance(error, InputError) for error in errors] == [True] * 3
        assert first == last
        assert not isinstance(first, hoopsnake.Error)


def test_an_endless_input_streams():
    counts = hoopsnake.count_many(f"2x{n}" for n in count(1))
    assert list(islice(counts, 4)) == [0, 1, 3, 6]


def test_a_series_is_the_programs_even_where_repeats_are_replaced(program):
    options = ["--count", 30, "--seed", 1, "--difficulty", "easy"]
    links = [line["url"] for line in program("generate", "masyu", "4x4", *options)]
    made = list(hoopsnake.generate_many("masyu", "4x4", 30, seed=1, difficulty="easy"))
    assert [each.puzzle.to_link() for each in made] == links
    assert len(set(links)) == 30
    assert [v.solution for v in hoopsnake.solve_many(links)] == [each.solution for each in made]


def test_both_formats_hold_the_same_records():
    made = [hoopsnake.generate(genre, "5x6", seed=2**63) for genre in hoopsnake.GENRES]
    hoopsnake.write_dataset("set.jsonl", made)
    hoopsnake.write_dataset("set.PARQUET", made)
    records = list(map(json.loads, Path("set.jsonl").read_text().splitlines()))
    assert records == pyarrow.parquet.read_table("set.PARQUET").to_pylist()
    for name in ["set.jsonl", "set.PARQUET"]:
        assert list(hoopsnake.read_dataset(name)) == records
    for record, each in zip(records, made, strict=True):
        puzzle = Puzzle.parse(record["link"])
        path = puzzle.marks.with_marks(
            hoopsnake.Mark((mark["row"], mark["col"]), mark["side"], mark["is_present"])
            for step in record["solving_path"]
            for mark in step["marks"]
        )
        assert puzzle.check(path).status == "correct"
        assert record["solution"]["down"] == list(each.solution.down)
        assert (record["version"], record["grade"]) == (1, each.grade.difficulty)
        assert record["score"] == each.grade.score
        assert record["release"] == hoopsnake.__version__


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("set.jsonl", '{"version": 1}\n\n{"vers', "line 3: expected JSON"),
        ("set.jsonl", '{"version": 2}', "record 1: .* format 1"),
        ("set.parquet", "rubbish", "set.parquet"),
    ],
)
def test_a_damaged_or_later_data_set_is_refused(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(InputError, match=message):
        list(hoopsnake.read_dataset(name))


def test_a_puzzle_that_replaces_a_repeat_has_its_solving_path_too():
    series = hoopsnake.generate_many(
        "masyu", "4x4", 30, seed=1, difficulty="easy", solving_paths=True
    )
    assert all(made.solving_path for made in series)


@pytest.mark.parametrize("name", ["set.jsonl", "set.parquet", "set.csv"])
def test_a_failure_leaves_the_old_file(name):
    Path(name).write_text("old")
    with pytest.raises(InputError):
        hoopsnake.write_dataset(
            name, hoopsnake.generate_many("masyu", "3x3", 500, difficulty="easy")
        )
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "old")]
