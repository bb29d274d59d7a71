"""Diagrams as SVG, with the calls and the measures of python-chess's `chess.svg`.

The drawings and the default colours are tabiya's own.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Final, Literal, SupportsInt

from .._native import svg as _native
from . import SQUARE_NAMES, WHITE, BaseBoard, Color, Move, Piece, Square, SquareSet

__all__ = ["DEFAULT_COLORS", "MARGIN", "SQUARE_SIZE", "Arrow", "SvgWrapper", "board", "piece"]

SQUARE_SIZE: Final = 45
MARGIN: Final = 20
DEFAULT_COLORS: Final = _native.default_colors()

_COLORS: Final = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


class Arrow:
    """An arrow from `tail` to `head`, or a circle if those are one square.

    Its `color` is `green`, `red`, `yellow`, `blue`, or any colour of CSS such as `#0000cc80`.
    """

    def __init__(self, tail: Square, head: Square, *, color: str = "green") -> None:
        self.tail = tail
        self.head = head
        self.color = color

    @classmethod
    def from_pgn(cls, pgn: str) -> Arrow:
        """Reads `Ra2h2` or `Ya1`. Without the letter of a colour it is green."""
        color = _COLORS.get(pgn[:1])
        squares = pgn[1:] if color else pgn
        tail, head = (SQUARE_NAMES.index(it) for it in (squares[:2], squares[2:] or squares))
        return cls(tail, head, color=color or "green")

    @staticmethod
    def _of(arrow: Arrow | tuple[Square, Square]) -> Arrow:
        return arrow if isinstance(arrow, Arrow) else Arrow(*arrow)

    def pgn(self) -> str:
        """The arrow as `[%cal]` and `[%csl]` have it. A colour without a letter becomes green."""
        letter = self.color[0].upper() if self.color in _COLORS.values() else "G"
        head = "" if self.head == self.tail else SQUARE_NAMES[self.head]
        return letter + SQUARE_NAMES[self.tail] + head

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Arrow):
            return NotImplemented
        return (self.tail, self.head, self.color) == (other.tail, other.head, other.color)

    def __hash__(self) -> int:
        return hash((self.tail, self.head, self.color))

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        tail, head = (SQUARE_NAMES[square].upper() for square in (self.tail, self.head))
        return f"Arrow({tail}, {head}, color={self.color!r})"


class SvgWrapper(str):
    """The text of a picture, which a notebook draws."""

    def _repr_svg_(self) -> SvgWrapper:
        return self

    def _repr_html_(self) -> SvgWrapper:
        return self


def piece(piece: Piece, size: int | None = None) -> str:
    """A picture of one piece, `size` pixels wide or else as wide as its place."""
    width = None if size is None else str(size)
    return SvgWrapper(_native.piece(piece.piece_type, piece.color, width))


def board(
    board: BaseBoard | None = None,
    *,
    orientation: Color = WHITE,
    lastmove: Move | None = None,
    check: Square | None = None,
    arrows: Iterable[Arrow | tuple[Square, Square]] = (),
    fill: Mapping[Square, str] = {},
    squares: SupportsInt | Iterable[Square] | None = None,
    size: int | None = None,
    coordinates: bool | Literal["inside", "outside"] = True,
    colors: Mapping[str, str] = {},
    flipped: bool = False,
    borders: bool = False,
    style: str | None = None,
) -> str:
    """A picture of a board.

    Args:
        board: The pieces, or `None` for none.
        orientation: The side at the bottom.
        lastmove: A move whose squares get other colours.
        check: The square of a king in check.
        arrows: Each is an `Arrow`, or a tail and a head.
        fill: A colour to lay over each of some squares.
        squares: Those to cross out.
        size: The width in pixels. Without it the picture fills its place.
        coordinates: Whether a margin names the files and ranks, or `"inside"` for the squares to.
        colors: Replacements for any of `DEFAULT_COLORS`, such as `#ffce9e` or `#15781b80`.
        flipped: Turns the board round from its `orientation`.
        borders: Whether lines edge the board and the margin.
        style: CSS for the classes `square`, `light`, `dark`, `lastmove`, `check`, `arrow` and
            `circle`, and for a square by its name.
    """
    palette = {**DEFAULT_COLORS, **colors}
    for color in (*fill.values(), *colors.values()):
        if not isinstance(color, str):
            raise TypeError(f"a colour in fill or colors is text such as '#cc0000', not {color!r}")
    drawing = {
        "board": board,
        "description": None if board is None else str(board),
        "flipped": bool(orientation) == bool(flipped),
        "moved": 1 << lastmove.from_square | 1 << lastmove.to_square if lastmove else 0,
        "check": check,
        "arrows": [
            (it.tail, it.head, palette.get(f"arrow {it.color}", it.color))
            for it in map(Arrow._of, arrows)
        ],
        "fills": list(fill.items()),
        "crosses": int(SquareSet(squares or 0)),
        "size": None if size is None else str(size),
        "coordinates": coordinates == "inside" if coordinates else None,
        "colors": palette,
        "borders": bool(borders),
        "style": style,
    }
    return SvgWrapper(_native.board(drawing))
