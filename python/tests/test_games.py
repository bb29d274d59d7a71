import bz2
import gzip
import io
import json
import pickle

import pytest

import tabiya
from support import CLUB, fens, oracle_games, ucis
from tabiya import Board, Game, Move, Score, read_games, write_games
from tabiya.chess import engine, pgn, variant


def test_games_agree_with_python_chess(games_file):
    for ours, theirs in zip(read_games(games_file), oracle_games(games_file), strict=True):
        assert ours.headers == {tag: theirs.headers[tag] for tag in ours.headers}
        assert all("?" in theirs.headers[tag] for tag in theirs.headers.keys() - ours.headers)
        assert ucis(ours.moves) == ucis(theirs.mainline_moves())
        assert ours.clocks == [node.clock() for node in theirs.mainline()]
        assert [(it.ply(), it.turn(), it.is_end()) for it in ours.mainline()[-2:]] == [
            (it.ply(), it.turn(), it.is_end()) for it in list(theirs.mainline())[-2:]
        ]
        assert ours.end().board().fen() in fens(theirs.end().board())


def test_python_chess_reads_what_is_written(games_file, tmp_path):
    write_games(read_games(games_file, limit=60), tmp_path / "copy.pgn")
    copies = oracle_games(tmp_path / "copy.pgn")
    for copy, original in zip(copies, oracle_games(games_file)[:60], strict=True):
        assert str(copy.mainline_moves()).split() == str(original.mainline_moves()).split()
        variant = {"Variant": "Chess960"} if original.headers.is_chess960() else {}
        assert {**copy.headers, **variant} == {**original.headers, **variant}
        assert copy.headers.is_chess960() == original.headers.is_chess960()


def test_comments_clocks_and_variations(club):
    game = next(read_games(club))
    assert game.comment == "A trap."
    assert game.comments[:2] == ["Best by test.", ""]
    assert game.clocks[:3] == [180, 178.5, None]
    assert game.evals[:2] == [Score(centipawns=30), None]
    assert game.next().commands("clk") == ["0:03:00"]
    main, other = game.mainline()[1].variations
    assert (main.san(), main.nags) == ("Qh5", {6})
    assert (other.starting_comment, ucis(other.mainline_moves())) == ("Sounder is", ["b8c6"])
    assert ucis(other.end().board().move_stack) == ["e2e4", "e7e5", "g1f3", "b8c6"]
    assert other.parent.parent.parent == game
    assert (game.move, game.parent, game.end().next()) == (None, None, None)


def test_edits_are_written():
    game = Game("1. e4 { [%clk 0:01:00] old } e5 *")
    game.headers.update(White='A "B"\n[C', Round=3)
    first = game.next()
    first.prose, first.nags = "new", [1]
    first.next().set_eval(Score(mate=-2))
    other = first.add_variation(Move.from_uci("c7c5"), comment="sharp")
    other.set_clock(61.5)
    other.promote()
    game.add_variation(Move.from_uci("a2a3")).remove()
    again = Game(str(game))
    assert (again.headers["White"], again.headers["Round"]) == ('A "B" [C', "3")
    assert (again.comments, again.clocks) == (["new", "sharp"], [60, 61.5])
    assert (len(again.variations), again.next().nags) == (1, {1})
    assert again.next().variations[1].eval() == Score(mate=-2)


def test_a_game_pickles(club):
    game = next(read_games(club))
    game.headers["Annotator"] = "Mira"
    twin = pickle.loads(pickle.dumps(game))
    assert (str(twin), list(twin.headers.items())) == (str(game), list(game.headers.items()))


def test_a_pickle_of_version_0_2_loads():
    # It has the PGN, and then headers whose FEN did not count.
    text = b'[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"]\\u000a[SetUp "1"]\\u000a\\u000a1. O-O-O { a } *'
    for tags in [b"", b"VFEN\nVstale\ns"]:
        game = pickle.loads(b"ctabiya\nGame\n(V%s\ntR(dVRound\nI3\ns%sb." % (text, tags))
        assert (game.headers["Round"], game.comments, ucis(game.moves)) == (3, ["a"], ["e1c1"])
        assert game.end().board().board_fen() == "4k3/8/8/8/8/8/8/2KR4"


def test_a_game_is_one_of_python_chess_s():
    game = Game("1. e4 { old [%clk 2:03] } (1. d4) (1. c4) *")
    node = game.next()
    assert (isinstance(game, pgn.Game), isinstance(node, pgn.ChildNode)) == (True, True)
    assert (isinstance(node, tabiya.Node), type(node.board())) == (True, Board)
    assert (node.comment, node.prose, node.clock()) == ("old [%clk 2:03]", "old", 123)
    node.comment = "[%eval -1.50] deeper"
    assert (node.eval(), node.clock()) == (Score(centipawns=-150), None)
    node.set_eval(engine.PovScore(engine.Mate(2), tabiya.BLACK), 20)
    assert (game.evals, node.eval_depth()) == ([Score(mate=-2)], 20)
    game.promote(2)
    game.variations.pop(0)
    assert game.accept(pgn.StringExporter(headers=False)) == "1. c4 ( 1. d4 ) *"
    other = pgn.read_game(io.StringIO("1. f3 e5 2. g4 Qh4#"))
    assert ucis(tabiya.review(other, depth=1).annotated.moves) == ucis(other.mainline_moves())


