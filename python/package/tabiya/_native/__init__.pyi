import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar, final

from numpy.typing import NDArray
from typing_extensions import Self

from .._game import Game
from .._values import Score
from ..chess import Move
from ..chess.pgn import Game as AnyGame
from . import checked_board, chess, pgn, polyglot, svg, syzygy, uci
from .checked_board import Board

__all__ = [
    "VERSION",
    "Batches",
    "BoardVector",
    "Engine",
    "Job",
    "Positions",
    "Reading",
    "Replay",
    "Rows",
    "RowsReader",
    "Schema",
    "Table",
    "all_moves",
    "checked_board",
    "chess",
    "filter_names",
    "pgn",
    "polyglot",
    "start_review",
    "start_reviews",
    "svg",
    "syzygy",
    "uci",
]

_T = TypeVar("_T")

VERSION: str

@final
class Job(Generic[_T]):
    def wait(self) -> tuple[Literal["value", "fault", "read", "nothing", "end"], Any]: ...
    def feed(self, piece: bytes | Rows) -> None: ...
    def progress(self) -> tuple[int, int | None]: ...
    def stop(self) -> None: ...

@final
class Reading:
    def __new__(
        cls,
        source: str | list[str],
        filters: list[tuple[str, str]],
        threads: int | None,
        encoding: str | None,
        language: str,
    ) -> Self: ...

@final
class Rows:
    @staticmethod
    def from_bytes(bytes: bytes) -> Rows: ...
    def to_bytes(self) -> bytes: ...
    def __len__(self) -> int: ...

@final
class RowsReader:
    def __new__(cls, capsule: object) -> Self: ...
    def schema(self) -> Schema: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Rows: ...

@final
class Schema:
    def names(self) -> list[str]: ...
    def export(self) -> object: ...
    def export_stream(self, batches: Iterator[Rows]) -> object: ...

@final
class Table:
    def __new__(cls, per: str, columns: list[str] | None, reading: Reading | None) -> Self: ...
    def schema(self) -> Schema: ...
    def start(self, reading: Reading) -> Job[Rows]: ...

@final
class Replay:
    def __new__(cls, table: Table, input: Schema, movetext: str, threads: int | None) -> Self: ...
    def schema(self) -> Schema: ...
    def start(self) -> Job[Rows]: ...

@final
class Batches:
    def __new__(cls, options: Mapping[str, object]) -> Self: ...
    def start_on_pgn(self, reading: Reading) -> Job[dict[str, NDArray[Any]]]: ...
    def start_on_frame(
        self, schema: Schema, movetext: str, filters: list[tuple[str, str]], threads: int | None
    ) -> Job[dict[str, NDArray[Any]]]: ...

@final
class Positions:
    def __new__(cls, cells: list[Any], skips_errors: bool, threads: int | None) -> Self: ...
    def start_features(self, columns: list[str] | None) -> Job[tuple[Schema, list[Rows]]]: ...
    def start_planes(self, flip: bool) -> Job[NDArray[Any]]: ...
    def start_legal_masks(self, flip: bool) -> Job[NDArray[Any]]: ...
    def start_evaluations(
        self, engine: str | None, bounds: Mapping[str, float | None]
    ) -> Job[tuple[Schema, list[Rows]]]: ...

@final
class BoardVector:
    def __new__(cls, count: int, starts: Positions, terms: Mapping[str, object]) -> Self: ...
    def __len__(self) -> int: ...
    def reset(self) -> dict[str, NDArray[Any]]: ...
    def step(self, indices: NDArray[Any]) -> dict[str, NDArray[Any]]: ...
    def board(self, index: int, finished: bool) -> Board | None: ...

@final
class Engine:
    @property
    def name(self) -> str: ...
    @staticmethod
    def start_opening(settings: Mapping[str, object]) -> Job[Engine]: ...
    def is_inherited(self) -> bool: ...
    def start_new_game(self) -> Job[None]: ...
    def start_analysis(
        self,
        board: chess.Board,
        bounds: Mapping[str, float | None],
        lines: int,
        moves: Sequence[Move],
    ) -> Job[tuple[int, int, float, list[tuple[Score, list[Move]]]]]: ...
    def start_choosing(
        self, board: chess.Board, bounds: Mapping[str, float | None]
    ) -> Job[Move | None]: ...

def all_moves() -> list[Move]: ...
def filter_names() -> list[str]: ...
def start_reviews(
    reading: Reading, engine: str | None, bounds: Mapping[str, float | None]
) -> Job[tuple[Schema, list[Rows]]]: ...
def start_review(
    game: AnyGame,
    engine: str | os.PathLike[str] | None,
    bounds: Mapping[str, float | None],
    threads: int | None,
) -> Job[tuple[str, list[dict[str, Any]], float | None, float | None, Game]]: ...
