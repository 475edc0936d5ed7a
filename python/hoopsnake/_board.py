"""The questions about all solutions, which puzzles and shapes share."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Unpack

from . import _native
from ._errors import InputError
from ._limits import Limits, allowing
from ._marks import Drawable, Marks

Table = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Heat(Drawable):
    """For each line and node, how many of the `total` solutions use it."""

    total: int
    right: Table
    down: Table
    visited: Table
    shaded: Table | None
    _svg: str = field(compare=False, repr=False)

    def svg(self) -> str:
        """The heat map, as the text of an SVG file."""
        return self._svg


class Board(Drawable):
    """Anything with solutions: a `Puzzle`, or the `Lines` on a shape."""

    @property
    def _solutions(self) -> _native.Solutions:
        raise NotImplementedError

    def _problem(self) -> str:
        """Text that tells it from every other board."""
        raise NotImplementedError

    def count(self, *, modulus: int | None = None, **limits: Unpack[Limits]) -> int:
        """The exact number of solutions, or its residue, which takes less memory."""
        with allowing(limits) as allowance:
            return self._solutions.count(False, modulus, allowance)[0]

    def count_by_length(
        self, *, modulus: int | None = None, **limits: Unpack[Limits]
    ) -> dict[int, int]:
        """How many solutions have each length, from the shortest."""
        with allowing(limits) as allowance:
            return self._solutions.count(True, modulus, allowance)[1]

    def moduli(self) -> list[int]:
        """Primes whose residues are sure to determine the count, with one to spare. See `join`."""
        return self._solutions.moduli()

    def solutions(self, **limits: Unpack[Limits]) -> Iterator[Marks]:
        """Every solution once, each found when it is asked for. The limits hold for each."""
        return self._each(self._solutions.listing(), limits)

    def sample(
        self, k: int = 1, *, seed: int | None = None, **limits: Unpack[Limits]
    ) -> list[Marks]:
        """`k` solutions, each drawn exactly uniformly and on its own; none if there are none."""
        with allowing(limits) as allowance:
            sampler = self._solutions.sampler(checked_seed(seed), allowance)
        return list(islice(self._each(sampler, limits), k))

    def heat(self, **limits: Unpack[Limits]) -> Heat:
        """How often the solutions use each line and node."""
        with allowing(limits) as allowance:
            total, right, down, visited, shaded, svg = self._solutions.heat(allowance)
        shading = None if shaded is None else _frozen(shaded)
        return Heat(total, _frozen(right), _frozen(down), _frozen(visited), shading, svg)

    def svg(self) -> str:
        """The blank board, as the text of an SVG file."""
        return self._solutions.picture().svg()

    def _each(self, stream: _native.Stream, limits: Limits) -> Iterator[Marks]:
        while True:
            with allowing(limits) as allowance:
                rows = stream.next(allowance)
            if rows is None:
                return
            yield Marks(*rows, self)


def join(residues: dict[int, int]) -> int:
    """The count that has these residues, given by their moduli. One is kept back as a check."""
    return _native.join(list(residues.items()))


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(32)
    if not 0 <= seed < 2**64:
        raise InputError(f"expected a seed from 0 to 2**64 - 1, not {seed}")
    return seed


def _frozen(table: list[list[int]]) -> Table:
    return tuple(map(tuple, table))
