"""Counts whatever has solutions."""

from os import PathLike
from typing import Any, TypeAlias, Unpack, cast

from . import _native
from ._board import Board
from ._errors import InputError
from ._limits import Limits
from ._lines import Lines, Query
from ._puzzle import Puzzle
from ._shape import ShapeLike

Countable: TypeAlias = "Board | ShapeLike"


class QueryAndLimits(Query, Limits, total=False):
    """The keywords of a `Query` and of `Limits` together."""


def count(
    subject: Countable, *, modulus: int | None = None, **options: Unpack[QueryAndLimits]
) -> int:
    """The number of loops on a shape, of the lines that a `Query` asks for, or of solutions.

    >>> count("5x5")
    9349
    >>> count("3x3", of="paths", start=(0, 0), end=(-1, -1))
    12
    """
    query, limits = split(options)
    return board_of(subject, query).count(modulus=modulus, **limits)


def split(options: QueryAndLimits) -> tuple[Query, Limits]:
    limits: dict[str, Any] = dict(options)
    query = {name: limits.pop(name) for name in Query.__optional_keys__ & limits.keys()}
    return cast(Query, query), cast(Limits, limits)


def board_of(subject: Countable, query: Query) -> Board:
    if isinstance(subject, PathLike):
        subject = _native.read_text(subject)
    if isinstance(subject, str) and _native.Puzzle.is_meant(subject):
        subject = Puzzle.parse(subject)
    if not isinstance(subject, Board):
        return Lines(subject, **query)
    if query:
        raise InputError(f"`{min(query)}` is for shapes; this has rules of its own")
    return subject
