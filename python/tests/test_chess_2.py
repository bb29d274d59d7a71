"""What python-chess 2 added. The expected values are its answers, in version 2.1.0."""

import copy
import hashlib
import io
import itertools
import pickle
import random
import types

import pytest

import tabiya
import tabiya.chess as chess
from tabiya.chess import engine, pgn, variant

BOARDS = {kind.__name__: kind for kind in variant.VARIANTS}
KINGS = "k7/8/8/8/8/8/8/K7"
PACKED_KINGS = "0100000000000001ba"


def moves(text):
    return [chess.Move.from_uci(it) for it in text.split()]


def test_the_names_of_python_chess_2():
    board = chess.Board("k7/8/1K6/8/8/8/8/7R w")
    assert [it.uci() for it in board.legal_moves if board.gives_checkmate(it)] == ["h1h8"]
    assert (board.piece_count(), board.epd({"id": "1"})[-7:]) == (3, 'id "1";')
    assert chess.square_rotate_90(chess.A1) == chess.A8
    for name, square in itertools.product(dir(chess), chess.SQUARES):
        if name.startswith(("flip_", "rotate_")):
            moved = getattr(chess, f"square_{name}")(square)
            assert getattr(chess, name)(1 << square) == 1 << moved


@pytest.mark.parametrize(("uci", "packed"), [("g7g8q", "b65f"), ("N@b1", "41a0"), ("0000", "0080")])
def test_a_packed_move(uci, packed):
    assert chess.Move.from_uci(uci).pack().hex() == packed
    assert chess.Move.from_packed(bytes.fromhex(packed)).uci() == uci


@pytest.mark.parametrize(
    ("name", "fen", "packed"),
    [
        ("Board", chess.STARTING_FEN, "ffff00000000ffff2d844ad200000000111111113e955be3"),
        ("Board", "8/8/8/8/8/8/8/8 w - - 0 1", ""),
        ("Board", "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 200", "9100001800000091a6cde07b008e03"),
        ("Board", "8/8/8/8/8/8/8/K7 b - - 0 1", "00000000000000010a0001"),
        ("ThreeCheckBoard", f"{KINGS} w - - 2+1 0 1", "0100000000000001ba00000512"),
        (
            "CrazyhouseBoard",
            "k7/8/8/8/8/8/8/KQ~6[NPPPPPPPPPPPPPPPPPr] b - - 0 1",
            "01000000000000038a0f0001010101001000000000000000000201",
        ),
        (
            "GiveawayBoard",
            "k7/8/8/8/8/8/8/K~3K2R w K - 0 1",
            "0100000000000091aabd0000810000000000000001",
        ),
    ],
)
def test_a_packed_position(name, fen, packed):
    assert BOARDS[name](fen).pack().hex() == packed
    board = BOARDS[name]()
    board.push(next(iter(board.legal_moves)))
    board.unpack(bytes.fromhex(packed))
    assert (board.fen(promoted=True), board.move_stack) == (fen, [])
    assert repr(variant.from_packed(bytes.fromhex(packed))) == repr(board)


def test_an_unknown_variant_is_refused():
    with pytest.raises(ValueError, match="unsupported variant in packed setup: 77"):
        variant.from_packed(bytes.fromhex(PACKED_KINGS + "00004d"))


@pytest.mark.parametrize(
    ("name", "fen", "line", "packed"),
    [
        ("Board", chess.STARTING_FEN, "", "01"),
        (
            "Board",
            "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6",
            "e5d6 e8g8 b7a8n f8a8 e1c1",
            "93292e04",
        ),
        ("CrazyhouseBoard", f"{KINGS}[Np] w - -", "N@c3 P@h2 a1b2", "23c58301"),
        (
            "AntichessBoard",
            "8/7p/8/8/P7/8/8/8 w - -",
            "a4a5 h7h6 a5a6 h6h5 a6a7 h5h4 a7a8k",
            "4203",
        ),
    ],
)
def test_a_packed_variation(name, fen, line, packed):
    board = BOARDS[name](fen)
    assert board.pack_variation(moves(line)).hex() == packed
    assert board.unpack_variation(bytes.fromhex(packed)) == moves(line)


