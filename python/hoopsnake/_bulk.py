"""Solving, counting and generating in bulk. Where the work runs changes no result, and no order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Unpack

from . import _native
from ._count import Countable, QueryAndLimits, board_of, split
from ._errors import Error
from ._generate import Generated, Series, Size, Symmetry, solving_path
from ._limits import Allowance, Limits, allowing
from ._lines import Query
from ._puzzle import Puzzle
from ._results import Difficulty, Verdict
from ._workers import In, Workers, in_order


def solve_many(
    puzzles: Iterable[Puzzle | str], *, on: Workers | None = None, **limits: Unpack[Limits]
) -> Iterator[Verdict | Error]:
    """Solves puzzles or links, on this machine's threads or `on` a cluster.

    An input that fails gives its error in its place. `timeout` is for each input.
    """
    return in_order(_solve, _several(puzzles), on, limits)


def count_many(
    subjects: Iterable[Countable], *, on: Workers | None = None, **options: Unpack[QueryAndLimits]
) -> Iterator[int | Error]:
    """Like `solve_many`, for whatever `count` takes."""
    query, limits = split(options)
    return in_order(partial(_count, query), _several(subjects), on, limits)


def generate_many(
    genre: str,
    size: Size,
    count: int,
    *,
    difficulty: Difficulty = "medium",
    symmetry: Symmetry = "none",
    seed: int | None = None,
    solving_paths: bool = False,
    on: Workers | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Generated]:
    """`count` different puzzles: for a seed, those of the program's `generate --count`.

    With `solving_paths`, the workers also find the steps that a data set holds. A series with a gap
    would no longer be the seed's, so the first failure is raised.
    """
    series = Series.of(genre, size, difficulty, symmetry, seed)
    made = in_order(partial(_make, series, solving_paths), range(count), on, limits)
    return _without_repeats(series, _native.Batch(series.native()), made, limits)


def _without_repeats(
    series: Series, batch: _native.Batch, all_made: Iterator[Generated | Error], limits: Limits
) -> Iterator[Generated]:
    for made in all_made:
        if isinstance(made, Error):
            raise made
        with allowing(limits) as allowance:
            other = batch.admit(made.puzzle._puzzle, allowance)
        yield made if other is None else series.wrap(made.index, other)


def _several(inputs: Iterable[In]) -> Iterable[In]:
    if isinstance(inputs, str):
        raise TypeError("expected several inputs, not one string")
    return inputs


def _solve(puzzle: Puzzle | str, allowance: Allowance) -> Verdict:
    return (Puzzle.parse(puzzle) if isinstance(puzzle, str) else puzzle)._solve(allowance)


def _count(query: Query, subject: Countable, allowance: Allowance) -> int:
    return board_of(subject, query)._solutions.count(False, None, allowance)[0]


def _make(series: Series, with_path: bool, index: int, allowance: Allowance) -> Generated:
    made = series.make(index, allowance)
    return replace(made, solving_path=solving_path(made.puzzle, allowance)) if with_path else made
