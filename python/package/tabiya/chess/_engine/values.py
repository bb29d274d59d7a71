"""What an engine is asked, and what it answers."""

from __future__ import annotations

import enum
from dataclasses import dataclass, fields
from typing import TypedDict

from ..._native.chess import Move
from ...errors import EngineError
from .scores import PovScore
from .wdl import PovWdl


class EngineTerminatedError(EngineError):
    """The engine is no longer running."""


class AnalysisComplete(Exception):
    """The analysis has ended, and all its news has been taken."""


@dataclass(repr=False)
class Limit:
    """When a search ends. Times are in seconds.

    Attributes:
        time: For this move.
        depth: In plies.
        nodes: The positions to visit.
        mate: Look for a mate in so many moves.
        white_clock: What White has left.
        black_clock: What Black has left.
        white_inc: What White gains with each move.
        black_inc: What Black gains with each move.
        remaining_moves: The moves until the clocks are refilled.
        clock_id: Means nothing to a UCI engine.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None
    clock_id: object = None

    def clock(self, color: bool) -> float | None:
        """What that side has left."""
        return self.white_clock if color else self.black_clock

    def inc(self, color: bool) -> float | None:
        """What that side gains with each move."""
        return self.white_inc if color else self.black_inc

    def __repr__(self) -> str:
        values = {it.name: getattr(self, it.name) for it in fields(self) if it.name != "clock_id"}
        given = ", ".join(f"{name}={it!r}" for name, it in values.items() if it is not None)
        return f"{type(self).__name__}({given})"


@dataclass
class Opponent:
    """Whom an engine plays. The `title` is one such as `GM`."""

    name: str | None
    title: str | None
    rating: int | None
    is_engine: bool | None


class Info(enum.IntFlag):
    """Which of an engine's news is wanted. Any but `NONE` includes the plain numbers."""

    NONE = 0
    BASIC = 1
    SCORE = 2
    PV = 4
    REFUTATION = 8
    CURRLINE = 16
    ALL = BASIC | SCORE | PV | REFUTATION | CURRLINE


class InfoDict(TypedDict, total=False):
    """An engine's news, under the words of the protocol. `time` is in seconds."""

    score: PovScore
    lowerbound: bool
    upperbound: bool
    wdl: PovWdl
    pv: list[Move]
    multipv: int
    depth: int
    seldepth: int
    time: float
    nodes: int
    nps: int
    tbhits: int
    hashfull: int
    cpuload: int
    ebf: float
    currmove: Move
    currmovenumber: int
    currline: dict[int, list[Move]]
    refutation: dict[Move, list[Move]]
    string: str


class BestMove:
    """The `move` that a search chose, and the reply to `ponder` on. Either may be `None`."""

    def __init__(self, move: Move | None, ponder: Move | None) -> None:
        self.move = move
        self.ponder = ponder

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x} (move={self.move}, ponder={self.ponder})>"


class PlayResult:
    """As a `BestMove`, with the search's `info`. A UCI engine neither offers a draw nor resigns."""

    def __init__(
        self,
        move: Move | None,
        ponder: Move | None,
        info: InfoDict | None = None,
        *,
        draw_offered: bool = False,
        resigned: bool = False,
    ) -> None:
        self.move = move
        self.ponder = ponder
        self.info: InfoDict = info or {}
        self.draw_offered = draw_offered
        self.resigned = resigned

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value}" for name, value in vars(self).items())
        return f"<{type(self).__name__} at {id(self):#x} ({values})>"