def test_headers_are_a_dict_that_names_the_start():
    game = Game()
    game.headers["FEN"] = odds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1"
    game.add_variation(Move.from_uci("e2e4"))
    assert (Game(str(game)).board().fen(), json.dumps(game.headers)) == (
        odds,
        f'{{"FEN": "{odds}"}}',
    )
    game.setup("4k3/8/8/8/8/8/8/R5K1 w Q - 0 1")
    assert not game.board().chess960
    with pytest.raises(tabiya.IllegalMoveError):
        str(game)


def test_a_board_becomes_a_game():
    board = Board.from_chess960_pos(518)
    for san in ["f3", "e5", "--", "--", "g4", "Qh4"]:
        board.push_san(san)
    game = Game(str(Game.from_board(board)))
    assert (game.headers["Result"], game.moves) == ("0-1", board.move_stack)
    assert game.board().chess960


def whites(games):
    return [game.headers["White"] for game in games]


@pytest.mark.parametrize(
    "file",
    [
        lambda: io.StringIO(CLUB),
        lambda: io.BytesIO(CLUB.encode("utf-16")),
        lambda: io.BytesIO(gzip.compress(CLUB.encode())),
        lambda: bz2.open(io.BytesIO(bz2.compress(CLUB.encode())), "rt"),  # noqa: SIM115
    ],
)
def test_file_objects(file):
    assert whites(read_games(file())) == ["Ada", "Tobin", "Mira"]


@pytest.mark.parametrize(
    ("extension", "magic"),
    [("zst", b"\x28\xb5"), ("gz", b"\x1f\x8b"), ("bz2", b"BZ"), ("zip", b"PK")],
)
def test_compressed_files(club, extension, magic):
    path = club.with_suffix(f".pgn.{extension}")
    write_games(read_games(club), path)
    assert path.read_bytes().startswith(magic)
    for source in [[path, str(club)], club.parent]:
        assert whites(read_games(source)) == ["Ada", "Tobin", "Mira"] * 2


@pytest.mark.parametrize("file", [io.StringIO, io.BytesIO])
def test_writing_to_file_objects(club, file):
    out = file()
    write_games(read_games(club), out)
    out.seek(0)
    assert list(map(str, read_games(out))) == list(map(str, read_games(club)))


def test_a_file_is_replaced_whole_or_not_at_all(club):
    with pytest.raises(TypeError):
        write_games([Game(), "1. e4"], club)
    assert (club.read_text(), list(club.parent.iterdir())) == (CLUB, [club])
    write_games(reversed(list(read_games(club))), club)
    assert whites(read_games(club)) == ["Mira", "Tobin", "Ada"]


def test_encodings_and_languages():
    data = '[White "Петров, Иван"]\n\n1. Sf3 *'.encode("cp1251")
    [game] = read_games(io.BytesIO(data), encoding="windows-1251", language="de")
    assert (game.headers["White"], ucis(game.moves)) == ("Петров, Иван", ["g1f3"])
    with pytest.warns(tabiya.PgnWarning, match="guess"):
        assert whites(read_games(io.BytesIO(data), language="de")) == ["Петров, Иван"]


def test_diagrams_and_variants_are_games():
    text = '[FEN "8/8/8/3P4/8/8/8/8 w - - 0 1"]\n\n*\n\n[Variant "ZH"]\n\n1. e4 d5 2. exd5 Qxd5 *'
    diagram, crazyhouse = read_games(io.StringIO(text))
    assert diagram.board().board_fen() == "8/8/8/3P4/8/8/8/8"
    drop = crazyhouse.end().add_variation(Move.from_uci("P@e4"))
    assert (drop.san(), type(drop.board())) == ("@e4", variant.CrazyhouseBoard)
    with pytest.raises(tabiya.IllegalMoveError):
        drop.add_variation(Move.from_uci("Q@e5"))
    with pytest.raises(tabiya.InputError, match="standard chess"):
        tabiya.review(crazyhouse)


def test_wrong_text_and_edits_are_refused():
    with pytest.raises(tabiya.PgnError) as caught:
        Game("1. e4\nKe7 *")
    assert (caught.value.line, caught.value.column) == (2, 1)
    for text in ["", "hello"]:
        with pytest.raises(tabiya.PgnError):
            Game(text)
    with pytest.raises(ValueError, match="more than one"):
        Game(CLUB)
    with pytest.raises(tabiya.IllegalMoveError):
        Game().add_variation(Move.from_uci("e2e5"))
    with pytest.raises(ValueError, match="seconds"):
        Game().set_clock(float("nan"))
