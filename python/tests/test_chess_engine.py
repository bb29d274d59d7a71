"""`tabiya.chess.engine` beside python-chess's."""

import asyncio
import concurrent.futures
import gc
import logging
import random
import shutil
import sys
import threading

import chess
import chess.engine
import chess.variant
import pytest

import tabiya.chess
import tabiya.chess.engine
import tabiya.chess.variant
from support import run_python
from tabiya.chess import Board, Move
from tabiya.chess.engine import (
    Cp,
    EngineError,
    EngineTerminatedError,
    Limit,
    Mate,
    Option,
    SimpleEngine,
    popen_uci,
)

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"

# It logs each search with the options that hold for it. Its knights go out and back.
MOCK = """
import sys
log, options, waiting = open(sys.argv[1], "w", buffering=1), {}, None
DEFAULTS = {
    "Hash": "spin default 16 min 1 max 64", "Ponder": "check default false",
    "MultiPV": "spin default 1 min 1 max 9", "UCI_Chess960": "check default false",
    "UCI_AnalyseMode": "check default false", "Path": "string default <empty>",
    "Style": "combo default Very Solid var Very Solid var Wild",
    "UCI_Opponent": "string default",
    "UCI_Variant": "combo default chess var chess var atomic var 3check",
}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "uci":
        print("Hello\\nid name Mock  1\\nid author A B")
        print(*(f"option name {name} type {it}" for name, it in DEFAULTS.items()), sep="\\n")
        print("uciok")
    elif word == "setoption":
        name, value = rest[1], " ".join(rest[3:])
        options[name] = value
        if f"default {value}" in DEFAULTS[name].split(" m")[0].split(" var")[0]:
            del options[name]
    elif word == "isready":
        print("readyok")
    elif word == "position":
        cycle = ["g1f3", "g8f6", "f3g1", "f6g8"]
        plies = len(rest) - rest.index("moves") - 1 if "moves" in rest else 0
        best, reply = cycle[plies % 4], cycle[(plies + 1) % 4]
    elif word == "go":
        print(sorted(options.items()), file=log)
        print(f"info depth 3 seldepth 4 time 1500 nodes 5 multipv 1 score cp 20 lowerbound "
              f"wdl 1 2 3 ebf 1.5 currmove {best} pv {best} {reply} string a  b pv")
        print(f"info multipv 2 score mate -2 pv {best} {best}\\ninfo refutation {best} {reply}")
        print(f"info currline 1 {best}\\ninfo\\ninfo depth x foo 3 nodes 9")
        waiting = f"bestmove {best} ponder {reply}"
    elif word == "quit":
        break
    if word in ("position", "go", "ucinewgame", "ponderhit"):
        print(line, end="", file=log)
    if waiting and word in ("go", "stop", "ponderhit") and not {"ponder", "infinite"} & {*rest}:
        waiting = print(waiting)
    sys.stdout.flush()
"""


def shell(script):
    return ["sh", "-c", f"read -r _; echo uciok; {script}"]


def answering(go):
    cases = f"isready) echo readyok;; go) {go};; quit) exit;;"
    return shell(f"while read -r word _; do case $word in {cases} esac; done")


def random_talk(package, seed, log):
    """What random calls return, and what the engine was told."""
    rng, module, said = random.Random(seed), package.engine, []
    kinds = [package.Board] * 5 + [package.variant.AtomicBoard, package.variant.ThreeCheckBoard]
    with module.SimpleEngine.popen_uci([sys.executable, "-S", "-c", MOCK, log]) as engine:
        said += [engine.id, engine.options]
        for _ in range(25):
            board = rng.choice(kinds)(chess960=rng.random() < 0.2)
            for uci in ["g1f3", "g8f6", "f3g1"][: rng.randrange(4)]:
                board.push_uci(uci)
            call = rng.randrange(5)
            if rng.random() < 0.3 and call < 4 and not board.move_stack:
                board.push(package.Move.null())
                board.push(package.Move.null())
            limit = module.Limit(*(rng.choice([None, None, 0, 2, 7.25]) for _ in range(9)))
            common = {
                "game": rng.choice([None, None, 1]),
                "info": module.Info(rng.choice([0, 1, 2, 4, 8, 16, 31])),
                "root_moves": rng.choice([None, None, [], list(board.legal_moves)[:2]]),
                "options": rng.choice([{}, {}, {"Hash": 3}, {"Style": "Wild", "Path": "a b"}]),
            }
            match call:
                case 0:
                    said.append(
                        engine.analyse(board, limit, multipv=rng.choice([None, 2]), **common)
                    )
                case 1:
                    with engine.analysis(board, **common) as analysis:
                        engine.ping()
                    said += [vars(analysis.wait()), list(analysis), analysis.multipv]
                case 2:
                    engine.configure({"Hash": rng.choice([8, "16"])})
                case 3:
                    said.append(vars(engine.play(board, limit, **common)))
                case 4:
                    for _ in range(2):
                        said.append(vars(engine.play(board, module.Limit(depth=2), ponder=True)))
                    engine.ping()
        engine.quit()
    return list(map(repr, said)), log.read_text().splitlines()


