"""`Game` and `Node`: those of `tabiya.chess.pgn`, with checks and the library's reading of PGN."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._native import pgn as _native
from ._native.checked_board import Board as CheckedBoard
from ._values import Score
from .chess import Board, Move, pgn
from .chess._engine.scores import PovScore
from .chess._pgn.headers import Pairs
from .chess._pgn.nodes import PICKLE_VERSION, Choice, Text

if TYPE_CHECKING:
    from typing_extensions import Self

_START = ("Variant", "FEN", "SetUp")


def _text(value: object) -> str:
    return "?" if value is None else str(value)


class Tags(pgn.Headers):
    """The tags that a game has, as a plain dict. A number is as good as its text."""

    # For each name that the file repeats, all its values. They count while the last one stands.
    _repeated: dict[str, list[str]] = {}  # noqa: RUF012 (replaced, never changed)

    if not TYPE_CHECKING:
        __setitem__, __iter__, __repr__ = dict.__setitem__, dict.__iter__, dict.__repr__
        keys, values, items = dict.keys, dict.values, dict.items
        update, setdefault, popitem = dict.update, dict.setdefault, dict.popitem

    def __init__(self, data: Pairs | None = None, **kwargs: str) -> None:
        super().__init__(data or (), **kwargs)
        if isinstance(data, Tags):
            self._repeated = data._repeated

    def is_chess960(self) -> bool:
        """Whether the `Variant` tag names Chess960."""
        return self._start(None).chess960

    def variant(self) -> type[Board]:
        """The class of board that the `Variant` tag asks for."""
        return type(self._start(None))

    def board(self) -> Board:
        """A new board in the position where the game starts."""
        return self._start(self.get("FEN"))

    def _board_of(self, kind: type[Board]) -> Board:
        return self.board()

    def _start(self, fen: str | None) -> Board:
        variant = self.get("Variant")
        return _native.start_of(variant and str(variant), fen and str(fen))

    def _remember(self, tags: list[tuple[str, str]]) -> None:
        values: dict[str, list[str]] = {}
        for name, value in tags:
            values.setdefault(name, []).append(value)
        self._repeated = {name: it for name, it in values.items() if len(it) > 1}

    def _tags(self) -> list[tuple[str, str]]:
        earlier = [
            (name, value)
            for name, (*values, last) in self._repeated.items()
            if self.get(name) == last
            for value in values
        ]
        return earlier + [(name, _text(value)) for name, value in self.items()]


class Node(pgn.GameNode):
    """A position in a `Game`, with the move that led to it and what was said about that move.

    It is a `tabiya.chess.pgn.GameNode` that takes only legal moves, and reads clocks and
    evaluations however programs write them.
    """

    __module__ = "tabiya"

    def add_variation(
        self,
        move: Move,
        *,
        comment: Text | None = "",
        starting_comment: Text | None = "",
        nags: Iterable[int] | None = (),
        starting_nags: Iterable[int] | None = (),
    ) -> ChildNode:
        """Adds a legal continuation, and returns its node. The first one is the main line."""
        return ChildNode(
            self,
            _native.checked_move(self.board(), move),
            comment=comment or "",
            starting_comment=starting_comment or "",
            nags=nags or (),
            starting_nags=starting_nags or (),
        )

    def promote(self, move: Choice | None = None) -> None:
        """Moves a continuation up by one. Without one, makes this node its parent's main line."""
        if move is not None:
            super().promote(move)
        elif self.parent is not None and self in self.parent:
            self.parent.promote_to_main(self)

    def remove(self) -> None:
        """Takes this node, and all that follows it, out of the game."""
        if self.parent is not None and self in self.parent:
            self.parent.remove_variation(self)

    @property
    def prose(self) -> str:
        """The `comment` without commands such as `[%clk]`. Setting it keeps those."""
        return _native.Notes(self).prose()

    @prose.setter
    def prose(self, prose: str) -> None:
        _native.Notes(self).set_prose(self, prose)

    def commands(self, name: str) -> list[str]:
        """The argument of each command of this name, such as `Ge2e4` in `[%cal Ge2e4]`."""
        return _native.Notes(self).commands(name)

    def clock(self) -> float | None:
        """The seconds that the mover had left."""
        return _native.Notes(self).clock()

    def set_clock(self, seconds: float | None) -> None:
        """Sets or removes the clock."""
        _native.Notes(self).set_clock(self, seconds)

    def eval(self) -> Score | None:  # type: ignore[override]
        """The evaluation after the move, for White."""
        return _native.Notes(self).eval(not self.turn())

    def set_eval(self, score: Score | PovScore | None, depth: int | None = None) -> None:
        """Sets or removes the evaluation. A `Score` is for White."""
        if isinstance(score, PovScore):
            score = Score(score.white().score(), score.white().mate())
        _native.Notes(self).set_eval(self, score, depth)

    def _repr_svg_(self) -> str:
        return self.board()._repr_svg_()

    if TYPE_CHECKING:
        variations: list[ChildNode]  # type: ignore[assignment]

        def next(self) -> ChildNode | None: ...
        def end(self) -> Node: ...
        def mainline(self) -> pgn.Mainline[ChildNode]: ...  # type: ignore[override]


