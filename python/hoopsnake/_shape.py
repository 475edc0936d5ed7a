"""Polyominoes, from text and from Python's own values."""

import operator
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from itertools import compress
from os import PathLike
from typing import Any, Self, TypeAlias, Unpack

from . import _native
from ._arguments import LARGEST_INDEX, shown, string, wrong_type
from ._errors import InputError, warn_of
from ._files import read_text
from ._limits import Allowance, Limits, allowing
from ._marks import Cell, Drawable

ShapeLike: TypeAlias = "Shape | str | PathLike[str] | AbstractSet[Cell] | Iterable[Iterable[Any]]"

_FLAGS = {0: 0, 1: 1}
_COPIES = 3
"""How many times a shape's byte for each square is held, on its way to the native module."""


class Shape(Drawable):
    """A polyomino, which may have holes and several pieces. It iterates over its cells.

    It is made from any of these:

    - a size such as `"5x5"`, or a drawing with `#` for a cell and `.` for none;
    - the `Path` of a file with a drawing;
    - rows of truth values or of 0 and 1, as nested lists or a NumPy array;
    - a set of `(row, column)` pairs, which count from 0.
    """

    _shape: _native.Shape

    def __init__(self, source: ShapeLike, **limits: Unpack[Limits]) -> None:
        with allowing(limits) as allowance:
            self._shape, ends, doubts = drawing_of(source, allowance)
        warn_of(doubts)
        if any(ends):
            warn_of(
                ["a shape has no ends; give a drawing with S or E to `count` or `Lines` itself"]
            )

    @classmethod
    def _of(cls, native: _native.Shape) -> Self:
        shape = cls.__new__(cls)
        shape._shape = native
        return shape

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._shape.size()

    def _picture(self, allowance: Allowance) -> _native.Picture:
        return _native.Query("loops", [], False, False).on(self._shape).picture(allowance)

    def __iter__(self) -> Iterator[Cell]:
        rows, cols = self.size
        squares = compress(range(rows * cols), self._shape.flags())
        return (divmod(square, cols) for square in squares)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self._shape == other._shape

    def __hash__(self) -> int:
        return hash(self._shape)

    def __str__(self) -> str:
        return self._shape.drawing().rstrip("\n")

    def __repr__(self) -> str:
        text = str(self)
        return f"Shape({text if '.' in text else '{}x{}'.format(*self.size)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return (type(self)._restore, (1, *self.size, self._shape.flags()))

    @classmethod
    def _restore(cls, version: int, rows: int, cols: int, flags: bytes) -> Self:
        check_version(version)
        return cls._of(_native.Shape(rows, cols, flags))


def drawing_of(source: ShapeLike, allowance: Allowance) -> "_native._Drawing":
    """The shape, the cells that are marked as its start and its end, and any warnings."""
    if isinstance(source, PathLike):
        source = read_text(source, allowance)
    if isinstance(source, str):
        return _native.read_shape(string("a shape", source), allowance)
    if isinstance(source, Shape):
        shape = source._shape
    elif isinstance(source, AbstractSet):
        shape = _from_cells(source, allowance)
    else:
        shape = _from_rows(source, allowance)
    return shape, (None, None), []


def check_version(version: int) -> None:
    if version != 1:
        raise InputError(f"this was stored by a later hoopsnake, in format {version}")


def _from_cells(pairs: AbstractSet[Any], allowance: Allowance) -> _native.Shape:
    # Two passes, since a copy of the set would take a hundred times the memory of the shape.
    rows = cols = 0
    for row, col in _cells(pairs, allowance):
        rows, cols = max(rows, row + 1), max(cols, col + 1)
    flags = _blank_flags(rows, cols, allowance)
    for row, col in _cells(pairs, allowance):
        flags[row * cols + col] = 1
    return _native.Shape(rows, cols, bytes(flags))


def _cells(pairs: Iterable[Any], allowance: Allowance) -> Iterator[Cell]:
    for cell in pairs:
        allowance.check_time()
        try:
            row, col = map(operator.index, cell)
        except (TypeError, ValueError):
            raise wrong_type("a cell", "a pair of row and column", cell) from None
        if row < 0 or col < 0:
            raise InputError(f"rows and columns count from 0, so {shown((row, col))} is no cell")
        yield row, col


def _from_rows(source: Any, allowance: Allowance) -> _native.Shape:
    try:
        # An array's rows are converted one by one. A matrix would give matrices as its rows.
        is_array = hasattr(source, "tolist") and hasattr(source, "__array__")
        rows = iter(source.__array__() if is_array else _listed(source))
    except TypeError:
        raise wrong_type("a shape", "text, a `Path`, rows or a set of cells", source) from None
    flags, height, width, are_all_pairs, first_odd = bytearray(), 0, 0, True, None
    for row in rows:
        allowance.check_time()
        are_all_pairs = are_all_pairs and isinstance(row, tuple) and len(row) == 2
        values = _listed(row)
        if not isinstance(values, list | tuple):
            raise InputError(f"expected a list as row {height}, not {shown(values)}")
        if height and len(values) != width:
            raise InputError(f"row {height} has {len(values)} values, but row 0 has {width}")
        height, width = height + 1, len(values)
        _native.Shape.check_size(height, width)
        allowance.require(_COPIES * height * width)
        try:
            flags.extend(_FLAGS[value] for value in values)
        except (KeyError, TypeError):
            odd = next(value for value in values if not _is_flag(value))
            first_odd = first_odd or f"in row {height - 1}, not {shown(odd)}"
        # Pairs may be meant as cells, and then deserve the message below.
        if first_odd and not are_all_pairs:
            raise InputError(f"expected 0, 1 or a truth value {first_odd}")
    if height and are_all_pairs:
        raise InputError("pairs could be cells or rows: give cells as a set, and rows as lists")
    return _native.Shape(height, width, bytes(flags))


def _is_flag(value: Any) -> bool:
    try:
        return value in _FLAGS
    except TypeError:
        return False


def _listed(values: Any) -> Any:
    return values.tolist() if hasattr(values, "tolist") else values


def _blank_flags(rows: int, cols: int, allowance: Allowance) -> bytearray:
    _native.Shape.check_size(min(rows, LARGEST_INDEX), min(cols, LARGEST_INDEX))
    allowance.require(_COPIES * rows * cols)
    return bytearray(rows * cols)
