"""What a reader or a traversal calls for each part of a game."""

import abc
import enum
from typing import TYPE_CHECKING, Final, Generic, Literal, TypeVar

from .. import Board, Move

if TYPE_CHECKING:
    from .headers import Headers

ResultT = TypeVar("ResultT", covariant=True)


class SkipType(enum.Enum):
    """The type of `SKIP`, with which a visitor passes over a game, a variation or a move."""

    SKIP = None


SKIP: Final = SkipType.SKIP


class BaseVisitor(abc.ABC, Generic[ResultT]):
    """Give one to `read_game` or to `accept`. Its methods are called in the order of the text.

    A method that is given the board must leave it as it was.
    """

    def begin_game(self) -> SkipType | None:
        """A game starts."""

    def begin_headers(self) -> "Headers | None":
        """The tags start. A reader takes the first position from any headers that this returns."""

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """A tag."""

    def end_headers(self) -> SkipType | None:
        """The tags are over, and the moves come next."""

    def begin_parse_san(self, board: Board, san: str) -> SkipType | None:
        """A reader has found a move, and not yet read it."""

    def parse_san(self, board: Board, san: str) -> Move:
        """Reads a move for the reader."""
        return board.parse_san(san)

    def visit_move(self, board: Board, move: Move) -> None:
        """A move, with the board before it."""

    def visit_board(self, board: Board) -> None:
        """The board at the start, and after each move."""

    def visit_comment(self, comment: str) -> None:
        """A comment, without its braces."""

    def visit_nag(self, nag: int) -> None:
        """A glyph."""

    def begin_variation(self) -> SkipType | None:
        """An alternative to the last move starts."""

    def end_variation(self) -> None:
        """That alternative is over, even if it was skipped."""

    def visit_result(self, result: str) -> None:
        """The result after the moves."""

    def end_game(self) -> None:
        """The game is over."""

    @abc.abstractmethod
    def result(self) -> ResultT:
        """What `read_game` or `accept` returns."""

    def handle_error(self, error: Exception) -> None:
        """A move or the start cannot be read. Unless this raises, the reader goes on."""
        raise error


class BoardBuilder(BaseVisitor[Board]):
    """Gives the board at the end of the main line, with its moves."""

    def begin_game(self) -> None:
        """Starts outside any variation."""
        self.skip_variation_depth = 0

    def begin_variation(self) -> SkipType:
        """Skips it."""
        self.skip_variation_depth += 1
        return SKIP

    def end_variation(self) -> None:
        """Returns to the main line."""
        self.skip_variation_depth = max(self.skip_variation_depth - 1, 0)

    def visit_board(self, board: Board) -> None:
        """Keeps a board of the main line."""
        if self.skip_variation_depth == 0:
            self.board = board

    def result(self) -> Board:
        """The last board."""
        return self.board


class SkipVisitor(BaseVisitor[Literal[True]]):
    """Skips all that it can."""

    def begin_game(self) -> SkipType:
        """Skips the game."""
        return SKIP

    def end_headers(self) -> SkipType:
        """Skips the moves."""
        return SKIP

    def begin_variation(self) -> SkipType:
        """Skips the variation."""
        return SKIP

    def result(self) -> Literal[True]:
        """Says that there was a game."""
        return True
