"""Times tabiya beside python-chess, in the processor time of all threads.

    python python/benches/python_chess.py GAMES.pgn

Install an optimised build first: `pip install ./python chess pyarrow`.
Both sides must give the same answers.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import pyarrow

import tabiya

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
TAGS = ["White", "Black", "Result"]
FEN_COUNT = 5000
# A run of tabiya is over too soon to time well, so it is repeated.
REPEATS = 10


def walk(board: chess.Board | tabiya.Board, depth: int) -> int:
    """Lists, pushes and pops every move, and counts those of the last ply."""
    moves: list[Any] = list(board.legal_moves)
    leaves = 0
    for move in moves:
        board.push(move)
        leaves += walk(board, depth - 1) if depth > 1 else 1
        board.pop()
    return leaves


def walks(board: type[chess.Board | tabiya.Board]) -> int:
    """Three plies from the start, and from a busy middlegame."""
    return walk(board(), 3) + walk(board(KIWIPETE), 3)


def rewrite(board: type[chess.Board | tabiya.Board], fens: list[str]) -> list[str]:
    """Reads and writes each FEN."""
    return [board(fen).fen() for fen in fens]


def their_games(path: Path) -> Iterator[chess.pgn.Game]:
    """The games as python-chess reads them, which plays each move once."""
    with path.open(encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            yield game


def their_table(path: Path) -> pyarrow.Table:
    """Some tags and the length of each game."""
    rows = [
        {**{tag: game.headers[tag] for tag in TAGS}, "plies": sum(1 for _ in game.mainline())}
        for game in their_games(path)
    ]
    return pyarrow.Table.from_pylist(rows)


def our_table(path: Path) -> pyarrow.Table:
    """The same table, for which every move is replayed."""
    return pyarrow.table(tabiya.table(path, per="game", columns=[*TAGS, "plies"]))


def use(games: Iterator[chess.pgn.Game | tabiya.Game]) -> list[tuple[str, int]]:
    """Asks each game for its tags and its moves."""
    return [(game.headers["White"], len(list(game.mainline_moves()))) for game in games]


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The mean processor time of some runs."""
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def main() -> None:
    """Prints the best of some rounds, in which the two take turns."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a plain PGN file of about 1,000 games")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    path = arguments.games
    fens = tabiya.table(path, "move", ["fen"]).to_arrow()["fen"][:FEN_COUNT].to_pylist()
    works: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "List, push and pop": (partial(walks, chess.Board), partial(walks, tabiya.Board)),
        "Read and write a FEN": (
            partial(rewrite, chess.Board, fens),
            partial(rewrite, tabiya.Board, fens),
        ),
        "PGN to a table of games": (partial(their_table, path), partial(our_table, path)),
        "read_games": (lambda: use(their_games(path)), lambda: use(tabiya.read_games(path))),
    }
    print(f"{'':24} {'python-chess ' + chess.__version__:>20} {'tabiya':>12} {'ratio':>7}")
    for name, (theirs, ours) in works.items():
        if theirs() != ours():
            raise SystemExit(f"{name}: the answers differ")
        rounds = [(seconds(theirs, 1), seconds(ours, REPEATS)) for _ in range(arguments.rounds)]
        slow, fast = map(min, zip(*rounds, strict=True))
        print(f"{name:24} {slow * 1e3:17.1f} ms {fast * 1e3:9.2f} ms {slow / fast:6.0f}x")


if __name__ == "__main__":
    main()
