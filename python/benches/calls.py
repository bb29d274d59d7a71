"""Times each call of `tabiya.chess` and `tabiya.chess.variant` beside python-chess.

    python python/benches/calls.py [WORD]

Install an optimised build first: `pip install ./python chess`. Times are processor time, and the
worst ratios come last. With a word, only the calls that contain it are timed.
"""

import copy
import inspect
import pickle
import statistics
import sys
import time
import timeit
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import chess
import chess.variant

import tabiya.chess
import tabiya.chess.variant

OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 d3 b5 Bb3 Bc5 c3 d6 Nbd2 Bb6 Nf1 h6 Ng3 Be6"
SECONDS = 0.002
ROUNDS = 3

# The argument for each parameter without a default. Each is also a name in `values`.
ARGUMENTS = {
    "a": 10,
    "b": 46,
    "bb": 0x0F0F_3000_0103_F0F0,
    "castling_fen": "KQ",
    "color": True,
    "epd": "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id 1;",
    "fen": "r1bqk2r/2pp1ppp/p1n2n2/1pb1p3/4P3/1B1P1N2/PPP2PPP/RNBQK2R w KQkq - 2 7",
    "file_index": 3,
    "from_square": 21,
    "name": "e4",
    "piece_type": 2,
    "rank_index": 4,
    "san": "Nxe5",
    "scharnagl": 300,
    "square": 21,
    "symbol": "N",
    "to_square": 36,
    "uci": "f3e5",
    "xboard": "f3e5",
}
# These change their object, so they get one of their own, or are undone.
EDITS = ("set_", "clear", "reset", "remove", "apply_")
BY_HAND = {
    "Board.push": "board.push(move); board.pop()",
    "Board.pop": None,
    "Board.push_san": "board.push_san(san); board.pop()",
    "Board.push_uci": "board.push_uci(uci); board.pop()",
    "Board.push_xboard": "board.push_xboard(san); board.pop()",
    "Board.san_and_push": "board.san_and_push(move); board.pop()",
    "Board.set_board_fen": "spare_board.set_board_fen(STARTING_BOARD_FEN)",
    "SquareSet.pop": "spare_squares.add(square); spare_squares.pop()",
    "SquareSet.remove": "spare_squares.add(square); spare_squares.remove(square)",
}
OTHERS = """\
Board(); Board(fen); BaseBoard(); Move(a, b); Piece(piece_type, color); SquareSet(bb); str(board)
repr(board); board == board; copy.deepcopy(board); pickle.loads(pickle.dumps(board)); board.turn
board.pawns; board.occupied_co[color]; board.ep_square; board.castling_rights; board.fullmove_number
len(board.move_stack); list(board.legal_moves); board.legal_moves.count(); bool(board.legal_moves)
move in board.legal_moves; next(iter(board.legal_moves)); list(board.pseudo_legal_moves)
board.pseudo_legal_moves.count(); move.from_square; move == move; hash(move); str(move)
copy.copy(move); piece.piece_type; piece == piece; hash(piece); list(squares); len(squares)
square in squares; squares & other; ~squares; int(squares); squares == other
house.pockets[color].count(piece_type); len(house.pockets[color]); house.legal_drop_squares()
list(house.generate_legal_drops()); variant.find_variant("atomic")
checks.remaining_checks[color]"""
OF_A_VARIANT = "type({0})(); list({0}.legal_moves); {0}.outcome(); {0}.fen(); {0}.copy()"


def values(package: ModuleType) -> dict[str, Any]:
    """The names that the timed statements use."""
    names = {**vars(package), **ARGUMENTS, "copy": copy, "pickle": pickle, "package": package}
    for variant in package.variant.VARIANTS:
        names[variant.__name__.lower()] = board = variant()
        for _ in range(20):
            board.push(max(board.legal_moves, key=lambda it: (it.to_square * 7 % 11, it.uci())))
    board, move = package.Board(), package.Move.from_uci("f3e5")
    for san in OPENING.split():
        board.push_san(san)
    return names | {
        "board": board,
        "spare_board": board.copy(),
        "house": names["crazyhouseboard"],
        "checks": names["threecheckboard"],
        "move": move,
        "variation": [move],
        "piece": package.Piece(2, True),
        "pieces": board.piece_map(),
        "squares": board.attacks(21),
        "spare_squares": board.attacks(21),
        "other": board.attacks(22),
        "f": package.flip_vertical,
    }


def statements() -> Iterator[str]:
    """A statement for each public function and method, and for the operators and attributes."""
    owners: dict[str, Any] = {
        "package": chess,
        "board": chess.Board,
        "move": chess.Move,
        "piece": chess.Piece,
        "squares": chess.SquareSet,
    }
    for target, owner in owners.items():
        for name, function in inspect.getmembers(owner, inspect.isroutine):
            key = f"{owner.__name__}.{name}"
            if key in BY_HAND:
                yield from filter(None, [BY_HAND[key]])
            elif not name.startswith("_") and hasattr(function, "__code__"):
                signature = inspect.signature(function)
                arguments = [
                    it.name
                    for it in signature.parameters.values()
                    if it.default is it.empty and it.kind == it.POSITIONAL_OR_KEYWORD
                    if it.name != "self"
                ]
                is_edit = name.startswith((*EDITS, "add", "discard")) or name.endswith("update")
                call = f"{'spare_' * is_edit}{target}.{name}({', '.join(arguments)})"
                yield f"list({call})" if "Iterator" in signature.return_annotation else call
    yield from OTHERS.replace("\n", "; ").split("; ")
    for variant in chess.variant.VARIANTS[1:]:
        yield from OF_A_VARIANT.format(variant.__name__.lower()).split("; ")


def nanoseconds(statement: str, names: dict[str, Any]) -> float:
    """The best of some rounds."""
    timer, count = timeit.Timer(statement, timer=time.process_time, globals=names), 4
    while timer.timeit(count) < SECONDS:
        count *= 4
    return min(timer.repeat(ROUNDS, count)) / count * 1e9


def main() -> None:
    """Prints a line for each call, and the geometric mean."""
    theirs, ours = values(chess), values(tabiya.chess)
    chosen = [it for it in statements() if "".join(sys.argv[1:]) in it]
    times = {it: (nanoseconds(it, theirs), nanoseconds(it, ours)) for it in chosen}
    ratios = {statement: slow / fast for statement, (slow, fast) in times.items()}
    print(f"{'python-chess':>15} {'tabiya':>11} {'ratio':>8}")
    for statement in sorted(ratios, key=ratios.__getitem__, reverse=True):
        slow, fast = times[statement]
        print(f"{slow:12.0f} ns {fast:8.0f} ns {ratios[statement]:7.1f}x  {statement}")
    print(f"{len(ratios)} calls: {statistics.geometric_mean(ratios.values()):.1f}x")


if __name__ == "__main__":
    main()
