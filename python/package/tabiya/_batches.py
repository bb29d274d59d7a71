"""Moves as NumPy arrays, to train on."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any, Final, cast

from . import _native
from ._arguments import random_seed, whole
from ._filters import flags
from ._frames import ArrowStream, Frame
from ._jobs import Errors, Progress
from ._sources import Pgn, Source
from .errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._filters import UnseededFilters

MOVES: Final = tuple(_native.all_moves())
"""The move for each index of `batches`."""

SHUFFLED_IN_MEMORY = 1 << 20


def batches(
    path: Source | ArrowStream,
    size: int = 4096,
    *,
    movetext: str | None = None,
    shuffle: bool = False,
    seed: int | None = None,
    epoch: int = 0,
    buffer: int | None = None,
    shard: tuple[int, int] = (0, 1),
    flip: bool = False,
    drop_last: bool = False,
    errors: Errors = "raise",
    progress: Progress = False,
    threads: int | None = None,
    encoding: str | None = None,
    language: str = "en",
    **filters: Unpack[UnseededFilters],
) -> Generator[dict[str, NDArray[Any]], None, None]:
    """Dicts of NumPy arrays, with a row for each move of the main lines.

    | Key | Type and shape | Content |
    |---|---|---|
    | `planes` | uint8, N x 18 x 8 x 8 | The position before the move, by rank and file |
    | `move` | int64, N | The move played, as an index of `MOVES` |
    | `legal` | bool, N x 1968 | Which of `MOVES` are legal |
    | `result` | float32, N | White's points, or NaN |
    | `white_rating`, `black_rating` | float32, N | The ratings, or NaN |
    | `turn` | bool, N | Whether White moves |
    | `halfmove_clock`, `number`, `ply` | int64, N | `number` is the game's in the input, from 1 |

    Planes 0 to 5 are White's pawns, knights, bishops, rooks, queens and king, and 6 to 11 Black's.
    12 is ones if White moves, 13 to 16 ones for the rights `KQkq`, and 17 the en passant square.

    Args:
        path: A PGN source, as for `read_games`, which also describes the other arguments. Or
            a data frame, as for `replay`.
        size: The rows of each batch but the last, up to 131,072.
        movetext: The column of a data frame that has the moves. The default is `movetext`.
        shuffle: Whether to mix the rows.
        seed: Decides the order, and the games of the filter `sample`. The default is 0.
        epoch: Gives another order of the same games.
        buffer: Mixes only so many rows at a time, at 64 bytes each. By default all are mixed,
            which reads the input first. Past a million, rows wait in a temporary file.
        shard: `(index, count)`. The shards of one count have each game exactly once.
        flip: Whether to show the side to move as White, in `planes`, `move` and `legal`.
        drop_last: Whether to leave out a last batch that is not full.
    """
    has_sample = filters.get("sample") is not None
    if not shuffle and (epoch or (seed is not None and not has_sample)):
        raise InputError("seed and epoch do nothing without shuffle=True")
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise TypeError(f"shard: expected (index, count), not {shard!r}")
    seed = random_seed("seed", seed)
    options = {
        "size": whole("size", size),
        "shuffle": bool(shuffle),
        "buffer": SHUFFLED_IN_MEMORY if buffer is None else whole("buffer", buffer),
        "spills": buffer is None,
        "seed": seed or 0,
        "epoch": random_seed("epoch", epoch),
        "shard": tuple(whole("shard", it) for it in shard),
        "flip": bool(flip),
        "drop_last": bool(drop_last),
    }
    plan, chosen = _native.Batches(options), {**filters, "seed": seed if has_sample else None}
    # A column of paths speaks Arrow too, but has no columns of its own.
    if isinstance(path, ArrowStream) and (movetext or not hasattr(path, "dtype")):
        for_files = {"game": chosen.get("game"), "limit": chosen.get("limit"), "encoding": encoding}
        for name, value in {
            **for_files,
            "language": None if language == "en" else language,
        }.items():
            if value is not None:
                raise InputError(f"{name}: this is for files, and the input is a data frame")
        frame, given = Frame(path, errors=errors, progress=progress), flags(chosen)
        column = movetext or "movetext"
        return frame.start(lambda: plan.start_on_frame(frame.schema, column, given, threads))
    if movetext is not None:
        raise InputError("movetext: this is for a data frame, and the input is PGN")
    games = Pgn(
        cast("Source", path),
        chosen,
        errors=errors,
        progress=progress,
        threads=threads,
        encoding=encoding,
        language=language,
    )
    return games.start(plan.start_on_pgn)
