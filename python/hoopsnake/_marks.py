"""What a solver writes on a board."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    from ._board import Board

Cell = tuple[int, int]
Side = Literal["up", "down", "left", "right"]

_SIDES: dict[Cell, Side] = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}


class Drawable:
    """Something that draws itself, in a notebook too."""

    __slots__ = ()

    def svg(self) -> str:
        """Its picture, as the text of an SVG file."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.svg()


class Mark(NamedTuple):
    """A line from `node` to one `side` or, without a side, a shading; or that it is absent."""

    node: Cell
    side: Side | None = None
    is_present: bool = True


@dataclass(frozen=True)
class Marks(Drawable):
    """A solution, or part of one: rows of `1` for present, `0` for absent and `?` for not known.

    Lines join nodes, which are the cells, or in Slitherlink the grid points. `right` and `down`
    have the line on that side of each node. `str` draws the marks on their board.
    """

    right: tuple[str, ...]
    down: tuple[str, ...]
    shaded: tuple[str, ...] | None
    board: "Board" = field(compare=False, repr=False)
    is_forced: bool = field(default=False, compare=False, repr=False)
    """Whether these are all that the solutions share, so that what is open is drawn as open."""

    @property
    def is_complete(self) -> bool:
        """Whether everything is known."""
        return not any("?" in row for row in (*self.right, *self.down, *(self.shaded or ())))

    def path(self) -> list[Cell]:
        """The nodes along the line, each once. A loop runs clockwise."""
        return _native.path(self._rows)

    def with_marks(self, marks: Iterable[Mark]) -> Self:
        """These marks and some more, such as those of a hint."""
        return type(self)(*_native.with_marks(self._rows, list(marks)), self.board)

    def with_path(self, nodes: Iterable[Cell]) -> Self:
        """These marks and a line through `nodes`. To close a loop, repeat the first."""
        return self.with_marks(_line(here, there) for here, there in pairwise(nodes))

    def with_shading(self, cells: Iterable[Cell]) -> Self:
        """These marks, with `cells` shaded."""
        return self.with_marks(map(Mark, cells))

    def svg(self) -> str:
        """The marks on their board, as the text of an SVG file."""
        return self._picture().svg()

    def __str__(self) -> str:
        return self.board._solutions.draw(self._rows, self.is_forced).rstrip("\n")

    @property
    def _rows(self) -> "_native._Rows":
        return (self.right, self.down, self.shaded)

    def _picture(self) -> _native.Picture:
        blank = self.board._solutions.picture()
        return blank.with_forced(self._rows) if self.is_forced else blank.with_marks(self._rows)


def _line(here: Cell, there: Cell) -> Mark:
    side = _SIDES.get((there[0] - here[0], there[1] - here[1]))
    if side is None:
        raise InputError(f"{here} and {there} are not neighbours")
    return Mark(here, side)