class ChildNode(Node, pgn.ChildNode):
    """A `Node` after a move."""

    parent: Node


class Game(Node, pgn.Game):
    """A game with its tags, comments and variations. It is also the `Node` before its first move.

    `Game(pgn)` reads the text of one game, `Game(tags)` and `Game()` have no move, and `str(game)`
    is PGN in the standard's export format.
    """

    __module__ = "tabiya"

    headers: Tags

    def __init__(self, pgn: str | Pairs | None = None, *, headers: Pairs | None = None) -> None:
        if isinstance(pgn, str):
            _native.read_text(self, pgn)
            self.headers.update(headers or ())
        else:
            super().__init__()
            self.headers = Tags(headers if pgn is None else pgn)

    def setup(self, board: Board | str) -> None:
        """Sets or removes `FEN`, `SetUp` and `Variant`, so that the game starts there."""
        super().setup(CheckedBoard(board) if isinstance(board, str) else board)

    def san(self) -> None:
        """No move leads to the game itself."""

    @property
    def moves(self) -> list[Move]:
        """A new list of the main line's moves."""
        return _native.moves(self)

    @property
    def comments(self) -> list[str]:  # type: ignore[override]
        """For each of `moves`, what people wrote after it."""
        return _native.prose(self)

    @property
    def clocks(self) -> list[float | None]:
        """For each of `moves`, the seconds that the mover had left, if the game says."""
        return _native.clocks(self)

    @property
    def evals(self) -> list[Score | None]:
        """For each of `moves`, the evaluation after it for White, if the game says."""
        return _native.evals(self)

    def _repr_svg_(self) -> str:
        return self.end().board()._repr_svg_()

    def __str__(self) -> str:
        return _native.text_of(self, False).rstrip()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __getstate__(self) -> tuple[Any, ...]:
        text = _native.unread_text(self)
        if text is None:
            return super().__getstate__()
        return PICKLE_VERSION, text, self._notes(), vars(self)

    def __setstate__(self, state: tuple[Any, ...] | dict[str, str]) -> None:
        if isinstance(state, dict):
            self._restore_headers(state)
        elif state[0] == PICKLE_VERSION and isinstance(state[1], str):
            _native.restore_unread(self, state[1])
            self._restore(None, None, *state[2:])
        else:
            super().__setstate__(state)

    def _restore_headers(self, state: dict[str, str]) -> None:
        # Version 0.2 stored the PGN, and beside it the headers, which need not name the start.
        written, self.headers = self.headers, Tags(state)
        self.headers._repeated = written._repeated
        try:
            is_same = self.board().fen() == written.board().fen()
        except ValueError:
            is_same = False
        if not is_same:
            self.headers = Tags((name, it) for name, it in state.items() if name not in _START)
            self.headers.update((name, written[name]) for name in _START if name in written)
