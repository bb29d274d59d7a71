"""The nodes of a game, and the main line through them."""

from __future__ import annotations

import copyreg
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Final, Generic, TypeAlias, TypeVar, overload

from ..._native import pgn as _native
from .. import Move, Square
from .._engine.scores import PovScore
from ..svg import Arrow
from .comments import arrow_commands, eval_command, score_of
from .exporters import StringExporter
from .headers import Headers
from .visitors import SKIP, BaseVisitor, ResultT

if TYPE_CHECKING:
    from typing_extensions import Self

    from .game import Game

MainlineMapT = TypeVar("MainlineMapT")
Text: TypeAlias = str | list[str]
Choice: TypeAlias = "int | Move | GameNode"

# Goes up with any change to what the pickle of a node holds.
PICKLE_VERSION: Final = 1

_MOVE: Final = operator.attrgetter("move")


def _itself(node: ChildNode) -> ChildNode:
    return node


class GameNode(_native.Node):
    """A position in a game, with the move that led to it and what was said about that move.

    `node[key]` is `node.variation(key)`, and `key in node` is `node.has_variation(key)`.
    """

    def __init__(self, *, comment: Text = "", nags: Iterable[int] = ()) -> None:
        self.comment = comment
        if nags:
            self.nags.update(nags)

    def game(self) -> Game:
        """The game that this node is part of."""
        return self.root()  # type: ignore[return-value]

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the main line after this one."""
        return Mainline(self, _itself)

    def mainline_moves(self) -> Mainline[Move]:
        """The moves of the main line after this node."""
        return Mainline(self, _MOVE)

    def _shift(self, move: Choice, place: Callable[[int], int]) -> None:
        node, nodes = self[move], self.variations
        index = nodes.index(node)
        nodes.insert(place(index), nodes.pop(index))

    def promote_to_main(self, move: Choice) -> None:
        """Makes a continuation the main one."""
        self._shift(move, lambda _: 0)

    def promote(self, move: Choice) -> None:
        """Moves a continuation one place toward the main one."""
        self._shift(move, lambda index: max(index - 1, 0))

    def demote(self, move: Choice) -> None:
        """Moves a continuation one place toward the last."""
        self._shift(move, lambda index: index + 1)

    def remove_variation(self, move: Choice) -> None:
        """Takes a continuation, and all that follows it, out of the game."""
        self.variations.remove(self[move])

    def add_main_variation(
        self, move: Move, *, comment: Text = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a continuation as the main one, and returns its node."""
        node = self.add_variation(move, comment=comment, nags=nags)
        self.variations.insert(0, self.variations.pop())
        return node

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: Text = "",
        starting_comment: Text = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds moves in a row, and returns the last node. That gets the `comment` and `nags`."""
        node, moves = self, iter(moves)
        for first in itertools.islice(moves, 1):
            node = self.add_variation(first, starting_comment=starting_comment)
            # A subclass written for python-chess 1.11 takes no such keyword.
            if starting_nags:
                node.starting_nags.update(starting_nags)
            node = node._add_moves(moves)
        node._add_comment(comment)
        node.nags.update(nags)
        return node

    def eval(self) -> PovScore | None:
        """The evaluation from `[%eval]`, seen from the side that moves next."""
        return score_of(*found[:2], self.turn()) if (found := self._eval()) else None

    def eval_depth(self) -> int | None:
        """The depth that `[%eval]` gives after the score."""
        return found[2] if (found := self._eval()) else None

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Sets or removes `[%eval]`. A mate that is on the board has none."""
        if score is None or score.white().mate() == 0:
            self._set_eval(None)
        else:
            self._set_eval(eval_command(score, depth))

    def arrows(self) -> list[Arrow]:
        """The circles and arrows of `[%csl]` and `[%cal]`."""
        return [Arrow.from_pgn(text) for text in self._arrows()]

    def set_arrows(self, arrows: Iterable[Arrow | tuple[Square, Square]]) -> None:
        """Replaces every `[%csl]` and `[%cal]`."""
        self._set_arrows("".join(arrow_commands(arrows)))

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Takes a visitor through this node's move and all that follows, and returns its result."""
        if self.parent is None:
            raise NotImplementedError("this node has no parent, and is no game")
        _native.walk_node(self, self.parent.board(), visitor)
        return visitor.result()

    def accept_subgame(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Takes a visitor through the game that would start after this node."""
        if visitor.begin_game() is not SKIP:
            headers, start = self.game().headers, Headers({})
            start._set_start(self.board())
            visitor.begin_headers()
            others = [(name, value) for name, value in headers.items() if name not in start]
            self._accept_game(visitor, [*others, *start.items()], "")
        visitor.end_game()
        return visitor.result()

    def _accept_game(
        self, visitor: BaseVisitor[object], tags: Iterable[tuple[str, str]], comment: str
    ) -> None:
        for name, value in tags:
            visitor.visit_header(name, value)
        if visitor.end_headers() is not SKIP:
            board = self.board()
            visitor.visit_board(board)
            if comment:
                visitor.visit_comment(comment)
            _native.walk_children(self, board, visitor)
            visitor.visit_result(self.game().headers.get("Result", "*"))

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        twin._restore(self.parent, self.move, self._notes(), vars(self))
        twin.variations = self.variations
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> tuple[Any, ...]:
        # No game is too deep for pickle this way: a node first names its root, which lists all
        # nodes from the top down, so that each parent is known by the time that it is named.
        nodes: list[GameNode] = []
        if self.parent is None or self not in self.parent.variations:
            nodes, seen = [self], {id(self)}
            for node in nodes:
                # A program may link a node in twice, or in a circle.
                for child in node.variations:
                    if id(child) not in seen:
                        seen.add(id(child))
                        nodes.append(child)
        lists = [node.variations for node in nodes]
        own = self.parent, self.move, self._notes(), vars(self)
        return PICKLE_VERSION, self.root(), nodes, lists, *own

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != PICKLE_VERSION:
            raise ValueError("this game was pickled by a later version of tabiya")
        _, _, nodes, lists, *own = state
        self._restore(*own)
        for node, variations in zip(nodes, lists, strict=True):
            node.variations = variations

    def _restore(
        self,
        parent: GameNode | None,
        move: Move | None,
        notes: list[object],
        others: dict[str, Any],
    ) -> None:
        self.parent, self.move = parent, move
        self._set_notes(notes)
        vars(self).update(others)


class ChildNode(GameNode):
    """A node after a move. Making one adds it to its parent's `variations`."""

    parent: GameNode
    move: Move

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: Text = "",
        starting_comment: Text = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> None:
        super().__init__(comment=comment)
        self._link(parent, move, starting_comment, nags, starting_nags)

    def san(self) -> str:
        """The move in SAN."""
        return self._san()

    def uci(self, *, chess960: bool | None = None) -> str:
        """The move in UCI, with castling as the game or else as `chess960` has it."""
        return self.parent.board().uci(self.move, chess960=chess960)

    def __repr__(self) -> str:
        try:
            board = self.parent.board()
        except ValueError:
            return f"<{type(self).__name__} at {id(self):#x} (dangling: {self.move})>"
        number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
        return f"<{type(self).__name__} at {id(self):#x} ({number} {board.san(self.move)} ...)>"


class Mainline(Generic[MainlineMapT]):
    """A live view of the main line after `start`, with `f` applied to each node."""

    def __init__(self, start: GameNode, f: Callable[[ChildNode], MainlineMapT]) -> None:
        self.start = start
        self.f = f

    def __bool__(self) -> bool:
        return not self.start.is_end()

    def __iter__(self) -> Iterator[MainlineMapT]:
        steps = _native.Descent(self.start, self.f is _MOVE)
        return steps if self.f is _MOVE or self.f is _itself else map(self.f, steps)

    def __reversed__(self) -> Iterator[MainlineMapT]:
        return reversed(list(self))

    def __len__(self) -> int:
        return _native.mainline_length(self.start)

    @overload
    def __getitem__(self, index: int) -> MainlineMapT: ...
    @overload
    def __getitem__(self, index: slice) -> list[MainlineMapT]: ...
    def __getitem__(self, index: int | slice) -> MainlineMapT | list[MainlineMapT]:
        most = index + 1 if isinstance(index, int) and index >= 0 else None
        return list(itertools.islice(self, most))[index]

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Takes a visitor through these nodes, and returns its result."""
        _native.walk_mainline(self.start, self.start.board(), visitor)
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __repr__(self) -> str:
        moves = self.accept(StringExporter(columns=None, comments=False))
        return f"<Mainline at {id(self):#x} ({moves})>"
