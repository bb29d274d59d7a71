"""Scores."""

from dataclasses import dataclass

from .errors import InputError


@dataclass(frozen=True)
class Score:
    """A lead in `centipawns`, or else a `mate` in so many moves. Below zero it is the other side's.

    A `mate` of 0 means that the side is checkmated.
    """

    centipawns: int | None = None
    mate: int | None = None

    def __post_init__(self) -> None:
        if (self.centipawns is None) == (self.mate is None):
            raise InputError("a score has either centipawns or a mate")

    def __str__(self) -> str:
        return f"#{self.mate}" if self.centipawns is None else f"{self.centipawns / 100:+.2f}"
