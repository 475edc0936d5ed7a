"""Polyominoes, from text and from Python's own values."""

import operator
import warnings
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from os import PathLike
from typing import Any, Self, TypeAlias

from . import _native
from ._errors import InputError, InputWarning
from ._marks import Cell, Drawable

ShapeLike: TypeAlias = "Shape | str | PathLike[str] | AbstractSet[Cell] | Iterable[Iterable[Any]]"


class Shape(Drawable):
    """A polyomino, which may have holes and several pieces. It iterates over its cells.

    It is made from any of these:

    - a size such as `"5x5"`, or a drawing with `#` for a cell and `.` for none;
    - the `Path` of a file with a drawing;
    - rows of truth values or of 0 and 1, as nested lists or a NumPy array;
    - a set of `(row, column)` pairs, which count from 0.
    """

    _shape: _native.Shape

    def __init__(self, source: ShapeLike) -> None:
        if isinstance(source, PathLike):
            source = _native.read_text(source)
        if isinstance(source, Shape):
            self._shape = source._shape
        elif isinstance(source, str):
            self._shape, doubts = _native.Shape.parse(source)
            warn_of(doubts)
        elif isinstance(source, AbstractSet):
            self._shape = _from_cells(source)
        else:
            self._shape = _from_rows(source)

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._shape.size()

    def svg(self) -> str:
        """Its picture, as the text of an SVG file."""
        return _native.Query("loops", [], False, False).on(self._shape).picture().svg()

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._shape.cells())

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
        shape = cls.__new__(cls)
        shape._shape = _native.Shape.from_flags(rows, cols, flags)
        return shape


def check_version(version: int) -> None:
    if version != 1:
        raise InputError(f"this was stored by a later hoopsnake, in format {version}")


def warn_of(doubts: Iterable[str]) -> None:
    for doubt in doubts:
        warnings.warn(doubt, InputWarning, stacklevel=3)


def _from_cells(pairs: Iterable[Any]) -> _native.Shape:
    cells = {(operator.index(row), operator.index(col)) for row, col in pairs}
    if negative := [cell for cell in cells if min(cell) < 0]:
        raise InputError(f"rows and columns count from 0, so {min(negative)} is no cell")
    rows, cols = (max((cell[axis] for cell in cells), default=-1) + 1 for axis in (0, 1))
    return _native.Shape(rows, cols, cells)


def _from_rows(source: Iterable[Any]) -> _native.Shape:
    rows = source.tolist() if hasattr(source, "tolist") else list(source)
    if rows and all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        raise InputError("pairs could be cells or rows: give cells as a set, and rows as lists")
    for number, row in enumerate(rows):
        if isinstance(row, str) or (
            not isinstance(row, list | tuple) and not hasattr(row, "tolist")
        ):
            raise InputError(f"expected a list as row {number}, not {row!r}")
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} values, but row 0 has {len(rows[0])}")
        if odd := [value for value in row if value not in (0, 1)]:
            raise InputError(f"expected 0, 1 or a truth value in row {number}, not {odd[0]!r}")
    flags = bytes(bool(value) for row in rows for value in row)
    return _native.Shape.from_flags(len(rows), len(rows[0]) if rows else 0, flags)