@pytest.mark.parametrize("seed", range(4))
def test_random_calls_say_and_give_the_same(seed, tmp_path, caplog):
    caplog.set_level(logging.CRITICAL, "chess.engine")
    theirs = random_talk(chess, seed, tmp_path / "theirs")
    ours = random_talk(tabiya.chess, seed, tmp_path / "ours")
    assert ours[0] == theirs[0]
    assert ours[1] == theirs[1]
    assert len(ours[1]) > 50


def test_the_expected_reply_is_a_ponderhit(tmp_path):
    board, log = Board(), tmp_path / "log"
    with SimpleEngine.popen_uci([sys.executable, "-S", "-c", MOCK, log]) as engine:
        for seconds in [60, 59]:
            result = engine.play(board, Limit(white_clock=seconds), ponder=True)
            board.push(result.move)
            board.push(result.ponder)
        engine.quit()
    words = [line.split(" wtime")[0] for line in log.read_text().splitlines() if line[0] in "gp"]
    assert [it for it in words if "position" not in it] == [
        "go",
        "go ponder",
        "ponderhit",
        "go ponder",
    ]


def test_scores_are_the_same():
    def facts(module):
        scores = [*map(module.Cp, range(-1200, 1201, 37)), *map(module.Mate, range(-12, 13))]
        scores += [module.Cp(0), module.MateGiven]
        for it in scores:
            yield str(it), repr((-it, +it, abs(it))), it.score(), it.score(mate_score=99), it.mate()
            yield [(it < other, it <= other, it == other, it > other) for other in scores]
            for turn in (True, False):
                pov = module.PovScore(it, turn)
                yield repr((pov, pov.white(), pov.black(), pov.wdl().black())), list(pov.wdl())
            for model in ["sf", "sf12", "sf14", "sf15", "sf15.1", "sf16", "sf16.1", "lichess"]:
                for ply in [-1, 0, 13, 15, 30, 99, 238, 239, 300]:
                    wdl = it.wdl(model=model, ply=ply)
                    yield list(wdl), wdl.expectation(), wdl.drawing_chance()

    assert list(facts(tabiya.chess.engine)) == list(facts(chess.engine))


@pytest.mark.parametrize("kind", ["check", "spin", "combo", "button", "string", "other"])
def test_options_take_the_same_values(kind):
    def parsed(module, value):
        try:
            return module.Option("N", kind, None, 0, 5, ["a", "B"]).parse(value)
        except (module.EngineError, TypeError) as error:
            return type(error).__name__

    for value in [None, True, "false", "", 0, 7, -1, "3", 2.5, "a", "b", "x\ny"]:
        assert parsed(tabiya.chess.engine, value) == parsed(chess.engine, value), value
    assert Option("N", "check", None, None, None, None).parse("False") is False


def test_the_built_in_engine_plays_ponders_and_streams():
    with SimpleEngine.popen_uci() as engine:
        assert engine.id["name"] == f"tabiya {tabiya.__version__}"
        engine.configure({"Hash": 1, "UCI_ShowWDL": True})
        board, clocks = Board(), Limit(white_clock=0.5, black_clock=0.5)
        for _ in range(3):
            result = engine.play(board, clocks, ponder=True)
            board.push(result.move)
            board.push(result.ponder or next(iter(board.legal_moves)))
        best, second = engine.analyse(tabiya.Board(MATE_IN_ONE), Limit(depth=3), multipv=2)
        assert (best["score"].white(), best["pv"], best["wdl"]) == (
            Mate(1),
            [Move(0, 56)],
            (1000, 0, 0),
        )
        assert Cp(0) < second["score"].relative < Mate(1)
        with engine.analysis(board) as analysis:
            assert next(it for it in analysis if it["depth"] == 2)["pv"][0] in board.legal_moves
        assert analysis.wait().move in board.legal_moves
        engine.quit()
        assert engine.returncode.result() == 0
    with pytest.raises(EngineTerminatedError):
        engine.ping()
    assert all(it["depth"] > 1 for it in analysis)


@pytest.mark.skipif(not shutil.which("stockfish", path="/usr/games"), reason="needs Stockfish")
def test_stockfish_finds_the_same(caplog):
    def found(package):
        with package.engine.SimpleEngine.popen_uci("/usr/games/stockfish") as engine:
            lines = engine.analyse(package.Board(), package.engine.Limit(depth=6), multipv=3)
            return repr([engine.options, *((it["score"], it["pv"], it["nodes"]) for it in lines)])

    assert found(tabiya.chess) == found(chess)
    assert caplog.text == ""