DIGESTS = {
    "Board": "cae8888f6ca8",
    "SuicideBoard": "8ec37e7a28be",
    "GiveawayBoard": "a00388f360a6",
    "AntichessBoard": "4d2c2b859539",
    "AtomicBoard": "631dc8a85125",
    "KingOfTheHillBoard": "0b378b733459",
    "RacingKingsBoard": "03226d2e6bde",
    "HordeBoard": "b2cb2dd4d54e",
    "ThreeCheckBoard": "4c2604c9d7b8",
    "CrazyhouseBoard": "f48b1e8a1d6f",
}


@pytest.mark.parametrize("name", BOARDS)
def test_a_random_game_packs_to_the_same_bytes_and_back(name):
    rng, board, digest = random.Random(1), BOARDS[name](), hashlib.sha256()
    while len(board.move_stack) < 200 and (legal := sorted(board.legal_moves, key=str)):
        board.push(rng.choice(legal))
        digest.update(packed := board.pack(en_passant="fen"))
        assert board.from_packed(packed).fen(en_passant="fen") == board.fen(en_passant="fen")
    digest.update(packed := board.root().pack_variation(board.move_stack))
    assert board.root().unpack_variation(packed) == board.move_stack
    assert digest.hexdigest()[:12] == DIGESTS[name]


@pytest.mark.parametrize(
    ("name", "fen", "words"),
    [
        ("Board", f"{KINGS} w - a6", "without corresponding pawn: a6"),
        ("ThreeCheckBoard", f"{KINGS} w - - 4+1 0 1", "remaining checks out of range"),
        ("CrazyhouseBoard", f"{KINGS}[K] w", "kings in pockets"),
        ("AntichessBoard", "k7/8/8/8/8/8/8/K~3K2R w K", "promoted kings with castling rights"),
    ],
)
def test_packing_loses_nothing_silently(name, fen, words):
    with pytest.raises(ValueError, match=words):
        BOARDS[name](fen).pack(en_passant="fen")


@pytest.mark.parametrize(
    ("name", "rest", "words"),
    [
        ("Board", "00" * 61, "too long: 70 bytes"),
        ("Board", "8080808010", "half-move clock out of range"),
        ("Board", "00ffffffff1f", "fullmove number out of range"),
        ("AtomicBoard", "", "unexpected variant in packed setup for atomic: 0"),
        ("ThreeCheckBoard", "00000504", "checks received out of range"),
        ("CrazyhouseBoard", "000001000000000002", "promoted pieces on empty squares"),
        ("SuicideBoard", "00008002", "promoted pieces other than kings"),
    ],
)
def test_a_wrong_packed_position_changes_nothing(name, rest, words):
    board = BOARDS[name]()
    with pytest.raises(ValueError, match=words):
        board.unpack(bytes.fromhex(PACKED_KINGS + rest))
    assert board == BOARDS[name]()


def test_a_wrong_variation_is_refused():
    board = chess.Board()
    for packed, words in [(b"", "end marker"), (b"\1\0", "end marker"), (b"\x41", "after 1 moves")]:
        with pytest.raises(ValueError, match=words):
            board.unpack_variation(packed)
    with pytest.raises(chess.IllegalMoveError, match="e1c1 in packed variation"):
        board.unpack_variation(b"\x24")
    with pytest.raises(chess.IllegalMoveError, match="illegal move 0000"):
        board.pack_variation([chess.Move.null()])


def test_the_checked_board_keeps_its_own_packed_form():
    board = tabiya.Board(f"{KINGS} b - - 3 9")
    assert len(board.pack()) == 32
    assert tabiya.Board.from_packed(board.pack()) == tabiya.Board.unpack(board.pack()) == board
    assert board.unpack_variation(board.pack_variation(moves("a8b7"))) == moves("a8b7")


