"""The snake problem S.52 of the journal KöMaL."""

from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, Unpack

from . import _native
from ._arguments import flag, string, whole
from ._files import read_text
from ._limits import Allowance, Limits, allowing
from ._marks import Cell, Drawable
from ._puzzle import Puzzle

__all__ = ["Answer", "solve"]


@dataclass(frozen=True)
class Answer(Drawable):
    """The `snake` from head to tail, if there is one, and the text of the `output` file."""

    snake: tuple[Cell, ...] | None
    output: str = field(repr=False)
    lake: Puzzle = field(repr=False)

    def _picture(self, allowance: Allowance) -> _native.Picture:
        snake = self.snake or ()
        return self.lake.marks.with_shading(snake).with_path(snake)._picture(allowance)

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
    options = flag("column_first", column_first), whole("head", head, most=255)
    with allowing(limits) as allowance:
        text = read_text(lake, allowance) if isinstance(lake, PathLike) else string("lake", lake)
        puzzle, snake, output = _native.solve_lake(text, *options, allowance)
    return Answer(None if snake is None else tuple(snake), output, Puzzle(puzzle))
