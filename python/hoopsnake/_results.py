"""What a puzzle answers. Each `_of` makes a value from its form in the program's JSON."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, Self

from . import _native
from ._estimate import Estimate
from ._limits import Allowance
from ._marks import Cell, Drawable, Marks, Side

if TYPE_CHECKING:
    from ._puzzle import Puzzle

Difficulty = Literal["easy", "medium", "hard", "expert"]
Status = Literal["none", "unique", "multiple"]


@dataclass(frozen=True)
class Verdict(Drawable):
    """No solution, the only one, or two of several. Each has passed its genre's checker."""

    solutions: tuple[Marks, ...]
    puzzle: "Puzzle" = field(compare=False, repr=False)

    @classmethod
    def _of(cls, form: "_native._Form", puzzle: "Puzzle") -> Self:
        found = [Marks._of(form[key], puzzle) for key in ("solution", "other") if key in form]
        return cls(tuple(found), puzzle)

    @property
    def status(self) -> Status:
        """How many solutions there are."""
        return ("none", "unique", "multiple")[len(self.solutions)]

    @property
    def solution(self) -> Marks | None:
        """The solution, if it is unique."""
        return self.solutions[0] if len(self.solutions) == 1 else None

    def _picture(self, allowance: Allowance) -> "_native.Picture":
        """The first solution, or the blank board."""
        return (self.solutions[0] if self.solutions else self.puzzle)._picture(allowance)

    def __str__(self) -> str:
        return "\n".join([self.status, *map(str, self.solutions)])


@dataclass(frozen=True)
class Fault:
    """A broken rule or a wrong mark. Its `text` counts from 1, as people do, its `place` from 0."""

    text: str
    place: Cell | None

    @classmethod
    def _of(cls, form: "_native._Form") -> Self:
        return cls(form["text"], form["place"])

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Judgement(Drawable):
    """Whether `marks` are a solution, part of one, or neither; and what is missing or wrong."""

    status: Literal["correct", "unfinished", "wrong"]
    fault: Fault | None
    marks: Marks = field(repr=False)

    @classmethod
    def _of(cls, form: "_native._Form", marks: Marks) -> Self:
        return cls(form["status"], Fault._of(form["fault"]) if form["fault"] else None, marks)

    def _picture(self, allowance: Allowance) -> "_native.Picture":
        return with_faults(self.marks, [self.fault] if self.fault else [], allowance)


@dataclass(frozen=True)
class Grade:
    """A `difficulty`, how many `steps` of each technique the puzzle takes, and its `score`."""

    difficulty: Difficulty
    steps: dict[str, int] = field(hash=False)
    score: float | None = None
    """From 1 to 5. The difficulty is the band that it lies in. Release 0.1.0 stored none."""

    @classmethod
    def _of(cls, form: "_native._Form") -> Self:
        return cls(form["difficulty"], form["steps"], form["score"])


@dataclass(frozen=True)
class Clue:
    """One of a puzzle's clues. One in the margin has only a row, or only a column."""

    text: str
    kind: str
    row: int | None
    col: int | None
    number: int | None
    side: Side | None
    """Where it points."""
    edge: Side | None = None
    """The side of its cell on which it stands, if it stands on an edge and not in the cell."""
    corner: bool = False
    """Whether it stands on the bottom right corner of its cell."""
    list: str | None = None
    """Its digits, question marks or arrows, if it bears a list of them."""

    @classmethod
    def _of(cls, form: "_native._Form") -> Self:
        row, col = form.get("cell") or (form.get("row"), form.get("col"))
        number, side, edge = map(form.get, ("number", "side", "edge"))
        corner, values = form.get("corner", False), form.get("list")
        return cls(form["text"], form["kind"], row, col, number, side, edge, corner, values)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Suggestion:
    """A `clue` to add, the `puzzle` with it, and its `count`: a lower bound unless `is_exact`."""

    clue: Clue
    puzzle: "Puzzle"
    count: int
    is_exact: bool
    partners: tuple[Clue, ...] = ()
    """Further clues that keep a symmetric puzzle so. `puzzle` does not have them."""
    is_trivial: bool = False
    """Whether it makes the puzzle unique with a line that is too short for a real puzzle."""

    @classmethod
    def _of(cls, form: "_native._Form", puzzle: "Puzzle") -> Self:
        partners = tuple(map(Clue._of, form["partners"]))
        return cls(Clue._of(form["clue"]), puzzle, *_amount(form), partners, form["trivial"])


