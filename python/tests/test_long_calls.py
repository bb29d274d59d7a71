"""Errors, progress, Ctrl-C, the interpreter's lock, and the end of the process."""

import gzip
import io
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import warnings

import pytest

import tabiya
from support import CLUB, ONE_BAD, run_python

READERS = {
    "read_games": lambda *source, **more: len(list(tabiya.read_games(*source, **more))),
    "table": lambda *source, **more: tabiya.table(*source, **more).to_arrow().num_rows,
    "batches": lambda *source, **more: sum(
        len(it["ply"]) for it in tabiya.batches(*source, **more)
    ),
}
each_reader = pytest.mark.parametrize("count", READERS.values(), ids=READERS)


@each_reader
def test_an_invalid_game_raises_with_its_place(count, tmp_path):
    path = tmp_path / "bad.pgn"
    path.write_text(ONE_BAD)
    with pytest.raises(ValueError, match=r"bad\.pgn:7:7: game 2 \(Tobin") as caught:
        count(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, tabiya.PgnError)
    assert (error.file, error.line, error.column, error.game) == (str(path), 7, 7, 2)
    assert "illegal" in error.kind


@each_reader
def test_an_invalid_game_is_skipped_with_a_warning(count):
    with pytest.warns(tabiya.PgnWarning, match="skipped") as caught:
        assert count(io.StringIO(ONE_BAD), errors="skip") == 2
    assert [(it.message.game, it.filename) for it in caught] == [(2, __file__)]


@each_reader
def test_a_fault_beyond_the_wanted_games_is_none(count):
    assert count(io.StringIO(ONE_BAD), limit=1) == 1
    assert count(io.StringIO(ONE_BAD), game=[1, 3]) == 2


def test_the_games_before_a_fault_are_given():
    games = tabiya.read_games(io.StringIO(ONE_BAD))
    assert next(games).headers["White"] == "Ada"
    with pytest.raises(tabiya.PgnError):
        next(games)


