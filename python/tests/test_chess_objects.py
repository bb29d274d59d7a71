"""The classes of `tabiya.chess` as Python objects: subclassed, copied, pickled and misused."""

import contextlib
import copy
import gc
import inspect
import itertools
import pickle
import random
import threading
import weakref

import numpy as np
import pytest

import tabiya
import tabiya.chess as chess
import tabiya.chess.chesstb
import tabiya.chess.gaviota
import tabiya.chess.variant


class Logged(chess.Board):
    def __init__(self, fen=chess.STARTING_FEN, *, name="unnamed"):
        super().__init__(fen)
        self.name, self.log = name, []

    def push(self, move):
        self.log.append(move.uci())
        super().push(move)


class PawnRace(chess.Board):
    """Only pawns move, and one on the fifth rank wins for White."""

    def generate_legal_moves(self, from_mask=chess.BB_ALL, to_mask=chess.BB_ALL):
        yield from super().generate_legal_moves(from_mask & self.pawns, to_mask)

    def is_variant_loss(self):
        return bool(self.pieces(chess.PAWN, chess.WHITE) & chess.BB_RANK_5)


class Scored(chess.Move):
    __slots__ = ("score",)

    def __init__(self, move, score):
        super().__init__(move.from_square, move.to_square)
        self.score = score


def test_a_subclass_sees_every_push_and_keeps_its_class():
    board = Logged(name="Ada")
    board.push_san("e4")
    board.push_uci("e7e5")
    board.san_and_push(chess.Move(chess.G1, chess.F3))
    assert board.log == ["e2e4", "e7e5", "g1f3"]
    others = [board.copy(), board.root(), board.mirror(), Logged.empty()]
    assert {(type(it), it.name) for it in others} == {(Logged, "unnamed")}
    assert repr(board).startswith("Logged('rnbq")


def test_a_subclass_can_change_the_rules():
    board = PawnRace()
    assert board.legal_moves.count() == len(list(board.legal_moves)) == 16
    for san in ["e4", "a6", "e5"]:
        assert board.outcome() is None
        board.push_san(san)
    assert board.outcome() == chess.Outcome(chess.Termination.VARIANT_LOSS, chess.WHITE)
    assert PawnRace("k7/8/8/8/8/8/8/KQ6 w").is_stalemate()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_everything_pickles(protocol):
    logged, house = Logged(name="Ada"), chess.variant.CrazyhouseBoard()
    for board, san in itertools.product([logged, house], ["e4", "d5", "exd5"]):
        board.push_san(san)
    move = Scored(chess.Move(1, 2), score=5)
    values = [logged, house, move, chess.BaseBoard(), chess.Piece(2, False), chess.SquareSet(5)]
    values += [chess.Board(None).status(), chess.Board(None).outcome(), chess.flip_vertical]
    loaded = pickle.loads(pickle.dumps(values, protocol))
    assert loaded == values
    assert list(map(type, loaded)) == list(map(type, values))
    assert (loaded[0].name, loaded[0].log, loaded[2].score) == ("Ada", logged.log, 5)
    assert (loaded[1].pop(), str(loaded[1].pockets[chess.WHITE])) == (house.peek(), "")
    assert copy.copy(move).score == 5


def test_a_value_that_is_held_never_changes():
    board = chess.Board()
    moves, squares = list(board.legal_moves), board.attacks(chess.B1)
    names = list(map(str, moves))
    changed = next(iter(board.legal_moves))
    changed.promotion = chess.QUEEN
    board.attacks(chess.B1).clear()
    for _ in range(200):
        assert list(map(str, board.legal_moves)) == names
        assert board.attacks(chess.G1) != squares
    assert (list(map(str, moves)), changed.uci()) == (names, "g1h3q")
    assert list(squares) == [chess.D2, chess.A3, chess.C3]


def test_numpy_values_serve_as_arguments():
    board = chess.Board()
    assert board.pieces(np.int8(chess.KING), np.True_) == chess.SquareSet(np.array([4]))
    assert board.piece_map(mask=np.uint64(1)) == {0: board.piece_at(np.int64(0))}


def test_cycles_are_collected():
    board = chess.variant.CrazyhouseBoard()
    board.views = [board.legal_moves, board.pseudo_legal_moves, board.occupied_co, *board.pockets]
    board.move_stack.append(board)
    watched = weakref.ref(board)
    del board
    gc.collect()
    assert watched() is None


def test_a_very_long_game_is_copied_pickled_and_freed():
    board, null = chess.Board(), chess.Move.null()
    for _ in range(100_000):
        board.push(null)
    assert len(pickle.loads(pickle.dumps(board.copy())).move_stack) == 100_000


def test_a_callback_may_use_the_board():
    board = chess.Board()

    def moves():
        yield board.push_san("e4")

    assert board.variation_san(moves()) == "1. e4"
    board.apply_transform(lambda squares: board.reset() or squares)
    assert board.piece_at(chess.E4)


