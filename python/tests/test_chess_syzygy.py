import os
import random
from pathlib import Path

import chess.syzygy
import pytest

from tabiya.chess import Board, syzygy, variant

ROOK = "4k3/8/4K3/8/8/8/8/R7 b - - 0 1"


@pytest.fixture
def folder():
    if "TABIYA_TEST_DATA" not in os.environ:
        pytest.skip("TABIYA_TEST_DATA is not set")
    return Path(os.environ["TABIYA_TEST_DATA"], "syzygy")


def test_probes_agree(folder):
    rng, reference = random.Random(1), chess.syzygy.open_tablebase(str(folder))
    fens = ["R3k3/8/4K3/8/8/8/8/8 b - - 0 1", "8/8/8/8/1pP5/8/k7/2K5 b - c3 0 1"]
    while len(fens) < 300:
        board, men = chess.Board(None), ["K", "k", *rng.choices("QRBNPPqrbnpp", k=rng.randrange(3))]
        for square, man in zip(rng.sample(range(64), 4), men, strict=False):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        fens += [board.fen()] * board.is_valid()
    with syzygy.open_tablebase(folder) as tables:
        for fen in fens:
            for probe in ["probe_wdl", "probe_dtz", "probe_wdl_table"]:
                expected = getattr(reference, probe)(chess.Board(fen))
                assert getattr(tables, probe)(Board(fen)) == expected, (probe, fen)
    assert tables.get_wdl(Board(ROOK)) is None


def test_a_winning_capture_needs_no_table_of_its_position(folder):
    rng, reference = random.Random(2), chess.syzygy.open_tablebase(str(folder))
    tables, known = syzygy.open_tablebase(folder), 0
    while known < 100:
        board, men = chess.Board(None), ["K", "k", *rng.choices("QRBNPPqrbnpp", k=3)]
        board.set_piece_map(
            dict(zip(rng.sample(range(64), 5), map(chess.Piece.from_symbol, men), strict=True))
        )
        if board.is_valid():
            ours, result = Board(board.fen()), reference.get_wdl(board)
            answers = tables.get_wdl(ours), tables.get_dtz(ours)
            assert answers == (result, reference.get_dtz(board)), board.fen()
            known += result is not None
    assert tables.get_dtz(Board("6R1/8/8/6Qk/8/3p1K2/8/8 b")) is None


def test_a_set_names_its_tables(folder):
    reference = chess.syzygy.open_tablebase(str(folder), load_dtz=False)
    tables = syzygy.open_tablebase(folder, load_dtz=False)
    assert (tables.wdl.keys(), tables.dtz) == (reference.wdl.keys(), {})
    tables.add_file(folder / "KRvK.rtbz")
    assert tables.dtz == dict.fromkeys(["KRvK", "KvKR"], os.path.abspath(folder / "KRvK.rtbz"))


def test_a_table_can_be_added_later(folder):
    tables = syzygy.Tablebase()
    assert tables.add_directory(folder, load_dtz=False) == 35
    with pytest.raises(syzygy.MissingTableError, match="dtz table KRvK"):
        tables.probe_dtz(Board(ROOK))
    assert (tables.add_file(folder / "KRvK.rtbz"), tables.get_dtz(Board(ROOK)) < 0) == (1, True)


def test_what_no_table_has_is_a_key_error(tmp_path):
    tables = syzygy.open_tablebase(tmp_path)
    assert tables.probe_dtz(Board("4k3/8/4K3/8/8/8/8/8 w - - 0 1")) == 0
    for board, words in [
        (Board(), "castling"),
        (Board(ROOK), "did not find wdl table KRvK"),
        (Board(None), "illegal"),
        (variant.AtomicBoard(ROOK), "atomic"),
    ]:
        with pytest.raises(KeyError, match=words):
            tables.probe_wdl(board)
        assert tables.get_dtz(board, 7) == 7


def test_a_damaged_table_is_named(tmp_path):
    (tmp_path / "KRvK.rtbw").write_bytes(bytes(100))
    with pytest.raises(OSError, match=r"KRvK\.rtbw"):
        syzygy.open_tablebase(tmp_path).get_wdl(Board(ROOK))


def test_tablebases_of_variants_are_refused(tmp_path):
    with pytest.raises(NotImplementedError, match="atomic"):
        syzygy.open_tablebase(tmp_path, VariantBoard=variant.AtomicBoard)
    tables = syzygy.Tablebase(VariantBoard=variant.AtomicBoard)
    with pytest.raises(syzygy.MissingTableError, match="standard chess"):
        tables.probe_wdl(variant.AtomicBoard(ROOK))
    lost = variant.AtomicBoard("8/8/8/8/8/8/8/3k4 w - - 0 1")
    assert (tables.probe_wdl(lost), tables.probe_dtz(lost)) == (-2, -1)


@pytest.mark.parametrize("one_king", [True, False])
def test_names_agree(one_king):
    names = list(syzygy.tablenames(piece_count=4, one_king=one_king))
    assert sorted(names) == sorted(chess.syzygy.tablenames(piece_count=4, one_king=one_king))
    for name in [*names[::7], "KvK", "PKvKQ", "KPvKN"]:
        theirs, ours = (
            (
                it.is_tablename(name, one_king=one_king),
                it.normalize_tablename(name, mirror=True),
                sorted(it.all_dependencies([name], one_king=one_king)),
            )
            for it in (chess.syzygy, syzygy)
        )
        assert ours == theirs
