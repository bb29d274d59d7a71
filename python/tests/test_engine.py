import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import tabiya
from support import run_python, ucis
from tabiya import Board, Engine, Move, Score

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
TRAP = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 { [%clk 0:00:09] } 4. Qxf7# 1-0"

MOCK = """
import sys
for line in sys.stdin:
    word, *rest = line.split()
    if word == "uci":
        print("id name Mock\\noption name Hash type spin\\noption name Lead type spin")
        print("option name UCI_Chess960 type check default false\\nuciok")
    elif word == "setoption" and rest[1] == "Lead":
        lead = rest[-1]
    elif word == "isready":
        print("readyok")
    elif word == "go":
        print(f"info depth 3 score cp {lead} pv e2e4 e7e5\\nbestmove e2e4")
    elif word == "quit":
        break
    sys.stdout.flush()
"""


def test_analysis():
    with Engine() as engine:
        report = engine.analyse(Board(MATE_IN_ONE), depth=4, lines=3)
        assert (report.best_move.uci(), report.score) == ("a1a8", Score(mate=1))
        assert (len(report.lines), str(report.score)) == (3, "#1")
        assert report.lines[1].score.centipawns > 0
        only = Move.from_uci("e1e2")
        assert engine.analyse(Board(MATE_IN_ONE), nodes=500, moves=[only]).best_move == only
        assert engine.choose_move(Board(MATE_IN_ONE), move_time=0.05) == report.best_move
    with pytest.raises(tabiya.EngineError, match="closed"):
        engine.new_game()


def test_a_finished_game_has_no_move():
    mated = tabiya.Game(TRAP).end().board()
    report = Engine().analyse(mated, depth=2)
    assert (report.best_move, report.score) == (None, Score(mate=0))
    assert Engine().choose_move(mated, depth=2) is None


def test_searches_repeat_after_a_new_game():
    engine = Engine(hash=1)
    first = engine.analyse(Board(), depth=5)
    engine.new_game()
    second = engine.analyse(Board(), depth=5)
    assert (first.lines, first.nodes, first.depth) == (second.lines, second.nodes, 5)


def test_threads_can_share_an_engine():
    engine = Engine(threads=2)
    with ThreadPoolExecutor(3) as pool:
        moves = pool.map(lambda _: engine.choose_move(Board(MATE_IN_ONE), depth=3), range(6))
    assert ucis(moves) == ["a1a8"] * 6


def test_a_seed_repeats_a_weak_engines_moves():
    def moves(seed):
        engine = Engine(strength=800, seed=seed)
        return [engine.choose_move(Board(), nodes=200) for _ in range(8)]

    assert moves(1) == moves(1) != moves(2)


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "mock"
    path.write_text(f"#!{sys.executable}{MOCK}")
    path.chmod(0o755)
    return path


def test_another_program(program, tmp_path):
    with Engine(program, hash=8, options={"Lead": 42}) as engine:
        assert engine.name == "Mock"
        [line] = engine.analyse(Board(), depth=3).lines
    assert (line.score, ucis(line.moves)) == (Score(centipawns=42), ["e2e4", "e7e5"])
    with pytest.raises(tabiya.EngineError, match="Threads"):
        Engine(program, threads=2)
    with pytest.raises(ValueError, match="each search sets it"):
        Engine(program, options={"uci_chess960": True})
    with pytest.raises(tabiya.EngineError, match="missing"):
        tabiya.review(TRAP, engine=tmp_path / "missing")


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda: Engine().analyse(Board()), "needs depth"),
        (lambda: Engine().analyse(Board(), depth=0), "depth"),
        (lambda: Engine().analyse(Board(), move_time=float("inf")), "move_time"),
        (lambda: Engine().analyse(Board(), depth=1, lines=0), "lines"),
        (lambda: Engine().analyse(Board(), depth=1, moves=[]), "moves"),
        (lambda: Engine().analyse(Board(), depth=1, moves=[Move(0, 63)]), "a1h8"),
        (lambda: Engine(threads=10**6), "threads"),
        (lambda: Engine(seed=-1), "seed"),
        (lambda: Engine().analyse(Board(), nodes=10**30), "nodes"),
        (lambda: Engine(hash=0), "hash"),
        (lambda: Engine(strength=1), "strength"),
        (lambda: Engine(network=__file__), "network"),
        (lambda: Engine(syzygy=__file__), "syzygy"),
        (lambda: Engine(options={"Hash": 1}), "options"),
    ],
)
def test_wrong_arguments_are_refused(misuse, words):
    with pytest.raises(tabiya.InputError, match=words):
        misuse()


def test_a_limit_of_the_wrong_type_is_named():
    with pytest.raises(TypeError, match="nodes: expected an integer"):
        Engine().analyse(Board(), nodes=1e6)


def test_review():
    told = []
    review = tabiya.review(TRAP, nodes=2000, progress=lambda *state: told.append(state))
    blunder = review.faults("blunder", tabiya.BLACK)[-1]
    assert (blunder.ply, blunder.san, blunder.clock, blunder.after) == (6, "Nf6", 9, Score(mate=1))
    assert (blunder.cause, blunder.explanation) == ("mate allowed", "Allows mate in 1: 4. Qxf7#.")
    assert blunder.better[0] in Board(blunder.fen_before).legal_moves
    assert blunder not in review.faults(color=tabiya.WHITE)
    assert review.accuracy[tabiya.WHITE] > review.accuracy[tabiya.BLACK]
    assert review.annotated.mainline()[5].nags == {4}
    assert list(pd.DataFrame(review.steps)["ply"]) == [1, 2, 3, 4, 5, 6, 7]
    assert pickle.loads(pickle.dumps(review)).steps == review.steps
    assert told[-1] == (8, 8)


def test_a_review_depends_on_neither_threads_nor_the_form_of_the_game():
    game = tabiya.Game("1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 *")
    alone = tabiya.review(game, depth=3, threads=1)
    assert tabiya.review(game.end().board(), depth=3, threads=3).steps == alone.steps
    assert game.evals == [None] * 13


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_during_a_search_gets_an_engine_of_its_own():
    script = """
import tabiya, threading
engine, has_begun, has_forked = tabiya.Engine(threads=2), threading.Event(), threading.Event()
def search():
    def progress(depth, _):
        if depth:
            has_begun.set()
        if has_forked.is_set():
            sys.exit()
    engine.analyse(tabiya.Board(), depth=200, progress=progress)
threading.Thread(target=search).start()
has_begun.wait()
if os.fork() == 0:
    print(engine.analyse(tabiya.Board(), depth=3).depth)
    sys.exit()
has_forked.set()
os.wait()
"""
    assert run_python(script) == "3\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("use", ["None", "engine.close()", "engine.choose_move(board, depth=1)"])
def test_a_fork_leaves_its_parents_program_running(program, use):
    script = f"""
import tabiya
engine, board = tabiya.Engine({str(program)!r}, options=dict(Lead=1)), tabiya.Board()
if os.fork() == 0:
    {use}
    sys.exit()
print(os.wait()[1], engine.choose_move(board, depth=1))
"""
    assert run_python(script) == "0 e2e4\n"