def test_threads_may_share_a_board():
    board = chess.Board()

    def work():
        for _ in range(2000):
            board.push(chess.Move.null())
            results.add(len(list(board.legal_moves)))
            board.pop()

    results, threads = set(), [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (results, board.move_stack) == ({20}, [])


@pytest.mark.parametrize(
    "kind", [*chess.variant.VARIANTS, tabiya.Board, chess.BaseBoard, chess.SquareSet, chess.Move]
)
def test_no_call_panics(kind):
    """A panic is no `Exception`, so it would end this test."""
    rng = random.Random(kind.__name__)
    target = kind.__new__(kind)
    names = [name for name in dir(kind) if not name.startswith("__") and "svg" not in name]
    junk = [None, True, -1, 3, 64, 2**70, "", "é4", "e4", "K7/8/8/8/8/8/8/kK~6", b"ab", [], target]
    calls = 0
    for _ in range(4000):
        move = chess.Move(rng.randrange(64), rng.randrange(64), *rng.choices([0, 0, 1, 6], k=2))
        values = [*junk, *[move] * 6, chess.Piece(rng.randint(1, 6), True), rng.getrandbits(64)]
        name = rng.choice([*names, *["push"] * 20])
        with contextlib.suppress(Exception):
            if inspect.isdatadescriptor(getattr(kind, name)):
                setattr(target, name, rng.choice(values))
            else:
                getattr(target, name)(*rng.choices(values, k=rng.choice([0, 1, 1, 2])))
            calls += 1
    assert calls > 100


@pytest.mark.parametrize("module", [chess.gaviota, chess.chesstb])
def test_other_tables_say_that_they_are_left_out(module):
    with pytest.raises(NotImplementedError, match="Syzygy"):
        module.open_tablebase("tables")


def test_help_shows_every_default():
    for kind in [chess.Board, chess.BaseBoard, tabiya.Board, chess.variant.CrazyhousePocket]:
        methods = [it for name, it in vars(kind).items() if callable(it) and name[0] != "_"]
        assert not [it for it in [kind, *methods] if "Ellipsis" in str(inspect.signature(it))]
    assert inspect.signature(chess.Board).parameters["fen"].default == chess.STARTING_FEN
    assert inspect.signature(chess.Board.piece_map).parameters["mask"].default == chess.BB_ALL


class Named(chess.Piece):
    def __init__(self, name, *, symbol):
        piece = chess.Piece.from_symbol(symbol)
        super().__init__(piece.piece_type, piece.color)
        self.name = name


def test_a_subclass_of_piece_has_its_own_arguments():
    made = Named("castle", symbol="r")
    for piece in [made, copy.copy(made), pickle.loads(pickle.dumps(made))]:
        assert (piece.name, piece.piece_type, piece.color) == ("castle", chess.ROOK, chess.BLACK)
        assert piece == chess.Piece(color=chess.BLACK, piece_type=chess.ROOK)
    with pytest.raises(ValueError, match="piece type"):
        chess.Piece(7, chess.WHITE)
    with pytest.raises(TypeError):
        chess.Piece(chess.PAWN)


def test_what_is_shared_cannot_be_changed():
    board = tabiya.Board()
    board.push_san("e4")
    assert len(board.move_stack) == 1
    board.push_san("e5")
    for move in [tabiya.MOVES[0], *board.move_stack]:
        for name in move.__match_args__:
            with pytest.raises(AttributeError, match="shared"):
                setattr(move, name, 2)
        with pytest.raises(AttributeError, match="shared"):
            move.__init__(2, 3)
        copy.copy(move).to_square = 63
    board.peek().to_square = 63
    board.piece_at(chess.A1).__init__(chess.PAWN, chess.BLACK)
    assert (board.piece_at(chess.A1).symbol(), board.pop().uci()) == ("R", "e7e5")
    assert (tabiya.MOVES[0].uci(), tabiya.SQUARES) == ("a1b1", range(64))
    assert isinstance(tabiya.SQUARE_NAMES, tuple)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_copy_has_moves_of_its_own(is_edited):
    board = chess.Board()
    for san in ["e4", "e5", "d4"]:
        board.push_san(san)
    board.move_stack[0].promotion = chess.QUEEN if is_edited else None
    twin = board.copy()
    assert twin.move_stack == board.move_stack
    twin.move_stack[1].to_square = chess.E6
    assert board.move_stack[1].uci() == "e7e5"
    assert [len(board.copy(stack=it).move_stack) for it in (-1, -2, -5)] == [2, 1, 0]
    assert board.copy(stack=-1).root().ply() == 1


def test_a_move_hashes_as_the_tuple_of_its_fields():
    for move in map(chess.Move.from_uci, ["e2e4", "a7a8q", "N@f3", "0000"]):
        assert hash(move) == hash((move.from_square, move.to_square, move.promotion, move.drop))


def test_any_standard_board_gives_arrays():
    plain, checked = chess.Board(), tabiya.Board()
    assert np.array_equal(plain.planes(flip=True), checked.planes(flip=True))
    moves = [plain.move_from_index(it) for it in np.flatnonzero(plain.legal_mask())]
    assert set(moves) == set(plain.legal_moves)
    assert [tabiya.MOVES[plain.move_index(it)] for it in moves] == moves
    with pytest.raises(tabiya.FenError, match="standard chess"):
        chess.variant.AtomicBoard().planes()


@pytest.mark.parametrize("kind", [chess.variant.CrazyhouseBoard, chess.variant.ThreeCheckBoard])
def test_two_variants_take_the_options_of_epd_by_position(kind):
    board = kind()
    board.push_san("e4")
    assert " b HAha e3" in board.epd(True, "fen", None)
    assert board.epd(id="1").endswith(' id "1";')