def test_the_new_flags_are_masks_of_the_old():
    status = chess.Board("8/8/8/8/8/P7/PPPPPPPP/K7 w K").status()
    names = [
        "EMPTY_BOARD",
        "MISSING_KING",
        "INVALID_CASTLING_RIGHTS",
        "TOO_MUCH_MATERIAL",
        "VARIANT",
    ]
    assert [it for it in names if status & getattr(chess, f"STATUS_{it}")] == names[1:4]
    assert all(getattr(chess.Status, it) == getattr(chess, f"STATUS_{it}") for it in names)
    assert "MISSING" not in repr(chess.STATUS_NO_WHITE_KING | chess.STATUS_NO_BLACK_KING)


@pytest.mark.parametrize("kind", [chess.Board, variant.CrazyhouseBoard])
def test_the_operations_of_an_epd_may_be_a_mapping(kind):
    board, operations = kind(), types.MappingProxyType({"id": "1"})
    assert board.epd(operations, shredder=True).endswith(' HAha - id "1";')
    assert board.epd(operations=operations) == board.epd(id="1")
    if kind is not chess.Board:
        assert board.epd(True, "fen", id="1") == board.epd(operations, shredder=True)


def test_glyphs_before_a_move():
    game = pgn.Game()
    game.add_line(moves("e2e4 e7e5"), starting_comment="s", starting_nags=[3, 1], nags=[2])
    game.add_variation(*moves("d2d4"), starting_nags=[142])
    for twin in [game, copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert str(twin).endswith("\n{ s } $1 $3 1. e4 ( $142 1. d4 ) 1... e5 $2 *")
    tabiya.write_games([game], text := io.StringIO())
    assert tabiya.Game(text.getvalue())[1].nags == {142}
    assert tabiya.Game().add_variation(*moves("e2e4"), starting_nags=[1]).starting_nags == {1}


@pytest.mark.parametrize(
    ("comment", "text"),
    [
        ("[%a][%clk 0:00:01][%b]", "[%a] [%b]"),
        (" a  b [%clk 0:00:01]  [%eval 0.10]\tc ", "a  b c"),
        ("a [%clk 0:00:01]\n\n[%emt 0:00:02] b", "a\nb"),
    ],
)
def test_the_words_of_a_comment(comment, text):
    assert pgn.Comment.from_pgn(comment).text == text


def test_a_comment_is_written_as_valid_pgn():
    assert pgn.Comment("a} {b", emt=59.9996).pgn() == "a b [%emt 0:01:00]"


def test_values_are_equal_and_hash_alike():
    assert pgn.Comment.from_pgn("[%cal Ra1a2]") == pgn.Comment(
        arrows=[pgn.Arrow(0, 8, color="red")]
    )
    assert len({pgn.Arrow(0, 8), pgn.Arrow(0, 8), pgn.Arrow(0, 9)}) == 2
    scores = [engine.PovScore(engine.Cp(5), True), engine.PovScore(engine.Cp(-5), False)]
    assert len(set(scores)) == len({it.wdl() for it in scores}) == 1
    match scores[1]:
        case engine.PovScore(engine.Cp(lead), turn):
            pass
    assert (lead, turn) == (-5, False)


@pytest.mark.parametrize("text", ["?", "1/2/3", "0/300", " 300", "300+inf", "-5", "300:40/5"])
def test_a_garbled_time_control_is_refused(text):
    with pytest.raises(ValueError, match=r"time control|sudden death"):
        pgn.TimeControl.from_pgn(text)


@pytest.mark.parametrize(
    ("model", "wins"),
    [
        ("sf17", [867, 850, 719]),
        ("sf17.1", [855, 851, 744]),
        ("sf18", [880, 875, 760]),
        ("sf19", [840, 833, 767]),
    ],
)
def test_the_models_that_go_by_material(model, wins):
    score = engine.PovScore(engine.Cp(-130), chess.BLACK)
    assert [score.wdl(model=model, material=it).white().wins for it in (5, 40, 78)] == wins


def test_the_clocks_of_a_limit():
    limit = engine.Limit(white_clock=3, black_inc=2)
    assert [(limit.clock(it), limit.inc(it)) for it in chess.COLORS] == [(3, None), (None, 2)]
