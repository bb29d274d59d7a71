"""Searching positions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from . import _native
from ._arguments import random_seed, whole
from ._jobs import Meter, Progress, metered, values
from ._sources import Path
from ._values import Score
from .chess import Board, Move
from .errors import EngineError, InputError


@dataclass(frozen=True)
class Line:
    """The best play after one first move, and its `score` for the side to move."""

    score: Score
    moves: list[Move]


@dataclass(frozen=True)
class Report:
    """What a search has found: its `lines` from the best, and the seconds `elapsed`."""

    lines: list[Line]
    depth: int
    nodes: int
    elapsed: float

    @property
    def best_move(self) -> Move | None:
        """The move to play, unless there is no legal one."""
        return next(iter(self.lines[0].moves), None)

    @property
    def score(self) -> Score:
        """The score of the best line, for the side to move."""
        return self.lines[0].score


class Engine:
    """The built-in engine or, with a `path`, any UCI program. It does one search at a time.

    A forked process gets a new engine with the same arguments.

    Args:
        path: A UCI program, such as `"stockfish"`.
        threads: How many search. The default is one, with which a search is repeatable.
        hash: The size of the hash table, in mebibytes.
        strength: A rating to play at, in place of full strength.
        seed: Makes the built-in engine's errors at such a rating repeatable.
        syzygy: Folders of endgame tablebases, joined as in `PATH`.
        network: A file with another evaluation network.
        options: UCI options for the program at `path`, but none that each search sets for itself,
            such as `MultiPV`.
    """

    def __init__(
        self,
        path: Path | None = None,
        *,
        threads: int | None = None,
        hash: int | None = None,
        strength: int | None = None,
        seed: int | None = None,
        syzygy: Path | None = None,
        network: Path | None = None,
        options: Mapping[str, str | int | bool] | None = None,
    ) -> None:
        self._settings = {
            "path": expanded(path),
            "threads": whole("threads", threads),
            "hash": whole("hash", hash),
            "strength": whole("strength", strength),
            "seed": random_seed("seed", seed),
            "syzygy": expanded(syzygy),
            "network": expanded(network),
            "options": [(name, _option(value)) for name, value in (options or {}).items()],
        }
        self._engine: _native.Engine | None = self._start()
        self.name = self._engine.name

    def analyse(
        self,
        board: Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        move_time: float | None = None,
        mate: int | None = None,
        lines: int = 1,
        moves: Iterable[Move] | None = None,
        progress: Progress = False,
    ) -> Report:
        """Searches a position until the first of its limits, of which it needs one.

        Args:
            board: The position. The moves that led to it count for repetitions.
            depth: In plies.
            nodes: The positions to visit.
            move_time: In seconds.
            mate: Stop at a mate in so many moves, or once deep enough to have seen one.
            lines: How many of the best moves get a line each.
            moves: The first moves to consider, in place of all.
            progress: `True` for a line on standard error, or a function of the depth and its limit.
        """
        first_moves = [] if moves is None else list(moves)
        if moves is not None and not first_moves:
            raise InputError("moves: there is no move to consider")
        meter = Meter(progress, "depth")
        limits = bounds(depth, nodes, move_time, mate)
        job = self._open().start_analysis(board, limits, whole("lines", lines) or 0, first_moves)
        [(reached, visited, elapsed, found)] = metered(job, meter)
        return Report([Line(*line) for line in found], reached, visited, elapsed)

    def choose_move(
        self,
        board: Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        move_time: float | None = None,
    ) -> Move | None:
        """The move that the engine would play, if there is one. The limits are `analyse`'s."""
        [move] = values(self._open().start_choosing(board, bounds(depth, nodes, move_time)))
        return move

    def new_game(self) -> None:
        """Forgets all earlier searches."""
        list(values(self._open().start_new_game()))

    def close(self) -> None:
        """Frees the hash table, or ends the program."""
        self._engine = None

    def _open(self) -> _native.Engine:
        if self._engine is None:
            raise EngineError("the engine is closed")
        # A fork has neither the threads of a search nor a right to its parent's program.
        if self._engine.is_inherited():
            self._engine = self._start()
        return self._engine

    def _start(self) -> _native.Engine:
        [engine] = values(_native.Engine.start_opening(self._settings))
        return engine

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Engine {self.name!r}>"


def bounds(
    depth: int | None, nodes: int | None, move_time: float | None, mate: int | None = None
) -> dict[str, float | None]:
    """The limits of a search, as the native module takes them."""
    return {
        "depth": whole("depth", depth),
        "nodes": whole("nodes", nodes),
        "move_time": None if move_time is None else float(move_time),
        "mate": whole("mate", mate),
    }


def expanded(path: Path | None) -> str | None:
    """A path with its `~` written out, or `None`."""
    return None if path is None else os.path.expanduser(path)


def _option(value: str | int | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
