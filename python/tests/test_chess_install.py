"""Unchanged programs on `tabiya.chess`, though python-chess is installed too."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tabiya.chess

PROGRAM = """\
import multiprocessing, sys
import chess, chess.variant
from chess.variant import AtomicBoard
import neighbour

def describe(board):
    return chess.__name__, type(board).__module__, board.peek()

if __name__ == "__main__":
    board = AtomicBoard()
    board.push_san(sys.argv[1])
    assert chess.variant is sys.modules["tabiya.chess.variant"]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*pool.apply(describe, [board]))
    sys.exit(3)
"""


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


@pytest.mark.parametrize("as_module", [False, True])
def test_a_program_and_its_workers_run_unchanged(tmp_path, as_module):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "neighbour.py").touch()
    program = ["-m", "program"] if as_module else [tmp_path / "program.py"]
    done = python("-m", "tabiya.chess", *program, "e4", cwd=tmp_path if as_module else None)
    assert (done.stdout, done.stderr) == ("tabiya.chess tabiya.chess.variant e2e4\n", "")
    assert done.returncode == 3


@pytest.mark.parametrize(("arguments", "words"), [([], "usage"), (["gone.py"], "no such file")])
def test_a_wrong_command_is_explained(arguments, words):
    done = python("-m", "tabiya.chess", *arguments)
    assert (done.returncode, words in done.stderr) == (1, True)


def test_a_late_install_warns_once_and_takes_effect():
    code = (
        "import chess.variant, tabiya.chess as it; it.install(); it.install(); import chess.variant"
    )
    done = python("-Walways", "-c", f"{code}; print(chess.variant.__name__); import chess.nothing")
    assert done.stdout == "tabiya.chess.variant\n"
    assert done.stderr.count("already imported") == 1
    assert "No module named 'chess.nothing'" in done.stderr


def test_the_examples_run():
    manual = (Path(__file__).parents[2] / "docs/python-chess.md").read_text()
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    done = python("-c", f"{example}print(chess.__name__)")
    assert (done.stdout, done.stderr) == ("tabiya.chess\n", "")
    assert doctest.testmod(tabiya.chess) == (0, 4)


OBSERVER = """\
import atexit, os, pickle, sys, threading
class Own: pass
def late():
    print(sys.argv, pickle.loads(pickle.dumps(Own())).__class__ is Own)
print(__file__, sys.path[0], __spec__ and __spec__.name, __package__, sorted(globals()))
atexit.register(late)
threading.Thread(target=lambda: (threading.main_thread().join(), late())).start()
"""


@pytest.mark.parametrize("program", [["app/__main__.py"], ["app"], ["-m", "app"]])
def test_a_program_finds_itself_as_under_python(tmp_path, program):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/__main__.py").write_text(OBSERVER)
    usual = python(*program, "x", cwd=tmp_path)
    ours = python("-m", "tabiya.chess", *program, "x", cwd=tmp_path)
    assert (ours.stdout, ours.stderr) == (usual.stdout, "")
    assert ours.stdout.count("True") == 2


def test_the_drop_in_does_not_load_the_rest_of_the_package():
    code = """
import sys, tabiya.chess.pgn
assert "tabiya._tables" not in sys.modules
assert not hasattr(tabiya, "nothing") and "read_games" in dir(tabiya)
from tabiya import *
assert (E4, Board, table) == (28, tabiya.Board, tabiya._tables.table)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("setting", "is_refused"), [(0, True), (1, False), (None, False)])
def test_an_interpreter_that_keeps_its_lock_off_is_refused(setting, is_refused):
    code = f"""\
import sys, types
flags = {{name: getattr(sys.flags, name) for name in dir(sys.flags) if name[0] != "_"}}
sys.flags = types.SimpleNamespace(**flags | dict(gil={setting}))
import tabiya
"""
    done = python("-c", code)
    assert (done.returncode, "PYTHON_GIL=0" in done.stderr) == (int(is_refused), is_refused)
