"""An engine's verdict on each move of a game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._arguments import whole
from ._engine import bounds, expanded
from ._game import Game
from ._jobs import Errors, Meter, Progress, metered
from ._sources import Path, Pgn, Source
from ._tables import Table, held
from ._values import Score
from .chess import BLACK, WHITE, Board, Color, Move, pgn
from .errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._filters import Filters

Fault: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]

FAULTS: tuple[Fault, ...] = ("inaccuracy", "mistake", "blunder")


@dataclass(frozen=True)
class Step:
    """One ply of the main line, judged.

    Attributes:
        ply: Its number, from 1.
        color: Who moved.
        fen_before: The position in which the move was made.
        move: What was played.
        san: The same in SAN.
        clock: The seconds that the mover had left, if the game says.
        phase_before: `opening`, `middlegame` or `endgame`, in that position.
        before: The evaluation before the move, for White.
        after: The same after it. There is none once mate is on the board.
        loss: The points of winning chances that the move gave away, from 0 to 100.
        fault: `inaccuracy`, `mistake` or `blunder`, from a loss of 5, 10 or 15 points.
        cause: The kind of fault, such as `fork allowed`, where the engine's lines prove one.
        explanation: The same as a sentence.
        better: The start of what the engine would have played, which may be the move that was.
    """

    ply: int
    color: Color
    fen_before: str
    move: Move
    san: str
    clock: float | None
    phase_before: str
    before: Score | None
    after: Score | None
    loss: float
    fault: Fault | None
    cause: str | None
    explanation: str | None
    better: list[Move]


@dataclass(frozen=True)
class Review:
    """A reviewed game.

    Attributes:
        engine: The engine's name.
        steps: Each ply of the main line. `pandas.DataFrame` takes the list as it is.
        accuracy: From 0 to 100 for `WHITE` and for `BLACK`, unless that side never moved.
        annotated: A copy of the game with evaluations, marks, explanations and better lines.
    """

    engine: str
    steps: list[Step]
    accuracy: dict[Color, float | None]
    annotated: Game

    def faults(self, least: Fault = "inaccuracy", color: Color | None = None) -> list[Step]:
        """The moves of one side, or of both, that are at least as bad as `least`."""
        if least not in FAULTS:
            raise InputError(f"least: expected one of {', '.join(FAULTS)}")
        wanted = FAULTS[FAULTS.index(least) :]
        return [it for it in self.steps if it.fault in wanted and color in (None, it.color)]


def review(
    game: pgn.Game | Board | str,
    *,
    engine: Path | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    move_time: float | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Review:
    """Has an engine judge each move of a game's main line.

    Unless the limit is a time, neither the run nor the number of threads changes the result.

    Args:
        game: A game, a board with moves on it, or the PGN text of one game.
        engine: The path of a UCI program to use in place of the built-in engine.
        nodes: For each position. Without any limit it is 100,000.
        depth: For each position, in plies.
        move_time: For each position, in seconds.
        threads: How many copies of the engine share the work. The default is every core, up to 16.
        progress: `True` for a line on standard error, or a function of positions done and in all.
    """
    if isinstance(game, Board):
        game = Game.from_board(game)
    elif isinstance(game, str):
        game = Game(game)
    meter = Meter(progress, "positions")
    limits = bounds(depth, nodes, move_time)
    job = _native.start_review(game, expanded(engine), limits, whole("threads", threads))
    [(name, steps, white, black, annotated)] = metered(job, meter)
    annotated._source = game._source
    return Review(name, [Step(**step) for step in steps], {WHITE: white, BLACK: black}, annotated)


def review_games(
    path: Source,
    *,
    engine: Path | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    move_time: float | None = None,
    errors: Errors = "raise",
    progress: Progress = False,
    threads: int | None = None,
    encoding: str | None = None,
    language: str = "en",
    **filters: Unpack[Filters],
) -> Table:
    """Reviews each game of a PGN source, and gives a table in memory with a row for each move.

    | Column | Content |
    |---|---|
    | `game`, `number`, `ply` | As in `table`, which it joins on these |
    | `engine_eval`, `engine_mate` | After the move, for White: pawns, or else the moves to mate |
    | `engine_eval_before`, `engine_mate_before` | The same before it |
    | `loss`, `fault`, `cause`, `explanation`, `better` | As in a `Step`, with moves in UCI |
    | `accuracy` | The mover's, in the whole game |

    The arguments are those of `review` and `read_games`. Progress counts positions.
    """
    games = Pgn(
        path,
        filters,
        errors=errors,
        progress=progress,
        threads=threads,
        encoding=encoding,
        language=language,
        unit="positions",
    )
    limits = bounds(depth, nodes, move_time)
    [made] = games.start(lambda reading: _native.start_reviews(reading, expanded(engine), limits))
    return held(*made)
