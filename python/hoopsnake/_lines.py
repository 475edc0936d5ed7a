"""The loops, paths and snakes on a shape, and on strips of any length."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, Unpack

from . import _native
from ._board import Board
from ._limits import Limits, allowing, reject_unknown
from ._marks import Cell
from ._shape import Shape, ShapeLike


class Query(TypedDict, total=False):
    """Keywords that say which lines are wanted.

    of: `"loops"`, which is the default, `"paths"` or `"snakes"`.
    start, end: where a path or snake must end. -1 is the last row or column.
    hamiltonian: only those through every cell.
    allow_diagonal: a snake may touch itself at a corner.
    """

    of: Literal["loops", "paths", "snakes"]
    start: Cell | None
    end: Cell | None
    hamiltonian: bool
    allow_diagonal: bool


_PLAIN = Query(of="loops", start=None, end=None, hamiltonian=False, allow_diagonal=False)
_Settings = tuple[tuple[str, Any], ...]


def _settings(query: Query) -> _Settings:
    """Those that differ from the default, in a fixed order, so that equal queries are equal."""
    reject_unknown(query, _PLAIN.keys())
    given: dict[str, Any] = {**_PLAIN, **query}
    return tuple((name, given[name]) for name, plain in _PLAIN.items() if given[name] != plain)


def _native_query(settings: _Settings) -> _native.Query:
    query: dict[str, Any] = {**_PLAIN, **dict(settings)}
    ends = [end for end in (query["start"], query["end"]) if end is not None]
    return _native.Query(query["of"], ends, query["hamiltonian"], query["allow_diagonal"])


def _keywords(settings: _Settings) -> str:
    return "".join(f", {name}={value!r}" for name, value in settings)


@dataclass(frozen=True, init=False, repr=False)
class Lines(Board):
    """The loops on a shape, or the lines that the keywords of a `Query` ask for."""

    shape: Shape
    _query: _Settings

    def __init__(self, shape: ShapeLike, **query: Unpack[Query]) -> None:
        vars(self).update(shape=Shape(shape), _query=_settings(query))
        _native_query(self._query).on(self.shape._shape)

    @property
    def _solutions(self) -> _native.Solutions:
        return _native_query(self._query).on(self.shape._shape)

    def _problem(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return f"Lines({self.shape!r}{_keywords(self._query)})"


@dataclass(frozen=True)
class Recurrence:
    """`a(n) = coefficients[0] * a(n-1) + ...`, after the `initial_terms`. It is proved."""

    text: str = field(repr=False)
    coefficients: tuple[int, ...]
    initial_terms: tuple[int, ...]
    generating_function: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, init=False, repr=False)
class Strip:
    """The rectangles with `cols` columns and any number of rows, and a `Query`'s lines on them."""

    cols: int
    _query: _Settings

    def __init__(self, cols: int, **query: Unpack[Query]) -> None:
        vars(self).update(cols=cols, _query=_settings(query))

    def counts(
        self, rows: int, *, modulus: int | None = None, **limits: Unpack[Limits]
    ) -> list[int]:
        """The counts for 1 to `rows` rows, in one sweep."""
        with allowing(limits) as allowance:
            return _native_query(self._query).strip_counts(self.cols, rows, modulus, allowance)

    def recurrence(self, **limits: Unpack[Limits]) -> Recurrence:
        """The shortest linear recurrence that the counts obey."""
        with allowing(limits) as allowance:
            text, factors, terms, function = _native_query(self._query).recurrence(
                self.cols, allowance
            )
        return Recurrence(text, tuple(factors), tuple(terms), function)

    def __repr__(self) -> str:
        return f"Strip({self.cols}{_keywords(self._query)})"
