import datetime
import io

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tabiya
from support import CLUB, ONE_BAD, fens, oracle_games, run_python, ucis


@pytest.mark.filterwarnings('ignore:no game has a value for the column "clock"')
def test_moves_agree_with_python_chess(games_file):
    expected = []
    for number, game in enumerate(oracle_games(games_file)[:150], 1):
        board = game.board()
        for ply, node in enumerate(game.mainline(), 1):
            san = board.san_and_push(node.move)
            expected.append((number, ply, san, fens(board), node.clock()))
    table = tabiya.table(games_file, "move", ["game", "ply", "san", "fen", "clock"], limit=150)
    for ours, theirs in zip(pl.DataFrame(table).rows(), expected, strict=True):
        assert ours[3] in theirs[3]
        assert ours[:3] + ours[4:] == theirs[:3] + theirs[4:]


def table_ucis(game):
    """A table writes castling as the FEN alone implies."""
    board = game.board()
    if not board.chess960 or board.has_chess960_castling_rights():
        return ucis(game.mainline_moves())
    return [node.parent.board().uci(node.move, chess960=False) for node in game.mainline()]


def test_games_agree_with_python_chess(games_file):
    rows = pl.DataFrame(tabiya.table(games_file, "game", "White,result,moves")).rows()
    assert rows == [
        (game.headers["White"], game.headers["Result"], table_ucis(game))
        for game in oracle_games(games_file)
    ]


@pytest.mark.parametrize("source", [lambda club: club, lambda _: io.StringIO(CLUB)])
def test_each_library_takes_the_same_table(club, source):
    games = tabiya.table(source(club), columns=["White", "WhiteElo", "iso_date"])
    expected = [
        ("Ada", 2110, datetime.date(2024, 3, 9)),
        ("Tobin", 1500, datetime.date(2025, 1, 2)),
        ("Mira", None, None),
    ]
    assert pa.schema(games).types == [pa.string(), pa.int64(), pa.date32()]
    assert [tuple(row.values()) for row in pa.table(games).to_pylist()] == expected
    assert pl.DataFrame(games).rows() == games.to_polars().rows() == expected
    assert duckdb.sql("SELECT * FROM games").fetchall() == expected
    assert list(games.to_pandas()["White"]) == ["Ada", "Tobin", "Mira"]
    assert pa.Table.from_batches(games.to_batches()) == games.to_arrow()


def test_rows_are_handed_over_without_a_copy(club):
    rows = tabiya.table(club, "move", ["fen"]).read()
    first, second = (pa.table(rows)["fen"].chunk(0).buffers()[2] for _ in range(2))
    assert first.address == second.address


def test_threads_and_limits_do_not_change_the_rows(random_file):
    whole = tabiya.table(random_file, "move", threads=1).to_arrow()
    assert whole["game"].num_chunks > 1
    assert tabiya.table(random_file, "move", threads=5).to_arrow() == whole
    cut = tabiya.table(random_file, "move", limit=100).to_arrow()
    assert cut == whole.filter(pa.array([it <= 100 for it in whole["game"].to_pylist()]))


def test_boards_match_the_columns_hash_and_packed(club):
    table = tabiya.table(club, "move", ["fen", "hash", "packed"])
    for fen, key, packed in pl.DataFrame(table).rows():
        assert (tabiya.Board.unpack(packed).fen(), tabiya.Board(fen).zobrist()) == (fen, key)


def test_the_ply_of_a_match(club):
    table = tabiya.table(club, columns=["White", "match_ply"], where="Qh5")
    assert pl.DataFrame(table).rows() == [("Ada", 3)]


def test_no_game_gives_a_table_without_rows(club):
    table = tabiya.table(club, player="Nobody")
    with pytest.warns(tabiya.PgnWarning, match="no game has a player"):
        assert pl.DataFrame(table).shape == (0, len(table.columns))


@pytest.mark.parametrize(
    "read", [pa.table, pl.DataFrame, lambda games: duckdb.sql("FROM games").df()]
)
def test_other_libraries_report_the_place_of_a_fault(read):
    with pytest.raises(Exception, match=r"<stream>:7:7: game 2"):
        read(tabiya.table(io.StringIO(ONE_BAD)))


