"""Wins, draws and losses, and the models that expect them from a score."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

WdlModel: TypeAlias = Literal[
    "sf",
    "sf19",
    "sf18",
    "sf17.1",
    "sf17",
    "sf16.1",
    "sf16",
    "sf15.1",
    "sf15",
    "sf14",
    "sf12",
    "lichess",
]
Cubic: TypeAlias = tuple[float, float, float, float]

# Each model of Stockfish's is a logistic curve. Up to 16.1 its middle and its spread, in
# centipawns, are cubics in the game's age. These were fitted to python-chess's answers, and give
# every one of them.
CURVES: dict[str, tuple[Cubic, Cubic]] = {
    "sf16.1": (
        (-0.2984375, 2.0842417, 0.2512883, 97.9223369),
        (-1.4975366, 11.1175014, -25.5181471, 34.6646262),
    ),
    "sf16": (
        (0.1159615, -0.859783, 7.0666839, 93.709675),
        (-0.69949, 4.0478065, -4.3500529, 19.3454698),
    ),
    "sf15.1": (
        (-0.161421, 0.743833, 4.223357, 95.428624),
        (-0.736098, 4.422419, -5.731369, 20.390689),
    ),
    "sf15": (
        (-0.117203, 0.594731, 11.206564, 122.606199),
        (-1.790681, 11.30765, -17.43684, 36.471498),
    ),
    "sf14": (
        (-3.6838979, 30.0706657, -60.528753, 149.5337539),
        (-2.0181844, 15.8568619, -29.8345771, 47.5908321),
    ),
    "sf12": (
        (-8.244048, 64.238949, -95.7305941, 153.8647973),
        (-3.3715406, 28.4448744, -56.6765528, 72.0585783),
    ),
}
# Later models have their middle at one pawn. Their spread is a polynomial in the material, fitted
# in the same way.
SPREADS: dict[str, tuple[float, ...]] = {
    "sf19": (
        5.2966351,
        -17.5984462,
        21.952469,
        -9.471227,
        9.6523517,
        -14.3226205,
        8.7900199,
        16.5999636,
    ),
    "sf18": (8.2787373, -32.2365753, 50.3177636, -7.1279085, -34.6454783, 22.5682086, 11.4584359),
    "sf17.1": (1.3748041, -6.0168422, 10.3638408, 26.1249994, -51.4839039, 27.3936184, 12.7330471),
    "sf17": (4.6439461, -20.4926601, 37.3645223, -1.1226121, -32.2057371, 22.1439971, 12.270055),
}
DEFAULT = "sf16.1"
LICHESS_SPREAD = 1 / 0.00368208
LARGEST_LEAD = 1000


@dataclass(unsafe_hash=True)
class Wdl:
    """How many games are won, drawn and lost."""

    wins: int
    draws: int
    losses: int

    def total(self) -> int:
        """All the games, of which engines and models count 1000."""
        return self.wins + self.draws + self.losses

    def winning_chance(self) -> float:
        """The share of wins."""
        return self.wins / self.total()

    def drawing_chance(self) -> float:
        """The share of draws."""
        return self.draws / self.total()

    def losing_chance(self) -> float:
        """The share of losses."""
        return self.losses / self.total()

    def expectation(self) -> float:
        """The points for an average game, from 0 to 1."""
        return (self.wins + self.draws / 2) / self.total()

    def __bool__(self) -> bool:
        return self.total() != 0

    def __iter__(self) -> Iterator[int]:
        return iter((self.wins, self.draws, self.losses))

    def __reversed__(self) -> Iterator[int]:
        return iter((self.losses, self.draws, self.wins))

    def __pos__(self) -> Wdl:
        return self

    def __neg__(self) -> Wdl:
        return Wdl(self.losses, self.draws, self.wins)


class PovWdl:
    """A `Wdl`, `relative` to the side whose `turn` it is. It also acts as those three numbers."""

    __match_args__ = ("relative", "turn")

    def __init__(self, relative: Wdl, turn: bool) -> None:
        self.relative = relative
        self.turn = turn

    def white(self) -> Wdl:
        """As White sees it."""
        return self.pov(True)

    def black(self) -> Wdl:
        """As Black sees it."""
        return self.pov(False)

    def pov(self, color: bool) -> Wdl:
        """As `color` sees it."""
        return self.relative if color == self.turn else -self.relative

    def __bool__(self) -> bool:
        return bool(self.relative)

    def __iter__(self) -> Iterator[int]:
        return iter(self.relative)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, idx: int) -> int:
        return tuple(self.relative)[idx]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PovWdl):
            return self.white() == other.white()
        return tuple(self.relative) == other if isinstance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovWdl({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"


def of_lead(centipawns: int, model: WdlModel, ply: int, material: int) -> Wdl:
    """What `model` expects from a lead, after so many plies or with so much material."""
    lead = min(max(centipawns, -LARGEST_LEAD), LARGEST_LEAD)
    if model == "lichess":
        return _without_draws(lead)
    middle, spread = _curve(model, ply, material)
    wins, losses = _permille((lead - middle) / spread), _permille((-lead - middle) / spread)
    return Wdl(wins, 1000 - wins - losses, losses)


def of_mate(moves: int, model: WdlModel) -> Wdl:
    """What `model` expects from a mate in `moves`. People miss mates, the more so the longer."""
    is_human = model == "lichess" and moves != 0
    mating = _without_draws(2100 - 100 * min(abs(moves), 10)) if is_human else Wdl(1000, 0, 0)
    return mating if moves > 0 else -mating


def _without_draws(lead: int) -> Wdl:
    wins = _permille(lead / LICHESS_SPREAD)
    return Wdl(wins, 0, 1000 - wins)


def _permille(log_odds: float) -> int:
    return round(1000 / (1 + math.exp(-log_odds)))


@functools.lru_cache(maxsize=2048)
def _curve(model: str, ply: int, material: int) -> tuple[float, ...]:
    if model in SPREADS:
        return 100, _polynomial(SPREADS[model], min(max(material, 17), 78) / 64)
    name = model if model in CURVES else DEFAULT
    age = (min(max(ply, 14), 238) + 2 if name == DEFAULT else min(max(ply, 0), 240)) / 64
    return tuple(_polynomial(cubic, age) for cubic in CURVES[name])


def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    return functools.reduce(lambda total, coefficient: total * x + coefficient, coefficients)
