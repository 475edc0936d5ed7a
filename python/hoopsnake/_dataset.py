"""Generated puzzles as JSON Lines or Parquet."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from ._errors import InputError
from ._files import replacing
from ._generate import Generated

Records = Iterator[dict[str, Any]]

ROW_GROUP = 1000


def write_dataset(path: str | PathLike[str], puzzles: Iterable[Generated]) -> None:
    """Writes each puzzle's `record` to a `.jsonl` or `.parquet` file, whole or not at all."""
    path = Path(path)
    write = {".jsonl": _write_lines, ".parquet": _write_parquet}.get(path.suffix.lower())
    if write is None:
        raise InputError(f"{path}: expected a name that ends in .jsonl or .parquet")
    with replacing(path) as file:
        write(file, (made.record() for made in puzzles))


def _write_lines(file: BinaryIO, records: Records) -> None:
    file.writelines(
        json.dumps(record, separators=(",", ":")).encode() + b"\n" for record in records
    )


def _write_parquet(file: BinaryIO, records: Records) -> None:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError as error:
        raise ImportError("Parquet needs the extra `parquet`, which installs pyarrow") from error

    text, small, rows = pa.string(), pa.int32(), pa.list_(pa.string())
    mark = pa.struct({"row": small, "col": small, "side": text, "is_present": pa.bool_()})
    step = pa.struct({"technique": text, "text": text, "marks": pa.list_(mark)})
    schema = pa.schema(
        {
            "version": small,
            "genre": text,
            "rows": small,
            "cols": small,
            "seed": pa.uint64(),
            "index": pa.int64(),
            "link": text,
            "solution": pa.struct({"right": rows, "down": rows, "shaded": rows}),
            "grade": text,
            "solving_path": pa.list_(step),
        }
    )
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(records, ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))