def test_a_file_object_that_cannot_seek_is_read_once():
    class Pipe:
        read = io.StringIO(CLUB).read

    games = tabiya.table(Pipe())
    assert duckdb.sql("SELECT count(*) FROM games").fetchall() == [(3,)]
    with pytest.raises(ValueError, match="only once"):
        games.read()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"per": "ply"}, "per: expected one of game, move"),
        ({"columns": ["fenn"]}, 'nearest name is "fen"'),
        ({"columns": ["clock"]}, "row per move"),
        ({"columns": []}, "no column"),
    ],
)
def test_wrong_columns_are_refused_at_the_call(club, arguments, words):
    with pytest.raises(tabiya.InputError, match=words):
        tabiya.table(club, **arguments)


GAMES = pa.table({"id": [7, 8, 9], "movetext": ["1. e4 e5 1-0", None, "1. d4 { [%clk 0:03:00] }"]})


@pytest.mark.parametrize(
    "convert",
    [
        lambda it: it,
        lambda it: it.to_batches()[0],
        lambda it: it.to_reader(max_chunksize=1),
        pl.DataFrame,
        lambda it: pd.DataFrame(it.to_pydict()),
        duckdb.from_arrow,
    ],
)
def test_replay_takes_each_librarys_table(convert):
    moves = tabiya.replay(convert(GAMES), columns=["game", "san", "clock"])
    assert pl.DataFrame(moves).rows() == [(7, 1, "e4", None), (7, 1, "e5", None), (9, 3, "d4", 180)]


@pytest.mark.parametrize("per", ["move", "game"])
def test_replay_gives_the_rows_of_table(random_file, per):
    games = oracle_games(random_file) * 4
    tags = {tag: [game.headers.get(tag) for game in games] for tag in ["Site", "FEN", "Variant"]}
    movetext = [str(game.mainline_moves()) for game in games[:150]] * 4
    columns = ["game", "uci", "fen", *(["clock"] if per == "move" else [])]
    replayed = tabiya.replay(pa.table({**tags, "text": movetext}), "text", per, columns, threads=2)
    expected = tabiya.table([random_file] * 4, per, ["Site", *columns])
    assert replayed.to_polars().drop("tag:FEN", "Variant").equals(expected.to_polars())


def test_replay_raises_or_skips_with_the_place():
    games = pa.table({"movetext": ["1. e4"] * 300 + ["1. d4 Ke7", "1. c4"]})
    with pytest.raises(tabiya.PgnError, match="index 300") as caught:
        tabiya.replay(games.to_reader(max_chunksize=280)).read()
    assert (caught.value.game, caught.value.line, caught.value.column) == (301, 1, 7)
    told = []
    skipping = tabiya.replay(games, errors="skip", progress=lambda *state: told.append(state))
    with pytest.warns(tabiya.PgnWarning, match="game 301"):
        assert skipping.to_arrow().num_rows == 301
    assert told[-1] == (302, 302)


def test_replay_reads_a_table_again_but_a_stream_once():
    of_table, of_stream = tabiya.replay(GAMES), tabiya.replay(GAMES.to_reader())
    assert of_table.to_arrow() == of_stream.to_arrow() == of_table.to_arrow()
    with pytest.raises(ValueError, match="only once"):
        of_stream.read()


@pytest.mark.parametrize(
    ("games", "movetext", "error"),
    [
        (GAMES, "moves", tabiya.InputError),
        (GAMES, "id", tabiya.InputError),
        (GAMES["movetext"], "movetext", tabiya.InputError),
        (["1. e4"], "movetext", TypeError),
    ],
)
def test_replay_refuses_what_has_no_movetext(games, movetext, error):
    with pytest.raises(error):
        tabiya.replay(games, movetext)


