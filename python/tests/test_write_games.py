"""`write_games` loses nothing: what it writes reads back, and it spares its own source."""

import io
import os
import pickle

import pytest

import tabiya
from support import CLUB, ONE_BAD
from tabiya import Game, InputError, Move, read_games, write_games
from tabiya.chess import pgn

uci = Move.from_uci


def written(games):
    file = io.StringIO()
    write_games(games, file)
    return file.getvalue()


def used_up(games):
    list(games)
    return games


@pytest.mark.parametrize(
    "choose",
    [
        lambda path: read_games(path, player="Mira"),
        lambda path: read_games(path.parent, limit=1),
        lambda path: list(read_games(path, elo=(3000, None))),
        lambda path: used_up(read_games(path)),
        lambda path: list(read_games(path))[1:],
        lambda path: pickle.loads(pickle.dumps(next(read_games(path)))),
        lambda path: [tabiya.review(it, depth=1).annotated for it in read_games(path, game=2)],
        lambda path: pgn.read_game(path.open()),
        lambda path: next(read_games(io.FileIO(path))),
        lambda path: (Game(str(game)) for game in read_games(path) if game.headers["White"] > "B"),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_source_is_never_thinned(club, choose):
    link = club.with_name("link.txt")
    link.symlink_to(club)
    for path in (club, link):
        with pytest.raises(InputError, match="of its 3 would stay"):
            write_games(choose(club), path)
    assert (club.read_text(), sorted(club.parent.iterdir())) == (CLUB, [club, link])


def test_a_skipped_game_stays_in_its_source(club):
    bad = club.with_name("bad.pgn")
    bad.write_text(ONE_BAD)
    with pytest.warns(tabiya.PgnWarning), pytest.raises(InputError, match="2 of its 3"):
        write_games(read_games([club, bad], errors="skip"), bad)
    with bad.open() as file, pytest.raises(InputError, match="2 of its 3"):
        write_games(iter(lambda: pgn.read_game(file), None), bad)
    assert bad.read_text() == ONE_BAD


def test_a_source_can_be_edited_extended_and_used_for_other_games(club):
    games = list(read_games(club))
    games[0].headers["Annotator"] = "Ada"
    write_games([*games, Game()], club)
    write_games(read_games(club), club)
    assert [game.headers.get("Annotator") for game in read_games(club)] == ["Ada", *[None] * 3]
    write_games(Game("1. a3 *"), club)
    assert [game.moves for game in read_games(club)] == [[uci("a2a3")]]


@pytest.mark.parametrize("name", ["é.pgn.gz", "games.zip"])
def test_a_compressed_source_is_rewritten_and_spared(club, name):
    write_games(read_games(club), path := club.with_name(name))
    write_games(list(read_games(path)), path)
    with pytest.raises(InputError, match="1 of its 3"):
        write_games(list(read_games([club, path], game=(3, 4))), path)
    assert written(read_games(path)) == written(read_games(club))


def test_nothing_is_appended_to_what_is_being_read(club):
    os.link(club, twin := club.with_name("twin.txt"))
    text = io.StringIO(CLUB)
    with twin.open("a") as file, club.open() as source:
        for games, target in [(club, file), (club.parent, file), (source, file), (text, text)]:
            with pytest.raises(InputError, match="still reading"):
                write_games(read_games(games), target)
    assert (club.read_text(), text.getvalue()) == (CLUB, CLUB)
    with club.open("a") as file:
        write_games(list(read_games(club)), file)
    assert len(list(read_games(club))) == 6


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 *\n\n1. d4 *\n\n*\n\n{ only words } *",
        '[Annotator "One"]\n[Annotator "Two"]\n[White "a \\"b\\" \\\\"]\n\n1. e4 $14 $1 {a} {b} *',
        '[FEN "8/8/8/3p4/8/8/8/8 b - - 0 1"]\n\n{ lesson } 1... d4 *',
        '[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 (3. Nc3) *',
        '[Variant "Antichess"]\n\n1. e3 b5 2. Bxb5 *',
        '[Variant "FRC"]\n\n1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O *',
        '[FEN "4k3/8/8/8/8/8/8/R5K1 w Q - 0 1"]\n\n1. O-O-O *',
        '[FEN "4k3/8/8/8/8/8/8/R5K1 w Q - 0 1"]\n\n1. Kg2 -- *',
    ],
)
def test_what_is_written_reads_back(text):
    games = list(read_games(io.StringIO(text)))
    before = written(games)
    ends = [game.end().board().fen() for game in games]
    assert written(games) == before, "making the nodes changed the game"
    again = list(read_games(io.StringIO(before)))
    assert (written(again), [game.end().board().fen() for game in again]) == (before, ends)
    assert before.count("[Annotator ") == text.count("[Annotator ")


def test_a_tag_that_is_set_loses_its_earlier_values():
    game = Game('[White "One"]\n[White "Two"]\n\n*')
    game.headers["White"] = "Anonymous"
    assert "One" not in str(game)


def test_a_game_of_python_chess_s_class_is_written_too():
    text = '[White "a \\"b\\""]\n[Variant "Atomic"]\n\n1. Nf3 { x } (1. e4) a6 2. Ne5 a5 3. Nxf7# *'
    game = pgn.read_game(io.StringIO(text))
    assert written(game) == written(Game(text))
    game.add_variation(uci("e2e5"))
    with pytest.raises(tabiya.IllegalMoveError, match="e2e5"):
        written(game)


def test_what_would_not_read_back_is_refused(club):
    nested = node = Game()
    for ply in range(1001):
        node.add_variation(uci(["a2a3", "a7a6"][ply % 2]))
        node = node.add_variation(uci(["g1f3", "g8f6", "f3g1", "f6g8"][ply % 4]))
    for game in [nested, Game({f"Tag{number}": "a" for number in range(1001)})]:
        with pytest.raises(InputError, match="would not read back"):
            write_games(game, club)
    assert club.read_text() == CLUB


@pytest.mark.parametrize("name", ["games.csv", "games.parquet", "games.json.gz"])
def test_another_format_s_name_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="PGN"):
        write_games(Game(), tmp_path / name)
    assert not list(tmp_path.iterdir())