@each_reader
def test_files_that_are_not_games(count, tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        count(tmp_path / "missing.pgn")
    with pytest.raises(tabiya.PgnError, match="cut off"):
        count(io.BytesIO(gzip.compress(CLUB.encode())[:-9]))
    with pytest.warns(tabiya.PgnWarning, match="empty"):
        assert count(io.BytesIO()) == 0
    with pytest.raises(ValueError, match="StringIO"):
        count(CLUB)


@each_reader
def test_an_exception_of_the_callers_own_gets_through(count, club):
    class Broken:
        def read(self, _size):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        count(Broken())
    with pytest.raises(ZeroDivisionError):
        count(club, progress=lambda *_: 1 / 0)


@each_reader
def test_damaged_text_never_crashes(count):
    rng, games = random.Random(1), 0
    for _ in range(100):
        data = bytearray(CLUB.encode())
        for _ in range(6):
            data[rng.randrange(len(data))] = rng.choice(b'\0\xff"[]{}()$-1Kx\n')
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", tabiya.PgnWarning)
            games += count(io.BytesIO(data), errors="skip")
    assert games > 50


@each_reader
@pytest.mark.parametrize(
    "wrong", [{"errors": "x"}, {"threads": 0}, {"encoding": "x"}, {"language": "x"}]
)
def test_wrong_arguments_are_named(count, club, wrong):
    with pytest.raises(tabiya.InputError, match=f"{next(iter(wrong))}: "):
        count(club, **wrong)


@each_reader
def test_progress(count, random_file, capsys):
    told, size = [], random_file.stat().st_size
    count(random_file, progress=lambda done, total: told.append((done, total)))
    assert told[-1] == (size, size)
    assert [done for done, _ in told] == sorted(done for done, _ in told)
    assert capsys.readouterr().err == ""
    count(random_file, progress=True)
    assert capsys.readouterr().err.endswith("(100%)\n")


@each_reader
def test_other_threads_run_during_a_call(count, tmp_path):
    """The pipe is only written if the call, which waits for it, lets go of the lock."""
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Timer(0.1, pipe.write_text, ["1. e4 *"])
    writer.start()
    assert count(pipe) == 1
    writer.join()


ENDLESS = """
import os, tabiya
class Endless:
    def read(self, size):
        return b'[Event "?"]\\n\\n1. e4 e5 { %b } *\\n\\n' % (b"x" * 200) * 100
def started(*_, told=[]):
    if not told:
        told.append(print("started", flush=True))
def stream():
    import pyarrow
    games = pyarrow.record_batch({"movetext": ["1. e4 e5"] * 1000})
    return pyarrow.RecordBatchReader.from_batches(games.schema, iter(lambda: games, 0))
"""


def python(script):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", ENDLESS + script], text=True, **pipes)


def ending(process):
    try:
        return (*process.communicate(timeout=60), process.returncode)
    finally:
        process.kill()


def interrupted(call):
    """The exception with which Ctrl-C ends a call."""
    process = python(f"try:\n  {call}\nexcept BaseException as error:\n  print(repr(error))")
    assert process.stdout.readline() == "started\n"
    process.send_signal(signal.SIGINT)
    error, complaints, status = ending(process)
    assert (complaints, status) == ("", 0)
    return error


@pytest.mark.parametrize(
    "call",
    [
        "list(tabiya.read_games(Endless(), player='Nobody', progress=started))",
        "tabiya.table(Endless(), progress=started).read()",
        "list(tabiya.batches(Endless(), player='Nobody', progress=started))",
        "tabiya.replay(stream(), progress=started).read()",
        "tabiya.Engine().analyse(tabiya.Board(), depth=100, progress=started)",
        "tabiya.review('1. e4 e5', depth=100, progress=started)",
        "tabiya.review_games(Endless(), limit=3, depth=100, progress=started)",
        "tabiya.evaluate([tabiya.Board()] * 3, depth=100, progress=started)",
        "list(tabiya.batches(stream(), player='Nobody', progress=started))",
    ],
)
def test_ctrl_c_stops_a_call(call):
    assert interrupted(call).startswith("KeyboardInterrupt")


@pytest.mark.parametrize("read", ["pyarrow.table", "polars.DataFrame", "duckdb.from_arrow"])
def test_ctrl_c_stops_another_library_that_reads_a_table(read):
    # DuckDB may miss the signal while a thread of its own reads a stream, be it ours or pyarrow's.
    setup = "duckdb.execute('set threads = 1'); " * ("duckdb" in read)
    call = f"import {read.split('.')[0]}; {setup}{read}(tabiya.table(Endless(), progress=started))"
    assert "interrupt" in interrupted(call + ".fetchall()" * ("duckdb" in read)).lower()


def test_an_engine_is_free_again_after_a_search_was_given_up():
    engine = tabiya.Engine()
    with pytest.raises(ZeroDivisionError):
        engine.analyse(tabiya.Board(), depth=100, progress=lambda *_: 1 / 0)
    assert engine.analyse(tabiya.Board(), depth=2).depth == 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "call",
    [
        "tabiya.read_games(Endless())",
        "next(tabiya.read_games(Endless()))",
        "tabiya.batches(Endless())",
        "next(tabiya.batches(Endless()))",
        "next(tabiya.batches(stream()))",
        "next(tabiya.table(Endless()).to_batches())",
        "pyarrow.RecordBatchReader.from_stream(tabiya.table(Endless())).read_next_batch()",
        "pyarrow.RecordBatchReader.from_stream(tabiya.replay(stream())).read_next_batch()",
    ],
)
def test_an_abandoned_call_gives_back_its_threads_and_memory(call):
    script = f"""
import gc, time, numpy, pyarrow
gc.disable()
next(stream())
def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
threads, sizes = len(os.listdir("/proc/self/task")), []
for _ in range(6):
    {call}
    while len(os.listdir("/proc/self/task")) > threads:
        time.sleep(0.01)
    sizes.append(megabytes())
print(sizes[-1] - sizes[0])
"""
    assert int(run_python(ENDLESS + script)) < 30


def test_the_process_can_end_in_the_middle_of_calls():
    process = python(
        "import pyarrow\n"
        "a, b = tabiya.read_games(Endless()), tabiya.batches(Endless())\n"
        "c = pyarrow.RecordBatchReader.from_stream(tabiya.table(Endless()))\n"
        "next(a), next(b), c.read_next_batch()"
    )
    assert ending(process) == ("", "", 0)


def test_a_call_from_before_a_fork_is_refused_and_a_new_one_works():
    process = python(
        "import warnings; warnings.simplefilter('ignore', DeprecationWarning)\n"
        "games = tabiya.read_games(Endless())\n"
        "if os.fork() == 0:\n"
        "  try: next(games)\n"
        "  except RuntimeError: print(len(next(tabiya.read_games(Endless())).moves), flush=True)\n"
        "  os._exit(0)\n"
        "os.wait()"
    )
    assert ending(process) == ("2\n", "", 0)
