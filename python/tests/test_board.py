import copy
import pickle
import random
from xml.etree import ElementTree

import chess
import pytest

import tabiya
from support import fens, random_board, ucis
from tabiya import Board, Move

QUESTIONS = """shredder_fen board_fen ply is_check is_checkmate is_stalemate
is_insufficient_material is_fifty_moves is_seventyfive_moves is_repetition is_fivefold_repetition
can_claim_fifty_moves can_claim_threefold_repetition can_claim_draw is_game_over result""".split()  # noqa: SIM905
OF_A_SIDE = """king has_insufficient_material has_castling_rights has_kingside_castling_rights
has_queenside_castling_rights""".split()  # noqa: SIM905
OF_A_MOVE = """san lan uci is_capture is_en_passant is_castling is_kingside_castling
is_queenside_castling is_zeroing gives_check""".split()  # noqa: SIM905


def ending(board, claim_draw):
    outcome = board.outcome(claim_draw=claim_draw)
    return outcome and (outcome.termination.name, outcome.winner, outcome.result())


def assert_same(ours, theirs, square=27):
    assert ucis(ours.legal_moves) == ucis(theirs.legal_moves)
    assert ours.legal_moves.count() == theirs.legal_moves.count()
    for name in QUESTIONS:
        assert getattr(ours, name)() == getattr(theirs, name)(), (name, theirs.fen())
    for name in ["turn", "fullmove_number", "halfmove_clock", "chess960"]:
        assert getattr(ours, name) == getattr(theirs, name)
    for side in [True, False]:
        for name in OF_A_SIDE:
            assert getattr(ours, name)(side) == getattr(theirs, name)(side), (name, theirs.fen())
        assert ours.attackers(side, square) == list(theirs.attackers(side, square))
        assert ours.is_attacked_by(side, square) == theirs.is_attacked_by(side, square)
        assert ours.pieces(square % 6 + 1, side) == list(theirs.pieces(square % 6 + 1, side))
        assert ending(ours, side) == ending(theirs, side)
    assert ours.attacks(square) == list(theirs.attacks(square))
    assert ours.checkers() == list(theirs.checkers())
    assert ours.ep_square == (theirs.ep_square if theirs.has_legal_en_passant() else None)
    assert str(ours.piece_at(square)) == str(theirs.piece_at(square))
    assert ours.piece_type_at(square) == theirs.piece_type_at(square)
    assert ours.color_at(square) == theirs.color_at(square)
    assert ours.mirror().fen() in fens(theirs.mirror())
    assert ours.fen() in fens(theirs)
    assert Board(ours.fen()).fen() == ours.fen()
    assert ours.epd().split() == ours.fen().split()[:4]


@pytest.mark.parametrize("seed", range(16))
def test_random_games_agree_with_python_chess(seed):
    played = random_board(seed)
    theirs = played.root()
    ours = Board(theirs.fen(), chess960=theirs.chess960)
    for ply, their_move in enumerate(played.move_stack):
        move = Move.from_uci(their_move.uci())
        assert move in ours.legal_moves
        for name in OF_A_MOVE:
            assert getattr(ours, name)(move) == getattr(theirs, name)(their_move), name
        assert ours.find_move(move.from_square, move.to_square, move.promotion) == move
        assert ours.push_san(theirs.san(their_move)) == move == ours.peek()
        theirs.push(their_move)
        assert_same(ours, theirs, square=ply % 64)
    assert {at: it.symbol() for at, it in ours.piece_map().items()} == {
        at: it.symbol() for at, it in theirs.piece_map().items()
    }
    assert ours.root().variation_san(ours.move_stack) == played.root().variation_san(
        played.move_stack
    )
    while theirs.move_stack:
        assert ours.pop().uci() == theirs.pop().uci()
        assert ours.fen() in fens(theirs)


@pytest.mark.parametrize(
    "fen",
    [
        "k7/2Q5/8/8/8/8/8/K7 b - - 0 1",
        "k7/8/8/8/8/8/8/KN6 w - - 0 1",
        "R3k3/8/4K3/8/8/8/8/8 b - - 150 90",
        "k7/8/1K6/8/8/8/8/7R w - - 98 90",
        "k7/8/1K6/8/8/8/8/7R w - - 99 90",
        "k7/8/1K6/8/8/8/8/7R w - - 100 90",
        "k7/8/1K6/8/8/8/8/7R w - - 150 90",
    ],
)
def test_endings_agree_with_python_chess(fen):
    assert_same(Board(fen), chess.Board(fen))


def test_chess960_starts_have_the_usual_numbers():
    for number in range(960):
        ours, theirs = Board.from_chess960_pos(number), chess.Board.from_chess960_pos(number)
        assert ours.shredder_fen() == theirs.shredder_fen()


def test_castling_is_read_in_both_styles_and_written_in_the_boards():
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert Board(fen).push_uci("e1h1").uci() == "e1g1"
    assert Board(fen, chess960=True).push_san("O-O").uci() == "e1h1"
    assert Board("4k3/8/8/8/8/8/8/5K1R w H - 0 1").chess960


