"""The finished residues of one count, each kept in a file."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from ._board import Board, join
from ._errors import Error, InputError
from ._files import replacing

VERSION = 1


class Counts(NamedTuple):
    total: int
    by_length: dict[int, int]


class Residues:
    """Each file is also what `hoopsnake join` reads."""

    def __init__(self, root: Path, board: Board, by_length: bool) -> None:
        self.problem = board._problem() + ("\nby length" if by_length else "")
        self.by_length = by_length
        self.folder = root / hashlib.sha256(self.problem.encode()).hexdigest()[:16]
        self.folder.mkdir(parents=True, exist_ok=True)
        self.moduli = board.moduli()
        self.finished = {m: self._read(m) for m in self.moduli if self._path(m).exists()}

    def missing(self) -> list[int]:
        return [modulus for modulus in self.moduli if modulus not in self.finished]

    def keep(self, modulus: int, residue: Counts) -> None:
        record: dict[str, Any] = {"version": VERSION, "problem": self.problem}
        record |= {"modulus": str(modulus), "count": str(residue.total)}
        if self.by_length:
            record["by_length"] = {length: str(n) for length, n in residue.by_length.items()}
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

    def _read(self, modulus: int) -> Counts:
        path = self._path(modulus)
        try:
            record = json.loads(path.read_text(encoding="utf-8-sig"))
            identity = (record["version"], record["problem"], record["modulus"])
            if identity == (VERSION, self.problem, str(modulus)):
                table = record["by_length"] if self.by_length else {}
                return Counts(int(record["count"]), {int(n): int(table[n]) for n in table})
        except (ValueError, LookupError, TypeError):
            pass
        raise InputError(f"{path}: expected a residue of this count, in format {VERSION}")
