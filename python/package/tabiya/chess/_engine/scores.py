"""Evaluations, with and without a point of view."""

from __future__ import annotations

import abc
from typing import Final, overload

from .wdl import PovWdl, Wdl, WdlModel, of_lead, of_mate


class Score(abc.ABC):
    """A `Cp`, a `Mate` or `MateGiven`. The better is the greater, and `-` changes the side."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    @abc.abstractmethod
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate has none, or else `mate_score` less the number of its moves."""

    @abc.abstractmethod
    def mate(self) -> int | None:
        """The moves to mate, if there is one. Below zero it is the other side's."""

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.mate() is not None

    @abc.abstractmethod
    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> Wdl:
        """How 1000 games would end from such a score.

        Args:
            model: `sf12`, `sf14`, `sf15`, `sf15.1`, `sf16`, `sf16.1`, `sf17`, `sf17.1`, `sf18` or
                `sf19` for the games of that Stockfish, or `lichess` for people's, without draws.
                `sf` is `sf16.1`, as in python-chess 1.11.
            ply: How long the game has lasted. Models up to `sf16.1` go by it.
            material: What is on the board, in pawns, from 78 at the start. Later models go by it.
        """

    @abc.abstractmethod
    def __neg__(self) -> Score: ...

    @abc.abstractmethod
    def __pos__(self) -> Score: ...

    @abc.abstractmethod
    def __abs__(self) -> Score: ...

    def _rank(self) -> tuple[int, int]:
        moves = self.mate()
        return (0, self.score(mate_score=0)) if moves is None else (1 if moves > 0 else -1, -moves)

    def __eq__(self, other: object) -> bool:
        return self._rank() == other._rank() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rank())

    def __lt__(self, other: object) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self._rank() <= other._rank() if isinstance(other, Score) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return self._rank() > other._rank() if isinstance(other, Score) else NotImplemented

    def __ge__(self, other: object) -> bool:
        return self._rank() >= other._rank() if isinstance(other, Score) else NotImplemented


class Cp(Score):
    """A lead in centipawns."""

    __match_args__ = ("cp",)

    def __init__(self, cp: int) -> None:
        self.cp = cp

    def score(self, *, mate_score: int | None = None) -> int:
        return self.cp

    def mate(self) -> None:
        return None

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> Wdl:
        return of_lead(self.cp, model, ply, material)

    def _rank(self) -> tuple[int, int]:
        return (0, self.cp)

    def __neg__(self) -> Cp:
        return Cp(-self.cp)

    def __pos__(self) -> Cp:
        return Cp(self.cp)

    def __abs__(self) -> Cp:
        return Cp(abs(self.cp))

    def __str__(self) -> str:
        return f"+{self.cp}" if self.cp > 0 else f"{self.cp}"

    def __repr__(self) -> str:
        return f"Cp({self})"


class Mate(Score):
    """A mate in so many `moves`. At zero or below it is the other side that mates."""

    __match_args__ = ("moves",)

    def __init__(self, moves: int) -> None:
        self.moves = moves

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        if mate_score is None:
            return None
        return (mate_score if self.moves > 0 else -mate_score) - self.moves

    def mate(self) -> int:
        return self.moves

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> Wdl:
        return of_mate(self.moves, model)

    def __neg__(self) -> Mate | MateGivenType:
        return Mate(-self.moves) if self.moves else MateGiven

    def __pos__(self) -> Mate:
        return Mate(self.moves)

    def __abs__(self) -> Mate | MateGivenType:
        return +self if self.moves > 0 else -self

    def __str__(self) -> str:
        return f"#{'+' if self.moves > 0 else '-'}{abs(self.moves)}"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


class MateGivenType(Score):
    """The class of `MateGiven`: the other side is checkmated."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        return mate_score

    def mate(self) -> int:
        return 0

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> Wdl:
        return -of_mate(0, model)

    def _rank(self) -> tuple[int, int]:
        return (1, 0)

    def __neg__(self) -> Mate:
        return Mate(0)

    def __pos__(self) -> MateGivenType:
        return self

    def __abs__(self) -> MateGivenType:
        return self

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"


MateGiven: Final = MateGivenType()


class PovScore:
    """A `Score`, `relative` to the side whose `turn` it is."""

    __match_args__ = ("relative", "turn")

    def __init__(self, relative: Score, turn: bool) -> None:
        self.relative = relative
        self.turn = turn

    def white(self) -> Score:
        """As White sees it."""
        return self.relative if self.turn else -self.relative

    def black(self) -> Score:
        """As Black sees it."""
        return -self.relative if self.turn else self.relative

    def pov(self, color: bool) -> Score:
        """As `color` sees it."""
        return self.relative if color == self.turn else -self.relative

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.relative.is_mate()

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> PovWdl:
        """As `Score.wdl`, with the same point of view."""
        return PovWdl(self.relative.wdl(model=model, ply=ply, material=material), self.turn)

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