def test_null_moves_go_on_the_stack():
    board = Board()
    for san in ["e4", "--", "d4", "--"]:
        board.push_san(san)
    assert ucis(board.move_stack) == ["e2e4", "0000", "d2d4", "0000"]
    assert not board.peek()
    assert Move.null() not in board.legal_moves
    assert ucis(board.pop() for _ in range(4)) == ["0000", "d2d4", "0000", "e2e4"]
    assert board == Board()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_copies_keep_the_moves_and_are_independent(clone):
    board = Board.from_chess960_pos(518)
    for san in ["Nf3", "--", "g3", "e5", "Bg2", "e4", "O-O"]:
        board.push_san(san)
    twin = clone(board)
    assert (twin, twin.move_stack, twin.chess960) == (board, board.move_stack, True)
    assert clone(twin.pop()) == Move.from_uci("e1h1")
    assert twin != board
    assert board.copy(stack=False).move_stack == []


def test_legal_moves_are_a_sequence():
    board = Board()
    moves = board.legal_moves
    board.push(random.Random(1).choice(moves))
    assert [moves[index] for index in range(-20, 20)] == list(moves) * 2
    assert len(set(moves)) == len(moves) == 20
    assert not Board("k7/2Q5/8/8/8/8/8/K7 b - - 0 1").legal_moves


def test_text_pictures_and_packing():
    board = Board()
    board.push(board.parse_move("e2-e4"))
    assert eval(repr(board)) == Board.unpack(board.pack()) == board
    assert str(board).splitlines()[4] == ". . . . P . . ."
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert board.svg(flipped=True) != board.svg()
    assert "♔" in board.unicode()
    move = Move(tabiya.parse_square("e7"), tabiya.E8, tabiya.QUEEN)
    assert Board("8/4P3/8/8/8/8/8/K6k w").find_move(tabiya.E7, tabiya.E8) == move
    assert (str(move), tabiya.square_name(move.to_square), move.promotion) == ("e7e8q", "e8", 5)
    board.set_fen(tabiya.STARTING_FEN)
    assert (board, board.move_stack) == (Board(), [])


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        (lambda: Board("nonsense"), tabiya.FenError, ""),
        (lambda: Board("8/8/8/8/8/8/8/8 w - - 0 1"), tabiya.FenError, "king"),
        (lambda: Board().push_san("Sf3"), tabiya.InvalidMoveError, "Sf3"),
        (lambda: Board().push_san("Ke2"), tabiya.IllegalMoveError, "Ke2 in rnbq"),
        (lambda: Board().push_uci("e2"), tabiya.InvalidMoveError, "e2"),
        (lambda: Board().push(Move(12, 36)), tabiya.IllegalMoveError, "e2e5"),
        (lambda: Board().push(Move(12, 28, 6)), tabiya.IllegalMoveError, "e2e4k"),
        (lambda: Board().san(Move(1, 1)), tabiya.IllegalMoveError, "b1b1"),
        (lambda: Board("k7/8/8/8/8/8/8/KN3N2 w").push_san("Nd2"), tabiya.AmbiguousMoveError, "Nd2"),
        (lambda: Board("k7/8/8/8/8/8/8/K6r w").push(Move.null()), tabiya.IllegalMoveError, "check"),
        (lambda: Board(None), tabiya.FenError, "no king"),
        (lambda: Board().push("e4"), TypeError, "Move"),
        (lambda: Board().pop(), IndexError, "empty"),
        (lambda: Board().peek(), IndexError, "range"),
        (lambda: Board().legal_moves[20], IndexError, "no such"),
        (lambda: Board().legal_moves[-21], IndexError, "no such"),
        (lambda: Board().piece_at(64), IndexError, "range"),
        (lambda: Board().pieces(0, True), AssertionError, "PieceType"),
        (lambda: Board.from_chess960_pos(960), ValueError, "<= 959"),
        (lambda: Board.unpack(b"\xff" * 32), ValueError, ""),
        (lambda: Board.unpack(b""), ValueError, "32 bytes"),
        (lambda: hash(Board()), TypeError, "unhashable"),
    ],
)
def test_misuse_gets_an_exception(misuse, error, words):
    with pytest.raises(error) as caught:
        misuse()
    assert words in str(caught.value)


def test_any_move_is_either_legal_or_refused():
    board = Board("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1")
    played = set()
    for move in (
        Move(a, b, c) for a in range(64) for b in range(64) for c in [None, 1, 2, 3, 4, 5, 6]
    ):
        try:
            board.push(move)
        except tabiya.IllegalMoveError:
            assert not board.is_legal(move)
        else:
            played.add(board.pop())
    assert played == {*board.legal_moves, Move.null()}


@pytest.mark.parametrize("piece_type", [0, 7])
def test_a_piece_is_from_pawn_to_king(piece_type):
    with pytest.raises(tabiya.InputError, match="not from 1 to 6"):
        tabiya.Piece(piece_type, tabiya.WHITE)


def test_a_move_of_python_chess_is_taken():
    board = Board()
    board.push(chess.Move.from_uci("e2e4"))
    assert board.peek() == Move.from_uci("e2e4")


def test_an_edit_must_leave_the_position_legal():
    board = Board()
    board.push_san("e4")
    before = board.fen(), board.move_stack
    board.move_stack.clear()
    for edit in [board.clear, lambda: board.remove_piece_at(tabiya.E1)]:
        with pytest.raises(tabiya.FenError, match="no king"):
            edit()
    assert (board.fen(), board.move_stack) == before
    board.remove_piece_at(tabiya.H1)
    assert board.castling_rights == chess.BB_CORNERS - chess.BB_H1
    assert isinstance(board, tabiya.chess.Board)
    assert board == tabiya.chess.Board(board.fen())
