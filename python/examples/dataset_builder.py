"""A builder of data sets generates puzzles of twelve genres on a cluster, into one Parquet file."""

from itertools import chain

import hoopsnake
from hoopsnake.cluster import Cluster

# The workers of a local cluster import this file, and must not run it.
if __name__ == "__main__":
    with Cluster() as cluster:
        series = (
            hoopsnake.generate_many(genre, "7x7", 10, seed=1, solving_paths=True, on=cluster)
            for genre in hoopsnake.GENRES[:12]
        )
        hoopsnake.write_dataset("puzzles.parquet", chain.from_iterable(series))
