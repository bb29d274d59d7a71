"""Times the calls of `tabiya.chess.engine` beside python-chess.

    python python/benches/engine_calls.py [ENGINE]

Install an optimised build first: `pip install ./python chess`. Times are the processor time of this
process, and so leave out the engine's own. The worst ratios come last.
"""

import sys
import time
import timeit
from types import ModuleType

import chess
import chess.engine

import tabiya.chess
import tabiya.chess.engine

MOVES = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 d3 b5 Bb3 Bc5 c3 d6 Nbd2 Bb6 Nf1 h6 Ng3 Be6"
VALUES = """\
Cp(31); Mate(2); -cp; -mate; abs(cp); cp < mate; cp == cp; mate < mate; cp.score(); cp.is_mate()
mate.score(mate_score=9999); str(cp); str(mate); cp.wdl(); cp.wdl(model="lichess"); mate.wdl()
pov.white(); pov.pov(False); pov.wdl(); pov == pov; wdl.expectation(); -wdl; Limit(depth=1)
option.parse(32); option.is_managed(); options["hash"]; options.copy()"""
TALK = """\
engine.id; engine.options; engine.ping(); engine.configure({"Hash": 16})
engine.play(board, Limit(depth=1)); engine.analyse(board, Limit(depth=8))
engine.analyse(board, Limit(depth=6), multipv=5); list(engine.analysis(board, Limit(depth=8)))"""


def seconds(package: ModuleType, program: str) -> dict[str, float]:
    """The time of each statement, in the best of some rounds."""
    module, board = package.engine, package.Board()
    for san in MOVES.split():
        board.push_san(san)
    with module.SimpleEngine.popen_uci(program) as engine:
        cp, options = module.Cp(31), engine.options
        names = vars(module) | {"engine": engine, "board": board, "cp": cp, "wdl": cp.wdl()}
        names |= {"mate": module.Mate(2), "pov": module.PovScore(cp, True)}
        names |= {"options": options, "option": options["Hash"]}
        times = {}
        for statements, number in [(VALUES, 5000), (TALK, 20)]:
            for it in statements.replace("\n", "; ").split("; "):
                timer = timeit.Timer(it, timer=time.process_time, globals=names)
                times[it] = min(timer.repeat(5, number)) / number
        return times


def main() -> None:
    """Prints the times in microseconds."""
    program = sys.argv[1] if len(sys.argv) > 1 else "stockfish"
    theirs, ours = seconds(chess, program), seconds(tabiya.chess, program)
    for it in sorted(ours, key=lambda it: ours[it] / theirs[it]):
        print(
            f"{it:52} {theirs[it] * 1e6:9.2f} {ours[it] * 1e6:9.2f} {theirs[it] / ours[it]:7.1f}x"
        )


if __name__ == "__main__":
    main()
