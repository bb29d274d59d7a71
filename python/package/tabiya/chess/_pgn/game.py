"""A whole game, and the visitor that builds one."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, TextIO, TypeVar, overload

from ..._native import pgn as _native
from ..._origins import source_of
from .. import Board
from .headers import Headers, Pairs
from .nodes import GameNode
from .time_controls import TimeControl, parse_time_control
from .visitors import SKIP, BaseVisitor, ResultT

if TYPE_CHECKING:
    from typing_extensions import Self

GameT = TypeVar("GameT", bound="Game")

LOGGER: Final = logging.getLogger("chess.pgn")


class Game(GameNode):
    """A game, which is also the node before its first move.

    Attributes:
        headers: The tags. `FEN` and `Variant` say where the game starts.
        errors: What the reader could not read, such as an illegal move.
    """

    # Stands for the file that it was read from, which `tabiya.write_games` will not thin out.
    _source: str | None = None

    def __init__(self, headers: Pairs | None = None) -> None:
        super().__init__()
        self.headers = Headers(headers)
        self.errors: list[Exception] = []

    def board(self) -> Board:
        """A new board in the position where the game starts."""
        return self.headers.board()

    def ply(self) -> int:
        """The plies before the first move, by its number."""
        return self.board().ply() if "FEN" in self.headers else 0

    def setup(self, board: Board | str) -> None:
        """Sets or removes `FEN`, `SetUp` and `Variant`, so that the game starts there."""
        if isinstance(board, str):
            board = Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        self.headers._set_start(board)

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Takes a visitor through the tags and all moves, and returns its result."""
        if visitor.begin_game() is not SKIP:
            self._accept_game(visitor, self.headers._pairs(), self.comment)
        visitor.end_game()
        return visitor.result()

    def time_control(self) -> TimeControl:
        """What the `TimeControl` tag says."""
        return parse_time_control(self.headers.get("TimeControl", ""))

    def set_time_control(self, time_control: TimeControl | None) -> None:
        """Sets the `TimeControl` tag, to `?` for none."""
        self.headers["TimeControl"] = "?" if time_control is None else time_control.pgn()

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The moves played on a board, and the result if the game has ended by itself."""
        game = cls()
        game.setup(board.root())
        game._add_moves(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def without_tag_roster(cls) -> Self:
        """A game without any tag."""
        return cls(headers={})

    @classmethod
    def builder(cls) -> GameBuilder[Self]:
        """A visitor that gives games of this class: `read_game(file, Visitor=MyGame.builder)`."""
        return GameBuilder(Game=cls)

    def __repr__(self) -> str:
        white, black, site = (self.headers.get(name, "?") for name in ("White", "Black", "Site"))
        date = self.headers.get("Date", "????.??.??")
        errors = f", {len(self.errors)} errors" if self.errors else ""
        about = f"{white!r} vs. {black!r}, {date!r} at {site!r}{errors}"
        return f"<{type(self).__name__} at {id(self):#x} ({about})>"


class GameBuilder(_native.Builder, BaseVisitor[GameT]):
    """Gives a game. It is the visitor that `read_game` uses unless it is given another."""

    @overload
    def __init__(self: GameBuilder[Game]) -> None: ...
    @overload
    def __init__(self, *, Game: Callable[[], GameT]) -> None: ...
    def __init__(self, *, Game: Callable[[], GameT] = Game) -> None:  # type: ignore[assignment]
        self.Game = Game

    def begin_game(self) -> None:
        """Starts a new game."""
        self.game = self.Game()
        self._begin(self.game)

    def begin_headers(self) -> Headers:
        """The game's headers."""
        return self.game.headers

    def visit_nag(self, nag: int) -> None:
        """Adds a glyph to the last node."""
        self.variation_stack[-1].nags.add(nag)

    def begin_variation(self) -> None:
        """Goes back before the last move."""
        parent = self.variation_stack[-1].parent
        assert parent is not None, "a variation must follow a move"
        self.variation_stack.append(parent)
        self.in_variation = False

    def end_variation(self) -> None:
        """Returns to the line that was interrupted."""
        self.variation_stack.pop()

    def visit_result(self, result: str) -> None:
        """Sets the `Result` tag, unless that has a result."""
        if self.game.headers.get("Result", "*") == "*":
            self.game.headers["Result"] = result

    def handle_error(self, error: Exception) -> None:
        """Tells the logger `chess.pgn`, and adds the error to the game's `errors`."""
        LOGGER.error("%s while parsing %r", error, self.game)
        self.game.errors.append(error)

    def result(self) -> GameT:
        """The game."""
        return self.game


@overload
def read_game(handle: TextIO) -> Game | None: ...
@overload
def read_game(handle: TextIO, *, Visitor: Callable[[], BaseVisitor[ResultT]]) -> ResultT | None: ...
def read_game(
    handle: TextIO, *, Visitor: Callable[[], BaseVisitor[object]] = GameBuilder
) -> object:
    """Reads the next game of a text file, up to a blank line. None at the end of the file.

    Words that are no PGN are passed over. An illegal move ends its line, and goes into the game's
    `errors`. With a `Visitor`, the result is that of the visitor which it makes.
    """
    visitor = Visitor()
    if not _native.read_game(handle, visitor):
        return None
    result = visitor.result()
    if isinstance(result, Game) and (source := source_of(handle)):
        result._source = source
    return result
