"""Many boards that move at once, for self-play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import random_seed, whole
from ._positions import Positions, column
from .chess import STARTING_FEN

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from . import Board, chess


class BoardVector:
    """Games that each take one move in one call, and start afresh when they end.

    `reset` and `step` give new arrays with a row for each board. `planes`, `legal`, `turn` and
    `halfmove_clock` are as in `batches`, for the position in which the next move is to be made.
    `boards[index]` is a copy of a game that is being played.

    Args:
        count: How many boards there are, up to 131,072.
        start: Where games begin: a FEN or a board, or a column of those to draw from.
        flip: Whether to show the side to move as White, in `planes`, `legal` and the moves.
        claim_draw: Whether a third repetition or fifty moves end a game, or only a fifth or 75.
        max_plies: The length at which a game is cut short.
        seed: Makes the draws from `start` repeatable.
    """

    def __init__(
        self,
        count: int,
        start: str | chess.Board | Positions = STARTING_FEN,
        *,
        flip: bool = False,
        claim_draw: bool = True,
        max_plies: int | None = None,
        seed: int | None = None,
    ) -> None:
        # NumPy is loaded here, where its absence is an ordinary error.
        import numpy

        self._as_array = numpy.asarray
        starts = (
            [start] if isinstance(start, str | bytes) or not isinstance(start, Iterable) else start
        )
        terms = {
            "flip": bool(flip),
            "claim_draw": bool(claim_draw),
            "max_plies": whole("max_plies", max_plies),
            "seed": random_seed("seed", seed),
        }
        self._boards = _native.BoardVector(
            whole("count", count) or 0, column(starts, "raise", 1), terms
        )

    def reset(self) -> dict[str, NDArray[Any]]:
        """Starts a new game on every board."""
        return self._boards.reset()

    def step(self, moves: ArrayLike) -> dict[str, NDArray[Any]]:
        """Plays an index of `MOVES` on each board or, if one is illegal, raises and plays none.

        | Further key | Type | Content |
        |---|---|---|
        | `reward` | float32 | For the side that has just moved: 1 for a mate, and otherwise 0 |
        | `terminated` | bool | Whether the move ended the game, so that the row shows a new one |
        | `truncated` | bool | The same for a game that has reached `max_plies` |
        | `result` | float32 | White's points where `terminated`, and otherwise NaN |
        """
        indices = self._as_array(moves)
        if indices.ndim != 1 or indices.dtype.kind not in "iu":
            raise TypeError(
                f"moves: expected one row of integers, not {indices.dtype}{indices.shape}"
            )
        return self._boards.step(indices.astype("int64", copy=False))

    def finished(self, index: int) -> Board | None:
        """The last game that has ended on a board, with its moves."""
        return self._boards.board(index, True)

    def __getitem__(self, index: int) -> Board:
        board = self._boards.board(index, False)
        assert board is not None
        return board

    def __iter__(self) -> Iterator[Board]:
        return (self[index] for index in range(len(self)))

    def __len__(self) -> int:
        return len(self._boards)

    def __repr__(self) -> str:
        return f"<BoardVector of {len(self)} boards>"