def test_replay_loses_no_column_in_silence():
    day = datetime.date(2024, 3, 9)
    tags = {"WhiteElo": pa.array([1900], pa.float32()), "Date": pa.array([day], pa.date64())}
    rows = tabiya.replay(pa.table({**tags, "movetext": ["1. e4"]}), columns=["WhiteElo", "Date"])
    assert rows.to_polars().rows() == [(1900, "2024.03.09")]
    for name, cell in [("fen", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"), ("WhiteElo", [1900])]:
        with pytest.raises(tabiya.InputError, match=name):
            tabiya.replay(pa.table({name: [cell], "movetext": ["1. e4"]}), columns=["WhiteElo"])


def test_replay_hides_no_column_from_duckdb():
    games = pa.table({"movetext": ["1. e4"], "FEN": [tabiya.Board().fen()], "game": [7]})
    moves = tabiya.replay(games)
    assert " b " in duckdb.from_arrow(moves).select("fen").fetchall()[0][0]
    with pytest.raises(tabiya.InputError, match='already has a column "game"'):
        tabiya.replay(games, columns=["game"])


def test_a_chosen_column_without_a_value_gets_a_warning(club):
    with pytest.warns(tabiya.PgnWarning, match='no game has a value for the column "mate"'):
        tabiya.table(club, "move", ["san", "mate"]).read()


def test_columns_in_the_place_of_per_are_pointed_out(club):
    with pytest.raises(TypeError, match="columns="):
        tabiya.table(club, ["White"])


def test_replay_warns_of_a_misspelt_tag():
    games = pa.table({"WhiteElo": [1900], "movetext": ["1. e4"]})
    with pytest.warns(tabiya.PgnWarning, match='"WhiteEllo"; the nearest name is "WhiteElo"'):
        tabiya.replay(games, columns=["WhiteEllo"]).to_polars()


def test_number_is_the_place_in_the_input_and_game_that_in_the_table(club):
    rows = tabiya.table(club, columns=["game", "number"], game=(2, 3)).to_polars().rows()
    assert rows == [(1, 2), (2, 3)]


def test_replay_refuses_text_that_is_not_utf8():
    games = pa.table({"movetext": pa.array([b"1. e4 { \xff\xf0 }"]).view(pa.string())})
    with pytest.raises(tabiya.InputError, match="movetext"):
        tabiya.replay(games).read()


OWN_GAMES = """
[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]

1. e4 -- 2. Kd1 *

[Variant "Crazyhouse"]

1. e4 d5 2. exd5 Qxd5 3. P@e4 *

[White "Ada"]

*
"""


@pytest.mark.parametrize(
    "columns", [None, ["number", "tags", "san"], ["number", "tag:FEN", "Variant", "moves"]]
)
@pytest.mark.parametrize("convert", [pa.table, duckdb.from_arrow])
def test_replay_reads_our_own_moves_back(random_file, tmp_path, columns, convert):
    (own := tmp_path / "own.pgn").write_text(OWN_GAMES)
    games = convert(tabiya.table([own, random_file], columns=columns, limit=30).to_arrow())
    replayed = tabiya.replay(games, columns[-1] if columns else "moves", columns=["uci", "fen"])
    expected = tabiya.table([own, random_file], "move", ["number", "uci", "fen"], limit=30)
    assert replayed.to_arrow().select(expected.columns) == expected.to_arrow()
    assert ("final_fen" in replayed.columns) == (columns is None)


def test_a_missing_move_makes_a_list_invalid():
    with pytest.raises(tabiya.PgnError):
        tabiya.replay(pa.table({"movetext": [["e2e4", None]]})).read()


def test_duckdb_can_be_both_source_and_reader():
    script = """
import duckdb, tabiya
games = duckdb.sql("select range as id, '1. e4 e5' as movetext from range(3000)")
moves, batches = tabiya.replay(games, columns=["ply"]), tabiya.batches(games)
for _ in range(2):
    print(duckdb.sql("select count(*), sum(id) from moves").fetchall())
print(sum(len(it["ply"]) for it in batches))
empty = tabiya.replay(games.limit(0))
print(duckdb.sql("select count(*) from empty").fetchall())
"""
    assert run_python(script) == "[(6000, 8997000)]\n" * 2 + "6000\n[(0,)]\n"
