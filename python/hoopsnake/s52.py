"""The snake problem S.52 of the journal KöMaL."""

from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, Unpack

from . import _native
from ._limits import Limits, allowing
from ._marks import Cell, Drawable
from ._puzzle import Puzzle

__all__ = ["Answer", "solve"]


@dataclass(frozen=True)
class Answer(Drawable):
    """The `snake` from head to tail, if there is one, and the text of the `output` file."""

    snake: tuple[Cell, ...] | None
    output: str = field(repr=False)
    lake: Puzzle = field(repr=False)

    def svg(self) -> str:
        """The snake in its lake, as the text of an SVG file."""
        snake = self.snake or ()
        return self.lake.marks.with_shading(snake).with_path(snake).svg()

    def __str__(self) -> str:
        return self.output


def solve(
    lake: str | PathLike[str],
    *,
    column_first: bool = False,
    head: Literal[0, 1] = 0,
    **limits: Unpack[Limits],
) -> Answer:
    """Finds the snake, given the text or the `Path` of an input file.

    `column_first` reads each position as column and row. `head` is its number in the output.
    """
    text = _native.read_text(lake) if isinstance(lake, PathLike) else lake
    with allowing(limits) as allowance:
        puzzle, snake, output = _native.solve_lake(text, column_first, head, allowance)
    return Answer(None if snake is None else tuple(snake), output, Puzzle(puzzle))
