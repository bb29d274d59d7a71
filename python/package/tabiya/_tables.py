"""Games and moves as Arrow streams."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._frames import ArrowStream, Frame
from ._jobs import Errors, Progress
from ._sources import Pgn, Source

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow
    from typing_extensions import Unpack

    from ._filters import Filters

Per: TypeAlias = Literal["game", "move"]


class Table:
    """Rows that are made while they are read, in bounded memory. Each reading starts afresh.

    `pyarrow.table`, `polars.DataFrame` and DuckDB take it as it is, without a copy. They report
    bad input by exceptions of their own, with the same text. The `to_` methods raise `PgnError`.
    """

    def __init__(self, schema: _native.Schema, rows: Callable[[], Iterable[_native.Rows]]) -> None:
        self._schema = schema
        self._rows = rows

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._schema.names()

    def read(self) -> Table:
        """Reads all rows into memory, and returns them as a table to use any number of times."""
        return held(self._schema, list(self._rows()))

    def to_arrow(self) -> pyarrow.Table:
        """All rows, as a table of pyarrow."""
        import pyarrow

        return pyarrow.table(self.read())

    def to_batches(self) -> Iterator[pyarrow.RecordBatch]:
        """The rows as record batches of pyarrow, one at a time."""
        import pyarrow

        for rows in self._rows():
            yield from pyarrow.RecordBatchReader.from_stream(held(self._schema, [rows]))

    def to_pandas(self) -> pandas.DataFrame:
        """All rows, as a data frame of pandas. This needs pyarrow."""
        return self.to_arrow().to_pandas()

    def to_polars(self) -> polars.DataFrame:
        """All rows, as a data frame of polars."""
        import polars

        return polars.DataFrame(self.read())

    def __arrow_c_schema__(self) -> object:
        return self._schema.export()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._schema.export_stream(self._when_asked())

    def _when_asked(self) -> Iterator[_native.Rows]:
        # DuckDB opens streams just to see their schema, which must not use up a file object.
        yield from self._rows()

    def __repr__(self) -> str:
        return f"<Table of {', '.join(self.columns)}; to_pandas() or to_polars() gives its rows>"


def held(schema: _native.Schema, rows: list[_native.Rows]) -> Table:
    """A table of rows that are in memory."""
    return Table(schema, lambda: rows)


def table(
    path: Source,
    per: Per = "game",
    columns: str | Sequence[str] | None = None,
    *,
    errors: Errors = "raise",
    progress: Progress = False,
    threads: int | None = None,
    encoding: str | None = None,
    language: str = "en",
    **filters: Unpack[Filters],
) -> Table:
    """A row for each game, or for each move of the main lines, as an Arrow stream.

    Args:
        path: A PGN source, as for `read_games`, which also describes the other arguments.
        per: `"game"` or `"move"`.
        columns: Tags such as `WhiteElo`, and columns of `tabiya pgn export` such as `fen`, `san`
            or `clock`. The default is what that command writes to CSV.
    """
    games = Pgn(
        path,
        filters,
        errors=errors,
        progress=progress,
        threads=threads,
        encoding=encoding,
        language=language,
    )
    chosen = _chosen(per, columns, games.reading)
    return Table(chosen.schema(), lambda: games.start(chosen.start))


def replay(
    arrow_table: ArrowStream,
    movetext: str = "movetext",
    per: Per = "move",
    columns: str | Sequence[str] | None = ("fen",),
    *,
    errors: Errors = "raise",
    progress: Progress = False,
    threads: int | None = None,
) -> Table:
    """As `table`, from a column of movetext such as `1. e4 e5`, or of lists such as `moves`.

    The input's other columns come first, repeated for each move. Those with a capital letter, such
    as `FEN` or `TimeControl`, also act as the game's tags, and so do `start_fen` and `variant` of
    our own tables. A null movetext gives no row.

    Args:
        arrow_table: A table, a record batch or a stream of any library that speaks Arrow.
        movetext: The name of the column with the moves.
        per: `"game"` or `"move"`.
        columns: As for `table`. `game` and `number` are the number of the input's row, from 1.
        errors: `"raise"` a `PgnError` at an invalid game, or `"skip"` it with a `PgnWarning`.
        progress: `True` for a line on standard error, or a function of the games done and in all.
        threads: How many work at once. The default is every core.
    """
    chosen = _chosen(per, columns, None)
    games = Frame(
        arrow_table, errors=errors, progress=progress, is_lasting=isinstance(arrow_table, Table)
    )
    plan = _native.Replay(chosen, games.schema, movetext, threads)
    return Table(plan.schema(), lambda: games.start(plan.start))


def _chosen(
    per: Per, columns: str | Sequence[str] | None, reading: _native.Reading | None
) -> _native.Table:
    if not isinstance(per, str):
        raise TypeError(f'per is "game" or "move", not {per!r}; name the argument columns=')
    return _native.Table(per, names(columns), reading)


def names(columns: str | Sequence[str] | None) -> list[str] | None:
    """The argument `columns` as a list."""
    if isinstance(columns, str):
        return columns.split(",")
    return None if columns is None else list(columns)
