"""The finished residues of one count, each kept in a file."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from . import _native
from ._board import Board, join
from ._errors import Error, InputError, warn_of
from ._files import replacing
from ._generate import UNRECORDED_RELEASE
from ._limits import Allowance

VERSION = 1

_MISCOUNTED = "release 0.1.0 may have counted too many paths on this shape"


class Counts(NamedTuple):
    total: int
    by_length: dict[int, int]


class Residues:
    """Each file is also what `hoopsnake join` reads."""

    def __init__(self, root: Path, board: Board, by_length: bool, allowance: Allowance) -> None:
        self.problem = board._problem() + ("\nby length" if by_length else "")
        self.by_length = by_length
        self.folder = root / hashlib.sha256(self.problem.encode()).hexdigest()[:16]
        self.moduli = board._solutions.moduli(allowance)
        self.folder.mkdir(parents=True, exist_ok=True)
        kept = {m: self._read(m) for m in self.moduli if self._path(m).exists()}
        doubtful = {m for m, (_, release) in kept.items() if release == UNRECORDED_RELEASE}
        # Such residues agree with each other, so the spare one would not notice.
        if doubtful and not by_length and board._solutions.may_be_miscounted_by_0_1_0():
            warn_of([f"{self.folder}: {_MISCOUNTED}, so its residues are counted again"])
            kept = {m: each for m, each in kept.items() if m not in doubtful}
        self.finished = {modulus: residue for modulus, (residue, _) in kept.items()}

    def missing(self) -> list[int]:
        return [modulus for modulus in self.moduli if modulus not in self.finished]

    def keep(self, modulus: int, residue: Counts) -> None:
        record: dict[str, Any] = {"version": VERSION, "problem": self.problem}
        record |= {"modulus": str(modulus), "count": str(residue.total)}
        if self.by_length:
            record["by_length"] = {length: str(n) for length, n in residue.by_length.items()}
        record["release"] = _native.VERSION
        with replacing(self._path(modulus)) as file:
            file.write(json.dumps(record).encode() + b"\n")
        self.finished[modulus] = residue

    def join(self) -> Counts:
        residues = self.finished.items()
        lengths = sorted({length for _, residue in residues for length in residue.by_length})
        try:
            return Counts(
                join({modulus: residue.total for modulus, residue in residues}),
                {n: join({m: each.by_length.get(n, 0) for m, each in residues}) for n in lengths},
            )
        except InputError as error:
            raise Error(f"{self.folder}: {error}; remove the folder to count them anew") from None

    def _path(self, modulus: int) -> Path:
        return self.folder / f"{modulus}.json"

    def _read(self, modulus: int) -> tuple[Counts, str]:
        """A residue, and the release that counted it."""
        path = self._path(modulus)
        try:
            record = json.loads(path.read_text(encoding="utf-8-sig"))
            identity = (record["version"], record["problem"], record["modulus"])
            if identity == (VERSION, self.problem, str(modulus)):
                table = record["by_length"] if self.by_length else {}
                residue = Counts(int(record["count"]), {int(n): int(table[n]) for n in table})
                return residue, record.get("release") or UNRECORDED_RELEASE
        except (ValueError, LookupError, TypeError, OverflowError):
            pass
        raise InputError(f"{path}: expected a residue of this count, in format {VERSION}")
