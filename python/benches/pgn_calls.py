"""Times each call of `chess.pgn`, `polyglot`, `syzygy` and `svg` beside python-chess.

usage: pgn_calls.py GAMES.pgn SYZYGY_FOLDER

It prints the best processor time of each call in both packages, with the lowest ratio first.
"""

import importlib
import io
import itertools
import statistics
import struct
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import Any

SETUP = """
game = pgn.read_game(file := io.StringIO(text))
headers, nodes = game.headers, list(game.mainline())
node, board = nodes[len(nodes) // 2], nodes[-1].board()
fork, first = node.parent, node.move
other = fork.add_variation(chess.Move.null(), comment="[%eval 0.17,20] [%cal Ge2e4] Why not?")
score, arrow = engine.PovScore(engine.Cp(17), True), svg.Arrow(12, 28)
start, ending = chess.Board(), chess.Board("8/8/8/4k3/8/2p5/8/R3K3 w - - 0 1")
book, tables = polyglot.open_reader(book_path), syzygy.open_tablebase(folder)
class Counter(pgn.BaseVisitor):
    moves = 0
    def visit_move(self, board, move): self.moves += 1
    def result(self): return self.moves
"""

CALLS = """
file.seek(0); pgn.read_game(file)
file.seek(0); pgn.read_game(file).end()
file.seek(0); pgn.read_game(file, Visitor=pgn.BoardBuilder)
file.seek(0); pgn.read_game(file, Visitor=Counter)
file.seek(0); pgn.read_headers(file)
file.seek(0); pgn.skip_game(file)
pgn.Game()
pgn.Game.from_board(board)
pgn.Game().add_line(board.move_stack)
pgn.Game().setup(board)
str(game)
game.accept(pgn.FileExporter(io.StringIO()))
game.accept(Counter())
node.accept_subgame(pgn.StringExporter())
str(game.mainline())
game.board()
game.end()
game.time_control()
list(game.mainline())
list(game.mainline_moves())
list(reversed(game.mainline()))
[it.board() for it in nodes]
headers["White"]
headers.get("WhiteElo")
headers["Annotator"] = "Ada"
dict(headers)
list(headers.items())
headers.copy()
node.move
node.parent
node.comment
node.variations
node.nags
node.board()
node.san()
node.uci()
node.ply()
node.turn()
node.game()
node.next()
node.is_end()
node.is_mainline()
node.is_main_variation()
node.starts_variation()
fork[0]
fork.variation(first)
fork.has_variation(first)
fork.demote(node); fork.promote(node)
fork.promote_to_main(node)
fork.remove_variation(fork.add_variation(first))
node.clock()
node.set_clock(61.5)
other.eval()
other.eval_depth()
other.set_eval(score, 20)
other.arrows()
other.set_arrows([arrow])
polyglot.zobrist_hash(board)
polyglot.ZobristHasher(polyglot.POLYGLOT_RANDOM_ARRAY)(board)
polyglot.open_reader(book_path).close()
book[7]
list(book.find_all(start))
book.find(start)
book.get(board)
book.weighted_choice(start)
tables.probe_wdl(ending)
tables.probe_dtz(ending)
tables.get_wdl(board)
svg.board(board, lastmove=first, arrows=[arrow])
svg.piece(board.piece_at(board.king(True)))
"""


def book_bytes() -> bytes:
    """A book with 100,000 entries, three of them for the first position."""
    first = [(0x463B96181691FC9C, move) for move in (666, 731, 796)]
    others = [(number * 184_467_440_737_095, 796) for number in range(99_997)]
    return b"".join(struct.pack(">QHHI", key, move, 1, 0) for key, move in sorted(first + others))


def names(package: str, games: Path, folder: str, book: Path) -> dict[str, Any]:
    """What the calls work on, in one of the two packages."""
    modules = ["engine", "pgn", "polyglot", "svg", "syzygy"]
    known: dict[str, Any] = {it: importlib.import_module(f"{package}.{it}") for it in modules}
    with games.open(encoding="utf-8") as file:
        text = "".join(itertools.islice(file, 500))
    known.update(chess=sys.modules[package], io=io, text=text, folder=folder, book_path=book)
    exec(SETUP, known)
    return known


def seconds(call: str, known: dict[str, Any]) -> float:
    """The best time of a call, in three rounds of about 10 ms."""
    timer = timeit.Timer(call, "import gc; gc.enable()", time.process_time, known)
    count = 1 + int(0.01 * 3 / max(timer.timeit(3), 1e-6))
    return min(timer.repeat(3, count)) / count


def main(games: str, folder: str) -> None:
    """Prints the table."""
    with tempfile.TemporaryDirectory() as scratch:
        (book := Path(scratch, "book.bin")).write_bytes(book_bytes())
        both = [names(it, Path(games), folder, book) for it in ("chess", "tabiya.chess")]
        times = {call: [seconds(call, it) for it in both] for call in CALLS.strip().splitlines()}
    ratios = {call: theirs / ours for call, (theirs, ours) in times.items()}
    for call in sorted(ratios, key=ratios.__getitem__):
        theirs, ours = times[call]
        print(f"{ratios[call]:8.1f}x {theirs * 1e6:10.2f} µs {ours * 1e6:8.2f} µs  {call}")
    print(f"{statistics.geometric_mean(ratios.values()):8.1f}x as a geometric mean")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
