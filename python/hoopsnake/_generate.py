"""New puzzles."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self, Unpack

from . import _native
from ._board import checked_seed
from ._limits import Allowance, Limits, allowing
from ._marks import Drawable, Marks
from ._puzzle import Puzzle
from ._results import Difficulty, Grade

Symmetry = Literal["none", "rotational", "mirror", "both"]
Size = str | tuple[int, int]

RECORD_VERSION = 1


@dataclass(frozen=True)
class Generated(Drawable):
    """A new puzzle, its only solution and its grade: number `index` of the series of `seed`."""

    puzzle: Puzzle
    solution: Marks = field(repr=False)
    grade: Grade
    seed: int
    index: int
    solving_path: tuple[dict[str, Any], ...] | None = field(default=None, compare=False, repr=False)
    """Its steps as a data set has them, if they were found along with it."""

    def record(self) -> dict[str, Any]:
        """Its row in a data set, of values that JSON has."""
        right, down, shaded = self.solution._rows
        shading = None if shaded is None else list(shaded)
        return {
            "version": RECORD_VERSION,
            "genre": self.puzzle.genre,
            "rows": self.puzzle.size[0],
            "cols": self.puzzle.size[1],
            "seed": self.seed,
            "index": self.index,
            "link": self.puzzle.to_link(),
            "solution": {"right": list(right), "down": list(down), "shaded": shading},
            "grade": self.grade.difficulty,
            "solving_path": list(self.solving_path or solving_path(self.puzzle, Allowance())),
        }

    def svg(self) -> str:
        """The blank puzzle, as the text of an SVG file."""
        return self.puzzle.svg()


def solving_path(puzzle: Puzzle, allowance: Allowance) -> tuple[dict[str, Any], ...]:
    _, steps, _ = puzzle._puzzle.hints(puzzle._puzzle.marks(), None, allowance)
    return tuple(
        {
            "technique": technique,
            "text": " ".join(sentences),
            "marks": [
                {"row": row, "col": col, "side": side, "is_present": is_present}
                for (row, col), side, is_present in marks
            ],
        }
        for technique, _, sentences, marks, _ in steps
    )


@dataclass(frozen=True)
class Series:
    """The settings that, with an index, determine a puzzle."""

    genre: str
    size: str
    difficulty: Difficulty
    symmetry: Symmetry
    seed: int

    @classmethod
    def of(
        cls, genre: str, size: Size, difficulty: Difficulty, symmetry: Symmetry, seed: int | None
    ) -> Self:
        text = size if isinstance(size, str) else "{}x{}".format(*size)
        return cls(genre, text, difficulty, symmetry, checked_seed(seed))

    def native(self) -> _native.Generator:
        return _native.Generator(self.genre, self.size, self.difficulty, self.symmetry, self.seed)

    def make(self, index: int, allowance: Allowance) -> Generated:
        return self.wrap(index, self.native().puzzle(index, allowance))

    def wrap(self, index: int, made: "_native._Made") -> Generated:
        puzzle = Puzzle(made[0])
        return Generated(puzzle, Marks(*made[1], puzzle), Grade._of(made[2]), self.seed, index)


def generate(
    genre: str,
    size: Size,
    *,
    difficulty: Difficulty = "medium",
    symmetry: Symmetry = "none",
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Generated:
    """A new puzzle with exactly one solution. A seed gives the program's puzzle, on any machine."""
    with allowing(limits) as allowance:
        return Series.of(genre, size, difficulty, symmetry, seed).make(0, allowance)
