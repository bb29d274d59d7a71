"""Replays Parquet games on Spark, and writes a row for each move.

    python python/examples/spark.py games.parquet moves.parquet --master "local[2]"

The games need a column `movetext`, as in the Lichess data sets. On a cluster, start it with
`spark-submit` and install the wheel on every worker.
"""

import argparse
from collections.abc import Iterator

import pyarrow
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

import tabiya

COLUMNS = ["ply", "san", "fen", "clock"]


def replay(games: pyarrow.Table | pyarrow.RecordBatch) -> tabiya.Table:
    """The moves of some games. Spark runs a task on each core, so each takes one thread."""
    return tabiya.replay(games, per="move", columns=COLUMNS, errors="skip", threads=1)


def replay_partition(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
    """What each worker runs."""
    for games in batches:
        yield from replay(games).to_batches()


def moves_of(games: DataFrame) -> DataFrame:
    """The games' other columns and `COLUMNS`, for each move."""
    schema = pyarrow.schema(replay(to_arrow_schema(games.schema).empty_table()))
    return games.mapInArrow(replay_partition, from_arrow_schema(schema))


def main() -> None:
    """Runs the job."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a Parquet file, or a folder of them")
    parser.add_argument("moves", help="the folder to create")
    parser.add_argument("--master", help="such as local[2]")
    arguments = parser.parse_args()
    builder = SparkSession.builder.appName("tabiya")
    with (builder.master(arguments.master) if arguments.master else builder).getOrCreate() as spark:
        moves_of(spark.read.parquet(arguments.games)).write.parquet(arguments.moves)


if __name__ == "__main__":
    main()