def test_asyncio_cancels_a_move_and_goes_on():
    async def main():
        _, engine = await popen_uci()
        endless = asyncio.create_task(engine.play(Board(), Limit(depth=99)))
        await asyncio.sleep(0)
        await engine.ping()
        with pytest.raises(asyncio.CancelledError):
            await endless
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(engine.analyse(Board(), Limit(depth=99)), 0.05)
        with await engine.analysis(Board(MATE_IN_ONE), Limit(depth=2)) as analysis:
            assert [it["pv"] async for it in analysis][-1] == [Move(0, 56)]
        await engine.quit()
        return await engine.returncode

    assert asyncio.run(main()) == 0


def test_another_threads_call_cancels_a_move():
    with SimpleEngine.popen_uci() as engine, concurrent.futures.ThreadPoolExecutor() as pool:
        endless = pool.submit(engine.play, Board(), Limit(depth=99))
        while not endless.done():
            engine.ping()
        assert isinstance(endless.exception(), concurrent.futures.CancelledError)


def test_a_refusal_leaves_the_engine_usable():
    with SimpleEngine.popen_uci() as engine:
        for wrong in [{"uci_chess960": True}, {"MultiPV": 2}, {"Nope": 1}, {"Hash": 0}]:
            with pytest.raises(EngineError, match=f"(?i){next(iter(wrong))}"):
                engine.configure(wrong)
            with pytest.raises(EngineError):
                engine.play(Board(), Limit(depth=1), options=wrong)
        with pytest.raises(EngineError, match="UCI_Variant"):
            engine.play(tabiya.chess.variant.AtomicBoard(), Limit(depth=1))
        with pytest.raises(ValueError, match="seconds"):
            engine.play(Board(), Limit(time=float("nan")))
        assert engine.play(Board(MATE_IN_ONE), Limit(depth=2)).move == Move(0, 56)


def test_an_edited_board_is_searched_as_it_stands():
    board = Board(MATE_IN_ONE)
    board.push_uci("e1e2")
    board.turn = True
    with SimpleEngine.popen_uci() as engine:
        assert engine.play(board, Limit(depth=2)).move == Move(0, 56)


@pytest.mark.parametrize(
    ("go", "error", "words"),
    [
        ("echo bestmove e2e5", EngineError, "e2e5"),
        ("exit 3", EngineTerminatedError, "exit code: 3"),
        ("sleep 2 & exit 3", EngineTerminatedError, "exit code: 3"),
        ("printf %02000000d 1", EngineTerminatedError, "over 1 MiB"),
    ],
)
def test_a_failing_engine_is_named_for_its_fault(go, error, words):
    with SimpleEngine.popen_uci(answering(go)) as engine:
        with pytest.raises(error, match=words):
            engine.play(Board(), Limit(depth=1))
        with pytest.raises(error, match=words):
            engine.analyse(Board(), Limit(depth=1))


def test_what_is_no_engine_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        SimpleEngine.popen_uci(tmp_path / "missing")
    with pytest.raises(EngineTerminatedError):
        SimpleEngine.popen_uci("true")
    with pytest.raises(asyncio.TimeoutError):
        SimpleEngine.popen_uci("cat", timeout=0.05)
    with pytest.raises(NotImplementedError, match="XBoard"):
        SimpleEngine.popen_xboard("crafty")
    with pytest.raises(NotImplementedError, match="XBoard"):
        asyncio.run(tabiya.chess.engine.popen_xboard("crafty"))


def test_the_talk_is_logged(caplog, tmp_path):
    caplog.set_level(logging.DEBUG, "chess.engine")
    with SimpleEngine.popen_uci(answering("pwd >&2; echo bestmove"), cwd=tmp_path) as engine:
        assert engine.play(Board(), Limit(depth=1)).move is None
        engine.quit()
    for words in ["<< go depth 1", ">> bestmove", f"stderr >> {tmp_path}"]:
        assert words in caplog.text


@pytest.mark.parametrize("command", [None, answering(":")])
def test_a_forgotten_engine_ends(command):
    before = set(threading.enumerate())
    returncode = SimpleEngine.popen_uci(command).returncode
    gc.collect()
    assert returncode.result(60) is not None
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


def test_python_ends_and_forks_in_the_middle_of_an_analysis():
    script = """
from tabiya.chess import Board, engine
built_in = engine.SimpleEngine.popen_uci()
analysis = built_in.analysis(Board())
if os.fork() == 0:
    try:
        built_in.ping()
    except engine.EngineError as error:
        print(error)
    sys.exit()
os.wait()
print(built_in.analysis(Board()).get()["depth"])
"""
    assert run_python(script) == "this engine was started before a fork; start another\n1\n"