@dataclass(frozen=True, kw_only=True)
class Audit(Drawable):
    """What a setter needs to know. The fields that do not apply to its `status` are empty."""

    puzzle: "Puzzle" = field(repr=False)
    status: Status
    count: int
    """The number of solutions: a lower bound unless `is_exact`."""
    is_exact: bool
    forced: Marks | None = field(default=None, repr=False)
    """What all solutions share."""
    grade: Grade | None = None
    redundant: tuple[Clue, ...] = ()
    """Any one of these can go, and the solution stays the only one."""
    removable: tuple[Clue, ...] = ()
    """These can all go together."""
    undecided: tuple[Clue, ...] = ()
    """Whether these are redundant, or needed for the conflict, would take too long to decide."""
    suggestions: tuple[Suggestion, ...] = ()
    """Clues that make it unique or, if there is none, those that narrow it most."""
    conflict: tuple[Clue, ...] = ()
    """These clues alone have no solution."""
    chain: tuple[str, ...] = ()
    """The steps to a broken rule, if plain deductions get there."""
    estimate: Estimate | None = None
    """About how many solutions there are, if `count` is not exact."""
    has_all_forced: bool = True
    """Whether they are known to differ in all but `forced`. To prove that can take too long."""
    numbers: tuple[Clue, ...] = ()
    """Numbers for its question marks, which together make it unique."""

    @classmethod
    def _of(cls, form: "_native._Form", puzzle: "Puzzle", mended: list["Puzzle"]) -> Self:
        """`mended` has the puzzle of each suggestion."""

        def clues(key: str) -> tuple[Clue, ...]:
            return tuple(map(Clue._of, form.get(key, ())))

        status, forced = form["status"], form.get("forced", form.get("solution"))
        count, is_exact = _amount(form) if status == "multiple" else (int(status == "unique"), True)
        return cls(
            puzzle=puzzle,
            status=status,
            count=count,
            is_exact=is_exact,
            estimate=_estimate(form["estimate"]) if "estimate" in form else None,
            forced=Marks._of(forced, puzzle, is_forced=True) if forced else None,
            has_all_forced=form.get("exact_region", True),
            grade=Grade._of(form) if "difficulty" in form else None,
            redundant=clues("redundant"),
            removable=clues("removable"),
            undecided=clues("undecided"),
            suggestions=tuple(map(Suggestion._of, form.get("suggestions", ()), mended)),
            numbers=clues("numbers"),
            conflict=clues("conflict"),
            chain=form.get("chain", ()),
        )

    def _picture(self, allowance: Allowance) -> "_native.Picture":
        """The board, with a ring around each clue that it names."""
        clues = (*self.redundant, *self.conflict, *(each.clue for each in self.suggestions))
        picture = (self.forced or self.puzzle.marks)._picture(allowance)
        return picture.with_highlights([(clue.row, clue.col) for clue in clues])


def _amount(form: "_native._Form") -> tuple[int, bool]:
    """A number of solutions, and whether it is exact."""
    is_exact = "count" in form
    # By itself, `int` refuses a string of some thousands of digits.
    return int(Decimal(form["count" if is_exact else "at_least"])), is_exact


def _estimate(form: "_native._Form") -> Estimate:
    return Estimate(int(Decimal(form["about"])), form["factor"], form["text"])


def with_faults(marks: Marks, faults: list[Fault], allowance: Allowance) -> "_native.Picture":
    return marks._picture(allowance).with_faults([fault.place for fault in faults if fault.place])
