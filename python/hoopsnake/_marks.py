"""What a solver writes on a board."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, Unpack

from . import _native
from ._arguments import flag, instance, pair, several, string, truth, wrong_type
from ._errors import InputError
from ._limits import Allowance, Limits, allowing

if TYPE_CHECKING:
    from ._board import Board

Cell = tuple[int, int]
Side = Literal["up", "down", "left", "right"]

_SIDES: dict[Cell, Side] = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}

# What Python takes for an object with its attributes, for a string in a tuple without its text,
# and for a node of a path.
_OBJECT_BYTES = 650
_STRING_BYTES = 64
_NODE_BYTES = 72


class Drawable:
    """Something that draws itself, in a notebook too."""

    __slots__ = ()

    def svg(self, **limits: Unpack[Limits]) -> str:
        """Its picture, as the text of an SVG file."""
        with allowing(limits) as allowance:
            return self._picture(allowance).svg(allowance)

    def _picture(self, allowance: Allowance) -> _native.Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.svg()


class Mark(NamedTuple):
    """A line from `node` to one `side` or, without a side, a shading; or that it is absent."""

    node: Cell
    side: Side | None = None
    is_present: bool = True

    @classmethod
    def _of(cls, form: "_native._Form") -> Self:
        if "side" in form:
            return cls(form["node"], form["side"], form["line"])
        return cls(form["cell"], None, form["shaded"])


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
    _paths: tuple[tuple[Cell, ...], ...] | None = field(
        default=None, init=False, compare=False, repr=False
    )
    """The lines as the library has given them. The rows do not say which way a line runs."""

    def __post_init__(self) -> None:
        from ._board import Board  # It imports this module.

        instance("board", self.board, Board)
        vars(self).update(is_forced=truth("is_forced", self.is_forced), _paths=None)
        for name in ("right", "down") if self.shaded is None else ("right", "down", "shaded"):
            rows = several(name, getattr(self, name))
            vars(self)[name] = tuple(string(f"a row of {name}", row) for row in rows)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_paths": None, **state})

    @classmethod
    def _of(cls, form: "_native._Form", board: "Board", is_forced: bool = False) -> Self:
        """From the native module's form, which needs no check."""
        marks = cls.__new__(cls)
        vars(marks).update(
            right=form["right"],
            down=form["down"],
            shaded=form.get("shaded"),
            board=board,
            is_forced=is_forced,
            _paths=(form["path"],) if "path" in form else form.get("paths"),
        )
        return marks

    def _on(self, board: "Board") -> "Marks":
        """The same marks, as a solver's own on that board."""
        marks = Marks.__new__(Marks)
        vars(marks).update(vars(self), board=board, is_forced=False)
        return marks

    @property
    def is_complete(self) -> bool:
        """Whether everything is known."""
        return not any("?" in row for row in (*self.right, *self.down, *(self.shaded or ())))

    def path(self) -> list[Cell]:
        """The nodes along the line, or along the first of several lines.

        A loop runs clockwise, unless its genre gives it a direction.
        """
        return next(iter(self.paths()), [])

    def paths(self) -> tuple[list[Cell], ...]:
        """The nodes along each line. Most genres have just one line, which is `path`."""
        paths = (_native.path(self._rows),) if self._paths is None else self._paths
        return tuple(list(path) for path in paths if path)

    def with_marks(self, marks: Iterable[Mark]) -> Self:
        """These marks and some more, such as those of a hint."""
        more = [_checked(mark) for mark in several("marks", marks)]
        return self._of(_native.with_marks(self._rows, more), self.board)

    def with_path(self, nodes: Iterable[Cell]) -> Self:
        """These marks and a line through `nodes`. To close a loop, repeat the first."""
        path = (pair("a node", node) for node in several("nodes", nodes))
        return self.with_marks(_line(here, there) for here, there in pairwise(path))

    def with_shading(self, cells: Iterable[Cell]) -> Self:
        """These marks, with `cells` shaded."""
        return self.with_marks(map(Mark, several("cells", cells)))

    def __str__(self) -> str:
        return self.board._solutions.draw(self._rows, self.is_forced).rstrip("\n")

    @property
    def _rows(self) -> "_native._Rows":
        return (self.right, self.down, self.shaded)

    @property
    def _bytes(self) -> int:
        """About how much memory they take."""
        rows = (*self.right, *self.down, *(self.shaded or ()))
        nodes = sum(map(len, self._paths or ()))
        return _OBJECT_BYTES + sum(_STRING_BYTES + len(row) for row in rows) + _NODE_BYTES * nodes

    def _picture(self, allowance: Allowance) -> _native.Picture:
        blank = self.board._solutions.picture(allowance)
        return blank.with_forced(self._rows) if self.is_forced else blank.with_marks(self._rows)


def _checked(mark: Mark) -> Mark:
    if not isinstance(mark, tuple) or len(mark) != len(Mark._fields):
        raise wrong_type("a mark", "a `Mark`", mark)
    node, side, is_present = mark
    if side is not None:
        string("a mark's side", side)
    return Mark(pair("a mark's node", node), side, flag("is_present", is_present))


def _line(here: Cell, there: Cell) -> Mark:
    side = _SIDES.get((there[0] - here[0], there[1] - here[1]))
    if side is None:
        raise InputError(f"{here} and {there} are not neighbours")
    return Mark(here, side)
