import doctest
import importlib.metadata
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import tabiya
from support import oracle_games

ROOT = Path(__file__).parents[2]
PUZZLES = """\
PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
a0001,r5k1/5ppp/8/8/8/8/4RPPP/6K1 w - - 0 30,e2e7 a8a1 e7e1 a1e1,600,80,90,10,mate mateIn2,,
"""


def test_the_manuals_examples_run(random_file, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    # Random moves can only be learnt by heart.
    tabiya.write_games(list(tabiya.read_games(random_file, limit=3)) * 20, "games.pgn")
    Path("lichess_db_puzzle.csv").write_text(PUZZLES)
    manual = (ROOT / "docs/python.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names := {})
    assert names["solutions"]["PuzzleId", "san"].rows() == [("a0001", "Ra1+"), ("a0001", "Rxe1#")]
    assert Path("thinking.png").read_bytes().startswith(b"\x89PNG")
    losses = re.findall(r"loss ([\d.]+)", capsys.readouterr().out)
    assert float(losses[0]) > float(losses[1]) > float(losses[2])
    assert doctest.testmod(tabiya) == (0, 4)


def test_everything_public_has_a_docstring():
    for name in tabiya.__all__:
        value = getattr(tabiya, name)
        if inspect.isclass(value) or inspect.isfunction(value):
            members = [it for key, it in vars(value).items() if not key.startswith("_")]
            described = [
                it for it in members if inspect.isroutine(it) or inspect.isdatadescriptor(it)
            ]
            assert [it for it in [value, *described] if not inspect.getdoc(it)] == []


def test_only_numpy_is_needed():
    assert [re.match(r"\w+", it)[0] for it in importlib.metadata.requires("tabiya")] == ["numpy"]


def test_two_spark_workers_give_the_rows_of_one_process(random_file, tmp_path):
    pytest.importorskip("pyspark", reason="python/check --spark installs it")
    read = oracle_games(random_file)
    tags = {tag: [game.headers.get(tag) for game in read] for tag in ["Site", "FEN", "Variant"]}
    games = pa.table({**tags, "movetext": [str(game.mainline_moves()) for game in read]})
    (tmp_path / "games").mkdir()
    for part in range(2):
        pq.write_table(games.slice(75 * part, 75), tmp_path / f"games/{part}.parquet")
    subprocess.run(
        [sys.executable, ROOT / "python/examples/spark.py", "games", "moves", "--master=local[2]"],
        cwd=tmp_path,
        env={**os.environ, "PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"},
        check=True,
    )
    assert len(list(tmp_path.glob("moves/*.parquet"))) == 2
    order = [("Site", "ascending"), ("ply", "ascending")]
    alone = tabiya.replay(games, columns=["ply", "san", "fen", "clock"]).to_arrow().sort_by(order)
    assert pq.read_table(tmp_path / "moves").sort_by(order).to_pydict() == alone.to_pydict()
    assert alone.num_rows == sum(len(list(game.mainline())) for game in read)
