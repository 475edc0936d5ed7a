"""The loops, paths and snakes on a shape, and on strips of any length."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypedDict, Unpack, cast

from . import _native
from ._arguments import LARGEST_INDEX, flag, optional_modulus, pair, reject_unknown, string, whole
from ._board import Board
from ._errors import InputError, warn_of
from ._limits import Limits, allowing
from ._marks import Cell
from ._shape import Shape, ShapeLike, drawing_of


class Query(TypedDict, total=False):
    """Keywords that say which lines are wanted.

    of: `"loops"`, `"paths"` or `"snakes"`. The default is loops, or paths if an end is given.
    start, end: where a path or snake must end. -1 is the last row or column.
    hamiltonian: only those through every cell.
    allow_diagonal: a snake may touch itself at a corner.
    """

    of: Literal["loops", "paths", "snakes"]
    start: Cell | None
    end: Cell | None
    hamiltonian: bool
    allow_diagonal: bool


class QueryAndLimits(Query, Limits, total=False):
    """The keywords of a `Query` and of `Limits` together."""


def split(options: QueryAndLimits) -> tuple[Query, Limits]:
    limits: dict[str, Any] = dict(options)
    query = {name: limits.pop(name) for name in Query.__optional_keys__ & limits.keys()}
    return cast(Query, query), cast(Limits, limits)


_PLAIN = Query(of="loops", start=None, end=None, hamiltonian=False, allow_diagonal=False)
_Settings = tuple[tuple[str, Any], ...]


def _settings(query: Query) -> _Settings:
    """Those that differ from the default, in a fixed order, so that equal queries are equal."""
    reject_unknown(query, _PLAIN.keys())
    start, end = query.get("start"), query.get("end")
    given: dict[str, Any] = {
        "of": string("of", query.get("of", "loops" if start is None and end is None else "paths")),
        "start": None if start is None else pair("start", start, least=-1),
        "end": None if end is None else pair("end", end, least=-1),
        "hamiltonian": flag("hamiltonian", query.get("hamiltonian", False)),
        "allow_diagonal": flag("allow_diagonal", query.get("allow_diagonal", False)),
    }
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

    def __init__(self, shape: ShapeLike, **query: Unpack[QueryAndLimits]) -> None:
        lines, limits = split(query)
        with allowing(limits) as allowance:
            self._set(drawing_of(shape, allowance), lines)

    @classmethod
    def _of(cls, drawing: "_native._Drawing", query: Query) -> Self:
        lines = cls.__new__(cls)
        lines._set(drawing, query)
        return lines

    def _set(self, drawing: "_native._Drawing", query: Query) -> None:
        native, drawn_ends, doubts = drawing
        warn_of(doubts)
        shape, keywords = Shape._of(native), dict[str, Any](query)
        for name, mark, cell in zip(("start", "end"), "SE", drawn_ends, strict=True):
            if cell is None:
                continue
            if keywords.get(name) is not None:
                given = zip(pair(name, keywords[name], least=-1), shape.size, strict=True)
                if tuple(side - 1 if at == -1 else at for at, side in given) != cell:
                    raise InputError(f"the drawing has its `{mark}` at {cell}; leave out `{name}`")
            keywords[name] = cell
        vars(self).update(shape=shape, _query=_settings(cast(Query, keywords)))
        _native_query(self._query).on(native)

    @property
    def _solutions(self) -> _native.Solutions:
        return _native_query(self._query).on(self.shape._shape)

    def _problem(self) -> str:
        # This is spelled out, and shares nothing with `repr`, which is free to change.
        (rows, cols), flags = self.shape.size, self.shape._shape.flags()
        if all(flags):
            shape = f"{rows}x{cols}"
        else:
            squares = flags.translate(bytes.maketrans(b"\0\1", b".#")).decode()
            shape = "\\n".join(squares[at : at + cols] for at in range(0, len(squares), cols))
        words, query = [f"Shape('{shape}')"], dict(self._query)
        if "of" in query:
            words.append(f"of='{query['of']}'")
        for name in ("start", "end"):
            if name in query:
                words.append("{}=({:d}, {:d})".format(name, *query[name]))
        words += [f"{name}=True" for name in ("hamiltonian", "allow_diagonal") if name in query]
        return f"Lines({', '.join(words)})"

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
        vars(self).update(cols=whole("cols", cols, most=LARGEST_INDEX), _query=_settings(query))

    def counts(
        self, rows: int, *, modulus: int | None = None, **limits: Unpack[Limits]
    ) -> list[int]:
        """The counts for 1 to `rows` rows, in one sweep."""
        rows, modulus = whole("rows", rows, most=LARGEST_INDEX), optional_modulus(modulus)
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
