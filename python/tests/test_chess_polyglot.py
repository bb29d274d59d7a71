import random
import struct

import chess.polyglot
import chess.variant
import pytest

import tabiya.chess.variant
from support import random_board
from tabiya.chess import Board, polyglot


def positions(seed):
    """Pairs of python-chess's board and ours, from the end of a random game to its start."""
    theirs = random_board(seed, plies=60)
    while theirs.move_stack:
        yield theirs, Board(theirs.fen(en_passant="fen"), chess960=theirs.chess960)
        theirs.pop()


@pytest.mark.parametrize("seed", range(4))
def test_keys_agree(seed):
    numbers = [random.Random(it).getrandbits(64) for it in range(781)]
    for theirs, ours in positions(seed):
        assert polyglot.zobrist_hash(ours) == chess.polyglot.zobrist_hash(theirs)
        assert polyglot.ZobristHasher(numbers)(ours) == chess.polyglot.ZobristHasher(numbers)(
            theirs
        )
    assert polyglot.POLYGLOT_RANDOM_ARRAY == chess.polyglot.POLYGLOT_RANDOM_ARRAY


def test_a_variant_has_a_key():
    key = polyglot.zobrist_hash(tabiya.chess.variant.HordeBoard())
    assert key == chess.polyglot.zobrist_hash(chess.variant.HordeBoard())


@pytest.mark.parametrize("seed", range(4))
def test_books_agree(seed, tmp_path):
    rng, records, path = random.Random(seed), [], tmp_path / "book.bin"
    for board, _ in positions(seed):
        moves = [board.peek(), *rng.choices(list(board.legal_moves) or [board.peek()], k=3)]
        for move in [*moves, *board.generate_castling_moves()]:
            move = chess.Move.from_uci(board.uci(move, chess960=True))
            bits = move.to_square | move.from_square << 6 | (move.promotion or 1) - 1 << 12
            records.append((chess.polyglot.zobrist_hash(board), bits, rng.randrange(4), seed))
    path.write_bytes(b"".join(struct.pack(">QHHI", *it) for it in sorted(records)))

    def answers(book, board, key):
        rng, found = random.Random(key), book.get(board)
        drawn = found and (book.choice(board, random=rng), book.weighted_choice(board, random=rng))
        others = book.find_all(board, minimum_weight=0, exclude_moves=[found and found.move])
        return repr([found, drawn, list(others), list(book.find_all(key)), found and found in book])

    with chess.polyglot.open_reader(path) as reference, polyglot.open_reader(path) as book:
        assert repr([*book, book[-1], len(book)]) == repr(
            [*reference, reference[-1], len(reference)]
        )
        for theirs, ours in positions(seed):
            key = polyglot.zobrist_hash(ours)
            assert answers(book, ours, key) == answers(reference, theirs, key)


def test_an_empty_book_has_nothing_and_a_cut_one_is_refused(tmp_path):
    (path := tmp_path / "book.bin").write_bytes(b"")
    with polyglot.open_reader(path) as book, pytest.raises(IndexError):
        book.weighted_choice(Board())
    path.write_bytes(bytes(17))
    with pytest.raises(OSError, match="invalid file size"):
        polyglot.open_reader(path)
